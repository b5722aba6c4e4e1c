from __future__ import annotations

import os
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tansmith.cli._options import Jobs, Json, PackSet, Pages, Timeout, Unique, set_and_inputs
from tansmith.cli._output import complain, plural, print_json, say
from tansmith.cli._results import exit_status, tell
from tansmith.model.limits import DEFAULT_TIMEOUT
from tansmith.model.result import Result


def command(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="Whatever `solve` reads, packs too; - is standard input."),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The .json file to write.")],
    name: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The pack's title [default: the file's name].")
    ] = None,
    sort: Annotated[bool, typer.Option("--sort", help="Put the easiest figures first.")] = False,
    skip: Annotated[bool, typer.Option("--skip", help="Leave out figures that have no answer.")] = False,
    pages: Pages = None,
    unique: Unique = False,
    piece_set: PackSet = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
    as_json: Json = False,
    jobs: Jobs = None,
) -> int:
    """Collect figures into a pack, to play or to print."""
    from tansmith.cli._batch import each_in
    from tansmith.cli._repeats import sifted
    from tansmith.files.json.pack import write_pack
    from tansmith.files.saving import check_output
    from tansmith.grading.difficulty import ungraded
    from tansmith.model.pack import Pack
    from tansmith.packs.entries import entry_in
    from tansmith.reading import load

    pieces, inputs = set_and_inputs(piece_set or None, files, pages)
    first = load(inputs[0]).pack if os.path.isfile(files[0]) else None  # noqa: PTH113 (Path.is_file can raise)
    # A pack may be added to in place, so long as none of it can be left out.
    check_output(output, [".json"], [*(files[1:] if first is not None and not skip else files), piece_set])
    if name is None:
        in_place = first is not None and output.exists() and output.samefile(files[0])
        name = first.name if first is not None and (in_place or len(files) == 1) else output.stem

    status, kept = 0, []
    pack_one = partial(entry_in, piece_set=pieces, timeout=timeout, grading="in time")
    for outcome in each_in(inputs, pack_one, "Packing", jobs):
        if isinstance(outcome, Result):
            status = max(status, exit_status(outcome.status))
            if as_json:
                print_json(ungraded(outcome).to_json())
            else:
                tell(outcome, draw=False, corners=False)
        else:
            kept.append(outcome)
            if outcome.grade is None:
                reason = "its answers were not all counted in time, so it is packed with one and no grade"
                complain(f"{outcome.name}: {reason}")
                if as_json:
                    print_json(ungraded(Result(name=outcome.name, status="exact", reason=reason)).to_json())
            elif as_json:
                print_json(outcome.grade.to_json())
            elif (grade := outcome.grade) and grade.status == "fitted":
                fitted = Result(name=grade.name, status="fitted", fit=grade.fit, reason=grade.reason)
                tell(fitted, draw=False, corners=False)
    if status and not (skip and kept):
        if kept:
            complain(f"{output} was not written; --skip packs the {plural(len(kept), 'good figure')} alone")
        return status
    pack, warnings = sifted(Pack(name, pieces, tuple(kept)), unique)
    if sort:
        pack = replace(pack, entries=tuple(sorted(pack, key=lambda entry: entry.hardness)))
    write_pack(pack, output)
    for warning in warnings:
        complain(warning)
    say(f"Saved {plural(len(pack), 'figure')} in {output}", sys.stderr if as_json else None)
    return status
