from __future__ import annotations

from functools import partial

from tansmith.cli._options import (
    Exact,
    Files,
    Flips,
    Jobs,
    Json,
    PackSet,
    Pages,
    Scheduler,
    Timeout,
    set_and_inputs,
)
from tansmith.cli._output import plural, print_json, say
from tansmith.cli._results import exit_status, tell
from tansmith.model.grade import Grade
from tansmith.model.limits import DEFAULT_TIMEOUT
from tansmith.model.result import Result


def command(
    files: Files,
    exact: Exact = False,
    pages: Pages = None,
    piece_set: PackSet = None,
    flips: Flips = True,
    timeout: Timeout = DEFAULT_TIMEOUT,
    as_json: Json = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> int:
    """Say how hard each figure is: its answers, its tempting spots, and a player's effort."""
    from tansmith.cli._batch import each_in, on_figures
    from tansmith.grading.difficulty import grade, ungraded

    pieces, inputs = set_and_inputs(piece_set, files, pages)
    grader = partial(grade, pieces=pieces, exact=exact, flips=flips, timeout=timeout)
    status = 0
    for outcome in each_in(inputs, on_figures(grader), "Grading", jobs, scheduler):
        graded = ungraded(outcome) if isinstance(outcome, Result) else outcome
        if as_json:
            print_json(graded.to_json())
        else:
            _tell(graded)
        status = max(status, exit_status(graded.status))
    return status


def _tell(grade: Grade) -> None:
    if grade.blind is None:
        tell(Result(name=grade.name, status=grade.status, reason=grade.reason), draw=False, corners=False)
        return
    fitted = f" (fitted, {grade.fit:.1%} match)" if grade.status == "fitted" else ""
    say(f"{grade.name}: {grade.word}, difficulty {grade.difficulty:.1f}{fitted}")
    if grade.reason:
        say(f"  {grade.reason}")
    say(
        f"  {plural(grade.answers or 0, 'answer')} ({grade.distinct:,} distinct); "
        f"{grade.tempting:,} of its {grade.spots:,} spots are tempting"
    )
    say(
        f"  a blind builder wins {grade.blind.large_first:.1%} with the largest piece first, "
        f"{grade.blind.random:.1%} in random order, {grade.blind.small_first:.1%} smallest first"
    )
    say(f"  effort {grade.effort:.1f}: the pieces taken back by a player who backs out of dead ends")
