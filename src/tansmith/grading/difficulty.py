"""Grading: a figure is hard when it has few answers and many tempting spots."""

from __future__ import annotations

import math

from tansmith.grading.spots import Survey, survey
from tansmith.jobs.clock import Clock
from tansmith.model.errors import IllegalError, TimeLimitError
from tansmith.model.figure import Figure
from tansmith.model.grade import Blind, Grade
from tansmith.model.limits import DEFAULT_TIMEOUT
from tansmith.model.result import Result
from tansmith.model.sets import SetLike, as_set

TRIES = 2000  # of the blind builder, for each order


def grade(
    figure: Figure,
    *,
    pieces: SetLike = "tangram",
    exact: bool = False,
    flips: bool = True,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Grade:
    """A figure's answers, spots and difficulty, and how a builder with no foresight fares on it.

    A figure that is only fitted is graded by its healed outline. The arguments are those of `solve`.
    """
    clock = Clock(timeout)
    found = survey(figure, as_set(pieces), clock, exact=exact, flips=flips)
    return ungraded(found) if isinstance(found, Result) else grade_of(found, clock)


def difficulty(figure: Figure, pieces: SetLike = "tangram", timeout: float | None = DEFAULT_TIMEOUT) -> float:
    """The difficulty alone, of a figure that has an exact answer."""
    found = survey(figure, as_set(pieces), Clock(timeout), exact=True)
    if isinstance(found, Result):
        raise (TimeLimitError if found.status == "unknown" else IllegalError)(found.reason)
    return _difficulty(found)


def grade_of(found: Survey, clock: Clock) -> Grade:
    result = found.result
    wins = found.table.blind_wins(TRIES, clock.left)
    if wins is None:
        return Grade(name=result.name, status="unknown", reason=clock.excuse)
    return Grade(
        name=result.name,
        status=result.status,
        answers=result.count,
        distinct=result.distinct,
        spots=len(found.table),
        tempting=found.tempting,
        difficulty=_difficulty(found),
        blind=Blind(*(count / TRIES for count in wins)),
        fit=result.fit,
        reason=result.reason,
    )


def ungraded(result: Result) -> Grade:
    """What stands for the grade of a figure with no answer, or of an input that could not be read."""
    none = 0 if result.status == "impossible" else None
    return Grade(name=result.name, status=result.status, answers=none, distinct=none, reason=result.reason)


def _difficulty(found: Survey) -> float:
    """One more for each doubling of the tempting spots to an answer."""
    return round(math.log2(1 + found.tempting / len(found.result.answers)), 2)
