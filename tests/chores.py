"""Small jobs for the executor's tests. Workers must be able to import them, so they live in no test file."""

import os
import signal
import time
from pathlib import Path

from tansmith import InputError

SLOW = 0.35  # longer than the executor works alone


def echo(item):
    """Sleeps for a float, fails on "bad", dies on "die", and tells which process it was."""
    if item == "bad":
        raise InputError("a bad item")
    if item == "die":
        os.kill(os.getpid(), signal.SIGKILL)
    if isinstance(item, float):
        time.sleep(item)
    return item, os.getpid()


def sign_in_and_wait(folder):
    (Path(folder) / str(os.getpid())).touch()
    time.sleep(60)
