"""What all printed pages share: margins, sizes of type, the ruler, and how figures are inked."""

from __future__ import annotations

import math
import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from tansmith.drawing.lettering import Lettering, Weight
from tansmith.drawing.pdf import POINT, Align, Page, Pdf
from tansmith.drawing.themes import THEMES, Palette, Theme, ThemeLike, legible_on, mixed, theme_of
from tansmith.model.errors import InputError
from tansmith.model.geometry import Bounds, Point
from tansmith.model.grade import LEVELS
from tansmith.model.remarks import remark
from tansmith.model.sketch import INK
from tansmith.printing.items import Drawing, Item
from tansmith.printing.paper import paper_size
from tansmith.words import _

GREY, FAINT, WHITE = "#636872", "#c9ccd2", "#ffffff"
_TINT = "#f1f2f4"
LEADING = 1.45
MOST_BLEED = 25
_TIGHT = 1.2 * POINT  # from line to line of a title, for each point of its size


@dataclass(frozen=True)
class Design:
    """Every page is drawn as a right-hand one. A left-hand one is then shifted by the gutter."""

    pdf: Pdf
    theme: Theme
    outline: bool  # lines only, to save ink
    gutter: float

    @cached_property
    def zoom(self) -> float:
        """The size of type and spaces, against A4's."""
        return min(max(math.sqrt(self.pdf.width * self.pdf.height / (210 * 297)), 0.8), 3)

    @property
    def margin(self) -> float:
        return 12 * min(self.zoom, 1)

    @property
    def body(self) -> Bounds:
        """The room between a page's heading and its foot."""
        margin, pdf = self.margin, self.pdf
        return margin + self.gutter, margin + 13 * self.zoom, pdf.width - margin, self.foot - 12 * self.zoom

    @property
    def foot(self) -> float:
        return self.pdf.height - self.margin

    @property
    def two_sided(self) -> bool:
        return bool(self.gutter or self.pdf.bleed)

    @property
    def under(self) -> float:
        """The height of the words under a figure."""
        return 11 * self.zoom

    @property
    def ink(self) -> str:
        """The paper stays white, so a dark theme's figures take the colour of its paper."""
        return self.theme.ink if legible_on(self.theme.ink) == WHITE else self.theme.paper

    @property
    def accent(self) -> str:
        return self.theme.colour(0)

    def page(self, heading: str = "", note: str = "") -> Page:
        page, (left, _, right, _), base = Page(self.pdf), self.body, self.margin + 6 * self.zoom
        room = right - left
        taken = page.text((right, base), note, 9 * self.zoom, colour=GREY, align="right", room=0.6 * room)
        self.label(page, (left, base), heading, 17 * self.zoom, room - taken - 4, "left", "heading")
        return page

    def wrapped(self, words: str, size: float, room: float, weight: Weight = "plain") -> list[str]:
        return self.pdf.lettering.wrapped(words, room / size / POINT, weight)

    def within(
        self, words: str, sizes: tuple[float, float], room: float, height: float, weight: Weight = "plain"
    ) -> tuple[list[str], float]:
        """Even lines, at the largest size of a range that keeps them in `height` and splits no word."""
        size, least = sizes
        longest = self.pdf.lettering.longest_word(words, weight) * POINT
        size = max(least, min(size, 0.999 * room / (longest or 1)))
        while size > least and len(self.wrapped(words, size, room, weight)) * size * _TIGHT > height:
            size = max(0.95 * size, least)
        count = len(self.wrapped(words, size, room, weight))
        while (
            count > 1
            and 0.95 * room > longest * size
            and len(self.wrapped(words, size, 0.95 * room, weight)) == count
        ):
            room *= 0.95
        lines, most = self.wrapped(words, size, room, weight), max(1, int(height / (size * _TIGHT)))
        return (lines if count <= most else [*lines[: most - 1], lines[most - 1] + "…"]), size

    def label(
        self,
        page: Page,
        at: Point,
        words: str,
        size: float,
        room: float,
        align: Align,
        weight: Weight = "plain",
    ) -> None:
        """Words on one line, or if they are long on two smaller ones."""
        if 0.8 * size * self.pdf.lettering.line(words, weight).width * POINT <= room:
            page.text(at, words, size, align=align, weight=weight, room=room)
            return
        lines, size = self.within(words, (0.72 * size, 0.55 * size), room, 1.74 * size * POINT, weight)
        for place, line in enumerate(lines):
            y = at[1] + (place - 0.7 * (len(lines) - 1)) * 1.15 * size * POINT
            page.text((at[0], y), line, size, align=align, weight=weight, room=room)

    def paragraph(
        self,
        page: Page,
        at: Point,
        room: float,
        words: str,
        size: float,
        colour: str = INK,
        align: Align = "left",
    ) -> float:
        """Wrapped text whose top is at `at`. Returns where its bottom is."""
        lines, step = self.wrapped(words, size, room), size * LEADING * POINT
        for place, line in enumerate(lines):
            page.text((at[0], at[1] + (place + 0.72) * step), line, size, colour=colour, align=align)
        return at[1] + len(lines) * step

    def height(self, words: str, size: float, room: float) -> float:
        return len(self.wrapped(words, size, room)) * size * LEADING * POINT

    def caption(self, page: Page, item: Item, top: Point, room: float) -> None:
        """An item's words, centred under a point."""
        (x, y), zoom = top, self.zoom
        size = min(11 * zoom, max(room / 4.8, 7))
        self.label(page, (x, y + 5.8 * zoom), item.caption, size, room - 2, "centre")
        page.text((x, y + 9.8 * zoom), item.note, max(6, 0.72 * size), colour=GREY, align="centre", room=room)
        self.dots(page, (x, y + 9.4 * zoom), item.level)

    def dots(self, page: Page, middle: Point, level: int | None) -> None:
        for dot in range(len(LEVELS) if level else 0):
            at = middle[0] + (dot - 2) * 2.6 * self.zoom, middle[1]
            page.dot(at, 0.8 * self.zoom, self.ink if dot < (level or 0) else FAINT)

    def draw(self, page: Page, drawing: Drawing) -> None:
        rings = drawing.figure.rings
        if self.outline or drawing.look == "lines":
            shade = mixed(self.accent, WHITE, 0.3)
            for place, piece in enumerate(drawing.pieces):
                # The others are tinted, or a hole would pass for a piece.
                fill = shade if place in drawing.shaded else _TINT if drawing.shaded else None
                page.shape([piece.corners], fill, self.ink if drawing.look == "lines" else GREY, 0.25)
            page.shape(rings, stroke=self.ink, width=0.4)
        elif drawing.look == "colours":
            for place, piece in enumerate(drawing.pieces):
                page.shape(
                    [piece.corners], self.theme.colour(place), WHITE, min(0.5, drawing.figure.unit / 32)
                )
        else:
            page.shape(rings, fill=self.ink)
            for piece in drawing.pieces:
                page.shape([piece.corners], fill=FAINT, stroke=self.ink, width=0.3)

    def ruler(self, page: Page) -> None:
        """In the foot, with room on each side for the page's number."""
        page.operators += self._ruler.operators
        page.has_foot = True

    @cached_property
    def _ruler(self) -> Page:
        page, (left, _top, right, _bottom) = Page(self.pdf), self.body
        left, right, base = left + 9 * self.zoom * self.two_sided, right - 9 * self.zoom, self.foot
        length = 100 if right - left > 160 else 50 if right - left > 95 else 20
        heights = (3 if mark % 10 == 0 else 2 if mark % 5 == 0 else 1.2 for mark in range(length + 1))
        page.lines([[(left, base), (left + length, base)]], width=0.2)
        page.lines(([(left + x, base), (left + x, base - y)] for x, y in enumerate(heights)), width=0.12)
        advice = (
            _("This ruler must measure {length} mm.", length=length),
            _("If not, print at 100%, not “fit to page”."),
        )
        for y, words in zip((base - 3, base), advice, strict=True):
            page.text((left + length + 3, y), words, 7, colour=GREY, room=right - left - length - 3)
        return page


def design_of(
    paper: str,
    theme: ThemeLike,
    palette: Palette,
    fonts: Sequence[str | os.PathLike[str]],
    *,
    outline: bool,
    greyscale: bool,
    bleed: float = 0,
    gutter: float = 0,
) -> Design:
    width, height = paper_size(paper)
    for what, given, most in (
        (remark("the bleed"), bleed, MOST_BLEED),
        (remark("the gutter"), gutter, int(width / 6)),
    ):
        if not 0 <= given <= most:
            raise InputError(
                remark(
                    "{what} must be from 0 to {most} mm on this paper, not {given}",
                    what=what,
                    most=most,
                    given=f"{given:g}",
                )
            )
    look = theme_of(theme, palette)
    if greyscale and look == THEMES["classic"]:  # its colours are too alike in lightness
        look = THEMES["grey"]
    return Design(Pdf(width, height, Lettering(fonts), bleed, greyscale), look, outline, gutter)
