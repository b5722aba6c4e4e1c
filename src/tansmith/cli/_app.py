"""Running a command. Each is the function `command` in the file of its name."""

from __future__ import annotations

import glob
import os
import pkgutil
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from functools import wraps
from importlib import import_module
from itertools import groupby
from typing import Annotated, Any

import typer

from tansmith import cli
from tansmith.cli import _streams as streams
from tansmith.cli._output import complain
from tansmith.model.errors import TansmithError, cause_of

COMMANDS = [module.name for module in pkgutil.iter_modules(cli.__path__) if not module.name.startswith("_")]


def run(arguments: Sequence[str] | None) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's threads are slow to start, and never help
    streams.fill_closed()
    words = _with_typed_figures(_expanded(sys.argv[1:]) if arguments is None else arguments)
    with redirect_stdout(streams.Outlet(sys.stdout)) as out, redirect_stderr(streams.Outlet(sys.stderr)):
        try:
            status = _app(words, out)(words or ["--help"], prog_name="tansmith", standalone_mode=False)
        except streams.OutputLostError:
            status = 141
        except typer.Abort:
            status = 130
        except Exception as error:
            # Typer's usage errors have no public base class that all its versions share.
            if not isinstance(error, TansmithError) and not hasattr(error, "format_message"):
                raise
            complain(getattr(error, "format_message", error.__str__)())
            status = 2
        out.needed = False
        out.flush()
        if out.fault and not out.unread:
            complain(f"cannot write to standard output: {cause_of(out.fault)}")
            return 2
    return status if isinstance(status, int) else 0


def _app(words: list[str], out: streams.Outlet) -> typer.Typer:
    def watched(command: Callable[..., object]) -> Callable[..., object]:
        @wraps(command)
        def call(**options: Any) -> object:
            # A command with a file to write goes on, whatever becomes of what it prints.
            out.needed = not any(map(options.get, ("output", "outputs", "folder")))
            return command(**options)

        return call

    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback()(_tansmith)
    # Only the command that was asked for is imported, so that it starts fast.
    for name in words[:1] if words and words[0] in COMMANDS else COMMANDS:
        command = import_module(f"{cli.__name__}.{name}").command
        app.command(name, short_help=(command.__doc__ or "").partition("\n")[0])(watched(command))
    return app


def _expanded(words: list[str]) -> list[str]:
    """Windows leaves ~, * and ? to the program. Brackets there are only part of a name."""
    if not streams.WINDOWS:
        return words
    words = list(map(os.path.expanduser, words))
    return [one for w in words for one in sorted(glob.glob(w.replace("[", "[[]"))) or [w]]  # noqa: PTH207


def _with_typed_figures(words: Sequence[str]) -> list[str]:
    """Corners typed without quotes become one word, and a minus sign before the first makes no option."""
    joined: list[str] = []
    for corners, run in groupby(words, lambda word: bool(re.fullmatch(r"-?[\d.√/+]+,-?[\d.√/+]+", word))):
        some = list(run)
        joined += [" ".join(some)] if corners else some
    return [f" {word}" if re.match(r"-[\d.√][^a-z]*[ ,;]", word) else word for word in joined]


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print("tansmith", version("tansmith"))
        raise typer.Exit


def _tansmith(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Solve, make, grade, count, play and print tangrams."""
