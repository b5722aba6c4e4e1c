"""Measuring and tidying traced polygons. Lengths are in pixels."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Geometry, Polygon
from shapely.geometry.base import BaseGeometry

from tansmith import _kernel

Shape = BaseGeometry


@dataclass(frozen=True)
class Focus:
    """How true a picture's contours are."""

    wobble: float  # how far one wanders from a straight side
    blur: float  # the standard deviation of an edge


def polygons_in(shape: Geometry | NDArray[np.object_]) -> list[Polygon]:
    if isinstance(shape, Polygon):
        return [] if shape.is_empty else [shape]
    return [part for part in shapely.get_parts(shape) if isinstance(part, Polygon) and not part.is_empty]


def union(shapes: Iterable[Shape]) -> Shape:
    return shapely.union_all(list(shapes))


def straightened(shape: Shape, focus: Focus) -> Shape:
    """With straight sides and sharp corners, which may part it where it only touched at a point."""
    parts = []
    for polygon in polygons_in(shape):
        wobble = max(focus.wobble, math.sqrt(polygon.area) / 400)
        outer, *holes = (
            _kernel.straightened_ring(shapely.get_coordinates(ring), wobble, focus.blur)
            for ring in shapely.get_rings(polygon)
        )
        if outer:
            parts.append(Polygon(outer, [hole for hole in holes if hole]))
    joined = parts[0] if len(parts) == 1 else shapely.MultiPolygon(parts)
    return joined if joined.is_valid else shapely.make_valid(joined, method="structure", keep_collapsed=False)


def grown(shape: Shape, distance: float) -> Shape:
    """With every side moved outwards, or inwards by a negative distance, and corners kept sharp."""
    moved: Shape = shape.buffer(distance, join_style="mitre", mitre_limit=4)
    least = shape.area + 1.2 * min(distance, 0) * shape.length
    if moved.area < least:
        # GEOS can lose a whole part where parts meet at a point. Moving the edge a bend at a time does not.
        rings = (shapely.get_coordinates(ring)[:-1] for ring in shapely.get_rings(polygons_in(shape)))
        bends = np.concatenate([np.stack([np.roll(ring, k, 0) for k in range(3)], 1) for ring in rings])
        lines, reach = np.asarray(shapely.linestrings(bends)), 1.001 * abs(distance)
        edge = union(shapely.buffer(lines, reach, cap_style="flat", join_style="mitre", mitre_limit=4))
        moved = shape | edge if distance > 0 else shape - edge
    return moved


def sealed(shape: Shape, width: float, growth: float = 0) -> Shape:
    """With gaps up to `width` closed, and then grown."""
    return grown(grown(shape, width / 2), growth - width / 2)


def thickness(shape: Shape) -> float:
    """The width of a line, or the radius of the circle within a triangle or square."""
    return 2 * shape.area / shape.length


def extent(shape: Shape) -> float:
    left, top, right, bottom = shape.bounds
    return max(right - left, bottom - top)


def is_convex(shape: Shape) -> bool:
    return shape.area > 0.93 * shape.convex_hull.area


def is_box(shape: Shape) -> bool:
    """A rectangle, perhaps with round corners or seen askew."""
    return (
        shape.area > 0.85 * shapely.oriented_envelope(shape).area
        and shape.area > 0.97 * shape.convex_hull.area
    )


def corner_count(shape: Shape) -> int:
    """Of the corners that show at a glance."""
    plain = shape.simplify(max(0.8, math.sqrt(shape.area) / 50))
    return int(shapely.get_num_coordinates(plain)) - len(shapely.get_rings(polygons_in(plain)))


def sides_of(shape: Shape) -> tuple[NDArray[np.complex128], NDArray[np.complex128]]:
    """Where each side starts and its run from there, with the inside a quarter turn on from that."""
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(shape)))
    points, ring = shapely.get_coordinates(rings, return_index=True)
    corners = points[:, 0] + 1j * points[:, 1]
    runs = np.diff(corners)
    real = (ring[1:] == ring[:-1]) & (runs != 0)
    return corners[:-1][real], runs[real]


def clusters(count: int, firsts: NDArray[np.intp], seconds: NDArray[np.intp]) -> list[list[int]]:
    """The sets of numbers below `count` that the given pairs link."""
    members = [[k] for k in range(count)]
    for a, b in zip(firsts.tolist(), seconds.tolist(), strict=True):
        if members[a] is not members[b]:
            small, large = sorted((members[a], members[b]), key=len)
            large += small
            for k in small:
                members[k] = large
    return [cluster for k, cluster in enumerate(members) if cluster[0] == k]
