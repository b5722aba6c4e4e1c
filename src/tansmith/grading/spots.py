"""A figure's answers and spots, which grades, packs and explanations all start from."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from tansmith import _kernel
from tansmith.jobs.clock import Clock
from tansmith.model.arrangement import Arrangement, Placement
from tansmith.model.figure import Figure
from tansmith.model.remarks import remark
from tansmith.model.result import Result
from tansmith.model.sets import PieceSet, prepared
from tansmith.pictures import readings_of
from tansmith.solving.solve import Job


@dataclass(frozen=True)
class Survey:
    """Every answer and spot of a figure. A spot is known by its number, and those of answers come first."""

    result: Result
    figure: Figure  # the exact outline: healed, if the figure is not quite that
    piece_set: PieceSet
    flips: bool
    table: _kernel.SpotTable

    @property
    def tempting(self) -> int:
        return len(self.table) - self.table.used

    @cached_property
    def answers(self) -> list[list[int]]:
        """For each answer of the result, the spot of each piece."""
        return self.table.answers

    @cached_property
    def spots(self) -> tuple[Placement, ...]:
        pieces = self.piece_set.pieces
        return tuple(Placement(pieces[i].name, corners) for i, corners in self.table.placements())


def survey(
    figure: Figure, piece_set: PieceSet, clock: Clock, *, exact: bool = False, flips: bool = True
) -> Survey | Result:
    """The survey, or the result that says why there is none."""
    result = Job(piece_set, True, exact, flips, None, clock, readings_of).solve_true(figure)
    if not result.answered:
        return result
    if result.count is None:
        return replace(
            result, status="unknown", reason="the answers of its healed outline could not be counted"
        )
    if result.count > len(result.answers):
        return replace(
            result,
            status="unknown",
            reason=remark("{count} answers are too many to list", count=result.count),
        )
    outline = result.healed or figure
    table = spot_table(outline, result.answers, piece_set, flips, clock)
    if not table.finished:
        return replace(result, status="unknown", reason=clock.excuse)
    return Survey(result, outline, piece_set, flips, table)


def spot_table(
    figure: Figure, answers: Iterable[Arrangement], piece_set: PieceSet, flips: bool, clock: Clock
) -> _kernel.SpotTable:
    corners = [[placement.corners for placement in answer] for answer in answers]
    return _kernel.SpotTable(prepared(piece_set, flips), figure.rings, corners, clock.left)
