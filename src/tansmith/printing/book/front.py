"""The pages before the puzzles: the rules, and how to make a set."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from tansmith.drawing.pdf import POINT, Page
from tansmith.model.geometry import Side
from tansmith.model.pack import Entry
from tansmith.model.sets import PieceSet
from tansmith.model.sketch import INK
from tansmith.printing.book.flow import Block, cutting_steps, flowed, prose, square
from tansmith.printing.design import Design
from tansmith.printing.items import Drawing, Item, coloured, template
from tansmith.printing.real_size import RealSet, real_set
from tansmith.printing.true_size import true_size_pages
from tansmith.words import ENGLISH, _, language, ngettext, number

USUAL_SIZE, _LEAST_SIZE = 120, 60  # millimetres, of the set to cut out


def rules(design: Design, piece_set: PieceSet, real: RealSet, last_words: str) -> list[Page]:
    left, top, right, bottom = design.body
    height, apart = min(0.25 * (bottom - top), 0.36 * (right - left)), coloured(piece_set.laid_out())
    lists = {
        _("The rules"): (
            _("Use every piece."),
            _("Lay the pieces flat. They may touch, but not overlap."),
            _("Turn them any way you like, and turn them over if you need to."),
            _("Match the shape exactly. Any way of doing so is right, even if the key shows another."),
        ),
        _("Tips"): (
            _("Place the largest pieces first: they have the fewest places to go."),
            _("Read the corners. A sharp point can only be the tip of a piece."),
            _("Count the area. A small part of the shape can hold only small pieces."),
            _("Stuck with one piece left? Try turning it over."),
            _("Keep the smallest pieces for last: they fill whatever remains."),
        ),
    }

    def picture(page: Page, y: float) -> None:
        # Everyone knows the tangram's square, but the T is the whole point of the T puzzle.
        split = left + 0.58 * (right - left) if piece_set.name == "tangram" else right
        design.draw(page, apart.fitted((left, y + 3, split, y + height)))
        if split < right:
            design.draw(
                page, coloured(real.pieces).fitted((split + 0.08 * (right - left), y + 3, right, y + height))
            )

    def blocks(size: float) -> list[Block]:
        found = [Block(height, picture), prose(design, _pieces_in_words(piece_set), size)]
        for heading, lines in lists.items():
            found += [
                _bullet(design, line, size, place, heading * (not place)) for place, line in enumerate(lines)
            ]
        return [*found, prose(design, last_words, size)] if last_words else found

    return flowed(design, _("How to play"), blocks)


def own_set(design: Design, entries: Sequence[Entry], piece_set: PieceSet, size: float | None) -> list[Page]:
    """The five drawing steps for a tangram, and for any set a template. With no size, it suits the page."""
    heading, (left, top, right, bottom) = _("Make your own set"), design.body
    largest = min(USUAL_SIZE, min(right - left, bottom - top) // 10 * 10)
    if piece_set.name != "tangram":
        return _template_pages(
            design, template(piece_set, real_set(piece_set, size or largest), entries), heading
        )
    steps: list[tuple[str, Side]] = [
        (_("Draw a square on card, and join two opposite corners."), ((1, 0), (0, 1))),
        (_("Join the middle of the right side to the middle of the bottom side."), ((1, 0.5), (0.5, 1))),
        (
            _("Start the other diagonal at the top left, and stop at the line of step 2."),
            ((0, 0), (0.75, 0.75)),
        ),
        (
            _("From where you stopped, draw straight to the left as far as the first diagonal."),
            ((0.75, 0.75), (0.25, 0.75)),
        ),
        (
            _("From the middle of the right side, draw parallel to step 3 as far as the first diagonal."),
            ((1, 0.5), (0.75, 0.25)),
        ),
    ]
    type_size = 10 * design.zoom
    blocks = cutting_steps(design, steps, 0.82 * type_size, beside=False)
    spare = bottom - top - sum(block.height + 3 for block in blocks) - 24 * design.zoom
    size = size or (largest if spare < _LEAST_SIZE else min(largest, spare // 10 * 10))
    if size > min(right - left, spare):
        words = _(
            "Then cut along all the lines. "
            "Or glue the square that follows on card and cut it up: it is {size} mm wide.",
            size=number(size),
        )
        first = flowed(
            design, heading, lambda at: [*cutting_steps(design, steps, at, True), prose(design, words, at)]
        )
        return first + _template_pages(
            design, template(piece_set, real_set(piece_set, size), ()), _("The pieces")
        )
    page, y = design.page(heading), top
    for block in blocks:
        block.draw(page, y)
        y += block.height + 3
    words = _(
        "Then cut along all the lines. Or glue this square on card and cut it up: it is {size} mm wide.",
        size=number(size),
    )
    y = design.paragraph(page, (left, y + 3), right - left, words, type_size)
    square(
        design,
        page,
        ((left + right - size) / 2, (y + bottom - size) / 2),
        size,
        [s for _w, s in steps],
        False,
    )
    design.ruler(page)
    return [page]


def _template_pages(design: Design, drawing: Drawing, heading: str) -> list[Page]:
    return true_size_pages(design, [Item(heading, drawing)], 1, design.body, design.page)


def _pieces_in_words(piece_set: PieceSet) -> str:
    if piece_set.name == "tangram":
        return _(
            "Every shape in this book is made from the same 7 pieces: "
            "two large triangles, one medium, two small, a square and a parallelogram."
        )
    words = ngettext(
        "Every shape in this book is made from the same {n} piece.",
        "Every shape in this book is made from the same {n} pieces.",
        len(piece_set.pieces),
    )
    counts = Counter(piece.name for piece in piece_set.pieces)
    # Numbers and single letters tell a reader nothing, and a set's own names have no translation.
    if language() != ENGLISH or all(re.fullmatch(r"piece\d+|.", name) for name in counts):
        return words
    return f"{words[:-1]}: {', '.join(f'{n} {name}' for name, n in counts.items())}."


def _bullet(design: Design, words: str, size: float, place: int, heading: str) -> Block:
    left, _top, right, _bottom = design.body
    em, above = size * POINT, prose(design, "", size, heading)

    def draw(page: Page, y: float) -> None:
        above.draw(page, y)
        base = y + above.height + 1.04 * em
        mark = (left, base), (left + 0.7 * em, base), (left, base - 0.7 * em)
        page.shape([mark], INK if design.outline else design.theme.colour(place))
        design.paragraph(page, (left + 1.5 * em, y + above.height), right - left - 1.5 * em, words, size)

    return Block(
        above.height + design.height(words, size, right - left - 1.5 * em), draw, 1.2 if heading else 0.25
    )
