"""The simple reasons, for `solve` and `explain`. Nothing heavy is loaded until a figure is impossible."""

from __future__ import annotations

from dataclasses import replace

from tansmith._kernel import ObstacleKind
from tansmith.jobs.clock import Clock
from tansmith.model.result import Result
from tansmith.model.sets import PieceSet
from tansmith.solving.exact import first_obstacle


def with_simple_reason(result: Result, piece_set: PieceSet, flips: bool, clock: Clock) -> Result:
    """Where the search can say only that it tried everything, it looks for a piece that has no room."""
    if result.status != "impossible" or result.figure is None:
        return result
    if first_obstacle(result.figure, piece_set, flips) != ObstacleKind.NONE:
        return result
    from tansmith.proving.room import no_room
    from tansmith.proving.wording import why_no_room

    reason = no_room(result.figure, piece_set, clock)
    return replace(result, reason=why_no_room(reason, piece_set)) if reason else result
