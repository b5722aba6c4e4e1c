"""A table with a header and a row for each corner, as spreadsheets, pandas, R and map editors save it."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from tansmith.files.content import Content, Entry, arrangement_of, check_corners
from tansmith.files.seven import are_tans
from tansmith.files.text.numbers import cell_value, number_in
from tansmith.model.errors import InputError
from tansmith.model.geometry import Point, Ring, as_ring
from tansmith.model.limits import MOST_CORNERS

_AXIS = re.compile(
    r"(?:corner|point|vertex|pos\w*|coord\w*)?[ _.-]?([xy])"
    r"(?:[ _.-]?(?:coord\w*|pos\w*|value|[cm]m)|\s*[(\[].*)?"
)
_OTHER_AXES = {"long": "x", "lon": "x", "longitude": "x", "lat": "y", "latitude": "y", "v1": "x", "v2": "y"}
_FIGURE = ("figure", "name", "shape", "figure_id", "shape_id")
_RING = ("part", "polygon", "ring", "vertex_part", "vertex_part_ring")
_ID = ("id", "fid", "group")
_TITLE = 4000  # characters that may come before the header


class Columns(NamedTuple):
    header: list[str]
    x: int
    y: int
    piece: int | None = None
    rings: tuple[int, ...] = ()


_Row = tuple[int, list[str]]  # its line's number and its cells, of which an empty line has none


def lines_of(text: str) -> Iterator[str]:
    """One at a time, so that a long text is not held twice."""
    return (match[0] for match in re.finditer(r"[^\n]*\n|[^\n]+", text))


def rows_of(text: str, delimiter: str, start: int = 0) -> Iterator[_Row]:
    """Each row, from the line of that index on."""
    lines: Iterator[str] = islice(lines_of(text), start, None)
    if delimiter == " ":
        lines = (" ".join(line.split()) for line in lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            yield start + reader.line_num, cells if any(cells) else []
    except csv.Error:
        raise InputError(f"line {start + reader.line_num}: a quotation mark is never closed") from None


def table_entries(text: str, name: str) -> list[Entry]:
    """An entry for each figure, or none if the text has no header. Numbers are parsed with the entry."""
    found = _header(text)
    if found is None:
        return []
    line, delimiter, columns = found
    rows = _corner_rows(rows_of(text, delimiter, line + 1), columns)
    sample = [
        cells for _, cells in islice(_corner_rows(rows_of(text, delimiter, line + 1), columns), 600) if cells
    ]
    grouping = [columns.header.index(word) for word in (*_FIGURE, *_ID) if word in columns.header]
    column = next((i for i in grouping if _tells_apart(sample, i)), None)
    if column is not None and columns.header[column] in _ID and (columns.piece is not None or columns.rings):
        column = column if columns.header[column] == "fid" or "vertex_part" in columns.header else None
    figures: dict[str, list[_Row]] = {}
    own, held = name, []
    for row in rows:
        if row[1]:
            own = (column is not None and _cell(row[1], column)) or own
            held = figures.setdefault(own, [])
            if column is None:
                check_corners(len(held) // 2 - 1)  # every other line may be empty
        if len(held) <= 2 * MOST_CORNERS + 4 and (row[1] or (held and held[-1][1])):
            held.append(row)
    if column is not None and _are_pieces(list(figures.values()), columns):
        return [
            Entry(_parse, (columns._replace(rings=(column,)), [r for f in figures.values() for r in f]), name)
        ]
    numbered = column is not None and columns.header[column] in _ID
    return [
        Entry(_parse, (columns, held), (f"{name}-{own}" if len(figures) > 1 else name) if numbered else own)
        for own, held in figures.items()
    ]


def _header(text: str) -> tuple[int, str, Columns] | None:
    top = text[:_TITLE].split("\n")
    for number, line in enumerate(top[:-1]):
        for delimiter in "\t;,| ":
            header = [_heading(cell) for _, cells in rows_of(line, delimiter) for cell in cells]
            if number == 0 and _is_numbered(header, top[1:-1] or top[1:], delimiter):
                header[-2:] = "x", "y"
            if header.count("x") == header.count("y") == 1 and not top[number + 1].startswith("("):
                if header[0].startswith(("#", "//")) and (header[0] != "#" or delimiter == " "):
                    continue  # a comment that speaks of x and y
                below = next((cells for _, cells in rows_of(top[number + 1], delimiter)), [])
                if len(below) == len(header) + 1 and below[0].strip() in ("0", "1") and delimiter in " \t":
                    header.insert(0, "")  # R and printed data frames give the index no heading
                piece = header.index("piece") if "piece" in header else None
                rings = tuple(i for i, word in enumerate(header) if word in _RING)
                return number, delimiter, Columns(header, header.index("x"), header.index("y"), piece, rings)
    return None


def _heading(cell: str) -> str:
    cell = cell.strip().lower()
    match = _AXIS.fullmatch(cell)
    return match[1] if match else _OTHER_AXES.get(cell, cell)


def _is_numbered(header: list[str], below: list[str], delimiter: str) -> bool:
    """Whether these are pandas' headings for unnamed columns, and not the corner (0, 1)."""
    if header == ["", "0", "1"]:
        return all(not line.startswith(delimiter) for line in below)
    cells = [cell for line in below if line for cell in line.split(delimiter)]
    return header == ["0", "1"] and len(cells) > 5 and all(re.search(r"\d[.,e]", cell) for cell in cells)


