"""Long work runs in other processes, which can be killed, so that it never holds up a page."""

from __future__ import annotations

import asyncio
import os
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, TypeVar

from tansmith.jobs.executor import cores
from tansmith.jobs.pools import Pool, local_pool
from tansmith.model.errors import IllegalError, InputError, TansmithError, TimeLimitError

T = TypeVar("T")

REQUEST_SECONDS = 60.0
MOST_WAITING = 64
_NICENESS = 5


class BusyError(TansmithError):
    """Too many requests are waiting."""


class _Worker:
    """One process, started when it is first needed and again after it is stopped."""

    def __init__(self) -> None:
        self._stack = ExitStack()
        self._pool: Pool | None = None

    async def run(self, function: Callable[..., T], *arguments: Any) -> T:
        if self._pool is None:
            self._pool = self._stack.enter_context(local_pool(1))
            self._pool.submit(_give_way)
        return await asyncio.wrap_future(self._pool.submit(function, *arguments))

    def stop(self) -> None:
        self._stack.close()
        self._pool = None


class Workers:
    """More workers than cores, so that a few hard figures leave room for the easy ones."""

    def __init__(self, seconds: float = REQUEST_SECONDS) -> None:
        self._seconds, self._waiting = seconds, 0
        self._all = [_Worker() for _ in range(min(cores(), 6) + 2)]
        self._idle: asyncio.LifoQueue[_Worker] = asyncio.LifoQueue()  # the last used is the warmest
        for worker in self._all:
            self._idle.put_nowait(worker)

    async def run(self, function: Callable[..., T], *arguments: Any) -> T:
        """Call a function that pickles. The time limit starts when its turn comes."""
        if self._waiting >= MOST_WAITING:
            raise BusyError(f"the server is busy with {MOST_WAITING} other requests; try again in a moment")
        self._waiting += 1
        try:
            worker = await self._idle.get()
        finally:
            self._waiting -= 1
        try:
            async with asyncio.timeout(self._seconds):
                return await worker.run(function, *arguments)
        except (InputError, IllegalError, TimeLimitError):
            raise
        except BaseException as error:
            worker.stop()
            if isinstance(error, TimeoutError):
                raise TimeLimitError(
                    f"time ran out after {self._seconds:g} s, the limit for a request"
                ) from None
            raise
        finally:
            self._idle.put_nowait(worker)

    def stop(self) -> None:
        for worker in self._all:
            worker.stop()


def _give_way() -> None:
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
