"""Grading. Difficulty counts tempting spots to an answer; effort, the pieces that a player takes back."""

from __future__ import annotations

import math
from collections.abc import Collection
from dataclasses import replace

from tansmith.grading.spots import Survey, spot_table, survey
from tansmith.jobs.clock import Clock
from tansmith.model.errors import IllegalError, TimeLimitError
from tansmith.model.figure import Figure
from tansmith.model.grade import Blind, Grade
from tansmith.model.limits import DEFAULT_TIMEOUT
from tansmith.model.pack import Entry
from tansmith.model.result import Result
from tansmith.model.sets import PieceSet, SetLike, as_set

TRIES = 2000  # of the blind builder, for each order, and of the player


def grade(
    figure: Figure,
    *,
    pieces: SetLike = "tangram",
    exact: bool = False,
    flips: bool = True,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Grade:
    """A figure's answers, spots, difficulty and effort, and how a builder with no foresight fares on it.

    A figure that is only fitted is graded by its healed outline. The arguments are those of `solve`.
    """
    clock = Clock(timeout)
    found = survey(figure, as_set(pieces), clock, exact=exact, flips=flips)
    return ungraded(found) if isinstance(found, Result) else grade_of(found, clock)


def graded_numbers(figure: Figure, names: Collection[str], piece_set: PieceSet) -> dict[str, float]:
    """Those numbers of the grade of a figure that has an exact answer, with no more work than they need."""
    clock = Clock(DEFAULT_TIMEOUT)
    found = survey(figure, piece_set, clock, exact=True)
    if isinstance(found, Result):
        raise (TimeLimitError if found.status == "unknown" else IllegalError)(found.reason)
    result = found.result
    known = {"answers": result.count, "distinct": result.distinct, "difficulty": _difficulty(found)}
    known |= {"spots": len(found.table), "tempting": found.tempting}
    if not known.keys() >= set(names):
        if not (whole := grade_of(found, clock)).answered:
            raise TimeLimitError(whole.reason)
        known = whole.to_json()
    return {name: known[name] or 0 for name in names}


def grade_of(found: Survey, clock: Clock) -> Grade:
    result = found.result
    trials = found.table.trials(TRIES, clock.left)
    if trials is None:
        return Grade(name=result.name, status="unknown", reason=clock.excuse)
    wins, effort = trials
    return Grade(
        name=result.name,
        status=result.status,
        answers=result.count,
        distinct=result.distinct,
        spots=len(found.table),
        tempting=found.tempting,
        difficulty=_difficulty(found),
        blind=Blind(*(count / TRIES for count in wins)),
        effort=round(effort, 2),
        fit=result.fit,
        reason=result.reason,
    )


def with_effort(entry: Entry, piece_set: PieceSet, timeout: float | None = DEFAULT_TIMEOUT) -> Entry:
    """The entry of an older pack, with the effort that its grade lacks, if that is found in time."""
    if entry.grade is None or entry.grade.effort is not None:
        return entry
    clock = Clock(timeout)
    table = spot_table(entry.figure, entry.answers, piece_set, True, clock)
    trials = table.trials(TRIES, clock.left) if table.finished else None
    return replace(entry, grade=replace(entry.grade, effort=round(trials[1], 2))) if trials else entry


def ungraded(result: Result) -> Grade:
    """What stands for the grade of a figure with no answer, or of an input that could not be read."""
    none = 0 if result.status == "impossible" else None
    return Grade(name=result.name, status=result.status, answers=none, distinct=none, reason=result.reason)


def _difficulty(found: Survey) -> float:
    """One more for each doubling of the tempting spots to an answer."""
    return round(math.log2(1 + found.tempting / len(found.result.answers)), 2)
