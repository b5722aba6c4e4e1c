"""What `play` and `export` share."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from tansmith.model.errors import InputError

Packs = Annotated[
    list[str] | None, typer.Argument(metavar="[PACK]...", help="Packs of your own, or files of figures.")
]
BuiltIn = Annotated[
    bool,
    typer.Option(
        "--built-in/--no-built-in",
        help="Whether to include the built-in packs, the library and today's shape.",
    ),
]


def site_of(names: list[str] | None, built_in: bool, piece_set: str | None) -> dict[str, bytes]:
    from tansmith.packs.gathering import gather
    from tansmith.reading import read_set
    from tansmith.server.site import site_files

    if not names and not built_in:
        raise InputError("with --no-built-in there is nothing to play: name a pack")
    pieces = read_set(piece_set) if piece_set else None
    packs = [(name, gather([name], pieces, graded=False)) for name in names or ()]
    return site_files([replace(pack, name=pack.name or Path(name).stem) for name, pack in packs], built_in)
