"""Making packs: each figure is solved, brought into units with y down, and graded."""

from __future__ import annotations

from collections.abc import Iterable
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
from tansmith.model.errors import IllegalError, TimeLimitError
from tansmith.model.figure import Figure
from tansmith.model.limits import DEFAULT_TIMEOUT
from tansmith.model.pack import Entry, Pack
from tansmith.model.result import Result
from tansmith.model.sets import PieceSet, SetLike, as_set
from tansmith.pictures import readings_of
from tansmith.solving.solve import Job

Grading = Literal["always", "in time", "never"]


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
    """The pack with all answers, spots, a grade and reasons for each figure that lacked them."""
    entries = (
        with_effort(entry, pack.pieces, timeout)
        if entry.grade and entry.reasons
        else _required_entry(entry.answers[0], pack.pieces, timeout)
        for entry in pack
    )
    return replace(pack, entries=tuple(entries))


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
        raise error(f"{given.name!r} cannot go in a pack: {entry.reason or 'no answer was found'}")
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
    first = Job(piece_set, False, False, True, None, clock, readings_of).solve_true(figure)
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
