"""tansmith generate"""

from __future__ import annotations

from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from tansmith.cli import _making as making, _options as options
from tansmith.cli._output import complain, print_json, progress
from tansmith.model.errors import InputError, TimeLimitError
from tansmith.model.limits import DEFAULT_TIMEOUT

if TYPE_CHECKING:
    from tansmith.imagining.looks import Looks
    from tansmith.model.arrangement import Arrangement


def command(
    context: typer.Context,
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
    folder: making.Folder = None,
    scale: Annotated[
        float | None,
        typer.Option(metavar="PIXELS", help="In a folder, pixels to a unit [default: room for any figure]."),
    ] = None,
    splits: Annotated[
        str | None,
        typer.Option(metavar="80,10,10", help="Part a folder into train, validation and test, by id."),
    ] = None,
    style: making.Style = None,
    theme: options.Theme = "classic",
    palette: options.Palette = None,
    columns: making.Columns = None,
    size: making.Size = None,
    looks_like: Annotated[
        str | None,
        typer.Option(
            metavar="WORD", help="Put first the figures that look most like this, or like 'anything'."
        ),
    ] = None,
    caption: Annotated[
        bool, typer.Option("--caption", help="Name each figure by what it looks like.")
    ] = False,
    model: making.Model = None,
    piece_set: options.Set = "tangram",
    flips: options.Flips = True,
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    json: options.Json = False,
) -> int:
    """Make random figures, none of them twice."""
    from tansmith.cli._spool import Spool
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
        folder,
        scale,
        splits,
    )
    looks = None
    if looks_like or caption:
        from tansmith.imagining.looks import ANYTHING, Looks

        looks = Looks(looks_like or ANYTHING, model)
    elif model:
        raise InputError("--model judges for --looks-like or --caption; give one of them")
    count = count or (100 if outputs or folder or json else 12)
    rules, wanted = (flips, points, slides, grid), filter_of(where or (), holes, symmetry, pieces)
    kept, done, status = [], 0, 0
    spool = context.with_resource(closing(Spool()))
    try:
        with progress("generating", count) as reached:
            for lines in generate_lines(count, seed, pieces, rules, wanted, timeout, jobs, scheduler):
                if json and not looks:
                    print("\n".join(lines), flush=True)
                if folder and not (outputs or looks):
                    spool.add(lines)
                elif outputs or looks or not json:
                    kept += [arrangement_in(line) for line in lines]
                reached(done := done + len(lines))
    except TimeLimitError as error:
        complain(f"{error} (--timeout allows longer)")
        status = 1
    captions = [str(number) for number in range(1, len(kept) + 1)]
    if kept and looks:
        kept, captions = _judged(kept, looks, bool(looks_like), caption, json)
    if kept:
        saver.save(kept, captions)
    if spool:
        saver.save_folder(spool)
    return status


def _judged(
    made: list[Arrangement], looks: Looks, sort: bool, name: bool, json: bool
) -> tuple[list[Arrangement], list[str]]:
    from tansmith.model.arrangement import pieces_json

    with progress("judging", len(made)) as reached:
        judged = list(zip(made, looks.of(made, reached), strict=True))
    if sort:
        judged.sort(key=lambda pair: -pair[1][1])
    for one, (thing, chance) in judged if json else ():
        named = {"name": thing} if name else {}
        print_json(named | {"id": one.name, "chance": float(f"{chance:.3g}"), "pieces": pieces_json(one)})
    numbered = (
        f"{n}: {thing}, {chance:.0%}" if name else str(n) for n, (_, (thing, chance)) in enumerate(judged, 1)
    )
    return [replace(one, name=thing) if name else one for one, (thing, _) in judged], list(numbered)
