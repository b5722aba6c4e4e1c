"""An answer told a piece at a time, with a reason for each step."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from tansmith.model.arrangement import Arrangement, Placement
from tansmith.model.figure import Figure
from tansmith.model.geometry import Side
from tansmith.model.result import Status


@dataclass(frozen=True, kw_only=True)
class Step:
    """One piece placed. Points are in the figure's own coordinates."""

    placement: Placement
    action: str
    reason: str
    kind: str  # of the evidence that the reason opens with
    forced: bool  # every answer that agrees with the earlier steps has this placement
    answers_left: int  # those that agree with this step too
    side: Side | None = None  # from the corner that the reason names, along the side that it means
    lines: tuple[Side, ...] = ()  # the extension lines that the reason speaks of

    def to_json(self) -> dict[str, Any]:
        return {
            "piece": self.placement.piece,
            "corners": self.placement.corners,
            "action": self.action,
            "reason": self.reason,
            "kind": self.kind,
            "forced": self.forced,
            "answers_left": self.answers_left,
            "side": self.side,
            "lines": self.lines,
        }


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """A step for each piece. Its status is that of a Result, and without an answer it has no steps."""

    name: str
    status: Status
    steps: tuple[Step, ...] = ()
    count: int | None = None  # of answers
    fit: float | None = None
    reason: str | None = None
    figure: Figure | None = None  # that the steps fill: healed, if it was only fitted

    @property
    def answered(self) -> bool:
        return self.status in ("exact", "fitted")

    def arrangement(self, steps: int | None = None) -> Arrangement:
        """The pieces in place after so many steps, or after all."""
        placements = tuple(step.placement for step in self.steps[:steps])
        return Arrangement(placements, name=self.name, y_up=bool(self.figure and self.figure.y_up))

    def to_json(self) -> dict[str, Any]:
        """The object that `tansmith explain --json` prints."""
        line: dict[str, Any] = {
            "name": self.name,
            "status": self.status,
            "fit": self.fit,
            "count": self.count,
            "steps": [step.to_json() for step in self.steps],
        }
        if self.figure is not None and self.figure.y_up:
            line["y_up"] = True
        return line if self.reason is None else line | {"reason": self.reason}

    def _repr_svg_(self) -> str | None:
        return self.arrangement()._repr_svg_() if self.steps else None
