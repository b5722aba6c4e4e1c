"""The union of polygons that overlap, or are too large for the kernel's welding; and outlines that cross."""

from __future__ import annotations

from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from tansmith import _kernel
from tansmith.model.errors import InputError
from tansmith.model.geometry import Part, Ring, place_name, sides_of
from tansmith.model.remarks import remark

_TANGLE = 5000  # crossings; mending a ring takes time for each


def union_of(polygons: Sequence[Part], near: float) -> tuple[Part, ...]:
    """Valid parts, from polygons whose corners within `near` are already joined.

    It is 0 if their areas sum to nothing, as do those of a bow tie, which is still named for what it is.
    """
    shapes = []
    for polygon in polygons:
        shell, *holes = (_filled(ring, near) for ring in polygon)
        shapes.append(shell.difference(shapely.union_all(holes)) if holes else shell)
    if not near or not (parts := parts_of(shapely.union_all(shapes))):
        raise InputError(remark("the outline has zero area"))
    plain, done, _, _ = _kernel.weld(parts)  # which drops the ends of seams
    return plain if done else parts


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
    if (
        mended is None
        or abs(mended.area - polygon.area) > (near or 1e-9 * polygon.length) * polygon.length / 10
    ):
        x, y = shapely.is_valid_reason(polygon).rpartition("[")[2].rstrip("]").split()[:2]
        where = place_name((float(x), float(y)), polygon.length / 10)
        raise InputError(remark("the outline crosses itself near {place}", place=where))
    return shapely.MultiPolygon([shapely.Polygon(p[0], p[1:]) for p in parts_of(mended)])


def _tangled(ring: Ring) -> bool:
    """Whether a sample of its sides shows a ring to cross itself a great many times."""
    sides = shapely.get_parts(shapely.MultiLineString(list(sides_of(ring))))
    step = len(ring) // 20 + 1
    return bool(shapely.STRtree(sides).query(sides[::step], "crosses").shape[1] * step > _TANGLE)
