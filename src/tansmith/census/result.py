"""What a census came to."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from tansmith import _kernel
from tansmith.model.arrangement import Arrangement
from tansmith.model.geometry import signed_area
from tansmith.model.sets import PieceSet

_quoted = cache(json.dumps)


@dataclass(frozen=True, kw_only=True)
class Census:
    """The counts of one family. What does not apply to the family is None."""

    family: str
    pieces: PieceSet
    count: int
    candidates: int | None = None  # the shapes that the solver was asked about
    convex: int | None = None  # of the polygons
    on_grid: int | None = None  # the polygons whose corners all lie on the set's grid
    arrangements: int | None = None  # behind the figures, where figures are counted
    by_sides: dict[int, int] | None = None
    by_answers: dict[int, int] | None = None  # distinct answers, to how many figures have so many
    most_answers: Arrangement | None = None  # one answer of a figure that has the most
    disagreements: int | None = None  # figures for which the solver and the census count different answers
    collision_chance: float | None = None  # that two figures were taken for one
    sample: tuple[Arrangement, ...] = field(default=(), repr=False)

    def to_json(self) -> dict[str, Any]:
        """The object that `tansmith census --json` prints."""
        most = self.most_answers
        line = {
            "family": self.family,
            "set": self.pieces.name,
            "piece_names": [piece.name for piece in self.pieces.pieces],
            "count": self.count,
            "candidates": self.candidates,
            "convex": self.convex,
            "on_grid": self.on_grid,
            "arrangements": self.arrangements,
            "by_sides": _table_json(self.by_sides),
            "by_answers": _table_json(self.by_answers),
            "most_answers": most and {"distinct": max(self.by_answers or [0])} | json.loads(line_of(most)),
            "disagreements": self.disagreements,
            "collision_chance": self.collision_chance,
        }
        return {key: value for key, value in line.items() if value is not None}


def named(member: Arrangement) -> Arrangement:
    """The member, called by its figure's id."""
    rings = [p.corners if signed_area(p.corners) > 0 else p.corners[::-1] for p in member]
    return replace(member, name=f"{_kernel.figure_id(rings):016x}")


def line_of(member: Arrangement) -> str:
    """A named member's JSON, as `generate` prints a figure."""
    names, rings = [_quoted(p.piece) for p in member], [p.corners for p in member]
    return _kernel.json_line(int(member.name, 16), names, rings)


def _table_json(table: dict[int, int] | None) -> dict[str, int] | None:
    return None if table is None else {str(key): value for key, value in table.items()}
