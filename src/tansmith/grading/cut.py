"""Solving by cutting.

Extend the sides at the inward corners, which cuts the figure into cells. Take out a group of cells that
has the shape of a piece, or else of two pieces side by side, since their seam may start at no inward
corner. That leaves new inward corners, so cut again.

The groups are too many to list, so the matching goes the other way: a shape inside the figure is a group
of whole cells just when all its boundary runs along cuts and the outline.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tansmith import _kernel
from tansmith.grading.gap import Gap, Move
from tansmith.grading.taking import take_out
from tansmith.model.arrangement import Arrangement
from tansmith.model.figure import Figure
from tansmith.model.geometry import Side, sides_of, signed_area
from tansmith.model.limits import DEFAULT_TIMEOUT
from tansmith.model.result import Result
from tansmith.model.sets import PieceSet


def search(
    figure: Figure,
    piece_set: PieceSet,
    *,
    all: bool = False,
    flips: bool = True,
    placed: Arrangement | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Result:
    """One answer or `unknown`. The method is incomplete, so even with `all` it counts nothing."""
    stuck = "no group of cells leads on from there"
    return take_out(figure, piece_set, by_cells, stuck, flips=flips, placed=placed, timeout=timeout)


def by_cells(gap: Gap) -> Iterator[Move]:
    """Pieces that match a group of cells, largest first; then those that match one with a second piece."""
    walls = [*gap.sides, *_cuts(gap)]
    moves = sorted(gap.moves, key=lambda move: -round(abs(signed_area(move.corners)), 3))
    crossing = list(zip(moves, _sides_through_cells(moves, walls), strict=True))
    yield from (move for move, sides in crossing if sides == 0)
    for move, sides in crossing:
        if sides == 1 and not (rest := gap.after(move)).hopeless and _has_partner(move, rest, walls):
            yield move


def _cuts(gap: Gap) -> list[Side]:
    """Cuts stay drawn when the corner that they came from has gone."""
    return [*gap.lines, *(_cuts(gap.before) if gap.before else ())]


def _sides_through_cells(moves: Sequence[Move], walls: Sequence[Side]) -> list[int]:
    shares = _kernel.shares_along([move.corners for move in moves], walls)
    return [sum(share < 1 for share in sides) for sides in shares]


def _has_partner(move: Move, rest: Gap, walls: Sequence[Side]) -> bool:
    crossing = _sides_through_cells(rest.moves, [*walls, *sides_of(move.corners)])
    return any(
        sides == 0 and _sides_through_cells([move], [*walls, *sides_of(other.corners)]) == [0]
        for other, sides in zip(rest.moves, crossing, strict=True)
    )
