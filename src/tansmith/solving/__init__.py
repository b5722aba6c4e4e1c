"""Exact search, fitting, explanation and grading."""
