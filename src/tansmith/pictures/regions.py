"""The regions of every layer. One that many layers show is kept once, as the layer shows it best."""

from __future__ import annotations

import cmath
import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

import cv2
import numpy as np

from tansmith import _kernel
from tansmith.model.geometry import sides_of, unit_of
from tansmith.pictures import numbers as n
from tansmith.pictures.layers import Layer, Pixels, View
from tansmith.pictures.polygons import Shape, middle, polygon_of, union
from tansmith.pictures.tracing import ground_round, is_ground, traced

_TILE = 8  # pixels, for looking up regions by their centres


@dataclass(eq=False)
class Region:
    """Its contours are in the view's pixels, and its shape in the picture's."""

    view: View
    layer: Layer
    contour: Pixels
    holes: list[Pixels]
    cells: list[Pixels]  # that it encloses, if it is a line drawing
    outer: float  # the area inside its contour
    net: float  # and that less its holes
    centre: complex
    strength: float  # of the edge along its contour
    layers: int = 1  # that show it

    @property
    def area(self) -> float:
        return self.net * self.view.step**2

    @cached_property
    def box(self) -> tuple[float, float, float, float]:
        left, top, width, height = cv2.boundingRect(self.contour)
        inset, step = self.layer.inset, self.view.step
        return (
            (left - inset) * step,
            (top - inset) * step,
            (left + width + inset) * step,
            (top + height + inset) * step,
        )

    @cached_property
    def borders(self) -> int:
        """How many sides of the picture it reaches."""
        (left, top, right, bottom), (rows, columns) = self.box, self.view.full.shape[:2]
        near = 2 * self.view.step
        return sum(gap < near for gap in (left, top, columns - right, rows - bottom))

    @cached_property
    def _coarse(self) -> tuple[int, float, float]:
        size = math.sqrt(self.outer)
        points = cv2.approxPolyDP(self.contour, max(n.THINNEST, n.COARSE * size), True)[:, 0].tolist()
        runs = [complex(x - u, y - v) for (u, v), (x, y) in sides_of(points)]
        long = [run for run in runs if abs(run) > n.LONG_SIDE * size]
        if len(long) < 3:
            return len(runs), 0, 0
        turns = [abs(cmath.phase(run / last)) for last, run in itertools.pairwise([long[-1], *long, long[0]])]
        straight = sum(
            abs(run)
            for run, ends in zip(long, itertools.pairwise(turns), strict=True)
            if max(ends) > n.SHARP_TURN or abs(run) > n.WHOLE_SIDE * size
        )
        sharp = sum(turn > n.SHARP_TURN for turn in turns[1:])
        return sharp, straight / sum(map(abs, runs)), fmean(math.cos(4 * turn) ** 2 for turn in turns[1:])

    @property
    def corners(self) -> int:
        """Of those that show at a glance."""
        return self._coarse[0]

    @property
    def straight(self) -> bool:
        """Whether long sides and sharp turns make up its outline."""
        _, straight, square = self._coarse
        return self.corners >= 3 and (straight if self.stable else straight * square) > n.STRAIGHT

    @cached_property
    def inner_corners(self) -> int:
        coarse = max(n.THINNEST, n.COARSE * math.sqrt(self.outer))
        return sum(len(cv2.approxPolyDP(hole, coarse, True)) for hole in self.holes)

    @property
    def promise(self) -> float:
        """From 0 to 1, the more its outline is long sides that turn by multiples of 45°."""
        return self._coarse[1] * (1 + self._coarse[2]) / 2

    @property
    def stable(self) -> bool:
        """Whether many layers show it, as they do not show a chance contour of shading or grain."""
        return self.layers >= n.STABLE

    @cached_property
    def solid(self) -> Shape:
        """Its shape with the holes filled."""
        shape = self._traced(self.contour)
        return self.view.clipped(shape) if self.borders else shape

    @cached_property
    def shape(self) -> Shape:
        return self.solid - union(map(self._traced, self.holes)) if self.holes else self.solid

    @cached_property
    def enclosed(self) -> list[Shape]:
        """The cells of a drawing that have no side on its outline. Unless seams are drawn, they are holes."""
        if len(self.cells) < 2:
            return []
        unit = unit_of(self.area)
        rim = self.solid.boundary.buffer(n.WIDEST_STROKE * unit, quad_segs=1)
        cells = (self._traced(cell) for cell in self.cells)
        return [c for c in cells if c.area and (c.boundary & rim).length < c.length * n.ON_OUTLINE]

    def _traced(self, contour: Pixels) -> Shape:
        return traced(contour, self.layer, self.view, math.sqrt(self.outer), bool(self.cells))

    @cached_property
    def _sample(self) -> tuple[Pixels, Pixels]:
        """The rows and columns of some pixels in it."""
        left, top, width, height = cv2.boundingRect(self.contour)
        step = math.ceil(math.sqrt(self.net) / n.COLOUR_SAMPLES)
        mask = np.zeros((height // step + 1, width // step + 1), np.uint8)
        cv2.fillPoly(mask, [(ring - (left, top)) // step for ring in (self.contour, *self.holes)], (1,))
        rows, columns = np.nonzero(mask)
        return top + np.minimum(rows * step, height - 1), left + np.minimum(columns * step, width - 1)

    @cached_property
    def colour(self) -> Pixels:
        return middle(self.view.pixels[self._sample])

    @cached_property
    def is_margin(self) -> bool:
        """Whether it reaches the border, and has the colour of the likeliest ground."""
        return bool(self.borders and middle(self.view.ink[self._sample]) < self.view.faintest)

    @property
    def is_unpainted(self) -> bool:
        rim = polygon_of((cv2.convexHull(self.contour)[:, 0] @ (1, 1j) * self.view.step).tolist())
        return is_ground(self.colour, ground_round(rim, self.view.full))

    @property
    def is_ground(self) -> bool:
        return self.borders == 4 and bool(self.holes) and self.is_margin


class Regions:
    """All that have been proposed."""

    def __init__(self) -> None:
        self.all: list[Region] = []
        self.first: list[Region] = []  # those of the plainest layer, the largest first
        self._tiles: dict[tuple[int, int], list[int]] = defaultdict(list)  # with those of the tiles round

    def add(self, view: View, layers: Iterable[Layer]) -> list[list[Region]]:
        """Takes in the regions of some layers, and gives those that each holds."""
        settled = len(self.all)
        places = [tuple(self._place(r, settled) for r in _regions_of(view, layer)) for layer in layers]
        if len(places) == 1:  # nothing can be said against those of a lone layer
            for region in self.all[settled:]:
                region.layers = n.STABLE
            self.first = self.first if view.blur else self.all[settled:]
        least = n.LEAST_UNSTABLE * view.edges.size
        kept = [region.stable or region.net > least for region in self.all]
        return [[self.all[k] for k in dict.fromkeys(layer) if kept[k]] for layer in dict.fromkeys(places)]

    def _place(self, region: Region, settled: int) -> int:
        x, y = int(region.centre.real) // _TILE, int(region.centre.imag) // _TILE
        reach = len(region.contour)  # the area that a shift of one pixel adds
        drift = 1 + n.DRIFT * math.sqrt(region.outer)
        for k in self._tiles[x, y]:
            old = self.all[k]
            if (
                abs(old.centre - region.centre) < drift
                and max(abs(old.outer - region.outer), abs(old.net - region.net)) < n.SHIFT * reach
                and abs(len(old.contour) - reach)
                < n.LEAST_CONTOUR + n.RAGGED * reach + 4 * math.pi * abs(region.layer.inset)
                and old.view is region.view
            ):
                old.layers = region.layers = old.layers + 1
                if region.strength > old.strength and k >= settled:
                    self.all[k] = region
                return k
        for tile in itertools.product((x - 1, x, x + 1), (y - 1, y, y + 1)):
            self._tiles[tile].append(len(self.all))
        self.all.append(region)
        return len(self.all) - 1


def _regions_of(view: View, layer: Layer) -> Iterator[Region]:
    mask = cv2.threshold(layer.plane, layer.level, 1, cv2.THRESH_BINARY)[1]
    rows = mask[::8]
    if np.count_nonzero(rows[:, 1:] != rows[:, :-1]) > n.BUSIEST * rows.size + n.FEW_CHANGES:
        return
    contours, family = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    if not contours:
        return
    parents = family[0, :, 3].astype(int)
    lengths, table = np.fromiter(map(len, contours), np.int64), np.empty((len(contours), 5))
    _kernel.measure_contours(np.concatenate(contours), lengths, view.edges, view.faintest, table)
    inner, _, _, edged, _ = table.T
    # A contour runs through the middles of a region's outermost pixels.
    areas = inner + np.where(parents < 0, lengths, -lengths) * (0.5 + layer.inset)
    holed = np.flatnonzero((parents >= 0) & (areas > n.LEAST_HOLE * areas[parents]))
    nets = areas - np.bincount(parents[holed], areas[holed], len(areas))
    thickness = 2 * nets / (lengths + np.bincount(parents[holed], lengths[holed], len(areas)))
    drawn = (thickness < n.LINE * np.sqrt(abs(areas))) & (nets < areas / 2) & (areas > n.LEAST_FIGURE)
    nets = np.where(drawn, areas, nets)
    plump = np.where(drawn, 2 * areas / lengths, thickness) > np.maximum(
        n.THINNEST, n.LINE * np.sqrt(abs(nets))
    )
    plump &= drawn | (layer.inset >= 0)
    kept = np.flatnonzero((parents < 0) & (nets > n.LEAST_PIECE) & plump & (lengths > n.LEAST_CONTOUR))
    kept = kept[np.argsort(-nets[kept])[: n.MOST_REGIONS]]
    kept = kept[(inner[kept] > 0) & ((edged[kept] >= n.EDGED) | bool(layer.inset))]
    holes_of = defaultdict(list)
    for hole, parent in zip(holed.tolist(), parents[holed].tolist(), strict=True):
        holes_of[parent].append(contours[hole])
    for k, (_, x, y, _, strength) in zip(kept.tolist(), table[kept].tolist(), strict=True):
        holes, cells = ([], holes_of[k]) if drawn[k] else (holes_of[k], [])
        measures = areas.item(k), nets.item(k), complex(x, y), 0 if layer.inset else strength
        region = Region(view, layer, contours[k], holes, cells, *measures)
        if layer.inset >= 0 or region.is_unpainted:  # edges alone do not tell paint from holes
            yield region
