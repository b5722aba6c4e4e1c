"""One description of a picture, which is rendered as SVG, as PNG or in the terminal.

A panel holds marks in its own coordinates. Line widths and text sizes are always pixels of the page.
"""

from __future__ import annotations

import math
import textwrap
import unicodedata
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import TYPE_CHECKING

from tansmith.drawing.themes import Theme
from tansmith.files.content import Frame
from tansmith.model.geometry import Bounds, Point, Ring, bounds_of

if TYPE_CHECKING:
    from PIL.Image import Image

    from tansmith.drawing.lettering import Weight


@dataclass(frozen=True)
class Shape:
    """Rings, filled by the even-odd rule. Only a `body` is read back from the file; the rest are notes."""

    rings: Sequence[Ring]
    fill: str | None = None
    stroke: str | None = None
    width: float = 1
    opacity: float = 1
    dashed: bool = False
    _: KW_ONLY
    body: bool = False
    piece: str | None = None


@dataclass(frozen=True)
class Line:
    points: Sequence[Point]
    colour: str
    width: float = 1
    dashed: bool = False


@dataclass(frozen=True)
class Text:
    """One line of words, centred on a point."""

    at: Point
    words: str
    colour: str
    size: float = 14
    bold: bool = False
    room: float = math.inf  # in ems; where it is wider than was guessed, a PNG shrinks it

    @property
    def weight(self) -> Weight:
        return "bold" if self.bold else "plain"

    def outlined(self) -> Shape:
        """Its letters as a shape, for a page with y down."""
        from tansmith.drawing.lettering import usual_lettering

        return Shape(usual_lettering().rings(self.words, self.at, self.size, self.weight), self.colour)


@dataclass(frozen=True)
class Backdrop:
    image: Image
    bounds: Bounds


Mark = Shape | Line | Text | Backdrop


@dataclass(frozen=True)
class Panel:
    marks: Sequence[Mark]
    caption: str = ""
    note: str = ""  # smaller words, wrapped under the caption
    y_up: bool = False
    _: KW_ONLY
    name: str = ""  # of the figure that is read back
    unit: float | None = None  # where every panel has one, a sheet shows them all at one scale
    repeat: bool = False  # another answer to the figure in the panel before

    def plus(self, *marks: Mark) -> Panel:
        return replace(self, marks=(*self.marks, *marks))

    @property
    def bounds(self) -> Bounds:
        left, top, right, bottom = bounds_of(
            [ring for mark in self.marks for ring in _rings(mark)] or [[(0, 0)]]
        )
        return (
            (left, top, right, bottom)
            if left < right and top < bottom
            else (left - 1, top - 1, right + 1, bottom + 1)
        )

    def placed(self, centre: Point, scale: float) -> tuple[list[Mark], Frame]:
        """The marks on a page, and the map that took them there."""
        left, top, right, bottom = self.bounds
        down = -scale if self.y_up else scale
        frame = Frame(
            scale, 0, 0, down, centre[0] - scale * (left + right) / 2, centre[1] - down * (top + bottom) / 2
        )
        return [_moved(mark, frame) for mark in self.marks], frame


@dataclass(frozen=True)
class Cell:
    """A panel in its place on the page."""

    marks: Sequence[Mark]
    name: str
    figure: int  # the same for all the answers to one figure
    frame: Frame  # from the page back to the panel's coordinates


@dataclass(frozen=True)
class Scene:
    width: int
    height: int
    paper: str
    cells: Sequence[Cell]
    words: Sequence[Text]


