"""Captions and titles: slight shapes that stand close together on one line, and are mostly not convex."""

from __future__ import annotations

from typing import TypeVar

import numpy as np
import shapely

from tansmith.pictures.polygons import Shape, clusters, is_convex

S = TypeVar("S", bound=Shape)
_BODY_TYPE = 4.5  # pixels: a stroke this thin is slight even on a page with nothing bolder


def without_words(shapes: list[S], boldest: float) -> list[S]:
    """`boldest` is the thickness of the thickest shape that could be a figure."""
    if len(shapes) < 3:
        return shapes
    bounds = shapely.bounds(shapes)
    heights = bounds[:, 3] - bounds[:, 1]
    weights = 2 * shapely.area(shapes) / shapely.length(shapes)
    slight = (weights < max(0.55 * boldest, _BODY_TYPE)) & (weights > heights / 20)  # not a line drawing
    reach = bounds + heights[:, None] * (-0.45, 0, 0.45, 0)
    a, b = shapely.STRtree(shapes).query(shapely.box(*reach.T))
    taller, shorter = np.maximum(heights[a], heights[b]), np.minimum(heights[a], heights[b])
    level = abs(bounds[a, 3] - bounds[b, 3]) < 0.4 * taller
    beside = slight[a] & slight[b] & level & (taller < 2 * shorter)
    letters = set()
    for word in clusters(len(shapes), a[beside], b[beside]):
        if len(word) > 2 and sum(not is_convex(shapes[k]) for k in word) > len(word) / 2:
            letters.update(word)
    return [shape for k, shape in enumerate(shapes) if k not in letters]
