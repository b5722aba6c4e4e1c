"""One function over many items: in this process, on all its machine's cores, or on a Dask cluster.

Work starts in this process, since most batches are over before a worker could start. What is left after
a moment goes to a `concurrent.futures.Executor`, in chunks that are sized by how long the last one took.
"""

from __future__ import annotations

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack
from itertools import chain, islice
from typing import TYPE_CHECKING, Generic, TypeVar

from tansmith.model.errors import InputError, TansmithError

if TYPE_CHECKING:
    from concurrent.futures import Future

    from tansmith.jobs.pools import Pool

Item = TypeVar("Item")
Value = TypeVar("Value")

_PATIENCE = 0.3  # seconds of work before workers are worth starting
_CHUNKS_EACH = 8  # in flight for each worker, so that one slow item does not idle the others at once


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
    return _mapped(function, items, jobs, scheduler)


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _mapped(
    function: Callable[[Item], Value], items: Iterable[Item], jobs: int | None, scheduler: str | None
) -> Generator[Value, None, None]:
    if scheduler is None and (jobs or cores()) == 1:
        yield from map(function, items)
        return
    with ExitStack() as stack:
        batch = _Batch(function, items, stack)
        if scheduler is None:
            yield from batch.start_here(jobs or cores())
        else:
            from tansmith.jobs.pools import cluster_pool

            batch.pool = stack.enter_context(cluster_pool(scheduler, jobs))
        yield from batch.finish_in_pool()


class _Batch(Generic[Item, Value]):
    def __init__(self, function: Callable[[Item], Value], items: Iterable[Item], stack: ExitStack) -> None:
        self.function, self.stack = function, stack
        self.items = self._until_error(items)
        self.items_error: Exception | None = None
        self.pool: Pool | None = None
        self.ahead: deque[Item] = deque()
        self.flying: deque[Future[tuple[list[Value], Exception | None, float]]] = deque()

    def start_here(self, jobs: int) -> Iterator[Value]:
        """Work in this process until the items, or patience, run out."""
        spent = 0.0
        while self.pool is None:
            self.ahead.extend(islice(self.items, jobs - len(self.ahead)))
            if not self.ahead:
                return
            item = self.ahead.popleft()
            if not self.ahead:
                yield self.function(item)
                continue
            # The item in hand may itself be long, and the other cores should not wait for it.
            timer = threading.Timer(_PATIENCE - spent, self._call_workers, [jobs])
            timer.start()
            start = time.monotonic()
            try:
                value = self.function(item)
                spent += time.monotonic() - start
                if spent > _PATIENCE:
                    timer.join()
            finally:
                timer.cancel()
                timer.join()
            yield value

    def finish_in_pool(self) -> Iterator[Value]:
        if pool := self.pool:
            items, size = chain(self.ahead, self.items), 1
            while True:
                while len(self.flying) < pool.workers * _CHUNKS_EACH and (chunk := list(islice(items, size))):
                    self.flying.append(pool.submit(_run_chunk, self.function, chunk))
                if not self.flying:
                    break
                values, error, seconds = pool.result(self.flying.popleft())
                yield from values
                if error is not None:
                    raise error
                fitting = int(len(values) * pool.chunk_seconds / max(seconds, 1e-9))
                size = max(1, min(fitting, 2 * size, pool.largest_chunk))
        if self.items_error is not None:
            raise self.items_error

    def _call_workers(self, jobs: int) -> None:
        from tansmith.jobs.pools import local_pool

        self.pool = self.stack.enter_context(local_pool(jobs))
        while self.ahead:
            self.flying.append(self.pool.submit(_run_chunk, self.function, [self.ahead.popleft()]))

    def _until_error(self, items: Iterable[Item]) -> Iterator[Item]:
        try:
            yield from items
        except Exception as error:
            self.items_error = error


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
