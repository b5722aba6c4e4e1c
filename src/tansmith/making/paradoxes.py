"""Paradoxes: two figures of one set that look the same, but for a part that one of them lacks.

The part's area is spread thinly over the rest of the other figure, where the eye misses it. So a tip is cut
off the figure, or a notch filled, and what is left is stretched back to the set's area until the exact search
finds an answer. Or the whole figure is stretched to a piece too few or too many, which is then put on or
taken off.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tansmith.jobs.clock import Clock
from tansmith.making.stretching import stretched
from tansmith.model.arrangement import Arrangement, Placement, pieces_json
from tansmith.model.errors import TimeLimitError
from tansmith.model.figure import Figure
from tansmith.model.geometry import sides_of
from tansmith.model.limits import MOST_PIECES
from tansmith.model.sets import Piece, PieceSet
from tansmith.model.welding import parts_of
from tansmith.solving.exact import search

_PART = 0.045, 0.13  # of the area: a smaller part is overlooked, and a larger cannot be hidden
_LEAST_LIKENESS = 0.88
_HAIR = 1e-3  # in units


@dataclass(frozen=True)
class Paradox:
    """Two arrangements of one set, laid on each other so that their bodies match."""

    first: Arrangement
    partner: Arrangement
    part: Figure  # what one has and the other lacks
    partner_lacks: bool
    likeness: float  # of the two bodies, at one size

    @property
    def share(self) -> float:
        """The part's share of the area."""
        return self.part.area / self.first.figure().area

    @property
    def pair(self) -> tuple[Arrangement, Arrangement]:
        """The one that has the part, and then the other."""
        return (self.first, self.partner) if self.partner_lacks else (self.partner, self.first)

    def to_json(self) -> dict[str, Any]:
        return {
            "name": self.first.name,
            "status": "exact",
            "pieces": pieces_json(self.first),
            "partner": {"id": self.partner.figure().id, "pieces": pieces_json(self.partner)},
            "partner_lacks": self.partner_lacks,
            "part": self.part.rings[0],
            "likeness": self.likeness,
        }


def partner_of(answer: Arrangement, piece_set: PieceSet, clock: Clock) -> Paradox | None:
    """The most deceiving partner that was found, with both at the set's own scale."""
    first = answer.moved(scale=math.sqrt(piece_set.area / sum(piece.area for piece in answer)))
    figure, found = first.figure(), []
    for paradox in (*_changed(first, piece_set, clock), *_refitted(first, piece_set, clock)):
        other = paradox.partner.figure()
        if paradox.likeness >= _LEAST_LIKENESS and other.id != figure.id and _lumps(other) <= _lumps(figure):
            found.append(replace(paradox, partner=replace(paradox.partner, name=f"{first.name} partner")))
    return max(found, key=lambda paradox: round(paradox.likeness, 3), default=None)


def _changed(first: Arrangement, piece_set: PieceSet, clock: Clock) -> Iterator[Paradox]:
    """Partners that lack a tip of the figure, or fill a notch."""
    figure, tried = first.figure(), set[str]()
    spans = ((ring, corners) for ring in figure.rings for corners in (3, 4) if corners <= len(ring))
    cut_off = [(ring + ring)[k : k + corners] for ring, corners in spans for k in range(len(ring))]
    for ring in [*(piece.corners for piece in first), *cut_off]:
        part = shapely.Polygon(ring)
        if not (part.is_valid and _PART[0] < part.area / figure.area < _PART[1]):
            continue
        shared = (part & figure.shape).area / part.area
        if _HAIR < shared < 1 - _HAIR:
            continue
        body = _tidy(figure.shape - part if shared > 0.5 else figure.shape | part, figure)
        if len(body.sides) > len(figure.sides) or body.id in tried:
            continue
        tried.add(body.id)
        if fitted := _lookalike(body, piece_set, piece_set.unit, clock):
            yield Paradox(first, fitted[0], Figure.from_corners(ring), shared > 0.5, fitted[1])


