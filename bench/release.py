"""This checkout beside an earlier release, in the same run.

python -m bench.release [FOLDER] [--rows NAME...] [--python PATH]

The two take turns, each keeps its best time, and both must give the same results.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import tansmith
from bench.harness import cost_of, drawings_in
from bench.pictures import painted

RELEASE = "c955c3e"
ROOT = Path(__file__).parents[1]
ROUNDS = 5
PICTURES = 60
PATIENCE = 15  # seconds, after which one of the two gets no further turn in a row
PENTOMINO_ANSWERS = 2339  # Haselgrove and Haselgrove, 1960

# A row's name, its work, and how many times as fast as the release it is meant to be.
ROWS: dict[str, tuple[str, float | None]] = {
    "count": ("count, a figure", 2.5),
    "make_and_count": ("  with making the Figure from its corners", None),
    "solve": ("solve(all=True), a figure", 3),
    "solve_and_read": ("  with reading every answer's corners", None),
    "figure": ("Arrangement.figure(), with reading its rings", 20),
    "picture": ("a picture of 400 px, from its file to every answer", 1),
    "pentominoes": ("distinct answers of the 6×10 pentomino box", 25),
    "generate": ("generate -n 100000 --json", 3),
    "generate_jobs": ("  with --jobs 2, by the clock", 3),
}


class Timing(NamedTuple):
    seconds: float  # for all the results
    results: list[Any]


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.release")
    parser.add_argument("folder", nargs="?", help="drawings to use in place of generated figures")
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS))
    parser.add_argument("--python", help=f"a Python that has release {RELEASE}; else one is made in build/")
    options = parser.parse_args(arguments)
    release = options.python or built_release()
    with tempfile.TemporaryDirectory() as folder:
        inputs = Path(folder, "inputs.json")
        names = _save_inputs(inputs, options.folder, release)
        print(f"{f'{len(names)} figures':<46} {RELEASE:>10} {'now':>10} {'times':>7} {'aim':>4}")
        agreed = [_compare(row, inputs, release, names) for row in options.rows]
    if not all(agreed):
        sys.exit("The results are not the same, so those times compare nothing.")


def built_release() -> str:
    home = ROOT / "build" / f"release-{RELEASE}"
    python, source, done = home / "venv" / "bin" / "python", home / "source", home / "installed"
    if not done.exists():
        print(f"Building release {RELEASE} in {home}, once.", file=sys.stderr)
        source.mkdir(parents=True, exist_ok=True)
        archive = subprocess.run(["git", "-C", ROOT, "archive", RELEASE], stdout=subprocess.PIPE)
        if archive.returncode:
            sys.exit(f"This clone lacks commit {RELEASE}: fetch the whole history, or give --python.")
        subprocess.run(["tar", "-x", "-C", source], input=archive.stdout, check=True)
        subprocess.run([sys.executable, "-m", "venv", home / "venv"], check=True)
        subprocess.run(
            [python, "-m", "pip", "install", "-q", "--disable-pip-version-check", source], check=True
        )
        done.touch()
    return str(python)


def _save_inputs(path: Path, folder: str | None, release: str) -> list[str]:
    """Saves the figures, and gives their names. The release chooses them, so that one lost since shows."""
    figures = drawings_in(folder)
    path.write_text(json.dumps([{"parts": figure.parts} for figure in figures]))
    counts = _in_library("count", path, release).results
    figures = [figure for figure, count in zip(figures, counts, strict=True) if count]
    inputs: list[dict[str, Any]] = []
    for figure in figures:
        answers = tansmith.solve(figure).answers
        if not answers:
            sys.exit(f"{figure.name} has an answer in release {RELEASE}, and has none now.")
        inputs.append({"parts": figure.parts, "answer": [(p.piece, p.corners) for p in answers[0]]})
    for k, (one, figure) in enumerate(zip(inputs, figures[:PICTURES], strict=False)):
        one["picture"] = str(path.with_name(f"{k}.png"))
        Path(one["picture"]).write_bytes(painted(figure))
    path.write_text(json.dumps(inputs))
    return [figure.name for figure in figures]


def _compare(row: str, inputs: Path, release: str, names: list[str]) -> bool:
    """Prints the row, and says whether its results agree."""
    if row.startswith("generate"):
        measure = partial(_generate, 2 if row == "generate_jobs" else 1, inputs.with_name("generated"))
    else:
        measure = partial(_in_library, row, inputs)
    old, new = _in_turns(measure, [release, sys.executable])
    (what, aim), times = ROWS[row], old.seconds / new.seconds
    verdict = f"{aim:4} {'met' if times >= aim else 'MISSED'}" if aim else ""
    print(f"{what:<46} {_each(old):>10} {_each(new):>10} {times:7.2f} {verdict}".rstrip(), flush=True)
    expected = [PENTOMINO_ANSWERS] if row == "pentominoes" else old.results
    labels = names[: len(expected)] if len(expected) > 1 else [row]
    for label, before, now in zip(labels, expected, new.results, strict=True):
        if before != now:
            print(f"    DIFFERENT: {label} gave {before}, and gives {now}")
    return new.results == expected


def _in_turns(measure: Callable[[str], Timing], pythons: list[str]) -> list[Timing]:
    taken: list[list[Timing]] = [[] for _ in pythons]
    for _ in range(ROUNDS):
        for python, timings in zip(pythons, taken, strict=True):
            if sum(timing.seconds for timing in timings) < PATIENCE:
                timings.append(measure(python))
    return [min(timings, key=lambda timing: timing.seconds) for timings in taken]


def _in_library(row: str, inputs: Path, python: str) -> Timing:
    command = [python, "-P", str(Path(__file__).with_name("release_rows.py")), row, str(inputs)]
    return Timing(**json.loads(subprocess.check_output(command)))


def _generate(jobs: int, output: Path, python: str) -> Timing:
    command = [python, "-P", "-m", "tansmith", "generate", "-n", "100000", "--json", "--jobs", str(jobs)]
    cost = cost_of(command, output)
    data = output.read_bytes()
    result = f"{len(data.splitlines()):,} lines with SHA-256 {hashlib.sha256(data).hexdigest()[:16]}"
    return Timing(cost.cpu_seconds if jobs == 1 else cost.seconds, [result])


def _each(timing: Timing) -> str:
    seconds = timing.seconds / len(timing.results)
    return f"{seconds:.2f} s" if seconds > 0.01 else f"{seconds * 1e6:,.0f} µs"


if __name__ == "__main__":
    main(sys.argv[1:])
