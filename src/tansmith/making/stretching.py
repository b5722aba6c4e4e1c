"""Figures with the same corners as a given one, and sides just enough longer or shorter to change its area.

A side can change only by a difference between runs of the pieces' sides, such as 3 − 2√2. The changes round
one ring must close it again and give the area. Each half of the ring lists its least changes, and the halves
are matched by their gap and area.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from tansmith.model.figure import Figure
from tansmith.model.geometry import Ring, signed_area
from tansmith.model.margins import TOLERANCE
from tansmith.model.sets import PieceSet
from tansmith.solving.runs import NEAR, runs_of

Floats = NDArray[np.float64]
Points = NDArray[np.complex128]

_BEAM = 6000  # changes kept for half a ring
_MOST = 300  # figures given for a ring
_SLACK, _STRETCH = 0.3, 0.12  # a side changes by at most so many units, and this share of its length
_ODD = 0.02  # the cost of a new length that is no run, and again if it is no difference of two
_SHORTEST = 0.15  # in units: a shorter side is a flaw
_LONGEST_RUN = 4.3  # in units, of those whose differences are used


class _Half(NamedTuple):
    lengths: Floats  # a row for each way to change it
    end: Points
    area: Floats
    cost: Floats


def stretched(figure: Figure, piece_set: PieceSet, unit: float) -> Iterator[Figure]:
    """Figures of the set's area, the least changed first. Lengths are at the set's own scale."""
    runs = runs_of([piece.corners for piece in piece_set.pieces]) / unit
    rings = [np.array(ring) @ (1, 1j) / unit for ring in figure.rings]
    gain = (piece_set.area - figure.area) / unit**2
    for index, ring in enumerate(figure.rings):
        own = signed_area(ring) / unit**2
        if own < 2 * abs(gain):
            continue
        for changed in _changed(rings[index], runs, own + gain, (1 + gain / own) ** 0.5):
            moved = iter(_following(rings, index, changed))
            whole = Figure(
                tuple(tuple(_ring(next(moved) * unit) for _ in part) for part in figure.parts),
                name=figure.name,
                y_up=figure.y_up,
            )
            if whole.shape.is_valid:
                yield whole


def _changed(ring: Points, runs: Floats, area: float, scale: float) -> Iterator[Points]:
    sides = np.roll(ring, -1) - ring
    ways, convex = sides / abs(sides), (sides / np.roll(sides, 1)).imag > 0
    short = runs[runs < _LONGEST_RUN]
    plain = _distinct(np.subtract.outer(short, [0, *short]).ravel())
    steps = _distinct(np.concatenate([plain, plain / 2]))  # a ledge takes half, where a piece is centred
    options = []
    for length, whole in zip(abs(sides), convex & np.roll(convex, -1), strict=True):
        lengths = runs if whole else length + steps
        lengths = lengths[abs(lengths - length) < _SLACK + _STRETCH * length]
        lengths = lengths[lengths > min(_SHORTEST, length - NEAR)]
        odd = sum(abs(lengths[:, None] - [length, *usual]).min(axis=1) > TOLERANCE for usual in (runs, plain))
        options.append((lengths, (lengths - length * scale) ** 2 / (1 + length) + _ODD * odd))
    middle = len(ring) // 2
    one, other = _half(ways[:middle], options[:middle]), _half(ways[middle:], options[middle:])
    keys, wanted = _keys(one.end, one.area), _keys(-other.end, area - other.area)
    order = np.argsort(keys)
    starts, stops = (np.searchsorted(keys[order], wanted, side) for side in ("left", "right"))
    pairs = [(i, j) for j in np.flatnonzero(stops > starts) for i in order[starts[j] : stops[j]]]
    for i, j in sorted(pairs, key=lambda pair: one.cost[pair[0]] + other.cost[pair[1]])[:_MOST]:
        steps_taken = np.concatenate([one.lengths[i], other.lengths[j]]) * ways
        corners = np.cumsum(steps_taken) - steps_taken
        yield corners + (ring - corners).mean()


def _half(ways: Points, options: Sequence[tuple[Floats, Floats]]) -> _Half:
    half = _Half(np.zeros((1, 0)), np.zeros(1, complex), np.zeros(1), np.zeros(1))
    for way, (lengths, costs) in zip(ways, options, strict=True):
        cost = np.add.outer(half.cost, costs)
        kept = np.argpartition(cost, _BEAM, axis=None)[:_BEAM] if cost.size > _BEAM else np.arange(cost.size)
        old, new = np.unravel_index(kept, cost.shape)
        start, step = half.end[old], lengths[new] * way
        area = half.area[old] + (start.conj() * step).imag / 2
        half = _Half(np.column_stack([half.lengths[old], lengths[new]]), start + step, area, cost[old, new])
    return half


def _keys(end: Points, area: Floats) -> NDArray[np.int64]:
    x, y, z = (np.floor(value * 4096 + 0.37).astype(np.int64) for value in (end.real, end.imag, area))
    return np.asarray((x << 40) + (y << 20) + z)


def _distinct(values: Floats) -> Floats:
    values = np.sort(values)
    return values[np.diff(values, prepend=-np.inf) > NEAR]


def _following(rings: Sequence[Points], index: int, changed: Points) -> list[Points]:
    """The other rings keep their shapes, and each moves with the nearest point of one that has moved."""
    moved = {index: changed}
    lines = [shapely.LinearRing(_ring(ring)) for ring in rings] if len(rings) > 1 else []
    while len(moved) < len(rings):
        pairs = ((a, b) for a in moved for b in range(len(rings)) if b not in moved)
        leader, follower = min(pairs, key=lambda pair: lines[pair[0]].distance(lines[pair[1]]))
        contact = shapely.Point(shapely.shortest_line(lines[leader], lines[follower]).coords[0])
        lengths = abs(np.roll(rings[leader], -1) - rings[leader])
        places, shifts = np.cumsum(lengths) - lengths, moved[leader] - rings[leader]
        shift = np.interp(lines[leader].project(contact), places, shifts, period=lengths.sum())
        moved[follower] = rings[follower] + shift
    return [moved[k] for k in range(len(rings))]


def _ring(points: Points) -> Ring:
    return tuple((z.real, z.imag) for z in points.tolist())
