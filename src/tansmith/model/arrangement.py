"""Placements, and arrangements of them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from itertools import cycle
from typing import Any

from tansmith.model.figure import Figure
from tansmith.model.geometry import Point, Ring, closed, moved, signed_area
from tansmith.model.sketch import COLOURS, sketch


@dataclass(frozen=True, slots=True)
class Placement:
    """One piece moved, turned and perhaps flipped. From Tansmith, corner k is the piece's own corner k."""

    piece: str
    corners: Ring

    @property
    def area(self) -> float:
        return abs(signed_area(self.corners))

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        ring = self.corners if signed_area(self.corners) > 0 else self.corners[::-1]
        return {"type": "Polygon", "coordinates": [closed(ring)]}

    def _repr_svg_(self) -> str:
        return Arrangement((self,))._repr_svg_()


@dataclass(frozen=True, slots=True)
class Arrangement:
    """Placements that are meant not to overlap; `verify` tells whether they do."""

    placements: tuple[Placement, ...]
    _: KW_ONLY
    name: str = ""
    y_up: bool = False

    def __iter__(self) -> Iterator[Placement]:
        return iter(self.placements)

    def __len__(self) -> int:
        return len(self.placements)

    def __getitem__(self, index: int) -> Placement:
        return self.placements[index]

    @property
    def labels(self) -> tuple[str, ...]:
        return labels_of([placement.piece for placement in self])

    def figure(self) -> Figure:
        """The silhouette, with no trace of the seams."""
        return Figure.from_polygons([[p.corners] for p in self], name=self.name, y_up=self.y_up)

    def moved(
        self, *, turn: float = 0, scale: float = 1, mirror: bool = False, shift: Point = (0, 0)
    ) -> Arrangement:
        """A copy moved as `Figure.moved` moves a figure."""
        placements = (Placement(p.piece, moved(p.corners, turn, scale, mirror, shift)) for p in self)
        return replace(self, placements=tuple(placements))

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        features = [
            {"type": "Feature", "properties": {"piece": p.piece}, "geometry": p.__geo_interface__}
            for p in self
        ]
        return {"type": "FeatureCollection", "features": features}

    def _repr_svg_(self) -> str:
        return sketch([([p.corners], colour) for p, colour in zip(self, cycle(COLOURS))], self.y_up)


def labels_of(names: Sequence[str]) -> tuple[str, ...]:
    """Names that tell equal pieces apart: large1, large2, medium…"""
    total, seen = Counter(names), Counter[str]()
    labels = []
    for name in names:
        seen[name] += 1
        joint = "." if name[-1:].isdigit() else ""
        labels.append(f"{name}{joint}{seen[name]}" if total[name] > 1 else name)
    return tuple(labels)


def pieces_json(placements: Iterable[Placement]) -> list[dict[str, Any]]:
    """Placements as every command prints them."""
    return [{"piece": p.piece, "corners": p.corners} for p in placements]
