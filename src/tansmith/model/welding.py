"""Join polygons that touch into one silhouette, with no false cracks.

A corner that lies part-way along another side misses it by a rounding error, and a plain union keeps
that hairline. So corners within the tolerance first become one corner, and each side gains the corners
that lie on it. Touching sides are then the very same segments, and the union is exact.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from tansmith.model.errors import InputError
from tansmith.model.geometry import (
    TOLERANCE,
    Part,
    Point,
    Ring,
    bounds_of,
    place_name,
    sides_of,
    signed_area,
    unit_of,
)

_MOST_NODED = 5000  # corners; no set makes a figure of more, and pairing them with sides could take minutes
_TANGLE = 5000  # crossings; mending a ring takes time for each
_CROWD = 64  # corners of one ring this close along it are a run of repeats, thinned before any pairing


def weld(polygons: Sequence[Part], tolerance: float = TOLERANCE) -> tuple[Part, ...]:
    """The union of polygons, as valid parts. `tolerance` is in units."""
    area = sum(abs(signed_area(p[0])) - sum(abs(signed_area(hole)) for hole in p[1:]) for p in polygons)
    left, top, right, bottom = bounds_of(p[0] for p in polygons)
    reach = max(right - left, bottom - top)
    if area <= 1e-12 * reach * reach:
        for polygon in polygons:
            _filled(polygon[0], 1e-9 * reach)  # a bow tie also sums to nothing, and is named for what it is
        raise InputError("the outline has zero area")
    near = tolerance * unit_of(area)
    rings = iter(_noded([ring for polygon in polygons for ring in polygon], near))
    shapes = []
    for polygon in polygons:
        shell, *holes = (_filled(next(rings), near) for _ in polygon)
        shapes.append(shell.difference(shapely.union_all(holes)) if holes else shell)
    parts = _without_seam_ends(parts_of(shapely.union_all(shapes)), near)
    if not parts:
        raise InputError("the outline has zero area")
    return parts


def parts_of(shape: BaseGeometry) -> tuple[Part, ...]:
    """The polygons in any geometry: outer rings with positive area, holes with negative."""
    flat = shapely.get_parts(shapely.get_parts(shapely.orient_polygons(shape)))
    return tuple(
        tuple(tuple(map(tuple, shapely.get_coordinates(r)[:-1].tolist())) for r in shapely.get_rings(polygon))
        for polygon in flat
        if isinstance(polygon, shapely.Polygon) and not polygon.is_empty
    )


def _filled(ring: Ring, near: float) -> BaseGeometry:
    """What a ring encloses. It may touch itself, but not cross."""
    if len(ring) < 3:
        return shapely.Polygon()
    polygon = shapely.Polygon(ring)
    if polygon.is_valid:
        return polygon
    # With no crossing, every point is wound round once or never, so the two areas agree.
    mended = None if _tangled(ring) else shapely.make_valid(polygon)
    if mended is None or abs(mended.area - polygon.area) > near * polygon.length / 10:
        x, y = shapely.is_valid_reason(polygon).rpartition("[")[2].rstrip("]").split()[:2]
        where = place_name((float(x), float(y)), polygon.length / 10)
        raise InputError(f"the outline crosses itself near {where}")
    return shapely.MultiPolygon([shapely.Polygon(p[0], p[1:]) for p in parts_of(mended)])


def _tangled(ring: Ring) -> bool:
    """Whether a sample of its sides shows a ring to cross itself a great many times."""
    sides = shapely.get_parts(shapely.MultiLineString(list(sides_of(ring))))
    step = len(ring) // 20 + 1
    return bool(shapely.STRtree(sides).query(sides[::step], "crosses").shape[1] * step > _TANGLE)


def _noded(rings: list[Ring], near: float) -> list[Ring]:
    """The rings with close corners merged, and with every corner that lies on a side put into it."""
    rings = [_thinned(ring, near) if len(ring) > _CROWD else ring for ring in rings]
    if sum(map(len, rings)) > _MOST_NODED:
        return rings
    merged = _merged(list(dict.fromkeys(corner for ring in rings for corner in ring)), near)
    rings = [tuple(a for a, b in sides_of([merged[c] for c in ring]) if a != b) for ring in rings]
    sides = [side for ring in rings for side in sides_of(ring)]
    if not sides:
        return rings
    corners = list(dict.fromkeys(a for a, _ in sides))
    tree = shapely.STRtree(shapely.points(corners))
    pairs = tree.query(shapely.linestrings(sides), "dwithin", near)
    stops = defaultdict(set)
    for side, corner in pairs.T.tolist():
        stops[sides[side]].add(corners[corner])

    def along(a: Point, b: Point) -> list[Point]:
        return sorted(stops[a, b] - {b}, key=lambda corner: math.dist(a, corner))

    return [tuple(corner for side in sides_of(ring) for corner in along(*side)) for ring in rings]


def _thinned(ring: Ring, near: float) -> Ring:
    line = shapely.simplify(shapely.LineString((*ring, ring[0])), near / 10, preserve_topology=False)
    return tuple(map(tuple, shapely.get_coordinates(line)[:-1].tolist()))


def _merged(corners: list[Point], near: float) -> dict[Point, Point]:
    """For each corner, the first one within `near` of it."""
    cells: dict[tuple[int, int], list[Point]] = defaultdict(list)
    merged = {}
    for corner in corners:
        i, j = math.floor(corner[0] / near), math.floor(corner[1] / near)
        close = (c for x in (i - 1, i, i + 1) for y in (j - 1, j, j + 1) for c in cells.get((x, y), ()))
        merged[corner] = next((c for c in close if math.dist(c, corner) <= near), corner)
        if merged[corner] is corner:
            cells[i, j].append(corner)
    return merged


def _without_seam_ends(parts: tuple[Part, ...], near: float) -> tuple[Part, ...]:
    """Drop corners where the outline runs straight on, but keep those where it touches itself."""
    visits = Counter(corner for part in parts for ring in part for corner in ring)

    def bends(ring: Ring) -> Ring:
        turns = zip((ring[-1], *ring), ring, (*ring[1:], ring[0]), strict=False)
        kept = tuple(b for a, b, c in turns if visits[b] > 1 or not _straight(a, b, c, near))
        # A gentle curve is straight at every corner; it keeps them all.
        same = len(kept) > 2 and abs(signed_area(kept) - signed_area(ring)) < near * near / TOLERANCE
        return kept if same else ring

    plain = tuple(tuple(map(bends, part)) for part in parts)
    valid = shapely.MultiPolygon([shapely.Polygon(p[0], p[1:]) for p in plain]).is_valid
    return plain if valid else parts


def _straight(a: Point, b: Point, c: Point, near: float) -> bool:
    return 2 * abs(signed_area((a, b, c))) <= near * math.dist(a, c)
