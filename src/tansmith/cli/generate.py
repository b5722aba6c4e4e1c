"""tansmith generate"""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from tansmith.cli import _making as making, _options as options
from tansmith.cli._output import complain, progress
from tansmith.model.errors import TimeLimitError
from tansmith.model.limits import DEFAULT_TIMEOUT


def command(
    count: Annotated[
        int | None,
        typer.Option(
            "--count", "-n", min=1, metavar="N", help="How many [default: 100, or 12 in the terminal]."
        ),
    ] = None,
    seed: making.Seed = 0,
    where: making.Where = None,
    symmetry: making.Symmetry = None,
    holes: making.Holes = True,
    points: making.Points = False,
    slides: Annotated[bool, typer.Option("--slides", help=f"{making.SLIDES_HELP}.")] = False,
    grid: making.Grid = False,
    outputs: making.Outputs = None,
    folder: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write a folder of silhouette and answer pictures, with a table."),
    ] = None,
    style: making.Style = None,
    theme: options.Theme = "classic",
    palette: options.Palette = None,
    columns: Annotated[int | None, typer.Option(min=1, metavar="N", help="Figures in a row.")] = None,
    size: Annotated[
        int | None, typer.Option(min=16, max=10_000, metavar="N", help="Each figure's width in pixels.")
    ] = None,
    piece_set: options.Set = "tangram",
    flips: options.Flips = True,
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    json: options.Json = False,
) -> int:
    """Make random figures, none of them twice."""
    from tansmith.drawing.themes import theme_of
    from tansmith.making.filters import filter_of
    from tansmith.making.generator import arrangement_in, generate_lines
    from tansmith.reading import read_set

    pieces, style = read_set(piece_set), style or ("colour" if palette else "silhouette")
    saver = making.Saver(
        outputs or [],
        pieces,
        options.style_of(style),
        theme_of(theme, palette),
        json,
        columns,
        size,
        jobs,
    )
    if folder:
        from tansmith.printing.study import PICTURE_SIZE, check_folder, write_study

        check_folder(folder)
    count = count or (100 if outputs or folder or json else 12)
    rules, wanted = (flips, points, slides, grid), filter_of(where or (), holes, symmetry, pieces)
    kept, done, status = [], 0, 0
    try:
        with progress("generating", count) as reached:
            for lines in generate_lines(count, seed, pieces, rules, wanted, timeout, jobs, scheduler):
                if json:
                    print("\n".join(lines), flush=True)
                if outputs or folder or not json:
                    kept += [arrangement_in(line) for line in lines]
                reached(done := done + len(lines))
    except TimeLimitError as error:
        complain(f"{error} (--timeout allows longer)")
        status = 1
    if kept and (outputs or not folder):
        saver.save(kept, [str(number) for number in range(1, len(kept) + 1)])
    if kept and folder:
        write_study(folder, kept, pieces, saver.theme, size or PICTURE_SIZE, jobs)
        saver.announce(len(kept), folder)
    return status
