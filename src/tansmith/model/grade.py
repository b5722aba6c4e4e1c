"""How hard a figure is, by the solver's measure."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import asdict, dataclass
from typing import Any

from tansmith.model.result import Status

LEVELS = ("very easy", "easy", "medium", "hard", "very hard")
_STARTS = (0, 0.4, 1.6, 5, 15)  # the effort at which each level starts


@dataclass(frozen=True)
class Blind:
    """How often a builder with no foresight succeeds, from 0 to 1, for each order of the pieces."""

    large_first: float
    random: float
    small_first: float


@dataclass(frozen=True, kw_only=True)
class Grade:
    """The grade of one figure. Its status is that of a Result, and without an answer it has no numbers."""

    name: str
    status: Status
    answers: int | None = None
    distinct: int | None = None
    spots: int | None = None
    tempting: int | None = None
    difficulty: float | None = None
    blind: Blind | None = None
    effort: float | None = None  # pieces taken back by a player who lays the largest first
    fit: float | None = None
    reason: str | None = None

    @property
    def answered(self) -> bool:
        return self.status in ("exact", "fitted")

    @property
    def level(self) -> int | None:
        """The dots that people see, from 1 to 5."""
        return None if self.effort is None else bisect_right(_STARTS, self.effort)

    @property
    def word(self) -> str:
        return LEVELS[self.level - 1] if self.level else ""

    def to_json(self) -> dict[str, Any]:
        """The object that `tansmith grade --json` prints."""
        line = asdict(self) | {"level": self.level}
        return {key: value for key, value in line.items() if value is not None or key != "reason"}
