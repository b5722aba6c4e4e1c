"""Pieces in a photo, as they lie on the table when it is seen from straight above.

The slant is the one under which every piece has its true shape, all at one scale. It is found from the
pieces alone, so it cannot bend a wrong arrangement towards the figure. Points are complex numbers.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tansmith.model.arrangement import Placement
from tansmith.model.geometry import Ring, signed_area
from tansmith.model.sets import PieceSet

Points = NDArray[np.complex128]

# What is usual, which weighs each against the others.
_CORNER_MISS = 0.04  # units that a corner is seen from its true place
_SIZE_MISS = 0.04  # of a piece's size, since seams and thickness take more from small ones
_SQUASH = 0.1  # half the foreshortening
_TAPER = 0.03  # the change of scale over one unit
_ROUNDS = 6


class Slant(NamedTuple):
    middle: complex
    unit: float  # in pixels, at the middle
    squash: complex = 0
    taper: complex = 0

    def to_table(self, seen: Points) -> Points:
        z = (seen - self.middle) / self.unit
        return np.asarray((z + self.squash * z.conj()) / (1 + (self.taper * z).real))

    def to_photo(self, points: Points) -> Points:
        z = (points - self.squash * points.conj()) / (1 - abs(self.squash) ** 2)
        return np.asarray(self.middle + self.unit * z / np.maximum(1 - (self.taper * z).real, 0.1))


class Lying(NamedTuple):
    """One piece on the table, in units."""

    seen: Placement  # in the photo
    centre: complex
    spokes: Points  # from there to the corners of the true piece


@dataclass(frozen=True)
class Table:
    slant: Slant
    pieces: list[Lying]


def table_of(seen: Sequence[Placement], piece_set: PieceSet) -> Table:
    """Each placement is the outline of the piece that it names, with as many corners."""
    own = {piece.name: points_of(piece.corners) / piece_set.unit for piece in piece_set.pieces}
    shapes = [own[one.piece] - own[one.piece].mean() for one in seen]
    rings = [points_of(one.corners) for one in seen]
    unit = np.sqrt(sum(one.area for one in seen) / sum(signed_area(ring_of(shape)) for shape in shapes))
    slant = Slant(np.concatenate(rings).mean(), unit)

    def tried(terms: NDArray[np.float64]) -> Slant:
        squash, taper = complex(*terms[1:3]) * _SQUASH, complex(*terms[3:]) * _TAPER
        return slant._replace(unit=unit * np.exp(terms[0]), squash=squash, taper=taper)

    def misses(terms: NDArray[np.float64], faces: list[Points]) -> NDArray[np.float64]:
        found = [terms[1:]]
        for ring, face in zip(map(tried(terms).to_table, rings), faces, strict=True):
            turn, left = _laid(face, ring)
            found += [left.real / _CORNER_MISS, left.imag / _CORNER_MISS, np.log([abs(turn)]) / _SIZE_MISS]
        return np.concatenate(found)

    terms, step = np.zeros(5), 1e-5
    for _ in range(_ROUNDS):  # of Gauss and Newton's method
        faces = [_nearest(s, tried(terms).to_table(ring)) for s, ring in zip(shapes, rings, strict=True)]
        now = misses(terms, faces)
        slopes = np.array([misses(terms + step * one, faces) - now for one in np.eye(5)]).T / step
        terms -= np.clip(np.linalg.lstsq(slopes, now)[0], -1, 1)
    slant, pieces = tried(terms), []
    for one, shape, ring in zip(seen, shapes, map(slant.to_table, rings), strict=True):
        turn, _ = _laid(face := _nearest(shape, ring), ring)
        pieces.append(Lying(one, ring.mean(), face * turn / abs(turn)))
    return Table(slant, pieces)


def turns_onto(spokes: Points, others: Points) -> Iterator[complex]:
    """Each turn that takes one true piece onto another, both about their centres, without turning it over."""
    if len(spokes) == len(others):
        for face in _orders(spokes):
            turn, left = _laid(face, others)
            if abs(left).max() < 1e-2 and abs(abs(turn) - 1) < 1e-2:
                yield turn / abs(turn)


def points_of(ring: Ring) -> Points:
    """In the winding of positive area."""
    return np.asarray(np.array(ring if signed_area(ring) > 0 else ring[::-1]) @ (1, 1j))


def ring_of(points: Points) -> Ring:
    return tuple((z.real, z.imag) for z in points.tolist())


def _orders(spokes: Points) -> list[Points]:
    return [np.concatenate([spokes[k:], spokes[:k]]) for k in range(len(spokes))]


def _nearest(shape: Points, ring: Points) -> Points:
    """The shape, either way up, with its corners in the order that suits the ring's best."""
    faces = _orders(shape) + _orders(shape.conj()[::-1])
    return min(faces, key=lambda face: float(np.linalg.norm(_laid(face, ring)[1])))


def _laid(face: Points, ring: Points) -> tuple[complex, Points]:
    """The turn and scale that lay a face on a ring, and what is left at each corner."""
    ring = ring - ring.sum() / len(ring)
    turn = complex(np.vdot(face, ring) / np.vdot(face, face))
    return turn, ring - turn * face
