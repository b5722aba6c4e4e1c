"""Standard streams that are closed, full, or no longer read."""

from __future__ import annotations

import errno
import os
import sys
from collections.abc import Callable
from typing import Any, TextIO

WINDOWS = os.name == "nt"


def fill_closed() -> None:
    """Each closed stream becomes one that is empty and refuses writing, so that no file takes its number."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDONLY), mode))
            os.set_inheritable(getattr(sys, name).fileno(), True)


class OutputLostError(Exception):
    """Ends a command that has nothing to do but print."""


class Outlet:
    """A stream that keeps its first fault, and from then on drops what it is given."""

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream
        self.fault: OSError | None = None
        self.needed = False  # whether the command should end at a fault

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)

    def write(self, text: str) -> int:
        self._attempt(self.stream.write, text)
        return len(text)

    def flush(self) -> None:
        self._attempt(self.stream.flush)

    @property
    def unread(self) -> bool:
        """Whether the reader has had enough, as `head` does."""
        return self.fault is not None and self.fault.errno in (errno.EPIPE, WINDOWS and errno.EINVAL)

    def _attempt(self, action: Callable[..., object], *arguments: str) -> None:
        try:
            action(*arguments)
        except OSError as error:
            self.fault = self.fault or error
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.stream.fileno())
            if self.needed:
                raise OutputLostError from None
