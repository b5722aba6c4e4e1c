"""Spots and the blind builder straight from their definitions, with shapely: the baseline for grading.

It takes only the answers from Tansmith. Figures are in units, and the set has an area of 8.
"""

from __future__ import annotations

import random
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple

import shapely
from shapely import Polygon

from tansmith.model.arrangement import Arrangement
from tansmith.model.figure import Figure
from tansmith.model.sets import PieceSet

NEAR = 1e-4


class Spot(NamedTuple):
    piece: str
    corners: list[complex]

    @property
    def shape(self) -> Polygon:
        return Polygon([(z.real, z.imag) for z in self.corners])

    def lies_on(self, corners: Sequence[complex]) -> bool:
        return len(corners) == len(self.corners) and all(_among(z, corners) for z in self.corners)


def points(corners: Iterable[Sequence[float]]) -> list[complex]:
    return [complex(x, y) for x, y in corners]


def spots_of(
    figure: Figure, answers: Sequence[Arrangement], pieces: PieceSet, flips: bool = True
) -> list[Spot]:
    pegs: list[complex] = []
    for corner in (z for answer in answers for placement in answer for z in points(placement.corners)):
        if not _among(corner, pegs):
            pegs.append(corner)
    room = figure.shape.buffer(NEAR, join_style="mitre")
    shapely.prepare(room)
    spots: list[Spot] = []
    for piece in dict.fromkeys(pieces.pieces):
        up = [z / pieces.unit for z in points(piece.corners)]
        for face in (up, [z.conjugate() for z in up])[: 1 + flips]:
            for a, b in combinations(face, 2):
                for p, q in permutations(pegs, 2):
                    if abs(abs(p - q) - abs(a - b)) < NEAR:
                        spot = Spot(piece.name, [p + (z - a) * (q - p) / (b - a) for z in face])
                        if room.contains(spot.shape) and not any(old.lies_on(spot.corners) for old in spots):
                            spots.append(spot)
    return spots


def tempting_of(spots: Sequence[Spot], answers: Sequence[Arrangement]) -> list[Spot]:
    used = [points(placement.corners) for answer in answers for placement in answer]
    return [spot for spot in spots if not any(map(spot.lies_on, used))]


def blind_rates(spots: Sequence[Spot], pieces: PieceSet, tries: int) -> list[float]:
    """With the largest piece first, in a random order, and with the smallest first."""
    shrunk = shapely.buffer([spot.shape for spot in spots], -NEAR)
    by_size = [piece.name for piece in sorted(pieces.pieces, key=lambda piece: -round(piece.area, 6))]
    chance = random.Random(1)

    @cache
    def clear_of(spot: int) -> set[int]:
        return {i for i, meets in enumerate(shapely.intersects(shrunk, shrunk[spot])) if not meets}

    def builds(order: Sequence[str]) -> bool:
        free = set(range(len(spots)))
        for name in order:
            choices = sorted(i for i in free if spots[i].piece == name)
            if not choices:
                return False
            free &= clear_of(chance.choice(choices))
        return True

    return [
        sum(builds(order or chance.sample(by_size, len(by_size))) for _ in range(tries)) / tries
        for order in (by_size, None, by_size[::-1])
    ]


def _among(point: complex, others: Iterable[complex]) -> bool:
    return any(abs(point - other) < 2 * NEAR for other in others)
