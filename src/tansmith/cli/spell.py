"""tansmith spell"""

from __future__ import annotations

import sys
from itertools import islice
from typing import Annotated

import typer

from tansmith.cli._built_in import Output, Style, library_line
from tansmith.cli._options import Json, Palette, Theme, style_of
from tansmith.cli._output import complain, plural, print_json, say

_WIDTH = 16  # of a letter in the terminal


def command(
    text: Annotated[list[str], typer.Argument(metavar="TEXT...", help="A name, or any words and numbers.")],
    output: Output = None,
    once: Annotated[bool, typer.Option("--once", help="Leave out a letter when it comes again.")] = False,
    style: Style = None,
    theme: Theme = "classic",
    palette: Palette = None,
    as_json: Json = False,
) -> None:
    """Spell a name in tangram letters, on a line or as a pack."""
    from tansmith.drawing.line import line_of
    from tansmith.drawing.panels import panels_of
    from tansmith.drawing.terminal import show_panels
    from tansmith.drawing.themes import theme_of
    from tansmith.files.json.pack import write_pack
    from tansmith.files.saving import check_output, write_whole
    from tansmith.packs.spelling import pack_spelling, spelling
    from tansmith.writing import PICTURES, rendered

    look, drawn = theme_of(theme, palette), style_of(style or ("pieces" if palette else "silhouette"))
    suffix = check_output(output, (*PICTURES, ".json"))
    given = " ".join(" ".join(text).split())
    words = spelling(given)
    if (spelled := " ".join(words)) != given.upper():
        complain(f"{given!r} is spelled {spelled}, since the figures are A to Z and 0 to 9")
    if once:
        words = ["".join(dict.fromkeys("".join(words)))]
    pack = pack_spelling("".join(words), given)
    panels = (p for entry in pack for p in panels_of(entry.answers[0], style=drawn, theme=look))
    by_word = [list(islice(panels, len(word))) for word in words]

    if output and suffix == ".json":
        write_pack(pack, output)
    elif output:
        write_whole(output, rendered(line_of(by_word, look), suffix))
    if as_json:
        for entry in pack:
            print_json(library_line(entry))
    if output:
        say(f"Saved {plural(len(pack), 'figure')} in {output}", sys.stderr if as_json else None)
    elif not as_json:
        for word in by_word:
            show_panels(word, theme=look, size=_WIDTH)
