"""Pieces drawn on a grid, then turned and saved with few digits, made exact again.

On a grid of squares or of triangles, the squared distance between any two corners is a whole number of
squared steps. A step for which that nearly holds, far better than chance would have it, is the grid's,
and those whole numbers give each piece's exact shape.
"""

from __future__ import annotations

import cmath
import math
from dataclasses import replace
from itertools import combinations

from tansmith.model.geometry import Ring
from tansmith.model.margins import ROUNDING
from tansmith.model.sets import Piece, PieceSet

_ROUGH = 0.01  # units that a distance may be out
_FINEST = 100  # squared steps in the shortest distance
_CHANCE = 1e-7  # that distances with no grid would come as near


def on_its_grid(given: PieceSet, rough: float = _ROUGH, chance: float = _CHANCE) -> PieceSet:
    """The exact set if a grid shows in it, and otherwise the same set."""
    lengths = sorted(math.dist(a, b) for piece in given.pieces for a, b in combinations(piece.corners, 2))
    for shortest in range(1, _FINEST + 1):
        step, error = _step(lengths, shortest, rough * given.unit)
        if error < ROUNDING * given.unit:
            return given
        if error < math.inf and _chance(lengths, step, error) < chance:
            rings = [_exact(piece.corners, step) for piece in given.pieces]
            if all(rings):
                pieces = (Piece(piece.name, ring) for piece, ring in zip(given.pieces, rings, strict=True))
                return replace(given, pieces=tuple(pieces))
    return given


def _step(lengths: list[float], shortest: int, near: float) -> tuple[float, float]:
    """The step that the shortest length suggests, bettered by each longer one; and the worst error."""
    step, measured, whole = lengths[0] / math.sqrt(shortest), 0.0, 0.0
    for length in lengths:
        steps = math.sqrt(round((length / step) ** 2))
        if abs(length - steps * step) > near:
            return step, math.inf
        measured, whole = measured + length * steps, whole + steps**2
        step = measured / whole
    return step, max(abs(length - step * math.sqrt(round((length / step) ** 2))) for length in lengths)


def _chance(lengths: list[float], step: float, error: float) -> float:
    # Near the square root of n, one such root lies 1 / (2 √n) from the next. The shortest was fitted.
    squares = sorted({round((length / step) ** 2) for length in lengths})[1:]
    return math.prod(min(1, 4 * error / step * math.sqrt(square)) for square in squares)


def _exact(ring: Ring, step: float) -> Ring:
    """The shape that the whole numbers give, where the ring lies; or nothing, if they give none."""
    corners = [complex(*corner) for corner in ring]

    def square(a: complex, b: complex) -> int:
        return round((abs(a - b) / step) ** 2)

    start, end = max(combinations(corners, 2), key=lambda pair: square(*pair))
    base, exact = square(start, end), []
    for corner in corners:
        along = square(start, corner) - square(end, corner) + base
        height = math.sqrt(max(0, 4 * base * square(start, corner) - along**2))
        side = ((corner - start) / (end - start)).imag
        exact.append(complex(along, math.copysign(height, side)) / (2 * math.sqrt(base)))
    pairs = list(zip(corners, exact, strict=True))
    if any(abs(abs(p - q) ** 2 - square(a, b)) > 1e-6 for (a, p), (b, q) in combinations(pairs, 2)):
        return ()
    placed = (start + point * cmath.rect(step, cmath.phase(end - start)) for point in exact)
    return tuple((point.real, point.imag) for point in placed)
