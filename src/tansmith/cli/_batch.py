"""Working on every figure in a list of files, in input order."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from tansmith.cli._output import progress
from tansmith.files.content import Content, Entry
from tansmith.jobs.executor import ordered_map
from tansmith.model.figure import Figure
from tansmith.model.result import Result
from tansmith.reading import Loaded, load

T = TypeVar("T")


def each_in(
    files: Sequence[str | Loaded],
    work: Callable[[Content], T],
    label: str,
    jobs: int | None,
    scheduler: str | None = None,
) -> Iterator[T | Result]:
    """What `work`, which must pickle, makes of each figure; or an `error` result in its place.

    Files are opened as they are needed, and long work shows a bar with the label.
    """
    shares = (
        (entry, (number + place / len(file.entries)) / len(files))
        for number, file in enumerate(map(load, files))
        for place, entry in enumerate(file.entries, 1)
    )
    with progress(label, 1) as reached:
        for results, done in ordered_map(partial(_done, work), shares, jobs=jobs, scheduler=scheduler):
            yield from results
            reached(done)


def on_figures(work: Callable[[Figure], T]) -> Callable[[Content], T]:
    return partial(_on_figure, work)


def _on_figure(work: Callable[[Figure], T], content: Content) -> T:
    return work(content.figure())


def _done(work: Callable[[Content], T], share: tuple[Entry, float]) -> tuple[list[T | Result], float]:
    return share[0].each(work), share[1]
