"""What is left of a figure after some pieces are placed, and the ways to go on from there.

This is the prover's geometry, in floating point and in units. Nothing rests on it: the checker works
every step out again.
"""

from __future__ import annotations

import cmath
import math
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, compress, pairwise
from typing import Literal, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

Ring = tuple[complex, ...]
Wall = tuple[complex, complex]  # with what is empty on its left
Left = tuple[int, ...]  # the unused pieces, each as the first of the set that equals it
Measure = Literal["angle", "side", "area"]

_NEAR = 1e-8
_MOST_OPENINGS = 10


class Ending(NamedTuple):
    """A plain contradiction."""

    kind: Measure | Literal["width"]
    at: Ring
    value: float
    piece: int = 0  # that is too wide
    needed: float = 0  # its width


class Move(NamedTuple):
    kind: int
    ring: Ring


class Opening(NamedTuple):
    """A convex corner, one of its walls, and every piece that can stand there."""

    at: Wall
    angle: float
    moves: list[Move]


class Stock:
    """A set's pieces, each in every pose, and what their angles, sides and areas add up to."""

    def __init__(self, rings: Sequence[Ring], flips: bool, tick: Callable[[], None]) -> None:
        self.rings, self.flips, self.tick = rings, flips, tick
        poses = [{way: _poses(ring, way, flips) for way in (1, -1)} for ring in rings]
        shapes = [set(each[1]) for each in poses]
        self.kinds: Left = tuple(sorted(map(shapes.index, shapes)))
        self.widths = [min(_width(ring, *two) for two in combinations(ring, 2)) for ring in rings]
        self.poses = {
            way: [Move(k, r) for k in sorted(set(self.kinds)) for r in poses[k][way].values()]
            for way in (1, -1)
        }
        # Each is shaved a little, so that touching a wall is not meeting it.
        most = max(map(len, rings))
        self.cores = {
            way: np.array([(core := _shaved(m.ring)) + core[-1:] * (most - len(core)) for m in moves])
            for way, moves in self.poses.items()
        }
        self.angles = {
            way: np.array([_angle_at_origin(m.ring) for m in moves]) for way, moves in self.poses.items()
        }
        self.sums = cache(self._sums)
        self.shapes: dict[object, int] = {}  # numbered as they are met

    def makes(self, measure: Measure, left: Left, value: float) -> bool:
        totals = self.sums(measure, left, 2 ** math.ceil(math.log2(value + _NEAR)))
        at = bisect_left(totals, value - _NEAR)
        return at < len(totals) and totals[at] < value + _NEAR

    def _sums(self, measure: Measure, left: Left, most: float) -> list[float]:
        if not left:
            return [0]
        self.tick()
        ring, rest = self.rings[left[0]], self.sums(measure, left[1:], most)
        own = {0.0}
        if measure == "area":
            own.add(area_of(sides_of(ring)))
        elif measure == "angle":
            own.update(_angle(b - a, ring[i - 1] - a) for i, (a, b) in enumerate(sides_of(ring)))
        else:
            for a, b in sides_of(ring):
                inline = {0.0}
                for p, q in sides_of(ring):
                    if abs(_off(a, b, p)) + abs(_off(a, b, q)) < _NEAR and ((q - p) / (b - a)).real > 0:
                        inline |= {total + abs(q - p) for total in inline}
                own |= inline
        return sorted({round(a + b, 11) for a in rest for b in own if a + b <= most})


