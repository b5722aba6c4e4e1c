"""Simple polygons of up to five sides: every candidate, with the pieces at any angle and slide.

The pieces hang together along their sides, so every angle is a multiple of 45°. Then at most one corner is
reflex. A side between two convex corners is a sum of whole sides of pieces, and all but two sides are such.
Those two must close the polygon, which fixes their lengths. docs/census.md gives the argument in full.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate, product

import numpy as np
import shapely
from numpy.typing import NDArray

from tansmith.census.lattice import Lattice
from tansmith.model.errors import InputError
from tansmith.model.figure import Figure
from tansmith.model.geometry import Ring, signed_area
from tansmith.solving.runs import NEAR, runs_of

_MOST_SIDES = 5


def candidates(lattice: Lattice, sides: int) -> list[Figure]:
    """Every polygon that the pieces might make, convex ones first. Some come more than once."""
    if sides < 3:
        raise InputError(f"a polygon has at least 3 sides, not {sides}")
    if sides > _MOST_SIDES:
        raise InputError(
            "with 6 or more sides, pieces can slide along each other and make infinitely many polygons; "
            "the census counts those of 3, 4 or 5"
        )
    lengths, area = runs_of(lattice.rings), sum(map(signed_area, lattice.rings))
    figures = []
    for ways in _courses(sides):
        for runs in _closing(ways, lengths, area):
            corners = accumulate(runs[:-1] * lattice.unit, initial=0j)
            ring = tuple((round(float(z.real), 12) + 0.0, round(float(z.imag), 12) + 0.0) for z in corners)
            shape = shapely.Polygon(ring)
            if shape.is_valid and shape.minimum_clearance > NEAR * lattice.unit:
                figures.append(Figure(((ring,),)))
    return sorted(figures, key=lambda figure: not is_convex(figure.rings[0]))


def is_convex(ring: Ring) -> bool:
    return all(signed_area((ring[k - 2], ring[k - 1], ring[k])) > 0 for k in range(len(ring)))


def _courses(sides: int) -> Iterator[NDArray[np.complex128]]:
    """The sides' directions, less mirror images. The widest corner lies between the last two."""
    for turns in product((-3, -2, -1, 1, 2, 3), repeat=sides):  # in eighths, at the start of each side
        if sum(turns) == 8 and turns[-1] == min(turns) and turns[:-1] <= turns[-2::-1]:
            yield np.exp(0.25j * np.pi * (np.cumsum(turns) - turns[0]))


def _closing(
    ways: NDArray[np.complex128], lengths: NDArray[np.float64], area: float
) -> Iterator[NDArray[np.complex128]]:
    """The sides, as steps, of each polygon on that course that closes and has the area."""
    free = len(ways) - 2
    # Every side is linear in the free ones, so the area is a quadratic form in those.
    last = -np.linalg.solve([ways[free:].real, ways[free:].imag], [ways[:free].real, ways[:free].imag])
    spread = np.vstack([np.eye(free), last])
    form = spread.T @ np.triu(np.outer(ways.conj(), ways).imag) @ spread / 2
    others = np.array(list(product(lengths, repeat=free - 1))).T
    linear = (form[0, 1:] + form[1:, 0]) @ others
    constant = np.einsum("ij,ik,jk->k", form[1:, 1:], others, others) - area
    for first in lengths:
        for rest in others.T[abs(form[0, 0] * first**2 + linear * first + constant) < NEAR]:
            if (sides := spread @ [first, *rest]).min() > NEAR:
                yield sides * ways
