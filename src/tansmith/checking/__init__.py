"""Whether the real pieces in a photo make a figure."""
