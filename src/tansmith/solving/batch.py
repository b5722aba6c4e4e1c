"""Solving everything in a list of files, in input order."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from tansmith.formats.content import Entry
from tansmith.formats.reading import entries
from tansmith.model.errors import IllegalError, InputError
from tansmith.model.figure import Figure
from tansmith.model.result import Result
from tansmith.solving.executor import ordered_map

Solver = Callable[[Figure], Result]  # it must pickle


def solve_files(
    files: Sequence[str], solver: Solver, *, jobs: int | None, scheduler: str | None
) -> Iterator[tuple[Result, float]]:
    """Each result, with the share of the batch that is then done. Files are opened as they are needed."""

    def work() -> Iterator[tuple[Entry, float]]:
        for number, file in enumerate(files):
            found = entries(file)
            for place, entry in enumerate(found, 1):
                yield entry, (number + place / len(found)) / len(files)

    for results in ordered_map(partial(_solved, solver), work(), jobs=jobs, scheduler=scheduler):
        yield from results


def _solved(solver: Solver, work: tuple[Entry, float]) -> list[tuple[Result, float]]:
    entry, done = work

    def result_of(figure: Figure) -> Result:
        try:
            return solver(figure)
        except (IllegalError, InputError) as error:
            return Result(name=figure.name, status="error", reason=f"{entry.source}: {error}")

    return [(result_of(read) if isinstance(read, Figure) else read, done) for read in entry.figures()]
