"""Sorting figures into chapters, and the table of contents."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tansmith.drawing.lettering import Weight
from tansmith.drawing.pdf import POINT, Page
from tansmith.files import library
from tansmith.model.errors import InputError
from tansmith.model.pack import Entry
from tansmith.model.remarks import remark
from tansmith.printing.book.flow import Block, flowed
from tansmith.printing.design import FAINT, GREY, Design
from tansmith.printing.items import Drawing, check_choice
from tansmith.words import _, capital, named
from tansmith.words.levels import level_word


class Section(NamedTuple):
    title: str
    pages: list[Page]
    note: str = ""
    emblem: Drawing | None = None  # only a chapter has one


def chapters_of(entries: Sequence[Entry], by: str | Sequence[str] | None) -> dict[str, list[Entry]]:
    """By their titles. Those with no level or theme come last."""
    others = _("More puzzles")
    if by is None:
        return {_("Puzzles"): list(entries)}
    if by == "level":
        order = [level_word(level) for level in range(1, 6)]
        titles = [order[e.grade.level - 1] if e.grade and e.grade.level else others for e in entries]
    elif isinstance(by, str):
        check_choice("chapters", by, ("level", "theme"))
        order = [capital(named("tag", tag)) for tag in library.tags()]
        known = {one.id: one for one in library.listings()}
        found = (
            known.get(entry.figure.id) or next(iter(library.called(entry.name)), None) for entry in entries
        )
        titles = [capital(named("tag", one.tags[0])) if one else others for one in found]
    elif len(by) == len(entries):
        order = titles = [title or others for title in by]
    else:
        raise InputError(f"there are {len(entries)} figures, so there must be as many titles, not {len(by)}")
    chapters: dict[str, list[Entry]] = {title: [] for title in (*order, others)}
    for title, entry in zip(titles, entries, strict=True):
        chapters[title].append(entry)
    if list(chapters[others]) == list(entries) and by in ("level", "theme"):
        raise InputError(
            remark("none of these figures has a known level to make chapters by")
            if by == "level"
            else remark("none of these figures has a known theme to make chapters by")
        )
    return {title: some for title, some in chapters.items() if some}


def contents(design: Design, sections: Sequence[Section], before: int) -> list[Page]:
    """`before` is the number of pages that come before the contents."""

    def pages(first: int) -> list[Page]:
        numbers = [first + sum(len(one.pages) for one in sections[:place]) for place in range(len(sections))]
        rows = list(zip(sections, numbers, strict=True))
        return flowed(design, _("Contents"), lambda size: [_row(design, *row, size) for row in rows])

    return pages(before + len(pages(0)) + 1)


def _row(design: Design, section: Section, number: int, size: float) -> Block:
    left, _top, right, _bottom = design.body
    em = size * POINT
    height, indent = (3.4 if section.emblem else 1.7) * em, 4.8 * em

    def draw(page: Page, y: float) -> None:
        base, room = y + (1.6 if section.emblem else 1.2) * em, right - left - indent - 4 * em
        if section.emblem:
            design.draw(page, section.emblem.fitted((left, y, left + 3.6 * em, y + height)))
        weight: Weight = "heading" if section.emblem else "plain"
        start = (
            left
            + indent
            + page.text((left + indent, base), section.title, 1.1 * size, weight=weight, room=room)
        )
        end = right - page.text((right, base), str(number), 1.1 * size, align="right")
        page.lines([[(start + em / 2, base), (end - em / 2, base)]], FAINT, 0.2)
        page.text((left + indent, base + 1.3 * em), section.note, 0.8 * size, colour=GREY)
        page.links.append(((left, y, right, y + height), section.pages[0]))

    return Block(height, draw, 0.7)
