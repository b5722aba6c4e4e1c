"""Convex figures: derive every candidate, and let the exact search decide each.

Pieces that make a convex figure meet along sides, so all their sides lie in eight directions. The figure is
then a rectangle with its corners cut off, and is known by the lengths of its eight sides, some perhaps 0.
"""

from __future__ import annotations

import cmath
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations, product
from operator import add

from tansmith.census.lattice import Lattice
from tansmith.model.errors import InputError
from tansmith.model.figure import Figure
from tansmith.model.geometry import Ring, sides_of, signed_area

Octagon = tuple[float, ...]  # side k runs k eighths of a turn from the x axis

_MOST_CELLS = 64  # of a set with slanting sides
_MOST_OFF_GRID = 4  # pieces
_WAYS = [cmath.rect(1, k * math.pi / 4) for k in range(8)]
_NEAR = 1e-3


def candidates(lattice: Lattice) -> list[Figure]:
    """Every convex figure that the pieces might make, once each, those with fewest sides first."""
    area = sum(map(signed_area, lattice.rings))
    found: dict[str, Figure] = {}
    for octagon in _on_grid(lattice.rings) if lattice.is_grid else _from_sides(lattice.rings):
        if abs(signed_area(_ring(octagon, 1)) - area) < _NEAR:
            figure = Figure(((_ring(octagon, lattice.unit),),))
            found.setdefault(figure.id, figure)
    return sorted(found.values(), key=lambda figure: len(figure.rings[0]))


def _on_grid(rings: Sequence[Ring]) -> Iterator[Octagon]:
    """Grid pieces make a convex figure only with its corners on the grid (docs/census.md says why)."""
    halves = round(2 * sum(map(signed_area, rings)))
    slants = any(a[0] != b[0] and a[1] != b[1] for ring in rings for a, b in sides_of(ring))
    if slants and halves > 2 * _MOST_CELLS:
        raise InputError(f"the pieces cover {halves / 2:g} cells, past the limit of {_MOST_CELLS} for convex")
    longest = halves // 2 + 1
    cuts = defaultdict(list)  # at the two ends of a short side, by the half cells that they take
    for a, b in product(range(longest + 1 if slants else 1), repeat=2):
        cuts[a * a + b * b].append((a, b))
    for height in range(1, longest + 1):
        fitting = [(a, b) for pairs in cuts.values() for a, b in pairs if a + b <= height]
        for width, (a, b) in product(range(height, longest + 1), fitting):
            for c, d in cuts.get(2 * width * height - halves - a * a - b * b, ()):
                straight = (width - d - a, height - a - b, width - b - c, height - c - d)
                if min(straight) >= 0:
                    slanting = (cut * math.sqrt(2) for cut in (a, b, c, d))
                    yield tuple(side for pair in zip(straight, slanting, strict=True) for side in pair)


def _from_sides(rings: Sequence[Ring]) -> Iterator[Octagon]:
    """With no grid to go by: each piece gives some whole sides to the outline, and the outline must close."""
    if len(rings) > _MOST_OFF_GRID:
        raise InputError(f"the pieces fit no square grid, and then convex has a limit of {_MOST_OFF_GRID}")
    first, *others = (_offers(ring, turning=index > 0) for index, ring in enumerate(rings))
    by_gap = defaultdict(list)
    for octagon in _sums(others[1:]):
        by_gap[_gap(octagon)].append(octagon)
    for octagon in _sums([first, *others[:1]]):
        for rest in by_gap.get(-_gap(octagon), ()):
            yield tuple(map(add, octagon, rest))


def _offers(ring: Ring, turning: bool) -> set[Octagon]:
    runs = [complex(*b) - complex(*a) for a, b in sides_of(ring)]
    sides = [(round(cmath.phase(run) * 4 / math.pi), abs(run)) for run in runs]
    choices = [some for size in range(len(sides) + 1) for some in combinations(sides, size)]
    motions = product(range(8), (1, -1)) if turning else [(0, 1)]
    return {
        tuple(
            round(sum(length for way, length in some if (way * mirror + turn) % 8 == k), 9) for k in range(8)
        )
        for (turn, mirror), some in product(motions, choices)
    }


def _sums(offers: Sequence[set[Octagon]]) -> set[Octagon]:
    sums: set[Octagon] = {(0,) * 8}
    for offer in offers:
        sums = {tuple(map(add, a, b)) for a, b in product(sums, offer)}
    return sums


def _gap(octagon: Octagon) -> complex:
    # As 99/70 is so near √2, every (a + b√2)/2 falls well inside a step of 1/140.
    gap = 140 * sum(length * way for length, way in zip(octagon, _WAYS, strict=True))
    return complex(round(gap.real), round(gap.imag))


def _ring(octagon: Octagon, unit: float) -> Ring:
    runs = [length * unit * way for length, way in zip(octagon, _WAYS, strict=True) if length > _NEAR]
    corners = list(accumulate(runs[:-1], initial=0j))
    return tuple((round(corner.real, 12) + 0.0, round(corner.imag, 12) + 0.0) for corner in corners)
