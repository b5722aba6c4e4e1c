"""Sets, placements, arrangements, figures and the verifier."""
