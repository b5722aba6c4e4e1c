"""Options that mean the same in every command."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tansmith.drawing.themes import THEMES
from tansmith.model.errors import InputError

if TYPE_CHECKING:
    from tansmith.drawing.panels import Style
    from tansmith.model.sets import PieceSet


def check_output(output: Path, inputs: Iterable[str]) -> None:
    """Before any long work, refuse an output that has no folder to go in or would replace an input."""
    if not os.path.isdir(output.parent):  # noqa: PTH112 (Path.is_dir can raise)
        raise InputError(f"cannot write {output}: there is no folder {output.parent}")
    if os.path.isfile(output) and any(os.path.isfile(i) and output.samefile(i) for i in inputs):  # noqa: PTH113
        raise InputError(f"cannot write {output}: it is also an input, which would be lost")


def set_for(given: str | None, files: Sequence[str]) -> PieceSet:
    """The set that was asked for; else that of the first input, if it is a pack; else the tangram."""
    from tansmith.reading import read_set

    # A pipe could not be read a second time.
    if given is None and files[0].lower().endswith(".json") and os.path.isfile(files[0]):  # noqa: PTH113
        with suppress(InputError, OSError), Path(files[0]).open("rb") as file:
            head = file.read(4096)
            if b'"tansmith-pack"' in head and re.search(rb'"set"\s*:\s*"(?!tangram")', head):
                from tansmith.files.json.pack import read_pack

                return read_pack(files[0]).pieces
    return read_set("tangram" if given is None else given)


def style_of(name: str | None) -> Style | None:
    """The style of that name. Other words that people reach for are taken too."""
    from tansmith.drawing.panels import STYLES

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
PackSet = Annotated[
    str | None,
    typer.Option(
        "--set",
        metavar="NAME|FILE",
        help="The pieces: a name from `tansmith sets`, or a file [default: a given pack's, else tangram].",
    ),
]
Theme = Annotated[str, typer.Option(metavar="NAME", help=f"Colours: {', '.join(THEMES)}.")]
Files = Annotated[
    list[str], typer.Argument(metavar="FILE...", help="Whatever `solve` reads; - is standard input.")
]
Exact = Annotated[bool, typer.Option("--exact", help="Do not fit pieces to a rough figure.")]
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
