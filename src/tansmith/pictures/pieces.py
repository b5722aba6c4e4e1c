"""Regions that have the shapes of a set's pieces, though their tips are worn or a finger covers some."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import cv2
import numpy as np
import shapely

from tansmith import _kernel
from tansmith.model.geometry import Ring, unit_of
from tansmith.model.sets import PieceSet
from tansmith.pictures import numbers as n
from tansmith.pictures.layers import Pixels, View
from tansmith.pictures.polygons import Corners, Shape, area_of, as_corners, middle, polygon_of, thickness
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
    handed: bool  # it differs from its mirror image


@dataclass(frozen=True, eq=False)
class Seen:
    """A polygon in the picture, taken as a piece."""

    view: View
    kind: Kind
    outline: Corners  # with its worn tips put back
    shape: Shape  # the same, which the kinds that it may be have in common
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
        miss, _ = _kernel.laid_on(corners, [z.conjugate() for z in corners[::-1]], False)
        handed = not math.isclose(miss, 0, abs_tol=1e-6)
        kinds.append(Kind(tuple(places), corners, round(shape.area, 6), thickness(shape), convex, handed))
    return kinds


def as_pieces(region: Region, kinds: Sequence[Kind]) -> Iterator[Seen]:
    """Each piece that a region could be, at some scale."""
    whole = region.area / max(kind.area for kind in kinds) / unit_of(1) ** 2
    if region.net < n.PIECE_COVER * region.outer or whole > n.SCALE_MISS**2 * region.view.area:
        return
    for sides in dict.fromkeys((len(kind.corners), kind.convex) for kind in kinds):
        if found := _with_sides(region, *sides):
            alike = [kind for kind in kinds if (len(kind.corners), kind.convex) == sides]
            yield from taken_as(alike, region.view, *found, region)


def taken_as(
    kinds: Sequence[Kind], view: View, outline: Corners, doubt: float, region: Region | None
) -> Iterator[Seen]:
    """An outline as a piece of each kind whose shape it has. `doubt` adds to its miss."""
    area, shape = area_of(outline), None
    for kind in kinds:
        if len(outline) == len(kind.corners) and area > 0:
            miss, spokes = _kernel.laid_on(kind.corners, outline, kind.handed)
            if (miss := miss / math.sqrt(area)) <= n.PIECE_MISS:
                if shape is None and not (shape := polygon_of(outline)).is_valid:
                    return
                yield Seen(view, kind, outline, shape, as_corners(spokes), miss + doubt, region)


def _with_sides(region: Region, count: int, convex: bool) -> tuple[Corners, float] | None:
    """The polygon of so many sides that a region is most of, and half the share by which they differ."""
    contour, size, step = region.contour, math.sqrt(region.outer), region.view.step
    inner = cv2.contourArea(contour)
    if convex and inner < n.PIECE_COVER * cv2.contourArea(contour := cv2.convexHull(contour)):
        return None
    ring = (cv2.approxPolyDP(contour, max(1, n.COARSE * size), True)[:, 0] @ (1, 1j)).tolist()
    fewer, change = _kernel.reduced(ring if area_of(ring) > 0 else ring[::-1], count)
    ring = as_corners(fewer)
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
    twins: set[int] = set()
    for kind in {piece.kind for piece in seen}:
        own = np.flatnonzero([piece.kind is kind for piece in seen])
        one, other = shapely.STRtree(shapes[own]).query(shapely.centroid(shapes[own]), predicate="within")
        one, other = one[one < other], other[one < other]
        outlines, units = np.array([seen[k].outline for k in own]), np.array([seen[k].unit for k in own])
        misses = abs(outlines[one, :, None] - outlines[other, None]).min(axis=1).max(axis=1)
        twins.update(own[other[misses < n.TOUCHING * units[one]]].tolist())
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
