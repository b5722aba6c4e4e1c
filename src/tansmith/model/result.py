"""What solving a figure came to."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from tansmith.model.arrangement import Arrangement, pieces_json
from tansmith.model.figure import Figure

Status = Literal["exact", "fitted", "impossible", "unknown", "error"]


@dataclass(frozen=True, kw_only=True)
class Result:
    """The outcome for one figure. Answers are in the figure's own coordinates."""

    name: str
    status: Status
    fit: float | None = None  # intersection over union of the answers with the figure
    count: int | None = None  # known only after a finished search for every answer
    distinct: int | None = None
    answers: tuple[Arrangement, ...] = ()
    reason: str | None = None
    figure: Figure | None = None  # as it was given; None where it could not be read

    @property
    def answered(self) -> bool:
        return self.status in ("exact", "fitted")

    def to_json(self) -> dict[str, Any]:
        """The object that `tansmith solve --json` prints."""
        line = {
            "name": self.name,
            "status": self.status,
            "fit": self.fit,
            "count": self.count,
            "distinct": self.distinct,
            "answers": [pieces_json(answer) for answer in self.answers],
        }
        return line if self.reason is None else line | {"reason": self.reason}

    def _repr_svg_(self) -> str | None:
        shown = self.answers[0] if self.answers else self.figure
        return None if shown is None else shown._repr_svg_()
