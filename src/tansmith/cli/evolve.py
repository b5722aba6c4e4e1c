"""tansmith evolve"""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from tansmith.cli import _making as making, _options as options
from tansmith.cli._output import complain, print_json, progress
from tansmith.making.evolution import DEFAULT_SECONDS, POPULATION, evolve
from tansmith.model.errors import InputError

if TYPE_CHECKING:
    from tansmith.model.arrangement import Arrangement
    from tansmith.model.figure import Figure


def command(
    like: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PICTURE", help="Imitate this silhouette: a picture or any figure. May be repeated."
        ),
    ] = None,
    fitness: Annotated[
        list[str] | None,
        typer.Option(metavar="WEIGHTS", help="Seek a mix of measures, such as 'hull_share=10, corners=-1'."),
    ] = None,
    function: Annotated[
        str | None,
        typer.Option(
            metavar="FILE.py[:NAME]", help="Seek what a function `fitness(arrangement)` scores highest."
        ),
    ] = None,
    parents: Annotated[
        list[str] | None, typer.Option("--from", metavar="FILE", help="Breed from these figures.")
    ] = None,
    avoid: making.Avoid = None,
    count: Annotated[
        int, typer.Option("--count", "-n", metavar="N", help="How many to return, of each picture.")
    ] = 5,
    seed: making.Seed = 0,
    where: making.Where = None,
    symmetry: making.Symmetry = None,
    holes: making.Holes = True,
    points: making.Points = False,
    slides: Annotated[
        bool | None,
        typer.Option("--slides/--no-slides", help=f"{making.SLIDES_HELP} [default: with --like]."),
    ] = None,
    grid: making.Grid = False,
    population: Annotated[int, typer.Option(metavar="N", help="Figures alive at once.")] = POPULATION,
    generations: Annotated[
        int | None, typer.Option(metavar="N", help="How long to breed [default: by the goal].")
    ] = None,
    timeout: Annotated[
        float | None,
        typer.Option(
            metavar="SECONDS",
            help=f"Stop with the best so far [default: {DEFAULT_SECONDS:g}; never with --generations].",
        ),
    ] = None,
    outputs: making.Outputs = None,
    style: making.Style = "colour",
    theme: options.Theme = "classic",
    palette: options.Palette = None,
    piece_set: options.Set = "tangram",
    flips: options.Flips = True,
    json: options.Json = False,
) -> int:
    """Breed figures that look like a picture, or that score well."""
    from tansmith.drawing.scene import Panel, Shape
    from tansmith.drawing.themes import theme_of
    from tansmith.reading import load, read_set

    if not (like or fitness or function or parents):
        raise InputError(
            "say what to aim for: --like PICTURE, --fitness WEIGHTS, --function FILE or --from FILE"
        )
    if fitness and function:
        raise InputError("give --fitness or --function, not both; the function can call tansmith.measure")
    pieces = read_set(piece_set)
    columns = count + bool(like) if 0 < count < 8 else None
    saver = making.Saver(
        outputs or [], pieces, options.style_of(style), theme_of(theme, palette), json, columns
    )
    pictures, avoided = [_picture(path) for path in like or ()], making.figures_in(avoid)
    stock = [
        one
        for file in parents or ()
        for one in load(file).all(lambda held: held.arrangements[0] if held.arrangements else held.figure())
    ]
    limit = DEFAULT_SECONDS if timeout is None and generations is None else timeout
    goal = _loaded(function) if function else fitness or ()
    kept: list[Arrangement] = []
    captions: list[str] = []
    notes: dict[int, Panel] = {}
    status = 0
    targets: list[Figure | None] = [*pictures] or [None]
    for picture in targets:
        started, of = time.monotonic(), f" for {picture.name!r}" if picture and len(pictures) > 1 else ""
        with progress("Evolving", 1) as reached:
            found = evolve(
                goal,
                like=picture,
                parents=stock,
                avoid=avoided,
                count=count,
                seed=seed,
                pieces=pieces,
                where=where or (),
                symmetry=symmetry,
                holes=holes,
                points=points,
                slides=slides,
                grid=grid,
                flips=flips,
                population=population,
                generations=generations,
                timeout=limit,
                progress=lambda share, _best: reached(share),
            )
        if not found:
            cause = "there may be none that meets the conditions (--generations allows longer)"
            complain(f"found no figure{of}; {cause}")
            status = 1
            continue
        if limit is not None and time.monotonic() - started >= limit:
            complain(f"stopped after {limit:g} s with the best so far{of}; the same seed may give others")
        # A sheet is read back as its tangrams, so the picture is a note on it and not one of its figures.
        if picture:
            shape = Shape(picture.rings, saver.theme.faint)
            notes[len(kept)] = Panel([shape], picture.name, y_up=picture.y_up, unit=picture.unit)
        for number, one in enumerate(found, 1):
            name = f"{picture.name}-{number}" if picture else one.arrangement.name
            if json:
                print_json(({"name": name} if picture else {}) | one.to_json())
            kept.append(replace(one.arrangement, name=name))
            scored = f"fitness {one.fitness:.4g}" if fitness or function else ""
            captions.append(scored if one.fit is None else f"{one.fit:.0%} fit")
    if kept:
        saver.save(kept, captions, notes)
    return status


def _picture(path: str) -> Figure:
    from tansmith.reading import read

    figures = read(path)
    largest = max(figures, key=lambda figure: figure.area)
    if len(figures) > 1:
        complain(f"{path} holds {len(figures):,} figures; imitating the largest, {largest.name!r}")
    return largest


def _loaded(given: str) -> Callable[[Arrangement], float]:
    """The user's function. Its failures are the user's input, and are told in one line."""
    import runpy
    import traceback

    file, _, name = given.rpartition(":")
    file, name = (file, name) if file and name.isidentifier() else (given, "fitness")

    def failure(error: BaseException) -> InputError:
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file
        ]
        return InputError(f"{file}{f', line {lines[-1]}' if lines else ''}: {type(error).__name__}: {error}")

    if not os.path.isfile(file):  # noqa: PTH113 (Path.is_file can raise)
        raise InputError(f"{file}: no such file")
    try:
        function = runpy.run_path(file).get(name)
    except Exception as error:
        raise failure(error) from None
    if not callable(function):
        raise InputError(f"{file} has no function called {name}")

    def guarded(arrangement: Arrangement) -> float:
        try:
            value: float = function(arrangement)
        except Exception as error:
            raise failure(error) from None
        return value

    return guarded
