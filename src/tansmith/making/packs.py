"""Making packs: each figure is solved, brought into units with y down, and graded."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from tansmith.formats.placements import coincide
from tansmith.model.arrangement import Arrangement
from tansmith.model.errors import IllegalError, TimeLimitError
from tansmith.model.figure import Figure
from tansmith.model.limits import DEFAULT_TIMEOUT
from tansmith.model.pack import Entry, Pack
from tansmith.model.result import Result
from tansmith.model.sets import PieceSet, SetLike, as_set
from tansmith.solving.clock import Clock
from tansmith.solving.evidence import reasons_of
from tansmith.solving.executor import ordered_map
from tansmith.solving.grading import grade_of
from tansmith.solving.solve import solve
from tansmith.solving.spots import survey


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
    entries = ordered_map(partial(make_entry, piece_set=piece_set, timeout=timeout), named, jobs=jobs)
    return Pack(name, piece_set, tuple(entries))


def complete_pack(pack: Pack, *, timeout: float | None = DEFAULT_TIMEOUT) -> Pack:
    """The pack with all answers, spots, a grade and reasons for each figure that lacked them."""
    entries = (
        entry if entry.grade and entry.reasons else make_entry(entry.answers[0], pack.pieces, timeout)
        for entry in pack
    )
    return replace(pack, entries=tuple(entries))


def make_entry(given: Figure | Arrangement, piece_set: PieceSet, timeout: float | None) -> Entry:
    entry = try_entry(given, piece_set, timeout)
    if isinstance(entry, Result):
        error = TimeLimitError if (entry.reason or "").startswith("time ran out") else IllegalError
        raise error(f"{given.name!r} cannot go in a pack: {entry.reason or 'no answer was found'}")
    return entry


def try_entry(
    given: Figure | Arrangement, piece_set: PieceSet, timeout: float | None, exact: bool = False
) -> Entry | Result:
    """The entry for a figure, or the result that says why it has none."""
    clock = Clock(timeout)
    figure = given.figure() if isinstance(given, Arrangement) else given
    first = solve(figure, pieces=piece_set, exact=exact, timeout=timeout)
    if not first.answered:
        return first
    if first.status == "fitted":
        given = first.answers[0]
        figure = given.figure()

    # A mirror and a half turn take y up to y down, so that the figure looks as it did.
    turn, scale, mirror = 180 * figure.y_up, 1 / figure.unit, figure.y_up
    left, top, _, _ = figure.moved(turn=turn, scale=scale, mirror=mirror).bounds
    upright = figure.moved(turn=turn, scale=scale, mirror=mirror, shift=(-left, -top))
    found = survey(Figure(upright.parts, name=first.name), piece_set, clock, exact=True)
    if isinstance(found, Result):
        return found
    grade = grade_of(found, clock)
    if not grade.answered:
        return replace(first, status="unknown", reason=grade.reason)

    answers = list(found.result.answers)
    if isinstance(given, Arrangement):
        own = given.moved(turn=turn, scale=scale, mirror=mirror, shift=(-left, -top))
        answers.sort(key=lambda a: not all(any(coincide(p.corners, q.corners) for q in own) for p in a))
    return Entry(found.figure, tuple(answers), found.spots, grade, reasons_of(found, clock))
