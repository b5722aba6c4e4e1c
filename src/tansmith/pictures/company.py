"""How much evidence a candidate needs, given what else the picture holds."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
import shapely

from tansmith.model.geometry import unit_of
from tansmith.pictures import numbers as n
from tansmith.pictures.candidates import Candidate
from tansmith.pictures.gathering import Group
from tansmith.pictures.pieces import Seen, scale_of
from tansmith.pictures.polygons import extent, filled, points_along, union
from tansmith.pictures.regions import Region
from tansmith.pictures.tracing import colours_along, ground_round, is_ground


class Company:
    """The regions of a picture, and the pieces seen among them, in groups or loose."""

    def __init__(
        self, regions: Sequence[Region], groups: Sequence[Group], loose: Group, pattern: Pattern
    ) -> None:
        self._things = things = [region for region in regions if region.stable and not region.is_margin]
        self._boxes = np.array([thing.box for thing in things]).reshape(-1, 4)
        self._areas = np.array([thing.area for thing in things])
        self._groups, self._loose, self._pattern = groups, loose, pattern
        self._needs: dict[Candidate, float] = {}

    def needs(self, candidate: Candidate) -> float:
        if candidate not in self._needs:
            self._needs[candidate] = 0 if candidate.pieces else self._needed_by(candidate)
        return self._needs[candidate]

    def _needed_by(self, candidate: Candidate) -> float:
        if self.rules_out(candidate):
            return math.inf
        if self._stands_alone(candidate):
            return 0
        share = self.share_of_whole(candidate)
        bare = candidate.bare or candidate.is_few_boxes
        if bare or share < n.LEAST_OF_WHOLE or self.is_few_pieces(candidate):
            return math.inf
        # It may be only a part of something: cut off by the border, or parted from a neighbour.
        doubts = candidate.cut + candidate.is_margin + (candidate.room < n.TOUCHING) + _attached(candidate)
        doubts += n.MOST_ATTACHED * (share < 1)
        return n.EVIDENCE * (1 + doubts) + n.EVIDENCE_A_RIVAL * math.log1p(self.rivals(candidate))

    def rules_out(self, candidate: Candidate) -> bool:
        """Whether it is no figure, even if others have its scale."""
        return self.lies_loose(candidate) or self._pattern.holds(candidate)

    def rivals(self, candidate: Candidate) -> int:
        """How many other things, neither on it nor under it, are large enough to have been the figure."""
        if all(thing in candidate.regions for thing in self._things):
            return 0
        slack = n.SNAP * candidate.view.step + n.NEIGHBOURS * candidate.unit
        beyond = (self._boxes - candidate.box) * (-1, -1, 1, 1)
        boxes = self._boxes[(beyond < -slack).any(axis=1) & (self._areas > n.RIVAL * candidate.area)]
        room = filled(candidate.solid.buffer(slack, quad_segs=1))
        within = ((boxes - candidate.box) * (-1, -1, 1, 1) < slack).all(axis=1)
        boxes = boxes[~(within & shapely.contains_xy(room, *((boxes[:, :2] + boxes[:, 2:]) / 2).T))]
        places = (boxes[:, :2] + boxes[:, 2:]) // (2 * math.sqrt(candidate.area))
        return len(set((places @ (1, 1j)).tolist()))

    def share_of_whole(self, candidate: Candidate) -> float:
        """If it is a part of a straight-sided thing of its own colour, as a tail is, its share of that."""
        slack = n.SNAP * candidate.view.step + n.WIDEST_STROKE * candidate.unit
        round_it = ((self._boxes - candidate.box) * (-1, -1, 1, 1) > -slack).all(axis=1)
        larger = np.flatnonzero(round_it & (self._areas > n.PEERS * candidate.area))
        for whole in sorted((self._things[k] for k in larger), key=lambda whole: -whole.area):
            if _may_hold(whole, candidate):
                near = shapely.dwithin(whole.solid.boundary, points_along(candidate.solid), slack)
                if near.mean() > n.SHARED and whole.solid.area > n.PEERS * candidate.solid.area:
                    return float(candidate.solid.area / whole.solid.area)
        return self._share_at_a_tip(candidate) if candidate.room < n.TOUCHING else 1

    def _share_at_a_tip(self, candidate: Candidate) -> float:
        """The same, where it only touches the rest, and so is a region of its own."""
        slack, solid = n.SNAP * candidate.view.step, candidate.solid
        boxes, (left, top, right, bottom) = self._boxes, candidate.box
        meet = ((boxes - (right, bottom, left, top)) * (1, 1, -1, -1) < slack).all(axis=1)
        for k in np.flatnonzero(meet & (n.LEAST_OF_WHOLE * self._areas > candidate.area)):
            rest = self._things[k]
            alike = _may_hold(rest, candidate) and not rest.is_unpainted
            if alike and rest.solid.dwithin(solid, slack) and not rest.solid.covers(solid.point_on_surface()):
                return float(candidate.area / (candidate.area + rest.area))
        return 1

    def is_blank(self, candidate: Candidate) -> bool:
        """Whether nothing is drawn or laid on it, as there is on a page, a card or a table."""
        view = candidate.view
        seam = n.SNAP * view.step
        whole = union(region.shape for region in candidate.regions).buffer(seam, quad_segs=1)
        inner = whole.buffer(-2 * seam - n.WIDEST_STROKE * candidate.unit, quad_segs=1)
        return len(view.marks_in(inner)) < candidate.solid.length / view.step / 2

    def _stands_alone(self, candidate: Candidate) -> bool:
        """With nothing beside it or on it, so that even a bare shape is what the picture is of."""
        cut_off = len(candidate.regions) == 1 and candidate.regions[0].borders in (1, 2)
        large = extent(candidate.solid) > n.ALONE * min(candidate.view.full.shape[:2])
        chance = candidate.view.blur or (candidate.bare and not candidate.stable)  # from afar, print is a box
        if cut_off or chance or not large or candidate.room < n.TOUCHING or candidate.is_margin:
            return False
        return not self.rivals(candidate) and self.is_blank(candidate)

    def lies_loose(self, candidate: Candidate) -> bool:
        """Whether it is one or more of some pieces that make no figure."""
        inside = _inside(self._loose, candidate)
        apart = (len(inside) == 1 and not candidate.is_plain) or candidate.gap > n.NEIGHBOURS
        return apart and sum(piece.shape.area for piece in inside) > n.PIECE_COVER**2 * candidate.area

    def is_few_pieces(self, candidate: Candidate) -> bool:
        """Whether it is all made up of pieces that are seen, and they are not the whole set."""
        for group in self._groups:
            inside = _inside(group, candidate)
            lacking = 1 / unit_of(1) ** 2 - sum(piece.kind.area for piece in inside)
            if len(inside) > 1 and lacking > n.SPECK:
                unit, shown = scale_of(inside)[0], union(piece.shape for piece in inside)
                rest = union(r.shape for r in candidate.regions) - shown.buffer(n.TOUCHING * unit / 2)
                if rest.area < (1 - n.PIECE_COVER) * min(lacking * unit**2, shown.area):
                    return True
        return False


class Pattern:
    """The pieces that are seen, as they would be on a quilt, where some patches always make a figure."""

    def __init__(self, seen: Sequence[Seen], size: int) -> None:
        stable = [piece for piece in seen if piece.stable]
        self._units = np.array([piece.unit for piece in stable])
        self._tree, self._size = shapely.STRtree([piece.shape for piece in stable]), size

    def holds(self, candidate: Candidate) -> bool:
        """Whether as many pieces again, of its scale, lie against it."""
        solid, unit = candidate.solid, candidate.unit
        near = self._tree.query(solid, "dwithin", n.DETACHED * unit)
        near = near[abs(np.log(self._units[near] / unit)) < math.log(n.SCALE_MISS)]
        beside = ~shapely.dwithin(solid, shapely.centroid(self._tree.geometries[near]), n.TOUCHING * unit)
        return bool(beside.sum() >= self._size) and _attached(candidate) == n.MOST_ATTACHED


def _may_hold(whole: Region, part: Candidate) -> bool:
    plain = whole.straight and whole.promise > n.PLAIN_PROMISE and not whole.borders
    return plain and bool(abs(whole.colour - part.colour).max() < n.PEER_COLOUR)


def _attached(candidate: Candidate) -> int:
    """Doubts for the share of its outline that has something other than the ground against it."""
    pixels, off = candidate.view.full, n.SNAP + n.WIDEST_STROKE * candidate.unit
    colours = colours_along(filled(candidate.solid.buffer(off, quad_segs=1)), pixels)
    ground = ground_round(candidate.solid, pixels)
    share = sum(not is_ground(colour, ground) for colour in colours) / len(colours)
    return min(n.MOST_ATTACHED, int(share / n.ATTACHED))


def _inside(group: Group, candidate: Candidate) -> Group:
    left, top, right, bottom = candidate.box
    near = (piece for piece in group if left < piece.centre.real < right and top < piece.centre.imag < bottom)
    return [p for p in near if shapely.contains_xy(candidate.solid, p.centre.real, p.centre.imag)]
