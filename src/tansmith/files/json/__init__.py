"""GeoJSON, and our own JSON formats."""
