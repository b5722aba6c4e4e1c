"""tansmith draw"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tansmith.cli import _options as options
from tansmith.cli._output import complain, print_json
from tansmith.drawing.panels import STYLES
from tansmith.drawing.themes import theme_of
from tansmith.model.errors import InputError
from tansmith.model.limits import DEFAULT_TIMEOUT

if TYPE_CHECKING:
    from tansmith.files.content import Content
    from tansmith.files.json.saved import Thing


def command(
    files: options.Files,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write .svg, .png, .json, .geojson or .tan."),
    ] = None,
    style: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help=f"{', '.join(STYLES)} [default: pieces where the file has them, else silhouette].",
        ),
    ] = None,
    theme: options.Theme = "classic",
    palette: options.Palette = None,
    numbers: options.Numbers = False,
    columns: Annotated[int | None, typer.Option(min=1, metavar="N", help="Figures in a row.")] = None,
    size: Annotated[
        int | None, typer.Option(min=16, max=10_000, metavar="N", help="Each figure's width in pixels.")
    ] = None,
    captions: Annotated[
        bool | None,
        typer.Option("--captions/--no-captions", help="Name each figure [default: if there are several]."),
    ] = None,
    pages: options.Pages = None,
    piece_set: options.PackSet = None,
    flips: options.Flips = True,
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    json: options.Json = False,
) -> int:
    """Draw figures as silhouettes, outlines, guide lines or coloured pieces."""
    from tansmith.cli._batch import each_in
    from tansmith.drawing.terminal import show
    from tansmith.files.saving import check_output
    from tansmith.model.result import Result
    from tansmith.writing import PICTURES, SUFFIXES, write

    chosen, look = options.style_of(style or ("pieces" if palette else None)), theme_of(theme, palette)
    suffix = check_output(output, SUFFIXES, [*files, piece_set])
    if numbers and suffix not in PICTURES:
        raise InputError("--numbers needs a picture to write in: add -o FILE.svg or -o FILE.png")
    if json and not output:
        raise InputError("--json needs a file to draw in: add -o FILE")
    pieces, inputs = options.set_and_inputs(piece_set, files, pages)
    status = 0

    def drawn(content: Content) -> Thing:
        nonlocal status
        if not content.arrangements and (numbers or suffix == ".tan" or chosen in ("guides", "pieces")):
            from tansmith.answering import solve

            result = solve(content.figure(), pieces=pieces, flips=flips, timeout=timeout)
            if result.answered:
                return result.answers[0]
            complain(f"{result.name} has no pieces to draw: {result.reason or result.status}")
            status = max(status, 1)
        return _as_held(content, chosen in ("silhouette", "outline") and not numbers)

    things: list[Thing] = []
    for thing in each_in(inputs, drawn, "Drawing", jobs=1):
        if isinstance(thing, Result) and thing.status == "error":
            complain(thing.reason or thing.name)
            status = 2
        else:
            things.append(thing)
    if things and output:
        write(
            output,
            things,
            style=chosen,
            theme=look,
            pieces=pieces,
            columns=columns,
            size=size,
            captions=captions,
            numbers=numbers,
        )
        if json:
            for thing in things:
                print_json({"name": thing.name, "file": str(output)})
    elif things:
        show(things, style=chosen, theme=look, pieces=pieces, captions=captions is not False)
    return status


def _as_held(content: Content, bare: bool) -> Thing:
    from tansmith.model.result import Result

    if bare or not content.arrangements:
        return content.figure()
    if len(content.arrangements) == 1:
        return content.arrangements[0]
    return Result(name=content.name, status="exact", fit=1.0, answers=tuple(content.arrangements))