@dataclass(frozen=True, eq=False)
class Position:
    stock: Stock
    walls: tuple[Wall, ...]
    left: Left

    def after(self, move: Move) -> Position:
        left = list(self.left)
        left.remove(move.kind)
        return Position(self.stock, joined(self.walls, [move.ring[::-1]]), tuple(left))

    @cached_property
    def key(self) -> tuple[Left, frozenset[tuple[int, ...]]]:
        return self.left, frozenset(map(_rounded, self.walls))

    @cached_property
    def shape(self) -> int:
        """The same for positions that are each other turned, or mirrored if pieces may be flipped."""
        shape = self.left, shape_of(self.walls, self.walls, self.stock.flips)
        return self.stock.shapes.setdefault(shape, len(self.stock.shapes))

    @cached_property
    def turns(self) -> dict[Wall, tuple[float, Wall]]:
        """For each wall, the angle at its end and the wall that leaves that corner."""
        leaving: dict[complex, list[Wall]] = {}
        for wall in self.walls:
            leaving.setdefault(wall[0], []).append(wall)
        return {
            (a, b): min(((_angle(w[1] - b, a - b), w) for w in leaving[b]), key=lambda turn: turn[0])
            for a, b in self.walls
        }

    @cached_property
    def convex(self) -> dict[Wall, tuple[float, Wall]]:
        return {wall: turn for wall, turn in self.turns.items() if turn[0] < math.pi - _NEAR}

    def loops(self) -> Iterator[Ring]:
        unseen = dict(self.turns)
        while unseen:
            wall, loop = next(iter(unseen)), []
            while wall in unseen:
                loop.append(wall[0])
                wall = unseen.pop(wall)[1]
            yield tuple(loop)

    @cached_property
    def ending(self) -> Ending | None:
        stock, points = self.stock, [a for a, _ in self.walls]
        if not points:
            return None
        widest = max(self.left, key=lambda kind: stock.widths[kind])
        ways = {round(cmath.phase((b - a) ** 2), 9): (a, b) for a, b in self.walls}
        narrowest = min(ways.values(), key=lambda wall: _width(points, *wall))
        if (width := _width(points, *narrowest)) < stock.widths[widest] - _NEAR:
            return Ending("width", narrowest, width, widest, stock.widths[widest])
        for angle, wall in self.convex.values():
            if not stock.makes("angle", self.left, angle):
                return Ending("angle", wall, angle)
        loops = list(self.loops())
        for loop in loops if loops[1:] else ():
            if (area := self._inside(loop, loops)) > _NEAR and not stock.makes("area", self.left, area):
                return Ending("area", loop, area)
        for _, (a, b) in self.convex.values():
            if (a, b) in self.convex and not stock.makes("side", self.left, abs(b - a)):
                return Ending("side", (a, b), abs(b - a))
        return None

    @property
    def ends_at_once(self) -> bool:
        return not self.walls or bool(self.ending) or not self.openings[0].moves

    def _inside(self, loop: Ring, loops: Iterable[Ring]) -> float:
        """The empty area that a loop encloses."""
        sides = sides_of(loop)
        if area_of(sides) < 0:
            return 0
        others = ((other, (other[0] + other[1]) / 2) for other in loops if other is not loop)
        inner = (o for o, z in others if sum(cmath.phase((b - z) / (a - z)) for a, b in sides) > math.pi)
        return area_of(sides) + sum(area_of(sides_of(other)) for other in inner)

    @cached_property
    def openings(self) -> list[Opening]:
        """Those with the fewest moves, the fewest first."""
        walls = shapely.multilinestrings(xy_of(np.array(self.walls)))
        shapely.prepare(walls)
        found = []
        for way, poses in self.stock.poses.items():
            stands = [(wall if way > 0 else (b, a), angle) for (a, b), (angle, wall) in self.convex.items()]
            at, to = np.array([wall for wall, _ in stands]).T[..., None]
            unused = np.array([pose.kind in self.left for pose in poses])
            fits = unused & (self.stock.angles[way] < np.array([[angle + _NEAR] for _, angle in stands]))
            i, j = fits.nonzero()
            cores = at[i] + ((to - at) / abs(to - at))[i] * self.stock.cores[way][j]
            fits[i, j] = ~shapely.intersects(walls, shapely.polygons(xy_of(cores)))
            found += [
                (*stand, [*compress(poses, row)]) for stand, row in zip(stands, fits.tolist(), strict=True)
            ]
        return [
            Opening(
                (p, q), angle, [Move(k, tuple([p + z * (q - p) / abs(q - p) for z in r])) for k, r in fit]
            )
            for (p, q), angle, fit in sorted(found, key=lambda one: len(one[2]))[:_MOST_OPENINGS]
        ]


