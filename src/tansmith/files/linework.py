"""Drawings made of lines alone: the figure that they enclose, and the pieces that they cut it into."""

from __future__ import annotations

import math
from collections.abc import Sequence

import shapely

from tansmith.files.content import Polygon, nested
from tansmith.model.geometry import Part, Ring, bounds_of
from tansmith.model.welding import parts_of

_NEAR = 2e-3  # of the drawing's size: an end this close to a line meets it


def enclosed(runs: Sequence[Ring]) -> list[Polygon]:
    """What closed lines enclose if there are any, and else loose ones that meet."""
    if not runs:
        return []
    near = _near(runs)
    rings = [run[:-1] for run in runs if len(set(run[:-1])) > 2 and math.dist(run[0], run[-1]) <= near]
    rings = rings or [face[0] for face in _faces(runs)]
    return nested(rings) if rings else []


def cut_along(whole: Part, seams: Sequence[Ring]) -> list[Part]:
    """The pieces that the seams cut a polygon into."""
    shape = shapely.Polygon(whole[0], whole[1:])
    faces = _faces([*((*ring, ring[0]) for ring in whole), *seams])
    inside = [face for face in faces if shape.contains(shapely.Polygon(face[0], face[1:]).point_on_surface())]
    # A seam drawn twice, or along the edge, leaves slivers.
    return [face for face in inside if shapely.Polygon(face[0]).area > _NEAR * shape.area] or [whole]


def shrunk(polygons: Sequence[Polygon], distance: float) -> list[Polygon]:
    """What is left of each when a beam has taken this much off every side."""
    shapes = [shapely.Polygon(polygon[0], polygon[1:]) for polygon in polygons]
    return [p for s in shapes for p in parts_of(s.buffer(-distance, join_style="mitre", mitre_limit=50))]


def _near(runs: Sequence[Ring]) -> float:
    left, top, right, bottom = bounds_of(runs)
    return _NEAR * max(right - left, bottom - top)


def _faces(runs: Sequence[Ring]) -> Sequence[Part]:
    ends = shapely.MultiPoint([end for run in runs for end in (run[0], run[-1])])
    web = shapely.snap(shapely.MultiLineString(runs), ends, _near(runs))
    noded = shapely.union_all(shapely.get_parts(web))
    return parts_of(shapely.polygonize(shapely.get_parts(noded).tolist()))
