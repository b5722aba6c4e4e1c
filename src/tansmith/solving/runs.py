"""The lengths that a side can have between two convex corners, where it is made of whole sides of pieces."""

from __future__ import annotations

import cmath
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tansmith.model.errors import InputError
from tansmith.model.geometry import Ring, sides_of

NEAR = 1e-7  # far above the rounding, and far below any difference between small a + b√2
_MOST = 400


def runs_of(pieces: Sequence[Ring]) -> NDArray[np.float64]:
    """In order. Each piece lays along the line some of its sides that point one way, or none."""
    sums = np.zeros(1)
    for ring in pieces:
        by_way = defaultdict[complex, list[float]](lambda: [0.0])
        for a, b in sides_of(ring):
            side = complex(*b) - complex(*a)
            way = next((way for way in by_way if abs(cmath.phase(side / way)) < NEAR), side)
            by_way[way] += [run + abs(side) for run in by_way[way]]
        sums = np.sort(np.add.outer(sums, np.concatenate([*by_way.values()])), axis=None)
        sums = sums[np.diff(sums, prepend=-1) > NEAR]
        if len(sums) > _MOST:
            raise InputError(f"the pieces' sides add up to more than the limit of {_MOST} different lengths")
    return sums[1:]
