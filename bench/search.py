"""The exact search, beside the textbook method.

python -m bench.search [FOLDER]    FOLDER holds drawings; without it, 801 generated figures are used

The mean time of a search is in bench/release.py.
"""

from __future__ import annotations

import json
import sys
import tempfile
from functools import partial
from pathlib import Path

import tansmith
from bench import textbook
from bench.harness import TANSMITH, cost_of, figures_in, report, timed
from tansmith import Figure

SAMPLE = 8  # figures for the baseline, which takes seconds over each


def main(arguments: list[str]) -> None:
    figures = figures_in(arguments)
    _slowest(figures)
    _baseline(figures[:: len(figures) // SAMPLE or 1][:SAMPLE])
    with tempfile.TemporaryDirectory() as folder:
        _whole_process(figures, Path(folder))
    _stomachion()


def _slowest(figures: list[Figure]) -> None:
    slowest = max(timed(partial(tansmith.count, figure))[1] for figure in figures)
    report("count, the slowest figure", f"{slowest * 1e3:.2f} ms", "under 10 ms", slowest < 0.01)


def _baseline(figures: list[Figure]) -> None:
    tangram = tansmith.read_set("tangram")
    theirs, slow = timed(lambda: [textbook.count(figure, tangram) for figure in figures])
    ours, fast = timed(lambda: [tansmith.count(figure) for figure in figures])
    report(f"baseline: the textbook method, {len(figures)} figures", f"{slow / len(figures):.1f} s each")
    report("count, the same figures", f"{fast / len(figures) * 1e3:.2f} ms each")
    report("answers by the baseline and by count", f"{sum(theirs)} and {sum(ours)}", "agree", theirs == ours)


def _whole_process(figures: list[Figure], folder: Path) -> None:
    def saved(name: str, some: list[Figure]) -> Path:
        features = [{"type": "Feature", "geometry": figure.__geo_interface__} for figure in some]
        path = folder / f"{name}.geojson"
        path.write_text(json.dumps({"type": "FeatureCollection", "features": features}))
        return path

    one = saved("one", figures[:1])
    cost = sorted(cost_of([*TANSMITH, "solve", one]) for _ in range(7))[3]
    met = cost.seconds < 0.3 and cost.megabytes < 100
    report("solve, one outline", f"{cost.seconds:.2f} s, {cost.megabytes:.0f} MB", "0.3 s, 100 MB", met)
    for times in (1, 10, 100):
        path = saved("many", figures * times)
        cost = cost_of([*TANSMITH, "solve", "--all", "--json", "--jobs", "1", path])
        what = (
            f"solve --all, {len(figures) * times:,} figures in a file of {path.stat().st_size / 1e6:.1f} MB"
        )
        report(what, f"{cost.seconds:.1f} s, {cost.megabytes:.0f} MB")


def _stomachion() -> None:
    box = Figure.from_corners([(0, 0), (12, 0), (12, 12), (0, 12)])
    found, seconds = timed(partial(tansmith.count, box, pieces="stomachion", distinct=True, timeout=None))
    report("distinct answers of the Stomachion's square", f"{found} in {seconds:.1f} s", "536", found == 536)


if __name__ == "__main__":
    main(sys.argv[1:])
