"""How truly and how fast figures are found: `python -m bench.tracing [COUNT] [--seed WORD] [--python PATH]`.

The pictures are those that tests/pictures draws, of random figures. The baseline is the last release, which
gets the same files. Both run as whole commands, which includes starting Python. The aims for time are judged
from the file to its answers in a process that has started, as the studio's and a batch's have.
"""

from __future__ import annotations

import argparse
import importlib
import json
import random
import statistics
import sys
import tempfile
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path
from typing import Any

import shapely

import tansmith
from bench.harness import Cost, cost_of, report, timed
from bench.release import RELEASE, built_release
from tansmith.reading import read_bytes

sys.path.append(str(Path(__file__).parents[1] / "tests"))
FAMILIES = ["scenes", "tables", "sheets", "wild"]
canvas, scenes, tables, sheets, _ = (importlib.import_module(f"pictures.{n}") for n in ("canvas", *FAMILIES))

# What is timed, how it is drawn, and the most seconds that it should take.
TARGETS = (
    ("A table, 2 megapixels", partial(tables.cluttered_table, size=(1920, 1080)), 1),
    ("A sheet of 36 thin outlines", partial(sheets.thin_outlines, columns=6, rows=6), 3),
    ("A sheet of 36 cards", partial(scenes.cards, columns=6, rows=6), 3),
    ("A page on a table, 12 megapixels", partial(scenes.page_on_table, size=(3024, 4032)), 2),
    ("A table, 12 megapixels", partial(tables.cluttered_table, size=(4032, 3024)), 2),
)
MOST_MEGABYTES = 500


def solved(python: str, drawn: list[Any]) -> tuple[Counter[str], Cost]:
    """How many figures one command answers in some pictures, and how many of its answers are false."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"p{k}.png") for k in range(len(drawn))]
        for path, scene in zip(paths, drawn, strict=True):
            path.write_bytes(scene.data)
        output = Path(folder, "output")
        cost = cost_of(
            [python, "-P", "-m", "tansmith", "solve", "--json", "--jobs", "1", "--timeout", "100", *paths],
            output,
        )
        covers = defaultdict(list)
        for line in map(json.loads, output.read_text().splitlines()):
            if line["status"] in ("exact", "fitted"):
                pieces = [shapely.Polygon(piece["corners"]) for piece in line["answers"][0]]
                covers[line["name"].split("-")[0]].append(
                    canvas.seen_through(pieces, line.get("perspective"))
                )
    tally = Counter[str]()
    for path, scene in zip(paths, drawn, strict=True):
        found = scene.found(covers[path.stem])
        tally.update(figures=len(scene.truths), found=found, false=len(covers[path.stem]) - found)
    return tally, cost


def answering(scene: Any) -> float:
    """The processor time from a picture's bytes to a result for each of its figures."""
    figures, reading = timed(lambda: read_bytes(scene.data, "picture.png"))
    return reading + timed(lambda: [tansmith.solve(figure, timeout=100) for figure in figures])[1]


def times(release: str, seed: str, count: int) -> None:
    tiny = scenes.small(random.Random(seed), scenes.random_figure)
    _, start = solved(sys.executable, [tiny])
    answering(tiny)
    report("A tiny picture, which is little but starting", f"{start.cpu_seconds:.2f} s")
    for what, make, seconds in TARGETS:
        drawn = [make(random.Random(f"{seed} {what} {k}"), scenes.random_figure) for k in range(count)]
        for python in (release, sys.executable):
            tallies, costs = zip(*(solved(python, [scene]) for scene in drawn), strict=True)
            tally, spent = sum(tallies, Counter[str]()), [cost.cpu_seconds for cost in costs]
            middle, megabytes = statistics.median(spent), max(cost.megabytes for cost in costs)
            measured = f"{middle:.2f} s, at most {max(spent):.2f}; {megabytes:.0f} MB"
            measured += f"; {tally['found']} of {tally['figures']}, {tally['false']} false"
            report(f"{what}, by {RELEASE}" if python == release else what, measured)
        spent = [answering(scene) for scene in drawn]
        middle = statistics.median(spent)
        met, aim = middle < seconds and megabytes < MOST_MEGABYTES, f"{seconds} s, {MOST_MEGABYTES} MB"
        report("The same, once started", f"{middle:.2f} s, at most {max(spent):.2f}", aim, met)


def forms(release: str, seed: str, count: int, families: list[str]) -> None:
    print(f"{'form':<24} {'figures':>7} {RELEASE:>8} {'false':>5} {'now':>8} {'false':>5}")
    for family in families:
        names = [name for name, make in scenes.SCENES.items() if make.__module__ == f"pictures.{family}"]
        drawn = [
            scenes.SCENES[name](random.Random(f"{seed} {name} {k}"), scenes.random_figure)
            for name in names
            for k in range(count)
        ]
        (old, _), (new, _) = solved(release, drawn), solved(sys.executable, drawn)
        counts = f"{new['figures']:7} {old['found']:8} {old['false']:5} {new['found']:8} {new['false']:5}"
        print(f"{f'{family} ({len(drawn)})':<24} {counts}", flush=True)


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.tracing")
    parser.add_argument("count", nargs="?", type=int, default=1, help="pictures of each form")
    parser.add_argument("--seed", default="bench")
    parser.add_argument("--only", nargs="+", choices=["times", *FAMILIES], default=["times", *FAMILIES])
    parser.add_argument("--python", help=f"a Python that has release {RELEASE}; else one is made in build/")
    options = parser.parse_args(arguments)
    release = options.python or built_release()
    if "times" in options.only:
        times(release, options.seed, options.count)
    if families := [name for name in options.only if name in FAMILIES]:
        forms(release, options.seed, options.count, families)


if __name__ == "__main__":
    main(sys.argv[1:])
