from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from tansmith.cli._options import Json, Lang, Set
from tansmith.cli._output import complain, plural, print_json, say
from tansmith.cli._printing import Fonts


def command(
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", metavar="FILE", help="An .svg or .dxf to cut, or .stl or .3mf to print."
        ),
    ],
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
    card: Annotated[
        list[str] | None, typer.Option(metavar="FIGURE", help="Add engraved puzzle cards, in the same way.")
    ] = None,
    bed: Annotated[
        str | None,
        typer.Option(metavar="WxH", help="The machine's bed in mm, as in 495x279: a file for each sheet."),
    ] = None,
    thickness: Annotated[
        float | None, typer.Option(metavar="MM", help="Of solid pieces [default: 6].")
    ] = None,
    clearance: Annotated[
        float | None,
        typer.Option(
            metavar="MM",
            help="Room round the pieces in a tray or frame [default: 0.2, or 0 in a cut with no kerf].",
        ),
    ] = None,
    fonts: Fonts = None,
    lang: Lang = "en",
    as_json: Json = False,
) -> None:
    """Write a set for a laser cutter or a 3D printer, in real millimetres."""
    from tansmith.files.saving import check_output, write_whole
    from tansmith.packs.gathering import gather
    from tansmith.printing.cut import SUFFIXES, make_cut
    from tansmith.reading import read_set

    inputs = [piece_set, *(frame or []), *(card or [])]
    suffix, pieces = check_output(output, SUFFIXES, inputs), read_set(piece_set)
    frames, cards = (gather(given, pieces, graded=False).entries if given else () for given in (frame, card))
    cut = make_cut(
        pieces,
        suffix,
        size=size,
        kerf=kerf,
        clearance=clearance,
        thickness=thickness,
        bed=bed,
        tray=tray,
        frames=frames,
        cards=cards,
        fonts=fonts or (),
    )
    paths = cut.names(output)
    for path in paths:
        check_output(path, SUFFIXES, inputs)
    for path, sheet in zip(paths, cut.sheets, strict=True):
        write_whole(path, cut.content(sheet))
        if as_json:
            parts = [part.name for part in sheet.parts]
            print_json({"file": str(path), "width": sheet.width, "height": sheet.height, "parts": parts})
        else:
            size_of = f"{sheet.width:.0f} × {sheet.height:.0f} mm"
            say(f"Saved {path}: a sheet of {size_of}, with {plural(len(sheet.parts), 'part')}")
    for warning in cut.warnings:
        complain(warning)
    beyond = output.with_stem(f"{output.stem}-{len(paths) + 1}")
    if bed and (old := next(filter(Path.exists, {beyond, output} - {*paths}), None)):
        complain(f"{old} was there before, and is not one of these sheets")
