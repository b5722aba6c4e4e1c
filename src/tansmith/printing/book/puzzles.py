"""The puzzles and the answer key."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from tansmith.model.arrangement import Arrangement
from tansmith.model.geometry import Bounds
from tansmith.model.grade import LEVELS
from tansmith.model.pack import Entry
from tansmith.printing.book.pages import FAINT, GREY, Drawing, Pages
from tansmith.printing.book.true_size import true_size_pages

_PADDING, _CAPTION = 5, 11  # millimetres round a figure, and under it
_KEY_PER_PAGE = 20


@dataclass(frozen=True)
class Item:
    caption: str
    drawing: Drawing
    level: int | None = None
    note: str = ""


def puzzle_pages(pages: Pages, entries: Sequence[Entry], hint: str, per_page: int) -> None:
    """Several to a page, as large as they can be."""
    _grid_pages(pages, "Puzzles", _puzzles(entries, hint), *_grid(per_page), scale=None)


def true_size_puzzle_pages(pages: Pages, entries: Sequence[Entry], hint: str, unit: float) -> None:
    """With a unit of that many millimetres: one to a page, unless all are small enough to share."""
    items = _puzzles(entries, hint)
    left, top, right, bottom = pages.body
    width, height = (unit * max(item.drawing.extent[axis] for item in items) for axis in (0, 1))
    columns = int((right - left) / (max(width, 35) + 2 * _PADDING))
    rows = int((bottom - top) / (height + 2 * _PADDING + _CAPTION))
    if columns * rows > 1:
        _grid_pages(pages, "Puzzles", items, columns, rows, scale=unit)
        return
    for item in items:
        true_size_pages(pages, item.drawing.moved(scale=unit), item.caption)


def key_pages(pages: Pages, entries: Sequence[Entry]) -> None:
    items = [
        Item(
            _caption(number, entry), Drawing(entry.figure, entry.answers[0], coloured=True), note=_ways(entry)
        )
        for number, entry in enumerate(entries, 1)
    ]
    _grid_pages(pages, "Answers", items, *_grid(_KEY_PER_PAGE), scale=None)


def _puzzles(entries: Sequence[Entry], hint: str) -> list[Item]:
    items = []
    for number, entry in enumerate(entries, 1):
        answer = entry.answers[0].placements
        shown = {
            "none": (),
            "piece": (max(answer, key=lambda piece: round(piece.area, 3)),),
            "seams": answer,
        }[hint]
        level = entry.grade.level if entry.grade else None
        items.append(Item(_caption(number, entry), Drawing(entry.figure, Arrangement(shown)), level))
    return items


def _caption(number: int, entry: Entry) -> str:
    # A figure with no name is called by its id, or by its place in the pack, which is not its number here.
    unnamed = re.fullmatch(r"[0-9a-f]{16}|figure( \d+)?|", entry.name)
    return str(number) if unnamed else f"{number}. {entry.name}"


def _ways(entry: Entry) -> str:
    if entry.grade is None:
        return ""
    return "the only answer" if entry.grade.answers == 1 else f"one of {entry.grade.answers:,} answers"


def _grid(per_page: int) -> tuple[int, int, int]:
    """Columns, rows, and how many of those cells are used."""
    columns = max(1, math.floor(math.sqrt(per_page) + 0.3))
    return columns, math.ceil(per_page / columns), per_page


def _grid_pages(
    pages: Pages,
    heading: str,
    items: list[Item],
    columns: int,
    rows: int,
    used: int | None = None,
    *,
    scale: float | None,
) -> None:
    cells = pages.cells(columns, rows)[:used]
    left, top, right, bottom = cells[0]
    # One scale for a whole page shows that all its figures have the same area.
    room = (left + _PADDING, top + _PADDING, right - _PADDING, bottom - _PADDING - _CAPTION)
    for first in range(0, len(items), len(cells)):
        some = items[first : first + len(cells)]
        fits = sorted(item.drawing.scale_for(room) for item in some)
        common = scale or max(fits[0], 0.85 * fits[len(fits) // 2])
        pages.heading(heading, "true size" if scale else "")
        for item, cell in zip(some, cells, strict=False):
            _cell(pages, item, cell, scale or min(common, item.drawing.scale_for(room)))
        pages.end(ruler=scale is not None)


def _cell(pages: Pages, item: Item, cell: Bounds, scale: float) -> None:
    left, top, right, bottom = cell
    middle, base = (left + right) / 2, bottom - _CAPTION + 2
    pages.draw(item.drawing.centred((left, top, right, bottom - _CAPTION), scale))
    size = 11 if right - left > 55 else 8.5
    pages.pdf.text((middle, base), item.caption, size, align="centre", room=right - left - 3)
    pages.pdf.text((middle, base + 4), item.note, 7, colour=GREY, align="centre")
    if item.level:
        for dot in range(len(LEVELS)):
            pages.pdf.dot(
                (middle + (dot - 2) * 2.6, base + 3.8), 0.8, pages.ink if dot < item.level else FAINT
            )
