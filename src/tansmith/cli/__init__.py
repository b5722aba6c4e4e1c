"""The command line. Each command is the function `command` in the file of its name."""

from __future__ import annotations

import os
import pkgutil
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from itertools import groupby
from typing import Annotated

import typer

from tansmith.cli._output import complain
from tansmith.model.errors import TansmithError

COMMANDS = [module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_")]


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return the exit status."""
    os.environ.setdefault(
        "OPENBLAS_NUM_THREADS", "1"
    )  # numpy's threads are slow to start, and never help here
    words = _with_typed_figures(sys.argv[1:] if arguments is None else arguments)
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback()(_tansmith)
    # Only the command that was asked for is imported, so that it starts fast.
    for name in words[:1] if words and words[0] in COMMANDS else COMMANDS:
        command = import_module(f"{__name__}.{name}").command
        app.command(name, short_help=(command.__doc__ or "").partition("\n")[0])(command)
    try:
        status = app(words or ["--help"], prog_name="tansmith", standalone_mode=False)
        sys.stdout.flush()
    except TansmithError as error:
        complain(str(error))
        return 2
    except (KeyboardInterrupt, typer.Abort):
        return 130
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except Exception as error:
        # Typer's usage errors have no public base class that all its versions share.
        if not hasattr(error, "format_message"):
            raise
        complain(error.format_message())
        return 2
    return status if isinstance(status, int) else 0


def _with_typed_figures(words: Sequence[str]) -> list[str]:
    """Corners typed without quotes become one word, and a minus sign before the first makes no option."""
    joined: list[str] = []
    for corners, run in groupby(words, lambda word: bool(re.fullmatch(r"-?[\d.√/]+,-?[\d.√/]+", word))):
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
