"""From the pixels of a picture to the outlines of its figures."""

from tansmith.model.figure import Figure


def readings_of(figure: Figure) -> tuple[list[Figure], str]:
    """Other figures that vector artwork may show, and why. Few need this, and it is slow to load."""
    from tansmith.pictures import artwork

    return artwork.readings_of(figure)
