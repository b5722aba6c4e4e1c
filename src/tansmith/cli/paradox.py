"""tansmith paradox"""

from __future__ import annotations

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tansmith.cli import _options as options
from tansmith.cli._output import complain, print_json, say
from tansmith.model.errors import TimeLimitError
from tansmith.model.limits import DEFAULT_TIMEOUT
from tansmith.model.result import Result

if TYPE_CHECKING:
    from tansmith.making.paradoxes import Paradox
    from tansmith.model.figure import Figure
    from tansmith.model.sets import PieceSet


def command(
    files: options.Files,
    piece_set: options.PackSet = None,
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Draw the pairs as .svg or .png, or save .json or .tan."
        ),
    ] = None,
    theme: options.Theme = "classic",
    palette: options.Palette = None,
    as_json: options.Json = False,
    jobs: options.Jobs = None,
) -> int:
    """Find each figure a partner that looks the same, but for a part that one of them lacks."""
    from tansmith.cli._batch import each_in, on_figures
    from tansmith.drawing.paradox import COLUMNS, paradox_panels
    from tansmith.drawing.terminal import show_panels
    from tansmith.drawing.themes import theme_of
    from tansmith.files.saving import check_output
    from tansmith.writing import PICTURES, SUFFIXES, write, write_panels

    suffix = check_output(output, SUFFIXES, [*files, piece_set])
    look, (pieces, inputs) = theme_of(theme, palette), options.set_and_inputs(piece_set, files)
    status, found = 0, []
    for outcome in each_in(inputs, on_figures(partial(_sought, pieces, timeout)), "Searching", jobs):
        if isinstance(outcome, Result):
            status = max(status, 2 if outcome.status == "error" else 1)
            if as_json:
                print_json({"name": outcome.name, "status": outcome.status, "reason": outcome.reason})
            elif outcome.status == "error":
                complain(outcome.reason or outcome.name)
            else:
                say(f"{outcome.name}: {outcome.reason}")
            continue
        found.append(outcome)
        if as_json:
            print_json(outcome.to_json())
            continue
        say(
            f"{outcome.first.name}: a partner that {'lacks' if outcome.partner_lacks else 'adds'} a part of "
            f"{outcome.share:.1%}, and is otherwise {outcome.likeness:.1%} alike"
        )
        if sys.stdout.isatty():
            show_panels(paradox_panels(*outcome.pair, look, pieces)[:3], theme=look)
    if output and not found:
        complain(f"no partner was found, so {output} was not written")
    elif output and suffix in PICTURES:
        panels = [panel for one in found for panel in paradox_panels(*one.pair, look, pieces)]
        write_panels(output, panels, theme=look, columns=COLUMNS)
    elif output:
        write(output, [each for one in found for each in (one.first, one.partner)], pieces=pieces)
    return status


def _sought(pieces: PieceSet, timeout: float, figure: Figure) -> Paradox | Result:
    from tansmith.answering import solve
    from tansmith.jobs.clock import Clock
    from tansmith.making.paradoxes import partner_of

    clock = Clock(timeout)
    result = solve(figure, pieces=pieces, timeout=timeout)
    if not result.answered:
        return result
    try:
        paradox, reason = partner_of(result.answers[0], pieces, clock), "no partner was found"
    except TimeLimitError as error:
        paradox, reason = None, str(error)
    return paradox or Result(name=figure.name, status="unknown", reason=reason)
