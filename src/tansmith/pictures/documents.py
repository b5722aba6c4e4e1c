"""A picture file or a PDF as pages, each decoded only when it is wanted."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tansmith.files.png_chunk import drawing_in
from tansmith.model.errors import InputError
from tansmith.model.figure import Figure
from tansmith.model.geometry import Point
from tansmith.model.limits import MOST_PAGES
from tansmith.model.remarks import remark
from tansmith.model.sets import PieceSet
from tansmith.pictures.decoding import WORKING_PIXELS, Picture, decode, frames_in


@dataclass(frozen=True)
class Page:
    source: bytes | Path | Picture | InputError  # the last two are what it came to in another process
    index: int = 0
    number: int | None = None  # from 1, unless it is a plain picture
    in_pdf: bool = False
    alone: bool = True  # the only page of its file
    pieces: PieceSet | None = None  # that its figures are made of

    @property
    def drawing(self) -> bytes | None:
        """The exact SVG that a PNG of ours carries."""
        return drawing_in(self.source) if isinstance(self.source, bytes) else None

    def picture(self, most_pixels: int | None = None) -> Picture:
        most_pixels = most_pixels or WORKING_PIXELS
        if isinstance(self.source, InputError):
            raise self.source
        if isinstance(self.source, Picture):
            return self.source
        if self.in_pdf:
            from tansmith.pictures.pdf import rendered

            return rendered(self.source, self.index, most_pixels)
        return decode(self.source, most_pixels, self.index)

    def figures(self, name: str) -> list[Figure]:
        """In reading order. Among several pages, one with none is no fault: it may be the cover."""
        from tansmith.pictures.figures import figures_of

        picture = self.picture()
        size = math.sqrt(math.prod(picture.scale))
        try:
            found = figures_of(
                replace(picture, scale=(size, size)) if picture.stretched else picture, name, self.pieces
            )
        except InputError:
            if self.alone:
                raise
            return []
        if picture.stretched:
            found = [_in_place(figure, picture.scale[0] / size) for figure in found]
        return [_with(figure, page=self.number) for figure in found]

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker gets this page alone: the file may be long, and the worker on another machine."""
        source = self.source
        if self.number is not None:
            try:
                source = self.picture()
            except InputError as error:
                source = error
        return Page, tuple((vars(self) | {"source": source}).values())


def pages_in(data: bytes, in_pdf: bool, path: Path | None = None) -> list[Page]:
    """Where the data is that of a file at `path`, pages are read from there and not held in memory."""
    if in_pdf:
        from tansmith.pictures.pdf import page_count

        count = page_count(data)
        if count > MOST_PAGES:
            raise InputError(
                remark(
                    "the PDF has {count} pages, past the limit of {most}",
                    count=count,
                    most=MOST_PAGES,
                )
            )
        indices = list(range(count))
    elif len(indices := frames_in(data)) == 1:
        return [Page(data, indices[0])]
    return [Page(path or data, i, number, in_pdf, len(indices) == 1) for number, i in enumerate(indices, 1)]


def _in_place(figure: Figure, across: float) -> Figure:
    """A figure found in square pixels, moved to where it lies in the file's, which are stretched `across`."""
    left, top, right, bottom = figure.bounds
    x, y = (left + right) / 2, (top + bottom) / 2
    dx, dy = x * (across - 1), y * (1 / across - 1)
    stretch = ((across, 0, -across * dx), (0, 1 / across, -dy / across), (0, 0, 1))
    return _with(_shifted(figure, (dx, dy)), stretch=stretch)


def _shifted(figure: Figure, shift: Point) -> Figure:
    backdrop: Any = figure.backdrop
    bounds = tuple(value + step for value, step in zip(backdrop.bounds, shift * 2, strict=True))
    return replace(
        figure.moved(shift=shift),
        backdrop=replace(backdrop, bounds=bounds),
        alternatives=tuple(_shifted(other, shift) for other in figure.alternatives),
    )


def _with(figure: Figure, **fields: Any) -> Figure:
    return replace(figure, alternatives=tuple(replace(f, **fields) for f in figure.alternatives), **fields)
