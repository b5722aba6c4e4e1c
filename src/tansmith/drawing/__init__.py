"""One scene, drawn as SVG, PNG, PDF or text."""
