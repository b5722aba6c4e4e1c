"""Figures at the size of real pieces. Small ones share a page; large ones are turned or tiled."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import compress

import numpy as np
import shapely
import shapely.affinity

from tansmith.drawing.pdf import Page
from tansmith.model.geometry import Bounds, Point
from tansmith.printing.design import GREY, Design
from tansmith.printing.grid import GAP, Cell, draw_items, spread
from tansmith.printing.items import Drawing, Item
from tansmith.words import _

OVERLAP = 10  # millimetres that neighbouring tiles share, for gluing
_NARROWEST = 32  # of a cell, for its caption
_TURNS = sorted(range(-89, 91), key=lambda turn: (turn % 90 != 0, turn % 45 != 0, abs(turn)))

NewPage = Callable[[str, str], Page]  # from the caption of a figure that is alone on it, and a note


def true_size_pages(
    design: Design, items: Sequence[Item], unit: float, box: Bounds, new: NewPage
) -> list[Page]:
    """In their order, with a unit of that many millimetres."""
    pages: list[Page] = []
    for rows in shelved(design, items, unit, box):
        if len(some := [item for row in rows for item in row]) == 1:
            pages += _alone(design, some[0].drawing.moved(scale=unit), some[0].caption, box, new)
            continue
        cells = []
        for row in rows:
            widths = [_width(design, item, unit) for item in row]
            spare = (box[2] - box[0] - sum(widths)) / len(row)
            cells.append(
                [Cell(item.drawing, unit, width + spare) for item, width in zip(row, widths, strict=True)]
            )
        pages.append(draw_items(design, new("", _("true size")), some, spread(cells, box, design.under)))
    for page in pages:
        design.ruler(page)
    return pages


def shelved(design: Design, items: Sequence[Item], unit: float, box: Bounds) -> list[list[list[Item]]]:
    """Pages of rows. A figure that does not fit upright has a page to itself."""

    def fits(rows: list[list[Item]]) -> bool:
        tall = sum(unit * max(item.drawing.extent[1] for item in row) + design.under + 2 for row in rows)
        wide = max(sum(_width(design, item, unit) for item in row) for row in rows)
        return wide <= box[2] - box[0] and tall <= box[3] - box[1]

    pages = [[[items[0]]]]
    for item in items[1:]:
        *above, last = pages[-1]
        if rows := next(filter(fits, ([*above, [*last, item]], [*above, last, [item]])), None):
            pages[-1] = rows
        else:
            pages.append([[item]])
    return pages


def _width(design: Design, item: Item, unit: float) -> float:
    return max(item.drawing.extent[0] * unit + GAP * design.zoom, _NARROWEST * design.zoom)


def _alone(design: Design, drawing: Drawing, caption: str, box: Bounds, new: NewPage) -> Iterator[Page]:
    """The drawing, given in millimetres, on one page or on as few as will hold it."""
    corners = np.array([complex(*corner) for ring in drawing.figure.rings for corner in ring])
    turned = np.exp(1j * np.radians(_TURNS))[:, None] * corners
    fits = (np.ptp(turned.real, axis=1) <= box[2] - box[0]) & (np.ptp(turned.imag, axis=1) <= box[3] - box[1])
    turns = [_TURNS[fits.argmax()]] if fits.any() else [turn for turn in _TURNS if turn % 15 == 0]
    shape = drawing.figure.shape
    tilings = {}
    for turn in turns:
        tilings[turn] = _tiles(shapely.affinity.rotate(shape, turn, (0, 0)), box)
        if len(tilings[turn]) == 2:  # no other can do better
            break
    turn, tiles = min(tilings.items(), key=lambda tiling: len(tiling[1]))
    size = _("true size, turned {angle}°", angle=abs(turn)) if turn else _("true size")
    for sheet, ((row, column), shift) in enumerate(tiles.items(), 1):
        tile = drawing.moved(turn=turn, shift=shift)
        if len(tiles) == 1:
            design.draw(page := new(caption, size), tile)
        else:
            where = _(
                "sheet {sheet} of {sheets}: row {row}, column {column}",
                sheet=sheet,
                sheets=len(tiles),
                row=row + 1,
                column=column + 1,
            )
            with (page := new(caption, size)).clipped(box):
                design.draw(page, tile)
            _joins(
                page,
                box,
                (box[2] - OVERLAP, box[3] - OVERLAP),
                (row, column + 1) in tiles,
                (row + 1, column) in tiles,
            )
            if _joins(page, box, box[:2], (row, column - 1) in tiles, (row - 1, column) in tiles):
                where += " · " + _("Cut along the dashed edge, and glue it on the neighbour’s dashed line.")
            page.text((box[0], box[3] + 3.6), where, 7, colour=GREY, room=box[2] - box[0])
        yield page


def _tiles(shape: shapely.MultiPolygon, box: Bounds) -> dict[tuple[int, int], Point]:
    """By row and column, how to shift the shape for each page that shows some of it."""
    left, top, right, bottom = shape.bounds
    across, down = box[2] - box[0] - OVERLAP, box[3] - box[1] - OVERLAP
    columns = max(1, math.ceil((right - left - OVERLAP) / across - 1e-9))
    rows = max(1, math.ceil((bottom - top - OVERLAP) / down - 1e-9))
    x = (box[0] + box[2] + (columns - 1) * across - left - right) / 2
    y = (box[1] + box[3] + (rows - 1) * down - top - bottom) / 2
    shifts = {(r, c): (x - c * across, y - r * down) for r in range(rows) for c in range(columns)}
    windows = shapely.box(*np.transpose([np.subtract(box, shift * 2) for shift in shifts.values()]))
    return dict(compress(shifts.items(), shapely.intersects(shape, windows)))


def _joins(page: Page, box: Bounds, at: Point, upright: bool, level: bool) -> bool:
    """A sheet is cut along its left and top lines, and glued to its neighbours' right and bottom ones."""
    lines = [[(at[0], box[1]), (at[0], box[3])]] * upright + [[(box[0], at[1]), (box[2], at[1])]] * level
    page.lines(lines, GREY, 0.2, dashed=True)
    return bool(lines)
