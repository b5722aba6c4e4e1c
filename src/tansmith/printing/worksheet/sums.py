"""Sheets on fractions and area: some pieces of each figure are shaded, and the key is worked out exactly."""

from __future__ import annotations

import math
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from tansmith.drawing.pdf import Page, box_ring
from tansmith.model.arrangement import Arrangement, Placement
from tansmith.model.errors import InputError
from tansmith.model.geometry import Point, sides_of
from tansmith.model.pack import Pack
from tansmith.model.remarks import remark
from tansmith.model.sets import Piece, PieceSet
from tansmith.model.sketch import INK
from tansmith.printing.design import FAINT, GREY
from tansmith.printing.grid import Cell, Place, capacity, evenly, grid, in_batches, spread
from tansmith.printing.items import Drawing, caption
from tansmith.printing.worksheet.sheet import Sheet
from tansmith.words import number

_CELL = 44, 50  # the least room for a question, in millimetres at A4
_LEGEND, _UNDER = 30, 22  # heights, likewise
_LOW_PAPER = 160  # millimetres; on lower paper the boxes shrink, to leave room for a row of figures
_FEWEST = 6  # fewer figures are asked more than once
_FINEST = 1000  # the largest denominator that is worth asking for
_TRIES = 40


@dataclass(frozen=True)
class Question:
    caption: str
    drawing: Drawing
    terms: tuple[Fraction, ...]  # the value of each shaded piece


