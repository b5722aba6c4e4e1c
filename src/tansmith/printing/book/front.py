"""The pages before the puzzles: the cover, the rules, and how to make a set."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from tansmith.drawing.pdf import box_ring
from tansmith.model.arrangement import Arrangement
from tansmith.model.geometry import Side, moved
from tansmith.model.pack import Entry
from tansmith.model.sets import PieceSet
from tansmith.model.sketch import INK
from tansmith.printing.book.pages import GREY, Drawing, Pages, coloured
from tansmith.printing.book.true_size import true_size_pages
from tansmith.printing.real_size import RealSet

_RULES = (
    "Use every piece.",
    "Lay the pieces flat. They may touch, but not overlap.",
    "Turn them any way you like, and turn them over if you need to.",
    "Match the shape exactly. Any way of doing so is right, even if the key shows another.",
)
_TIPS = (
    "Place the largest pieces first: they have the fewest places to go.",
    "Read the corners. A sharp point can only be the tip of a piece.",
    "Count the area. A small part of the shape can hold only small pieces.",
    "Stuck with one piece left? Try turning it over.",
    "Keep the smallest pieces for last: they fill whatever remains.",
)
# On a square of side 1.
_STEPS: tuple[tuple[str, Side], ...] = (
    ("Draw a square on card, and join two opposite corners.", ((1, 0), (0, 1))),
    ("Join the middle of the right side to the middle of the bottom side.", ((1, 0.5), (0.5, 1))),
    ("Start the other diagonal at the top left, and stop at the line of step 2.", ((0, 0), (0.75, 0.75))),
    (
        "From where you stopped, draw straight to the left as far as the first diagonal.",
        ((0.75, 0.75), (0.25, 0.75)),
    ),
    (
        "From the middle of the right side, draw parallel to step 3 as far as the first diagonal.",
        ((1, 0.5), (0.75, 0.25)),
    ),
)


def cover(pages: Pages, entries: Sequence[Entry], piece_set: PieceSet, real: RealSet) -> None:
    pdf, (left, _, right, bottom) = pages.pdf, pages.body
    middle, many = pdf.width / 2, f"{len(entries):,} puzzle{'' if len(entries) == 1 else 's'}"
    pdf.text((middle, 48), pages.title, 38, align="centre", heading=True, room=right - left - 10)
    pdf.text(
        (middle, 61),
        f"{many} for {len(real.pieces)} pieces, with answers",
        13,
        colour=GREY,
        align="centre",
    )
    if _is_a_puzzle_to_assemble(piece_set):
        star = piece_set.laid_out()
    else:  # this gives one answer away, which only a thick book can spare
        star = entries[len(entries) // 2].answers[0] if len(entries) >= 20 else real.pieces
    pages.draw(coloured(star).fitted((left + 22, 78, right - 22, bottom - 62)))
    shown = entries[:: max(1, len(entries) // 5)][:5]
    for place, entry in enumerate(shown):
        x = middle + (place - len(shown) / 2) * 35
        pages.draw(Drawing(entry.figure, Arrangement(())).fitted((x + 4, bottom - 42, x + 31, bottom - 14)))
    pdf.text((middle, bottom + 8), "Made with Tansmith", 9, colour=GREY, align="centre")
    pdf.end_page()


def rules(pages: Pages, piece_set: PieceSet, real: RealSet, dots: bool) -> None:
    pdf, (left, top, right, _) = pages.pdf, pages.body
    middle = pdf.width / 2
    pages.heading("How to play")
    apart = coloured(piece_set.laid_out())
    if _is_a_puzzle_to_assemble(piece_set):
        pages.draw(apart.fitted((left + 4, top + 6, right - 4, top + 66)))
    else:
        pages.draw(apart.fitted((left + 4, top + 6, middle + 14, top + 66)))
        pages.draw(coloured(real.pieces).fitted((middle + 30, top + 6, right - 4, top + 66)))
    counts = Counter(piece.name for piece in piece_set.pieces)
    names = ", ".join(f"{n} {name}" for name, n in counts.items())
    if piece_set.name == "tangram":
        names = "two large triangles, one medium, two small, a square and a parallelogram"
    # Numbers and single letters tell a reader nothing.
    names = "" if all(re.fullmatch(r"piece\d+|.", name) for name in counts) else f": {names}"
    words = f"Every shape in this book is made from the same {len(piece_set.pieces)} pieces{names}."
    y = pdf.paragraph((left, top + 80), right - left, words, 11) + 7
    for heading, lines in (("The rules", _RULES), ("Tips", _TIPS)):
        pdf.text((left, y), heading, 13, heading=True)
        y += 8
        for number, line in enumerate(lines):
            colour = pages.theme.colour(number)
            pdf.shape(
                [((left + 1, y), (left + 3.8, y), (left + 1, y - 2.8))], fill=INK if pages.outline else colour
            )
            y = pdf.paragraph((left + 7, y), right - left - 7, line, 11) + 1.5
        y += 7
    order = "The puzzles run from easiest to hardest, as a computer judges them"
    pdf.paragraph((left, y), right - left, order + (": the more dots, the harder." if dots else "."), 11)
    pages.end()


def own_set(pages: Pages, entries: Sequence[Entry], piece_set: PieceSet, real: RealSet, size: float) -> None:
    """The five drawing steps for a tangram, and for any set a template at true size."""
    heading = "Make your own set"
    if piece_set.name != "tangram":
        # Pieces that lie together take fewer cuts, but must not be the answer to one of the puzzles.
        asked = real.pieces.figure().id in {entry.figure.id for entry in entries}
        apart = piece_set.laid_out().moved(scale=real.unit / piece_set.unit)
        _template(pages, apart if asked else real.pieces, heading)
        return
    pdf, (left, top, right, bottom) = pages.pdf, pages.body
    pages.heading(heading)
    width = (right - left + 4) / len(_STEPS)
    for number, (words, _) in enumerate(_STEPS):
        x = left + number * width
        _square(pages, (x, top + 3), width - 6, number + 1, mark_last=True)
        pdf.text((x, top + width + 4), str(number + 1), 12, heading=True)
        pdf.paragraph((x, top + width + 9), width - 4, words, 8)
    y = top + width + 42
    fits = size <= min(right - left, bottom - y - 12)
    where = "this square" if fits else "the square on the next page"
    words = f"Then cut along all the lines. Or glue {where} on card and cut it up: it is {size:g} mm wide."
    y = pdf.paragraph((left, y), right - left, words, 10)
    if fits:
        _square(pages, ((pdf.width - size) / 2, (y + bottom - size) / 2), size, len(_STEPS), mark_last=False)
    pages.end(ruler=fits)
    if not fits:
        _template(pages, real.pieces, "The pieces")


def _is_a_puzzle_to_assemble(piece_set: PieceSet) -> bool:
    """Everyone knows the tangram's square, but the T is the whole point of the T puzzle."""
    return piece_set.name != "tangram"


def _template(pages: Pages, pieces: Arrangement, heading: str) -> None:
    true_size_pages(Pages(pages.pdf, pages.title, outline=True), coloured(pieces), heading)


def _square(pages: Pages, corner: tuple[float, float], side: float, steps: int, mark_last: bool) -> None:
    for number, (_, line) in enumerate(_STEPS[:steps], 1):
        marked = mark_last and number == steps
        colour = pages.theme.colour(0) if marked else GREY if mark_last else INK
        pages.pdf.line(moved(line, 0, side, False, corner), colour, 0.8 if marked else 0.3)
    pages.pdf.shape([moved(box_ring((0, 0, 1, 1)), 0, side, False, corner)], stroke=INK)
