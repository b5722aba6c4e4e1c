"""Drawings made of lines alone: the figure that they enclose, and the pieces that they cut it into."""

from __future__ import annotations

import math
import statistics
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from tansmith.files.content import Polygon, check_corners, nested
from tansmith.files.seven import are_tans
from tansmith.model.geometry import Part, Point, Ring, bounds_of
from tansmith.model.welding import parts_of

_NEAR = 2e-3  # of the drawing's size: an end this close to a line meets it
_NEAR_ON_SHEETS = 0.02  # of a usual line's size, where the drawing is much larger than its lines
_SAMPLE = 50  # sides that are tried, to tell how often all the lines cross


def shape_of(polygon: Polygon) -> BaseGeometry:
    outer, *holes = (list(ring) for ring in polygon)
    shape = shapely.Polygon(outer, holes)
    return shape if shape.is_valid else shapely.make_valid(shape, method="structure", keep_collapsed=False)


def is_round(ring: Sequence[Point]) -> bool:
    """Whether much of its length is curves: short sides with a gentle bend at each end."""
    if len(ring) < 12:
        return False
    size = np.ptp(ring, axis=0).max()
    line = shapely.simplify(shapely.LineString([*ring, ring[0]]), size / 400, preserve_topology=False)
    sides = np.diff(shapely.get_coordinates(line) @ (1, 1j))
    gentle = abs(np.angle(sides * np.roll(sides, 1).conj())) < math.radians(40)
    curved = gentle & np.roll(gentle, -1) & (abs(sides) < size / 4)
    return bool(abs(sides[curved]).sum() > 0.3 * abs(sides).sum())


def enclosed(runs: Sequence[Ring]) -> list[Polygon]:
    """What closed lines enclose, and what loose ones enclose with each other or with those."""
    if not runs:
        return []
    near = _near(runs)
    closed = [run for run in runs if _is_closed(run, near)]
    rings = list({frozenset(run[:-1]): run[:-1] for run in closed}.values())  # some are drawn twice
    if loose := [run for run in runs if not _is_closed(run, near)]:
        rings += _closed_by(loose, rings, near)
    return nested(rings) if rings else []


def _is_closed(run: Ring, near: float) -> bool:
    return len(set(run[:-1])) > 2 and math.dist(run[0], run[-1]) <= near


def _closed_by(loose: Sequence[Ring], rings: Sequence[Ring], near: float) -> list[Ring]:
    """The faces that loose lines add to the rings: not those that only cut a ring up."""
    faces = faces_of(_joined(loose, [(*ring, ring[0]) for ring in rings], near))
    outlines = np.array([shapely.Polygon(face.exterior) for face in faces], dtype=object)
    if rings and len(faces):
        lines = shapely.STRtree([shapely.LineString(side) for run in loose for side in pairwise(run)])
        points = shapely.point_on_surface(faces)
        in_ring = _least_round(points, [shape_of([ring]) for ring in rings])
        in_island = _least_round(points, [shapely.Polygon(hole) for face in faces for hole in face.interiors])
        free = np.isinf(in_ring) | (in_island < 0.99 * in_ring)
        thick = shapely.area(outlines) > near * shapely.length(outlines)
        outlines = np.array([one for one in outlines[free & thick] if _runs_along(one, lines, near)])
    found = [parts_of(shapely.simplify(outline, near / 10))[0][0] for outline in outlines]
    if not rings and len(found) == 8:  # the seven pieces round a hole
        found = next((rest for i in range(8) if are_tans(rest := found[:i] + found[i + 1 :])), found)
    return found


def _least_round(points: NDArray[np.object_], shapes: Sequence[BaseGeometry]) -> NDArray[np.float64]:
    """For each point, the area of the smallest shape that holds it."""
    tree, least = shapely.STRtree(points), np.full(len(points), np.inf)
    for shape in sorted(shapes, key=lambda shape: -shape.area):
        least[tree.query(shape, "contains")] = shape.area
    return least


