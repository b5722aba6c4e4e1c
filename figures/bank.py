"""Draws the daily bank afresh: python -m figures.bank [FILE...]

Given files of figures, it only replaces those in the bank that are also in the files.
The bank is kept as recipes, so that a better generator does not change anybody's shape of the day.
"""

from __future__ import annotations

import cmath
import math
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import shapely

from figures import BANK, named_figures
from tansmith.files.saving import write_whole
from tansmith.making.generator import generate
from tansmith.making.recipe_writing import recipe_text
from tansmith.model.arrangement import Arrangement
from tansmith.reading import read, read_arrangements

DAYS = 366
SEED = 366
PLAIN = "parts=1, touches=0, shortest_side>=0.5, hull_share<=0.99"  # the convex ones are too well known


def drawn(seed: int, taken: set[str]) -> Iterator[Arrangement]:
    """Every other figure has a mirror line, one in twelve a half turn, and the rest are only compact."""
    wanted = f"{PLAIN}, corners<=14, hull_share>=0.65"
    compact = f"{PLAIN}, corners<=8, hull_share>=0.85"
    mirrored = generate(seed=seed, where=wanted, symmetry="mirror", holes=False, timeout=60)
    turned = generate(seed=seed, where=wanted, symmetry="turn", holes=False, timeout=60)
    others = generate(seed=seed, where=compact, holes=False, timeout=60)
    seen = taken | {one.figure().id for one in named_figures()}
    while True:
        for stream in (mirrored, others) * 5 + (mirrored, turned):
            one = next(one for one in stream if one.figure().id not in seen and _roomy(one))
            seen.add(one.figure().id)
            yield one if stream is mirrored else _seated(one)


def _roomy(one: Arrangement) -> bool:
    """Whether it has no neck or gap so narrow as to look like a point."""
    figure = one.figure()
    return bool(shapely.minimum_clearance(shapely.Polygon(figure.rings[0])) > figure.unit / 4)


def _seated(one: Arrangement) -> Arrangement:
    """Turned so that the longest side of its outline is level, and at the bottom."""
    corners = [complex(*corner) for corner in one.figure().rings[0]]
    sides = zip(corners, corners[1:] + corners[:1], strict=True)
    start, end = max(sides, key=lambda side: round(abs(side[1] - side[0]), 6))
    below = ((sum(corners) / len(corners) - start) / (end - start)).imag > 0
    return one.moved(turn=180 * below - math.degrees(cmath.phase(end - start)))


def main(files: list[str]) -> None:
    if files:
        known = {figure.id for file in files for figure in read(file)}
        old = read_arrangements(BANK)
        fresh = drawn(SEED + 1, known | {one.figure().id for one in old})
        bank = [next(fresh) if one.figure().id in known else one for one in old]
    else:
        bank = list(islice(drawn(SEED, set()), DAYS))
    write_whole(BANK, recipe_text(replace(one, name=f"shape {day}") for day, one in enumerate(bank, 1)))


if __name__ == "__main__":
    main(sys.argv[1:])
