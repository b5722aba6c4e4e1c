"""A set as a real object: put together, and measured in millimetres."""

from __future__ import annotations

import math
from dataclasses import dataclass

from tansmith.files.sets.true_set import same_shapes
from tansmith.model.arrangement import Arrangement, Placement
from tansmith.model.errors import InputError
from tansmith.model.figure import Figure
from tansmith.model.geometry import bounds_of, unit_of
from tansmith.model.remarks import remark
from tansmith.model.sets import PieceSet, as_set
from tansmith.model.verifier import verify
from tansmith.solving.exact import search

SMALLEST, LARGEST = 10, 2000  # millimetres


@dataclass(frozen=True)
class RealSet:
    pieces: Arrangement  # in millimetres, from the origin
    assembled: bool  # false if no way to put them together is known, and they lie apart

    @property
    def unit(self) -> float:
        return unit_of(sum(piece.area for piece in self.pieces))

    def to_scale(self, figure: Figure) -> Figure:
        """The figure with y down, at the size that these pieces make it."""
        scaled = figure.moved(scale=self.unit / figure.unit)
        return scaled.moved(mirror=True, turn=180) if figure.y_up else scaled


def real_set(piece_set: PieceSet, size: float) -> RealSet:
    """The set whose assembled shape has a longer side of `size` millimetres.

    Two tangrams are two sets of that size, so that their pieces mix with those of a single one.
    """
    if not SMALLEST <= size <= LARGEST:
        raise InputError(
            remark(
                "the size must be from {least} to {most} millimetres, not {given}",
                least=SMALLEST,
                most=LARGEST,
                given=f"{size:g}",
            )
        )
    together = _assembled(piece_set)
    pieces = together or piece_set.laid_out()
    left, top, right, bottom = bounds_of(piece.corners for piece in pieces)
    side = max(right - left, bottom - top) if together else math.sqrt(piece_set.area)
    if same_shapes(piece_set, as_set("double-tangram")):
        side = math.sqrt(piece_set.area / 2)
    return RealSet(pieces.moved(shift=(-left, -top)).moved(scale=size / side), together is not None)


def _assembled(piece_set: PieceSet) -> Arrangement | None:
    """The pieces in their box; else as their author drew them, if that is in one piece; else as a square."""
    box = piece_set.box
    if box is None:
        drawn = Arrangement(tuple(Placement(piece.name, piece.corners) for piece in piece_set.pieces))
        if not verify(None, drawn, pieces=piece_set) and len(drawn.figure().parts) == 1:
            return drawn
        side = math.sqrt(piece_set.area)
        box = Figure.from_corners([(0, 0), (side, 0), (side, side), (0, side)])
    # Wood has a grain and paper a printed side, so all pieces should come out face up if they can.
    tries = (search(box, piece_set, flips=flips, timeout=2).answers for flips in (False, True))
    return next((answers[0] for answers in tries if answers), None)
