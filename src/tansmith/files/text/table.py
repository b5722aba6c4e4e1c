"""A table with a header and a row for each corner, as spreadsheets, pandas, R and map editors save it."""

from __future__ import annotations

import csv
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from tansmith.files.content import Content, Entry, arrangement_of, check_corners, check_figures
from tansmith.files.seven import are_tans
from tansmith.files.text.numbers import cell_value, number_in
from tansmith.model.errors import InputError
from tansmith.model.geometry import Point, Ring, as_ring
from tansmith.model.limits import MOST_CORNERS

_AXIS = re.compile(
    r"(?:corner|point|vertex|pos\w*|coord\w*)?[ _.-]?([xy])"
    r"(?:[ _.-]?(?:coord\w*|pos\w*|value|[cm]m)|\s*[(\[].*)?"
)
_NTH_AXIS = re.compile(r"([xy])[ _.-]?(\d{1,6})(?:\s*[(\[].*)?")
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
    found = _header(text) or _unheaded(text)
    if found is None:
        return _wide_entries(text, name)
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
            cell = column is not None and _cell(row[1], column)
            if cell and cell != own:  # a figure's name may be typed a little differently from row to row
                own = own if figures and _plain(cell) == _plain(own) else cell
            held = figures.setdefault(own, [])
            check_figures(len(figures))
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


def _possible_headers(top: list[str]) -> Iterator[tuple[int, str, list[str]]]:
    """Each line's index, with each delimiter and the headings that it gives."""
    for number, line in enumerate(top[:-1]):
        for delimiter in "\t;,| ":
            yield number, delimiter, [_heading(c) for _, cells in rows_of(line, delimiter) for c in cells]


def _header(text: str) -> tuple[int, str, Columns] | None:
    top = text[:_TITLE].split("\n")
    for number, delimiter, header in _possible_headers(top):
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


def _unheaded(text: str) -> tuple[int, str, Columns] | None:
    """The columns of rows that each hold a corner after a name that repeats."""
    first = re.match(r"([^\W\d][^,;\t\n]*)([,;\t])(?:[^,;\t\n]+[,;\t][^,;\t\n]+\n\1\2){2}", text)
    return (-1, first[2], Columns(["", "x", "y"], 1, 2)) if first else None


def _wide_entries(text: str, name: str) -> list[Entry]:
    """A row for each figure, under the headings x1, y1, x2, y2…"""
    for line, delimiter, header in _possible_headers(text[:_TITLE].split("\n")):  # noqa: B007
        axes = {(int(m[2]), m[1]): i for i, word in enumerate(header) if (m := _NTH_AXIS.fullmatch(word))}
        places = [
            (axes[n, "x"], axes[n, "y"]) for n, axis in sorted(axes) if axis == "x" and (n, "y") in axes
        ]
        if len(places) > 1 and len(axes) == 2 * len(places) and not header[0].startswith(("# ", "//")):
            break
    else:
        return []
    others = [header.index(word) for word in _FIGURE if word in header]
    others += [i for i in range(len(header)) if i not in axes.values()][:1]
    columns, figures = Columns(["x", "y", "ring"], 0, 1, rings=(2,)), []
    for number, cells in _corner_rows(rows_of(text, delimiter, line + 1), Columns(header, *places[0])):
        if not cells:
            continue
        pairs = ([_cell(cells, x), _cell(cells, y)] for x, y in places)
        own = next((_cell(cells, i) for i in others if any(map(str.isalpha, _cell(cells, i)))), name)
        rest = [str(number), *cells[len(header) :]]  # the ring, and any cells too many
        figures.append((own, [(number, [*pair, *rest]) for pair in pairs if any(pair)]))
        check_figures(len(figures))
    if _are_pieces([held for _, held in figures], columns):
        figures = [(name, [row for _, held in figures for row in held])]
    return [Entry(_parse, (columns, held), own) for own, held in figures]


