"""Numbers that describe a figure. They are worked out in kernel/making/measures.cpp."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any

from tansmith import _kernel
from tansmith.model.arrangement import Arrangement, Placement
from tansmith.model.errors import InputError
from tansmith.model.figure import Figure

_MOST_CORNERS = 5000  # the work grows with the square of this


@dataclass(frozen=True)
class Measures:
    """Lengths are in units, so a figure's scale does not matter. The last two need seams to be known."""

    corners: int
    perimeter: float
    longest_side: float
    shortest_side: float
    hull_share: float  # of the convex hull's area that the figure fills
    width: float
    height: float
    mirrors: int  # axes, at any angle
    turns: int  # that leave the figure as it was, counting the whole turn
    mirror_share: float  # of the figure that its mirror image covers
    turn_share: float  # likewise for a half turn
    parts: int
    holes: int
    hole_area: float
    touches: int  # points where the figure touches itself
    matched_sides: int | None  # pairs of pieces' sides with both ends in common
    matched_corners: int | None  # pairs of pieces' corners at one point

    def to_json(self) -> dict[str, Any]:
        return dict(vars(self))


MEASURES = tuple(field.name for field in fields(Measures))
COUNTS = frozenset(field.name for field in fields(Measures) if str(field.type).startswith("int"))


def measure(thing: Figure | Arrangement) -> Measures:
    """The measures of a silhouette, and those of the seams too if it is given as an arrangement."""
    return measures_of(thing.figure(), thing) if isinstance(thing, Arrangement) else measures_of(thing, ())


def measures_of(figure: Figure, placements: Iterable[Placement]) -> Measures:
    pieces = [placement.corners for placement in placements]
    if (corners := sum(map(len, [*figure.rings, *pieces]))) > _MOST_CORNERS:
        raise InputError(f"{corners:,} corners are past the limit of {_MOST_CORNERS:,} for measuring")
    values: dict[str, Any] = {
        name: round(value) if name in COUNTS else round(value, 9) + 0.0
        for name, value in zip(MEASURES, _kernel.measures(figure.rings, pieces), strict=True)
    }
    return Measures(**values if pieces else values | {"matched_sides": None, "matched_corners": None})
