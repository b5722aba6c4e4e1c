"""What is at the head and the foot of a worksheet's pages."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tansmith.drawing.pdf import POINT, Page
from tansmith.model.geometry import Bounds
from tansmith.printing.design import GREY, Design
from tansmith.words import _

_SIZE = 11  # points at A4


@dataclass(frozen=True)
class Sheet:
    design: Design
    title: str
    task: str
    is_key: bool = False
    key_has_task: bool = True

    @property
    def box(self) -> Bounds:
        """The room under the task."""
        design, (left, _top, right, bottom) = self.design, self.design.body
        top = self._task_top + design.height(self._said, _SIZE * design.zoom, right - left) * bool(self._said)
        return left, top + 3 * design.zoom, right, bottom

    @property
    def pupils_box(self) -> Bounds:
        """A key has more room, but keeps to the pages and rows of the sheet that it answers."""
        return replace(self, is_key=False).box

    def page(self, caption: str = "", note: str = "") -> Page:
        design, zoom, (left, top, right, _bottom) = self.design, self.design.zoom, self.design.body
        page = design.page(
            self.title, _("Answer key") if self.is_key else " · ".join(filter(None, [caption, note]))
        )
        if not self.is_key:
            split, base = left + 0.62 * (right - left), top + 6 * zoom
            for words, start, end in (_("Name"), left, split - 5 * zoom), (_("Date"), split, right):
                start += page.text((start, base), words, _SIZE * zoom) + 2
                page.lines([[(start, base + _SIZE * POINT / 6), (end, base + _SIZE * POINT / 6)]], GREY, 0.2)
        design.paragraph(page, (left, self._task_top), right - left, self._said, _SIZE * zoom)
        return page

    @property
    def _said(self) -> str:
        return self.task if self.key_has_task or not self.is_key else ""

    @property
    def _task_top(self) -> float:
        return self.design.body[1] + (-1 if self.is_key else 11) * self.design.zoom


def sign(design: Design, pages: list[Page], version: str = "") -> list[Page]:
    """`version` tells the teacher which level of help it is, and tells a child nothing."""
    left, _top, right, _bottom = design.body
    for number, page in enumerate(pages, 1):
        mark = " ".join(filter(None, [version, str(number) * (len(pages) > 1)]))
        page.text((right, design.foot), mark, 9 * design.zoom, colour=GREY, align="right")
        if not page.has_foot:
            page.text((left, design.foot), _("Made with Tansmith"), 7.5 * design.zoom, colour=GREY)
    return pages
