"""tansmith check"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tansmith.cli import _options as options
from tansmith.cli._output import complain, plural, print_json, say
from tansmith.files.content import Content
from tansmith.model.errors import InputError
from tansmith.words import pgettext

if TYPE_CHECKING:
    from tansmith.model.arrangement import Arrangement
    from tansmith.model.figure import Figure
    from tansmith.model.sets import PieceSet
    from tansmith.model.verifier import Fault
    from tansmith.reading import Loaded

    Verdict = tuple[Figure, Arrangement, list[Fault]]

_PICTURE_TOLERANCE = 0.05  # units; a traced outline is a pixel or two out


def command(
    figure: Annotated[str, typer.Argument(metavar="FIGURE", help="The figure to be covered.")],
    arrangement: Annotated[
        str,
        typer.Argument(
            metavar="ARRANGEMENT", help="The pieces, in the figure's coordinates; or a photo of real ones."
        ),
    ],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Mark the faults in an .svg or .png."),
    ] = None,
    tolerance: Annotated[
        float | None,
        typer.Option(
            metavar="UNITS",
            help="Forgive this much [default: 0.0003; 0.05 on a picture; 0.2 for real pieces].",
        ),
    ] = None,
    piece_set: options.PackSet = None,
    flips: options.Flips = True,
    json: options.Json = False,
    lang: options.Lang = "en",
) -> int:
    """Say whether pieces make a figure, in a file or in a photo, and if not, what is wrong."""
    from tansmith.files.saving import check_output
    from tansmith.model.verifier import verify
    from tansmith.reading import load, page_of
    from tansmith.writing import PICTURES, write_panels

    if tolerance is not None and not 0 < tolerance < 0.25:
        raise InputError("--tolerance must be more than 0 and less than 0.25 units")
    check_output(output, PICTURES, [figure, arrangement, piece_set])
    pieces, (first,) = options.set_and_inputs(piece_set, [figure])

    def judge(shape: Figure, placed: Arrangement) -> Verdict:
        near = tolerance or (_PICTURE_TOLERANCE if shape.traced else None)
        return shape, placed, verify(shape, placed, pieces=pieces, flips=flips, tolerance=near)

    figures = load(first).all(Content.checked)
    given = load(first if arrangement == figure else arrangement)
    if (page := page_of(given.entries[0])) and not page.drawing:
        shapes = [content.figure() for content in figures]
        return _check_photos(shapes, given, pieces, flips, tolerance, json, output)
    attempts = figures if arrangement == figure else given.all(Content.checked)
    try:
        verdicts = [verdict for pair in _pairs(figures, attempts) for verdict in _verdicts(*pair, judge)]
    except InputError as error:
        raise InputError(f"{arrangement}: {error}") from None
    for number, (shape, _, faults) in enumerate(verdicts, 1):
        if json:
            print_json({"name": shape.name, "ok": not faults, "faults": [f.to_json() for f in faults]})
            continue
        which = f" (arrangement {number})" if len(verdicts) > 1 else ""
        say(f"{shape.name}{which}: {'wrong, with ' + plural(len(faults), 'fault') if faults else 'correct'}")
        for fault in faults:
            say(f"  {fault}")
    if output:
        from tansmith.drawing.faults import fault_panel
        from tansmith.drawing.themes import theme_of

        write_panels(output, [fault_panel(*verdict, theme_of("classic"), pieces) for verdict in verdicts])
    return int(any(faults for _, _, faults in verdicts))


def _check_photos(
    figures: list[Figure],
    photos: Loaded,
    pieces: PieceSet,
    flips: bool,
    tolerance: float | None,
    json: bool,
    output: Path | None,
) -> int:
    from tansmith.checking.marks import verdict_panel
    from tansmith.checking.matching import SLIP
    from tansmith.checking.photo import check_photo
    from tansmith.writing import write_panels

    status, panels = 0, []
    for entry in photos.entries:
        try:
            verdict = check_photo(figures, photo := entry.data.picture(), pieces, flips, tolerance or SLIP)
        except InputError as error:
            complain(entry.explain(error))
            status = 2
            continue
        status = max(status, int(not verdict.ok))
        panels += [verdict_panel(verdict, photo)] if output else []
        if json:
            print_json(verdict.to_json() | ({"page": entry.page} if entry.page else {}))
            continue
        which = f" (page {entry.page})" if photos.page_count > 1 else ""
        mark = pgettext("check", "correct") if verdict.ok else pgettext("check", "wrong")
        say(f"{verdict.figure.name}{which}: {mark}: {verdict.summary}")
        for fault in verdict.faults:
            say(f"  {fault}")
        if verdict.hint:
            hint = pgettext("check", "hint: {hint}", hint=verdict.hint.message)
            say(f"  {hint}{'' if output else ' (-o FILE.png shows where)'}")
    if output and panels:
        write_panels(output, panels)
    return status


def _pairs(figures: list[Content], attempts: list[Content]) -> Iterator[tuple[Content, Content]]:
    """One figure serves every arrangement. Several are paired by name, or else in order."""
    named = {figure.name: figure for figure in figures}
    if len(attempts) > 1 and not any(
        attempt.arrangements or len(attempt.polygons) != 1 for attempt in attempts
    ):
        polygons, labels = [a.polygons[0] for a in attempts], [a.name for a in attempts]
        labels = labels if len(set(labels)) > 1 else []
        attempts = [
            Content(attempts[0].name, polygons=polygons, labels=labels)
        ]  # a piece a feature, or a line
    for number, attempt in enumerate(attempts):
        if len(figures) == 1:
            yield figures[0], attempt
        elif len(named) == len(figures) and attempt.name in named:
            yield named[attempt.name], attempt
        elif len(figures) == len(attempts):
            yield figures[number], attempt
        else:
            raise InputError(f"none of the {len(figures):,} figures is called {attempt.name!r}")


def _verdicts(
    figure: Content, attempt: Content, judge: Callable[[Figure, Arrangement], Verdict]
) -> list[Verdict]:
    """Our sheets are judged as they lie on the page or as they lay before drawing, whichever is better."""
    if attempt.outline is not None and attempt.outline.traced and not attempt.arrangements:
        raise InputError("it holds a traced outline, not pieces; give the picture itself")
    figures = [figure, figure.original()] if figure.frame else [figure]
    attempts = [attempt, attempt.original()] if attempt.frame else [attempt]
    readings = [[judge(f.figure(), one) for one in a.as_arrangements()] for f in figures for a in attempts]
    for shape, placed, faults in readings[0]:
        if faults and len(placed) == 1 and placed[0].area > 0.9 * shape.area and not attempt.arrangements:
            raise InputError("it holds an outline, not pieces")
    return min(
        readings, key=lambda verdicts: sum(fault.area or 1 for *_, faults in verdicts for fault in faults)
    )
