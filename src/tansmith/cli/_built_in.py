"""What the commands that show built-in figures share."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from tansmith.model.arrangement import Arrangement
    from tansmith.model.pack import Entry

Output = Annotated[
    Path | None,
    typer.Option(
        "--output", "-o", metavar="FILE", help="Draw them in an .svg or .png, or save a pack as .json."
    ),
]
Style = Annotated[
    str | None, typer.Option(metavar="NAME", help="silhouette (the default), outline, guides or pieces.")
]


def outline_of(entry: Entry) -> dict[str, Any]:
    """As GeoJSON, which has y up."""
    _, _, _, height = entry.figure.bounds
    return entry.figure.moved(turn=180, mirror=True, shift=(0, height)).__geo_interface__


def library_line(entry: Entry) -> dict[str, Any]:
    from tansmith.files.library import listings, shown

    one = next(one for one in listings() if one.name == entry.name)
    return {"name": shown(one), "id": one.id, "tags": one.tags, "outline": outline_of(entry)}


def renamed(entry: Entry) -> Arrangement:
    """Its first answer, under its name in the current language."""
    from tansmith.files.shipped import shown_name

    return replace(entry.answers[0], name=shown_name(entry.figure))
