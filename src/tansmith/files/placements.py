"""A placement as five numbers, and back: the piece, x, y, a turn in degrees and a flip."""

from __future__ import annotations

import cmath
import math
from functools import lru_cache

from tansmith.model.arrangement import Placement
from tansmith.model.errors import InputError
from tansmith.model.geometry import Ring, moved, signed_area
from tansmith.model.sets import PieceSet

Row = tuple[int, float, float, float, int]
_NEAR = 2e-3  # units; the corners of a piece may be this far from true


def tidy(number: float, digits: int = 6) -> float:
    """Rounded, and whole where it can be, since 2 is shorter than 2.0."""
    rounded = round(number, digits)
    return int(rounded) if rounded == int(rounded) else rounded


def coincide(one: Ring, other: Ring) -> bool:
    """Whether two pieces, in units, lie in the same place, whichever corner each starts at."""
    return len(one) == len(other) and all(any(math.dist(a, b) < _NEAR for b in other) for a in one)


class Rows:
    """Turns placements of one set, in units, into rows and back."""

    def __init__(self, piece_set: PieceSet) -> None:
        self.names = [piece.name for piece in piece_set.pieces]
        self.shapes = [moved(p.corners, 0, 1 / piece_set.unit, False, (0, 0)) for p in piece_set.pieces]
        # For each piece, the first of its shape.
        self.firsts = [self.row(Placement("", shape))[0] for shape in self.shapes]

    def row(self, placement: Placement) -> Row:
        """The same row whichever corner comes first. It names the first piece of the placement's shape."""
        for piece, shape in enumerate(self.shapes):
            if ways := ways_to_lay(shape, placement.corners):
                flip, turn, x, y = min(ways)
                return piece, tidy(x), tidy(y), turn, flip
        raise InputError(f"the placement of {placement.piece!r} is no piece of the set at this scale")

    def placement(self, row: Row, piece: int | None = None) -> Placement:
        """The row's own piece laid there, or another `piece` of the same shape."""
        own, x, y, turn, flip = row
        corners = moved(self.shapes[own], turn, 1, bool(flip), (x, y))
        if piece is not None and self.shapes[piece] != self.shapes[own]:
            flip, turn, x, y = min(ways_to_lay(self.shapes[piece], corners))
            corners = moved(self.shapes[piece], turn, 1, bool(flip), (x, y))
        return Placement(self.names[own if piece is None else piece], corners)


def ways_to_lay(shape: Ring, corners: Ring, near: float = _NEAR) -> list[tuple[int, float, float, float]]:
    """Each flip, turn and shift that lays the shape on the corners."""
    if len(shape) != len(corners) or abs(abs(signed_area(corners)) - signed_area(shape)) > 20 * near:
        return []
    target = [complex(*corner) for corner in (corners if signed_area(corners) > 0 else corners[::-1])]
    middle = sum(target) / len(target)
    target = [point - middle for point in target]
    ways = []
    for flip, (centre, face) in enumerate(_faces(shape)):
        for first in range(len(face)):
            pairs = list(zip(face, target[first:] + target[:first], strict=True))
            angle = cmath.phase(sum(there * here.conjugate() for here, there in pairs))
            turn = cmath.rect(1, angle)
            if all(abs(here * turn - there) < near for here, there in pairs):
                shift = middle - centre * turn
                ways.append((flip, tidy(round(math.degrees(angle), 4) % 360, 4), shift.real, shift.imag))
        if ways:
            break
    return ways


@lru_cache(maxsize=256)
def _faces(shape: Ring) -> list[tuple[complex, list[complex]]]:
    """The shape face up and face down: its middle, and its corners about that in the same winding."""
    faces = [complex(x, y) for x, y in shape], [complex(-x, y) for x, y in reversed(shape)]
    return [(middle, [z - middle for z in face]) for face in faces for middle in [sum(face) / len(face)]]
