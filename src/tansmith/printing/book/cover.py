"""The cover, and the page behind it. The cover's pieces lie apart, so it gives no answer away."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence
from datetime import date

import shapely

from tansmith.drawing.pdf import POINT, Page, box_ring
from tansmith.drawing.themes import mixed
from tansmith.model.geometry import Point, Ring, moved
from tansmith.model.pack import Entry
from tansmith.model.sets import PieceSet
from tansmith.model.sketch import INK
from tansmith.printing.book.flow import Block, flowed, prose
from tansmith.printing.design import GREY, WHITE, Design
from tansmith.printing.items import Drawing
from tansmith.words import _, ngettext

_LEAST_IN_THE_RING = 12  # a small set goes round more than once


def cover(design: Design, title: str, author: str, entries: Sequence[Entry], piece_set: PieceSet) -> Page:
    page, pdf, zoom, (left, _top, right, _bottom) = design.page(), design.pdf, design.zoom, design.body
    middle, room = (left + right) / 2, 0.92 * (right - left)
    if pdf.bleed and not design.outline:  # only a printer who trims can ink to the edge
        whole = -pdf.bleed, -pdf.bleed, pdf.width + pdf.bleed, pdf.height + pdf.bleed
        page.shape([box_ring(whole)], mixed(design.theme.colour(2), WHITE, 0.86))

    lines, size = design.within(title, (44 * zoom, 9), room, 0.17 * pdf.height, "heading")
    y = 0.16 * pdf.height - (len(lines) / 2 + 0.25) * 1.2 * size * POINT
    for line in lines:
        page.text(
            (middle, y := y + 1.2 * size * POINT), line, size, align="centre", weight="heading", room=room
        )
    count = _(
        "{puzzles} for {pieces}, with answers",
        puzzles=ngettext("{n} puzzle", "{n} puzzles", len(entries)),
        pieces=ngettext("{n} piece", "{n} pieces", len(piece_set.pieces)),
    )
    page.text((middle, y := y + 11 * zoom), count, 13 * zoom, colour=GREY, align="centre", room=room)

    base = design.foot - 0.045 * pdf.height
    if author:
        design.label(page, (middle, base), author, 19 * zoom, room, "centre", "heading")
    else:
        page.text((middle, base), _("Made with Tansmith"), 9 * zoom, colour=GREY, align="centre")
    top, bottom = y + 8 * zoom, base - 14 * zoom
    _wreath(design, page, (middle, (top + bottom) / 2), min(room, bottom - top) / 2, entries, piece_set)
    return page


def imprint(design: Design, title: str, author: str, about: str, notice: str) -> list[Page]:
    """The author at the top, and the small print at the foot."""
    _left, top, _right, bottom = design.body
    notice = notice or (f"© {date.today().year} {author}" if author else "")
    small = [line for line in (title, *_lines(notice), _("Made with Tansmith")) if line]

    def blocks(size: float) -> list[Block]:
        first, *rest = _lines(about) or [""]
        above = [prose(design, first, size, author), *(prose(design, words, size) for words in rest)]
        below = [prose(design, words, 0.8 * size)._replace(gap=0.2) for words in small]
        taken = sum(block.height + block.gap * size for block in above + below)
        return [*above, Block(max(bottom - top - taken, 0), lambda *_: None, 0), *below]

    return flowed(design, _("About the author") if about else "", blocks)


def _lines(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip()]


def _wreath(
    design: Design, page: Page, centre: Point, radius: float, entries: Sequence[Entry], piece_set: PieceSet
) -> None:
    """One of the puzzles, in a ring of tumbling pieces."""
    count = len(piece_set.pieces)
    order = sorted(range(count), key=lambda place: -piece_set.pieces[place].area)
    order = [order[-(k + 1) // 2 if k % 2 else k // 2] for k in range(count)]  # large and small by turns
    order *= math.ceil(_LEAST_IN_THE_RING / count)
    rings, reaches = zip(
        *(_about_its_middle([piece_set.pieces[place].corners]) for place in order), strict=True
    )
    # Each piece turns inside a circle of its own, and the circles just go round.
    scale = min(radius / (sum(reaches) * 1.08 / math.pi + max(reaches)), 0.21 * radius / max(reaches))
    orbit, angle = radius - scale * max(reaches), -2.0
    for step, (place, (ring,), reach) in enumerate(zip(order, rings, reaches, strict=True)):
        at = complex(*centre) + cmath.rect(orbit, angle + math.pi * reach / sum(reaches))
        angle += 2 * math.pi * reach / sum(reaches)
        placed = moved(ring, 20 + 137.5 * step, scale, False, (at.real, at.imag))
        page.shape([placed], *((None, INK) if design.outline else (design.theme.colour(place), None)))

    star = max(entries[:60], key=_appeal)
    (first, *_rest), reach = _about_its_middle(star.figure.rings)
    scale = 0.92 * (orbit - scale * max(reaches)) / reach
    shift = [
        c + scale * (new - old) for c, new, old in zip(centre, first[0], star.figure.rings[0][0], strict=True)
    ]
    design.draw(page, Drawing(star.figure).moved(scale=scale, shift=(shift[0], shift[1])))


def _appeal(entry: Entry) -> tuple[int, float]:
    """In one part, since loose pieces show the answer, and with much detail for its size."""
    rings = entry.figure.rings
    return -len(rings), len(rings[0]) / _about_its_middle(rings)[1]


def _about_its_middle(rings: Sequence[Ring]) -> tuple[list[Ring], float]:
    """Moved so that the least circle round them is about the origin, and that circle's radius."""
    corners = shapely.MultiPoint([corner for ring in rings for corner in ring])
    middle = shapely.minimum_bounding_circle(corners).centroid
    centred = [moved(ring, 0, 1, False, (-middle.x, -middle.y)) for ring in rings]
    return centred, float(shapely.minimum_bounding_radius(corners))
