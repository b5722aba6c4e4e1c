"""Working on every figure in a list of files, in input order."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from tansmith.cli._output import complain, progress
from tansmith.files.content import Content, Entry
from tansmith.files.shipped import shown_name
from tansmith.jobs.executor import ordered_map
from tansmith.model.errors import InputError
from tansmith.model.figure import Figure
from tansmith.model.result import Result
from tansmith.reading import Input, Loaded, load

T = TypeVar("T")


def each_in(
    files: Sequence[Input],
    work: Callable[[Content], T],
    label: str,
    jobs: int | None,
    scheduler: str | None = None,
) -> Iterator[T | Result]:
    """What `work`, which must pickle, makes of each figure; or an `error` result in its place.

    Files are opened as they are needed, and long work shows a bar with the label.
    """
    for _, results in by_entry(files, work, label, jobs, scheduler):
        yield from results


def by_entry(
    files: Sequence[Input],
    work: Callable[[Content], T],
    label: str,
    jobs: int | None,
    scheduler: str | None = None,
) -> Iterator[tuple[Entry, list[T | Result]]]:
    """As `each_in`, with the entry that gave them."""
    begun: deque[tuple[Loaded, int, float]] = deque()

    def entries() -> Iterator[Entry]:
        for number, file in enumerate(map(load, files)):
            for place, entry in enumerate(file.entries):
                begun.append((file, place, (number + (place + 1) / len(file.entries)) / len(files)))
                yield entry

    empty: list[Entry] = []
    with progress(label, 1) as reached:
        for results in ordered_map(partial(Entry.each, work=work), entries(), jobs=jobs, scheduler=scheduler):
            file, place, done = begun.popleft()
            entry = file.entries[place]
            empty += [] if results else [entry]
            if empty and entry is file.entries[-1]:
                try:
                    if note := file.account_for(empty):
                        complain(note)
                except InputError as error:
                    results = [Result(name=Path(file.source).stem, status="error", reason=str(error))]
                empty = []
            yield entry, results
            reached(done)


def on_figures(work: Callable[[Figure], T]) -> Callable[[Content], T]:
    return partial(_on_figure, work)


def _on_figure(work: Callable[[Figure], T], content: Content) -> T:
    figure = content.figure()
    name = shown_name(figure)
    return work(figure if name == figure.name else replace(figure, name=name))
