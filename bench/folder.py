"""A folder for research at 128 px, beside the release's: python -m bench.folder [COUNT...] [--python PATH]"""

from __future__ import annotations

import argparse
import sys
import tempfile
from pathlib import Path

from bench.harness import Cost, cost_of, report
from bench.release import RELEASE, built_release

FULL, SECONDS = 100_000, 180


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.folder")
    parser.add_argument("counts", nargs="*", type=int, default=[2000, 10_000, FULL])
    parser.add_argument("--python", help=f"a Python that has release {RELEASE}; else one is made in build/")
    parser.add_argument("--baseline", type=int, default=500, help="how many figures the release writes")
    options = parser.parse_args(arguments)
    runs = [(RELEASE, options.python or built_release(), options.baseline)] if options.baseline else []
    for who, python, count in [*runs, *(("now", sys.executable, count) for count in options.counts)]:
        seconds, cpu_seconds, megabytes = _cost(python, count)
        report(
            f"{who}: {count:,} figures, {1000 * cpu_seconds / count:.2f} ms of processor time each",
            f"{seconds:.0f} s, {megabytes:.0f} MB",
            *((f"under {SECONDS} s", seconds < SECONDS) if count == FULL else ("", None)),
        )


def _cost(python: str, count: int) -> Cost:
    with tempfile.TemporaryDirectory() as home:
        folder = Path(home, "data")
        words = ["generate", "-n", str(count), "--size", "128", "--jobs", "2", "--folder", str(folder)]
        apart = ["-E"] * (python != sys.executable)  # or a PYTHONPATH would give it today's code
        cost = cost_of([python, *apart, "-m", "tansmith", *words])
        if sum(1 for _ in folder.glob("silhouettes/*.png")) != count:
            sys.exit(f"{python} did not write {count:,} figures.")
        return cost


if __name__ == "__main__":
    main(sys.argv[1:])
