"""What a picture holds, before any figure is fitted: its regions, and the pieces among them."""

from __future__ import annotations

import itertools
from collections.abc import Iterable

import shapely

from tansmith.model.geometry import unit_of
from tansmith.model.sets import PieceSet
from tansmith.pictures import numbers as n
from tansmith.pictures.completing import completed
from tansmith.pictures.gathering import Group, gathered, in_order, lies_together
from tansmith.pictures.layers import Layer, View
from tansmith.pictures.pieces import Seen, as_pieces, distinct, kinds_of
from tansmith.pictures.regions import Region, Regions
from tansmith.pictures.tracing import painted


class Survey:
    def __init__(self, piece_set: PieceSet) -> None:
        self.size, self.kinds = len(piece_set.pieces), kinds_of(piece_set)
        self.regions = Regions()
        self.seen: list[Seen] = []
        self.groups: list[Group] = []  # of pieces that lie together, the fullest first

    def look(self, view: View, layers: Iterable[Layer]) -> list[list[Region]]:
        """Takes in some layers, and gives the regions that each holds."""
        known = set(self.regions.all)
        held = self.regions.add(view, layers)
        regions = dict.fromkeys(region for region in itertools.chain(*held) if region not in known)
        fresh = (piece for region in regions for piece in as_pieces(region, self.kinds))
        self.seen = distinct([*self.seen, *(p for p in fresh if p.unit > unit_of(n.LEAST_FIGURE))])
        self.groups = gathered(self.seen, n.DETACHED)
        used = shapely.STRtree(
            [p.shape for group in self.groups if 2 * len(group) > self.size for p in group]
        )
        stable = [piece for piece in self.seen if piece.stable]
        taken = set(used.query(shapely.centroid([p.shape for p in stable]), "within")[0]) if stable else ()
        spare = [piece for k, piece in enumerate(stable) if k not in taken]
        self.groups = [_less_holes(g, spare) if len(g) == self.size else g for g in self.groups]
        return held

    def complete(self) -> None:
        """Looks along edges for what the groups lack."""
        idle, sets = 0.0, self.sets()
        for k, group in enumerate(self.groups):
            anchors = sum(piece.stable for piece in group)
            if len(group) == self.size or anchors < n.LEAST_ANCHORS or idle >= n.MOST_COMPLETIONS:
                continue
            if any(p.shape.intersects(group[0].shape.centroid) for p in itertools.chain(*sets)):
                continue
            self.groups[k] = completed(group, self.kinds)
            if len(self.groups[k]) == self.size:
                sets.append(self.groups[k])
            else:
                idle += self.size / len(group)

    def sets(self) -> list[Group]:
        return [in_order(group) for group in self.groups if len(group) == self.size and lies_together(group)]


def _less_holes(group: Group, spare: list[Seen]) -> Group:
    """What has the ground's colour is a hole, if a painted piece of its kind and scale lies loose."""
    pixels = group[0].view.full
    kept = [group[k] for k in painted([p.shape for p in group], [p.colour for p in group], pixels)]

    def stands_for(hole: Seen, piece: Seen) -> bool:
        alike = piece.kind is hole.kind and 1 / n.SCALE_MISS < piece.unit / hole.unit < n.SCALE_MISS
        return alike and piece.is_painted

    return [own for own in group if own in kept or not any(stands_for(own, piece) for piece in spare)]
