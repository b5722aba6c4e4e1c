"""Long work runs in other processes, which can be killed, so that it never holds up a page."""

from __future__ import annotations

import asyncio
import os
from collections.abc import Awaitable
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

from starlette.requests import ClientDisconnect

from tansmith.jobs.executor import Call, Pool, cores
from tansmith.jobs.pools import WorkerDiedError, local_pool
from tansmith.model.errors import IllegalError, InputError, TansmithError, TimeLimitError
from tansmith.model.remarks import remark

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

    async def run(self, call: Call) -> Any:
        if self._pool:
            with suppress(WorkerDiedError):  # perhaps long before this call, which deserves a new one
                return await asyncio.to_thread(self._pool.submit(call))
            self.stop()
        self._pool = self._stack.enter_context(local_pool(1))
        if hasattr(os, "nice"):
            self._pool.submit(partial(os.nice, _NICENESS))
        return await asyncio.to_thread(self._pool.submit(call))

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

    async def run(self, call: Call, abandoned: Awaitable[object]) -> Any:
        """The value of a call that pickles. Once `abandoned` comes, it gives up its worker or its turn."""
        work, gone = asyncio.ensure_future(self._in_turn(call)), asyncio.ensure_future(abandoned)
        try:
            await asyncio.wait([work, gone], return_when=asyncio.FIRST_COMPLETED)
            if not work.done():
                raise ClientDisconnect
            return work.result()
        finally:
            work.cancel()
            gone.cancel()

    def stop(self) -> None:
        for worker in self._all:
            worker.stop()

    async def _in_turn(self, call: Call) -> Any:
        if self._waiting >= MOST_WAITING:
            raise BusyError(
                remark(
                    "the server is busy with {count} other requests; try again in a moment",
                    count=MOST_WAITING,
                )
            )
        self._waiting += 1
        try:
            worker = await self._idle.get()
        finally:
            self._waiting -= 1
        try:
            async with asyncio.timeout(self._seconds):
                return await worker.run(call)
        except (InputError, IllegalError, TimeLimitError):
            raise
        except BaseException as error:
            worker.stop()
            if isinstance(error, TimeoutError):
                raise TimeLimitError(
                    remark(
                        "time ran out after {seconds} s, the limit for a request",
                        seconds=f"{self._seconds:g}",
                    )
                ) from None
            raise
        finally:
            self._idle.put_nowait(worker)
