"""What a picture tells of a figure besides its outline."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from tansmith.model.geometry import Point, Ring

if TYPE_CHECKING:
    from tansmith.model.sets import PieceSet


class Sighting(NamedTuple):
    needs: float = 0  # the evidence that a fit must bring, given what else the picture holds
    refusal: str | None = None  # why no fit can make it an answer
    piece_set: PieceSet | None = None  # that the picture was searched for
    pieces: tuple[Ring, ...] = ()  # all of that set, in its order, if the seams show where they lie
    seams: tuple[Point, ...] = ()  # places on the lines that show inside it

    def arrangement(self, piece_set: PieceSet) -> tuple[Ring, ...]:
        return self.pieces if piece_set == self.piece_set else ()


NO_SIGHTING = Sighting()
