"""Imagining and imitation, on one core. Given a folder of true tangrams, it imitates those."""

from __future__ import annotations

import statistics
import sys

import tansmith
from bench.harness import TANSMITH, cost_of, figures_in, report

WORDS = ("giraffe", "horse", "house", "teapot", "runner")


def main() -> None:
    baseline = cost_of([*TANSMITH, "evolve", "--like", "0,3 5,3 5,0 10,4.5 5,9 5,6 0,6", "--json"])
    report("baseline: evolve --like an arrow", f"{baseline.cpu_seconds:.1f} s")
    slowest = max(cost_of([*TANSMITH, "imagine", word, "--new", "--no-model"]).cpu_seconds for word in WORDS)
    report(
        "imagine with the small judge, the slowest of five", f"{slowest:.1f} s", "under 10 s", slowest < 10
    )
    figures = figures_in(sys.argv[1:])
    some = figures[:: max(1, len(figures) // 50)]
    fits = [tansmith.evolve(like=figure, count=1, generations=100)[0].fit or 0 for figure in some]
    share = statistics.mean(fit >= 0.99 for fit in fits)
    report(f"of {len(some)} true tangrams, imitated to 99%", f"{share:.0%}", "90%", share >= 0.9)


if __name__ == "__main__":
    main()
