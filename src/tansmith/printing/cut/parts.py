"""What is cut out or printed: the pieces, and plates for a tray, frames and cards. All in millimetres."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from tansmith.drawing.lettering import Lettering
from tansmith.model.figure import Figure
from tansmith.model.geometry import Bounds, Point, Ring, Side, bounds_of, moved, sides_of
from tansmith.model.margins import SAME_SHAPE
from tansmith.model.remarks import remark
from tansmith.model.welding import parts_of
from tansmith.printing.items import Drawing
from tansmith.printing.real_size import RealSet

GAP = 3.0  # of waste between parts, and round the sheet
CARD = 63.0, 88.0  # a playing card
_CARD_MARGIN, _CARD_CORNER, _CARD_FOOT = 6.0, 4.0, 13.0
_FRAME_FOOT = 8.0
_LETTERS = 5.5  # the largest size of engraved words
_SHARPEST = 50  # mitres stay pointed down to an angle of about 2°


@dataclass(frozen=True)
class Part:
    """What moves as one when a sheet is laid out. A plate's own edge is its last ring."""

    name: str
    rings: Sequence[Ring]
    seams: Sequence[Ring] = ()
    engraved: Sequence[Ring] = ()  # filled by the even-odd rule
    is_piece: bool = False

    @cached_property
    def extent(self) -> Point:
        return _extent(self.rings)

    def at(self, corner: Point, turned: bool = False) -> Part:
        """With its top left there, after a quarter turn if asked."""
        left, top, _, bottom = bounds_of(self.rings)

        def placed(rings: Sequence[Ring]) -> list[Ring]:
            own = ([(bottom - y, x - left) if turned else (x - left, y - top) for x, y in r] for r in rings)
            return [tuple((x + corner[0], y + corner[1]) for x, y in ring) for ring in own]

        return replace(
            self, rings=placed(self.rings), seams=placed(self.seams), engraved=placed(self.engraved)
        )


def fits(extent: Point, bed: Point | None) -> bool:
    return bed is None or all(
        a + 2 * GAP <= b + 1e-9 for a, b in zip(sorted(extent), sorted(bed), strict=True)
    )


def whole_set(real: RealSet, kerf: float) -> Part | None:
    """The pieces as they lie together, or with a kerf just apart. None if they hook round each other."""
    if not kerf and real.assembled:
        outline = real.pieces.figure()
        sides = [side for piece in real.pieces for side in sides_of(piece.corners)]
        edge = [side for ring in outline.rings for side in sides_of(ring)]
        return Part(
            remark("the set"), outline.rings[::-1], _seams(sides, edge, SAME_SHAPE * real.unit), is_piece=True
        )
    shapes = [_grown(shapely.Polygon(piece.corners), kerf / 2) for piece in real.pieces]
    for percent in range(0, 61, 2):
        spread = [_shifted(s, s.centroid.x * percent / 100, s.centroid.y * percent / 100) for s in shapes]
        if all(a.distance(b) >= GAP + kerf for a, b in combinations(spread, 2)):
            return Part(remark("the set"), _rings(spread), is_piece=True)
    return None


def pieces(real: RealSet, kerf: float) -> list[Part]:
    """Each by itself, grown by half the kerf, and resting on the side that needs least room."""
    found = []
    for label, piece in zip(real.pieces.labels, real.pieces, strict=True):
        turns = (-math.degrees(cmath.phase(complex(*b) - complex(*a))) for a, b in sides_of(piece.corners))
        lying = (moved(piece.corners, turn, 1, False, (0, 0)) for turn in turns)
        ring = min(lying, key=lambda ring: (round(math.prod(_extent([ring])), 3), max(_extent([ring]))))
        found.append(
            Part(
                remark("the piece {name}", name=label),
                _rings([_grown(shapely.Polygon(ring), kerf / 2)]),
                is_piece=True,
            )
        )
    return found


