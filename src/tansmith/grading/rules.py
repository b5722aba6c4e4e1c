"""Solving by rules, after Deutsch and Hayes (1972).

Extend the sides at the inward corners. Then see how each piece that stands in a corner is bounded: by the
outline, by extension lines, or by nothing. Take out the piece with the strongest evidence, and look again.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tansmith import _kernel
from tansmith.grading.gap import Gap, Move
from tansmith.grading.taking import take_out
from tansmith.model.arrangement import Arrangement
from tansmith.model.figure import Figure
from tansmith.model.geometry import sides_of, signed_area
from tansmith.model.limits import DEFAULT_TIMEOUT
from tansmith.model.result import Result
from tansmith.model.sets import PieceSet


class Match(NamedTuple):
    """How a move is bounded."""

    move: Move
    loose: int  # sides not wholly on the outline
    partly: int  # those of them that are partly on it
    unlined: int  # those of them that the outline and the extension lines do not cover
    contact: float  # the share of its perimeter that is on the outline

    @property
    def rule(self) -> str | None:
        return next((name for name, holds in RULES.items() if holds(self)), None)

    @property
    def area(self) -> float:
        return round(abs(signed_area(self.move.corners)), 3)

    @property
    def rank(self) -> tuple[float, ...]:
        """Least for the strongest. Small pieces meet weak rules by chance, so there size comes first."""
        rule = [*RULES, None].index(self.rule)
        return min(rule, _STRONG_RULES), -self.area, rule, -self.contact


RULES: dict[str, Callable[[Match], bool]] = {
    "outlined": lambda match: match.loose == 0,
    "nearly-outlined": lambda match: match.loose == 1 and match.partly == 1,
    "cut-off": lambda match: match.loose == 1 and match.unlined == 0,
    "one-side-open": lambda match: match.loose == 1,
    "lined": lambda match: match.unlined == 0,
    "nearly-lined": lambda match: match.unlined == 1,
}
_STRONG_RULES = 2


def search(
    figure: Figure,
    piece_set: PieceSet,
    *,
    all: bool = False,
    flips: bool = True,
    placed: Arrangement | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Result:
    """One answer or `unknown`. The method is incomplete, so even with `all` it counts nothing."""
    stuck = "no rule leads on from there"
    return take_out(figure, piece_set, by_rule, stuck, flips=flips, placed=placed, timeout=timeout)


def by_rule(gap: Gap) -> list[Move]:
    """The moves that some rule speaks for, strongest first."""
    return [match.move for match in sorted(matches(gap, gap.moves), key=lambda m: m.rank) if match.rule]


def matches(gap: Gap, moves: Sequence[Move]) -> list[Match]:
    rings = [move.corners for move in moves]
    on_outline = _kernel.shares_along(rings, gap.sides)
    on_either = _kernel.shares_along(rings, [*gap.sides, *gap.lines])
    return list(map(_match, moves, on_outline, on_either))


def _match(move: Move, on_outline: list[float], on_either: list[float]) -> Match:
    lengths = [math.dist(*side) for side in sides_of(move.corners)]
    return Match(
        move,
        loose=sum(share < 1 for share in on_outline),
        partly=sum(0 < share < 1 for share in on_outline),
        unlined=sum(share < 1 for share in on_either),
        contact=round(sum(a * b for a, b in zip(lengths, on_outline, strict=True)) / sum(lengths), 3),
    )
