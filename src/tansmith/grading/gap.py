"""The gap: what is still empty of a figure, as a person sees it between one piece and the next."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from tansmith import _kernel
from tansmith.jobs.clock import Clock
from tansmith.model.arrangement import Arrangement, Placement
from tansmith.model.figure import Figure
from tansmith.model.geometry import SET_AREA, Point, Ring, Side, sides_of, signed_area
from tansmith.model.margins import SLACK
from tansmith.model.sets import PieceSet, prepared


class Move(NamedTuple):
    """A piece of some kind in some place, in units. Pieces of one shape are of one kind."""

    kind: int
    corners: Ring

    def same_as(self, other: Move) -> bool:
        return self.kind == other.kind and _kernel.coincide(self.corners, other.corners, 2 * SLACK)


class Opening(NamedTuple):
    """A convex corner and one of its sides. Every answer makes one of the moves that fit there."""

    at: Point
    to: Point
    angle: float
    fits: tuple[Move, ...]


@dataclass(frozen=True)
class Gap:
    """A figure less the pieces placed so far. Its own points are in units, from the figure's first corner."""

    figure: Figure
    piece_set: PieceSet
    region: _kernel.GapRegion
    clock: Clock  # once it has run out, no openings or lines are seen
    placed: tuple[tuple[int, Ring], ...] = ()  # each a piece's place in the set, and its corners
    before: Gap | None = None  # one piece ago

    @classmethod
    def of(cls, figure: Figure, piece_set: PieceSet, flips: bool, clock: Clock) -> Gap:
        return cls(figure, piece_set, _kernel.GapRegion(prepared(piece_set, flips), figure.rings), clock)

    def in_units(self, ring: Sequence[Point]) -> Ring:
        (x0, y0), unit = self.figure.rings[0][0], self.figure.unit
        return tuple(((x - x0) / unit, (y - y0) / unit) for x, y in ring)

    def in_figure(self, ring: Sequence[Point]) -> Ring:
        (x0, y0), unit = self.figure.rings[0][0], self.figure.unit
        return tuple((x0 + x * unit, y0 + y * unit) for x, y in ring)

    @cached_property
    def kinds(self) -> list[int]:
        """The kind of each piece of the set."""
        return self.region.kinds

    @cached_property
    def unused(self) -> list[int]:
        used = {piece for piece, _ in self.placed}
        return [piece for piece in range(len(self.kinds)) if piece not in used]

    def unused_of(self, kind: int) -> list[int]:
        return [piece for piece in self.unused if self.kinds[piece] == kind]

    def after(self, move: Move, piece: int | None = None) -> Gap:
        """The gap that is left when `piece`, or else the next of its kind, makes the move."""
        entry = (self.unused_of(move.kind)[0] if piece is None else piece, move.corners)
        return replace(
            self, region=self.region.without(move.corners), placed=(*self.placed, entry), before=self
        )

    def arrangement(self) -> Arrangement:
        """The pieces placed, in the set's order and the figure's coordinates."""
        pieces = self.piece_set.pieces
        placements = (Placement(pieces[i].name, self.in_figure(ring)) for i, ring in sorted(self.placed))
        return Arrangement(tuple(placements), name=self.figure.name, y_up=self.figure.y_up)

    @cached_property
    def rings(self) -> list[Ring]:
        return self.region.rings()

    @cached_property
    def sides(self) -> list[Side]:
        return [side for ring in self.rings for side in sides_of(ring)]

    @cached_property
    def openings(self) -> list[Opening]:
        return [
            Opening(at, to, angle, tuple(Move(*fit) for fit in fits))
            for at, to, angle, fits in self.region.fits(
                [self.kinds[piece] for piece in self.unused], self.clock.left
            )
        ]

    @cached_property
    def moves(self) -> list[Move]:
        """Every way to stand an unused piece in a corner."""
        return list({mark_of(move): move for opening in self.openings for move in opening.fits}.values())

    @cached_property
    def lines(self) -> list[Side]:
        """The extension lines: the sides at each inward corner, carried on until they would leave the gap."""
        return self.region.extension_lines(self.clock.left)

    @cached_property
    def hopeless(self) -> bool:
        """What shows at a glance: a corner that no piece fits, or a part whose area no pieces add up to."""
        areas = [signed_area(ring) for ring in self.rings]
        if len(areas) > 1 and min(areas) > 0:
            sums = 1  # a bit for each thousandth of a square unit
            for piece in self.unused:
                sums |= sums << round(
                    1000 * SET_AREA * self.piece_set.pieces[piece].area / self.piece_set.area
                )
            if not all((sums << 20 >> round(1000 * area)) % 2**41 for area in areas):
                return True
        return not all(opening.fits for opening in self.openings)


def mark_of(move: Move) -> tuple[int, frozenset[tuple[int, int]]]:
    """Equal for equal moves, but for a rare slip of rounding that only costs time."""
    return move.kind, frozenset(
        (math.floor(x * 500 + 0.37), math.floor(y * 500 + 0.37)) for x, y in move.corners
    )
