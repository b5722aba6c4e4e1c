"""Spots, difficulty, explanation, and solving as a person does."""
