"""Material for an experiment: pictures of figures, all at one scale, and a table of their measures."""

from __future__ import annotations

import csv
import io
import os
import shutil
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from tansmith.drawing.panels import Style, panel_of
from tansmith.drawing.scene import Shape, sheet
from tansmith.drawing.themes import Theme
from tansmith.files.saving import writing_to
from tansmith.grading.difficulty import grade
from tansmith.jobs.executor import ordered_map
from tansmith.making.measures import MEASURES, measure
from tansmith.model.arrangement import Arrangement
from tansmith.model.errors import TansmithError
from tansmith.model.figure import Figure
from tansmith.model.geometry import bounds_of
from tansmith.model.sets import PieceSet
from tansmith.writing import rendered, write

TABLE_FORMAT = "tansmith-measures 1"
PICTURE_SIZE = 512

_PICTURES: dict[str, Style] = {"silhouette": "silhouette", "answer": "pieces"}
_GRADES = ("answers", "distinct", "spots", "tempting", "difficulty")
_MOST_GRADED_PIECES = 8  # with more, a grade may take seconds


def measured(thing: Figure | Arrangement) -> dict[str, Any]:
    """A row of the table, which is also a line of `tansmith measure --json`."""
    figure = thing.figure() if isinstance(thing, Arrangement) else thing
    measures = measure(thing)
    return {"name": thing.name, "id": figure.id} | measures.to_json()


def table_text(rows: Sequence[Mapping[str, Any]]) -> str:
    """CSV that a spreadsheet opens as it is meant: UTF-8, with no name taken for a formula or a number."""
    text = io.StringIO()
    table = csv.writer(text)
    columns = list(rows[0]) if rows else ["name", "id", *MEASURES]
    table.writerow([*columns, "format"])
    table.writerows([*(_cell(column, row[column]) for column in columns), TABLE_FORMAT] for row in rows)
    return text.getvalue() if text.getvalue().isascii() else "\ufeff" + text.getvalue()


def check_folder(folder: Path) -> None:
    """Call it before long work. Earlier material is never replaced, nor mixed with new."""
    with writing_to(folder):
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise TansmithError(f"cannot write {folder}: it is there already, and is not an empty folder")


def write_study(
    folder: Path,
    arrangements: Sequence[Arrangement],
    piece_set: PieceSet,
    theme: Theme,
    size: int = PICTURE_SIZE,
    jobs: int | None = 1,
) -> None:
    """The folder is made whole or not at all."""
    check_folder(folder)
    boxes = [bounds_of(placement.corners for placement in one) for one in arrangements]
    reach = max(max(right - left, bottom - top) for left, top, right, bottom in boxes)
    target = folder.resolve()
    draft = target.with_name(f".tansmith-{os.urandom(6).hex()}.part")
    with writing_to(folder), ExitStack() as stack:
        stack.callback(shutil.rmtree, draft, ignore_errors=True)
        for kind in _PICTURES:
            (draft / f"{kind}s").mkdir(parents=True)
        work = partial(_material, piece_set, theme, size, reach)
        rows = []
        for number, (row, pictures) in enumerate(ordered_map(work, arrangements, jobs=jobs), 1):
            name = f"{number:0{len(str(len(arrangements)))}}-{row['id']}.png"
            files = {kind: f"{kind}s/{name}" for kind in _PICTURES}
            for file, picture in zip(files.values(), pictures, strict=True):
                (draft / file).write_bytes(picture)
            rows.append({"number": number, "id": row["id"]} | files | {k: row[k] for k in row if k != "name"})
        (draft / "measures.csv").write_bytes(table_text(rows).encode())
        write(draft / "figures.json", arrangements)
        _move_in(draft, target)


def _move_in(draft: Path, target: Path) -> None:
    if not target.exists():
        draft.rename(target)
        return
    for entry in list(draft.iterdir()):  # the empty folder stays, since a shell may be standing in it
        shutil.move(entry, target)


def _material(
    piece_set: PieceSet, theme: Theme, size: int, reach: float, arrangement: Arrangement
) -> tuple[dict[str, Any], Iterable[bytes]]:
    figure, row = arrangement.figure(), measured(arrangement)
    if len(piece_set.pieces) <= _MOST_GRADED_PIECES:
        graded = grade(figure, pieces=piece_set, exact=True)
        row |= {name: getattr(graded, name) for name in _GRADES}
    left, top, right, bottom = figure.bounds
    x, y = (left + right - reach) / 2, (top + bottom - reach) / 2
    frame = Shape(
        [((x, y), (x + reach, y), (x + reach, y + reach), (x, y + reach))]
    )  # unseen; it sets the scale
    panels = (
        panel_of(arrangement, style=style, theme=theme, pieces=piece_set) for style in _PICTURES.values()
    )
    return row, [
        rendered(sheet([replace(p.plus(frame), caption="")], theme, size=size), ".png") for p in panels
    ]


def _cell(column: str, value: Any) -> Any:
    if column == "id":
        return f"id-{value}"  # 1234567890123e45 would be read as a number
    if column == "name" and not value[:1].isalpha():
        return f"'{value}"
    return round(value, 6) if isinstance(value, float) else value
