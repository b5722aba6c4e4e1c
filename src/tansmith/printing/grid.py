"""Sharing a page among figures, in rows that fill it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from tansmith.drawing.pdf import Page
from tansmith.model.errors import InputError
from tansmith.model.geometry import Bounds, Point
from tansmith.model.remarks import remark
from tansmith.printing.design import Design
from tansmith.printing.items import Drawing, Item

T = TypeVar("T")
GAP = 6  # the least between neighbours, in millimetres at A4
_SMALLEST = 5  # millimetres, for a figure


class Cell(NamedTuple):
    drawing: Drawing
    scale: float
    width: float


class Place(NamedTuple):
    drawing: Drawing  # as it lies on the page
    foot: Point  # the middle of the top of the words under it
    room: float  # their width


def capacity(design: Design, box: Bounds, cell: Point) -> int:
    """How many cells fit, whose size is given for A4."""
    width, height = box[2] - box[0], box[3] - box[1]
    return max(1, int(width / cell[0] / design.zoom)) * max(1, int(height / cell[1] / design.zoom))


def in_batches(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[first : first + size] for first in range(0, len(items), size)]


def evenly(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """As few batches as will do, of about one size, so that the last page is not nearly empty."""
    count = math.ceil(len(items) / most)
    cuts = [math.ceil(len(items) * batch / count) for batch in range(count + 1)]
    return [items[cuts[batch] : cuts[batch + 1]] for batch in range(count)]


def columns_for(count: int, box: Bounds, under: float) -> int:
    """The number that leaves most room for a square figure. A full last row is worth a little room."""

    def side(columns: int) -> float:
        rows = math.ceil(count / columns)
        fits = min((box[2] - box[0]) / columns, (box[3] - box[1]) / rows - under)
        return fits * (1 if count % columns else 1.08)

    return max(range(1, count + 1), key=side)


def grid(
    design: Design,
    drawings: Sequence[Drawing],
    box: Bounds,
    under: float,
    most: float = math.inf,
    like: Bounds | None = None,
) -> list[Place]:
    """As large as they can be. One scale shows that all have the same area; a very long one shrinks alone.

    They fall in the rows that they would in the box `like`, so that a key can follow its sheet.
    """

    def cells(columns: int, box: Bounds) -> list[list[Cell]]:
        rows, width = in_batches(drawings, columns), (box[2] - box[0]) / columns
        gap = min(1.5 * GAP * design.zoom, width / 8)
        height = box[3] - box[1] - len(rows) * (under + 0.8 * gap)
        tallest = sum(max(drawing.extent[1] for drawing in row) for row in rows)
        fits = sorted((width - gap) / drawing.extent[0] for drawing in drawings)
        scale = min(most, height / tallest, max(fits[0], 0.9 * fits[len(fits) // 2]))
        return [[Cell(one, min(scale, (width - gap) / one.extent[0]), width) for one in row] for row in rows]

    def worth(columns: int) -> float:
        """Pages keep to one pattern unless another is much better."""
        return sum(cell.scale for row in cells(columns, like or box) for cell in row) * (
            1.2 if columns == usual else 1
        )

    usual = columns_for(len(drawings), like or box, under)
    rows = cells(max(range(max(1, usual - 1), min(usual + 1, len(drawings)) + 1), key=worth), box)
    if max(rows[0][0].drawing.extent) * rows[0][0].scale < _SMALLEST:
        raise InputError(remark("this paper is too small for {count} figures to a page", count=len(drawings)))
    return spread(rows, box, under)


def spread(rows: Sequence[Sequence[Cell]], box: Bounds, under: float) -> list[Place]:
    """Each row stands on one line, and the spare height is shared out."""
    heights = [max(cell.drawing.extent[1] * cell.scale for cell in row) for row in rows]
    spare = (box[3] - box[1] - sum(heights) - under * len(rows)) / len(rows)
    places, base = [], box[1] - spare / 2 - under
    for row, height in zip(rows, heights, strict=True):
        base += under + spare + height
        x = (box[0] + box[2] - sum(cell.width for cell in row)) / 2
        for drawing, scale, width in row:
            stand = x, base - drawing.extent[1] * scale, x + width, base
            places.append(Place(drawing.centred(stand, scale), (x + width / 2, base), width))
            x += width
    return places


def fill(design: Design, page: Page, items: Sequence[Item], box: Bounds, like: Bounds | None = None) -> Page:
    places = grid(design, [item.drawing for item in items], box, design.under, like=like)
    return draw_items(design, page, items, places)


def draw_items(design: Design, page: Page, items: Sequence[Item], places: Sequence[Place]) -> Page:
    for item, place in zip(items, places, strict=True):
        design.draw(page, place.drawing)
        design.caption(page, item, place.foot, place.room)
    return page
