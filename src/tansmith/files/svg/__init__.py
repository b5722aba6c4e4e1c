"""The figure that an SVG shows."""
