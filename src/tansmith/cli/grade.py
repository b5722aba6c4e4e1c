from __future__ import annotations

from dataclasses import asdict
from functools import partial

from tansmith.cli._options import (
    Exact,
    Files,
    Flips,
    Jobs,
    Json,
    Lang,
    PackSet,
    Pages,
    Scheduler,
    Timeout,
    set_and_inputs,
)
from tansmith.cli._output import print_json, say
from tansmith.cli._results import answers_counted, exit_status, tell, with_fit
from tansmith.model.grade import Grade
from tansmith.model.limits import DEFAULT_TIMEOUT
from tansmith.model.result import Result
from tansmith.words import _, decimal, number
from tansmith.words.levels import level_word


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
    lang: Lang = "en",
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
    heading = _(
        "{level}, difficulty {difficulty}",
        level=level_word(grade.level).lower(),
        difficulty=decimal(grade.difficulty or 0),
    )
    say(with_fit(f"{grade.name}: {heading}", grade.status, grade.fit))
    lines = [
        grade.reason,
        _(
            "{answers} ({distinct} distinct); {tempting} of its {spots} spots are tempting",
            answers=answers_counted(grade.answers or 0),
            distinct=number(grade.distinct or 0),
            tempting=number(grade.tempting or 0),
            spots=number(grade.spots or 0),
        ),
        _(
            "a blind builder wins {large_first}% with the largest piece first, "
            "{random}% in random order, {small_first}% smallest first",
            **{order: decimal(100 * share) for order, share in asdict(grade.blind).items()},
        ),
        _(
            "effort {effort}: the pieces taken back by a player who backs out of dead ends",
            effort=decimal(grade.effort or 0),
        ),
    ]
    for line in filter(None, lines):
        say(f"  {line}")
