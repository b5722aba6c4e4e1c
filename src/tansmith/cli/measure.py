"""tansmith measure"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tansmith.cli import _options as options
from tansmith.cli._output import complain, print_json, say

if TYPE_CHECKING:
    from tansmith.files.content import Content


def command(
    files: options.Files,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE.csv", help="Write a table.")
    ] = None,
    pages: options.Pages = None,
    jobs: options.Jobs = None,
    json: options.Json = False,
) -> int:
    """Measure figures: corners, perimeter, symmetry, holes and more."""
    from tansmith.cli._batch import each_in
    from tansmith.files.saving import check_output, write_whole
    from tansmith.printing.study.table import table_text

    check_output(output, [".csv"], files)
    rows, status = [], 0
    for one in each_in(options.set_and_inputs(None, files, pages)[1], _row, "Measuring", jobs):
        row = one if isinstance(one, dict) else {"name": one.name, "status": "error", "reason": one.reason}
        if json:
            print_json(row)
        if "reason" in row:
            complain(str(row["reason"]))
            status = 2
        elif output:
            rows.append(row)
        elif not json:
            for line in _lines(row):
                say(line)
    if output and rows:
        write_whole(output, table_text(rows))
    return status


def _row(content: Content) -> dict[str, Any]:
    from tansmith.printing.study.table import measured

    held = content.arrangements
    return measured(replace(held[0], name=content.name) if held else content.figure())


def _lines(row: dict[str, Any]) -> Iterator[str]:
    yield row["name"] if row["name"] == row["id"] else f"{row['name']} ({row['id']})"
    cells = [
        f"{key:<16}{round(value, 3):<8g}" for key, value in row.items() if isinstance(value, int | float)
    ]
    for first in range(0, len(cells), 3):
        yield "  " + " ".join(cells[first : first + 3]).rstrip()
