"""How alike two figures are, and which figures of a list repeat an earlier one.

Both are brought to one area, with their centres of gravity together, and one is turned and mirrored to cover
the other best. Their likeness is the area that they share, over the area that either covers. Sampled on
circles about the centre, a turn is a shift along each circle, so one Fourier transform tries every turn. That
estimate only picks the pairs and turns that are worth measuring on the true outlines.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import starmap
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from tansmith.model.figure import Figure
from tansmith.model.geometry import SET_AREA, Side, moment_of, sides_of

NEAR = 0.95  # near-duplicates are this alike, or for a thin figure a little less; see docs/packs.md
_STRAY = 0.025  # units that a redrawn outline may stray on average, which costs a long outline more area
_LEAST_NEAR = 0.9

_TURNS = 256
_EDGES = 8 * np.linspace(0, 1, 49) ** 1.7  # of the bands that the circles stand for, in units
_RADII = (_EDGES[1:] + _EDGES[:-1]) / 2
_RAYS = np.exp(2j * np.pi * np.arange(_TURNS) / _TURNS)
_CELLS = np.pi * np.diff(_EDGES**2) / _TURNS  # the area that a sample on each circle stands for
_SHARES = np.array([1, *[2] * (_TURNS // 2 - 1), 1]) / _TURNS  # of each wave, in the inverse transform
_GROUPS = [*range(10), 12, 16, 24]  # where each starts: short waves tell little apart
_DOUBT = 0.03  # more than the estimate's error


@dataclass(frozen=True)
class Match:
    """The figure at `index` among the known ones, and its likeness to the one asked about."""

    index: int
    figure: Figure
    likeness: float


class _Centred:
    def __init__(self, figure: Figure) -> None:
        middle = sum(map(moment_of, figure.rings)) / figure.area / figure.unit
        self.figure = figure.moved(scale=1 / figure.unit, shift=(-middle.real, -middle.imag))
        inside = _samples(sides := [side for ring in self.figure.rings for side in sides_of(ring)])
        self.length = sum(starmap(math.dist, sides))
        self.sampled = inside.sum(axis=1) @ _CELLS
        self.inside = np.packbits(inside, axis=1)

    def likeness(self, other: _Centred, least: float) -> float:
        """Measured at the turns where the estimates peak. It may be 0 where it is under `least`."""
        own, theirs = _waves(self), _waves(other)
        shared = np.fft.irfft([(face * theirs).sum(axis=0) for face in (own.conj(), own)])
        estimates = _estimate((self.sampled + other.sampled) / 2 - shared)
        if estimates.max() < least - _DOUBT:
            return 0.0
        if self.figure.id == other.figure.id:
            return 1.0
        before, after = np.roll(estimates, 1, axis=1), np.roll(estimates, -1, axis=1)
        peaks = (estimates >= np.maximum(before, after)) & (estimates > estimates.max() - _DOUBT)
        best = 0.0
        for mirror, step in sorted(np.argwhere(peaks).tolist(), key=lambda at: -estimates[*at])[:4]:
            # Overlap falls away from its peak in straight lines, which meet between two samples.
            left, top, right = before[mirror, step], estimates[mirror, step], after[mirror, step]
            between = (right - left) / (2 * (top - min(left, right)) + 1e-9)
            turn = 360 * float(step + between) / _TURNS + 180 * mirror
            laid = self.figure.moved(turn=turn, mirror=bool(mirror))
            best = max(best, shapely.intersection(laid.shape, other.figure.shape, grid_size=1e-6).area)
        return min(1.0, best / (2 * SET_AREA - best))


_centred = lru_cache(1)(_Centred)  # a figure is often looked up and then added


@lru_cache(2)
def _waves(one: _Centred) -> NDArray[np.complex128]:
    """Only those in use are kept, since they are sixty times the size of the samples."""
    return np.fft.rfft(np.unpackbits(one.inside, axis=1) * np.sqrt(_CELLS)[:, None])


@lru_cache(1)
def _strengths(one: _Centred) -> NDArray[np.float32]:
    """The size of each group of waves, which no turn or mirror changes."""
    squares = _waves(one).real ** 2 + _waves(one).imag ** 2
    return np.ravel(np.add.reduceat(squares * _SHARES, _GROUPS, axis=1) ** 0.5).astype(np.float32)


class Known:
    """Figures to compare others with."""

    def __init__(self, figures: Iterable[Figure] = ()) -> None:
        self.figures: list[Figure] = []
        self._centred: list[_Centred] = []
        self._sampled: list[float] = []
        self._strengths = np.empty((16, len(_CELLS) * len(_GROUPS)), np.float32)
        for figure in figures:
            self.add(figure)

    def add(self, figure: Figure) -> None:
        count = len(self.figures)
        if count == len(self._strengths):
            self._strengths = np.concatenate([self._strengths, np.empty_like(self._strengths)])
        self.figures.append(figure)
        self._centred.append(_centred(figure))
        self._sampled.append(self._centred[-1].sampled)
        self._strengths[count] = _strengths(self._centred[-1])

    def nearest(self, figure: Figure, least: float | None = None) -> Match | None:
        """The known figure that is most like this one, the first of equals.

        None if none reaches `least`, which by default asks for a near-duplicate.
        """
        own = _centred(figure)
        if least is None:
            redrawn = _estimate(np.array(_STRAY * own.length / 2))
            least = float(redrawn.clip(_LEAST_NEAR, NEAR))
        # No turn can do better than to bring every wave into step at once.
        shared = self._strengths[: len(self.figures)] @ _strengths(own)
        hopes = _estimate((own.sampled + np.array(self._sampled)) / 2 - shared)
        match = None
        for index in np.argsort(-hopes).tolist():
            if hopes[index] < least - _DOUBT:
                break
            value = own.likeness(self._centred[index], least)
            if value >= least and (not match or (value, -index) > (match.likeness, -match.index)):
                match, least = Match(index, self.figures[index], value), value
        return match


def _samples(sides: list[Side]) -> NDArray[np.bool_]:
    """Whether each circle is inside on each ray: whether the ray then crosses an odd number of sides."""
    corners = np.array(sides) @ (1, 1j)
    starts, ends = (np.outer(_RAYS.conj(), corners[:, end]) for end in (0, 1))  # each ray laid along x
    rays, _ = crossing = np.nonzero((starts.imag > 0) != (ends.imag > 0))
    a, b = starts[crossing], ends[crossing]
    circles = np.searchsorted(_RADII, (a.conj() * b).imag / (b - a).imag)
    crossed = np.bincount(circles * _TURNS + rays, minlength=len(_EDGES) * _TURNS).reshape(-1, _TURNS)
    return np.asarray(np.logical_xor.accumulate(crossed[:0:-1] & 1 == 1)[::-1])


def _estimate(apart: NDArray[Any]) -> NDArray[Any]:
    """The likeness of two figures, from the area of one that the other misses."""
    return np.asarray((SET_AREA - apart) / (SET_AREA + apart))


def likeness(one: Figure, other: Figure) -> float:
    """From 0 to 1, whatever their place, turn, scale and mirroring."""
    match = Known([one]).nearest(other, least=0)
    return match.likeness if match else 0.0


def repeats(figures: Iterable[Figure]) -> Iterator[tuple[int, Match]]:
    """The place of each figure that repeats an earlier one, and its match. A repeat is never the match."""
    firsts, places = Known(), list[int]()
    for place, figure in enumerate(figures):
        if match := firsts.nearest(figure):
            yield place, Match(places[match.index], match.figure, match.likeness)
        else:
            firsts.add(figure)
            places.append(place)
