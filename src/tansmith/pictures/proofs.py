"""How surely a group of a vector drawing's blots is a figure, as solving and fitting show."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from enum import IntEnum

import shapely

from tansmith.model.arrangement import Arrangement
from tansmith.model.figure import Figure
from tansmith.model.geometry import unit_of
from tansmith.model.sets import PieceSet
from tansmith.model.welding import parts_of
from tansmith.pictures.blots import Blot, Group, closed, is_bare, is_convex
from tansmith.pictures.polygons import polygons_in
from tansmith.solving.exact import answer_within
from tansmith.solving.fitting import LEAST_FIT, best_fit

_CONVINCING = 0.985  # a fit that a shape is unlikely to reach by chance
_FEWEST_CORNERS = 7  # of a figure that proves itself
_BAR = 40  # perimeter² over area, past which a convex shape is a bar; a 1×4 strip has 25
_MOST_MISSES = 5  # fits that fail, beyond those that succeed; each is far slower than one that does
_STEPS = 1e6  # for one search or fit, and not seconds, since a busy machine must not change what is found


class Proof(IntEnum):
    NONE = 0
    ROUGH = 1  # it fits, but no better than a shape might by chance
    BARE = 2  # it is a triangle or a box
    PLAIN = 3  # it is convex, or has few corners
    FULL = 4  # it is intricate, or is drawn as the pieces


class Prover:
    def __init__(self, piece_set: PieceSet) -> None:
        self.set = piece_set
        pieces = [shapely.Polygon(piece.corners) for piece in piece_set.pieces]
        self.smallest = 0.7 * min(piece.area for piece in pieces) / piece_set.area  # the share of any part
        self._shares = {0.0}  # of the whole area, that some of the pieces make
        for piece in pieces:
            self._shares |= {round(share + piece.area / piece_set.area, 2) for share in self._shares}
        self._widest = (
            max(shapely.maximum_inscribed_circle(piece).length for piece in pieces) / piece_set.unit
        )
        self._raggedest = 1.1 * sum(piece.length for piece in pieces) ** 2 / piece_set.area
        self._bar = max(_BAR, *(1.2 * piece.length**2 / piece.area for piece in pieces))
        self._fits: dict[tuple[str, int], tuple[Arrangement | None, float]] = {}

    def is_solid(self, blot: Blot) -> bool:
        """Whether pieces could make it: it is not round, a bar or a scribble."""
        outer = blot.outer
        if outer.is_empty or blot.is_round:
            return False
        return bool(outer.length**2 / outer.area < (self._bar if is_convex(outer) else self._raggedest))

    def may_fit(self, group: Group) -> bool:
        """What is quick to see, since a hopeless shape is the slowest to fit."""
        unit, outers = unit_of(group.area), [blot.outer for blot in group.blots]
        corners = (shapely.get_num_coordinates(shapely.simplify(outers, unit / 8)) - 1).sum()
        if len(outers) > len(self.set.pieces) + 1 or corners > 1.5 * sum(
            len(p.corners) for p in self.set.pieces
        ):
            return False
        if any(min(abs(blot.area / group.area - s) for s in self._shares) > 0.03 for blot in group.blots):
            return False
        room = shapely.length(shapely.maximum_inscribed_circle(outers, unit / 20))
        return bool(room.max() > 0.8 * self._widest * unit)

    def exact(self, figure: Figure) -> Arrangement | None:
        return answer_within(figure, self.set, _STEPS)

    def fitted(self, figure: Figure) -> tuple[Arrangement | None, float]:
        key = figure.id, round(100 * math.log(figure.area))  # letters come again and again
        hits = sum(fit >= LEAST_FIT for _, fit in self._fits.values())
        if key not in self._fits and len(self._fits) - hits < _MOST_MISSES + hits:
            self._fits[key] = None, 0
            for reading in _readings(figure):
                if (best := best_fit(reading, self.set, steps=_STEPS)).fit > self._fits[key][1]:
                    self._fits[key] = best.arrangement, best.fit
                if best.fit >= _CONVINCING:
                    break
        return self._fits.get(key, (None, 0))

    def proof(self, answer: Arrangement | None, fit: float, areas: Sequence[float]) -> Proof:
        """What an answer proves of the polygons, which have these areas."""
        if answer is None or fit < _CONVINCING:
            return Proof.ROUGH if fit >= LEAST_FIT else Proof.NONE
        if len(areas) == len(self.set.pieces):
            pairs = zip(sorted(areas), sorted(piece.area for piece in self.set.pieces), strict=True)
            if all(0.7 < area / sum(areas) / (own / self.set.area) < 1.3 for area, own in pairs):
                return Proof.FULL
        pieces = [shapely.Polygon(placement.corners) for placement in answer]
        unit = unit_of(sum(piece.area for piece in pieces))
        parts = polygons_in(closed(pieces, unit / 30))
        if all(map(is_bare, parts)):
            return Proof.BARE
        corners = sum(len(ring) for part in parts for ring in parts_of(part.simplify(unit / 10))[0])
        return Proof.FULL if corners >= _FEWEST_CORNERS and not all(map(is_convex, parts)) else Proof.PLAIN


def _readings(figure: Figure) -> Iterator[Figure]:
    """As artwork first, if it is any, since lines and pieces apart fit slowly as they are."""
    from tansmith.pictures.artwork import readings_of

    yield from readings_of(figure)[0]
    yield figure
