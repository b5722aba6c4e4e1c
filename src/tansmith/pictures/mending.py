"""Joins up lines where a pen skipped, a scanner lost them, or they were drawn dashed."""

from __future__ import annotations

import cmath
from collections.abc import Iterator

import numpy as np
import shapely
from shapely import Polygon

from tansmith.pictures.polygons import extent, polygons_in, thickness, union

_LEAST_DASHES = 16
_MOST_STROKES = 400


def mended(lines: list[Polygon], scraps: list[Polygon]) -> list[Polygon]:
    """The networks that the lines make, with any of the scraps, once each loose end reaches what is ahead."""
    long = [line for line in lines if extent(line) > 20 * thickness(line)]
    others = [blot for blot in (*lines, *scraps) if not any(blot is line for line in long)]
    if len(long) > _MOST_STROKES:
        return lines
    usual = long or _dashes(others)
    if not usual:
        return lines
    width = float(np.median([thickness(stroke) for stroke in usual]))
    strokes = long + [blot for blot in others if width / 3 < thickness(blot) < 1.5 * width and _is_stub(blot)]
    if len(strokes) > _MOST_STROKES:
        return lines
    reach = max(5 * width, extent(shapely.MultiPolygon(strokes)) / 30)
    tree = shapely.STRtree(strokes)
    bridges = []
    for stroke in strokes:
        for tip, heading in _ends(stroke, width):
            rays = [heading * cmath.rect(reach, angle) for angle in (-1.3, -0.45, 0.45, 1.3)]
            start = shapely.Point(tip.real, tip.imag)
            fan = Polygon([(z.real, z.imag) for z in (tip, *(tip + ray for ray in rays))])
            cone = fan - start.buffer(width + 1, quad_segs=2)  # or the end would find itself
            ahead = union(shapely.intersection(tree.geometries[tree.query(cone)], cone))
            if not ahead.is_empty:
                bridges.append(shapely.shortest_line(start, ahead).buffer(width / 2, quad_segs=2))
    if not bridges:
        return lines
    return polygons_in(union([*strokes, *bridges])) + [line for line in lines if line not in strokes]


def _dashes(blots: list[Polygon]) -> list[Polygon]:
    """The short bars, if they are most of what is drawn."""
    if len(blots) < _LEAST_DASHES:
        return []
    areas, boxes = shapely.area(blots), shapely.area(shapely.oriented_envelope(blots))
    bars = (areas > 0.7 * boxes) & (shapely.length(blots) ** 2 > 17 * areas)
    return [blot for blot, bar in zip(blots, bars, strict=True) if bar] if bars.mean() > 0.6 else []


def _is_stub(blot: Polygon) -> bool:
    """A short piece of line, perhaps round a corner or where lines cross."""
    return (
        not blot.interiors
        and len(shapely.get_coordinates(blot.simplify(max(0.8, thickness(blot) / 2)))) <= 18
    )


def _ends(stroke: Polygon, width: float) -> Iterator[tuple[complex, complex]]:
    """Each place where the edge of a line turns right back, and the way that the line was going."""
    span = 2 * width + 2
    for ring in shapely.get_rings(shapely.orient_polygons(stroke)):
        corners = shapely.get_coordinates(ring) @ (1, 1j)
        along = np.append(0, np.cumsum(abs(np.diff(corners))))
        edge = np.interp(np.arange(0, along[-1], 0.5), along, corners)
        steps = min(round(2 * span), len(edge) // 4)
        before, after = np.roll(edge, steps), np.roll(edge, -steps)
        heading = edge - (before + after) / 2
        convex = ((edge - before).conj() * (after - edge)).imag > 0
        lead = np.where(convex & (abs(after - before) < 1.5 * width + 1), abs(heading), 0)
        while lead.any():
            k = int(lead.argmax())
            yield edge[k], heading[k] / lead[k]
            lead[np.arange(k - steps, k + steps + 1) % len(edge)] = 0
