"""The census by brute force in plain Python. It shares no code, and no method, with the real one.

It adds one piece at a time in every possible way, and keeps a set of canonical forms. Grid figures are sets
of quarter cells. Other points are sums of the eighth roots of unity, held as four whole numbers.
"""

from __future__ import annotations

import cmath
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, product
from typing import Any

Point = tuple[int, ...]
Polygon = tuple[Point, ...]
Placement = tuple[str, Polygon]
Pieces = tuple[Placement, ...]

# Corners are (x, y), or (x, y, b) for x + b√2.
PIECES: dict[str, Polygon] = {
    "large": ((0, 0), (2, 0), (0, 2)),
    "medium": ((0, 0), (2, 0), (1, 1)),
    "small": ((0, 0), (1, 0), (0, 1)),
    "square": ((0, 0), (1, 0), (1, 1), (0, 1)),
    "parallelogram": ((0, 0), (1, 0), (2, 1), (1, 1)),
    "right-trapezoid": ((0, 0), (2, 0), (1, 1), (0, 1)),
    "I": ((0, 0), (5, 0), (5, 1), (0, 1)),
    "U": ((0, 0), (3, 0), (3, 2), (2, 2), (2, 1), (1, 1), (1, 2), (0, 2)),
    "P": ((0, 0), (3, 0), (3, 1), (2, 1), (2, 2), (0, 2)),
    "triangle": ((0, 0), (1, 1), (0, 1)),
    "pentagon": ((0, 0), (0, 0, 1), (1, 1, 1), (2, 1), (2, 2)),
    "short-trapezoid": ((0, 0, 1), (3, 0), (3, 1), (1, 1, 1)),
}


def grid(names: Sequence[str]) -> list[tuple[int, bool, int]]:
    """For each grid figure: its sides, whether it is snug, and its distinct answers."""
    grown = _grow(names, lambda name: (name, _quarters(PIECES[name])), _grid_additions, _grid_form)
    figures = Counter(_grid_form((("", sum((cells for _, cells in pieces), ())),)) for pieces in grown)
    return [(*_grid_outline(figure[0][1]), answers) for figure, answers in figures.items()]


def connected(names: Sequence[str]) -> list[Pieces]:
    return _grow(names, lambda name: (name, _exact(PIECES[name])), _additions, _form)


def silhouettes(arrangements: Iterable[Pieces]) -> int:
    return len({_form(tuple(("", side) for side in _boundary(pieces))) for pieces in arrangements})


def keeps_the_rules(rings: Sequence[Sequence[tuple[float, float]]]) -> bool:
    """Whether pieces that do not overlap are one whole, through sides that lie together and share an end."""
    ends = []  # of each piece's sides: the point, and the way that the side leaves it
    for ring in rings:
        sides = [(complex(*a), complex(*b)) for a, b in _sides(tuple(ring))]
        ends.append([(a, (b - a) / abs(b - a)) for side in sides for a, b in (side, side[::-1])])
    reached = [0]
    for i in reached:
        for j in set(range(len(rings))) - set(reached):
            if any(abs(p - q) + abs(u - v) < 1e-6 for (p, u), (q, v) in product(ends[i], ends[j])):
                reached.append(j)
    return len(reached) == len(rings)


def _grow(
    names: Sequence[str],
    alone: Callable[[str], Placement],
    additions: Callable[[Pieces, str], Iterable[Placement]],
    form: Callable[[Pieces], Any],
) -> list[Pieces]:
    level: list[Pieces] = [(alone(names[0]),)]
    for _ in names[1:]:
        found: dict[Any, Pieces] = {}
        for pieces in level:
            for name in Counter(names) - Counter(name for name, _ in pieces):
                for added in additions(pieces, name):
                    found[form((*pieces, added))] = (*pieces, added)
        level = list(found.values())
    return level


def _sides(polygon: tuple[Any, ...]) -> Iterator[tuple[Any, Any]]:
    return zip(polygon, polygon[1:] + polygon[:1], strict=True)


def _plus(a: Point, b: Point, sign: int = 1) -> Point:
    return tuple(p + sign * q for p, q in zip(a, b, strict=True))


