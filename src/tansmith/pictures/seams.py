"""The silhouettes that some shapes may show: seams closed, strokes taken off, and labels filled in.

Seams and strokes are drawn along the true sides of the pieces, so half of their width is given back.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from shapely import Polygon

from tansmith.model.geometry import unit_of
from tansmith.pictures import numbers as n
from tansmith.pictures.polygons import Shape, polygons_in, sealed, sides_of, thickness, union


def silhouettes(shape: Shape, stroke: float) -> Iterator[Shape]:
    """The likeliest first. `stroke` is how far inside the outline the middle of a line runs along it."""
    unit = unit_of(shape.area)
    shape = _tidied(shape, unit)
    if shape.is_empty:
        return
    hairline = max(n.HAIRLINE_PIXELS, n.HAIRLINE * unit)
    seam = seam_width(shape, unit)
    widest = (
        max(hairline, n.SEAM_ROOM * seam + 1, -2 * n.SEAM_ROOM * stroke) if seam or stroke < 0 else hairline
    )
    growths = (
        [-stroke, 0]
        if stroke and not (seam and stroke > 0)
        else [seam / 2, 0]
        if seam > hairline
        else [seam / 2]
    )
    for growth in growths:
        yield _tidied(sealed(shape, widest, growth), unit)
    if widest > hairline:  # the seams may be true gaps
        yield _tidied(sealed(shape, hairline), unit)


def seam_width(shape: Shape, unit: float) -> float:
    """The width shared by several gaps between facing sides. A figure's own thin gaps come singly."""
    starts, runs = sides_of(shape)
    longest = np.argsort(-abs(runs))[: n.MOST_SIDES]
    starts, runs = starts[longest], runs[longest]
    lengths = abs(runs)
    # Each side in the frame of each other, where that one runs along the real axis with its inside above.
    turn = (lengths / runs)[:, None]
    near, run = (starts - starts[:, None]) * turn, runs * turn
    low, high = np.maximum((near + run).real, 0), np.minimum(near.real, lengths[:, None])
    facing = (run.real < -n.FACING * lengths) & (high - low > n.LEAST_SEAM * unit)
    near, run, shared, middle = near[facing], run[facing], (high - low)[facing], (high + low)[facing] / 2
    gaps = -(near.imag + run.imag * (middle - near.real) / run.real)
    thin = (gaps > 0) & (gaps < n.WIDEST_SEAM * unit)
    gaps, shared = gaps[thin], shared[thin] / 2  # each gap is seen from both its sides
    if not gaps.size:
        return 0
    alike = abs(gaps - gaps[:, None]) < n.SEAM_MISS[0] + n.SEAM_MISS[1] * gaps[:, None]
    usual = alike[np.argmax(alike @ shared)]
    width = float(np.average(gaps[usual], weights=shared[usual]))
    if len(polygons_in(shape)) >= n.PIECES_APART:
        return width
    several = usual.sum() >= 2 * n.LEAST_SEAMS and shared[usual].sum() >= n.SEAMS_LENGTH * unit
    return width if several else 0


def _tidied(shape: Shape, unit: float) -> Shape:
    """Without specks, or the holes that dust and labels leave."""

    def true(hole: Polygon) -> bool:
        small = hole.area < max(n.PINHOLE_PIXELS, n.PINHOLE * unit**2)
        if small or thickness(hole) < max(n.CRACK_PIXELS, n.HAIRLINE * unit):
            return False
        plain = hole.area > n.CONVEX * hole.convex_hull.area and len(hole.exterior.coords) <= n.PLAIN_CORNERS
        return plain or hole.area > n.LABEL * unit**2 or hole.length > n.LABEL_LENGTH * unit

    parts = [part for part in polygons_in(shape) if part.area > n.SPECK * unit**2]
    whole = union(Polygon(p.exterior, [ring for ring in p.interiors if true(Polygon(ring))]) for p in parts)
    return whole.simplify(n.FINEST)
