"""How hard a figure is, by the solver's measure."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any

from tansmith.model.result import Status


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
    fit: float | None = None
    reason: str | None = None

    @property
    def answered(self) -> bool:
        return self.status in ("exact", "fitted")

    def to_json(self) -> dict[str, Any]:
        """The object that `tansmith grade --json` prints."""
        return {key: value for key, value in asdict(self).items() if value is not None or key != "reason"}
