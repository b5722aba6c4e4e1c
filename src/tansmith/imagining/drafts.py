"""Imitations of a word's silhouettes, and their variants: what the judges choose among."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from shapely import Polygon, union_all
from shapely.geometry.base import BaseGeometry

from tansmith import _kernel
from tansmith.imagining.portraits import Pieces
from tansmith.making.generator import Made, kit_of
from tansmith.making.measures import MEASURES
from tansmith.model.figure import Figure
from tansmith.model.geometry import Ring
from tansmith.model.sets import PieceSet

_POPULATION = 10
_STEPS_A_CHILD, _STEPS_A_VARIANT = 5, 30
_MOST_SHARED = 0.91  # of their area, by two figures that count as unlike
_SLACK = 0.2  # of likeness, that a variant may lose
_LIMBS, _DESIGNED = 1, 0.25  # the merit of an empty hull, and of a silhouette that was drawn as a tangram


@dataclass(frozen=True)
class Draft:
    id: int
    pieces: list[Ring]  # lying on the silhouette
    merit: float  # its likeness to the silhouette, and the promise of that
    imitation: Imitation

    @cached_property
    def shape(self) -> BaseGeometry:
        return union_all([Polygon(ring) for ring in self.pieces], grid_size=1e-4)

    def copies(self, other: BaseGeometry) -> bool:
        """Whether it is much the same as another shape of its area, as they lie."""
        return bool(self.shape.intersection(other).area > _MOST_SHARED * other.area)


class Imitation(ABC):
    """One search for figures like a silhouette. Without `copying`, none may be much the same as it."""

    def __init__(self, silhouette: Figure, copying: bool) -> None:
        self.silhouette, self._copying = silhouette, copying
        # A blob is the easiest thing to imitate and the hardest to name.
        hollowness = 1 - silhouette.area / silhouette.shape.convex_hull.area
        self._promise = _LIMBS * hollowness + (0 if copying else _DESIGNED)

    @abstractmethod
    def drafts(self, effort: int, kept: int) -> list[Draft]:
        """Goes on for as long as evolution takes over that many children, and gives the best."""

    @abstractmethod
    def variants(self, parent: Pieces, count: int) -> list[Draft]: ...

    def _drafted(self, found: Iterable[tuple[Made, float]]) -> list[Draft]:
        return [Draft(*made, likeness + self._promise, self) for made, likeness in found]


def imitations(
    silhouette: Figure, piece_set: PieceSet, flips: bool, seed: int, copying: bool
) -> list[Imitation]:
    loose, firm = (kit_of(piece_set, (flips, points, True, False)) for points in (True, False))
    if loose.can_sketch:
        return [_Sketching(silhouette, copying, loose, seed % 2**64)]
    return [_Breeding(silhouette, copying, kit, seed % 2**64) for kit in (firm, loose)]


class _Sketching(Imitation):
    """Upright and clean, but only for convex pieces with angles in steps of 45°."""

    def __init__(self, silhouette: Figure, copying: bool, kit: _kernel.Kit, seed: int) -> None:
        super().__init__(silhouette, copying)
        self._sketcher = _kernel.Sketcher(kit, silhouette.rings, 1 if copying else _MOST_SHARED, seed)

    def drafts(self, effort: int, kept: int) -> list[Draft]:
        return self._drafted(self._sketcher.sketch(_STEPS_A_CHILD * effort, kept))

    def variants(self, parent: Pieces, count: int) -> list[Draft]:
        return self._drafted(self._sketcher.vary(parent, _STEPS_A_VARIANT * count, count, _SLACK))


class _Breeding(Imitation):
    """By evolution, which takes any set."""

    def __init__(self, silhouette: Figure, copying: bool, kit: _kernel.Kit, seed: int) -> None:
        super().__init__(silhouette, copying)
        self._evolution = _kernel.Evolution(
            kit, [0] * len(MEASURES), silhouette.rings, None, True, (), False, (), (), seed, _POPULATION
        )

    def drafts(self, effort: int, kept: int) -> list[Draft]:
        self._evolution.breed(effort)
        return self._allowed(self._evolution.best(kept))

    def variants(self, parent: Pieces, count: int) -> list[Draft]:
        return self._allowed(self._evolution.variants(parent, count, _SLACK))

    def _allowed(self, found: Iterable[tuple[Made, float]]) -> list[Draft]:
        return [one for one in self._drafted(found) if self._copying or not one.copies(self.silhouette.shape)]
