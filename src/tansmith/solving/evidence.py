"""How unlikely it is that pieces fit a traced outline by chance.

Some arrangement covers about nine tenths of any plump shape. So each corner of the outline that lies on a
corner of a piece counts, by as much as the fit is better than that. Two corners go to placing each
separate part, and two more to a perspective.
"""

from __future__ import annotations

import math

import numpy as np
import shapely

from tansmith.model.figure import Figure
from tansmith.model.sets import PieceSet
from tansmith.solving.fitting import Fit

BARE = 4  # the corners of a card, a table or a single piece
_PLACING = 2  # corners
_CHANCE = 0.1  # the share of a shape that is missed by chance
_LEAST_MISSED = 0.01  # a closer fit tells no more
_BLUR = 0.15  # pixels: no outline is traced more truly than this
_NEAR = 0.2  # units: corners this close are one corner
_FEW, _CLOSE = 6, 0.02  # a convex shape of so few corners must be fitted to within this share
_PATCH = 0.12  # units: a gap as wide is no slip of the pen


def matching_corners(figure: Figure, fit: Fit) -> int:
    if fit.arrangement is None:
        return 0
    own = np.array([(x, y, 1) for placement in fit.arrangement for x, y in placement.corners])
    own = own if fit.perspective is None else own @ np.array(fit.perspective).T
    near = _NEAR * figure.unit
    corners = shapely.get_coordinates(figure.shape.simplify(near / 3)) @ (1, 1j)
    corners = corners[abs(corners[:, None] - (own[:, :2] @ (1, 1j)) / own[:, 2]).min(axis=1) < near]
    return int((~np.tril(abs(corners[:, None] - corners) < 1.5 * near, -1).any(axis=1)).sum())


def evidence(figure: Figure, fit: Fit, corners: int) -> float:
    """The logarithm of the odds against chance, where so many corners match. A bare shape brings none."""
    if corners <= BARE:
        return 0
    missed = max(1 - fit.fit, _BLUR * figure.shape.length / figure.area, _LEAST_MISSED)
    parts = len(shapely.get_parts(figure.shape.buffer(_NEAR * figure.unit / 2, quad_segs=1)))
    spent = _PLACING * (parts + (fit.perspective is not None))
    return max(0, corners - spent) * math.log(_CHANCE / missed)


def is_another_shape(figure: Figure, fit: Fit) -> bool:
    """Whether a plain convex outline is covered only by leaving a gap in it, or a corner off it."""
    shape = figure.shape
    if fit.arrangement is None or fit.fit > 1 - _CLOSE or shape.area < (1 - _CLOSE) * shape.convex_hull.area:
        return False
    if shapely.get_num_coordinates(shape.convex_hull.simplify(figure.unit / 20)) > _FEW + 1:
        return False
    cover = shapely.union_all([shapely.Polygon(placement.corners) for placement in fit.arrangement])
    return fit.perspective is not None or not (shape ^ cover).buffer(-_PATCH * figure.unit / 2).is_empty


def doubt(figure: Figure, fit: Fit, piece_set: PieceSet) -> str | None:
    """Why a fit that is close enough is still no answer to a picture."""
    if figure.sighting.arrangement(piece_set):
        return None
    if is_another_shape(figure, fit):
        return "the pieces cover this plain shape only by leaving a gap in it"
    needs = figure.sighting.needs
    if needs and evidence(figure, fit, matching_corners(figure, fit)) < needs:
        return "among the other things in the picture, so plain a shape may fit by chance: crop to it"
    return None
