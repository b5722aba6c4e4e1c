"""Imitations of a word's silhouettes, and their variants: what the judges choose among."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from shapely import Polygon, union_all
from shapely.geometry.base import BaseGeometry

from tansmith import _kernel
from tansmith.making.generator import kit_of
from tansmith.making.measures import MEASURES
from tansmith.model.figure import Figure
from tansmith.model.geometry import Ring
from tansmith.model.sets import PieceSet

_POPULATION = 10
_MOST_SHARED = 0.87  # of their area, by two figures that count as unlike
_SLACK = 0.2  # of likeness, that a variant may lose


@dataclass(frozen=True)
class Draft:
    id: int
    pieces: list[Ring]  # lying on the silhouette
    likeness: float
    imitation: Imitation

    @cached_property
    def shape(self) -> BaseGeometry:
        return union_all([Polygon(ring) for ring in self.pieces], grid_size=1e-4)

    def copies(self, other: BaseGeometry) -> bool:
        """Whether it is much the same as another shape of its area, as they lie."""
        return bool(self.shape.intersection(other).area > _MOST_SHARED * other.area)


class Imitation:
    """One run of evolution towards a silhouette. With `points`, pieces may hang by a point."""

    def __init__(self, silhouette: Figure, piece_set: PieceSet, flips: bool, points: bool, seed: int) -> None:
        self.silhouette = silhouette
        kit, weights = kit_of(piece_set, (flips, points, True, False)), [0] * len(MEASURES)
        self._evolution = _kernel.Evolution(
            kit, weights, silhouette.rings, None, True, (), False, (), (), seed % 2**64, _POPULATION
        )

    def breed(self, children: int, kept: int) -> list[Draft]:
        """Goes on, and gives the best so far."""
        self._evolution.breed(children)
        return [Draft(*made, likeness, self) for made, likeness in self._evolution.best(kept)]

    def variants(self, draft: Draft, count: int) -> list[Draft]:
        found = self._evolution.variants(draft.pieces, count, _SLACK)
        return [Draft(*made, likeness, self) for made, likeness in found]