def _refitted(first: Arrangement, piece_set: PieceSet, clock: Clock) -> Iterator[Paradox]:
    """Partners that are the whole figure, with a piece added to it or cut out of it."""
    figure = first.figure()
    for piece in dict.fromkeys(piece_set.pieces):
        share, place = piece.area / piece_set.area, piece_set.pieces.index(piece)
        if not _PART[0] < share < _PART[1]:
            continue
        fewer = PieceSet(piece_set.name, piece_set.pieces[:place] + piece_set.pieces[place + 1 :])
        if fitted := _lookalike(figure, fewer, piece_set.unit, clock):
            body, likeness = fitted
            if foot := _foot(body.figure(), piece):
                partner = replace(body, placements=(*body.placements[:place], foot, *body.placements[place:]))
                yield Paradox(first, partner, Figure.from_corners(foot.corners), False, likeness)
        more = PieceSet(piece_set.name, (*piece_set.pieces, piece))
        fitted = _lookalike(figure, more, piece_set.unit, clock) if len(more.pieces) <= MOST_PIECES else None
        if fitted:
            yield from _notched(first, *fitted, piece)


def _notched(first: Arrangement, whole: Arrangement, likeness: float, piece: Piece) -> Iterator[Paradox]:
    """With one of a piece's copies left out: the one whose loss shows most as a gap in the same outline."""
    choices = [
        (replace(whole, placements=tuple(p for p in whole if p is not gone)), gone)
        for gone in whole
        if gone.piece == piece.name
    ]
    partner, gone = max(
        choices, key=lambda choice: round(choice[0].figure().shape.length / first.figure().unit, 3)
    )
    yield Paradox(first, partner, Figure.from_corners(gone.corners), True, likeness)


def _lookalike(
    body: Figure, piece_set: PieceSet, unit: float, clock: Clock
) -> tuple[Arrangement, float] | None:
    """An answer to the most alike of the stretched bodies, and how alike the two are at one size."""
    found = []
    for figure in stretched(body, piece_set, unit):
        if clock.expired:
            raise TimeLimitError(clock.excuse)
        result = search(figure, piece_set, timeout=clock.left)
        if result.answered:
            scale = math.sqrt(body.area / figure.area)
            shift = np.subtract(
                body.shape.centroid.coords[0], np.multiply(figure.shape.centroid.coords[0], scale)
            )
            shared = (figure.moved(scale=scale, shift=tuple(shift)).shape & body.shape).area
            found.append((result.answers[0], shared / (2 * body.area - shared)))
    return max(found, key=lambda pair: pair[1], default=None)


def _foot(body: Figure, piece: Piece) -> Placement | None:
    """The piece set against the outside, at the end of a side: where it touches least else, and lowest."""
    feet = []
    for (start, end), (a, b), at_end in product(body.sides, sides_of(piece.corners), (False, True)):
        wall, side = complex(*start) - complex(*end), complex(*b) - complex(*a)
        if abs(side) > abs(wall) * (1 + _HAIR):
            continue
        turn, home = (wall / abs(wall)) / (side / abs(side)), complex(*(a if at_end else b))
        points = (complex(*(end if at_end else start)) + (complex(*c) - home) * turn for c in piece.corners)
        ring = tuple((z.real, z.imag) for z in points)
        shape = shapely.Polygon(ring)
        if (shape & body.shape).area < _HAIR**2 * body.area:
            juts = (shape | body.shape).convex_hull.area / body.area
            feet.append((round(juts, 3), shape.centroid.y * (-1 if body.y_up else 1), ring))
    return Placement(piece.name, max(feet)[2]) if feet else None


def _lumps(figure: Figure) -> int:
    """How many lumps lie apart from each other."""
    return int(shapely.get_num_geometries(figure.shape.buffer(_HAIR * figure.unit)))


def _tidy(shape: BaseGeometry, like: Figure) -> Figure:
    """Without the needles that subtracting leaves."""
    hair = _HAIR * like.unit
    with np.errstate(all="ignore"):  # a needle's two sides never meet in a mitre
        for step in (-hair, 2 * hair, -hair):
            shape = shape.buffer(step, join_style="mitre")
    return Figure.from_polygons(parts_of(shape.simplify(hair)), name=like.name, y_up=like.y_up)
