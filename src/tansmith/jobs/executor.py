"""One function over many items: in this process, on all its machine's cores, or on a Dask cluster.

Work starts in this process, since most batches are over before a worker could start. What is left after
a moment goes to a pool of workers, in chunks that are sized by how long the last one took.
"""

from __future__ import annotations

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import islice, takewhile
from typing import Any, NamedTuple, TypeVar

from tansmith.model.errors import InputError, TansmithError
from tansmith.words import in_this_language

Item = TypeVar("Item")
Value = TypeVar("Value")
Call = Callable[[], Any]

_PATIENCE = 0.3  # seconds of work before workers are worth starting
_CHUNKS_EACH = 8  # in flight for each worker, so that one slow item does not idle the others at once


class Pool(NamedTuple):
    submit: Callable[[Call], Call]  # starts a call that pickles, and gives one that waits for its value
    workers: int
    chunk_seconds: float  # long enough to hide the cost of sending a chunk
    largest_chunk: int


def ordered_map(
    function: Callable[[Item], Value],
    items: Iterable[Item],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Generator[Value, None, None]:
    """`map(function, items)` on `jobs` cores (all by default), or on the cluster at `scheduler`.

    Items are read only a bounded way ahead. An error, from the function or from the items, is raised in
    its turn. The function (importable, or a `partial` of one), the items and the values must pickle.
    Closing or dropping the iterator stops the workers.
    """
    if jobs is not None and jobs < 1:
        raise InputError(f"the number of jobs must be 1 or more, not {jobs}")
    return _mapped(in_this_language(function), items, jobs, scheduler)


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _mapped(
    function: Callable[[Item], Value], items: Iterable[Item], jobs: int | None, scheduler: str | None
) -> Generator[Value, None, None]:
    if scheduler is None and (jobs or cores()) == 1:
        yield from map(function, items)
        return
    pool: Pool | None = None
    ahead: deque[Item] = deque()
    flying: deque[Call] = deque()
    errors: list[Exception] = []  # that wait for their turn
    items = _until_error(items, errors)

    def call_workers() -> None:
        nonlocal pool
        from tansmith.jobs.pools import local_pool

        try:
            pool = stack.enter_context(local_pool(jobs or cores()))
            flying.extend(pool.submit(partial(_run_chunk, function, [item])) for item in ahead)
        except TansmithError as error:
            errors.append(error)
        ahead.clear()

    with ExitStack() as stack:
        if scheduler is not None:
            from tansmith.jobs.cluster import cluster_pool

            pool = stack.enter_context(cluster_pool(scheduler, jobs))
        patience = _PATIENCE
        while pool is None:
            ahead.extend(islice(items, (jobs or cores()) - len(ahead)))
            if not ahead:
                break
            item = ahead.popleft()
            if not ahead:
                yield function(item)
                continue
            # The item in hand may itself be long, and the other cores should not wait for it.
            (timer := threading.Timer(patience, call_workers)).start()
            start = time.monotonic()
            try:
                value = function(item)
                if (patience := patience - (time.monotonic() - start)) < 0:
                    timer.join()
            finally:
                timer.cancel()
                timer.join()
            yield value
        if pool:
            yield from _in_pool(pool, function, items, flying)
    if errors:
        raise errors[0]


def _in_pool(
    pool: Pool, function: Callable[[Item], Value], items: Iterator[Item], flying: deque[Call]
) -> Iterator[Value]:
    size = 1
    while True:
        while len(flying) < pool.workers * _CHUNKS_EACH and (chunk := list(islice(items, size))):
            flying.append(pool.submit(partial(_run_chunk, function, chunk)))
        if not flying:
            return
        values, error, seconds = flying.popleft()()
        yield from values
        if error is not None:
            raise error
        fitting = int(len(values) * pool.chunk_seconds / max(seconds, 1e-9))
        size = max(1, min(fitting, 2 * size, pool.largest_chunk))


def _until_error(items: Iterable[Item], errors: list[Exception]) -> Iterator[Item]:
    try:
        yield from takewhile(lambda _: not errors, items)
    except Exception as error:
        errors.append(error)


def _run_chunk(
    function: Callable[[Item], Value], chunk: list[Item]
) -> tuple[list[Value], Exception | None, float]:
    """The values up to the first error, that error, and the time taken."""
    start, values = time.perf_counter(), []
    try:
        for item in chunk:
            values.append(function(item))
    except Exception as error:
        if not isinstance(error, TansmithError):
            import traceback

            error.add_note("In the worker:\n" + "".join(traceback.format_tb(error.__traceback__)))
        return values, error, 0
    return values, None, time.perf_counter() - start
