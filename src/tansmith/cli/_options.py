"""Options that mean the same in every command."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from tansmith.model.errors import InputError


def check_output(output: Path, inputs: Iterable[str]) -> None:
    """Before any long work, refuse an output that has no folder to go in or would replace an input."""
    if not os.path.isdir(output.parent):  # noqa: PTH112 (Path.is_dir can raise)
        raise InputError(f"cannot write {output}: there is no folder {output.parent}")
    if os.path.isfile(output) and any(os.path.isfile(i) and output.samefile(i) for i in inputs):  # noqa: PTH113
        raise InputError(f"cannot write {output}: it is also an input, which would be lost")


def _positive(seconds: float) -> float:
    if not seconds > 0:
        raise typer.BadParameter("it must be more than 0 seconds")
    return seconds


Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line, and nothing else.")]
Set = Annotated[
    str,
    typer.Option("--set", metavar="NAME|FILE", help="The pieces: a name from `tansmith sets`, or a file."),
]
Flips = Annotated[bool, typer.Option("--flips/--no-flips", help="Whether pieces may be turned over.")]
Timeout = Annotated[
    float, typer.Option(metavar="SECONDS", callback=_positive, help="Give up on a figure after this long.")
]
Jobs = Annotated[
    int | None, typer.Option("--jobs", "-j", min=1, metavar="N", help="How many cores to use [default: all].")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on the Dask cluster at this address.")
]