def sheet(
    panels: Sequence[Panel],
    theme: Theme,
    columns: int | None = None,
    size: int | None = None,
    title: str = "",
) -> Scene:
    """Panels in rows, each in a cell `size` pixels wide, with their captions beneath."""
    count = len(panels)
    columns = min(count, columns or (count if count < 5 else math.ceil(math.sqrt(count))))
    size = size or (640 if count == 1 else max(150, min(320, 1400 // columns)))
    margin, letter = round(size * 0.08), min(max(size / 19, 11), max(22, size / 36))
    scales = _scales(panels, size - 2 * margin)
    edge = margin if count > 1 else 0
    width, y = columns * size + 2 * edge, float(edge)
    cells: list[Cell] = []
    words = []
    if title:
        words.append(Text((width / 2, y + 1.6 * letter), title, theme.ink, 1.5 * letter, True))
        y += 3 * letter
    for first in range(0, count, columns):
        row = list(zip(panels[first : first + columns], scales[first : first + columns], strict=True))
        tall = max((panel.bounds[3] - panel.bounds[1]) * scale for panel, scale in row)
        foot = y + tall + 2 * margin
        for column, (panel, scale) in enumerate(row):
            x = edge + (column + 0.5) * size
            marks, frame = panel.placed((x, y + margin + tall / 2), scale)
            figure = cells[-1].figure + (not panel.repeat) if cells else 1
            cells.append(Cell(marks, panel.name, figure, frame.inverse()))
            under = _captions(panel, (x, y + tall + 1.5 * margin), size, letter, theme)
            words += under
            foot = max([foot, *(text.at[1] + text.size / 2 + 0.7 * margin for text in under)])
        y = foot
    return Scene(width, math.ceil(y + edge), theme.paper, cells, words)


def _scales(panels: Sequence[Panel], room: float) -> list[float]:
    scales = [
        room / max(right - left, bottom - top) for left, top, right, bottom in (p.bounds for p in panels)
    ]
    units = [panel.unit for panel in panels if panel.unit]
    if len(units) < len(panels):
        return scales
    # One very long figure is shrunk alone, so that it does not make all the others tiny.
    fits = sorted(scale * unit for scale, unit in zip(scales, units, strict=True))
    shared = max(fits[0], 0.75 * fits[len(fits) // 2])
    return [min(scale, shared / unit) for scale, unit in zip(scales, units, strict=True)]


def _captions(panel: Panel, top: Point, width: float, letter: float, theme: Theme) -> list[Text]:
    x, y = top
    texts = []
    for words, colour, size, most in (
        (panel.caption, theme.ink, letter, 2),
        (panel.note, theme.faint, 0.84 * letter, 12),
    ):
        wide = sum(unicodedata.east_asian_width(c) in "WF" for c in words) / (len(words) or 1)
        room = max(4, int(width / ((0.6 + 0.5 * wide) * size)))
        lines = [line for part in words.splitlines() for line in textwrap.wrap(part, room)]
        if lines[most:]:
            lines[most - 1 :] = [lines[most - 1] + "…"]
        for line in lines:
            texts.append(Text((x, y + 0.65 * size), line, colour, size, room=width / size))
            y += 1.35 * size
    return texts


def _rings(mark: Mark) -> Sequence[Sequence[Point]]:
    if isinstance(mark, Shape):
        return mark.rings
    if isinstance(mark, Backdrop):
        return [[mark.bounds[:2], mark.bounds[2:]]]
    return [mark.points if isinstance(mark, Line) else [mark.at]]


def scaled(mark: Mark, frame: Frame) -> Mark:
    """A mark moved, with its line width or text size scaled too."""
    mark, times = _moved(mark, frame), math.sqrt(abs(frame.determinant))
    if isinstance(mark, Shape | Line):
        return replace(mark, width=mark.width * times)
    return replace(mark, size=mark.size * times) if isinstance(mark, Text) else mark


def _moved(mark: Mark, frame: Frame) -> Mark:
    if isinstance(mark, Shape):
        return replace(mark, rings=[frame.ring(ring) for ring in mark.rings])
    if isinstance(mark, Line):
        return replace(mark, points=frame.ring(mark.points))
    if isinstance(mark, Text):
        return replace(mark, at=frame.point(mark.at))
    return replace(mark, bounds=bounds_of([frame.ring(ring) for ring in _rings(mark)]))
