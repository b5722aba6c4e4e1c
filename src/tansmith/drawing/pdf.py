"""A vector PDF, drawn in millimetres from the top left corner of the page."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from tansmith.drawing.lettering import Lettering
from tansmith.model.geometry import Bounds, Point, Ring
from tansmith.model.sketch import INK

Align = Literal["left", "centre", "right"]
_LEADING = 1.5


class Pdf:
    """Pages of one size. Text sizes are in points, and everything else is in millimetres."""

    def __init__(self, width: float, height: float, title: str, lettering: Lettering) -> None:
        self.width, self.height = width, height
        self._lettering = lettering
        self._file = io.BytesIO()
        self._canvas = Canvas(
            self._file, (width * mm, height * mm), invariant=True, pageCompression=1, lang="en"
        )
        self._canvas.setTitle(title.encode(errors="replace").decode())
        self._canvas.setCreator("Tansmith")
        self._canvas.setKeywords("tansmith-book 1")  # the format and its version
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setViewerPreference("PrintScaling", "None")  # asks the print dialog not to fit to page

    @property
    def page(self) -> int:
        return self._canvas.getPageNumber()

    def bookmark(self, title: str) -> None:
        self._canvas.bookmarkPage(title)
        self._canvas.addOutlineEntry(title, title)

    def end_page(self) -> None:
        self._canvas.showPage()

    def finished(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()

    def shape(
        self, rings: Iterable[Ring], fill: str | None = None, stroke: str | None = None, width: float = 0.3
    ) -> None:
        self._pen(stroke or INK, width)
        self._canvas.setFillColor(fill or INK)
        path = self._path(rings, close=True)
        self._canvas.drawPath(path, stroke=int(bool(stroke)), fill=int(bool(fill)))

    def line(
        self, points: Sequence[Point], colour: str = INK, width: float = 0.3, dashed: bool = False
    ) -> None:
        self._pen(colour, width, dashed)
        self._canvas.drawPath(self._path([points], close=False))

    def dot(self, at: Point, radius: float, colour: str) -> None:
        self._canvas.setFillColor(colour)
        self._canvas.circle(*self._points(at), radius * mm, stroke=0, fill=1)

    @contextmanager
    def clipped(self, box: Bounds) -> Iterator[None]:
        self._canvas.saveState()
        self._canvas.clipPath(self._path([box_ring(box)], close=True), stroke=0)
        yield
        self._canvas.restoreState()

    def text(
        self,
        at: Point,
        words: str,
        size: float = 10,
        *,
        colour: str = INK,
        align: Align = "left",
        heading: bool = False,
        room: float | None = None,
    ) -> float:
        """One line, whose width is returned. To keep within `room` it shrinks a little, then is cut short."""

        def width() -> float:
            return self._lettering.width(words, size, heading) / mm

        if room is not None and width() > room:
            size *= max(room / width(), 0.65)
            while width() > room + 0.01 and len(words) > 1:
                words = words[: min(len(words) - 2, int(len(words) * room / width()))] + "…"
        x, y = self._points((at[0] - width() * {"left": 0, "centre": 0.5, "right": 1}[align], at[1]))
        self._canvas.setFillColor(colour)
        self._lettering.draw(self._canvas, x, y, words, size, heading)
        return width()

    def paragraph(self, at: Point, room: float, words: str, size: float = 10, align: Align = "left") -> float:
        """Wrapped text whose first baseline is at `at`. Returns where the next baseline would be."""
        lines = [""]
        for word in words.split():
            longer = f"{lines[-1]} {word}".strip()
            if lines[-1] and self._lettering.width(longer, size) > room * mm:
                lines.append(word)
            else:
                lines[-1] = longer
        step = size * _LEADING / mm
        for number, line in enumerate(lines):
            self.text((at[0], at[1] + number * step), line, size, align=align, room=room)
        return at[1] + len(lines) * step

    def _points(self, point: Point) -> Point:
        return point[0] * mm, (self.height - point[1]) * mm

    def _pen(self, colour: str, width: float, dashed: bool = False) -> None:
        self._canvas.setStrokeColor(colour)
        self._canvas.setLineWidth(width * mm)
        self._canvas.setLineJoin(1)
        self._canvas.setDash([3, 2.5] if dashed else [])

    def _path(self, lines: Iterable[Sequence[Point]], close: bool) -> PDFPathObject:
        path = self._canvas.beginPath()
        for first, *rest in lines:
            path.moveTo(*self._points(first))
            for point in rest:
                path.lineTo(*self._points(point))
            if close:
                path.close()
        return path


def box_ring(box: Bounds) -> Ring:
    left, top, right, bottom = box
    return (left, top), (right, top), (right, bottom), (left, bottom)
