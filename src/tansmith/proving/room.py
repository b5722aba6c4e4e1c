"""Simple reasons why a figure is impossible: a piece that fits nowhere, or two that cannot both fit.

They hold at every angle and slide, and beyond the figure's error. The figure is grown by its error. A
piece is shrunk until it can turn a little inside itself, and then stands for all the angles near its own.
Where it can lie at one angle is found outright, by taking from the figure every place where it would meet
a side. Ranges of angles that are still possible are halved, until none is left or they are very fine.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Literal, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from tansmith.jobs.clock import Clock
from tansmith.model.figure import Figure
from tansmith.model.geometry import SET_AREA, Ring
from tansmith.model.margins import forgiven
from tansmith.model.sets import PieceSet
from tansmith.proving.position import xy_of

Points = NDArray[np.complex128]

_MOST_CORNERS = 150
_MOST_TRIES = 12  # places for the first of two pieces, in a picture
_LARGEST = 3  # kinds of piece that are tried
_FIRST, _FINEST = 16, 512  # ranges of angles in a whole turn
_MOST_RANGES = 64  # that are still possible; with more, the piece plainly has room


@dataclass(frozen=True)
class NoRoom:
    kind: Literal["width", "nowhere", "both"]
    pieces: tuple[int, ...]
    widths: tuple[float, float] = (0, 0)  # of the figure and the piece, in units


class _Pose(NamedTuple):
    """A piece at one angle, about a point inside it."""

    ring: Points
    core: Points  # what it covers at every angle of its range, and whatever the error
    places: Points  # the corners of the hull of all the places where the core fits


def no_room(figure: Figure, piece_set: PieceSet, clock: Clock) -> NoRoom | None:
    if sum(map(len, figure.rings)) > _MOST_CORNERS:
        return None
    room = _Room(figure, piece_set, clock)
    if room.shrink > 1 / 2:
        return None
    order = sorted(range(len(room.rings)), key=lambda i: -round(piece_set.pieces[i].area / piece_set.area, 9))
    widest = max(order, key=lambda i: round(_width(room.rings[i]), 9))
    if _width(room.starts) < (needed := _width(room.rings[widest])) * (1 - room.shrink):
        return NoRoom("width", (widest,), (_width(_points(room.outline)), needed))
    convex = [i for i in order if _is_convex(room.rings[i])]
    kinds = list({piece_set.pieces[i].name: i for i in convex[::-1]}.values())
    for pieces in [*((i,) for i in sorted(kinds, key=order.index)[:_LARGEST]), tuple(convex[:2])]:
        if pieces and room.lacks(pieces):
            return NoRoom("both" if pieces[1:] else "nowhere", pieces)
    return None


def near_try(figure: Figure, piece_set: PieceSet, reason: NoRoom) -> list[Ring]:
    """For a picture: the pieces along the figure's sides, with as much of the last as can be left free."""
    room = _Room(figure, piece_set, Clock(None))

    def laid(piece: int, scales: Sequence[float]) -> list[Points]:
        poses = (pose for scale in scales for pose in room.poses(room.aligned(piece), scale))
        return [pose.ring + place for pose in poses for place in pose.places]

    tries: list[tuple[float, list[Points]]] = []
    lasts = laid(reason.pieces[-1], (1, 0.85, 0.7, 0.5, 0.3))
    lasts += [(a + b) / 2 for a, b in pairwise(lasts) if np.allclose(a - a[0], b - b[0])]
    shapes = [shapely.Polygon(xy_of(ring)) for ring in lasts]
    for firsts in (
        [[ring] for ring in laid(reason.pieces[0], [1])[:_MOST_TRIES]] if reason.kind == "both" else [[]]
    ):
        free = room.outline - shapely.MultiPolygon([shapely.Polygon(xy_of(ring)) for ring in firsts])
        tries += [((shape & free).area, [*firsts, last]) for last, shape in zip(lasts, shapes, strict=True)]
    _, rings = max(tries, key=lambda one: round(one[0], 2), default=(0, []))
    return [tuple((z.real, z.imag) for z in (ring * figure.unit + room.origin).tolist()) for ring in rings]


