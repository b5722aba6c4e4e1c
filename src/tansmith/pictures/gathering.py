"""Gathers the pieces that were seen into sets: one scale, no overlap, and no more of a kind than a set has.

A triangle may be any of three pieces, and two pieces together may look like a third. So a set is grown
from each piece by a beam search, and the fullest sets win.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from tansmith.pictures import numbers as n
from tansmith.pictures.pieces import Seen
from tansmith.pictures.polygons import Shape, middle, polygons_in, sealed
from tansmith.pictures.tracing import ground_round, is_ground

Group = list[Seen]
ANYWHERE = 1e6  # units
_OUT = (-1, -1, 1, 1)


class Neighbours:
    """Which pieces overlap, and what it costs to add each to a set that has another."""

    def __init__(self, seen: Sequence[Seen], reach: float) -> None:
        self.seen = seen
        self.units = [piece.unit for piece in seen]
        shapes, units = np.array([piece.shape for piece in seen], object), np.array(self.units)
        a, b, gaps, clash = _pairs(shapes, reach * units)
        self.clashes: list[set[int]] = [{k} for k in range(len(seen))]
        for one, other in zip(a[clash].tolist(), b[clash].tolist(), strict=True):
            self.clashes[one].add(other)
        near = ~clash & (abs(np.log(units[a] / units[b])) < math.log(n.SCALE_MISS))
        costs = n.GAP_COST * gaps / (reach * units[a])
        self.costs: list[dict[int, float]] = [{} for _ in seen]
        for one, other, cost in zip(a[near].tolist(), b[near].tolist(), costs[near].tolist(), strict=True):
            self.costs[one][other] = cost

    def grown(self, start: frozenset[int]) -> tuple[frozenset[int], float]:
        """The fullest set that holds these pieces, and its worth."""
        beam = {start: sum(1 - n.MISS_COST * self.seen[k].miss for k in start)}
        while True:
            wider: dict[frozenset[int], float] = {}
            for members, worth in beam.items():
                for k, gain in self._additions(members).items():
                    wider[members | {k}] = max(worth + gain, wider.get(members | {k}, -math.inf))
            if not wider:
                return max(beam.items(), key=lambda item: item[1])
            beam = dict(sorted(wider.items(), key=lambda item: -item[1])[: n.BEAM])

    def _additions(self, members: frozenset[int]) -> dict[int, float]:
        kinds = [self.seen[k].kind for k in members]
        unit = sum(self.units[k] for k in members) / len(members)
        full = {kind for kind in kinds if kinds.count(kind) == len(kind.places)}
        gains: dict[int, float] = {}
        for member in members:
            for k, cost in self.costs[member].items():
                piece = self.seen[k]
                if piece.kind not in full and self.clashes[k].isdisjoint(members):
                    off = abs(math.log(self.units[k] / unit))
                    if off < math.log(n.SCALE_MISS):
                        gain = 1 - cost - n.MISS_COST * piece.miss - n.SCALE_COST * off
                        gains[k] = max(gain, gains.get(k, -math.inf))
        return gains

    def without_holes(self, members: frozenset[int]) -> frozenset[int]:
        """A gap between pieces may have a piece's shape. It has the ground's colour, and lies inside."""
        for k in sorted({k for member in members for k in self.costs[member]} - members):
            if self.clashes[k].isdisjoint(members):
                swaps = [members - {old} | {k} for old in members if self.seen[old].kind is self.seen[k].kind]
                members = max([members, *swaps], key=self._solidity) if swaps else members
        return members

    def _solidity(self, members: frozenset[int]) -> tuple[int, float]:
        pieces = [self.seen[k] for k in members]
        whole, unit = shapely.union_all([piece.shape for piece in pieces]), pieces[0].unit
        ground = ground_round(whole, pieces[0].view.full)
        parts = polygons_in(sealed(whole, n.NEIGHBOURS * unit))
        holes = sum(shapely.Polygon(ring).area for part in parts for ring in part.interiors) / unit**2
        return -sum(is_ground(piece.colour, ground) for piece in pieces), round(holes, 1) - len(parts)


def _pairs(shapes: NDArray[np.object_], reaches: NDArray[np.float64]) -> tuple[NDArray[Any], ...]:
    """Each shape, another within its reach, the gap between them, and whether they overlap."""
    a, b = shapely.STRtree(shapes).query(shapely.box(*(shapely.bounds(shapes).T + np.outer(_OUT, reaches))))
    a, b = a[a != b], b[a != b]
    # A triangle stands here once for each piece that it may be, and is measured once.
    _, firsts, own = np.unique(list(map(id, shapes)), return_index=True, return_inverse=True)
    codes = np.minimum(own[a], own[b]) * len(firsts) + np.maximum(own[a], own[b])
    pairs, pair = np.unique(codes, return_inverse=True)
    one, other = (shapes[firsts[k]] for k in np.divmod(pairs, len(firsts)))
    gaps = shapely.distance(one, other)
    clash = gaps == 0
    one, other = one[clash], other[clash]
    least = n.OVERLAP * np.minimum(shapely.area(one), shapely.area(other))
    clash[clash] = shapely.area(shapely.intersection(one, other)) > least
    near = gaps[pair] <= reaches[a]
    return a[near], b[near], gaps[pair[near]], clash[pair[near]]


def gathered(seen: Sequence[Seen], reach: float) -> list[Group]:
    """Sets of two pieces or more, each within `reach` units of another. The fullest come first."""
    if len(seen) < 2:
        return []
    near, grown, tried = Neighbours(seen, reach), [], set[int]()
    for seed in range(len(seen)):
        if seed not in tried and near.costs[seed]:
            grown.append(near.grown(frozenset([seed])))
            tried |= grown[-1][0]
    groups, taken = [], set[int]()
    for members, _ in sorted(grown, key=lambda pair: (-len(pair[0]), -pair[1])):
        if taken.isdisjoint(members):
            kept = near.without_holes(members) if len(members) > n.LEAST_LOOSE else members
            groups.append([seen[k] for k in sorted(kept)])
            taken.update(*(near.clashes[k] for k in kept))
    return groups


def lies_together(group: Group) -> bool:
    """Whether most of the pieces lie against another."""
    shapes = np.array([piece.shape for piece in group], object)
    gaps = np.sort(shapely.distance(shapes[:, None], shapes), axis=1)[:, 1]
    return bool(middle(gaps) < n.NEIGHBOURS * group[0].unit)


def in_order(group: Group) -> Group:
    """As the set lists them."""
    places = {piece.kind: iter(piece.kind.places) for piece in group}
    return sorted(group, key=lambda piece: next(places[piece.kind]))


def loose_among(seen: Sequence[Seen], figures: Sequence[Shape]) -> Group:
    """The most pieces of one set that lie outside the figures, if they are too many to be chance."""
    taken = shapely.union_all(shapely.convex_hull(np.array(figures, object)))
    free = [
        piece
        for piece in seen
        if piece.region and piece.stable and not piece.region.borders and piece.unit > n.LEAST_LOOSE_UNIT
        if not shapely.intersects_xy(taken, piece.centre.real, piece.centre.imag)
    ]
    free = sorted(free, key=lambda piece: -piece.shape.area)[: n.MOST_LOOSE]
    for group in gathered(free, ANYWHERE):
        # A triangle, a square and a parallelogram of one area may as well be three figures.
        varied = len({p.kind for p in group}) >= n.LEAST_LOOSE and len({p.kind.area for p in group}) > 1
        if varied and (len(group) >= n.LEAST_DRAWN_LOOSE or all(piece.is_painted for piece in group)):
            return group
    return []
