"""Which exact numbers a figure and a set stand for, or why that cannot be known.

A number typed as a fraction or with √2 is kept as typed. Any other must agree with a simple a + b√2 in
all its digits, either as the figure lies or once it is turned and scaled.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import chain

import numpy as np
import shapely

from tansmith.files.text.numbers import Typed
from tansmith.model.errors import InputError
from tansmith.model.figure import Figure
from tansmith.model.geometry import Point, Ring, place_name, sides_of
from tansmith.model.margins import SLACK
from tansmith.model.sets import PieceSet
from tansmith.model.surd import Surd

Corner = tuple[Surd, Surd]
Rings = tuple[tuple[Corner, ...], ...]

ADVICE = "write exact numbers as in 7/5 or 1+2√2"
MOST_CORNERS = 400  # of a figure that is worked on exactly
_MOST_GIVEN = 2000  # corners of the polygons that it was joined from
_NOISE = 2.0**-47  # of the largest coordinate: what a few steps of floating-point arithmetic leave
_CHANCE = 1e-6  # that a number with no exact form would come so near to one so simple
_CHANCE_IF_ROUNDED = 0.05  # there an answer must bear the numbers out
_FINEST, _COARSE = 1 / 25, 1 / 5  # units between the values that plain decimals take


class InexactError(InputError):
    """The message says why a figure or a set is not known exactly."""


@contextmanager
def refusing() -> Iterator[None]:
    try:
        yield
    except InexactError as fault:
        raise InputError(f"a proof needs a figure that is known exactly, but {fault}") from None


@dataclass(frozen=True)
class Exact:
    """A figure in exact numbers. Its corner z lies at origin + z·step in the figure as it was given."""

    rings: Rings
    origin: complex = 0
    step: complex = 1
    doubtful: bool = False  # its decimals are coarse enough to be meant, and fine enough to be rounded

    @property
    def moved(self) -> bool:
        return (self.origin, self.step) != (0, 1)

    def in_figure(self, z: complex) -> Point:
        z = self.origin + z * self.step
        return z.real, z.imag

    def own(self, point: Point) -> complex:
        return (complex(*point) - self.origin) / self.step


def exact_figure(figure: Figure, piece_set: PieceSet) -> Exact:
    """The figure itself, with nothing rounded or joined; or else InexactError."""
    _check_size(figure)
    given = [[(c[0], c[1]) for c in ring] for polygon in figure.given for ring in polygon]
    if sum(map(len, given)) > _MOST_GIVEN:
        raise InexactError(f"its polygons have more corners than the limit of {_MOST_GIVEN:,}")
    points = [*chain(*given)]
    points += sorted({*chain(*figure.rings)} - {*points})  # where polygons cross, or if none were kept
    scale = figure.unit / piece_set.unit
    try:
        corners, doubtful = _as_they_lie(points, figure.unit)
        origin, step = 0j, 1 + 0j
    except InexactError as fault:
        # Turning the figure goes by its digits, which would lose the end of a number such as 1 + 1/10^20.
        typed = ((x, x.exact()) for x in chain(*points) if isinstance(x, Typed))
        if any(exact not in (None, surd_near(x, _noise(points))) for x, exact in typed):
            raise
        origin, step = _frame(figure.rings, scale)
        corners, doubtful = _in_frame(points, origin, step, 8 * _noise(points), _CHANCE), False
        if not corners:
            raise fault from None
    _check_joins([*given, *figure.rings], corners, figure.unit)
    return Exact(_rings(figure.rings, corners), origin, step, doubtful)


def unrounded(figure: Figure, piece_set: PieceSet, error: float) -> Iterator[Exact]:
    """Exact figures that lie within `error` of this one. They are guesses, and no ground for a proof."""
    _check_size(figure)
    points, scale = [*chain(*figure.rings)], figure.unit / piece_set.unit
    for origin, step, within in (0j, 1 + 0j, error), (*_frame(figure.rings, scale), 4 * error):
        if corners := _in_frame(points, origin, step, within, _CHANCE_IF_ROUNDED):
            yield Exact(_rings(figure.rings, corners), origin, step)


@lru_cache(maxsize=16)
def exact_pieces(piece_set: PieceSet) -> Rings:
    rings = [piece.corners for piece in piece_set.pieces]
    points = [*chain(*rings)]
    try:
        return _rings(rings, _as_they_lie(points, piece_set.unit)[0])
    except InexactError:
        # Each piece may lie turned, and the set be of any size: its unit, or its shortest side, is 1.
        for scale in piece_set.unit, min(math.dist(*side) for ring in rings for side in sides_of(ring)):
            found = [_in_frame(r, *_frame([r], scale), 8 * _noise(points), _CHANCE) for r in rings]
            if all(found):
                return tuple(tuple(corners.values()) for corners in found)
    raise InexactError("the corners of the pieces are not known as numbers a+b√2")


@lru_cache(maxsize=4096)
def surd_near(value: float, within: float, chance: float = _CHANCE) -> Surd | None:
    """The simplest (a + b√2)/d that is so near, if it is simpler than chance would make it."""
    d, b = np.arange(1, 25)[:, None], np.arange(-2000, 2001)
    if abs(value - round(value)) <= within < chance:
        return Surd(round(value))
    a = np.rint(value * d - b * math.sqrt(2))
    simpler = d * d * (2 * abs(b) + 1) * within  # about how many such numbers would be as near
    simpler[abs((a + b * math.sqrt(2)) / d - value) > within] = np.inf
    row, column = np.unravel_index(simpler.argmin(), simpler.shape)
    if not simpler[row, column] < chance:
        return None
    under = int(d[row, 0])
    return Surd(Fraction(int(a[row, column]), under), Fraction(int(b[column]), under))


def as_text(rings: Iterable[Iterable[Corner]]) -> list[list[list[str]]]:
    return [[[str(x), str(y)] for x, y in ring] for ring in rings]


def _check_size(figure: Figure) -> None:
    if figure.traced:
        raise InexactError("it was traced from a picture")
    if sum(map(len, figure.rings)) > MOST_CORNERS:
        raise InexactError(f"it has more corners than the limit of {MOST_CORNERS}")


def _rings(rings: Iterable[Ring], corners: dict[Point, Corner]) -> Rings:
    return tuple(tuple(corners[point] for point in ring) for ring in rings)


def _noise(points: Iterable[Point]) -> float:
    return _NOISE * max(map(abs, map(float, chain(*points))))


def _as_they_lie(points: Sequence[Point], unit: float) -> tuple[dict[Point, Corner], bool]:
    """Each point's exact value, and whether that is doubtful."""
    values: dict[float, Surd] = {}

    def keep(value: float, exact: Surd) -> None:
        if values.setdefault(value, exact) != exact:
            raise InexactError(f"{values[value]} and {exact} are too close to keep apart")

    for value in chain(*points):
        if isinstance(value, Typed):
            if (exact := value.exact()) is None:
                raise InexactError(f"{value.text} is not a number a+b√2")
            keep(value, exact)
    typed, within = set(values), _noise(points)
    for value in (float(x) for x in chain(*points) if not isinstance(x, Typed)):
        if (exact := surd_near(value, within) if within < _CHANCE * unit else None) is None:
            raise InexactError(f"{value:.15g} may be a rounded number; {ADVICE}")
        keep(value, exact)
    corners = {_plain(p): (values[float(p[0])], values[float(p[1])]) for p in points}
    plain = {exact.a for value, exact in values.items() if value not in typed and not exact.b}
    if len(plain) == len(set(values.values())):
        first, *others = corners.values()
        steps = [(x - x0).a for corner in others for x, x0 in zip(corner, first, strict=True)]
    else:  # whoever wrote some numbers exactly meant the whole ones too
        steps = [step for value in plain if value.denominator > 1 for step in (1, value)]
    under = math.lcm(*(step.denominator for step in steps))
    step = math.gcd(*(int(step * under) for step in steps)) / under or math.inf
    if step < _FINEST * unit:
        raise InexactError(f"its corners may have been rounded to the nearest {step:g}; {ADVICE}")
    return corners, step < _COARSE * unit