def _runs_along(face: shapely.Polygon, lines: shapely.STRtree, near: float) -> bool:
    corners = shapely.get_coordinates(face)
    middles = (corners[1:] + corners[:-1])[np.hypot(*np.diff(corners, axis=0).T) > 4 * near] / 2
    return bool(lines.query(shapely.points(middles), "dwithin", near).size)


def cut_along(whole: Part, seams: Sequence[Ring]) -> list[Part]:
    """The pieces that the seams cut a polygon into."""
    shape = shapely.Polygon(whole[0], whole[1:])
    edges = [(*ring, ring[0]) for ring in whole]
    faces = faces_of(_joined(seams, edges, _near(edges)))
    # A seam drawn twice, or along the edge, leaves slivers.
    inside = [
        face for face in faces if face.area > _NEAR * shape.area and shape.contains(face.point_on_surface())
    ]
    return [parts_of(face)[0] for face in inside] or [whole]


def shrunk(polygons: Sequence[Polygon], distance: float) -> list[Polygon]:
    """What is left of each when a beam has taken this much off every side."""
    shapes = [shapely.Polygon(polygon[0], polygon[1:]) for polygon in polygons]
    return [p for s in shapes for p in parts_of(s.buffer(-distance, join_style="mitre", mitre_limit=50))]


def faces_of(runs: Sequence[Ring]) -> NDArray[np.object_]:
    """The areas that lines part the plane into. Each crossing is a corner, and counts towards the limit."""
    sides = np.array([side for run in runs for side in pairwise(run)]).reshape(-1, 2, 2)
    if len(sides) > 10 * _SAMPLE:
        lines, step = np.asarray(shapely.linestrings(sides)), len(sides) // _SAMPLE
        check_corners(shapely.STRtree(lines).query(lines[::step], "crosses").shape[1] * step // 2)
    noded = shapely.union_all([shapely.LineString(run) for run in runs if run[1:]])
    return np.asarray(shapely.get_parts(shapely.polygonize(shapely.get_parts(noded).tolist())))


def _near(runs: Sequence[Ring]) -> float:
    def size(some: Sequence[Ring]) -> float:
        left, top, right, bottom = bounds_of(some)
        return max(right - left, bottom - top)

    return min(_NEAR * size(runs), _NEAR_ON_SHEETS * statistics.median(size([run]) for run in runs))


def _joined(loose: Sequence[Ring], fixed: Sequence[Ring], near: float) -> list[Ring]:
    """All the lines, with each loose end moved to a corner that it nearly meets, or put into such a side."""
    if not near:
        return [*fixed, *loose]
    cells: dict[tuple[int, int], list[Point]] = defaultdict(list)

    def settled(point: Point, stays: bool = False) -> Point:
        i, j = math.floor(point[0] / near), math.floor(point[1] / near)
        close = (c for x in (i - 1, i, i + 1) for y in (j - 1, j, j + 1) for c in cells.get((x, y), ()))
        met = next((corner for corner in close if math.dist(corner, point) <= near), None)
        if met is None:
            cells[i, j].append(point)
        return point if stays or met is None else met

    for point in (point for run in (*fixed, *(run[1:-1] for run in loose)) for point in run):
        settled(point, stays=True)
    moved = [(settled(run[0]), *run[1:-1], settled(run[-1])) for run in loose]
    ends = list({end for run in moved for end in (run[0], run[-1])})
    sides = list({side for run in (*fixed, *moved) for side in pairwise(run) if side[0] != side[1]})
    if not sides or not ends:
        return [*fixed]
    stops = defaultdict(set)
    for side, end in (
        shapely.STRtree(shapely.points(ends)).query(shapely.linestrings(sides), "dwithin", near).T
    ):
        stops[sides[side]].add(ends[end])
    return [
        (a, *sorted(stops[a, b] - {a, b}, key=lambda stop: math.dist(a, stop)), b) for a, b in sorted(sides)
    ]
