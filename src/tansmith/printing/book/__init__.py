"""A printed book of puzzles: a cover, the rules, a set to cut out, the puzzles, their story and a key."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from tansmith.drawing.pdf import Page, box_ring
from tansmith.drawing.themes import Palette, ThemeLike
from tansmith.grading.difficulty import with_effort
from tansmith.model.pack import Entry, Pack
from tansmith.printing.book import front
from tansmith.printing.book.chapters import Section, chapters_of, contents as contents_pages
from tansmith.printing.book.cover import cover, imprint
from tansmith.printing.book.story import story as story_pages
from tansmith.printing.design import GREY, Design, design_of
from tansmith.printing.grid import capacity, evenly, fill, in_batches
from tansmith.printing.items import (
    HINTS,
    Drawing,
    answer_items,
    check_choice,
    check_figures,
    puzzle_items,
    title_of,
    unprintable,
)
from tansmith.printing.real_size import real_set
from tansmith.printing.true_size import true_size_pages
from tansmith.words import _, language, speaking

_KEY_CELL = 44, 47  # the least room for an answer, in millimetres at A4
_TAB = 5  # millimetres of a chapter's tab that are left after trimming


@dataclass(frozen=True)
class Book:
    pdf: bytes
    pages: int
    warnings: tuple[str, ...]  # a line for each name with characters that no font has


def make_book(
    pack: Pack,
    *,
    title: str | None = None,
    paper: str = "a4",
    size: float | None = None,
    per_page: int | None = None,
    hint: str = "none",
    outline: bool = False,
    theme: ThemeLike = "classic",
    palette: Palette = None,
    fonts: Sequence[str | os.PathLike[str]] = (),
    lang: str | None = None,
    keep_order: bool = False,
    chapters: str | Sequence[str] | None = None,
    contents: bool | None = None,
    story: bool = True,
    author: str = "",
    about: str = "",
    copyright: str = "",
    bleed: float = 0,
    gutter: float = 0,
    greyscale: bool = False,
) -> Book:
    """The pack as a vector PDF, easiest figure first unless `keep_order`.

    `size` is the side of the reader's assembled set in millimetres. Given that and no `per_page`, figures
    are printed at true size. `hint` is "none", "piece" or "seams"; `outline` saves ink. `chapters` is
    "level", "theme", or the title of each figure's chapter. `gutter` is added to the inner margins.
    """
    design = design_of(
        paper, theme, palette, fonts, outline=outline, greyscale=greyscale, bleed=bleed, gutter=gutter
    )
    check_choice("hint", hint, HINTS)
    check_figures(pack, per_page)
    real = real_set(pack.pieces, front.USUAL_SIZE if size is None else size)
    unit = real.unit if size is not None and per_page is None else None
    is_tangram = pack.pieces.name == "tangram"
    with speaking(lang or language()):
        title = title or title_of(pack) or (_("Tangrams") if is_tangram else _("Puzzles"))
        parts = chapters_of([with_effort(entry, pack.pieces) for entry in pack], chapters)
        for part in () if keep_order else parts.values():
            part.sort(key=lambda entry: entry.hardness)
        entries = [entry for part in parts.values() for entry in part]

        advice = _advice(not keep_order and chapters in (None, "level"), dots=unit is None)
        sections = [
            Section(_("How to play"), front.rules(design, pack.pieces, real, advice)),
            Section(_("Make your own set"), front.own_set(design, entries, pack.pieces, size)),
            *_puzzles(design, parts, hint, per_page, unit),
        ]
        if story and is_tangram:  # here it keeps the answers from facing the last puzzles
            sections.append(Section(*story_pages(design)))
        batches = evenly(answer_items(entries), capacity(design, design.body, _KEY_CELL))
        key = [fill(design, design.page(_("Answers")), some, design.body) for some in batches]
        sections.append(Section(_("Answers"), key))

        pages = [cover(design, title, author, entries, pack.pieces)]
        if author or about or copyright:
            pages += imprint(design, title, author, about, copyright)
        unnumbered = len(pages)
        if contents or (contents is None and chapters is not None):
            sections.insert(0, Section(_("Contents"), contents_pages(design, sections, len(pages))))
        pages += (page for section in sections for page in section.pages)
        _bind(design, pages, unnumbered, sections, title)
        pdf = design.pdf.finished(pages, title, "book", author)
    texts = title, author, about, copyright, *parts, *pack.pieces.labels, *(entry.name for entry in entries)
    return Book(pdf, len(pages), unprintable(design.pdf.lettering, texts))


def _advice(rising: bool, dots: bool) -> str:
    if rising and dots:
        return _(
            "The puzzles run from easiest to hardest, as a computer judges them: the more dots, the harder."
        )
    if rising:
        return _("The puzzles run from easiest to hardest, as a computer judges them.")
    return _("The more dots a puzzle has, the harder it is, as a computer judges it.") * dots


def _puzzles(
    design: Design, parts: dict[str, list[Entry]], hint: str, per_page: int | None, unit: float | None
) -> list[Section]:
    """At true size if there is a unit, in millimetres."""
    sections, first = list[Section](), 1
    for title, entries in parts.items():
        items, last = puzzle_items(entries, hint, first), first + len(entries) - 1
        if unit:
            pages = true_size_pages(design, items, unit, design.body, partial(_headed, design, title))
        else:
            usual = 6 if design.pdf.width * design.pdf.height > 25_000 else 4
            batches = in_batches(items, per_page) if per_page else evenly(items, usual)
            note = _("Chapter {number}", number=len(sections) + 1) * (len(parts) > 1)
            pages = [fill(design, design.page(title, note), some, design.body) for some in batches]
        span = _("Puzzles {first} to {last}", first=first, last=last)
        span = span if first < last else _("Puzzle {number}", number=first)
        sections.append(Section(title, pages, span, Drawing(entries[0].figure)))
        first = last + 1
    return sections


def _headed(design: Design, chapter: str, caption: str, note: str) -> Page:
    return design.page(caption or chapter, note)


def _bind(design: Design, pages: list[Page], unnumbered: int, sections: list[Section], title: str) -> None:
    """Adds what depends on a page's place. A book for a printer has two sides, and ends on a left page."""
    pdf, zoom, (left, top, right, bottom) = design.pdf, design.zoom, design.body
    chapters = [section for section in sections if section.emblem]
    tabs = {page: place for place, chapter in enumerate(chapters) for page in chapter.pages}
    for section in sections:
        section.pages[0].bookmark = section.title
    for number, page in enumerate(pages, 1):
        on_left = design.two_sided and number % 2 == 0
        page.shift = -design.gutter * on_left
        if number <= unnumbered:
            continue
        outer, inner = (left, right) if on_left else (right, left)
        small = partial(page.text, size=9 * zoom, colour=GREY, room=right - left - 20)
        small((outer, design.foot), str(number), align="left" if on_left else "right")
        if not page.has_foot:
            small((inner, design.foot), title, align="right" if on_left else "left")
        if pdf.bleed and len(chapters) > 1 and page in tabs and not design.outline:
            height = min((bottom - top) / len(chapters), 24 * zoom)
            x, y = (design.gutter - pdf.bleed if on_left else pdf.width - _TAB), top + tabs[page] * height
            page.shape([box_ring((x, y, x + _TAB + pdf.bleed, y + height))], design.theme.colour(tabs[page]))
    if design.two_sided and len(pages) % 2:
        pages.append(Page(pdf))
