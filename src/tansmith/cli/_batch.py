"""Solving everything in a list of files, in input order."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from tansmith.files.content import Entry
from tansmith.jobs.executor import ordered_map
from tansmith.model.errors import IllegalError, InputError
from tansmith.model.figure import Figure
from tansmith.model.result import Result
from tansmith.reading import entries

T = TypeVar("T")


def solve_files(
    files: Sequence[str], solver: Callable[[Figure], T], *, jobs: int | None, scheduler: str | None
) -> Iterator[tuple[T | Result, float]]:
    """Each result, with the share of the batch that is then done. Files are opened as they are needed.

    The solver must pickle. A figure that cannot be read gives an `error` result in its place.
    """

    def work() -> Iterator[tuple[Entry, float]]:
        for number, file in enumerate(files):
            found = entries(file)
            for place, entry in enumerate(found, 1):
                yield entry, (number + place / len(found)) / len(files)

    for results in ordered_map(partial(_solved, solver), work(), jobs=jobs, scheduler=scheduler):
        yield from results


def _solved(solver: Callable[[Figure], T], work: tuple[Entry, float]) -> list[tuple[T | Result, float]]:
    entry, done = work

    def result_of(figure: Figure) -> T | Result:
        try:
            return solver(figure)
        except (IllegalError, InputError) as error:
            return Result(name=figure.name, status="error", reason=f"{entry.source}: {error}")

    return [(result_of(read) if isinstance(read, Figure) else read, done) for read in entry.figures()]
