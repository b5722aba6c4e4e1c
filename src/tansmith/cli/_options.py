"""Options that mean the same in every command."""

from __future__ import annotations

from typing import Annotated

import typer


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
