"""What the benchmarks share. Each is a module here with a `main`, run as `python -m bench.NAME`."""

from __future__ import annotations

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

import tansmith
from tansmith import Figure

T = TypeVar("T")
TANSMITH = [str(Path(sys.executable).with_name("tansmith"))]

# Linux hands a parent's peak memory on to its child, so a small fresh process does the measuring.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[2:], stdout=open(sys.argv[1], "wb"))
use = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - start, use.ru_utime + use.ru_stime, use.ru_maxrss)
"""


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float  # the peak of the largest process


def timed(work: Callable[[], T]) -> tuple[T, float]:
    """What the work returns, and the processor time that it took in seconds."""
    start = time.process_time()
    return work(), time.process_time() - start


def cost_of(command: Sequence[str | os.PathLike[str]], output: Path = Path(os.devnull)) -> Cost:
    """What a whole process costs."""
    words = subprocess.check_output([sys.executable, "-c", _MEASURE, output, *command], text=True).split()
    return Cost(float(words[0]), float(words[1]), int(words[2]) / (1e6 if sys.platform == "darwin" else 1e3))


def drawings_in(folder: str | None) -> list[Figure]:
    """The figures in a folder, or else 801 generated ones."""
    if folder is None:
        return [arrangement.figure() for arrangement in tansmith.generate(801, seed=1)]
    figures = []
    for path in sorted(Path(folder).iterdir()):
        try:
            figures += tansmith.read(path)
        except tansmith.InputError as error:
            print(f"left out {error}", file=sys.stderr)
    return figures


def figures_in(arguments: Sequence[str]) -> list[Figure]:
    """Of the drawings in the folder that the first argument may name, those with an exact answer."""
    return [figure for figure in drawings_in(arguments[0] if arguments else None) if tansmith.count(figure)]


def report(what: str, measured: str, target: str = "", met: bool | None = None) -> None:
    verdict = "" if met is None else "met" if met else "MISSED"
    print(f"{what:<62} {measured:>22}  {target:<20} {verdict}".rstrip(), flush=True)
