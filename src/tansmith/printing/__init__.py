"""Books, cut files and material for studies."""
