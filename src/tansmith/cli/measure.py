"""tansmith measure"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tansmith.cli import _options as options
from tansmith.cli._output import complain, print_json, say
from tansmith.model.errors import InputError

if TYPE_CHECKING:
    from tansmith.files.content import Entry


def command(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Figures or answers; - is standard input.")
    ],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE.csv", help="Write a table.")
    ] = None,
    jobs: options.Jobs = None,
    json: options.Json = False,
) -> int:
    """Measure figures: corners, perimeter, symmetry, holes and more."""
    from tansmith.files.saving import write_whole
    from tansmith.jobs.executor import ordered_map
    from tansmith.printing.study import table_text
    from tansmith.reading import entries

    if output and output.suffix.lower() != ".csv":
        raise InputError(f"cannot write {output}: the name must end in .csv")
    rows, status = [], 0
    batches = ordered_map(_rows, (entry for file in files for entry in entries(file)), jobs=jobs)
    for row in (row for batch in batches for row in batch):
        if json:
            print_json(row)
        if "reason" in row:
            complain(row["reason"])
            status = 2
        elif output:
            rows.append(row)
        elif not json:
            for line in _lines(row):
                say(line)
    if output and rows:
        write_whole(output, table_text(rows))
    return status


def _rows(entry: Entry) -> list[dict[str, Any]]:
    from dataclasses import replace

    from tansmith.printing.study import measured

    try:
        return [
            measured(replace(c.arrangements[0], name=c.name) if c.arrangements else c.figure())
            for c in entry.contents()
        ]
    except InputError as error:
        return [{"name": entry.name, "status": "error", "reason": entry.explain(error)}]


def _lines(row: dict[str, Any]) -> Iterator[str]:
    yield row["name"] if row["name"] == row["id"] else f"{row['name']} ({row['id']})"
    cells = [
        f"{key:<16}{round(value, 3):<8g}" for key, value in row.items() if isinstance(value, int | float)
    ]
    for first in range(0, len(cells), 3):
        yield "  " + " ".join(cells[first : first + 3]).rstrip()
