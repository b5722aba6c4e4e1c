"""What may be a figure: a whole set of pieces, or regions of one layer that lie near each other."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely

from tansmith.model.geometry import Bounds, Ring, unit_of
from tansmith.model.sets import PieceSet
from tansmith.pictures import numbers as n
from tansmith.pictures.layers import Pixels, View
from tansmith.pictures.pieces import Seen, scale_of
from tansmith.pictures.polygons import Shape, filled, grown, sealed, union
from tansmith.pictures.regions import Region
from tansmith.pictures.seams import seam_width, silhouettes
from tansmith.pictures.tracing import painted, stroke_depth
from tansmith.solving.evidence import BARE


@dataclass(eq=False)
class Candidate:
    view: View
    regions: Sequence[Region] = ()
    pieces: Sequence[Seen] = ()  # or else the whole set, in its order
    gap: float = 0  # in units: the widest that joins its regions
    room: float = math.inf  # and how far off the nearest other region of its layer is

    @cached_property
    def area(self) -> float:
        if self.pieces:
            return scale_of(self.pieces)[0] ** 2 / unit_of(1) ** 2
        return sum(r.solid.area * r.net / r.outer for r in self.regions)

    @property
    def unit(self) -> float:
        return unit_of(self.area)

    @cached_property
    def solid(self) -> Shape:
        """The room that it takes up."""
        return union([region.solid for region in self.regions] + [piece.shape for piece in self.pieces])

    @cached_property
    def box(self) -> Bounds:
        return self.solid.bounds

    @cached_property
    def corners(self) -> int:
        return sum(region.corners + region.inner_corners for region in self.regions)

    @property
    def bare(self) -> bool:
        return not self.pieces and self.corners <= BARE

    @property
    def has_bare_rim(self) -> bool:
        """Whatever holes it has."""
        return 0 < sum(region.corners for region in self.regions) <= BARE

    @property
    def is_few_boxes(self) -> bool:
        """Whether it is a few bare shapes that lie apart, as a phone and a note do."""
        few = 1 < len(self.regions) <= n.MOST_QUADS and self.gap > n.TOUCHING
        return few and all(region.corners + region.inner_corners <= BARE for region in self.regions)

    @property
    def cut(self) -> bool:
        return any(region.borders for region in self.regions)

    @property
    def is_margin(self) -> bool:
        return any(region.is_margin for region in self.regions)

    @property
    def stable(self) -> bool:
        return all(region.stable for region in self.regions)

    @cached_property
    def colour(self) -> Pixels:
        return self.pieces[0].colour if self.pieces else max(self.regions, key=lambda r: r.area).colour

    @cached_property
    def promise(self) -> float:
        """How likely it is to be a figure, before any piece is tried. Each doubt halves it."""
        if self.pieces:
            return 2
        own = sum(region.promise * region.area for region in self.regions) / sum(r.area for r in self.regions)
        doubts = self.cut + int(any(region.inner_corners > 2 * region.corners for region in self.regions))
        doubts += sum(region.corners == BARE for region in self.regions) > n.MOST_QUADS
        outline = sum(len(ring) for r in self.regions for ring in (r.contour, *r.holes)) * self.view.step
        doubts += 2 * (2 * self.area / outline < n.THIN * self.unit)
        crowded = max(0, 1 - (self.room - self.gap) / n.NEIGHBOURS)
        return float(own / (1 + crowded) / (1 + max(0, self.gap - n.DETACHED)) / 2**doubts)

    @property
    def is_plain(self) -> bool:
        """Whether it looks like a figure with nothing to compare it to."""
        return self.promise > n.PLAIN_PROMISE and self.corners > n.PLAIN_CORNERS

    def has_scale_of(self, other: Candidate) -> bool:
        return 1 / n.PEERS < self.area / other.area < n.PEERS

    def has_colour_of(self, other: Candidate) -> bool:
        return bool(abs(self.colour - other.colour).max() < n.PEER_COLOUR)

    def readings(self) -> Iterator[tuple[Shape, tuple[Ring, ...]]]:
        """Silhouettes that it may show, the likeliest first, each with its pieces if they are seen."""
        if self.pieces:
            yield from self._covers()
            return
        shape = union(region.shape for region in self.regions)
        if shape.area < n.LEAST_FIGURE:
            return
        stroke = stroke_depth(shape, self.view.full)
        if enclosed := [cell for region in self.regions for cell in region.enclosed]:
            shape -= union(enclosed)
        for silhouette in silhouettes(shape, stroke):
            yield silhouette, ()
            # Where sides are drawn, a piece of the ground's colour looks like a hole.
            if (stroke > 0 or enclosed) and (whole := filled(silhouette)).area > silhouette.area + 1:
                yield whole, ()

    def _covers(self) -> Iterator[tuple[Shape, tuple[Ring, ...]]]:
        """Pieces with their seams closed, and failing that each as it lies."""
        unit, margin = scale_of(self.pieces)
        seam = seam_width(self.solid, unit)
        for growth, closing in ((seam / 2, seam / 2 + 1), (margin, n.TOUCHING * unit), (margin, 1)):
            whole = sealed(union(grown(piece.shape, growth) for piece in self.pieces), closing)
            whole = self.view.clipped(next(silhouettes(whole, 0), whole).simplify(n.WOBBLE))
            yield whole, tuple(piece.corners(unit_of(whole.area)) for piece in self.pieces)


def groups_in(
    view: View, regions: Sequence[Region], piece_set: PieceSet, known: set[frozenset[Region]]
) -> Iterator[Candidate]:
    """Each region of a layer alone, and each group that forms as nearer regions are joined before farther.

    The groups in `known` are left out, and these are added to it.
    """
    least = n.LEAST_PART * min(piece.area for piece in piece_set.pieces) / piece_set.area
    corners = sum(len(piece.corners) for piece in piece_set.pieces)
    regions = [r for r in regions if r.straight and r.corners <= n.LONE_CORNERS * corners and not r.is_ground]
    regions = [region for region in regions if not region.solid.is_empty]
    areas = np.array([region.area for region in regions])

    def candidate(members: list[int], gap: float, room: float) -> Iterator[Candidate]:
        if len(members) > 1 and room < n.APART * gap + n.WOBBLE:
            return
        key = frozenset(regions[k] for k in members)
        if key in known or sum(region.area for region in key) <= n.LEAST_FIGURE:
            return
        known.add(key)
        colours = (
            [regions[k].colour for k in members] if 1 < len(members) <= 2 * len(piece_set.pieces) else []
        )
        if colours and np.ptp(colours, axis=0).max() > n.GROUND_MISS:  # edges enclose holes as they do paint
            members = [members[k] for k in painted([regions[k].solid for k in members], colours, view.full)]
        whole = areas[members].sum()
        parts, unit = [regions[k] for k in sorted(members) if areas[k] > least * whole], unit_of(whole)
        plausible = whole > n.LEAST_FIGURE and 0 < len(parts) <= len(piece_set.pieces)
        simple = len(parts) == 1 or sum(part.corners for part in parts) <= n.SPARE_CORNERS * corners
        if plausible and simple:
            yield Candidate(view, parts, gap=gap / unit, room=room / unit)

    groups = [([k], 0.0) for k in range(len(regions))]
    for gap, one, other in _gaps(regions, least):
        if groups[one] is not groups[other]:
            yield from candidate(*groups[one], gap)
            yield from candidate(*groups[other], gap)
            joined = groups[one][0] + groups[other][0], gap
            for k in joined[0]:
                groups[k] = joined
    for group in {id(group): group for group in groups}.values():
        yield from candidate(*group, math.inf)


def _gaps(regions: Sequence[Region], least: float) -> list[tuple[float, int, int]]:
    """Between regions that might be parts of one figure, the narrowest first."""
    if len(regions) < 2:
        return []
    shapes, areas = np.array([r.solid for r in regions], object), np.array([r.area for r in regions])
    reach = n.FARTHEST * np.sqrt(areas)[:, None] * (-1, -1, 1, 1)
    a, b = shapely.STRtree(shapes).query(shapely.box(*(shapely.bounds(shapes) + reach).T))
    pairs = (a != b) & (areas[a] >= areas[b]) & (areas[b] > least * areas[a])
    a, b = a[pairs], b[pairs]
    gaps, centres = shapely.distance(shapes[a], shapes[b]), shapely.point_on_surface(shapes)
    beside = ~(shapely.covers(shapes[a], centres[b]) | shapely.covers(shapes[b], centres[a]))  # not on a card
    return sorted(zip(gaps[beside].tolist(), a[beside].tolist(), b[beside].tolist(), strict=True))
