"""Exact search and fitting."""
