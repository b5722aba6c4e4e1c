"""tansmith library"""

from __future__ import annotations

import shutil
import sys
import textwrap
from typing import Annotated

import typer

from tansmith.cli._built_in import Output, Style, library_line, renamed
from tansmith.cli._options import Json, Lang, Palette, Theme, style_of
from tansmith.cli._output import complain, plural, print_json, say
from tansmith.files import library
from tansmith.words import named

_MOST_SHOWN = 6  # figures that are drawn in a terminal unasked


def command(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[WORD]...", help="Names or tags [default: everything].")
    ] = None,
    output: Output = None,
    style: Style = None,
    theme: Theme = "classic",
    palette: Palette = None,
    show: Annotated[
        bool | None,
        typer.Option("--show/--no-show", help="Draw them here [default: a few, in a terminal]."),
    ] = None,
    as_json: Json = False,
    lang: Lang = "en",
) -> int:
    """List, search and draw the library of named figures."""
    from tansmith.drawing import terminal
    from tansmith.drawing.themes import theme_of
    from tansmith.files.json.pack import write_pack
    from tansmith.files.saving import check_output
    from tansmith.writing import PICTURES, write

    look, drawn = theme_of(theme, palette), style_of(style or ("pieces" if palette else "silhouette"))
    suffix = check_output(output, (*PICTURES, ".json"))
    found = library.search(words) if words else list(library.listings())
    missing = [word for word in words or () if not library.search([word])]
    for word in missing:
        complain(f"the library has no {word[:60]!r}; {_advice(word)}")
    if not found:
        return 1

    if as_json:
        for entry in library.pack_of(found):
            print_json(library_line(entry))
    elif show or (show is None and len(found) <= _MOST_SHOWN and sys.stdout.isatty()):
        terminal.show(list(map(renamed, library.pack_of(found))), style=drawn, theme=look, captions=True)
    elif not output:
        _list(found, by_every_tag=not words)
    if output:
        pack = library.pack_of(found, ", ".join(words or ["library"]).title())
        if suffix == ".json":
            write_pack(pack, output)
        else:
            write(output, list(map(renamed, pack)), style=drawn, theme=look)
        say(f"Saved {plural(len(pack), 'figure')} in {output}", sys.stderr if as_json else None)
    return 1 if missing else 0


def _list(found: list[library.Listing], by_every_tag: bool) -> None:
    width = shutil.get_terminal_size().columns
    for tag in library.tags():
        if names := [
            library.shown(one) for one in found if tag in (one.tags if by_every_tag else one.tags[:1])
        ]:
            # A name is kept on one line.
            text = f"{named('tag', tag)} ({len(names)}): " + ", ".join(
                name.replace(" ", "_") for name in names
            )
            for line in textwrap.wrap(text, width, subsequent_indent="  ", break_on_hyphens=False):
                say(line.replace("_", " "))


def _advice(word: str) -> str:
    near = library.near(word)
    return f"did you mean {' or '.join(near)}?" if near else "`tansmith library` lists what it has"
