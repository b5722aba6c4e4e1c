"""A placement as five numbers, and back: the piece, x, y, a turn in degrees and a flip."""

from __future__ import annotations

import math

from tansmith import _kernel
from tansmith.model.arrangement import Placement
from tansmith.model.errors import InputError
from tansmith.model.geometry import Ring, moved, signed_area
from tansmith.model.margins import TRUE_SHAPE
from tansmith.model.sets import PieceSet

Row = tuple[int, float, float, float, int]


def tidy(number: float, digits: int = 6) -> float:
    """Rounded, and whole where it can be, since 2 is shorter than 2.0."""
    rounded = round(number, digits)
    return int(rounded) if rounded == int(rounded) else rounded


def coincide(one: Ring, other: Ring) -> bool:
    """Whether two pieces, in units, lie in the same place, whichever corner each starts at."""
    return _kernel.coincide(one, other, TRUE_SHAPE)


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


def ways_to_lay(
    shape: Ring, corners: Ring, near: float = TRUE_SHAPE
) -> list[tuple[int, float, float, float]]:
    """Each flip, turn and shift that lays the shape on the corners."""
    ring = corners if signed_area(corners) > 0 else corners[::-1]
    # The kernel mirrors top to bottom, which is half a turn from a row's flip.
    return [
        (int(flip), tidy(round(math.degrees(angle) + 180 * flip, 4) % 360, 4), x, y)
        for flip, angle, (x, y), _ in _kernel.ways_to_lay(shape, ring, near)
    ]
