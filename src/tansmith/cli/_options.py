"""Options that mean the same in every command."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from tansmith.drawing.themes import THEMES
from tansmith.model.errors import InputError
from tansmith.words import languages, speaking

if TYPE_CHECKING:
    from tansmith.drawing.panels import Style
    from tansmith.model.sets import PieceSet
    from tansmith.reading import Input


def set_and_inputs(
    given: str | None, files: Sequence[str], pages: str | None = None
) -> tuple[PieceSet, list[Input]]:
    """The set that was asked for, else the first input's if it is a pack, else the tangram.

    The first input comes back loaded, since a pipe cannot be read twice.
    """
    from tansmith.files.page_ranges import page_ranges
    from tansmith.reading import Wanted, load, read_set

    ranges = None if pages is None else page_ranges(pages)
    first = load(files[0])
    own = "tangram" if first.pack is None else first.pack.pieces
    pieces = read_set(own if given is None else given)
    return pieces, [first.narrowed(ranges, pieces), *(Wanted(file, ranges, pieces) for file in files[1:])]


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


def _spoken(context: typer.Context, code: str) -> str:
    context.with_resource(speaking(code))
    return code


Lang = Annotated[  # the language is current while the command runs
    str, typer.Option("--lang", metavar="CODE", callback=_spoken, help=f"One of {', '.join(languages())}.")
]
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
Palette = Annotated[
    str | None,
    typer.Option(metavar="COLOURS", help="Your own colours for the pieces, as in e63946,gold,teal."),
]
Unique = Annotated[bool, typer.Option("--unique", help="Leave out figures that repeat an earlier one.")]
Numbers = Annotated[bool, typer.Option("--numbers", help="Number each piece's corners and sides.")]
Files = Annotated[
    list[str], typer.Argument(metavar="FILE...", help="Whatever `solve` reads; - is standard input.")
]
Pages = Annotated[
    str | None, typer.Option(metavar="1-3,5", help="The pages to read of each PDF or TIFF [default: all].")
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
