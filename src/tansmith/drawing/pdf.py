"""A vector PDF. Its pages may be drawn in any order, so contents can be written once the rest is counted."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, Literal

import reportlab
from reportlab import rl_config
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from tansmith.drawing.lettering import Lettering, Weight
from tansmith.drawing.pdf_fonts import PdfFonts
from tansmith.drawing.themes import lightness, rgb
from tansmith.model.geometry import Bounds, Point, Ring
from tansmith.model.sketch import INK
from tansmith.words import language

Align = Literal["left", "centre", "right"]
POINT = 1 / mm  # in millimetres
_LEAST_SHRUNK = 0.65
_DISC = "1 0 m 1 .552 .552 1 0 1 c -.552 1 -1 .552 -1 0 c -1 -.552 -.552 -1 0 -1 c .552 -1 1 -.552 1 0 c f"


class Pdf:
    """Pages of one size, in millimetres when trimmed. A `grey` one has no colour operator at all."""

    def __init__(
        self, width: float, height: float, lettering: Lettering, bleed: float = 0, grey: bool = False
    ) -> None:
        self.width, self.height, self.bleed, self.grey = width, height, bleed, grey
        self.lettering, self.fonts = lettering, PdfFonts()

    def finished(self, pages: Sequence[Page], title: str, kind: str, author: str = "") -> bytes:
        bleed, right, top = self.bleed * mm, (self.width + self.bleed) * mm, (self.height + self.bleed) * mm
        size = right + bleed, top + bleed
        boxes = {"trimBox": (bleed, bleed, right, top), "bleedBox": (0, 0, *size)}
        canvas = new_canvas(file := io.BytesIO(), size, lang=language().replace("_", "-"), **boxes)
        canvas.setTitle(_encodable(title))
        canvas.setAuthor(_encodable(author))
        canvas.setSubject("")
        canvas.setCreator("Tansmith")
        canvas.setKeywords(f"tansmith-{kind} 1")  # the format and its version
        canvas.setViewerPreference("PrintScaling", "None")  # asks the print dialog not to fit to page
        for page in pages:
            left = bleed + page.shift * mm
            canvas.addLiteral("\n".join([f"q 1 0 0 1 {left:.3f} {top:.3f} cm 1 j", *page.operators, "Q"]))
            canvas.bookmarkPage(key := str(canvas.getPageNumber()))
            if page.bookmark:
                canvas.addOutlineEntry(_encodable(page.bookmark), key)
            for (x0, y0, x1, y1), target in page.links:
                area = left + x0 * mm, top - y1 * mm, left + x1 * mm, top - y0 * mm
                canvas.linkRect("", str(pages.index(target) + 1), area, relative=0)
            canvas.showPage()
        self.fonts.embed(canvas._doc)  # type: ignore[attr-defined]
        canvas.save()
        return file.getvalue()


class Page:
    """Text sizes are in points, and all else in millimetres from the top left corner of the trimmed page."""

    def __init__(self, pdf: Pdf) -> None:
        self._pdf = pdf
        self.operators: list[str] = []
        self.shift = 0.0  # of all that is on it, to the right
        self.bookmark = ""
        self.has_foot = False  # whether something stands in place of the running title
        self.links: list[tuple[Bounds, Page]] = []

    def shape(
        self, rings: Iterable[Ring], fill: str | None = None, stroke: str | None = None, width: float = 0.3
    ) -> None:
        paint = "B*" if fill and stroke else "f*" if fill else "S"
        path = " ".join(f"{_path(ring)} h" for ring in rings)
        self.operators.append(f"{self._colour(fill)} {self._pen(stroke, width)} {path} {paint}")

    def lines(
        self, runs: Iterable[Sequence[Point]], colour: str = INK, width: float = 0.3, dashed: bool = False
    ) -> None:
        pen = self._pen(colour, width, dashed)
        self.operators += (f"{pen} {_path(run)} S" for run in runs)

    def dot(self, at: Point, radius: float, colour: str) -> None:
        self.operators.append(
            f"q {self._colour(colour)} {radius * mm:.3f} 0 0 {radius * mm:.3f} {_place(at)} cm {_DISC} Q"
        )

    @contextmanager
    def clipped(self, box: Bounds) -> Iterator[None]:
        self.operators.append(f"q {_path(box_ring(box))} h W n")
        yield
        self.operators.append("Q")

    def text(
        self,
        at: Point,
        words: str,
        size: float = 10,
        *,
        colour: str = INK,
        align: Align = "left",
        weight: Weight = "plain",
        room: float | None = None,
    ) -> float:
        """One line, whose width is returned. To keep within `room` it shrinks a little, then is cut short."""
        lettering = self._pdf.lettering
        line = lettering.line(words, weight)
        if room is not None and line.width * size * POINT > room:
            size = max(room / line.width / POINT, _LEAST_SHRUNK * size)
            if line.width * size * POINT > room + 0.01:
                line = lettering.line(
                    lettering.wrapped(words, room / size / POINT - 1, weight)[0] + "…", weight
                )
        width = line.width * size * POINT
        start = _place((at[0] - width * {"left": 0, "centre": 0.5, "right": 1}[align], at[1]))
        if line.letters:
            self.operators.append(
                f"BT {self._colour(colour)} {start} Td {self._pdf.fonts.shown(line, size)} ET"
            )
        return width

    def _colour(self, colour: str | None) -> str:
        if colour is None:
            return ""
        if self._pdf.grey:  # small type in a tint of black would be printed as dots
            return f"{0 if colour == INK else lightness(colour):.3f} g"
        return " ".join(f"{part / 255:.3f}" for part in rgb(colour)) + " rg"

    def _pen(self, colour: str | None, width: float, dashed: bool = False) -> str:
        return f"{self._colour(colour).upper()} {width * mm:.3f} w [{'3 2.5' * dashed}] 0 d" if colour else ""


def new_canvas(file: IO[bytes], size: Point, **options: Any) -> Canvas:
    """One that names no font. ReportLab would start each page in Helvetica, which it cannot embed."""
    if "unused" not in pdfmetrics.getRegisteredFontNames():
        pdfmetrics.registerFont(TTFont("unused", Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"))
    rl_config.useA85 = 0  # spelling streams out in ASCII is slow, and makes them a quarter longer
    options["initialFontName"] = "unused"
    return Canvas(file, size, invariant=True, pageCompression=1, **options)


def box_ring(box: Bounds) -> Ring:
    left, top, right, bottom = box
    return (left, top), (right, top), (right, bottom), (left, bottom)


def _place(point: Point) -> str:
    return f"{point[0] * mm:.3f} {-point[1] * mm:.3f}"


def _path(points: Sequence[Point]) -> str:
    return f"{_place(points[0])} m " + " ".join(f"{_place(point)} l" for point in points[1:])


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
