"""Sheets of silhouettes to build, and cards to cut out."""

from __future__ import annotations

import math
from collections.abc import Sequence

from tansmith.drawing.pdf import Page
from tansmith.model.errors import InputError
from tansmith.model.geometry import Bounds
from tansmith.model.remarks import remark
from tansmith.printing.design import GREY, Design
from tansmith.printing.grid import capacity, columns_for, evenly, fill, in_batches
from tansmith.printing.items import Item
from tansmith.printing.true_size import shelved
from tansmith.printing.worksheet.sheet import Sheet
from tansmith.words import _

_CELL = 36, 42  # the least room for a figure, in millimetres at A4
_CARDS, _NARROWEST_CARD = 6, 30
_LEAST_UNIT = 10  # millimetres: smaller pieces cannot be handled


def figure_pages(sheet: Sheet, items: Sequence[Item], per_page: int | None) -> list[Page]:
    design, like = sheet.design, sheet.pupils_box
    batches = in_batches(items, per_page) if per_page else evenly(items, capacity(design, like, _CELL))
    return [fill(design, sheet.page(), some, sheet.box, like) for some in batches]


def largest_unit(sheet: Sheet, items: Sequence[Item]) -> float:
    """In millimetres, the largest at which the items take the fewest pages, and none is turned."""
    most = min(item.drawing.scale_for(sheet.box) for item in items)
    units = [most * 0.98**step for step in range(1, 200) if most * 0.98**step >= _LEAST_UNIT] or [_LEAST_UNIT]
    return min(units, key=lambda unit: len(shelved(sheet.design, items, unit, sheet.box)))


def card_pages(
    design: Design, fronts: Sequence[Item], backs: Sequence[Item], per_page: int | None
) -> list[Page]:
    """Each page of cards is followed by their backs, with left and right changed over."""
    width, height, margin = design.pdf.width, design.pdf.height, design.margin
    whole, count = (margin, margin, width - margin, height - margin), per_page or _CARDS
    columns = columns_for(count, whole, design.under)
    rows = math.ceil(count / columns)
    across, down = (width - 2 * margin) / columns, (height - 2 * margin) / rows
    if min(across, down) < _NARROWEST_CARD:
        raise InputError(remark("this paper is too small for {count} cards to a page", count=count))

    def card(column: int, row: int) -> Bounds:
        return (
            margin + column * across,
            margin + row * down,
            margin + (column + 1) * across,
            margin + (row + 1) * down,
        )

    advice = (
        _("Print on both sides, turning on the long edge. Then cut along the dashed lines.")
        if width <= height
        else _("Print on both sides, turning on the short edge. Then cut along the dashed lines.")
    )
    pages = []
    for some in in_batches(list(zip(fronts, backs, strict=True)), count):
        front, back = Page(design.pdf), Page(design.pdf)
        for place, (puzzle, answer) in enumerate(some):
            row, column = divmod(place, columns)
            _card(design, front, puzzle, card(column, row))
            _card(design, back, answer, card(columns - 1 - column, row))
        # The backs have no lines, since no printer brings the two sides together exactly.
        used = math.ceil(len(some) / columns)
        uprights = (
            [(x := margin + k * across, margin), (x, margin + used * down)] for k in range(columns + 1)
        )
        levels = ([(margin, y := margin + k * down), (width - margin, y)] for k in range(used + 1))
        front.lines([*uprights, *levels], GREY, 0.2, dashed=True)
        front.text(
            (width / 2, height - margin + 3.5),
            advice,
            7,
            colour=GREY,
            align="centre",
            room=width - 2 * margin,
        )
        pages += [front, back]
    return pages


def _card(design: Design, page: Page, item: Item, box: Bounds) -> None:
    left, top, right, bottom = box
    edge = 0.1 * min(right - left, bottom - top)
    foot = bottom - design.under - 0.6 * edge
    design.draw(page, item.drawing.fitted((left + edge, top + edge, right - edge, foot - 0.1 * edge)))
    design.caption(page, item, ((left + right) / 2, foot), right - left - edge)
