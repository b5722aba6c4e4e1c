"""One timing for bench/release.py, by whichever Tansmith this Python has: release_rows.py ROW INPUT.json

It uses only the public names. Each row prepares its objects afresh, so that nothing is cached from an earlier
pass, and returns the work to time. What the work returns must be the same in every release.
"""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import tansmith
from tansmith import Arrangement, Figure, Placement

Work = Callable[[], list[Any]]
Inputs = list[dict[str, Any]]  # of each figure, its `parts` and one `answer`
ENOUGH = 0.5  # seconds of passes


def count(inputs: Inputs) -> Work:
    figures = _figures(inputs)
    return lambda: [tansmith.count(figure) for figure in figures]


def make_and_count(inputs: Inputs) -> Work:
    return lambda: [tansmith.count(Figure.from_polygons(one["parts"])) for one in inputs]


def solve(inputs: Inputs) -> Work:
    figures = _figures(inputs)
    results = (tansmith.solve(figure, all=True) for figure in figures)
    return lambda: [(result.status, result.count, result.distinct) for result in results]


def solve_and_read(inputs: Inputs) -> Work:
    figures = _figures(inputs)
    results = (tansmith.solve(figure, all=True) for figure in figures)
    return lambda: [sum(len(p.corners) for answer in result.answers for p in answer) for result in results]


def figure(inputs: Inputs) -> Work:
    arrangements = [
        Arrangement(tuple(Placement(piece, tuple(map(tuple, ring))) for piece, ring in one["answer"]))
        for one in inputs
    ]
    return lambda: [sorted(map(len, arrangement.figure().rings)) for arrangement in arrangements]


def picture(inputs: Inputs) -> Work:
    paths = [one["picture"] for one in inputs if "picture" in one]
    return lambda: [tansmith.solve(tansmith.read(path)[0], all=True).count for path in paths]


def pentominoes(inputs: Inputs) -> Work:
    box = Figure.from_corners([(0, 0), (10, 0), (10, 6), (0, 6)])
    return lambda: [tansmith.count(box, pieces="pentominoes", distinct=True, timeout=None)]


def _figures(inputs: Inputs) -> list[Figure]:
    return [Figure.from_polygons(one["parts"]) for one in inputs]


def _best(prepare: Callable[[], Work]) -> dict[str, Any]:
    passes: list[float] = []
    while sum(passes) < ENOUGH:
        work = prepare()
        start = time.process_time()
        results = work()
        passes.append(time.process_time() - start)
    return {"seconds": min(passes), "results": results}


if __name__ == "__main__":
    row, inputs = globals()[sys.argv[1]], json.loads(Path(sys.argv[2]).read_text())
    if row is not pentominoes:
        row(inputs)()  # for the imports that wait until they are needed
    print(json.dumps(_best(partial(row, inputs))))
