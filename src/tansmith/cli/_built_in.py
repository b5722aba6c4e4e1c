"""What the commands that show built-in figures share."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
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
    from tansmith.files.library import listings

    one = next(one for one in listings() if one.name == entry.name)
    return {"name": one.name, "id": one.id, "tags": one.tags, "outline": outline_of(entry)}
