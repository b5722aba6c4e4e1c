"""tansmith score"""

from __future__ import annotations

import os
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from tansmith.cli import _options as options
from tansmith.cli._output import plural, print_json, progress, say
from tansmith.files.content import Content
from tansmith.model.errors import InputError
from tansmith.model.limits import DEFAULT_TIMEOUT

if TYPE_CHECKING:
    from tansmith.checking.batch import Line, Question
    from tansmith.model.sets import PieceSet

_TABLE_FORMAT = "tansmith-scores 1"
_COLUMNS = "number id name line attempt status solved iou covered outside overlap pieces right"


def command(
    figures: Annotated[
        str, typer.Argument(metavar="FIGURES", help="A folder from `generate`, or whatever `solve` reads.")
    ],
    answers: Annotated[
        str,
        typer.Argument(metavar="ANSWERS", help='JSON, a line each: {"id", "pieces"}; - is standard input.'),
    ],
    pixels: Annotated[
        bool, typer.Option("--pixels", help="The answers are in the pixels of the folder's pictures.")
    ] = False,
    split: Annotated[
        Literal["train", "validation", "test"] | None, typer.Option(help="Mark only this split of a folder.")
    ] = None,
    tolerance: Annotated[
        float | None, typer.Option(metavar="UNITS", help="A piece this near is right [default: 0.14].")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE.csv", help="Write the marks as a table.")
    ] = None,
    piece_set: options.PackSet = None,
    flips: options.Flips = True,
    timeout: options.Timeout = DEFAULT_TIMEOUT,
    jobs: options.Jobs = None,
    json: options.Json = False,
) -> int:
    """Mark a batch of approximate answers, such as a model's."""
    from tansmith.checking.batch import Marker, paired, stray_line, summary_of
    from tansmith.checking.scoring import NEAR
    from tansmith.files.json.attempts import read_attempts
    from tansmith.files.saving import check_output, write_whole
    from tansmith.jobs.executor import ordered_map
    from tansmith.printing.study.table import csv_text

    if tolerance is not None and not 0 < tolerance < 10:
        raise InputError("--tolerance must be more than 0 and less than 10 units")
    if figures == answers == "-":
        raise InputError("standard input can hold the figures or the answers, but not both")
    check_output(output, [".csv"], [figures, answers, str(Path(figures, "measures.csv"))])
    pieces, questions = _questions(figures, piece_set)
    if (pixels or split) and not questions[0].to_pixels:
        raise InputError(f"{figures}: --pixels and --split need a folder that holds a study.json")
    pairs, strays = paired(questions, read_attempts(answers))
    if split:
        others = (pair for pair in pairs if pair.question.split != split)
        strays += [(one, f"its figure is in the split {q.split}") for q, tried in others for one in tried]
        if not (pairs := [pair for pair in pairs if pair.question.split == split]):
            raise InputError(f"{figures}: no figure is in the split {split}")
    marker, lines = Marker(pieces, pixels, tolerance or NEAR, flips, timeout), []
    with progress("Marking", len(pairs)) as reached:
        marked = ordered_map(marker.lines, pairs, jobs=jobs)
        for done, some in enumerate(chain(marked, [[stray_line(*stray) for stray in strays]]), 1):
            for line in some:
                if json:
                    print_json(line)
                elif not output:
                    say(_words(line))
            lines += some
            reached(done)
    if output:
        columns = [*_COLUMNS.split(), *(f"distance_{label}" for label in pieces.labels), "reason"]
        rows = [row | {f"distance_{k}": far for k, far in row.get("distances", {}).items()} for row in lines]
        write_whole(output, csv_text(columns, rows, _TABLE_FORMAT))
    summary = summary_of(lines, pieces)
    if json:
        print_json({"summary": summary})
    else:
        for words in _summary_words(summary):
            say(words)
    return int(any(line["status"] != "marked" for line in lines))


def _questions(given: str, set_name: str | None) -> tuple[PieceSet, list[Question]]:
    from tansmith.checking.batch import Question
    from tansmith.printing.study.record import RECORD, read_study
    from tansmith.reading import load, read_set

    if os.path.exists(Path(given, RECORD)):  # noqa: PTH110 (Path.exists can raise, as on typed corners)
        pieces, questions = read_study(Path(given))
        pieces = read_set(set_name) if set_name else pieces
    else:
        file = str(Path(given, "figures.json")) if os.path.isdir(given) else given  # noqa: PTH112
        pieces, (loaded,) = options.set_and_inputs(set_name, [file])
        figures = load(loaded).all(Content.figure)
        questions = [Question(number, figure) for number, figure in enumerate(figures, 1)]
    if not questions:
        raise InputError(f"{given}: it holds no figure")
    return pieces, questions


def _words(line: Line) -> str:
    where = [line.get("name") or line.get("id"), line["line"] and f"line {line['line']}"]
    marks = line["status"]
    if marks == "marked":
        marks = (
            f"{'solved' if line['solved'] else 'not solved'}, {line['right']} of {len(line['distances'])} "
            f"pieces right, IoU {line['iou']:.3f}, overlap {line['overlap']:.3f}"
        )
    return f"{', '.join(filter(None, where))}: {marks}" + (f" ({line['reason']})" if line["reason"] else "")


def _summary_words(summary: Line) -> Iterator[str]:
    counts = ", ".join(f"{summary[status]:,} {status}" for status in ("marked", "malformed", "missing"))
    yield f"{plural(summary['figures'], 'figure')}: {counts}"
    yield (
        f"  of all figures: {summary['solved']:.1%} solved, {summary['right']:.1%} of pieces right, "
        f"mean IoU {summary['iou']:.3f}"
    )
    if summary["marked"]:
        far = "" if summary["distance"] is None else f", mean distance {summary['distance']:.3f} units"
        yield f"  of those marked: mean overlap between pieces {summary['overlap']:.3f}{far}"
    if further := summary["further_attempts"]:
        yield f"  with the {plural(further, 'further attempt')}: {summary['solved_by_any']:.1%} solved"
    if summary["unmatched"]:
        yield f"  {plural(summary['unmatched'], 'answer')} matched no figure"
