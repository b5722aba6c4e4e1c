"""The seven pieces saved as seven features or geometries, as a map editor saves them, are one figure."""

from __future__ import annotations

from collections.abc import Sequence

from tansmith.files.content import Content, Entry, ready
from tansmith.model.errors import InputError
from tansmith.model.geometry import Ring, as_ring, signed_area

_SHAPES = [(3, 1), (3, 1), (3, 2), (3, 4), (3, 4), (4, 2), (4, 2)]  # corners, and sixteenths of the area


def joined_if_pieces(entries: list[Entry], name: str) -> list[Entry]:
    """One entry for them all if they are the tangram's pieces, and otherwise the same entries."""
    if len(entries) != len(_SHAPES) or any(len(entry.data) > 5000 for entry in entries):
        return entries
    try:
        contents = [content for entry in entries for content in entry.contents()]
        if not _are_pieces(contents):
            return entries
    except InputError:
        return entries
    polygons = [content.polygons[0] for content in contents]
    labels = ["" if content.name == name else content.name for content in contents]
    return [Entry(ready, Content(name, polygons=polygons, y_up=contents[0].y_up, labels=labels), name)]


def _are_pieces(contents: Sequence[Content]) -> bool:
    if any(len(content.polygons) != 1 or len(content.polygons[0]) != 1 for content in contents):
        return False
    return are_tans([as_ring(content.polygons[0][0]) for content in contents])


def are_tans(rings: Sequence[Ring]) -> bool:
    """Whether they have the corners and about the areas of the tangram's pieces."""
    if len(rings) != len(_SHAPES):
        return False
    shapes = sorted((len(ring), abs(signed_area(ring))) for ring in rings)
    sixteenth = sum(area for _, area in shapes) / 16
    return all(
        corners == wanted and abs(area - share * sixteenth) < 0.1 * share * sixteenth
        for (corners, area), (wanted, share) in zip(shapes, _SHAPES, strict=True)
    )
