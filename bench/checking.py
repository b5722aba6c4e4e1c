"""Whether photos of real pieces are judged rightly: `python -m bench.checking [COUNT [SEED]]`.

The photos are drawn by tests/checking/tables.py, so the truth is known. The baseline, for right ones, solves
the photo and says yes if the healed outline has the figure's id.
"""

from __future__ import annotations

import importlib
import random
import statistics
import sys
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path

import shapely

import tansmith
from bench.harness import report, timed
from tansmith import Figure, InputError
from tansmith.checking.photo import check_photo
from tansmith.checking.verdict import Verdict
from tansmith.model.sets import as_set
from tansmith.pictures.documents import Page

sys.path.append(str(Path(__file__).parents[1] / "tests"))
tables = importlib.import_module("checking.tables")

STEEPEST = 35  # degrees


def checked(figure: Figure, photo: bytes) -> Verdict | None:
    with suppress(InputError):
        return check_photo([figure], Page(photo).picture(), as_set("tangram"))
    return None


def by_id(figure: Figure, photo: bytes) -> bool:
    with suppress(InputError):
        results = map(tansmith.solve, Page(photo).figures(""))
        return any(result.healed and result.healed.id == figure.id for result in results)
    return False


def main(arguments: list[str]) -> None:
    count, seed = (*map(int, arguments), *(25, 1000)[len(arguments) :])
    times = []
    for case in tables.CASES:
        tally = Counter[str]()
        for k in range(seed, seed + count):
            rng = random.Random(f"{case} {k}")
            laid = tables.lay(rng, case)
            pieces = tables.seen_by_camera(rng, tables.by_hand(rng, laid.pieces), rng.uniform(0, STEEPEST))
            photo, pieces = tables.photo_of(rng, pieces)
            verdict, seconds = timed(partial(checked, laid.entry.figure, photo))
            times.append(seconds)
            if case == "right":
                tally["baseline yes"] += by_id(laid.entry.figure, photo)
            tally["yes"] += bool(verdict and verdict.ok)
            tally["refused"] += verdict is None
            if case != "another figure":
                ticks = (
                    [shapely.Polygon(p.corners) for p, s in verdict.pieces if s == "right"] if verdict else []
                )
                ticked = [any(piece.contains(tick.centroid) for tick in ticks) for piece in pieces]
                truth = [case != "loose" and n != laid.moved for n in range(len(pieces))]
                tally["every tick true"] += verdict is not None and ticked == truth
        report(f"{case}, of {count}", ", ".join(f"{key} {value}" for key, value in tally.items()))
    report("800 × 600 pixels, from file to verdict, median", f"{statistics.median(times):.2f} s")


if __name__ == "__main__":
    main(sys.argv[1:])
