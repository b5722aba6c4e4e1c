"""Corners as plain text: typed lists, tables and WKT."""
