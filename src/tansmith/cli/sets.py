"""tansmith sets"""

from __future__ import annotations

import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from tansmith.cli import _options as options
from tansmith.cli._options import Palette, Theme
from tansmith.cli._output import plural, print_json, say
from tansmith.model.errors import InputError


def command(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME|FILE]...", help="Sets to show [default: all the built-in ones]."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Draw them in an .svg or .png, or save one as .json."
        ),
    ] = None,
    theme: Theme = "classic",
    palette: Palette = None,
    numbers: options.Numbers = False,
    json: options.Json = False,
) -> int:
    """List and draw the sets of pieces."""
    from tansmith.drawing.panels import panel_of
    from tansmith.drawing.terminal import show_panels
    from tansmith.drawing.themes import theme_of
    from tansmith.files.saving import check_output, write_whole
    from tansmith.files.sets.set_file import set_json
    from tansmith.model.sets import SET_NAMES
    from tansmith.reading import read_set
    from tansmith.writing import PICTURES, write_panels

    look, sets = theme_of(theme, palette), [read_set(name) for name in names or SET_NAMES]
    suffix = check_output(output, (*PICTURES, ".json"), names or [])
    if suffix == ".json" and len(sets) > 1:
        raise InputError("a set file holds one set: name the one to save")
    if numbers and suffix not in PICTURES:
        raise InputError("--numbers needs a picture to write in: add -o FILE.svg or -o FILE.png")
    panels = [
        replace(
            panel_of(s.laid_out(), theme=look, pieces=s, numbers=numbers), note=plural(len(s.pieces), "piece")
        )
        for s in sets
    ]
    for piece_set in sets:
        if json:
            pieces = [{"piece": piece.name, "corners": piece.corners} for piece in piece_set.pieces]
            print_json({"name": piece_set.name, "pieces": pieces})
            continue
        kinds = Counter(piece.name for piece in piece_set.pieces)
        listed = ", ".join(f"{name} ×{copies}" if copies > 1 else name for name, copies in kinds.items())
        say(f"{piece_set.name:<12} {plural(len(piece_set.pieces), 'piece'):>9}: {listed}")
    if output and suffix == ".json":
        write_whole(output, set_json(sets[0]))
    elif output:
        write_panels(output, panels, theme=look, columns=2 if numbers else 4, size=900 if numbers else None)
    elif not json and (names or sys.stdout.isatty()):
        print()
        show_panels(panels, theme=look, size=60 if len(sets) == 1 else 37)
    return 0