def _cross(a: complex, b: complex) -> float:
    return (a.conjugate() * b).imag


# On the grid. A cell is 4 wide, and a quarter is known by the point 1 from the cell's middle.

_QUARTERS = ((1, 0), (0, 1), (-1, 0), (0, -1))


def _quarters(polygon: Polygon) -> Polygon:
    def inside(x: float, y: float) -> bool:
        crossed = [(a, b) for a, b in _sides(polygon) if (a[1] > y) != (b[1] > y)]
        return sum(a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]) > x for a, b in crossed) % 2 == 1

    points = [(4 * x + 2 + i, 4 * y + 2 + j) for x, y, (i, j) in product(range(5), range(5), _QUARTERS)]
    return tuple((x, y) for x, y in points if inside(x / 4, y / 4))


@cache
def _triangle(quarter: Point) -> Polygon:
    x, y = (4 * (value // 4) + 2 for value in quarter)
    i, j = quarter[0] - x, quarter[1] - y
    return (x, y), (x + 2 * i + 2 * j, y + 2 * j - 2 * i), (x + 2 * i - 2 * j, y + 2 * j + 2 * i)


@cache
def _beside(quarter: Point) -> Polygon:
    (x, y), *_ = _triangle(quarter)
    i, j = quarter[0] - x, quarter[1] - y
    return (x + j, y + i), (x - j, y - i), (x + 3 * i, y + 3 * j)


@cache
def _grid_views(cells: Polygon) -> list[Polygon]:
    views = product((1, -1), (1, -1), (1, -1))
    return [tuple(sorted((i * x, j * y)[::order] for x, y in cells)) for i, j, order in views]


def _grid_form(pieces: Pieces) -> Pieces:
    forms = []
    for view in zip(*(_grid_views(cells) for _, cells in pieces), strict=True):
        left, low = (value // 4 * 4 for value in min(cells[0] for cells in view))
        moved = (tuple([(x - left, y - low) for x, y in cells]) for cells in view)
        forms.append(tuple(sorted(zip((name for name, _ in pieces), moved, strict=True))))
    return min(forms)


def _grid_additions(pieces: Pieces, name: str) -> Iterator[Placement]:
    filled = {quarter for _, cells in pieces for quarter in cells}
    rim = {other for quarter in filled for other in _beside(quarter)} - filled
    found = set()
    for view, (x, y) in product(_grid_views(_quarters(PIECES[name])), rim):
        for i, j in view:
            if (x - i) % 4 == 0 and (y - j) % 4 == 0:
                found.add(tuple([(p + x - i, q + y - j) for p, q in view]))
    return ((name, cells) for cells in found if filled.isdisjoint(cells))


def _grid_outline(cells: Polygon) -> tuple[int, bool]:
    edges = {edge for quarter in cells for edge in _sides(_triangle(quarter))}
    edges -= {edge[::-1] for edge in edges}
    leaving = defaultdict(list)
    for a, b in edges:
        leaving[a].append(b)

    def turn(a: Point, b: Point, c: Point) -> float:
        return cmath.phase(complex(*_plus(c, b, -1)) / complex(*_plus(b, a, -1)))

    following = {(a, b): (b, max(leaving[b], key=lambda c: turn(a, b, c))) for a, b in edges}
    sides = sum(abs(turn(a, b, c)) > 0.1 for (a, b), (_, c) in following.items())
    cycle = [min(edges)]
    while following[cycle[-1]] != cycle[0]:
        cycle.append(following[cycle[-1]])
    return sides, len(cycle) == len(edges) == len(leaving)


# Off the grid. The point (a, b, c, d) is a + bζ + cζ² + dζ³, where ζ is an eighth of a turn.


def _exact(polygon: Polygon) -> Polygon:
    return tuple((x, sum(roots), y, -sum(roots)) for x, y, *roots in polygon)


@cache
def _plain(point: Point) -> complex:
    return sum(value * cmath.rect(1, k * math.pi / 4) for k, value in enumerate(point))


@cache
def _views(polygon: Polygon) -> list[Polygon]:
    """Eight turns, face up and face down, all still anticlockwise."""
    views = []
    for view in (polygon, tuple((a, -d, -c, -b) for a, b, c, d in reversed(polygon))):
        for _ in range(8):
            view = tuple((-d, a, b, c) for a, b, c, d in view)
            first = view.index(min(view)) if len(view) > 2 else 0
            views.append(view[first:] + view[:first])
    return views


@cache
def _numbered_views(placement: Placement) -> list[tuple[int, int]]:
    """Each view as one number for its place, which adds as points do, and one for its shape."""
    name, polygon = placement
    return [
        (sum(value << 8 * k for k, value in enumerate(view[0])), _number((name, _from(view, view[0]))))
        for view in _views(polygon)
    ]


_NUMBERS: dict[Placement, int] = {}


def _number(shape: Placement) -> int:
    return _NUMBERS.setdefault(shape, len(_NUMBERS))


def _from(polygon: Polygon, origin: Point) -> Polygon:
    return tuple(_plus(corner, origin, -1) for corner in polygon)


def _form(pieces: Pieces) -> tuple[tuple[int, int], ...]:
    views = map(sorted, zip(*map(_numbered_views, pieces), strict=True))
    return min(tuple([(place - view[0][0], shape) for place, shape in view]) for view in views)


def _additions(pieces: Pieces, name: str) -> Iterator[Placement]:
    for polygon in {added for _, placed in pieces for added in _joining(placed, name)}:
        if not any(_overlap(placed, polygon) for _, placed in pieces):
            yield name, polygon


@cache
def _joining(placed: Polygon, name: str) -> list[Polygon]:
    found = []
    for view in {_from(view, view[0]) for view in _views(_exact(PIECES[name]))}:
        for (a, b), (c, d) in product(_sides(placed), _sides(view)):
            if abs(cmath.phase((_plain(b) - _plain(a)) / (_plain(c) - _plain(d)))) < 1e-9:
                found += [_from(view, _plus(d, a, -1)), _from(view, _plus(c, b, -1))]
    return found


@cache
def _overlap(a: Polygon, b: Polygon) -> bool:
    def parted(one: Sequence[complex], other: Sequence[complex]) -> bool:
        return any(all(_cross(q - p, r - p) < 1e-9 for r in other) for p, q in _sides(tuple(one)))

    return not all(parted(s, t) or parted(t, s) for s, t in product(_triangles(a), _triangles(b)))


@cache
def _triangles(polygon: Polygon) -> list[tuple[complex, ...]]:
    """By cutting off ears."""
    ring = [_plain(corner) for corner in polygon]
    ears: list[tuple[complex, ...]] = []
    while len(ring) > 2:
        for i in range(len(ring)):
            ear = (ring[i - 2], ring[i - 1], ring[i])
            holds = [r for r in ring if all(_cross(q - p, r - p) > -1e-9 for p, q in _sides(ear))]
            if _cross(ear[1] - ear[0], ear[2] - ear[0]) > 1e-9 and len(holds) == 3:
                ears.append(ear)
                del ring[i - 1]
                break
    return ears


def _boundary(pieces: Pieces) -> set[tuple[Point, Point]]:
    """Cut the sides at every corner, drop the seams, and join what is left into straight runs."""
    corners = {corner for _, polygon in pieces for corner in polygon}
    edges: set[tuple[Point, Point]] = set()
    for a, b in (side for _, polygon in pieces for side in _sides(polygon)):
        along = {c: (_plain(c) - _plain(a)) / (_plain(b) - _plain(a)) for c in corners}
        cuts = sorted((t.real, c) for c, t in along.items() if abs(t) + abs(1 - t) < 1 + 1e-9)
        edges.update((cuts[i][1], cuts[i + 1][1]) for i in range(len(cuts) - 1))
    edges -= {(b, a) for a, b in edges}
    for corner in corners:
        for one, other in combinations([edge for edge in edges if corner in edge], 2):
            (a, b), (c, d) = (one, other) if one[1] == corner else (other, one)
            if b == c and abs(cmath.phase((_plain(d) - _plain(c)) / (_plain(b) - _plain(a)))) < 1e-9:
                edges = edges - {one, other} | {(a, d)}
    return edges
