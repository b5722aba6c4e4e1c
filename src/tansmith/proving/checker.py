"""Checks a Tansmith proof in exact arithmetic. It needs only Python 3.11: python checker.py proof.json

What is still empty is held as walls, each with the empty side on its left. By the corner lemma, every
answer has a piece with a corner in a convex corner of what is empty, and a side along its wall. The
certificate only points to corners, in decimals: the cases at each are listed here, and all must be met.
"""

import json
import math
import re
import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, total_ordering
from itertools import combinations, pairwise
from operator import add
from pathlib import Path
from typing import Any

Number = Any  # an int, a Fraction or a Root
Point = tuple[Number, Number]
Wall = tuple[Point, Point]
Walls = Collection[Wall]
SURD = r"(?=.)(-?\d+(?:/\d+)?(?=[-+]|$))?(?:([-+]?)(\d*)(\u221a2)(?:/(\d+))?)?"
GRAIN = 120  # figures are enlarged by this, since whole numbers are faster than fractions


def require(holds: object, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


@total_ordering
@dataclass(slots=True, unsafe_hash=True)
class Root:
    """a + b sqrt(r). Here b is not 0, and a, b and r are of lower levels, at which r has no square root."""

    a: Number
    b: Number
    r: Number
    level: int

    def like(self, a: Number, b: Number) -> Number:
        return Root(a, b, self.r, self.level) if b else a

    def parts(self, x: Number) -> Point:
        return (x.a, x.b) if getattr(x, "level", 0) == self.level else (x, 0)

    def __add__(self, x: Number) -> Number:
        a, b = self.parts(x)
        return x + self if getattr(x, "level", 0) > self.level else self.like(self.a + a, self.b + b)

    def __mul__(self, x: Number) -> Number:
        (a, b), higher = self.parts(x), getattr(x, "level", 0) > self.level
        return x * self if higher else self.like(self.a * a + self.b * b * self.r, self.a * b + self.b * a)

    __radd__, __rmul__ = __add__, __mul__

    def __sub__(self, x: Number) -> Number:
        a, b = self.parts(x)
        return self + x * -1 if getattr(x, "level", 0) > self.level else self.like(self.a - a, self.b - b)

    def __rsub__(self, x: Number) -> Number:
        return self * -1 + x

    def __lt__(self, x: Number) -> Any:
        return (self - x if x else self.a if self.a * self.a > self.b * self.b * self.r else self.b) < 0

    def __float__(self) -> float:
        return float(self.a) + float(self.b) * math.sqrt(self.r)


def divide(x: Number, y: Number) -> Number:
    if isinstance(y, Root):
        return divide(x * (conjugate := y.like(y.a, 0 - y.b)), y * conjugate)
    if isinstance(x, Root):
        return x.like(divide(x.a, y), divide(x.b, y))
    return Fraction(x, y) if x % y else x // y


def root_in(x: Number, field: list[Number]) -> Number:
    """The square root of x among the numbers that the roots of those in `field` make, or None."""
    if x < 0 or not x or not field:
        guess = divide(math.isqrt(x.numerator), math.isqrt(x.denominator)) if x > 0 else 0
        return guess if guess * guess == x else None
    top, lower = Root(0, 1, field[-1], len(field)), field[:-1]
    a, b = top.parts(x)  # if x = (p + q sqrt(r))^2, then a = pp + qqr and aa - bbr = (pp - qqr)^2
    norm = root_in(a * a - b * b * top.r, lower) if b else a
    for n in () if norm is None else (norm, 0 - norm):
        p, q = root_in(divide(a + n, 2), lower), root_in(divide(a - n, 2 * top.r), lower)
        if p is not None and q is not None:
            return p + q * top if b >= 0 else max(p - q * top, q * top - p)
    return None


def number(text: str) -> Number:
    if not (match := re.fullmatch(SURD, text)):
        raise ValueError(f"{text[:30]!r} is not a number a + b sqrt(2)")
    a, sign, b, root, under = match.groups("")
    return Root(0, 1, 2, 1).like(Fraction(a or 0), root and Fraction(f"{sign}{b or 1}/{under or 1}"))


def read(rings: list[list[list[str]]], scale: Number) -> list[list[Point]]:
    return [[(divide(number(x) * scale, 1), divide(number(y) * scale, 1)) for x, y in r] for r in rings]


def turn(a: Point, b: Point, c: Point) -> Number:
    """Positive if c is to the left of the line from a to b."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def dot(a: Point, b: Point, c: Point) -> Number:
    return (b[0] - a[0]) * (c[0] - a[0]) + (b[1] - a[1]) * (c[1] - a[1])


def sides(ring: list[Point]) -> list[Wall]:
    return list(pairwise([*ring, ring[0]]))


def area(walls: Iterable[Wall]) -> Number:
    return divide(sum(turn((0, 0), a, b) for a, b in walls), 2)


def cut(wall: Wall, points: Iterable[Point]) -> Iterator[Wall]:
    stops = {*wall, *(p for p in points if turn(*wall, p) == 0 and dot(p, *wall) < 0)}
    return pairwise(sorted(stops, reverse=wall[0] > wall[1]))


def joined(walls: Walls, new: Walls) -> list[Wall]:
    """Both together. Opposite stretches cancel, and a wall ends only where it bends or is touched."""
    points = {a for a, _ in (*walls, *new)}
    bits = Counter(bit for wall in walls for bit in cut(wall, (a for a, _ in new)))
    bits.update(bit for wall in new for bit in cut(wall, points))
    left = list((bits - Counter({(b, a): n for (a, b), n in bits.items()})).elements())
    for p in points:
        before, after = [a for a, b in left if b == p], [b for a, b in left if a == p]
        if len(before) == 1 and turn(before[0], p, after[0]) == 0:
            left = [wall for wall in left if p not in wall] + [(before[0], after[0])]
    return left


def winding(wall: Wall, shape: Walls) -> int:
    """How often the shape winds round a point just to the right of the middle of a wall."""
    a, b = wall
    middle = divide(a[0] + b[0], 2), divide(a[1] + b[1], 2)
    ways = (((dot(middle, b, q) > 0) - (dot(middle, b, p) > 0), p, q) for p, q in shape)
    return sum(way for way, p, q in ways if way and turn(p, q, middle) * way > 0)


def blocks(wall: Wall, shape: Walls) -> bool:
    """Whether a wall crosses a side of the shape, or has some of the shape just to its right."""
    a, b = wall
    off = {p: (t := turn(a, b, p)) and (-1 if t < 0 else 1) for p, _ in shape}
    if min(off.values()) >= 0 or max(off.values()) < 0:
        return False
    crosses = any(off[p] * off[q] < 0 and turn(p, q, a) * turn(p, q, b) < 0 for p, q in shape)
    return crosses or any(winding(bit, shape) for bit in cut(wall, off))


def region(rings: list[list[Point]]) -> list[Wall]:
    walls = joined([], [side for ring in rings for side in sides(ring)])
    sound = walls and len(set(walls)) == len(walls) and not any(blocks(wall, walls) for wall in walls)
    require(sound, "an outline is empty, crosses itself or runs the wrong way round")
    return walls


def seen(shape: Walls, wall: tuple[Point, ...], size: Number, face: int) -> frozenset[Wall]:
    """The shape with that wall along the x axis from 0, mirrored if face is -1, and divided by size."""
    a, b = wall
    to = {p: (divide(dot(a, b, p), size), divide(turn(a, b, p) * face, size)) for p, _ in shape}
    return frozenset((to[p], to[q]) if face > 0 else (to[q], to[p]) for p, q in shape)


def views(shape: Walls, walls: Walls, faces: Iterable[int]) -> frozenset[frozenset[Wall]]:
    """The shape from each of the longest walls. This is the same for all similar shapes, and no others."""
    size = max(dot(a, b, b) for a, b in walls)
    longest = [(a, b) for a, b in walls if dot(a, b, b) == size]
    return frozenset(seen(shape, wall[::face], size, face) for wall in longest for face in faces)


def width_squared(points: list[Point], a: Point, b: Point) -> Number:
    width = max(turn(a, b, p) for p in points) - min(turn(a, b, p) for p in points)
    return divide(width * width, dot(a, b, b))


def slant(p: Point, q: Point, walls: Walls) -> Number:
    """Minus the cotangent of the angle at p beside the wall pq, or None if that is straight or more."""
    require((p, q) in walls or (q, p) in walls, "it points to a wall that is not there")
    face = 1 if (p, q) in walls else -1
    ends = [c for wall in walls if p in wall for c in wall if turn(p, q, c) * face > 0]
    return min((divide(dot(p, q, c), turn(p, q, c) * -face) for c in ends), default=None)


def add_slants(a: Number, b: Number) -> Number:
    return divide(a * b - 1, a + b) if a + b < 0 else None


def on_axis(pose: Walls) -> list[list[Number]]:
    """A piece may lay several sides along one wall, if they are in line."""
    return [[b[0] - a[0]] for a, b in pose if a[1] == b[1] == 0 and a < b]


class Checker:
    """`tick` is called now and then, and may raise to stop the work."""

    def __init__(self, saved: dict[str, Any], tick: Callable[[], None] = lambda: None) -> None:
        require(saved["format"] == "tansmith-proof" and saved["version"] == 1, "it is no proof of version 1")
        self.faces, self.tick = {"allowed": (1, -1), "forbidden": (1,)}[saved["flips"]], tick
        self.field, self.root = [2], cache(self.new_root)
        self.dead: dict[str, tuple[Walls, list[int]]] = {}
        self.figure, rings = region(read(saved["figure"], GRAIN)), read(saved["pieces"], 1)
        for ring in rings:
            plain = set(region([ring])) == set(sides(ring)) and len(set(ring)) == len(ring)
            require(plain, "a piece is no plain polygon")
        scale = self.root(divide(area(self.figure), sum(area(sides(ring)) for ring in rings)))
        self.pieces = [sides(ring) for ring in read(saved["pieces"], scale)]
        self.margin = 1e-6 * math.sqrt(area(self.figure))  # within which a pointer names a corner
        self.poses = [{way: self.posed(piece, way) for way in (1, -1)} for piece in self.pieces]
        self.kinds = sorted(map(self.poses.index, self.poses))  # each piece, as the first that equals it

    def new_root(self, x: Number) -> Number:
        self.tick()
        if (root := root_in(x, self.field)) is None:
            self.field.append(x)
        return root or Root(0, 1, x, len(self.field))

    def posed(self, piece: Walls, way: int) -> set[frozenset[Wall]]:
        """With a corner at the origin and a side along the x axis: to its left, or right if way is -1."""
        return {seen(piece, s[:: way * f], self.root(dot(*s, s[1])), f) for s in piece for f in self.faces}

    def cases(self, p: Point, q: Point, walls: Walls, left: list[int]) -> Iterator[tuple[int, list[Wall]]]:
        """Every piece that can stand in the corner p with a side along the wall pq."""
        x, y, size = q[0] - p[0], q[1] - p[1], self.root(dot(p, q, q))
        walls = sorted(walls, key=lambda wall: p not in wall or q in wall)  # the likeliest to block, first
        for kind in set(left):
            for pose in self.poses[kind][1 if (p, q) in walls else -1]:
                to = {(u, v): (u * x - v * y, u * y + v * x) for (u, v), _ in pose}
                to = {c: (p[0] + divide(u, size), p[1] + divide(v, size)) for c, (u, v) in to.items()}
                piece = [(to[a], to[b]) for a, b in pose]
                if not any(blocks(wall, piece) for wall in walls):
                    yield kind, piece

    def sums(self, most: Number, choices: Iterable[Iterable[Number]], plus: Any = add) -> set[Number]:
        """What one number or none from each choice can add up to, as far as `most`."""
        totals: set[Number] = set()
        for choice in map(set, choices):
            self.tick()
            more = choice | {plus(a, b) for a in totals for b in choice}
            totals |= {total for total in more if total is not None and total <= most}
        return totals

    def ends(self, step: str, points: list[Point], walls: Walls, left: list[int]) -> bool:
        """Whether a plain contradiction of that kind holds."""
        p, q, pieces = points[0], points[1], [self.pieces[kind] for kind in left]
        if step == "width":  # a piece is narrowest across a line through two of its corners
            width, rings = width_squared([a for a, _ in walls], p, q), ([a for a, _ in s] for s in pieces)
            return any(all(width_squared(r, a, b) > width for a, b in combinations(r, 2)) for r in rings)
        if step == "area" and set(loop := sides(points)) <= set(walls):  # no piece crosses a loop of walls
            inside = area(wall for wall in walls if winding(wall[::-1], loop) == 1)
            return bool(inside > 0) and inside not in self.sums(inside, ([area(s)] for s in pieces))
        if step == "angle" and (angle := slant(p, q, walls)) is not None:
            angles = ({slant(a, b, piece) for a, b in piece} - {None} for piece in pieces)
            return angle not in self.sums(angle, angles, add_slants)
        if step == "side" and None not in (slant(p, q, walls), slant(q, p, walls)):
            size = self.root(dot(p, q, q))
            lengths = ([x for s in self.poses[k][1] for x in self.sums(size, on_axis(s))] for k in left)
            return size not in self.sums(size, lengths)
        return False

    def answers(self, case: dict[str, Any], name: str, walls: Walls, left: list[int]) -> list[list[Wall]]:
        """Every way to fill what is empty with the pieces that are left, as the sides of those pieces."""
        self.tick()
        where, step, found = f"case {name}" if name else "the figure", case["step"], []
        points = [a for at in case["at"] for a in {a for a, _ in walls if self.near(a, [at])}]
        require(len(points) == len(case["at"]), f"{where} points to no corner")
        if step == "answer":
            require(not walls and not left, f"{where} is not filled")
            return [[]]
        if step == "same":
            other, others = self.dead[case["as"]]
            alike = views(walls, walls, self.faces) == views(other, other, self.faces)
            require(alike and left == others, f"{where} is not like case {case['as']}")
        elif step == "cases":
            p, q = points
            require(slant(p, q, walls) is not None, f"{where} points to no convex corner")
            todo = list(self.cases(p, q, walls, left))
            for index, given in enumerate(case["cases"], 1):
                at = given["piece"]
                meant = [c for c in todo if len(at) == len(c[1]) and all(self.near(a, at) for a, _ in c[1])]
                require(meant, f"{where} lists a piece that cannot lie there")
                (kind, piece), rest = todo.pop(todo.index(meant[0])), left.copy()
                rest.remove(kind)
                after = joined(walls, [(b, a) for a, b in piece])
                found += [piece + s for s in self.answers(given, f"{name}.{index}".lstrip("."), after, rest)]
            require(not todo, f"{where} leaves out a way to fill its corner")
        else:
            require(self.ends(step, points, walls, left), f"{where} does not end as it claims")
        if not found:
            self.dead[name] = walls, left
        return found

    def near(self, p: Point, pointers: list[list[float]]) -> bool:
        return any(math.dist(map(float, p), (x * GRAIN, y * GRAIN)) < self.margin for x, y in pointers)


def check(saved: dict[str, Any], tick: Callable[[], None] = lambda: None) -> tuple[int, int]:
    """How many answers the certificate proves its figure to have, and how many distinct; or ValueError."""
    try:
        checker = Checker(saved, tick)
        found = checker.answers(saved["proof"], "", checker.figure, checker.kinds)
        counts = len(found), len({views(answer, checker.figure, (1, -1)) for answer in found})
        require(counts == (saved["answers"], saved["distinct"]), "its counts are not those of its cases")
    except (LookupError, TypeError, ArithmeticError, RecursionError) as error:
        raise ValueError(f"it is malformed ({type(error).__name__}: {error})") from None
    return counts


if __name__ == "__main__":
    try:
        require(len(sys.argv) == 2, "name one file")
        answers, distinct = check(proof := json.loads(Path(sys.argv[1]).read_bytes()))
    except (OSError, ValueError, RecursionError) as fault:
        sys.exit(f"Not proved: {fault}")
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    print(*(f"{key}: {proof[key]}" for key in ("figure", "pieces", "flips")), sep="\n")
    print(f"Proved: {answers} answers, {distinct} distinct." if answers else "Proved: there is no answer.")
