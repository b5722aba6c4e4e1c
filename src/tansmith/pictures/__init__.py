"""From the pixels of a picture to the outlines of its figures."""
