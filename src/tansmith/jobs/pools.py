"""Worker processes on this machine. loky runs them; here they are kept quiet, and tied to their parent."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import Any

import loky

from tansmith.jobs.executor import Call, Pool
from tansmith.model.errors import TansmithError, cause_of

_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e15",  # a large picture or shard is no leak
    "PYTHONSAFEPATH": "1",  # a random.py in the user's folder is not Python's
    "PYTHONWARNINGS": "ignore:resource_tracker",  # it tidies up after a killed parent, and need not say so
}


class WorkerDiedError(TansmithError):
    """A worker process crashed, or was killed."""


@contextmanager
def local_pool(jobs: int) -> Iterator[Pool]:
    """The workers are killed on leaving, whatever they are doing."""
    finished = threading.Event()

    def keep() -> None:
        # As Python exits, loky takes no new work but waits for the old, which nobody will read.
        with suppress(RuntimeError):
            while not finished.wait(0.25):
                executor.submit(int)
        executor.shutdown(kill_workers=True)

    def submit(call: Call) -> Call:
        return partial(_explained, _explained(executor.submit, call).result)

    with ExitStack() as stack:
        try:
            lifeline, _held = map(stack.enter_context, multiprocessing.Pipe(duplex=False))
            with _inherited():
                executor = loky.ProcessPoolExecutor(jobs, initializer=_follow, initargs=(lifeline,))
                executor.submit(int)  # starts them all
                (keeper := threading.Thread(target=keep)).start()
                stack.callback(keeper.join)
                stack.callback(finished.set)
        except OSError as error:
            raise TansmithError(f"cannot start a worker process: {cause_of(error)}") from None
        yield Pool(submit, jobs, chunk_seconds=0.05, largest_chunk=128)


def _explained(function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except loky.BrokenProcessPool:
        raise WorkerDiedError("a worker process died; if memory is short, use fewer jobs") from None


@contextmanager
def _inherited() -> Iterator[None]:
    """What a process must have from its first moment: its environment, and no ear for Ctrl-C."""
    with ExitStack() as stack:
        for name in _ENVIRONMENT.keys() - os.environ.keys():
            os.environ[name] = _ENVIRONMENT[name]
            stack.callback(os.environ.pop, name, None)
        if os.name == "posix":
            resource_tracker.ensure_running()  # first, since it clears the mask
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield


def _follow(lifeline: Connection) -> None:
    """In a worker: end when the pipe closes, as it does however the parent ends."""

    def wait() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    threading.Thread(target=wait, daemon=True).start()
    os.dup2(2, 1)  # a stray print must not spoil the parent's output
    if os.name == "posix":
        os.setpgrp()  # signals for the whole command are the parent's to act on
    signal.signal(signal.SIGINT, signal.SIG_IGN)