class Sums:
    """`as_area` measures by the set's square piece, or else its smallest. Otherwise the whole figure is 1."""

    def __init__(self, pack: Pack, as_area: bool, seed: int) -> None:
        shares, pieces = _shares(pack.pieces), pack.pieces.pieces
        by_size = sorted(range(len(pieces)), key=shares.__getitem__)
        measure = next((place for place in by_size if _is_square(pieces[place])), by_size[0])
        self._as_area = as_area
        self._values = [share / shares[measure] for share in shares] if as_area else shares
        # One piece of each shape, the measure first.
        shapes: dict[object, int] = {}
        for place in [measure] * as_area + by_size:
            shapes.setdefault((shares[place], *sorted(_lengths(pieces[place]))), place)
        self._legend = [
            (_alone(pieces[place]).moved(scale=1 / pack.pieces.unit), self._values[place])
            for place in shapes.values()
        ]

        self.questions: list[Question] = []
        chance, asked = random.Random(seed), Counter[Fraction]()
        for entry in pack.entries * max(1, _FEWEST // len(pack)):
            tries = (_some_of(len(pieces), chance) for _ in range(_TRIES))
            shaded = min(tries, key=lambda some: asked[sum((self._values[i] for i in some), Fraction())])
            terms = tuple(sorted((self._values[place] for place in shaded), reverse=True))
            asked[sum(terms, Fraction())] += 1
            drawing = Drawing(entry.figure, entry.answers[0], "lines", shaded)
            self.questions.append(Question(caption(len(self.questions) + 1, entry), drawing, terms))

    def pages(self, sheet: Sheet, hint: str, per_page: int | None) -> list[Page]:
        """The help is how many pieces have their value given. A key has them all, and the answers."""
        given = {"none": 0, "piece": 1, "seams": len(self._legend)}[hint] + self._as_area
        left, top, right, bottom = sheet.pupils_box
        most = capacity(sheet.design, (left, top + _LEGEND * sheet.design.zoom, right, bottom), _CELL)
        batches = in_batches(self.questions, per_page) if per_page else evenly(self.questions, most)
        return [self._page(sheet, questions, given) for questions in batches]

    def _page(self, sheet: Sheet, questions: Sequence[Question], given: int) -> Page:
        """The single pieces at the top are at the scale of the figures, so that they can be compared."""
        design, page, (left, top, right, bottom) = sheet.design, sheet.page(), sheet.box
        zoom = min(design.zoom, design.pdf.height / _LOW_PAPER)
        rows = evenly([one for one, _ in self._legend], int((right - left) / (22 * zoom)))
        tall = sum(max(one.extent[1] for one in row) for row in rows)

        def rule(scale: float) -> float:
            return top + scale * tall + (_UNDER - 2) * zoom * len(rows)

        def placed(scale: float) -> list[Place]:
            box = left, rule(scale), right, bottom
            like = left, rule(scale) + sheet.pupils_box[1] - top, right, bottom
            return grid(design, [one.drawing for one in questions], box, _UNDER * zoom, scale, like)

        widest = min((right - left - 8 * zoom * len(row)) / sum(one.extent[0] for one in row) for row in rows)
        scale = min(widest, min(0.1 * len(rows), 0.25) * (bottom - top) / tall)
        scale = min(place.drawing.figure.unit for place in placed(scale))
        cells = []
        for row in rows:
            spare = (right - left - scale * sum(one.extent[0] for one in row)) / len(row)
            cells.append([Cell(one, scale, scale * one.extent[0] + spare) for one in row])
        places = spread(cells, (left, top, right, rule(scale)), (_UNDER - 4) * zoom)
        for order, ((_, value), (drawing, (x, y), _)) in enumerate(zip(self._legend, places, strict=True)):
            design.draw(page, drawing)
            if order < given:
                page.text((x, y + 10.5 * zoom), self._written(value), 12 * zoom, align="centre")
            else:
                self._blank(page, (x, y + 9 * zoom), zoom)
        page.lines([[(left, rule(scale)), (right, rule(scale))]], FAINT, 0.2)

        for question, (drawing, (x, y), room) in zip(questions, placed(scale), strict=True):
            size = min(10 * zoom, room / 4.8)
            design.draw(page, drawing)
            design.label(page, (x, y + 5 * zoom), question.caption, size, room - 2, "centre")
            if sheet.is_key:
                total = self._written(sum(question.terms, Fraction()))
                working = " + ".join(map(self._written, question.terms)) * (1 < len(question.terms) < 9)
                page.text(
                    (x, y + 11.5 * zoom),
                    total,
                    13 * zoom,
                    colour=design.accent,
                    align="centre",
                    weight="bold",
                )
                page.text((x, y + 16 * zoom), working, 0.8 * size, colour=GREY, align="centre", room=room - 2)
            else:
                self._blank(page, (x, y + 14 * zoom), zoom)
        return page

    def _blank(self, page: Page, middle: Point, zoom: float) -> None:
        """A box to write in, or two with a bar between for a fraction."""
        x, y = middle
        for top, bottom in [(-5, 5)] if self._as_area else [(-7, -0.7), (0.7, 7)]:
            half = (8 if self._as_area else 5) * zoom
            page.shape(
                [box_ring((x - half, y + top * zoom, x + half, y + bottom * zoom))], None, "#9aa0a9", 0.2
            )
        page.lines([[(x - 6 * zoom, y), (x + 6 * zoom, y)]] * (not self._as_area), INK, 0.35)

    def _written(self, value: Fraction) -> str:
        """An area is a decimal, where a short one is exact."""
        return number(float(value)) if self._as_area and 100 % value.denominator == 0 else str(value)


def _shares(piece_set: PieceSet) -> list[Fraction]:
    """What part of the whole each piece is."""
    true = [piece.area / piece_set.area for piece in piece_set.pieces]
    shares = [Fraction(share).limit_denominator(_FINEST) for share in true]
    simple = math.lcm(*(share.denominator for share in shares)) <= _FINEST and sum(shares) == 1
    if len(true) < 2 or not simple or any(abs(a - b) > 1e-5 for a, b in zip(true, shares, strict=True)):
        raise InputError(
            remark(
                "the pieces of {name} are not simple fractions of the whole, so it has no sums",
                name=repr(piece_set.name),
            )
        )
    return shares


def _some_of(count: int, chance: random.Random) -> frozenset[int]:
    """Neither none nor all. Only `random()` gives the same numbers in every Python."""
    order = sorted(range(count), key=lambda _: chance.random())
    return frozenset(order[: 1 + int(chance.random() * (count - 1))])


def _lengths(piece: Piece) -> list[float]:
    return [round(math.dist(*side) / math.sqrt(piece.area), 3) for side in sides_of(piece.corners)]


def _is_square(piece: Piece) -> bool:
    return _lengths(piece) == [1] * 4


def _alone(piece: Piece) -> Drawing:
    one = Arrangement((Placement(piece.name, piece.corners),))
    return Drawing(one.figure(), one, "lines").lying()