def _plain(point: Point) -> Point:
    return float(point[0]), float(point[1])


def _frame(rings: Iterable[Ring], scale: float) -> tuple[complex, complex]:
    """The origin and step that lay the longest side along the x axis."""
    a, b = (complex(*p) for p in max((s for r in rings for s in sides_of(r)), key=lambda s: math.dist(*s)))
    return a, (b - a) / abs(b - a) * scale


def _in_frame(
    points: Iterable[Point], origin: complex, step: complex, within: float, chance: float
) -> dict[Point, Corner]:
    corners = {}
    for point in map(_plain, points):
        z = (complex(*point) - origin) / step
        x, y = (surd_near(value, within / abs(step), chance) for value in (z.real, z.imag))
        if x is None or y is None:
            return {}
        corners[point] = x, y
    return corners


def _check_joins(rings: Iterable[Sequence[Point]], corners: dict[Point, Corner], unit: float) -> None:
    """Making a figure joins whatever nearly meets, which gives a neighbour unless it meets exactly."""
    points, sides = list(corners), [s for ring in rings for s in sides_of([*map(_plain, ring)])]
    tree = shapely.STRtree(shapely.linestrings(sides))
    for i, j in tree.query(shapely.points(points), "dwithin", SLACK * unit).T.tolist():
        (x, y), (ax, ay), (bx, by) = (corners[p] for p in (points[i], *sides[j]))
        ends = (corners[end] for end in sides[j] if math.dist(end, points[i]) < 2 * SLACK * unit)
        if (bx - ax) * (y - ay) != (by - ay) * (x - ax) or any(end != (x, y) for end in ends):
            place = place_name(points[i], unit)
            raise InexactError(f"the corner at {place} misses a side or corner by too little to keep apart")
