"""How unlikely it is that pieces fit a traced outline by chance.

Some arrangement covers about nine tenths of any plump shape. So each corner of the outline that lies on a
corner of a piece counts, by as much as the fit is better than that. Two corners go to placing each
separate part, and two more to a perspective. Four go to an outline of right angles alone, since tables,
windows and letters are full of those.
"""

from __future__ import annotations

import math

import numpy as np
import shapely

from tansmith.model.arrangement import Arrangement
from tansmith.model.figure import Figure
from tansmith.model.remarks import remark
from tansmith.model.result import Matrix
from tansmith.model.sets import PieceSet
from tansmith.solving.fitting import Fit

BARE = 4  # the corners of a card, a table or a single piece
_PLACING = 2  # corners
_CHANCE = 0.1  # the share of a shape that is missed by chance
_LEAST_MISSED = 0.01  # a closer fit tells no more
_BLUR = 0.15  # pixels: no outline is traced more truly than this
_NEAR = 0.2  # units: corners this close are one corner
_OBLIQUE = 0.5  # the sine of twice a turn that is no right angle
_FEW, _CLOSE = 6, 0.02  # a convex shape of so few corners must be fitted to within this share
_PATCH = 0.12  # units: a gap as wide is no slip of the pen


def evidence(figure: Figure, fit: Fit) -> float:
    """The logarithm of the odds against chance. A bare shape brings none."""
    if fit.arrangement is None:
        return 0
    if figure.sighting.pieces:
        corners, spent = sum(map(len, figure.sighting.pieces)), _PLACING
    else:
        corners, spent = _matching_corners(figure, fit.arrangement, fit.perspective)
    if corners <= BARE:
        return 0
    missed = max(1 - fit.fit, _BLUR * figure.shape.length / figure.area, _LEAST_MISSED)
    return max(0, corners - spent - _PLACING * (fit.perspective is not None)) * math.log(_CHANCE / missed)


def _matching_corners(figure: Figure, answer: Arrangement, perspective: Matrix | None) -> tuple[int, int]:
    """How many corners the outline has in common with the answer's, and how many of those were free."""
    near = _NEAR * figure.unit
    pieces = shapely.MultiPolygon([(placement.corners, ()) for placement in answer])
    cover = pieces.buffer(near / 4, join_style="mitre", mitre_limit=3).simplify(near / 2)
    rings = [
        shapely.get_coordinates(ring)[:-1] @ (1, 1j) for ring in shapely.get_rings(shapely.get_parts(cover))
    ]
    own = np.concatenate(rings)
    turns = np.concatenate(
        [np.angle((np.roll(ring, -1) - ring) / (ring - np.roll(ring, 1))) for ring in rings]
    )
    if perspective is not None:
        x, y, w = np.array(perspective) @ (own.real, own.imag, np.ones(len(own)))
        own = (x + 1j * y) / w
    shown = shapely.get_coordinates(figure.shape.simplify(near / 3)) @ (1, 1j)
    matched = abs(own[:, None] - shown).min(axis=1) < 1.5 * near
    own, turns = own[matched], turns[matched]
    distinct = ~np.tril(abs(own[:, None] - own) < 1.5 * near, -1).any(axis=1)
    boxy = bool((abs(np.sin(2 * turns)) < _OBLIQUE).all())
    return int(distinct.sum()), _PLACING * len(shapely.get_parts(cover)) + BARE * boxy


def is_another_shape(figure: Figure, fit: Fit) -> bool:
    """Whether a plain convex outline is covered only by leaving a gap in it, or a corner off it."""
    if fit.arrangement is None or fit.fit > 1 - _CLOSE:
        return False
    shape = figure.shape
    if shape.area < (1 - _CLOSE) * shape.convex_hull.area:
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
        return remark("the pieces cover this plain shape only by leaving a gap in it")
    needs = figure.sighting.needs
    if needs and evidence(figure, fit) < needs:
        return remark("among the other things in the picture, so plain a shape may fit by chance: crop to it")
    return None
