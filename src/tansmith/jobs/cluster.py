"""Workers on many machines, through a Dask scheduler. Whatever goes wrong there is told in one line."""

from __future__ import annotations

import asyncio
import hashlib
import logging
import pickle
from collections.abc import Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from tansmith.jobs.executor import Call, Pool
from tansmith.model.errors import TansmithError

_CONNECT_SECONDS = 5
_WORKER_SECONDS = 60  # a cluster may be starting its workers, or replacing them
# A version is its code, since one version number may stand for many. Built kernels differ between machines.
_SOURCES = sorted(path.read_text("utf-8") for path in Path(__file__).parents[1].rglob("*.py"))
VERSION = hashlib.sha256("".join(_SOURCES).encode()).hexdigest()


@contextmanager
def cluster_pool(address: str, jobs: int | None) -> Iterator[Pool]:
    try:
        import distributed
    except ImportError:
        raise TansmithError("a scheduler needs Dask: install Tansmith with its extra, `cluster`") from None
    dask: Any = distributed  # its client has no type annotations

    @contextmanager
    def explained() -> Iterator[None]:
        try:
            yield
        except dask.KilledWorker:
            raise TansmithError(f"workers at {address} keep dying; they may be short of memory") from None
        except TimeoutError:
            raise TansmithError(
                f"the scheduler at {address} had no workers for {_WORKER_SECONDS} s"
            ) from None
        except Exception as error:
            if client.status != "running" or isinstance(error, CancelledError) or not str(error):
                raise TansmithError(f"lost the scheduler at {address}") from None
            raise TansmithError(f"the cluster at {address} failed: {error}") from None

    # Dask sends a local function whole, so any worker can run this, even one that joins late.
    def checked(version: str, call: bytes) -> Any:
        try:
            from tansmith.jobs.cluster import VERSION
        except ImportError:
            VERSION = ""
        if version != VERSION:
            raise RuntimeError("a worker has another version of Tansmith, or none")
        return pickle.loads(call)()

    @explained()
    def submit(call: Call) -> Call:
        return partial(result, client.submit(checked, VERSION, pickle.dumps(call), pure=False))

    @explained()
    def result(future: Any) -> Any:
        while True:
            with suppress(TimeoutError):
                return future.result(timeout=1)
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)

    with ExitStack() as stack:
        # Dask logs a traceback for what we report in a line.
        for logger in map(logging.getLogger, ("distributed", "distributed.client")):
            stack.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL + 1)
        client = stack.enter_context(_client(dask, address))
        with explained():
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
            workers = jobs or max(sum(client.nthreads().values()), 1)
        yield Pool(submit, workers, chunk_seconds=0.25, largest_chunk=1024)


def _client(dask: Any, address: str) -> Any:
    """Dask's starts a cluster for an empty address, and hangs on a misspelt one or on its own dashboard."""
    try:
        sound = 0 < dask.comm.get_address_host_port(address)[1] < 2**16
    except (ValueError, AssertionError):
        sound = False
    if not sound:
        raise TansmithError(f"{address!r} is no scheduler's address; one looks like tcp://HOST:8786")

    async def knock() -> None:
        security = dask.Security().get_connection_args("client")
        (await asyncio.wait_for(dask.comm.connect(address, **security), _CONNECT_SECONDS)).abort()

    thread = ThreadPoolExecutor(1)  # since a notebook's own thread already runs a loop
    try:
        thread.submit(asyncio.run, knock()).result()
        return dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception:  # whatever else may be listening there can fail in any way
        raise TansmithError(f"cannot reach a Dask scheduler at {address}") from None
    finally:
        thread.shutdown(wait=False)
