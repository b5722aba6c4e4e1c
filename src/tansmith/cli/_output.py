"""How every command speaks: results on standard output, all else on standard error."""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TextIO

_JOINERS = "\u200c\u200d"  # Persian and Hindi spell with them
_PATIENCE = 0.5  # seconds of work before a progress bar is worth showing


def print_json(line: dict[str, Any]) -> None:
    print(json.dumps(line, allow_nan=False), flush=True)


def say(text: str, file: TextIO | None = None) -> None:
    """Print one line that may hold users' words, which must not steer the terminal."""
    file = file or sys.stdout
    plain = "".join(c if c.isprintable() or c in _JOINERS else " " if c.isspace() else "?" for c in text)
    encoding = file.encoding or "utf-8"
    print(plain.encode(encoding, "replace").decode(encoding), file=file, flush=True)


def complain(text: str) -> None:
    say(f"tansmith: {text}", sys.stderr)


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def progress(label: str, total: float | None) -> Iterator[Callable[[float], None]]:
    """A function to call with how much is done in all. In a terminal, long work then shows a bar."""
    start = time.monotonic()
    with ExitStack() as stack:
        bar = None

        def reached(done: float) -> None:
            nonlocal bar
            if bar is None and time.monotonic() - start > _PATIENCE and sys.stderr.isatty():
                from rich.console import Console
                from rich.progress import Progress

                # Lines meant for a file or a pipe must not be drawn through the bar's console.
                shared = sys.stdout.isatty()
                bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=shared)
                stack.enter_context(bar).add_task(label, total=total)
            if bar is not None:
                bar.update(bar.task_ids[0], completed=done)

        yield reached
