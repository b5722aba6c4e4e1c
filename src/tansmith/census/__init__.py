"""Counting whole families of figures and arrangements."""
