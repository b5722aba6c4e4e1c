"""Sets of pieces from files."""
