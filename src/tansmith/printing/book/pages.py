"""What all pages of the book share: margins, headings, the ruler, and how figures are inked."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tansmith.drawing.pdf import Pdf
from tansmith.drawing.themes import THEMES, Theme, legible_on
from tansmith.model.arrangement import Arrangement
from tansmith.model.figure import Figure
from tansmith.model.geometry import Bounds, Point

MARGIN = 12  # millimetres that every printer can leave
GREY, FAINT, WHITE = "#636872", "#c9ccd2", "#ffffff"
RULER = 100


@dataclass(frozen=True)
class Drawing:
    """A figure, and those of its pieces that are to be shown."""

    figure: Figure
    pieces: Arrangement
    coloured: bool = False

    def moved(self, *, turn: float = 0, scale: float = 1, shift: Point = (0, 0)) -> Drawing:
        return replace(
            self,
            figure=self.figure.moved(turn=turn, scale=scale, shift=shift),
            pieces=self.pieces.moved(turn=turn, scale=scale, shift=shift),
        )

    @property
    def extent(self) -> Point:
        left, top, right, bottom = self.figure.bounds
        return right - left, bottom - top

    def scale_for(self, box: Bounds) -> float:
        return min((box[2] - box[0]) / self.extent[0], (box[3] - box[1]) / self.extent[1])

    def centred(self, box: Bounds, scale: float = 1) -> Drawing:
        left, top, right, bottom = self.figure.bounds
        shift = (box[0] + box[2] - (left + right) * scale) / 2, (box[1] + box[3] - (top + bottom) * scale) / 2
        return self.moved(scale=scale, shift=shift)

    def fitted(self, box: Bounds) -> Drawing:
        return self.centred(box, self.scale_for(box))


def coloured(pieces: Arrangement) -> Drawing:
    return Drawing(pieces.figure(), pieces, coloured=True)


@dataclass(frozen=True)
class Pages:
    pdf: Pdf
    title: str
    outline: bool  # lines only, to save ink
    theme: Theme = THEMES["classic"]

    @property
    def ink(self) -> str:
        """The paper stays white, so a dark theme's figures take the colour of its paper."""
        return self.theme.ink if legible_on(self.theme.ink) == WHITE else self.theme.paper

    @property
    def body(self) -> Bounds:
        """The room between a page's heading and its foot."""
        return MARGIN, MARGIN + 13, self.pdf.width - MARGIN, self.pdf.height - MARGIN - 12

    def heading(self, words: str, note: str = "") -> None:
        left, _, right, _ = self.body
        taken = self.pdf.text((right, MARGIN + 6), note, 9, colour=GREY, align="right")
        self.pdf.text((left, MARGIN + 6), words, 17, heading=True, room=right - left - taken - 5)

    def end(self, ruler: bool = False) -> None:
        left, _, right, _ = self.body
        base = self.pdf.height - MARGIN
        self.pdf.text((right, base), str(self.pdf.page), 9, colour=GREY, align="right")
        if ruler:
            self._ruler(left, base)
        else:
            self.pdf.text((left, base), self.title, 9, colour=GREY, room=right - left - 20)
        self.pdf.end_page()

    def draw(self, drawing: Drawing) -> None:
        pdf, rings = self.pdf, drawing.figure.rings
        if self.outline:
            for piece in drawing.pieces:
                pdf.shape([piece.corners], stroke=GREY, width=0.25)
            pdf.shape(rings, stroke=self.ink, width=0.4)
        elif drawing.coloured:
            for number, piece in enumerate(drawing.pieces):
                colour = self.theme.colour(number)
                pdf.shape(
                    [piece.corners], fill=colour, stroke=WHITE, width=min(0.5, drawing.figure.unit / 40)
                )
        else:
            pdf.shape(rings, fill=self.ink)
            for piece in drawing.pieces:
                pdf.shape([piece.corners], fill=FAINT, stroke=self.ink, width=0.3)

    def cells(self, columns: int, rows: int) -> Sequence[Bounds]:
        left, top, right, bottom = self.body
        width, height = (right - left) / columns, (bottom - top) / rows
        corners = (
            (left + column * width, top + row * height) for row in range(rows) for column in range(columns)
        )
        return [(x, y, x + width, y + height) for x, y in corners]

    def _ruler(self, left: float, base: float) -> None:
        self.pdf.line([(left, base), (left + RULER, base)], width=0.2)
        for mark in range(RULER + 1):
            height = 3 if mark % 10 == 0 else 2 if mark % 5 == 0 else 1.2
            self.pdf.line([(left + mark, base), (left + mark, base - height)], width=0.12)
        self.pdf.text((left + RULER + 3, base - 3.2), f"This ruler must measure {RULER} mm.", 7, colour=GREY)
        self.pdf.text((left + RULER + 3, base), "If not, print at 100%, not “fit to page”.", 7, colour=GREY)
