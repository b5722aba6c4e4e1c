"""A printed book of puzzles: a cover, the rules, a set to cut out, the puzzles and an answer key."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass

from tansmith.drawing.lettering import Lettering
from tansmith.drawing.pdf import Pdf
from tansmith.drawing.themes import Palette, ThemeLike, theme_of
from tansmith.grading.difficulty import with_effort
from tansmith.model.errors import InputError
from tansmith.model.pack import Pack
from tansmith.printing.book import front, puzzles
from tansmith.printing.book.pages import Pages
from tansmith.printing.real_size import real_set

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
HINTS = ("none", "piece", "seams")
MOST_PER_PAGE = 30
_PER_PAGE, _TEMPLATE_SIZE = 6, 120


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
) -> Book:
    """The pack as a vector PDF, easiest figure first.

    `size` is the side of the reader's assembled set in millimetres. Given that and no `per_page`, figures
    are printed at true size. `hint` is "none", "piece" or "seams"; `outline` saves ink.
    """
    if paper.lower() not in PAPERS:
        raise InputError(f"the paper must be {' or '.join(PAPERS)}, not {paper!r}")
    if hint not in HINTS:
        raise InputError(f"the hint must be one of {', '.join(HINTS)}, not {hint!r}")
    if per_page is not None and not 1 <= per_page <= MOST_PER_PAGE:
        raise InputError(f"a page holds from 1 to {MOST_PER_PAGE} figures, not {per_page}")
    if not pack.entries:
        raise InputError("there are no figures to print")
    true_size = size is not None and per_page is None
    size = _TEMPLATE_SIZE if size is None else size
    real, lettering = real_set(pack.pieces, size), Lettering(fonts)
    title = title or pack.name or ("Tangrams" if pack.pieces.name == "tangram" else "Puzzles")
    entries = sorted((with_effort(entry, pack.pieces) for entry in pack), key=lambda entry: entry.hardness)

    pdf = Pdf(*PAPERS[paper.lower()], title, lettering)
    pages = Pages(pdf, title, outline, theme_of(theme, palette))
    front.cover(pages, entries, pack.pieces, real)
    pdf.bookmark("How to play")
    front.rules(pages, pack.pieces, real, dots=not true_size)
    pdf.bookmark("Make your own set")
    front.own_set(pages, entries, pack.pieces, real, size)
    pdf.bookmark("Puzzles")
    if true_size:
        puzzles.true_size_puzzle_pages(pages, entries, hint, real.unit)
    else:
        puzzles.puzzle_pages(pages, entries, hint, per_page or _PER_PAGE)
    pdf.bookmark("Answers")
    puzzles.key_pages(pages, entries)

    names = dict.fromkeys([title, *(entry.name for entry in entries), *(p.name for p in pack.pieces.pieces)])
    warnings = tuple(_warning(name, missing) for name in names if (missing := lettering.missing(name)))
    count = pdf.page - 1
    return Book(pdf.finished(), count, warnings)


def _warning(name: str, missing: list[str]) -> str:
    listed = ", ".join(f"{c} (U+{ord(c):04X})" for c in missing[:5]) + ("…" if len(missing) > 5 else "")
    return (
        f"no font has a glyph for {listed} in {name[:60]!r}, so its code is printed; give a font with --font"
    )
