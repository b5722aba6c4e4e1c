"""The exact search, as Python calls it. The method is in docs/search.md."""

from __future__ import annotations

import math
import warnings
from dataclasses import replace
from functools import lru_cache
from threading import get_ident

from tansmith import _kernel
from tansmith.model.arrangement import Arrangement, Placement
from tansmith.model.errors import IllegalError, TimeLimitError
from tansmith.model.figure import Figure
from tansmith.model.geometry import Ring
from tansmith.model.limits import DEFAULT_TIMEOUT, MOST_LISTED
from tansmith.model.margins import forgiven
from tansmith.model.remarks import remark
from tansmith.model.result import Result, Status
from tansmith.model.sets import PieceSet, SetLike, as_set, prepared
from tansmith.solving.reasons import doubt_in, reason_for

_SAMPLE = 1000  # answers listed once time has run out, since listing takes time too
_FIRST_STEPS = 200_000


def search(
    figure: Figure,
    piece_set: PieceSet,
    *,
    all: bool = False,
    flips: bool = True,
    placed: Arrangement | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Result:
    """The first answer or all of them: `exact`, `impossible`, or `unknown` for want of time or precision."""
    fixed = fixed_pieces(figure, placed, piece_set, flips) if placed else []
    most = MOST_LISTED // len(piece_set.pieces)
    solver, pattern = _solver(piece_set, flips, get_ident())
    outcome = solver.solve(figure.rings, figure.error, fixed, all, most, all, timeout)
    answers = outcome.answers(most if outcome.finished else _SAMPLE, pattern, figure.name, figure.y_up)
    if fixed:
        answers = tuple(_keeping(dict(fixed), answer) for answer in answers)
    status: Status = "exact" if answers else "impossible"
    reason = None
    if not outcome.finished:
        found = remark(", with {count} answers found so far", count=outcome.count) if answers else ""
        status, reason = "unknown", remark("time ran out after {seconds} s", seconds=f"{timeout:g}") + found
    elif outcome.doubt:
        status, reason = "unknown", doubt_in(outcome)
    elif not answers:
        reason = reason_for(outcome, figure, piece_set, bool(fixed), flips)
    elif outcome.count > most:
        reason = remark("only the first {most} answers are listed", most=most)
    counted = all and status != "unknown"
    return Result(
        name=figure.name,
        status=status,
        fit=1.0 if answers else None,
        count=outcome.count if counted else None,
        distinct=outcome.distinct if counted else None,
        answers=answers,
        reason=reason,
        figure=figure,
        healed=answers[0].figure() if outcome.rough and answers else None,
    )


def first_answers(
    figure: Figure, piece_set: PieceSet, flips: bool = True, timeout: float | None = None
) -> tuple[Arrangement, ...]:
    """Those found in a fixed number of steps, so the same on any machine. For seven pieces that is all."""
    solver, pattern = _solver(piece_set, flips, get_ident())
    outcome = solver.solve(figure.rings, figure.error, (), True, _SAMPLE, False, timeout, steps=_FIRST_STEPS)
    return outcome.answers(_SAMPLE, pattern, figure.name, figure.y_up)


def answer_within(figure: Figure, piece_set: PieceSet, steps: float) -> Arrangement | None:
    solver, pattern = _solver(piece_set, True, get_ident())
    outcome = solver.solve(figure.rings, figure.error, (), False, 1, False, None, steps=steps)
    return next(iter(outcome.answers(1, pattern, figure.name, figure.y_up)), None)


def count(
    figure: Figure,
    *,
    pieces: SetLike = "tangram",
    distinct: bool = False,
    flips: bool = True,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> int:
    """How many exact answers the figure has, or how many distinct ones. It searches afresh at each call.

    Raises TimeLimitError after `timeout` seconds; None means no limit. Where `solve` would say that a feature
    is too near the figure's error to tell, it counts the sure answers and gives a RuntimeWarning.
    """
    solver, _ = _solver(as_set(pieces), flips, get_ident())
    outcome = solver.solve(figure.rings, figure.error, (), True, 0, distinct, timeout)
    if not outcome.finished:
        raise TimeLimitError(f"time ran out after {timeout:g} s, with {outcome.count:,} answers counted")
    if outcome.doubt:
        warnings.warn(f"the count may be too low: {doubt_in(outcome)}", RuntimeWarning, stacklevel=2)
    return outcome.distinct if distinct else outcome.count


def is_exact(figure: Figure, piece_set: PieceSet) -> bool:
    """Whether every area, angle and side of an outline is a sum of the pieces' own."""
    return first_obstacle(figure, piece_set, True) in (_kernel.ObstacleKind.NONE, _kernel.ObstacleKind.NO_FIT)


def first_obstacle(figure: Figure, piece_set: PieceSet, flips: bool) -> _kernel.ObstacleKind:
    """What stops the search before any step."""
    solver, _ = _solver(piece_set, flips, get_ident())
    return solver.solve(figure.rings, figure.error, (), False, 0, False, 0).obstacle.kind


@lru_cache(maxsize=16)
def _solver(piece_set: PieceSet, flips: bool, _thread: int) -> tuple[_kernel.Solver, Arrangement]:
    """A solver and a pattern for its answers. It fills tables without the GIL, so threads share none."""
    return _kernel.Solver(prepared(piece_set, flips)), piece_set.laid_out()


def fixed_pieces(
    figure: Figure, placed: Arrangement, piece_set: PieceSet, flips: bool
) -> list[tuple[int, Ring]]:
    from tansmith.model.verifier import match_pieces, verify

    near = forgiven(figure.error / figure.unit)
    if faults := verify(figure, placed, pieces=piece_set, flips=flips, partial=True):
        raise IllegalError(f"the placed pieces are not legal: {faults[0]}")
    matches = match_pieces(placed, piece_set, math.sqrt(figure.area / piece_set.area), flips, near)
    return [(match, p.corners) for match, p in zip(matches, placed, strict=True) if match is not None]


def _keeping(fixed: dict[int, Ring], answer: Arrangement) -> Arrangement:
    """With the placed pieces just as they were given."""
    placements = (Placement(p.piece, fixed.get(i, p.corners)) for i, p in enumerate(answer))
    return replace(answer, placements=tuple(placements))
