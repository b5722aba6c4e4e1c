"""tansmith census"""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tansmith.cli import _options as options
from tansmith.cli._output import complain, plural, print_json, progress, say
from tansmith.model.errors import InputError

if TYPE_CHECKING:
    from tansmith.census.result import Census
    from tansmith.drawing.panels import Style

_MOST_DRAWN = 400  # without --sample
_MOST_SHOWN = 24  # in the terminal
_ROWS = 10  # of a long table


def command(
    family: Annotated[
        str, typer.Argument(metavar="FAMILY", help="convex, polygons, grid, snug or connected.")
    ],
    sides: Annotated[int | None, typer.Option(metavar="N", help="For polygons: 3, 4 or 5.")] = None,
    piece_set: options.Set = "tangram",
    pieces: Annotated[
        str | None, typer.Option(metavar="NAME,...", help="Only these pieces, as in large,small,small.")
    ] = None,
    figures: Annotated[
        bool, typer.Option("--figures", help="For connected: count silhouettes, not arrangements (long).")
    ] = False,
    solve: Annotated[
        bool, typer.Option("--solve", help="For grid and snug: take by_answers from the exact solver (long).")
    ] = False,
    listing: Annotated[
        bool, typer.Option("--list", help="Print the members, a JSON line each, in place of the counts.")
    ] = False,
    sample: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Take so many members, uniformly at random.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed gives the same sample.")] = 0,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Draw or save members: .svg, .png, .json, .geojson, .tan."
        ),
    ] = None,
    silhouettes: Annotated[bool, typer.Option("--silhouettes", help="Draw them without seams.")] = False,
    theme: options.Theme = "classic",
    palette: options.Palette = None,
    checkpoint: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Resume from this file and save to it [default: in your cache]."),
    ] = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    json: options.Json = False,
) -> int:
    """Count, list or sample a whole family of figures."""
    from tansmith.census.deciding import DECIDED
    from tansmith.census.result import line_of
    from tansmith.census.taking import census_members, take_census
    from tansmith.drawing.terminal import show
    from tansmith.drawing.themes import theme_of
    from tansmith.files.saving import check_output
    from tansmith.reading import read_set
    from tansmith.writing import SUFFIXES, write

    whole, look, only = (
        read_set(piece_set),
        theme_of(theme, palette),
        None if pieces is None else pieces.split(","),
    )
    check_output(output, SUFFIXES, [piece_set, str(checkpoint) if checkpoint else None])
    if listing and not sample:
        if output or checkpoint or scheduler or solve:
            raise InputError(
                "a whole --list is only printed: it takes no -o, --checkpoint, --scheduler or --solve"
            )
        for member in census_members(family, pieces=whole, only=only, figures=figures, sides=sides):
            print(line_of(member))
        return 0

    with progress(f"Counting {family}", 1) as reached:
        census = take_census(
            family,
            pieces=whole,
            only=only,
            figures=figures,
            sides=sides,
            solve=solve,
            sample=sample or (_MOST_DRAWN if output or family in DECIDED else 0),
            seed=seed,
            jobs=jobs,
            scheduler=scheduler,
            checkpoint=checkpoint or _cache(),
            progress=reached,
        )
    if sample and (json or listing):
        for member in census.sample:
            print(line_of(member))
    elif json:
        print_json(census.to_json())
    else:
        for line in _lines(census):
            say(line)

    style: Style | None = "silhouette" if silhouettes else None
    if output and not census.sample:
        complain(f"the family is empty, so {output} was not written")
    elif output:
        write(output, census.sample, style=style, theme=look, pieces=whole, captions=False)
        if not sample and census.count > _MOST_DRAWN:
            complain(f"{output} holds {_MOST_DRAWN} members taken at random; --sample sets how many")
    elif census.sample and not (json or listing) and (sample or sys.stdout.isatty()):
        print()
        show(census.sample[:_MOST_SHOWN], style=style, theme=look, pieces=whole)
        if len(census.sample) > _MOST_SHOWN:
            say(f"and {len(census.sample) - _MOST_SHOWN:,} more: --list prints them, and -o draws them")
    return 0


def _cache() -> Path | None:
    """The folder for checkpoints. A user who has none can still count."""
    try:
        base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".cache"
        folder = Path(base) / "tansmith" / "census"
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, RuntimeError):
        return None
    return folder if os.access(folder, os.W_OK) else None


def _lines(census: Census) -> Iterator[str]:
    noun = "arrangement" if census.family == "connected" and census.arrangements is None else "figure"
    names = ", ".join(piece.name for piece in census.pieces.pieces)
    noun = "simple polygon" if census.family == "polygons" else f"{census.family} {noun}"
    yield f"{plural(census.count, noun)} of {census.pieces.name} ({names})"
    if census.candidates is not None:
        yield f"from {plural(census.candidates, 'candidate')}"
    if census.convex is not None:
        yield f"{census.convex:,} convex, and {census.count - census.convex:,} with a reflex corner"
    if census.on_grid is not None:
        yield f"{census.on_grid:,} on one square grid, and {census.count - census.on_grid:,} on none"
    if census.arrangements is not None:
        chance = f"{census.collision_chance:.0e}" if census.collision_chance else "0"
        yield f"from {plural(census.arrangements, 'arrangement')}; the chance of a hash collision is {chance}"
    if census.by_sides:
        yield from ["", "  sides    figures"]
        yield from (f"{sides:>7} {count:>10,}" for sides, count in census.by_sides.items())
    if census.by_answers and census.most_answers:
        rows = list(census.by_answers.items())
        yield from ["", "answers    figures"]
        yield from (f"{answers:>7} {count:>10,}" for answers, count in rows[:_ROWS])
        if rows[_ROWS:]:
            yield f"{'more':>7} {sum(count for _, count in rows[_ROWS:]):>10,}"
        yield f"Answers are distinct ones. Figure {census.most_answers.name} has the most: {rows[-1][0]:,}."
    if census.disagreements is not None:
        yield f"The solver and the census disagree on {plural(census.disagreements, 'figure')}."
