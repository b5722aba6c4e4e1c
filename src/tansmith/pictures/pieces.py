"""Regions that have the shapes of a set's pieces, though their tips are worn or a finger covers some."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import cv2
import numpy as np
import shapely

from tansmith.model.geometry import Ring, unit_of
from tansmith.model.sets import PieceSet
from tansmith.pictures import numbers as n
from tansmith.pictures.layers import Pixels, View
from tansmith.pictures.polygons import Corners, Shape, area_of, middle, polygon_of, reduced
from tansmith.pictures.regions import Region
from tansmith.pictures.tracing import colours_at, ground_round, is_ground, snapped


@dataclass(frozen=True, eq=False)
class Kind:
    """Pieces that can stand in for each other."""

    places: tuple[int, ...]  # in the set
    corners: Corners  # in units, about their mean
    area: float
    inradius: float
    convex: bool
    faces: int  # 2 if it differs from its mirror image


@dataclass(frozen=True, eq=False)
class Seen:
    """A polygon in the picture, taken as a piece."""

    view: View
    kind: Kind
    outline: Corners  # with its worn tips put back
    spokes: Corners  # from its centre to the true piece's corners, for a unit of 1
    miss: float  # in sizes
    region: Region | None = None  # or else it was found along edges

    @cached_property
    def centre(self) -> complex:
        return sum(self.outline) / len(self.outline)

    @cached_property
    def unit(self) -> float:
        return math.sqrt(area_of(self.outline) / self.kind.area)

    @cached_property
    def shape(self) -> Shape:
        return polygon_of(self.outline)

    @cached_property
    def colour(self) -> Pixels:
        halfway = (np.array(self.outline) + self.centre) / 2
        return middle(colours_at(self.view.full, np.append(halfway, self.centre)))

    @property
    def is_painted(self) -> bool:
        return not is_ground(self.colour, ground_round(self.shape, self.view.full))

    @property
    def stable(self) -> bool:
        return self.region is not None and self.region.stable

    def corners(self, unit: float) -> Ring:
        return tuple((z.real, z.imag) for z in (self.centre + unit * spoke for spoke in self.spokes))


@lru_cache(maxsize=16)
def kinds_of(piece_set: PieceSet) -> list[Kind]:
    found: dict[tuple[float, ...], list[int]] = {}
    rings = [np.array(piece.corners) @ (1, 1j) / piece_set.unit for piece in piece_set.pieces]
    for k, ring in enumerate(rings):
        found.setdefault(tuple(np.sort(abs(ring - ring[:, None]), axis=None).round(4)), []).append(k)
    kinds = []
    for places in found.values():
        corners = (rings[places[0]] - rings[places[0]].mean()).tolist()
        shape = polygon_of(corners)
        convex = math.isclose(shape.area, shape.convex_hull.area)
        kind = Kind(tuple(places), corners, round(shape.area, 6), 2 * shape.area / shape.length, convex, 1)
        miss = min(match[0] for match in _matches([z.conjugate() for z in corners[::-1]], kind))
        kinds.append(kind if math.isclose(miss, 0, abs_tol=1e-6) else replace(kind, faces=2))
    return kinds


def as_pieces(region: Region, kinds: Sequence[Kind]) -> Iterator[Seen]:
    """Each piece that a region could be, at some scale."""
    whole = region.area / max(kind.area for kind in kinds) / unit_of(1) ** 2
    if region.net < n.PIECE_COVER * region.outer or whole > n.SCALE_MISS**2 * region.view.area:
        return
    outlines: dict[tuple[int, bool], tuple[Corners, float] | None] = {}
    for kind in kinds:
        key = len(kind.corners), kind.convex
        if key not in outlines:
            outlines[key] = with_sides(region, *key)
        if (found := outlines[key]) and (piece := taken_as(kind, region.view, *found, region)):
            yield piece


def taken_as(kind: Kind, view: View, outline: Corners, doubt: float, region: Region | None) -> Seen | None:
    """An outline as a piece of one kind, if it has that shape. `doubt` adds to its miss."""
    centre, area = sum(outline) / len(outline), area_of(outline)
    if len(outline) != len(kind.corners) or area <= 0:
        return None
    spread = sum(abs(z - centre) ** 2 for z in outline) / area * kind.area
    if not 1 / n.SCALE_MISS**2 < spread / sum(abs(w) ** 2 for w in kind.corners) < n.SCALE_MISS**2:
        return None  # the match is slow, and would only say the same
    miss, turn, own = min(_matches([z - centre for z in outline], kind), key=lambda match: match[0])
    miss /= math.sqrt(area)
    if miss > n.PIECE_MISS or not polygon_of(outline).is_valid:
        return None
    return Seen(view, kind, outline, [w * turn / abs(turn) for w in own], miss + doubt, region)


def _matches(corners: Corners, kind: Kind) -> Iterator[tuple[float, complex, Corners]]:
    """Each way to lay a piece on corners about their mean: how far it misses, its turn, and its face."""
    mirrored = [corner.conjugate() for corner in kind.corners]
    spread = sum(abs(w) ** 2 for w in mirrored)
    for own, ring in ((kind.corners, corners), (mirrored, corners[::-1]))[: kind.faces]:
        for k in range(len(ring)):
            pairs = list(zip(own, ring[k:] + ring[:k], strict=True))
            turn = sum(z * w.conjugate() for w, z in pairs) / spread or 1
            yield sum(abs(z - turn * w) for w, z in pairs) / len(ring), turn, own


def with_sides(region: Region, count: int, convex: bool) -> tuple[Corners, float] | None:
    """The polygon of so many sides that a region is most of, and half the share by which they differ."""
    contour, size, step = region.contour, math.sqrt(region.outer), region.view.step
    inner = cv2.contourArea(contour)
    if convex and inner < n.PIECE_COVER * cv2.contourArea(contour := cv2.convexHull(contour)):
        return None
    ring = (cv2.approxPolyDP(contour, max(1, n.COARSE * size), True)[:, 0] @ (1, 1j)).tolist()
    ring, change = reduced(ring if area_of(ring) > 0 else ring[::-1], count)
    if len(ring) != count or change > (1 - n.PIECE_COVER) * inner:
        return None
    differs = abs(1 - inner / area_of(ring))
    if differs > 1 - n.PIECE_COVER:
        return None
    ring = [(z + 0.5 + 0.5j) * step for z in ring]
    reach = max(n.SNAP, n.PIECE_SNAP * size) * step
    return snapped(ring, region.view.full, (region.layer.inset + 0.5) * step, reach, n.FACE_EDGE), differs / 2


def distinct(seen: Sequence[Seen]) -> list[Seen]:
    """The clearest of those that are one piece in several layers."""
    seen = sorted(seen, key=lambda piece: piece.miss - n.PIECE_MISS * piece.stable)[: n.MOST_PIECES_SEEN]
    shapes = np.array([piece.shape for piece in seen], object)
    one, other = shapely.STRtree(shapes).query(shapely.centroid(shapes), predicate="within")
    twins = {
        b
        for a, b in zip(one.tolist(), other.tolist(), strict=True)
        if a < b
        and seen[a].kind is seen[b].kind
        and all(min(abs(z - w) for w in seen[a].outline) < n.TOUCHING * seen[a].unit for z in seen[b].outline)
    }
    return [piece for k, piece in enumerate(seen) if k not in twins]


def scale_of(pieces: Sequence[Seen]) -> tuple[float, float]:
    """The unit in pixels, and the margin by which every piece shows smaller than it is."""
    own = np.array([piece.kind.inradius for piece in pieces])
    shown = own * [piece.unit for piece in pieces]
    margin = 0.0
    if own.max() > n.SCALE_MISS * own.min():
        unit, less = np.polyfit(own, shown, 1)
        margin = float(np.clip(-less, -n.HAIRLINE * unit, n.WIDEST_SEAM / 2 * unit))
    return float((shown + margin).sum() / own.sum()), margin
