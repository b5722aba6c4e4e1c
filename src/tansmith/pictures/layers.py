"""Many cheap ways to cut a picture in two. No one of them has to be right.

Ink is what differs from a ground, in any way or in tint alone, which shadows lack. Shades are the dark and
the light side of a grey, and hues the two sides of a colour. Cells are what edges enclose, once breaks of
some width are bridged, and drawings are those edges themselves.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray

from tansmith.pictures import numbers as n
from tansmith.pictures.polygons import Points, Shape, polygons_in, valid

Pixels = NDArray[Any]  # of bytes, with one channel or three
_FINE = 8  # levels a pixel, in a plane of distances


@dataclass(frozen=True)
class Layer:
    """The pixels where a plane is above a level."""

    plane: Pixels
    level: float
    inset: float = 0  # how far its regions stop short of their edges
    blur: float = 0  # and how far their corners are rounded


class View:
    """A picture as regions are proposed in it: not too large, and without its grain."""

    def __init__(self, pixels: Pixels, matte: tuple[int, int, int] | None = None, blur: float = 0) -> None:
        self.full, self.matte, self.blur = pixels, matte, blur
        self.area = pixels.shape[0] * pixels.shape[1]
        self.step = math.ceil(math.sqrt(self.area / n.PROPOSAL_PIXELS))
        self.pixels = _shrunk(pixels, self.step)
        self.edges = _edges(self.pixels)
        self.grain = _grain(self.edges)
        if self.step > 1 and not blur and self._is_print() and _is_in_thin_lines(pixels):
            self.step, self.pixels, self.edges = 1, pixels, _edges(pixels)
            self.grain = _grain(self.edges)
        self.grainy = self.grain > n.GRAINY
        if blur or self.grainy:
            self.pixels = cv2.GaussianBlur(
                self.pixels, (0, 0), blur or float(np.interp(self.grain, *n.SMOOTHING))
            )
            self.full = self.pixels if self.step == 1 else pixels
            self.edges = _edges(self.pixels)
            self.grain = _grain(self.edges)
        self.faintest = max(n.FAINTEST, n.ABOVE_GRAIN * self.grain)

    def _is_print(self) -> bool:
        """Whether it is made by a program, or is a clean scan of pale paper."""
        return not self.grain or (self.grain <= n.GRAINY and self.pixels[::9, ::9].mean() > n.PAPER)

    def from_afar(self) -> View:
        return View(self.full, self.matte, max(self.edges.shape) / n.AFAR)

    @cached_property
    def grounds(self) -> list[Pixels]:
        """For the likeliest grounds, a thumbnail of how each would look with nothing on it."""
        small = cv2.medianBlur(_shrunk(self.pixels, math.ceil(max(self.edges.shape) / n.THUMBNAIL)), 3)
        if self.matte:
            return [np.full_like(small, self.matte)]
        edges = _edges(small)
        even = edges <= max(n.FAINTEST, n.ABOVE_GRAIN * _grain(edges))
        count, labels = cv2.connectedComponents(even.view(np.uint8), connectivity=4)
        areas = np.bincount(labels.ravel(), minlength=count)
        rim = np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])
        shares = areas / labels.size + np.bincount(rim, minlength=count) / rim.size
        sums = np.stack([np.bincount(labels.ravel(), small[..., c].ravel(), count) for c in range(3)], 1)
        colours = sums / np.maximum(areas, 1)[:, None]
        shares[0] = 0
        weights = np.where(colours.min(axis=1) > n.PAPER, n.PAPER_WEIGHT, 1)
        grounds: list[Pixels] = []
        while len(grounds) < n.GROUNDS and shares.max() > (n.LEAST_GROUND if grounds else 0):
            alike = abs(colours - colours[np.argmax(shares * weights)]).max(axis=1) < n.FAINTEST
            alike &= shares > 0
            grounds.append(_spread(small, alike[labels]))
            shares[alike] = 0
        return grounds or [np.full_like(small, 255)]

    def plainest(self) -> Iterator[Layer]:
        """Halfway from the likeliest ground to the boldest ink, which is all that a clean picture needs."""
        yield Layer(self.ink, max(int(self.ink.max()) / 2, self.faintest))

    def others(self) -> Iterator[Layer]:
        grey = cv2.cvtColor(self.pixels, cv2.COLOR_RGB2GRAY)
        for k, thumbnail in enumerate(self.grounds):
            ground = self._enlarged(thumbnail)
            ink = _most(cv2.absdiff(self.pixels, ground)) if k else self.ink
            yield from self._ladder(ink, n.INK_LEVELS)
            lit = cv2.divide(grey, cv2.cvtColor(ground, cv2.COLOR_RGB2GRAY), scale=64)
            shaded = cv2.multiply(ground, cv2.merge([lit] * 3), scale=1 / 64)
            yield from self._ladder(_most(cv2.absdiff(self.pixels, shaded)), n.TINT_LEVELS)
        yield from self._ladder(grey, n.GREY_LEVELS)
        yield from self._ladder(cv2.bitwise_not(grey), [255 - level for level in n.GREY_LEVELS])
        for hue in cv2.split(cv2.cvtColor(self.pixels, cv2.COLOR_RGB2YCrCb))[1:]:
            for plane in (hue, cv2.bitwise_not(hue)):
                yield from self._ladder(plane, [128 + level for level in n.HUE_LEVELS])
        disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (n.RULE, n.RULE))
        for layer in self._ladder(cv2.morphologyEx(self.ink, cv2.MORPH_OPEN, disc), n.UNRULED_LEVELS):
            yield replace(layer, blur=n.RULE / 4)
        for times, gaps in n.GAPS.items():
            even = (self.edges < times * self.faintest).view(np.uint8)
            if not even.all():
                room = cv2.convertScaleAbs(cv2.distanceTransform(even, cv2.DIST_L2, 3), alpha=_FINE)
                for gap in gaps:
                    level, blur = _FINE * (gap + 0.5), (gap + 1) / 2
                    yield Layer(room, level, gap + 1, blur)
                    if gap:
                        yield Layer(cv2.bitwise_not(room), 255 - level, -gap - 1, blur)

    def clipped(self, shape: Shape) -> Shape:
        rows, columns = self.full.shape[:2]
        return valid(shapely.clip_by_rect(shape, 0, 0, columns, rows))

    def marks_in(self, shape: Shape) -> Points:
        """The places of the bold edges in a shape."""
        if shape.is_empty:
            return np.zeros(0, complex)
        left, top, right, bottom = np.clip(np.divide(shape.bounds, self.step), 0, None).astype(int).tolist()
        bold = self.edges[top : bottom + 1, left : right + 1] > n.BOLD * self.faintest
        if not bold.size:
            return np.zeros(0, complex)
        inside = np.zeros(bold.shape, np.uint8)
        cv2.fillPoly(inside, self._rings(shape), (1,), offset=(-left, -top))
        y, x = np.divmod(np.flatnonzero(bold & inside.view(bool)), bold.shape[1])
        return np.asarray((x + left + 0.5 + 1j * (y + top + 0.5)) * self.step)

    def holds_only(self, outlines: Sequence[Shape], solids: Sequence[Shape]) -> bool:
        """Whether only grain is left, away from the outlines of some shapes and the whole of others."""
        edges = self.edges.copy()
        for shape in solids:
            cv2.fillPoly(edges, self._rings(shape), (0,))
        rings = [ring for shape in (*outlines, *solids) for ring in self._rings(shape)]
        cv2.polylines(edges, rings, True, (0,), 2 * n.RINGING + 1)
        bold, side = n.BOLD * self.faintest, math.sqrt(n.LEAST_FIGURE)
        if np.count_nonzero(edges > n.BOLD * bold) > 2 * side:
            return False
        marks, _ = cv2.findContours((edges > bold).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        return all(max(cv2.boundingRect(mark)[2:]) < side for mark in marks)

    def _rings(self, shape: Shape) -> list[Pixels]:
        rings = shapely.get_rings(polygons_in(shape))
        return [(shapely.get_coordinates(ring) / self.step).astype(np.int32) for ring in rings]

    @cached_property
    def ink(self) -> Pixels:
        corner = self.pixels[0, 0]
        rim = self.pixels[[0, -1]], self.pixels[:, [0, -1]]
        if not self.grain and corner.min() > n.PAPER and all((side == corner).all() for side in rim):
            return _most(cv2.absdiff(self.pixels, np.append(corner, 0).astype(float)))  # clean paper
        return _most(cv2.absdiff(self.pixels, self._enlarged(self.grounds[0])))

    def _enlarged(self, thumbnail: Pixels) -> Pixels:
        return cv2.resize(thumbnail, self.edges.shape[::-1], interpolation=cv2.INTER_LINEAR)

    def _ladder(self, plane: Pixels, levels: Any) -> Iterator[Layer]:
        low, high, *_ = cv2.minMaxLoc(plane)
        return (Layer(plane, level + 0.5) for level in levels if low + self.grain <= level < high)


def _shrunk(pixels: Pixels, step: int) -> Pixels:
    rows, columns = max(pixels.shape[0] // step, 1), max(pixels.shape[1] // step, 1)
    whole = pixels[: rows * step, : columns * step]
    return pixels if step == 1 else cv2.resize(whole, (columns, rows), interpolation=cv2.INTER_AREA)


def _is_in_thin_lines(pixels: Pixels) -> bool:
    """Whether a picture has drawings in lines that shrinking would fade, and run together."""
    grey, square = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), np.ones((n.THIN_LINE, n.THIN_LINE), np.uint8)
    smooth = cv2.morphologyEx(cv2.morphologyEx(grey, cv2.MORPH_CLOSE, square), cv2.MORPH_OPEN, square)
    lines = cv2.threshold(cv2.absdiff(grey, smooth), n.LINE_CONTRAST, 1, cv2.THRESH_BINARY)[1]
    _, _, boxes, _ = cv2.connectedComponentsWithStats(lines)
    long = boxes[1:, 2:4].min(axis=1) > n.LONG_LINE * max(grey.shape)  # both ways, as no rule or word is
    return bool(long.any())


def _most(colours: Pixels) -> Pixels:
    red, green, blue = cv2.split(colours)
    return cv2.max(cv2.max(red, green), blue)


def _edges(colours: Pixels) -> Pixels:
    """The range of colour round each pixel, which is as large for a thin line as for a step."""
    return _most(cv2.morphologyEx(colours, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)))


def _grain(edges: Pixels) -> float:
    sample = edges[::5, ::5].ravel()
    return float(np.partition(sample, place := int(n.QUIET * sample.size))[place])


def _spread(colours: Pixels, known: NDArray[np.bool_]) -> Pixels:
    """The colours where they are known, and elsewhere a blend of the nearest of those."""
    if (colours[known] == colours[known][0]).all():
        return np.full_like(colours, colours[known][0])
    levels: list[Pixels] = [np.dstack([colours, np.ones_like(known)]).astype(np.float32) * known[..., None]]
    while min(levels[-1].shape[:2]) > 1:
        levels.append(cv2.pyrDown(levels[-1]))
    blend = np.full_like(levels[-1], 1e-9) + levels[-1].sum(axis=(0, 1)) * 1e-3
    for level in reversed(levels):
        blend = level + cv2.resize(blend, level.shape[1::-1]) / n.NEARER
    return np.asarray((blend[..., :3] / blend[..., 3:] + 0.5).astype(np.uint8))