def _cell(cells: Sequence[str], column: int) -> str:
    return cells[column].strip() if column < len(cells) else ""


def _corner_rows(rows: Iterator[_Row], columns: Columns) -> Iterator[_Row]:
    """Less comments, rules and repeats of the header. A row with a corner in it is never a comment."""
    for number, cells in rows:
        x = _cell(cells, columns.x)
        if cells and not (x[-1:].isdigit() and x[0] != "#" and cells[0][:1] not in "#/"):
            if not any(cell.strip(":- ") for cell in cells) or [_heading(c) for c in cells] == columns.header:
                continue
            marked = re.match(
                r"\s*(#(?!N/A|[A-Z/0]+[!?]|#+$)|//|```)", cells[0]
            )  # but not a spreadsheet's #REF!
            if marked and None in (
                number_in(_cell(cells, i).replace(",", ".")) for i in (columns.x, columns.y)
            ):
                continue
        yield number, cells


def _tells_apart(rows: Sequence[Sequence[str]], column: int) -> bool:
    """Whether a column names figures. One that changes on every row names corners."""
    return 0 < len({cell for cells in rows if (cell := _cell(cells, column))}) <= (len(rows) + 2) // 3


def _are_pieces(figures: list[list[_Row]], columns: Columns) -> bool:
    if len(figures) != 7 or any(len(rows) > 6 for rows in figures):
        return False
    try:
        return are_tans([as_ring(_corner(row, columns) for row in rows if row[1]) for rows in figures])
    except InputError:
        return False


def _corner(row: _Row, columns: Columns) -> Point:
    number, cells = row
    if (extra := "".join(cells[len(columns.header) :]).strip()) and extra[0] != "#":
        raise InputError(f"line {number} has more cells than the header")
    x, y = (cell_value(_cell(cells, i).partition(" #")[0], number) for i in (columns.x, columns.y))
    return x, y


def _parse(table: tuple[Columns, list[_Row]], name: str) -> list[Content]:
    columns, rows = table
    count = sum(1 for _, cells in rows if cells)
    keys = [i for i in (columns.piece, *columns.rings) if i is not None]
    check_corners(count * 3 // 4 if keys or count < len(rows) else count - 1)  # a ring may repeat its first
    rings: list[tuple[list[str], list[Point]]] = []
    parted = True
    for row in rows:
        key = [_cell(row[1], i) for i in keys]
        if row[1] and (parted or (any(key) and key != rings[-1][0])):
            rings.append((key, []))
        if row[1]:
            rings[-1][1].append(_corner(row, columns))
        parted = not rings or (not keys and not row[1])
    if columns.piece is not None and all(key[0] for key, _ in rings):
        pieces = [(key[0], one) for key, ring in rings for one in _equal_pieces(key[0], tuple(ring))]
        return [Content(name, arrangements=[arrangement_of(pieces, name, False)])]
    blocks = [ring for _, ring in rings]
    return [
        Content(name, polygons=[[ring] for ring in (blocks if keys else parted_rings(blocks))], loose=True)
    ]


def parted_rings(blocks: list[list[Point]]) -> list[list[Point]]:
    """Empty lines part rings, unless they are strewn among the corners of one."""
    return blocks if all(len(block) > 2 for block in blocks) else [[c for block in blocks for c in block]]


def _equal_pieces(piece: str, corners: Ring) -> list[Ring]:
    """Two triangles of one name, listed one after the other, are two pieces and not a hexagon."""
    import shapely

    halves = [corners[: len(corners) // 2], corners[len(corners) // 2 :]]
    if any(len(set(half)) != 3 for half in halves):
        return [corners]
    named = re.match(r"(?i)large|small|big|.*triangle", piece)
    return halves if named or not shapely.Polygon(as_ring(corners)).is_valid else [corners]
