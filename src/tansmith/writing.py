"""Writing results, figures and arrangements. The file's suffix chooses the format."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from tansmith.drawing.panels import Style, panels_of
from tansmith.drawing.scene import Panel, Scene, sheet
from tansmith.drawing.svg import svg_text
from tansmith.drawing.themes import Palette, ThemeLike, theme_of
from tansmith.files.json.geojson import geojson_text
from tansmith.files.json.saved import Record, Thing, saved_text
from tansmith.files.saving import check_output, write_whole
from tansmith.model.errors import InputError
from tansmith.model.sets import SetLike

if TYPE_CHECKING:
    from tansmith.proving.proof import Proof

PICTURES = (".svg", ".png")
SUFFIXES = (*PICTURES, ".json", ".geojson", ".tan")
_NUMBERED_SIZE = 900  # pixels, at which the numbers fit the smallest piece of a long figure


def write(
    path: str | os.PathLike[str],
    things: Thing | Iterable[Thing],
    *,
    style: Style | None = None,
    theme: ThemeLike = "classic",
    palette: Palette = None,
    pieces: SetLike = "tangram",
    columns: int | None = None,
    size: int | None = None,
    captions: bool | None = None,
    numbers: bool = False,
) -> None:
    """Save one result, figure or arrangement, or several, as .svg, .png, .json, .geojson or .tan.

    A picture is one sheet, with `columns` cells in a row, each `size` pixels wide. It has captions if it
    shows more than one thing, unless `captions` says otherwise. A bare figure is not solved: it is drawn
    as a silhouette or an outline.
    """
    suffix, theme = check_output(path, SUFFIXES), theme_of(theme, palette)
    listed = [things] if isinstance(things, Thing) else list(things)
    records = [Record.of(thing) for thing in listed]
    if suffix == ".tan":
        from tansmith.making.recipe_writing import first_answer, recipe_text

        write_whole(path, recipe_text(map(first_answer, listed), pieces))
        return
    if suffix not in PICTURES:
        write_whole(path, saved_text(records) if suffix == ".json" else geojson_text(records))
        return
    panels = [
        p for t in listed for p in panels_of(t, style=style, theme=theme, pieces=pieces, numbers=numbers)
    ]
    if captions is False or (captions is None and len(panels) == 1):
        panels = [replace(panel, caption="", note="") for panel in panels]
    write_panels(
        path, panels, theme=theme, columns=columns, size=size or (_NUMBERED_SIZE if numbers else None)
    )


def write_panels(
    path: str | os.PathLike[str],
    panels: Sequence[Panel],
    *,
    theme: ThemeLike = "classic",
    columns: int | None = None,
    size: int | None = None,
    title: str = "",
) -> None:
    """Save panels as one sheet, in SVG or PNG."""
    suffix = check_output(path, PICTURES)
    if not panels:
        raise InputError(f"cannot write {path}: there is nothing to draw")
    if (columns is not None and columns < 1) or (size is not None and size < 16):
        raise InputError("a sheet needs at least 1 column, and a size of at least 16 pixels")
    write_whole(path, rendered(sheet(panels, theme_of(theme), columns, size, title), suffix))


def write_proof(
    path: str | os.PathLike[str], proof: Proof, *, theme: ThemeLike = "classic", palette: Palette = None
) -> None:
    """Save a proof's picture as .svg or .png, or its certificate under any other name."""
    from tansmith.proving.certificate import certificate_text
    from tansmith.proving.picture import proof_scene

    if proof.certificate is None:
        raise InputError(f"cannot write {path}: nothing was proved")
    if (suffix := Path(path).suffix.lower()) in PICTURES:
        write_whole(path, rendered(proof_scene(proof, theme_of(theme, palette)), suffix))
    else:
        write_whole(path, certificate_text(proof.certificate))


def rendered(scene: Scene, suffix: str) -> bytes:
    if suffix == ".svg":
        return svg_text(scene).encode()
    from tansmith.drawing.png import png_bytes

    return png_bytes(scene)
