"""Drawings at the size of real pieces. One that is too large is turned or tiled, never shrunk."""

from __future__ import annotations

import math

import shapely

from tansmith.drawing.pdf import box_ring
from tansmith.model.geometry import Bounds
from tansmith.printing.book.pages import GREY, Drawing, Pages

OVERLAP = 10  # millimetres that neighbouring tiles share, for gluing
_TURNS = sorted(range(-89, 91), key=lambda turn: (turn % 90 != 0, turn % 45 != 0, abs(turn)))


def true_size_pages(pages: Pages, drawing: Drawing, heading: str) -> None:
    """The drawing, given in millimetres, on one page or on as few as will hold it."""
    for turn in _TURNS:
        turned = drawing.moved(turn=turn)
        if turned.scale_for(pages.body) >= 1:
            pages.heading(heading, "true size, turned to fit" if turn else "true size")
            pages.draw(turned.centred(pages.body))
            pages.end(ruler=True)
            return
    tiles = min((_tiles(drawing.moved(turn=turn), pages.body) for turn in _TURNS if turn % 15 == 0), key=len)
    for number, ((row, column), tile) in enumerate(tiles.items(), 1):
        pages.heading(
            heading, f"true size, sheet {number} of {len(tiles)}: row {row + 1}, column {column + 1}"
        )
        with pages.pdf.clipped(pages.body):
            pages.draw(tile)
        _joins(pages, (row, column - 1) in tiles, (row - 1, column) in tiles, "cut")
        _joins(pages, (row, column + 1) in tiles, (row + 1, column) in tiles, "glue")
        pages.end(ruler=True)


def _tiles(drawing: Drawing, body: Bounds) -> dict[tuple[int, int], Drawing]:
    """By row and column, the drawing as it lies on each page that shows some of it."""
    left, top, right, bottom = body
    across, down = right - left - OVERLAP, bottom - top - OVERLAP
    columns, rows = (
        max(1, math.ceil((n - OVERLAP) / step))
        for n, step in zip(drawing.extent, (across, down), strict=True)
    )
    whole = drawing.centred((left, top, right + (columns - 1) * across, bottom + (rows - 1) * down))
    window = shapely.Polygon(box_ring(body))
    tiles = {(r, c): whole.moved(shift=(-c * across, -r * down)) for r in range(rows) for c in range(columns)}
    return {
        place: tile
        for place, tile in tiles.items()
        if any(window.intersects(shapely.Polygon(p[0])) for p in tile.figure.parts)
    }


def _joins(pages: Pages, upright: bool, level: bool, verb: str) -> None:
    """A sheet is cut along its left and top lines, and glued to its neighbours' right and bottom ones."""
    left, top, right, bottom = pages.body
    x, y = (left, top) if verb == "cut" else (right - OVERLAP, bottom - OVERLAP)
    if upright:
        pages.pdf.line([(x, top), (x, bottom)], GREY, 0.2, dashed=True)
    if level:
        pages.pdf.line([(left, y), (right, y)], GREY, 0.2, dashed=True)
    if verb == "cut" and (upright or level):
        words = "Cut along the dashed edge, and glue it on the dashed line of the neighbouring sheet."
        pages.pdf.text((left, bottom + 4.5), words, 7, colour=GREY)
