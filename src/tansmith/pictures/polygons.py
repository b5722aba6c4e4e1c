"""Measuring and tidying traced polygons. Lengths are in pixels."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, cast

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Geometry, Polygon
from shapely.geometry.base import BaseGeometry

from tansmith.model.geometry import Part, Point, Ring

Shape = BaseGeometry
Points = NDArray[np.complexfloating[Any, Any]]
Corners = list[complex]
_ROUND = np.linspace(0, 1, 40, endpoint=False)


def polygons_in(shape: Geometry | NDArray[np.object_]) -> list[Polygon]:
    if isinstance(shape, Polygon):
        return [] if shape.is_empty else [shape]
    return [part for part in shapely.get_parts(shape) if isinstance(part, Polygon) and not part.is_empty]


def union(shapes: Iterable[Shape]) -> Shape:
    listed = list(shapes)
    return listed[0] if len(listed) == 1 else shapely.union_all(listed)


def valid(shape: Shape) -> Shape:
    return shape if shape.is_valid else shapely.make_valid(shape, method="structure", keep_collapsed=False)


def filled(shape: Shape) -> Shape:
    """Without its holes."""
    return union(Polygon(part.exterior) for part in polygons_in(shape))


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


def sides_of(shape: Shape) -> tuple[NDArray[np.complex128], NDArray[np.complex128]]:
    """Where each side starts and its run from there, with the inside a quarter turn on from that."""
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(shape)))
    points, ring = shapely.get_coordinates(rings, return_index=True)
    corners = points[:, 0] + 1j * points[:, 1]
    runs = np.diff(corners)
    real = (ring[1:] == ring[:-1]) & (runs != 0)
    return corners[:-1][real], runs[real]


def points_along(shape: Shape) -> NDArray[np.object_]:
    """At even steps round its outline."""
    outline = cast("shapely.MultiLineString", shape.boundary)
    return np.asarray(shapely.line_interpolate_point(outline, _ROUND, normalized=True))


def places_round(shape: Shape, distance: float) -> Points:
    """At even steps round its convex hull, and so far outside that."""
    points = shapely.get_coordinates(shape).astype(np.float32)
    hull = cv2.convexHull(points)[:, 0] @ (1, 1j) if len(points) else np.zeros(1, complex)
    sides = np.diff(hull, append=hull[0])
    outwards = -1j * distance * np.exp(1j * np.angle(sides))
    ring = np.column_stack([hull + outwards, hull + sides + outwards]).ravel()
    ring = np.append(ring, ring[0])
    lengths = np.cumsum(abs(np.diff(ring, prepend=ring[0])))
    return np.asarray(np.interp(_ROUND * lengths[-1], lengths, ring))


def middle(values: NDArray[Any]) -> NDArray[np.float64]:
    """The median down the first axis. NumPy's own takes ten times as long on so few."""
    ordered = np.sort(values, axis=0).astype(float)
    return np.asarray((ordered[len(values) // 2] + ordered[(len(values) - 1) // 2]) / 2)


def parts_of(shape: Shape) -> tuple[Part, ...]:
    """As a figure holds them. The shape must be valid."""

    def corners(ring: Shape) -> Ring:
        return tuple((x, y) for x, y in shapely.get_coordinates(ring)[:-1].tolist())

    polygons = polygons_in(shapely.orient_polygons(shape))
    return tuple(tuple(map(corners, shapely.get_rings(polygon))) for polygon in polygons)


def polygon_of(corners: Corners) -> Shape:
    return cast("Shape", shapely.polygons(np.array(corners).view(float).reshape(-1, 2)))


def area_of(corners: Corners) -> float:
    return sum(_cross(corners[k - 1], corner) for k, corner in enumerate(corners)) / 2


def as_corners(points: Iterable[Point]) -> Corners:
    return [complex(x, y) for x, y in points]


def _cross(one: complex, other: complex) -> float:
    return one.real * other.imag - one.imag * other.real
