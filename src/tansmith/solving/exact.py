"""The exact search, as Python calls it. The method is in docs/search.md."""

from __future__ import annotations

import math
import threading
from functools import lru_cache

from tansmith import _kernel
from tansmith.model.arrangement import Arrangement, Placement
from tansmith.model.errors import IllegalError, TimeLimitError
from tansmith.model.figure import Figure
from tansmith.model.geometry import Ring
from tansmith.model.limits import DEFAULT_TIMEOUT, MOST_LISTED
from tansmith.model.result import Result
from tansmith.model.sets import PieceSet, SetLike, as_set
from tansmith.solving.reasons import reason_for

_SAMPLE = 1000  # answers listed once time has run out, since listing takes time too


def search(
    figure: Figure,
    piece_set: PieceSet,
    *,
    all: bool = False,
    flips: bool = True,
    placed: Arrangement | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Result:
    """The first answer or all of them: `exact`, `impossible`, or `unknown` if time runs out."""
    fixed = fixed_pieces(figure, placed, piece_set, flips) if placed else []
    most = MOST_LISTED // len(piece_set.pieces)
    outcome = _solver(piece_set, flips).solve(figure.rings, fixed, all, most, all, timeout)
    listed = outcome.answers(most if outcome.finished else _SAMPLE)
    answers = tuple(_answer(figure, piece_set, [*fixed, *found]) for found in listed)
    fit = 1.0 if answers else None
    if not outcome.finished:
        found = f", with {outcome.count:,} answers found so far" if answers else ""
        late = f"time ran out after {timeout:g} s{found}"
        return Result(
            name=figure.name, status="unknown", fit=fit, answers=answers, reason=late, figure=figure
        )
    reason = None if answers else reason_for(outcome.obstacle, figure, piece_set, bool(fixed), flips)
    if outcome.count > most:
        reason = f"only the first {most:,} answers are listed"
    return Result(
        name=figure.name,
        status="exact" if answers else "impossible",
        fit=fit,
        count=outcome.count if all else None,
        distinct=outcome.distinct if all else None,
        answers=answers,
        reason=reason,
        figure=figure,
    )


def count(
    figure: Figure,
    *,
    pieces: SetLike = "tangram",
    distinct: bool = False,
    flips: bool = True,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> int:
    """How many exact answers the figure has, or how many distinct ones. It searches afresh at each call.

    Raises TimeLimitError after `timeout` seconds; None means no limit.
    """
    outcome = _solver(as_set(pieces), flips).solve(figure.rings, (), True, 0, distinct, timeout)
    if not outcome.finished:
        raise TimeLimitError(f"time ran out after {timeout:g} s, with {outcome.count:,} answers counted")
    return outcome.distinct if distinct else outcome.count


def _solver(piece_set: PieceSet, flips: bool) -> _kernel.Solver:
    # A solver fills tables about its set as it works, without the GIL, so threads must not share one.
    return _solver_for(piece_set, flips, threading.get_ident())


@lru_cache(maxsize=16)
def _solver_for(piece_set: PieceSet, flips: bool, _thread: int) -> _kernel.Solver:
    return _kernel.Solver([piece.corners for piece in piece_set.pieces], flips)


def fixed_pieces(
    figure: Figure, placed: Arrangement, piece_set: PieceSet, flips: bool
) -> list[tuple[int, Ring]]:
    from tansmith.model.verifier import match_pieces, verify

    if faults := verify(figure, placed, pieces=piece_set, flips=flips, partial=True):
        raise IllegalError(f"the placed pieces are not legal: {faults[0]}")
    matches = match_pieces(placed, piece_set, math.sqrt(figure.area / piece_set.area), flips)
    return [(match, p.corners) for match, p in zip(matches, placed, strict=True) if match is not None]


def _answer(
    figure: Figure, piece_set: PieceSet, pieces: list[tuple[int, Ring | list[tuple[float, float]]]]
) -> Arrangement:
    placements = (Placement(piece_set.pieces[i].name, tuple(corners)) for i, corners in sorted(pieces))
    return Arrangement(tuple(placements), name=figure.name, y_up=figure.y_up)
