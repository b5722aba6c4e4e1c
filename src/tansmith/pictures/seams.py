"""One silhouette from the shapes of a figure: seams closed, strokes taken off, and labels filled in.

Seams and strokes are drawn along the true sides of the pieces, so half of their width is given back.
"""

from __future__ import annotations

import numpy as np
import shapely
from shapely import Polygon

from tansmith.model.geometry import unit_of
from tansmith.pictures.patches import Colours
from tansmith.pictures.polygons import (
    Focus,
    Shape,
    corner_count,
    grown,
    is_convex,
    polygons_in,
    sealed,
    sides_of,
    straightened,
    thickness,
    union,
)

_WIDEST_SEAM = 0.33  # units
HAIRLINE = 0.02  # units: a narrower gap is closed though the figure has no other seams
_MOST_SIDES = 600


def silhouettes(shape: Shape, doubts: list[Shape], pixels: Colours | None, focus: Focus) -> list[Shape]:
    """The likeliest silhouette, and then any others."""
    unit = unit_of(shape.area)
    hairline = max(1.1, HAIRLINE * unit)
    seam = seam_width(shape, unit)
    stroke = 0 if seam or pixels is None else _stroke_depth(shape, unit, pixels, focus)
    readings = [sealed(shape, max(hairline, 1.5 * seam + 1) if seam else hairline, seam / 2 - stroke)]
    readings += [_opened(readings[0] ^ doubt, unit / 10) for doubt in doubts]
    if seam > hairline:  # the seams may stop at the outline, or be true gaps
        readings += [sealed(shape, 1.5 * seam + 1), sealed(shape, hairline)]
    if stroke:  # it may lie inside the outline, or go round a piece of the ground's colour
        readings.append(sealed(shape, hairline))
        if shapely.get_num_interior_rings(polygons_in(readings[0])).any():
            readings.append(union(Polygon(part.exterior) for part in polygons_in(readings[0])))
    if len(polygons_in(readings[0])) > 1:  # what stands apart may be a logo, or the set shown in its box
        main = max(polygons_in(readings[0].buffer(unit / 6, quad_segs=2)), key=lambda part: part.area)
        near = [part for part in polygons_in(readings[0]) if main.intersects(part)]
        if 0.7 < sum(part.area for part in near) / readings[0].area < 0.999:
            readings.append(shapely.MultiPolygon(near))
    sharp = Focus(focus.wobble, max(focus.blur, seam / 2))
    tidy = [_tidied(straightened(reading, sharp), unit) for reading in readings]
    return [reading for reading in tidy if not reading.is_empty]


def _opened(shape: Shape, width: float) -> Shape:
    return grown(grown(sealed(shape, width), -width / 2), width / 2)


def seam_width(shape: Shape, unit: float) -> float:
    """The width shared by several gaps between facing sides. A figure's own thin gaps come singly."""
    starts, runs = sides_of(shape)
    longest = np.argsort(-abs(runs))[:_MOST_SIDES]
    starts, runs = starts[longest], runs[longest]
    lengths = abs(runs)
    # Each side in the frame of each other, where that one runs along the real axis with its inside above.
    turn = (lengths / runs)[:, None]
    near, run = (starts - starts[:, None]) * turn, runs * turn
    low, high = np.maximum((near + run).real, 0), np.minimum(near.real, lengths[:, None])
    facing = (run.real < -0.99 * lengths) & (high - low > unit / 4)
    near, run, shared, middle = near[facing], run[facing], (high - low)[facing], (high + low)[facing] / 2
    gaps = -(near.imag + run.imag * (middle - near.real) / run.real)
    thin = (gaps > 0) & (gaps < _WIDEST_SEAM * unit)
    gaps, shared = gaps[thin], shared[thin] / 2  # each gap is seen from both its sides
    if not gaps.size:
        return 0
    alike = abs(gaps - gaps[:, None]) < 0.4 + gaps[:, None] / 3
    usual = alike[np.argmax(alike @ shared)]
    loose = sum(map(is_convex, polygons_in(grown(shape, -unit / 12)))) >= 6
    if not loose and (usual.sum() < 6 or shared[usual].sum() < 3 * unit):
        return 0
    width = float(np.average(gaps[usual], weights=shared[usual]))
    return width if loose or width < unit / 8 else 0


def _stroke_depth(shape: Shape, unit: float, pixels: Colours, focus: Focus) -> float:
    """How far inside the outline runs the middle of a line that is neither the ground's nor the paint's."""
    starts, runs = sides_of(shape)
    long = abs(runs) > 0.6 * unit
    if not long.any():
        return 0
    starts, runs = starts[long, None, None], runs[long, None, None]
    depths = np.arange(-2 - 2 * focus.blur, max(0.2 * unit, 4), 0.5)
    places = starts + runs * np.linspace(0.25, 0.75, 21)[:, None] + 1j * runs / abs(runs) * depths
    rows = np.clip(places.imag.astype(int), 0, pixels.shape[0] - 1)
    columns = np.clip(places.real.astype(int), 0, pixels.shape[1] - 1)
    profiles = np.sort(pixels[rows, columns], axis=1)[:, 3:-3].mean(axis=1)
    change, whole = profiles - profiles[:, :1], profiles[:, -1:] - profiles[:, :1]
    mix = (change * whole).sum(axis=2) / ((whole * whole).sum(axis=2) + 1)
    foreign = np.linalg.norm(change - np.clip(mix, 0, 1)[..., None] * whole, axis=2)
    peaks = foreign.max(axis=1)
    stroked = peaks > 45 + 2 * foreign[:, -len(depths) // 4 :].mean(axis=1)
    if stroked.mean() < 0.6:
        return 0
    weights = np.maximum(foreign - peaks[:, None] / 3, 0)[stroked]
    return max(0.0, float(np.median(weights @ depths / weights.sum(axis=1))))


def _tidied(shape: Shape, unit: float) -> Shape:
    """Without specks, or the holes that dust and labels leave."""

    def true(hole: Polygon) -> bool:
        if hole.area < max(3, unit**2 / 150) or thickness(hole) < max(0.6, HAIRLINE * unit):
            return False
        return (
            hole.area > unit**2 / 8
            or (is_convex(hole) and corner_count(hole) < 6)
            or hole.length > 2.5 * unit
        )

    parts = [part for part in polygons_in(shape) if part.area > unit**2 / 25]
    return union(Polygon(p.exterior, [ring for ring in p.interiors if true(Polygon(ring))]) for p in parts)
