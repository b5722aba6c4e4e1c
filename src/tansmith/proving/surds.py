"""Answers in numbers a + b√2.

The search's answer only says which piece goes where. Each is laid again from the exact figure, corner by
corner and with the checker's arithmetic, and nothing may be left over.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from tansmith.jobs.clock import Clock
from tansmith.model.arrangement import Arrangement
from tansmith.model.errors import TimeLimitError
from tansmith.model.figure import Figure
from tansmith.model.limits import DEFAULT_TIMEOUT
from tansmith.model.margins import ROUNDING, SAME_SHAPE
from tansmith.model.result import Result
from tansmith.model.sets import PieceSet, SetLike, as_set
from tansmith.model.surd import Surd
from tansmith.proving import checker
from tansmith.proving.certificate import heading, ticking
from tansmith.proving.exactness import Exact, InexactError, Rings, as_text, exact_figure, unrounded

_ALL_DIGITS = 13  # a number with more was not rounded when it was saved
_OUTSIDE = "a slide, a free angle or too much rounding puts the figure outside the numbers a+b√2"
_ROUNDED = "the figure's corners are not exact, so these are for an exact figure that lies within its error"
_MISSES = "an answer fits the figure only within its error, and not exactly"
_MOVED = "the figure is turned and scaled to the size of the pieces, with its longest side along the x axis"


@dataclass(frozen=True)
class Surds:
    """A result's figure and answers in exact numbers. With no answers, `reason` says why."""

    outline: Rings = ()
    answers: tuple[Rings, ...] = ()  # in the order of the result's answers, pieces and corners
    reason: str | None = None

    def to_json(self) -> dict[str, Any]:
        """What `tansmith solve --surds --json` prints as `surds`."""
        line: dict[str, Any] = {"outline": as_text(self.outline), "answers": list(map(as_text, self.answers))}
        return line if self.reason is None else line | {"reason": self.reason}


class _NotExactError(Exception):
    pass


def in_surds(
    result: Result, *, pieces: SetLike = "tangram", timeout: float | None = DEFAULT_TIMEOUT
) -> Surds:
    """The answers of a result in numbers a + b√2, each checked in that arithmetic with no tolerance."""
    if not result.answers or result.figure is None:
        return Surds(reason="there is no answer to give")
    piece_set, clock, reason = as_set(pieces), Clock(timeout), _OUTSIDE
    try:
        for exact, notes in _readings(result, result.figure, piece_set):
            try:
                puzzle = checker.Checker(heading(exact, piece_set, True), ticking(clock))
                answers = tuple(_laid(answer, exact, puzzle) for answer in result.answers)
            except _NotExactError as fault:
                reason = reason if _ROUNDED in notes else str(fault)
            except InexactError:
                raise
            except ValueError:  # a guess at the corners gave no true outline
                continue
            else:
                return Surds(exact.rings, answers, "; ".join(notes + [_MOVED] * exact.moved) or None)
    except (InexactError, TimeLimitError) as fault:
        reason = str(fault)
    return Surds(reason=reason)


def _readings(result: Result, figure: Figure, piece_set: PieceSet) -> Iterator[tuple[Exact, list[str]]]:
    """The figure itself if it is known exactly, or else what it may have been rounded from."""
    if result.status != "fitted":
        try:
            exact = exact_figure(figure, piece_set)
        except InexactError:
            pass
        else:
            yield exact, []
            return
    if result.healed:
        yield from ((one, [_ROUNDED]) for one in unrounded(result.healed, piece_set, ROUNDING * figure.unit))
    numbers = [
        Decimal(repr(x)).normalize().as_tuple() for ring in figure.rings for corner in ring for x in corner
    ]
    if result.status != "fitted" and max(len(number.digits) for number in numbers) <= _ALL_DIGITS:
        place = 10.0 ** min(int(number.exponent) for number in numbers)
        yield from (
            (one, [_ROUNDED]) for one in unrounded(figure, piece_set, min(place, SAME_SHAPE * figure.unit))
        )


def _laid(answer: Arrangement, exact: Exact, puzzle: checker.Checker) -> Rings:
    todo = {i: [exact.own(c) * checker.GRAIN for c in p.corners] for i, p in enumerate(answer)}
    near = 5 * SAME_SHAPE * math.sqrt(checker.area(puzzle.figure) / 8)
    walls, left, laid = puzzle.figure, list(puzzle.kinds), {}
    while todo:
        puzzle.tick()
        wall = next((wall for wall in walls if checker.slant(wall[0], wall[1], walls) is not None), None)
        found = []
        for kind, piece in puzzle.cases(wall[0], wall[1], walls, left) if wall else ():
            places = {complex(*map(float, a)): a for a, _ in piece}
            for i, ring in todo.items():
                nearest = [_nearest(z, places) for z in ring]
                miss = max(abs(place - z) for place, z in zip(nearest, ring, strict=True))
                if miss < near and len(ring) == len(places):
                    found.append((miss, i, kind, piece, [places[place] for place in nearest]))
        if not found:
            raise _NotExactError(_MISSES)
        _, i, kind, piece, corners = min(found, key=lambda one: one[0])
        walls = checker.joined(walls, [side[::-1] for side in piece])
        laid[i] = corners
        left.remove(kind)
        del todo[i]
    if walls:
        raise _NotExactError(_MISSES)
    return tuple(tuple((_surd(x), _surd(y)) for x, y in laid[i]) for i in sorted(laid))


def _nearest(z: complex, places: Iterable[complex]) -> complex:
    return min(places, key=lambda place: abs(place - z))


def _surd(value: checker.Number) -> Surd:
    if getattr(value, "level", 1) > 1:
        raise _NotExactError("a free angle puts some piece outside the numbers a+b√2")
    a, b = (value.a, value.b) if isinstance(value, checker.Root) else (value, 0)
    return Surd(Fraction(a, checker.GRAIN), Fraction(b, checker.GRAIN))