def sides_of(ring: Ring) -> list[Wall]:
    return list(pairwise((*ring, ring[0])))


def area_of(walls: Iterable[Wall]) -> float:
    return sum((a.conjugate() * b).imag for a, b in walls) / 2


def shape_of(lines: Sequence[Wall], walls: Sequence[Wall], mirrors: bool) -> object:
    """The lines as they look from the longest walls, which is the same however both are turned."""
    longest = max((abs(b - a) for a, b in walls), default=0)
    views = []
    for a, b in walls:
        if abs(b - a) > longest - _NEAR:
            turn = longest / (b - a)
            seen = [((p - a) * turn, (q - a) * turn) for p, q in lines]
            views.append(sorted(map(_rounded, seen)))
            if mirrors:
                views.append(sorted(_rounded(longest - z.conjugate() for z in line[::-1]) for line in seen))
    return tuple(min(views, default=()))


def joined(walls: Sequence[Wall], rings: Iterable[Ring]) -> tuple[Wall, ...]:
    """The walls with the sides of the rings. Opposite stretches cancel."""
    points, new = list({a: None for a, _ in walls}), []
    known = len(points)
    for ring in rings:
        ring = tuple(next((p for p in points if abs(p - z) < _NEAR), z) for z in ring)
        points += [z for z in ring if z not in points]
        new += sides_of(ring)
    bits: dict[Wall, None] = {}
    touched = {a: None for a, _ in new}
    for some, stops in (walls, points[known:]), (new, points):
        for a, b in some:
            size, across = abs(b - a), 1 / (b - a)
            on = [(z.real, p) for p in stops if abs((z := (p - a) * across).imag) * size < _NEAR]
            inner = sorted(
                (stop for stop in on if 0 < stop[0] < 1 and stop[1] != b), key=lambda stop: stop[0]
            )
            for p, q in pairwise((a, *(p for _, p in inner), b)):
                if (q, p) in bits:
                    del bits[q, p]
                    touched |= {p: None, q: None}
                else:
                    bits[p, q] = None
    for p in touched:
        ends = [wall for wall in bits if p in wall]
        if len(ends) == 2:
            (a, _), (_, b) = ends if ends[0][1] == p else ends[::-1]
            if abs(_off(a, b, p)) < _NEAR:
                del bits[a, p], bits[p, b]
                bits[a, b] = None
    return tuple(bits)


def _poses(ring: Ring, way: int, flips: bool) -> dict[frozenset[tuple[int, ...]], Ring]:
    """With a corner at 0 and a side along the x axis: to its left, or right if `way` is -1."""
    poses = {}
    for face in (ring, tuple(z.conjugate() for z in ring[::-1]))[: 1 + flips]:
        for side in sides_of(face):
            a, b = side[::way]
            pose = tuple((z - a) * abs(b - a) / (b - a) for z in face)
            poses[frozenset(map(_rounded, sides_of(pose)))] = pose
    return poses


def _angle_at_origin(ring: Ring) -> float:
    i = ring.index(0)
    return _angle(ring[(i + 1) % len(ring)], ring[i - 1])


def _shaved(ring: Ring) -> Ring:
    ways = [(b - a) / abs(b - a) for a, b in sides_of(ring)]
    return tuple(z + 2j * _NEAR / (ways[i - 1] + ways[i]).conjugate() for i, z in enumerate(ring))


def _rounded(points: Iterable[complex]) -> tuple[int, ...]:
    return tuple([round(value * 1e7) for z in points for value in (z.real, z.imag)])


def _angle(start: complex, end: complex) -> float:
    return cmath.phase(end / start) % math.tau


def _off(a: complex, b: complex, z: complex) -> float:
    return ((z - a) / (b - a)).imag * abs(b - a)


def _width(points: Iterable[complex], a: complex, b: complex) -> float:
    across = abs(b - a) / (b - a)
    offs = [(z * across).imag for z in points]
    return max(offs) - min(offs)


def xy_of(points: NDArray[np.complex128]) -> NDArray[np.float64]:
    return np.stack([points.real, points.imag], axis=-1)