class _Room:
    """A figure and its pieces in units."""

    def __init__(self, figure: Figure, piece_set: PieceSet, clock: Clock) -> None:
        self.clock, self.origin = clock, complex(*figure.rings[0][0])
        self.outline = shapely.transform(figure.shape, lambda xy: (xy - figure.rings[0][0]) / figure.unit)
        error = forgiven(figure.error / figure.unit)
        self.shrink = error * self.outline.length / SET_AREA  # the error of its area is one of its scale
        self.grown = self.outline.buffer(2 * error, join_style="mitre", mitre_limit=3)  # which closes seams
        rings = [_points(ring) for ring in shapely.get_rings(shapely.get_parts(self.grown))]
        self.starts, self.ends = (
            np.concatenate([r[part] for r in rings]) for part in (np.s_[:-1], np.s_[1:])
        )
        shapes = [shapely.Polygon(piece.corners) for piece in piece_set.pieces]
        self.rings = [(_points(s)[:-1] - _points(s.centroid)) / piece_set.unit for s in shapes]

    def lacks(self, pieces: Sequence[int]) -> bool:
        """Whether one convex piece fits nowhere, or two cannot both fit."""
        kinds = [self.rings[i] for i in pieces]
        if kinds[1:] and np.array_equal(kinds[0], kinds[1]):
            pieces, kinds = pieces[:1], kinds[:1] * 2
        enough = None if kinds[1:] else 1
        if self._possible([[*islice(self.poses(self.aligned(i), 1), enough)] for i in pieces], len(kinds))[0]:
            return False
        count = _FIRST
        turns = np.exp(1j * math.tau / count * np.arange(count))[:, None]
        ranges = [np.concatenate([face * turns for face in _faces(self.rings[i])]) for i in pieces]
        while count <= _FINEST and max(map(len, ranges)) <= _MOST_RANGES and not self.clock.expired:
            poses = [[*self.poses(rings, _turning_scale(rings[0], math.pi / count))] for rings in ranges]
            if not all(poses := self._possible(poses, len(kinds))):
                return True
            count *= 2
            turn = np.exp(1j * math.pi / count)
            ranges = [np.array([p.ring * way for p in some for way in (turn, 1 / turn)]) for some in poses]
        return False

    def aligned(self, piece: int) -> Points:
        """The piece with a side along the figure's longest, and turned from there by eighths."""
        runs = self.ends - self.starts
        turns = np.exp(1j * (np.angle(runs[abs(runs).argmax()]) + math.tau / 8 * np.arange(8)))[:, None]
        return np.concatenate(
            [f * turns * abs(f[1] - f[0]) / (f[1] - f[0]) for f in _faces(self.rings[piece])]
        )

    def poses(self, rings: Points, scale: float) -> Iterator[_Pose]:
        """Those of the turned pieces that fit somewhere, when shrunk to that scale."""
        for ring in rings:
            core = ring * scale * (1 - self.shrink)
            meeting = np.concatenate([self.starts[:, None] - core, self.ends[:, None] - core], axis=1)
            barred = shapely.union_all(shapely.convex_hull(shapely.linestrings(xy_of(meeting))))
            if not (places := self.grown - barred).is_empty:
                yield _Pose(ring, core, _points(places.convex_hull))

    def _possible(self, poses: list[list[_Pose]], pieces: int) -> list[list[_Pose]]:
        """Of two pieces' poses, those that leave room for some pose of the other."""
        if pieces == 1 or not all(poses):
            return poses if all(poses) else [[] for _ in poses]
        apart = _beyond(poses[0], poses[-1]) | _beyond(poses[-1], poses[0]).T
        kept = np.asarray(apart.any(axis=1)), np.asarray(apart.any(axis=0))
        return [[p for p, keep in zip(some, kept[i], strict=True) if keep] for i, some in enumerate(poses)]


def _beyond(ones: Sequence[_Pose], others: Sequence[_Pose]) -> NDArray[np.bool_]:
    """For each pair, whether the second can lie wholly beyond a side of the first.

    Convex shapes are apart just when that holds one way round, and it is easiest with each pushed as far
    back as it goes.
    """
    cores, places = _padded([p.core for p in others]), _padded([p.places for p in others])
    rows = []
    for one in ones:
        runs = np.roll(one.core, -1) - one.core
        out = (1j * runs.conjugate())[:, None]  # the real part of a product with it runs out of that side
        side = (one.core[:, None] * out).real + (one.places * out).real.min(axis=1, keepdims=True)
        reach = (cores * out[..., None]).real.min(axis=2) + (places * out[..., None]).real.max(axis=2)
        rows.append((reach >= side).any(axis=0))
    return np.array(rows)


def _turning_scale(ring: Points, angle: float) -> float:
    """How large a copy of a convex piece stays inside it, when turned either way by up to that angle."""
    runs = np.roll(ring, -1) - ring
    out = (1j * runs.conjugate() / abs(runs))[:, None]
    reach = abs(ring) * np.cos(np.maximum(0, abs(np.angle(ring * out)) - angle))
    return float(((ring[:, None] * out).real / reach.max(axis=1, keepdims=True)).min())


def _padded(rows: Sequence[Points]) -> Points:
    most = max(map(len, rows))
    return np.array([np.resize(row, most) for row in rows])


def _faces(ring: Points) -> list[Points]:
    """The piece, and its mirror image unless that is the same."""
    mirror = ring[::-1].conjugate()
    turned = (np.roll(mirror, k) for k in range(len(ring)))
    same = any(np.allclose(m * np.exp(1j * np.angle(ring[0] * m[0].conjugate())), ring) for m in turned)
    return [ring] if same else [ring, mirror]


def _is_convex(ring: Points) -> bool:
    runs = np.roll(ring, -1) - ring
    return bool(((np.roll(runs, -1) / runs).imag > 0).all())


def _width(points: Points) -> float:
    """The least distance between two parallel lines that hold the points."""
    hull = _points(shapely.MultiPoint(xy_of(points)).convex_hull)
    ways = np.diff(hull) / abs(np.diff(hull))
    widths = np.ptp((hull / ways[:, None]).imag, axis=1)
    return float(widths.min())


def _points(shape: shapely.Geometry) -> Points:
    return np.asarray(shapely.get_coordinates(shape) @ [1, 1j], complex)
