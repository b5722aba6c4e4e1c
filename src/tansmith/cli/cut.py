from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from tansmith.cli._options import Json, Set
from tansmith.cli._output import print_json, say


def command(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="An .svg or .dxf file.")],
    size: Annotated[float, typer.Option(metavar="MM", help="The side of the assembled set.")] = 120,
    piece_set: Set = "tangram",
    kerf: Annotated[
        float, typer.Option(metavar="MM", help="The beam's width. Pieces are then cut apart, grown to match.")
    ] = 0,
    tray: Annotated[bool, typer.Option("--tray", help="Add a tray: a rim and a base.")] = False,
    frame: Annotated[
        list[str] | None,
        typer.Option(metavar="FIGURE", help="Add frames for a file's figures, or a built-in figure by name."),
    ] = None,
    clearance: Annotated[
        float | None,
        typer.Option(
            metavar="MM", help="Room round the pieces in a tray or frame [default: 0.2 with a kerf]."
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Write a set for a laser cutter, in real millimetres."""
    from tansmith.files.saving import check_output
    from tansmith.packs.gathering import gather
    from tansmith.printing.cut_file import CUT_SUFFIXES, write_cut_sheet
    from tansmith.printing.cutting import cut_sheet
    from tansmith.reading import read_set

    check_output(output, CUT_SUFFIXES, [piece_set, *(frame or [])])
    pieces = read_set(piece_set)
    figures = [entry.figure for entry in gather(frame, pieces, graded=False)] if frame else []
    sheet = cut_sheet(pieces, size, kerf=kerf, tray=tray, frames=figures, clearance=clearance)
    write_cut_sheet(sheet, output)
    if as_json:
        print_json({"file": str(output), "width": sheet.width, "height": sheet.height})
    else:
        say(f"Saved {output}: a sheet of {sheet.width:.0f} × {sheet.height:.0f} mm")
