from __future__ import annotations

import shutil
import sys
import textwrap
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tansmith.cli._options import (
    Exact,
    Files,
    Flips,
    Jobs,
    Json,
    Lang,
    PackSet,
    Pages,
    Palette,
    Theme,
    Timeout,
    set_and_inputs,
)
from tansmith.cli._output import print_json, say
from tansmith.cli._results import answers_counted, exit_status, tell, with_fit
from tansmith.model.explanation import Explanation
from tansmith.model.limits import DEFAULT_TIMEOUT
from tansmith.model.result import Result
from tansmith.words import _

if TYPE_CHECKING:
    from tansmith.drawing.scene import Panel

_COLUMNS = 4  # the bare figure and the tangram's seven steps fill two rows


def command(
    files: Files,
    exact: Exact = False,
    pages: Pages = None,
    piece_set: PackSet = None,
    flips: Flips = True,
    timeout: Timeout = DEFAULT_TIMEOUT,
    as_json: Json = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Save the steps as .svg or .png.")
    ] = None,
    show: Annotated[
        bool | None, typer.Option("--show/--no-show", help="Draw the steps [default: in a terminal].")
    ] = None,
    theme: Theme = "classic",
    palette: Palette = None,
    jobs: Jobs = None,
    lang: Lang = "en",
) -> int:
    """Solve each figure a piece at a time, with a true reason for every step."""
    from tansmith.cli._batch import each_in, on_figures
    from tansmith.drawing.steps import step_panels
    from tansmith.drawing.terminal import show_panels
    from tansmith.drawing.themes import theme_of
    from tansmith.files.saving import check_output
    from tansmith.grading.explanation import explain, unexplained
    from tansmith.writing import PICTURES, write_panels

    check_output(output, PICTURES, [*files, piece_set])
    look, (pieces, inputs) = theme_of(theme, palette), set_and_inputs(piece_set, files, pages)
    explainer = partial(explain, pieces=pieces, exact=exact, flips=flips, timeout=timeout)
    status, drawn = 0, sys.stdout.isatty() if show is None else show
    panels: list[Panel] = []
    for outcome in each_in(inputs, on_figures(explainer), "Explaining", jobs):
        told = unexplained(outcome) if isinstance(outcome, Result) else outcome
        if as_json:
            print_json(told.to_json())
        else:
            _tell(told)
            if drawn and told.steps:
                steps = enumerate(step_panels(told, look, pieces, plain=True)[1:], 1)
                show_panels(
                    [replace(p, caption=_("step {number}", number=n), note="") for n, p in steps], theme=look
                )
        if output:
            panels += step_panels(told, look, pieces)
        status = max(status, exit_status(told.status))
    if output and panels:
        write_panels(output, panels, theme=look, columns=_COLUMNS)
        say(f"Saved {output}", sys.stderr if as_json else None)
    return status


def _tell(told: Explanation) -> None:
    if not told.steps:
        tell(Result(name=told.name, status=told.status, reason=told.reason), draw=False, corners=False)
        return
    say(with_fit(f"{told.name}: {answers_counted(told.count or 0)}", told.status, told.fit))
    if told.reason:
        say(f"  {told.reason}")
    width = max(30, min(100, shutil.get_terminal_size().columns) - 6)
    for number, step in enumerate(told.steps, 1):
        say(f"{number:>3}. {step.action}")
        for line in textwrap.wrap(step.reason, width) if sys.stdout.isatty() else [step.reason]:
            say(f"     {line}")
