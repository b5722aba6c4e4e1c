"""Points and rings, in plain Python."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from tansmith import _kernel
from tansmith.model.errors import InputError
from tansmith.model.remarks import remark

Point = tuple[float, float]
Ring = tuple[Point, ...]  # closed, without repeating its first corner
Part = tuple[Ring, ...]  # an outer ring, then its holes
Side = tuple[Point, Point]
Bounds = tuple[float, float, float, float]  # least x, least y, most x, most y
Matrix = tuple[tuple[float, float, float], tuple[float, float, float], tuple[float, float, float]]
RingLike = Iterable[Sequence[float]]

SET_AREA: float = _kernel.SET_AREA  # in square units, for the tangram and every other set


def unit_of(area: float) -> float:
    """The length of one unit where a whole set covers `area`."""
    return math.sqrt(area / SET_AREA)


def as_ring(corners: RingLike) -> Ring:
    """Check a list of corners and drop repeats. A third coordinate is ignored."""
    try:
        points = [(float(corner[0]), float(corner[1])) for corner in corners]
    except (TypeError, ValueError, LookupError, OverflowError):
        raise InputError(remark("each corner must be a pair of numbers")) from None
    for x, y in points:
        if not (math.isfinite(x) and math.isfinite(y)):
            raise InputError(f"the corner ({x:g}, {y:g}) is not finite: NaN and infinity are not places")
        if max(abs(x), abs(y)) > _kernel.FARTHEST:
            raise InputError(f"the corner ({x:g}, {y:g}) is past the limit of {_kernel.FARTHEST:g}")
    ring = tuple(a for a, b in sides_of(points) if a != b)
    if len(ring) < 3:
        raise InputError(remark("the outline has zero area: a shape needs three different corners or more"))
    return ring


def sides_of(ring: Sequence[Point]) -> Iterator[Side]:
    """Side k runs from corner k to the next."""
    return zip(ring, (*ring[1:], *ring[:1]), strict=True)


def signed_area(ring: Sequence[Point]) -> float:
    """Positive where the ring turns from the x axis towards the y axis."""
    x0, y0 = ring[0]  # measured from a corner, so that a far-off ring loses no digits
    return sum((ax - x0) * (by - y0) - (ay - y0) * (bx - x0) for (ax, ay), (bx, by) in sides_of(ring)) / 2


def moment_of(ring: Sequence[Point]) -> complex:
    """Its centre of gravity times its signed area."""
    first, *rest = (complex(*corner) for corner in ring)
    fan = pairwise(corner - first for corner in rest)
    return sum((3 * first + a + b) * (a.conjugate() * b).imag for a, b in fan) / 6


def bounds_of(rings: Iterable[Sequence[Point]]) -> Bounds:
    xs, ys = zip(*(corner for ring in rings for corner in ring), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def moved(ring: Ring, turn: float, scale: float, mirror: bool, shift: Point) -> Ring:
    """Mirror (x to -x), turn by degrees from the x axis towards y, scale, then shift."""
    cos, sin = scale * math.cos(math.radians(turn)), scale * math.sin(math.radians(turn))
    (xx, xy), (dx, dy) = (-cos, -sin) if mirror else (cos, sin), shift
    return tuple([(x * xx - y * sin + dx, x * xy + y * cos + dy) for x, y in ring])


def projected(ring: Ring, matrix: Matrix | None) -> Ring:
    """Through a matrix, if there is one, that takes (x, y, 1) to (wx, wy, w)."""
    if matrix is None:
        return ring
    lifted = ([a * x + b * y + c for a, b, c in matrix] for x, y in ring)
    return tuple((x / w, y / w) for x, y, w in lifted)


def closed(ring: Ring) -> list[list[float]]:
    """The ring as GeoJSON writes it."""
    return [[x, y] for x, y in (*ring, ring[0])]


def place_name(point: Point, unit: float) -> str:
    """A point for a message, to about a thousandth of a unit."""
    digits = 3 - math.floor(math.log10(unit) + 0.5)
    x, y = (f"{round(value, digits) + 0.0:.12g}" for value in point)
    return f"({x}, {y})"
