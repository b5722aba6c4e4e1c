"""A worksheet for a class, and its key."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tansmith.drawing.pdf import Page
from tansmith.drawing.themes import Palette, ThemeLike
from tansmith.model.errors import InputError
from tansmith.model.pack import Pack
from tansmith.model.remarks import remark
from tansmith.printing.design import Design, design_of
from tansmith.printing.items import (
    HINTS,
    Item,
    answer_items,
    check_choice,
    check_figures,
    puzzle_items,
    template,
    title_of,
    unprintable,
)
from tansmith.printing.real_size import real_set
from tansmith.printing.true_size import true_size_pages
from tansmith.printing.worksheet.puzzles import card_pages, figure_pages, largest_unit
from tansmith.printing.worksheet.sheet import Sheet, sign
from tansmith.printing.worksheet.sums import Sums
from tansmith.words import _, language, ngettext, speaking

KINDS = ("puzzles", "fractions", "area", "cards")
_Pages = tuple[Callable[[str], list[Page]], list[Page]]  # those for a level of help, and the key's


@dataclass(frozen=True)
class Worksheet:
    pdf: bytes
    pages: int
    key: bytes  # another PDF
    warnings: tuple[str, ...]  # a line for each name with characters that no font has


def make_worksheet(
    pack: Pack,
    *,
    kind: str = "puzzles",
    hint: str = "none",
    title: str | None = None,
    paper: str = "a4",
    size: float | None = None,
    per_page: int | None = None,
    cut_out: bool = False,
    seed: int = 0,
    outline: bool = False,
    greyscale: bool = False,
    theme: ThemeLike = "classic",
    palette: Palette = None,
    fonts: Sequence[str | os.PathLike[str]] = (),
    lang: str | None = None,
) -> Worksheet:
    """The pack's figures in order, on one page if they fit, with the key as a PDF of its own.

    `kind` is "puzzles", "fractions", "area" or "cards". `hint` is "none", "piece" or "seams", or "all" for a
    sheet at each. Puzzles are at true size for a set of `size` millimetres, or for one that `cut_out` adds.
    """
    design = design_of(paper, theme, palette, fonts, outline=outline, greyscale=greyscale)
    check_choice("kind", kind, KINDS)
    check_choice("hint", hint, (*HINTS, "all"))
    check_figures(pack, per_page)
    if (size is not None or cut_out) and (kind != "puzzles" or per_page):
        others = {
            "fractions": remark("a sheet of fractions"),
            "area": remark("a sheet of area"),
            "cards": remark("a sheet of cards"),
        }
        one = remark("a set to cut out") if cut_out else remark("true size")
        other = others.get(kind) or remark("a number of figures to a page")
        raise InputError(remark("{one} cannot go with {other}", one=one, other=other))
    with speaking(lang or language()):
        puzzles = _("Tangram puzzles") if pack.pieces.name == "tangram" else _("Puzzles")
        title = title or title_of(pack) or {"fractions": _("Fractions"), "area": _("Area")}.get(kind, puzzles)
        if kind in ("fractions", "area"):
            at_level, key = _sums(design, pack, title, kind == "area", seed, per_page)
        else:
            at_level, key = _puzzles(design, pack, title, kind == "cards", size, cut_out, per_page)
        pages = []
        for level, version in zip(HINTS, "ABC", strict=True) if hint == "all" else [(hint, "")]:
            pages += at_level(level) if kind == "cards" else sign(design, at_level(level), version)
        pdf = design.pdf.finished(pages, title, "worksheet")
        key_pdf = design.pdf.finished(sign(design, key), f"{title} · {_('Answer key')}", "key")
    warnings = unprintable(design.pdf.lettering, [title, *(entry.name for entry in pack)])
    return Worksheet(pdf, len(pages), key_pdf, warnings)


def _sums(design: Design, pack: Pack, title: str, as_area: bool, seed: int, per_page: int | None) -> _Pages:
    task = (
        _(
            "The first piece has an area of 1. Find the area of each piece. "
            "Then find the shaded area of each figure."
        )
        if as_area
        else _("What fraction of a whole figure is each piece? What fraction of each figure is shaded?")
    )
    sums, sheet = Sums(pack, as_area, seed), Sheet(design, title, task)
    return lambda level: sums.pages(sheet, level, per_page), sums.pages(
        replace(sheet, is_key=True), "seams", per_page
    )


def _puzzles(
    design: Design,
    pack: Pack,
    title: str,
    cards: bool,
    size: float | None,
    cut_out: bool,
    per_page: int | None,
) -> _Pages:
    task = ngettext(
        "Make each shape with the {n} piece.",
        "Make each shape with all {n} pieces. They may touch, but not overlap.",
        len(pack.pieces.pieces),
    )
    sheet, answers = Sheet(design, title, task), answer_items(pack)
    real = real_set(pack.pieces, 100 if size is None else size) if cut_out or size is not None else None

    def at_level(level: str) -> list[Page]:
        items = puzzle_items(pack, level)
        if cards:
            return card_pages(design, items, answers, per_page)
        items = [replace(item, level=None) for item in items]
        if real is None:
            return figure_pages(sheet, items, per_page)
        if cut_out:
            items.append(
                Item(
                    _("Cut out these pieces."),
                    template(pack.pieces, real, pack.entries).moved(scale=1 / real.unit),
                )
            )
        unit = largest_unit(sheet, items) if size is None else real.unit
        return true_size_pages(design, items, unit, sheet.box, sheet.page)

    key = replace(sheet, is_key=True, key_has_task=False)
    return at_level, figure_pages(key, answers, None if cards else per_page)
