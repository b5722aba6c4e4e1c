"""Tansmith solves, makes, grades, counts and prints tangrams."""
