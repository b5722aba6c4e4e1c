from __future__ import annotations

import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tansmith.cli._options import Files, Flips, Jobs, Json, PackSet, Palette, Theme, Timeout, set_and_inputs
from tansmith.cli._output import complain, print_json, say
from tansmith.model.errors import IllegalError, InputError, TimeLimitError
from tansmith.model.figure import Figure
from tansmith.model.limits import DEFAULT_TIMEOUT
from tansmith.model.result import Result

if TYPE_CHECKING:
    from tansmith.proving.proof import Proof

_MOST_TOLD = 60  # cases in a terminal


def _print_checker(wanted: bool) -> None:
    if wanted:
        print((Path(__file__).parents[1] / "proving" / "checker.py").read_text("ascii"), end="")
        raise typer.Exit


def command(
    files: Files,
    count: Annotated[bool, typer.Option("--count", help="Prove how many answers there are.")] = False,
    outputs: Annotated[
        list[Path] | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Save the certificate, or as .svg or .png the picture. Repeat it for both.",
        ),
    ] = None,
    check: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Check that this certificate proves the figure impossible."),
    ] = None,
    checker: Annotated[
        bool,
        typer.Option(
            "--checker", callback=_print_checker, is_eager=True, help="Print the checker, which runs alone."
        ),
    ] = False,
    piece_set: PackSet = None,
    flips: Flips = True,
    timeout: Timeout = DEFAULT_TIMEOUT,
    as_json: Json = False,
    theme: Theme = "classic",
    palette: Palette = None,
    jobs: Jobs = None,
) -> int:
    """Prove that a figure is impossible, or check such a proof."""
    from tansmith.cli._batch import each_in, on_figures
    from tansmith.drawing.themes import theme_of
    from tansmith.files.content import Content
    from tansmith.files.saving import check_output
    from tansmith.proving.proof import prove
    from tansmith.reading import load
    from tansmith.writing import write_proof

    if check is not None and outputs:
        raise InputError("--check reads a proof and -o writes one; give only one of them")
    for output in outputs or ():
        check_output(output, [output.suffix.lower()], [*files, piece_set])
    look, (pieces, inputs) = theme_of(theme, palette), set_and_inputs(piece_set, files)
    rules: dict[str, Any] = {"pieces": pieces, "flips": flips, "timeout": timeout}
    if check is None and not outputs:
        work = on_figures(partial(_words_only, count=count, **rules))
        return max((_tell(found, as_json) for found in each_in(inputs, work, "Proving", jobs)), default=2)

    figures = [figure for file in inputs for figure in load(file).all(Content.figure)]
    if len(figures) != 1:
        raise InputError(f"a proof is about one figure, and there are {len(figures):,}")
    if check is not None:
        return _check(figures[0], check, count, as_json, rules)
    proof = prove(figures[0], count=count, **rules)
    status = _tell(proof, as_json)
    for output in outputs if outputs and proof.certificate else ():
        write_proof(output, proof, theme=look)
        say(f"Saved {output}", sys.stderr if as_json else None)
    return status


def _words_only(figure: Figure, **options: Any) -> Proof:
    from tansmith.proving.proof import prove

    return replace(prove(figure, **options), argument=None)


def _tell(proof: Proof | Result, as_json: bool) -> int:
    if as_json:
        print_json(proof.to_json())
    if isinstance(proof, Result):
        if not as_json:
            complain(proof.reason or proof.name)
        return 2
    if not as_json:
        say(f"{proof.name}: {proof.status}: {proof.reason}")
        told = proof.cases[:_MOST_TOLD] if sys.stdout.isatty() else proof.cases
        for line in told:
            depth = 0 if line is told[0] else 1 + line.partition(":")[0].count(".")
            say("  " * (1 + depth) + line)
        if len(told) < len(proof.cases):
            say(f"  and {len(proof.cases) - len(told):,} more: a pipe or --json gives them all")
    return 0 if proof.certificate else 1


def _check(figure: Figure, path: str, count: bool, as_json: bool, rules: dict[str, Any]) -> int:
    from tansmith.proving.certificate import check_proof
    from tansmith.proving.wording import counted

    answers = distinct = None
    try:
        answers, distinct = check_proof(figure, path, **rules)
    except IllegalError as fault:
        status, reason = "unproved", f"{path} is no proof for this figure: {fault}"
    except TimeLimitError as fault:
        status, reason = "unknown", str(fault)
    else:
        status = "counted" if answers else "impossible"
        reason = f"{path} proves that {counted(answers, distinct)}" if answers else f"{path} proves it"
    if as_json:
        print_json(
            {"name": figure.name, "status": status, "reason": reason, "count": answers, "distinct": distinct}
        )
    else:
        say(f"{figure.name}: {status}: {reason}")
    return 0 if answers == 0 or (answers and count) else 1
