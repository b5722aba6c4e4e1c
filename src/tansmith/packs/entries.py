"""Making packs: each figure is solved, brought into units with y down, and graded."""

from __future__ import annotations

import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Literal

from tansmith.files.content import Content
from tansmith.files.placements import coincide
from tansmith.grading.difficulty import grade_of, with_effort
from tansmith.grading.evidence import reasons_of
from tansmith.grading.spots import survey
from tansmith.jobs.clock import Clock
from tansmith.jobs.executor import ordered_map
from tansmith.model.arrangement import Arrangement
from tansmith.model.errors import IllegalError, InputError, TimeLimitError
from tansmith.model.figure import Figure
from tansmith.model.limits import DEFAULT_TIMEOUT
from tansmith.model.pack import Entry, Pack
from tansmith.model.remarks import remark
from tansmith.model.result import Result
from tansmith.model.sets import PieceSet, SetLike, as_set
from tansmith.pictures import readings_of
from tansmith.solving.solve import Job

Grading = Literal["always", "in time", "never"]
_MOST_NUMBERS = 10_000  # in the answers and spots of a figure that a browser is given whole
_SAMPLE = 8  # answers that it is given of a larger one


def make_pack(
    figures: Iterable[Figure | Arrangement],
    *,
    name: str = "",
    pieces: SetLike = "tangram",
    timeout: float | None = DEFAULT_TIMEOUT,
    jobs: int | None = 1,
) -> Pack:
    """A pack of the figures in the order given, each with all its answers, spots, grade and reasons.

    An arrangement stands for its silhouette, and stays the first answer. A figure that is only fitted is
    kept as its healed outline. One with no answer raises IllegalError, or TimeLimitError if time ran out.
    """
    piece_set = as_set(pieces)
    named = (replace(f, name=f.name or f"figure {number}") for number, f in enumerate(figures, 1))
    entries = ordered_map(partial(_required_entry, piece_set=piece_set, timeout=timeout), named, jobs=jobs)
    return Pack(name, piece_set, tuple(entries))


def complete_pack(pack: Pack, *, timeout: float | None = DEFAULT_TIMEOUT) -> Pack:
    """The pack with all answers, spots, a grade and reasons for each figure that lacked them.

    A figure with too many answers to count in time stays as it is.
    """
    return replace(pack, entries=tuple(_completed(entry, pack.pieces, timeout) for entry in pack))


def light_pack(pack: Pack, *, timeout: float | None = DEFAULT_TIMEOUT) -> Pack:
    """The completed pack, small enough for a browser, which searches for the answers that are left out."""
    return replace(pack, entries=tuple(map(_lightened, complete_pack(pack, timeout=timeout))))


def _completed(entry: Entry, piece_set: PieceSet, timeout: float | None) -> Entry:
    if entry.grade and entry.reasons:
        return with_effort(entry, piece_set, timeout)
    known = entry.answers[0]
    whole = entry_of(replace(known.figure(), name=entry.name), known, piece_set, timeout, "in time")
    return whole if isinstance(whole, Entry) and whole.grade else entry


def _lightened(entry: Entry) -> Entry:
    if len(entry.answers) * len(entry.answers[0]) + 5 * len(entry.spots) <= _MOST_NUMBERS:
        return entry
    return Entry(entry.figure, entry.answers[:: math.ceil(len(entry.answers) / _SAMPLE)])


def entry_in(
    content: Content, piece_set: PieceSet, timeout: float | None, grading: Grading = "always"
) -> Entry | Result:
    """As `entry_of`, for a figure as its file holds it."""
    return entry_of(content.figure(), next(iter(content.arrangements), None), piece_set, timeout, grading)


def _required_entry(given: Figure | Arrangement, piece_set: PieceSet, timeout: float | None) -> Entry:
    figure, known = (given.figure(), given) if isinstance(given, Arrangement) else (given, None)
    clock = Clock(timeout)
    entry = entry_of(figure, known, piece_set, timeout)
    if isinstance(entry, Result):
        error = TimeLimitError if clock.expired else IllegalError
        raise error(
            remark(
                "{name} cannot go in a pack: {reason}",
                name=repr(given.name),
                reason=entry.reason or remark("no answer was found"),
            )
        )
    return entry


def entry_of(
    figure: Figure,
    known: Arrangement | None,
    piece_set: PieceSet,
    timeout: float | None,
    grading: Grading = "always",
) -> Entry | Result:
    """The figure's entry, or the result that says why it has none. Without a grade it has one answer."""
    clock = Clock(timeout)
    first = _first_answer(figure, known, piece_set, clock)
    if not first.answered:
        return first
    if first.healed:
        figure, known = replace(first.healed, y_up=figure.y_up), first.answers[0]

    # A mirror and a half turn take y up to y down, so that the figure looks as it did.
    turn, scale, mirror = 180 * figure.y_up, 1 / figure.unit, figure.y_up
    left, top, _, _ = figure.moved(turn=turn, scale=scale, mirror=mirror).bounds
    upright = figure.moved(turn=turn, scale=scale, mirror=mirror, shift=(-left, -top))
    upright = Figure(upright.parts, name=first.name)
    one = first.answers[0].moved(turn=turn, scale=scale, mirror=mirror, shift=(-left, -top))
    ungraded = Entry(upright, (replace(one, y_up=False),))
    if grading == "never":
        return ungraded
    found = survey(upright, piece_set, clock, exact=True)
    if isinstance(found, Result):
        return found if grading == "always" else ungraded
    grade = grade_of(found, clock)
    if not grade.answered and grading != "always":
        return ungraded
    if not grade.answered:
        return replace(first, status="unknown", reason=grade.reason)

    grade = replace(grade, status=first.status, fit=first.fit, reason=first.reason)
    answers = list(found.result.answers)
    if known:
        own = known.moved(turn=turn, scale=scale, mirror=mirror, shift=(-left, -top))
        answers.sort(key=lambda a: not all(any(coincide(p.corners, q.corners) for q in own) for p in a))
    return Entry(found.figure, tuple(answers), found.spots, grade, reasons_of(found, clock))


def _first_answer(figure: Figure, known: Arrangement | None, piece_set: PieceSet, clock: Clock) -> Result:
    """The known answer if it is true, since a large set's search might find another, or none in time."""
    if known:
        with suppress(IllegalError, InputError):
            result = Job(piece_set, False, True, True, known, clock, readings_of).solve(figure)
            if result.answered and not result.healed:
                return result
    return Job(piece_set, False, False, True, None, clock, readings_of).solve_true(figure)
