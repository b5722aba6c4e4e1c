from __future__ import annotations

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tansmith.cli._options import Jobs, Json, Timeout, check_output
from tansmith.cli._output import complain, plural, print_json, progress, say
from tansmith.cli._results import exit_status, tell
from tansmith.model.errors import InputError
from tansmith.model.limits import DEFAULT_TIMEOUT
from tansmith.model.result import Result

if TYPE_CHECKING:
    from tansmith.model.pack import Pack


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
    piece_set: Annotated[
        str | None,
        typer.Option(
            "--set", metavar="NAME|FILE", help="The pieces [default: a given pack's, else tangram]."
        ),
    ] = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
    as_json: Json = False,
    jobs: Jobs = None,
) -> int:
    """Collect figures into a pack, to play or to print."""
    from tansmith.files.json.pack import write_pack
    from tansmith.grading.difficulty import ungraded
    from tansmith.model.pack import Pack
    from tansmith.packs.entries import entries_in
    from tansmith.reading import read_set

    if output.suffix.lower() != ".json":
        raise InputError(f"cannot write {output}: a pack's name must end in .json")
    first = _pack_in(files[0])
    # A pack may be added to in place, so long as none of it can be left out.
    check_output(output, [*(files[1:] if first is not None and not skip else files), piece_set or ""])
    pieces = first.pieces if first is not None and not piece_set else read_set(piece_set or "tangram")
    if name is None:
        in_place = first is not None and output.exists() and output.samefile(files[0])
        name = first.name if first is not None and (in_place or len(files) == 1) else output.stem

    status, kept = 0, []
    with progress("Packing", 1) as reached:
        for outcome, done in entries_in(files, pieces, timeout, jobs):
            if isinstance(outcome, Result):
                status = max(status, exit_status(outcome.status))
                if as_json:
                    print_json(ungraded(outcome).to_json())
                else:
                    tell(outcome, draw=False, corners=False)
            else:
                kept.append(outcome)
                if as_json and outcome.grade:
                    print_json(outcome.grade.to_json())
                elif (grade := outcome.grade) and grade.status == "fitted":
                    fitted = Result(name=grade.name, status="fitted", fit=grade.fit, reason=grade.reason)
                    tell(fitted, draw=False, corners=False)
            reached(done)
    if status and not (skip and kept):
        if kept:
            complain(f"{output} was not written; --skip packs the {plural(len(kept), 'good figure')} alone")
        return status
    if sort:
        kept.sort(key=lambda entry: (entry.grade and entry.grade.difficulty) or 0)
    write_pack(Pack(name, pieces, tuple(kept)), output)
    say(f"Saved {plural(len(kept), 'figure')} in {output}", sys.stderr if as_json else None)
    return status


def _pack_in(file: str) -> Pack | None:
    from tansmith.files.json.pack import read_pack

    # A pipe could not be read a second time.
    with suppress(InputError, OSError):
        if file.lower().endswith(".json") and Path(file).is_file():
            return read_pack(file)
    return None
