"""How two things in a picture meet: as readings of one thing, one on the other, or side by side."""

from __future__ import annotations

import math

import shapely

from tansmith.model.geometry import Bounds, unit_of
from tansmith.pictures import numbers as n
from tansmith.pictures.candidates import Candidate
from tansmith.pictures.polygons import Shape, points_along


def boxes_meet(one: Bounds, other: Bounds) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def shares(one: Shape, other: Shape) -> tuple[float, float]:
    """How much of each lies in the other."""
    common = (one & other).area
    return common / one.area, common / other.area


def is_same(one: Candidate, other: Candidate) -> bool:
    return boxes_meet(one.box, other.box) and min(shares(one.solid, other.solid)) > math.sqrt(n.SAME)


def frames(card: Candidate, other: Candidate) -> bool:
    """Whether the other lies on the first or in a hole of it, and so is no part of it."""
    if other.area > card.solid.area or not boxes_meet(card.box, other.box):
        return False
    along = shapely.dwithin(card.solid.boundary, points_along(other.solid), n.TOUCHING * other.unit)
    return bool(along.mean() < n.CONTACT) and card.solid.covers(other.solid.point_on_surface())


def borders(one: Shape, other: Shape) -> bool:
    """Whether much of the first runs along the other, as the ground that a figure leaves on a card does."""
    line = n.SNAP + n.TOUCHING * unit_of(min(one.area, other.area))  # that may be drawn between them
    if not one.dwithin(other, line):
        return False
    return bool((one.boundary & other.buffer(line, quad_segs=1)).length > n.CONTACT * one.length)


def adjoin(one: Candidate, other: Candidate) -> bool:
    """Whether one of them is the ground that the other leaves."""
    if not boxes_meet(one.box, other.box) or max(shares(one.solid, other.solid)) > n.CLASH:
        return False
    return borders(one.solid, other.solid) or borders(other.solid, one.solid)


def clash(one: Shape, other: Shape) -> bool:
    """Whether two overlap, or the first is the ground that the other leaves."""
    return borders(one, other) or (one.intersects(other) and max(shares(one, other)) > n.CLASH)
