"""Options that mean the same in every command."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tansmith.formats.themes import THEMES
from tansmith.model.errors import InputError

if TYPE_CHECKING:
    from tansmith.formats.drawing import Style


def check_output(output: Path, inputs: Iterable[str]) -> None:
    """Before any long work, refuse an output that has no folder to go in or would replace an input."""
    if not os.path.isdir(output.parent):  # noqa: PTH112 (Path.is_dir can raise)
        raise InputError(f"cannot write {output}: there is no folder {output.parent}")
    if os.path.isfile(output) and any(os.path.isfile(i) and output.samefile(i) for i in inputs):  # noqa: PTH113
        raise InputError(f"cannot write {output}: it is also an input, which would be lost")


def style_of(name: str | None) -> Style | None:
    """The style of that name. Other words that people reach for are taken too."""
    from tansmith.formats.drawing import STYLES

    if name is None:
        return None
    word = name.lower()
    word = "pieces" if word.startswith("colo") else "guides" if word in ("guide", "lines", "seams") else word
    for style in STYLES:
        if style == word:
            return style
    raise InputError(f"no style is called {name!r}; choose from {', '.join(STYLES)}")


def _positive(seconds: float) -> float:
    if not seconds > 0:
        raise typer.BadParameter("it must be more than 0 seconds")
    return seconds


Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line, and nothing else.")]
Set = Annotated[
    str,
    typer.Option("--set", metavar="NAME|FILE", help="The pieces: a name from `tansmith sets`, or a file."),
]
Theme = Annotated[str, typer.Option(metavar="NAME", help=f"Colours: {', '.join(THEMES)}.")]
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
