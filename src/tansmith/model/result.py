"""What solving a figure came to."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from tansmith.model.arrangement import Arrangement, pieces_json
from tansmith.model.figure import Figure
from tansmith.model.geometry import Matrix as Matrix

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
    healed: Figure | None = (
        None  # the exact outline that the first answer covers, if the figure is not quite that
    )
    closest: Arrangement | None = None  # where nothing fits: the best legal try, which is no answer
    closest_fit: float | None = None
    # Only for a photo so slanted that true pieces cannot lie on its pixels. The answers, `healed` and `fit`
    # then belong to the page seen straight on, and this takes their (x, y, 1) to the photo's (wx, wy, w).
    perspective: Matrix | None = None
    page: int | None = None  # of a PDF or TIFF, from 1

    @property
    def to_input(self) -> Matrix | None:
        """From the answers to the file's own coordinates, where those differ."""
        stretch = self.figure and self.figure.stretch
        if not (stretch and self.perspective):
            return stretch or self.perspective
        import numpy as np

        first, second, third = map(tuple, (np.array(stretch) @ self.perspective).tolist())
        return first, second, third

    @property
    def answered(self) -> bool:
        return self.status in ("exact", "fitted")

    def to_json(self) -> dict[str, Any]:
        """The object that `tansmith solve --json` prints."""
        line: dict[str, Any] = {
            "name": self.name,
            "status": self.status,
            "fit": self.fit,
            "count": self.count,
            "distinct": self.distinct,
            "answers": [pieces_json(answer) for answer in self.answers],
        }
        if self.figure is not None and self.figure.y_up:
            line["y_up"] = True
        if self.reason is not None:
            line["reason"] = self.reason
        if self.closest is not None:
            line["closest"] = {"fit": self.closest_fit, "pieces": pieces_json(self.closest)}
        if self.to_input is not None:
            line["perspective"] = self.to_input
        if self.page is not None:
            line["page"] = self.page
        return line

    def _repr_svg_(self) -> str | None:
        shown = self.answers[0] if self.answers else self.figure
        return None if shown is None else shown._repr_svg_()