@dataclass(frozen=True)
class Framing:
    rim: float
    kerf: float
    clearance: float
    bed: Point | None
    lettering: Lettering | None  # None for a solid, which has its own floor and no words

    def parts(self, figure: Figure, name: str, words: str = "") -> list[Part]:
        """A plate with the figure cut out of it, and a plain one to glue it on."""
        foot = _FRAME_FOOT if words and self.lettering else 0
        border = 2 * (self.rim + self.clearance) + self.kerf
        # Upright if the bed allows, and else turned as little as will do.
        turned = (
            figure.moved(turn=turn) for turn in sorted(range(-89, 91), key=lambda t: (t % 45 > 0, abs(t)))
        )
        sizes = ((one, _extent(one.rings)) for one in turned)
        figure = next((f for f, (w, h) in sizes if fits((w + border, h + border + foot), self.bed)), figure)
        left, top, right, bottom = figure.bounds
        core = shapely.box(left, top, right, bottom + foot).buffer(
            self.rim / 2 + self.clearance, join_style="mitre"
        )
        plate = _rings([core.buffer((self.rim + self.kerf) / 2, quad_segs=16)])
        window = _rings([_grown(figure.shape, self.clearance - self.kerf / 2)])
        if not self.lettering:
            return [Part(name, window + plate)]
        under = bottom + self.clearance + self.rim / 4
        label = (
            _words(words, (left, under, right, under + foot + self.rim / 2), self.lettering) if words else []
        )
        return [
            Part(name, window + plate, engraved=label),
            Part(remark("the base of {part}", part=name), plate),
        ]


def card(figure: Figure, words: str, kerf: float, lettering: Lettering) -> Part:
    """The silhouette as large as fits, with its name beneath."""
    (width, height), margin, corner = CARD, _CARD_MARGIN, _CARD_CORNER
    plate = shapely.box(corner, corner, width - corner, height - corner).buffer(
        corner + kerf / 2, quad_segs=8
    )
    foot = height - margin - _CARD_FOOT
    shown = Drawing(figure).fitted((margin, margin, width - margin, foot - 2)).figure
    label = _words(words, (margin, foot, width - margin, height - margin), lettering)
    return Part(remark("the card {name}", name=words), _rings([plate]), engraved=[*shown.rings, *label])


def _words(words: str, box: Bounds, lettering: Lettering) -> list[Ring]:
    """As outlines, wrapped and made as small as the box needs."""
    left, top, right, bottom = box
    size = _LETTERS
    while 1.25 * size * len(lines := lettering.wrapped(words, (right - left) / size)) > bottom - top:
        size *= 0.9
    first = (top + bottom - 1.25 * size * (len(lines) - 1)) / 2
    middles = (((left + right) / 2, first + 1.25 * size * k) for k in range(len(lines)))
    return [
        ring
        for line, middle in zip(lines, middles, strict=True)
        for ring in lettering.rings(line, middle, size)
    ]


def _extent(rings: Iterable[Ring]) -> Point:
    left, top, right, bottom = bounds_of(rings)
    return right - left, bottom - top


def _seams(sides: list[Side], edge: list[Side], near: float) -> list[Side]:
    """The longest straight cuts that cover the sides once, and leave out the edge."""
    seams = []
    while sides:
        start, end = (complex(*point) for point in sides[0])
        along = (end - start) / abs(end - start)
        spans = {side: _span(side, start, along, near) for side in sides}
        skipped = [span for side in edge if (span := _span(side, start, along, near))]
        covered = [span for span in spans.values() if span]
        stops = sorted(stop for span in covered + skipped for stop in span)
        runs: list[tuple[float, float]] = []
        for a, b in pairwise(stops):
            if b - a > near and _within((a + b) / 2, covered) and not _within((a + b) / 2, skipped):
                runs.append((runs.pop()[0] if runs and a - runs[-1][1] < 2 * near else a, b))
        for p, q in ((start + along * a, start + along * b) for a, b in runs):
            seams.append(((p.real, p.imag), (q.real, q.imag)))
        sides = [side for side in sides if not spans[side]]
    return seams


def _span(side: Side, start: complex, along: complex, near: float) -> tuple[float, float] | None:
    """From where to where a side lies on a line, if it does."""
    a, b = ((complex(*point) - start) / along for point in side)
    return (min(a.real, b.real), max(a.real, b.real)) if max(abs(a.imag), abs(b.imag)) < near else None


def _within(place: float, spans: list[tuple[float, float]]) -> bool:
    return any(a < place < b for a, b in spans)


def _grown(shape: BaseGeometry, distance: float) -> BaseGeometry:
    if not distance:
        return shape
    # A mitred buffer of several parts at once can lose those that meet at a point.
    parts = shapely.get_parts(shape)
    return shapely.union_all([p.buffer(distance, join_style="mitre", mitre_limit=_SHARPEST) for p in parts])


def _shifted(shape: BaseGeometry, dx: float, dy: float) -> BaseGeometry:
    return shapely.transform(shape, lambda points: points + (dx, dy))  # noqa: RUF005


def _rings(shapes: Iterable[BaseGeometry]) -> list[Ring]:
    return [ring for shape in shapes for part in parts_of(shape) for ring in part[::-1]]
