"""A set, its tray and frames for figures, laid out for a laser cutter."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from tansmith.model.arrangement import Arrangement
from tansmith.model.errors import InputError
from tansmith.model.figure import Figure
from tansmith.model.geometry import Point, Ring, Side, bounds_of, moved, sides_of
from tansmith.model.margins import SAME_SHAPE
from tansmith.model.sets import PieceSet
from tansmith.model.welding import parts_of
from tansmith.printing.cut_file import LABEL_HEIGHT, CutSheet
from tansmith.printing.real_size import RealSet, real_set

GAP = 3.0  # millimetres of waste between parts, and round the sheet
CLEARANCE = 0.2  # millimetres round the pieces in a tray or frame, where the kerf does not supply it
_WIDEST_KERF = 5
_SHARPEST = 50  # mitres stay pointed down to an angle of about 2°


@dataclass
class _Part:
    """What moves as one when the sheet is laid out."""

    rings: list[Ring]
    seams: list[Side] = field(default_factory=list)
    labels: list[tuple[Point, str]] = field(default_factory=list)


def cut_sheet(
    piece_set: PieceSet,
    size: float,
    *,
    kerf: float = 0,
    tray: bool = False,
    frames: Sequence[Figure] = (),
    clearance: float | None = None,
) -> CutSheet:
    """Everything to cut. With a kerf, each path is moved half of it into the waste."""
    clearance = (CLEARANCE if kerf else 0) if clearance is None else clearance
    real = real_set(piece_set, size)
    most = min(_WIDEST_KERF, size / 10)
    for name, value in (("kerf", kerf), ("clearance", clearance)):
        if not 0 <= value <= most:
            raise InputError(f"the {name} must be from 0 to {most:g} millimetres at this size, not {value:g}")
    if tray and not real.assembled:
        raise InputError("no tray can be made: the set is not drawn assembled, and makes no square")
    parts = [_apart(real.pieces, kerf) if kerf or not real.assembled else _together(real)]
    windows = [(real.pieces.figure(), "")] if tray else []
    for figure, name in windows + [(real.to_scale(figure), figure.name) for figure in frames]:
        parts += _framed(figure, name, max(8, size / 12), kerf, clearance)
    whole = _laid_out(parts)
    *_, right, bottom = bounds_of(whole.rings)
    seams, rings, labels = tuple(whole.seams), tuple(whole.rings), tuple(whole.labels)
    return CutSheet(right + GAP, bottom + GAP, seams, rings, labels, len(parts[0].rings), kerf)


def _together(real: RealSet) -> _Part:
    outline = real.pieces.figure()
    near = SAME_SHAPE * real.unit
    sides = [side for piece in real.pieces for side in sides_of(piece.corners)]
    edge = [side for ring in outline.rings for side in sides_of(ring)]
    return _Part(list(outline.rings[::-1]), _seams(sides, edge, near))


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


def _apart(pieces: Arrangement, kerf: float) -> _Part:
    """The pieces grown by half the kerf, and drawn apart from the middle until waste lies between them."""
    shapes = [_grown(shapely.Polygon(piece.corners), kerf / 2) for piece in pieces]
    for percent in range(0, 61, 2):
        spread = [_shifted(s, s.centroid.x * percent / 100, s.centroid.y * percent / 100) for s in shapes]
        if all(a.distance(b) >= GAP + kerf for a, b in combinations(spread, 2)):
            return _Part(_rings(spread))
    # Pieces that hook round each other never come apart that way.
    return _laid_out([_Part(_rings([shape])) for shape in shapes], GAP + kerf)


def _framed(figure: Figure, name: str, rim: float, kerf: float, clearance: float) -> list[_Part]:
    """A plate with the figure cut out of it, and a plain one to glue it on."""
    left, top, right, bottom = figure.bounds
    foot = 2 * LABEL_HEIGHT if name else 0
    core = shapely.box(left, top, right, bottom + foot).buffer(rim / 2 + clearance, join_style="mitre")
    plate = _rings([core.buffer((rim + kerf) / 2, quad_segs=16)])
    window = _rings([_grown(figure.shape, clearance - kerf / 2)])
    letters = max(int((right - left + rim) / (0.8 * LABEL_HEIGHT)), 2)
    words = name if len(name) <= letters else name[: letters - 1] + "…"
    label = ((left + right) / 2, bottom + clearance + (rim + foot + LABEL_HEIGHT) / 2)
    return [_Part(window + plate, labels=[(label, words)] if name else []), _Part(plate)]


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


def _laid_out(parts: list[_Part], gap: float = 2 * GAP) -> _Part:
    """In rows, on a sheet about half as wide again as it is high."""
    boxes = [bounds_of(part.rings) for part in parts]
    room = math.sqrt(2 * sum((r - left + gap) * (b - t + gap) for left, t, r, b in boxes))
    whole, x, y, tallest = _Part([]), GAP, GAP, 0.0
    for part, (left, top, right, bottom) in zip(parts, boxes, strict=True):
        if tallest and x + right - left > room:
            x, y, tallest = GAP, y + tallest + gap, 0
        dx, dy = x - left, y - top
        whole.rings += [moved(ring, 0, 1, False, (dx, dy)) for ring in part.rings]
        whole.seams += [((ax + dx, ay + dy), (bx + dx, by + dy)) for (ax, ay), (bx, by) in part.seams]
        whole.labels += [((lx + dx, ly + dy), words) for (lx, ly), words in part.labels]
        x, tallest = x + right - left + gap, max(tallest, bottom - top)
    return whole
