"""An icon as a silhouette that seven pieces could follow."""

from __future__ import annotations

import io
import math
from dataclasses import replace

import cv2
import numpy as np
import resvg_py
import shapely
from PIL import Image
from shapely.geometry.base import BaseGeometry

from tansmith.imagining.icons import Icon
from tansmith.model.figure import Figure
from tansmith.model.geometry import SET_AREA

_PIXELS = 192
# In units. Icons part a wheel from its car by a white line, and mark an eye with a hole.
_SEAM, _LEAST_HOLE, _LEAST_PART = 0.11, 0.4, 0.6
_THINNEST = 0.4  # a limb is widened to about this, since no piece is thinner for long


def silhouette_of(icon: Icon) -> Figure | None:
    """None for an icon with nothing painted."""
    png = resvg_py.svg_to_bytes(
        svg_string=icon.svg().decode(), width=_PIXELS, height=_PIXELS, skip_system_fonts=True
    )
    painted = np.asarray(Image.open(io.BytesIO(png)).convert("RGBA"))[..., 3] > 127
    outlines, _ = cv2.findContours(painted.astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    shape: BaseGeometry = shapely.Polygon()
    for outline in outlines:
        if len(outline) > 2:  # an outline inside another is a hole in it
            shape ^= shapely.Polygon(outline[:, 0]).buffer(0.3, quad_segs=1).simplify(0.9)
    if shape.is_empty:
        return None
    unit = math.sqrt(sum(shapely.Polygon(part.exterior).area for part in shapely.get_parts(shape)) / SET_AREA)
    closed = shape.buffer(_SEAM * unit, quad_segs=2).buffer(-_SEAM * unit, quad_segs=2)
    parts = [
        shapely.Polygon(
            part.exterior, [h for h in part.interiors if shapely.Polygon(h).area > _LEAST_HOLE * unit**2]
        )
        for part in shapely.get_parts(closed)
    ]
    least = min(_LEAST_PART * unit**2, max(part.area for part in parts))
    body = shapely.union_all([part for part in parts if part.area >= least])
    reach = _THINNEST * unit / 2
    thin = body - body.buffer(-reach / 1.5, quad_segs=2).buffer(reach, quad_segs=2)
    bold = (body | thin.buffer(reach / 2.5, quad_segs=2)).simplify(0.02 * unit)
    rings = [[part.exterior.coords, *(h.coords for h in part.interiors)] for part in shapely.get_parts(bold)]
    figure = Figure.from_polygons(rings)
    return replace(figure.moved(scale=1 / figure.unit), name=icon.name)
