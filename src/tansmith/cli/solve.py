from __future__ import annotations

import sys
from enum import Enum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tansmith.cli._options import (
    Exact,
    Flips,
    Jobs,
    Json,
    PackSet,
    Pages,
    Palette,
    Scheduler,
    Theme,
    Timeout,
    set_and_inputs,
)
from tansmith.cli._output import plural, print_json, say
from tansmith.cli._results import exit_status, tell, tell_surds
from tansmith.drawing.themes import theme_of
from tansmith.model.errors import InputError
from tansmith.model.limits import DEFAULT_TIMEOUT
from tansmith.model.result import Result

_MOST_DRAWN = 12  # figures; a longer batch goes on in lines
_TIKZ = (".tex", ".tikz")


class Method(Enum):
    search = "search"
    cut = "cut"
    rules = "rules"


def command(
    files: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="FILE...",
            show_default=False,
            help="Pictures, PDF, SVG, GeoJSON, WKT, Tansmith's files or typed corners; - is standard input.",
        ),
    ] = None,
    all: Annotated[bool, typer.Option("--all", help="Find every answer, and count them.")] = False,
    exact: Exact = False,
    pages: Pages = None,
    piece_set: PackSet = None,
    flips: Flips = True,
    placed: Annotated[
        str | None, typer.Option(metavar="FILE", help="Pieces already in place, which every answer keeps.")
    ] = None,
    method: Annotated[
        Method, typer.Option(help="cut and rules work as a person does, and may get stuck.")
    ] = Method.search,
    surds: Annotated[
        bool, typer.Option("--surds", help="Give the corners exactly, as a + b sqrt(2).")
    ] = False,
    timeout: Timeout = DEFAULT_TIMEOUT,
    as_json: Json = False,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Save as .svg, .png, .json, .geojson, .tan, .tex (TikZ), or a .pdf of the pages, answered.",
        ),
    ] = None,
    show: Annotated[
        bool | None, typer.Option("--show/--no-show", help="Draw the answers [default: in a terminal].")
    ] = None,
    theme: Theme = "classic",
    palette: Palette = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> int:
    """Find an answer to each figure, or all of them."""
    from tansmith.answering import solve
    from tansmith.cli._batch import by_entry, on_figures
    from tansmith.reading import load, read_arrangements

    if not files and sys.stdin.isatty():
        raise InputError("name a file to solve, or type its corners: tansmith solve '0,0 4,0 4,4'")
    files, look = files or ["-"], theme_of(theme, palette)
    suffix = ""
    if output:
        from tansmith.files.saving import check_output, write_whole
        from tansmith.writing import SUFFIXES, write

        suffix = check_output(output, (*SUFFIXES, *_TIKZ, ".pdf"), [*files, piece_set, placed])
    pieces, inputs = set_and_inputs(piece_set, files, pages)
    key = None
    if suffix == ".pdf" or (suffix == ".png" and len(inputs) == 1 and not all):
        from tansmith.printing.key import key_for

        inputs = list(loaded := [load(file) for file in inputs])
        key = key_for(loaded, suffix, pieces, look)
    start = read_arrangements(placed)[0] if placed else None
    solver = partial(
        solve,
        pieces=pieces,
        all=all,
        exact=exact,
        flips=flips,
        placed=start,
        timeout=timeout,
        method=method.value,
    )

    status, seen, terminal = 0, 0, sys.stdout.isatty()
    kept: list[Result] = []
    pictures = ""
    for entry, results in by_entry(inputs, on_figures(solver), "Solving", jobs, scheduler):
        for result in results:
            numbers = None
            if (surds or suffix in _TIKZ) and result.answers:
                from tansmith.proving.surds import in_surds
                from tansmith.proving.tikz import tikz_text

                numbers = in_surds(result, pieces=pieces, timeout=timeout)
                pictures += tikz_text(result, numbers, look, pieces) if suffix in _TIKZ else ""
            if as_json:
                print_json(result.to_json() | ({"surds": numbers and numbers.to_json()} if surds else {}))
            elif surds and numbers:
                tell(result, draw=bool(show), corners=not numbers.answers, theme=look)
                tell_surds(result, numbers)
            else:
                draw = terminal and seen < _MOST_DRAWN if show is None else show
                tell(result, draw=draw, corners=show is None and not terminal and not output, theme=look)
            status, seen = max(status, exit_status(result.status)), seen + 1
        if key:
            key.add(entry, results)
        elif output and suffix not in _TIKZ:
            kept += [result for result in results if result.status != "error"]
    if output and (kept or pictures or (key and key.figures)):
        if key:
            write_whole(output, key.pdf() if suffix == ".pdf" else key.png())
        elif pictures:
            write_whole(output, pictures)
        else:
            write(output, kept, theme=look, pieces=pieces)
        unanswered = key.unanswered if key else 0
        marked = f"; a ? marks {plural(unanswered, 'figure')} with no answer" if unanswered else ""
        say(f"Saved {output}{marked}", sys.stderr if as_json else None)
    return status