def _heading(cell: str) -> str:
    cell = cell.strip().lower()
    match = _AXIS.fullmatch(cell)
    return match[1] if match else _OTHER_AXES.get(cell, cell)


def _is_numbered(header: list[str], below: list[str], delimiter: str) -> bool:
    """Whether these are pandas' headings for unnamed columns, and not the corner (0, 1)."""
    if header == ["", "0", "1"]:
        return all(not line.startswith(delimiter) for line in below)
    cells = [cell for line in below if line for cell in line.split(delimiter)]
    if header != ["0", "1"] or len(cells) < 6:
        return False
    indexed = delimiter == " " and all(
        line.split()[:-2] == [str(i)] for i, line in enumerate(filter(None, below))
    )
    # No one gives the corner (0, 1) among decimals, or to a figure that is scores of times larger.
    large = any(re.fullmatch(r"-?([2-9]\d|\d{3,})", cell) for cell in cells) and "1" not in cells
    return indexed or large or all(re.search(r"\d[.,e]", cell) for cell in cells)


def _plain(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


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
    return 0 < len({_plain(cell) for cells in rows if (cell := _cell(cells, column))}) <= (len(rows) + 2) // 3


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
    _check_thousands([(n, _cell(cells, i)) for n, cells in rows if cells for i in (columns.x, columns.y)])
    rings: list[tuple[list[str], list[Point]]] = []
    parted = True
    for row in rows:
        key = [unicodedata.normalize("NFC", _cell(row[1], i)) for i in keys]
        if row[1] and (parted or (any(key) and key != rings[-1][0])):
            rings.append((key, []))
        if row[1]:
            rings[-1][1].append(_corner(row, columns))
        parted = not rings or (not keys and not row[1])
    if columns.piece is not None and all(key[0] for key, _ in rings):
        pieces = [(key[0], one) for key, ring in rings for one in _equal_pieces(key[0], tuple(ring))]
        return [Content(name, arrangements=[arrangement_of(pieces, name, False)])]
    blocks = [ring for _, ring in rings]
    if len(blocks) == 1 and (figures := _by_any_column(blocks[0], [row for row in rows if row[1]], columns)):
        if _are_pieces(list(figures.values()), columns):
            return [
                Content(name, polygons=[[[_corner(row, columns) for row in f]] for f in figures.values()])
            ]
        return [content for own, held in figures.items() for content in _parse((columns, held), own)]
    return [
        Content(name, polygons=[[ring] for ring in (blocks if keys else parted_rings(blocks))], loose=True)
    ]


def _check_thousands(cells: list[tuple[int, str]]) -> None:
    """Among numbers in the hundreds, 1,500 or 1.500 may be either of two. Among units, it is a decimal."""
    marked = [(line, cell) for line, cell in cells if re.fullmatch(r"-?[1-9][.,]\d{3}", cell)]
    plain = [cell for _, cell in cells if re.fullmatch(r"-?\d{1,3}", cell)]
    if marked and len(marked) + len(plain) == len(cells) and any(abs(int(cell)) >= 100 for cell in plain):
        line, cell = marked[0]
        raise InputError(
            f"line {line}: {cell} is unclear: write {re.sub('[.,]', '', cell)}, or {cell}0 for a decimal"
        )


def _by_any_column(corners: list[Point], rows: list[_Row], columns: Columns) -> dict[str, list[_Row]]:
    """The figures that a column of unknown heading tells apart, where all the corners make no one outline."""
    for column in set(range(len(columns.header))) - {columns.x, columns.y}:
        runs = [(own, list(run)) for own, run in groupby(rows, lambda row: _cell(row[1], column))]  # noqa: B023
        if len(dict(runs)) == len(runs) > 1 and all(len(run) > 2 for _, run in runs):
            import shapely

            return {} if shapely.Polygon(as_ring(corners)).is_valid else dict(runs)
    return {}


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
