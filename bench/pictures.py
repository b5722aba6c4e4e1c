"""How well and how fast pictures are solved: `python -m bench.pictures [FOLDER OF DRAWINGS]`.

Each figure is painted at 400 px, turned by a random angle, and timed from the file's bytes to the healed
answer. The baseline shares the tracer, and then does the obvious thing: it turns the outline upright, rounds
each side to a length that the pieces can make, and runs the exact search.
"""

from __future__ import annotations

import cmath
import importlib
import math
import random
import statistics
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import tansmith
from bench.harness import figures_in, report, timed
from tansmith.model.errors import InputError
from tansmith.model.figure import Figure
from tansmith.model.geometry import Ring, sides_of
from tansmith.model.result import Result
from tansmith.pictures.figures import read_picture

sys.path.append(str(Path(__file__).parents[1] / "tests"))
canvas = importlib.import_module("pictures.canvas")
roughen = importlib.import_module("solving.roughen")

MOST_PICTURES, MOST_ROUGH = 300, 100
LENGTHS = [a + b * math.sqrt(2) for a in range(-4, 7) for b in range(-3, 5)]


def painted(figure: Figure) -> bytes:
    page = canvas.Canvas(400, 400)
    page.paint(page.place([figure.shape]))
    data: bytes = page.scene().data
    return data


def fitted(data: bytes, tracing: list[float]) -> Result:
    """Tracing is timed inside the whole, since times from separate runs do not add up."""
    figures, seconds = timed(partial(read_picture, data, "picture"))
    tracing.append(seconds)
    return tansmith.solve(figures[0], all=True)


def rounded(data: bytes) -> Result:
    figure = read_picture(data, "picture")[0]

    def steps(ring: Ring) -> list[complex]:
        return [(complex(*b) - complex(*a)) / figure.unit for a, b in sides_of(ring)]

    turn = cmath.phase(sum(s**8 / abs(s) ** 7 for ring in figure.rings for s in steps(ring))) / 8

    def walked(ring: Ring) -> list[tuple[float, float]]:
        corners = [complex(*ring[0]) / figure.unit]
        for step in steps(ring)[:-1]:
            heading = turn + round((cmath.phase(step) - turn) * 4 / math.pi) * math.pi / 4
            corners.append(corners[-1] + cmath.rect(min(LENGTHS, key=lambda n: abs(n - abs(step))), heading))
        return [(z.real, z.imag) for z in corners]

    try:
        return tansmith.solve(
            Figure.from_polygons(map(walked, p) for p in figure.parts), all=True, exact=True
        )
    except InputError:
        return Result(name="picture", status="error")


def tally(what: str, works: list[Callable[[], Result]], counts: list[int]) -> list[float]:
    results, seconds = zip(*map(timed, works), strict=True)
    answered = sum(result.answered for result in results)
    right = sum(result.count == count for result, count in zip(results, counts, strict=True))
    middle = 1000 * statistics.median(seconds)
    report(f"{what}: answered, counted, median", f"{answered}, {right} of {len(works)}, {middle:.0f} ms")
    return sorted(seconds)


def main(arguments: list[str]) -> None:
    rng, figures = random.Random(1), figures_in(arguments)
    figures = [
        f.moved(turn=rng.uniform(0, 360)) for f in rng.sample(figures, min(MOST_PICTURES, len(figures)))
    ]
    counts = [tansmith.count(figure) for figure in figures]
    pictures = [painted(figure) for figure in figures]
    tally("400 px, the baseline", [partial(rounded, data) for data in pictures], counts)
    tracing: list[float] = []
    seconds = tally("400 px", [partial(fitted, data, tracing) for data in pictures], counts)
    middle, slow = statistics.median(seconds), seconds[math.ceil(0.99 * len(seconds)) - 1]
    report("400 px, from file to healed answers, median", f"{1000 * middle:.1f} ms", "50 ms", middle < 0.05)
    report("400 px, the tracing within that, median", f"{1000 * statistics.median(tracing):.1f} ms")
    report("400 px, 99th percentile", f"{1000 * slow:.0f} ms", "1 s", slow < 1)

    figures, counts = figures[:MOST_ROUGH], counts[:MOST_ROUGH]
    for degrees in (10, 20, 30):
        slanted = (
            roughen.pictured(roughen.tilted(f.shape, degrees, rng.uniform(0, 360)))[0] for f in figures
        )
        tally(
            f"Traced, camera leaning {degrees}°",
            [partial(tansmith.solve, f, all=True) for f in slanted],
            counts,
        )
    for step in (0.01, 0.1):
        typed = (roughen.typed(figure, step) for figure in figures)
        tally(
            f"Corners rounded to {step} unit", [partial(tansmith.solve, f, all=True) for f in typed], counts
        )
    for by in (0.01, 0.02):
        shaken = (roughen.shaken(tansmith.solve(figure).answers[0], rng, by) for figure in figures)
        tally(f"Pieces astray by {by} unit", [partial(tansmith.solve, f, all=True) for f in shaken], counts)


if __name__ == "__main__":
    main(sys.argv[1:])
