"""Tables that a spreadsheet opens as they are meant: UTF-8, with no name taken for a formula or a number."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tansmith.making.measures import MEASURES, measure
from tansmith.model.arrangement import Arrangement
from tansmith.model.figure import Figure

TABLE_FORMAT = "tansmith-measures 1"
UTF8_MARK = "\ufeff"  # without it, a spreadsheet reads the local code page


def measured(thing: Figure | Arrangement) -> dict[str, Any]:
    """A row of the table, which is also a line of `tansmith measure --json`."""
    figure = thing.figure() if isinstance(thing, Arrangement) else thing
    measures = measure(thing)
    return {"name": thing.name, "id": figure.id} | measures.to_json()


def table_text(rows: Sequence[Mapping[str, Any]]) -> str:
    """Of rows that `measured` gave."""
    return csv_text(list(rows[0]) if rows else ["name", "id", *MEASURES], rows, TABLE_FORMAT)


def csv_text(columns: Sequence[str], rows: Iterable[Mapping[str, Any]], version: str) -> str:
    text = head_text(columns) + "".join(row_text({c: row.get(c) for c in columns}, version) for row in rows)
    return text if text.isascii() else UTF8_MARK + text


def head_text(columns: Iterable[str]) -> str:
    return _line([*columns, "format"])


def row_text(row: Mapping[str, Any], version: str) -> str:
    return _line([*(_cell(column, value) for column, value in row.items()), version])


def _line(cells: Sequence[Any]) -> str:
    text = io.StringIO()
    csv.writer(text).writerow(cells)
    return text.getvalue()


def _cell(column: str, value: Any) -> Any:
    if column == "id" and value:
        return f"id-{value}"  # 1234567890123e45 would be read as a number
    if column == "name" and value is not None and not value[:1].isalpha():
        return f"'{value}"
    return round(value, 6) if isinstance(value, float) else value
