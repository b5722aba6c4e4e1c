"""The union of polygons that overlap, or are too large for the kernel's welding; and outlines that cross."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tansmith import _kernel
from tansmith.model.errors import InputError
from tansmith.model.geometry import Part, Ring, place_name, sides_of
from tansmith.model.limits import MOST_NESTING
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
    holed = [shape for shape, polygon in zip(shapes, polygons, strict=True) if polygon[1:]]
    check_nesting(holed)  # solid ones merge quickly, as the steps of a gradient do
    if not near or not (parts := parts_of(shapely.union_all(shapes))):
        raise InputError(remark("the outline has zero area"))
    plain, done, _, _ = _kernel.weld(parts)  # which drops the ends of seams
    return plain if done else parts


def check_nesting(shapes: Sequence[BaseGeometry]) -> None:
    """Refuses rings that lie too deep in one another, which take the square of their number in time."""
    rings = shapely.get_rings(shapely.get_parts(shapely.get_parts(np.array(shapes, object))))
    if len(rings) <= MOST_NESTING:
        return
    discs = np.asarray(shapely.polygons(rings))
    tree, areas = shapely.STRtree(discs), shapely.area(discs)
    for point in shapely.point_on_surface(discs[areas.argsort()]):
        near = tree.query(point)
        if (
            len(near) > MOST_NESTING
            and len(set(areas[near][shapely.contains(discs[near], point)])) > MOST_NESTING
        ):
            raise InputError(
                remark(
                    "its outlines lie inside one another past the limit of {most} levels", most=MOST_NESTING
                )
            )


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
