"""The two executors behind `ordered_map`: worker processes on this machine, and a Dask cluster."""

from __future__ import annotations

import logging
import os
import pickle
import queue
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from tansmith.model.errors import TansmithError

T = TypeVar("T")

_CONNECT_SECONDS = 5
_WORKER_SECONDS = 60  # a cluster that has only just started may have no worker yet
_START = "import sys; sys.path[:] = sys.argv[1:]; from tansmith.jobs.pools import serve; serve()"


@dataclass(frozen=True)
class Pool:
    """An executor, how to feed it, and how to say in one line that it failed."""

    executor: Executor
    workers: int
    chunk_seconds: float  # long enough to hide the cost of sending a chunk
    largest_chunk: int
    explain: Callable[[Exception], Exception] = lambda error: error

    def submit(self, function: Callable[..., T], *arguments: Any) -> Future[T]:
        try:
            return self.executor.submit(function, *arguments)
        except Exception as error:
            raise self.explain(error) from None

    def result(self, future: Future[T]) -> T:
        try:
            return future.result()
        except Exception as error:
            raise self.explain(error) from None


@contextmanager
def local_pool(jobs: int) -> Iterator[Pool]:
    executor = _Processes(jobs)
    try:
        yield Pool(executor, jobs, chunk_seconds=0.05, largest_chunk=128)
    finally:
        executor.stop()


@contextmanager
def cluster_pool(address: str, jobs: int | None) -> Iterator[Pool]:
    try:
        import distributed
    except ImportError:
        raise TansmithError("a scheduler needs Dask: install Tansmith with its extra, `cluster`") from None

    def explain(error: Exception) -> Exception:
        if isinstance(error, distributed.KilledWorker):
            return TansmithError(f"workers at {address} keep dying on one task; they may be short of memory")
        if client.status != "running" or isinstance(error, CancelledError) or not str(error):
            return TansmithError(f"lost the scheduler at {address}")
        return TansmithError(f"the cluster at {address} failed (has it this version of Tansmith?): {error}")

    _check_address(address)
    dask: Any = distributed  # its client has no type annotations
    with _silenced("distributed"), _silenced("distributed.client"):
        try:
            _knock(dask, address)
            client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except Exception:  # whatever else may be listening there can fail in any way
            raise TansmithError(f"cannot reach a Dask scheduler at {address}") from None
        with client:
            try:
                client.wait_for_workers(1, timeout=_WORKER_SECONDS)
            except TimeoutError:
                raise TansmithError(f"the scheduler at {address} has no workers") from None
            workers = jobs or max(sum(client.nthreads().values()), 1)
            yield Pool(_Cluster(client), workers, 0.25, 1024, explain)


class _Cluster(Executor):
    """Hands out Dask's own futures, which wait for a lost result to be worked out again.

    Dask's executor takes a result for an error if its worker dies just as it is fetched.
    """

    def __init__(self, client: Any) -> None:
        self._client = client

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = self._client.submit(fn, *args, pure=False, **kwargs)
        return future


def _check_address(address: str) -> None:
    """Dask's client starts a cluster of its own for an empty address, and hangs on a misspelt one."""
    from distributed.comm.addressing import get_address_host_port

    try:
        sound = 0 < get_address_host_port(address)[1] < 2**16
    except (ValueError, AssertionError):
        sound = False
    if not sound:
        raise TansmithError(f"{address!r} is no scheduler's address; one looks like tcp://HOST:8786")


def _knock(dask: Any, address: str) -> None:
    """Dask's client would wait for ever on a server of another kind, such as its own dashboard."""
    import asyncio

    async def knock() -> None:
        security = dask.Security().get_connection_args("client")
        (await asyncio.wait_for(dask.comm.connect(address, **security), _CONNECT_SECONDS)).abort()

    thread = ThreadPoolExecutor(1)  # since a notebook's own thread already runs a loop
    try:
        thread.submit(asyncio.run, knock()).result()
    finally:
        thread.shutdown(wait=False)


@contextmanager
def _silenced(name: str) -> Iterator[None]:
    """Dask logs a traceback for what we report in a line."""
    logger = logging.getLogger(name)
    level = logger.level
    logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        logger.setLevel(level)


class _Processes(ThreadPoolExecutor):
    """A thread pool in which each thread hands its calls to a Python process of its own.

    The standard process pool runs the user's script again in each worker, cannot stop a running call,
    and leaves its workers behind when the parent is killed.
    """

    def __init__(self, jobs: int) -> None:
        super().__init__(jobs, thread_name_prefix="tansmith")
        self._processes: dict[int, subprocess.Popen[bytes]] = {}  # by thread
        self._guard = threading.Lock()
        self._stopped = False
        # At exit Python waits for a pool's threads, so work that nobody will read must end before that.
        threading._register_atexit(partial(_stop_if_alive, weakref.ref(self)))  # type: ignore[attr-defined]

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        return super().submit(self._call, (fn, args, kwargs))

    def stop(self) -> None:
        with self._guard:
            self._stopped = True
            for process in self._processes.values():
                process.kill()
        self.shutdown(cancel_futures=True)
        for process in self._processes.values():
            with suppress(OSError), process:  # closes its pipes
                pass
            process.wait()

    def _call(self, call: object) -> Any:
        process, message = self._process(), pickle.dumps(pickle.dumps(call))
        assert process.stdin and process.stdout  # noqa: PT018
        try:
            process.stdin.write(message)
            process.stdin.flush()
            value, error = pickle.loads(pickle.load(process.stdout))
        except (OSError, EOFError, pickle.UnpicklingError):
            status = process.wait()
            how = f"signal {-status}" if status < 0 else f"exit status {status}"
            raise TansmithError(
                f"a worker process died ({how}); if memory is short, use fewer jobs"
            ) from None
        if error is not None:
            raise error
        return value

    def _process(self) -> subprocess.Popen[bytes]:
        with self._guard:
            if self._stopped:
                raise TansmithError("the workers have been stopped")
            if threading.get_ident() not in self._processes:
                try:
                    self._processes[threading.get_ident()] = subprocess.Popen(
                        [sys.executable, "-c", _START, *map(str, sys.path)],
                        stdin=subprocess.PIPE,
                        stdout=subprocess.PIPE,
                        env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
                        # In a group of its own a worker does not hear Ctrl-C, and so prints nothing.
                        process_group=0 if os.name == "posix" else None,
                        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
                    )
                except OSError as error:
                    raise TansmithError(f"cannot start a worker process: {error.strerror}") from None
            return self._processes[threading.get_ident()]


def _stop_if_alive(reference: weakref.ref[_Processes]) -> None:
    if executor := reference():
        executor.stop()


def serve() -> None:
    """A worker: answer calls until standard input closes, as it does however the parent ends."""
    calls: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # a stray print must not spoil a reply

    def listen() -> None:
        try:
            while True:
                calls.put(pickle.load(incoming))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        try:
            function, arguments, keywords = pickle.loads(calls.get())
            reply = pickle.dumps((function(*arguments, **keywords), None))
        except Exception as error:
            reply = pickle.dumps((None, error))
        try:
            pickle.dump(reply, outgoing)
            outgoing.flush()
        except OSError:
            os._exit(0)
