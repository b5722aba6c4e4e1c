"""A list of corners, as people type it and as spreadsheets save it."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from tansmith.files.content import Content, Entry, arrangement_of, check_corners, ready, refuse
from tansmith.files.text.numbers import number_in, plain_signs
from tansmith.model.errors import InputError
from tansmith.model.geometry import Point, RingLike, as_ring
from tansmith.model.limits import MOST_CORNERS, MOST_NESTING

_UNKNOWN = "the file is not SVG, JSON, WKT, a list of corners or a picture"
_UNCLEAR = "is unclear: write it with a minus sign, or with no brackets"
_INNERMOST = re.compile(r"\(([^()]*)\)")
_HEADING = re.compile(
    r"(?:corner|point|pos\w*)?[ _.-]?([xy])(?:[ _.-]?(?:coord\w*|pos\w*|value|[cm]m)|\s*[(\[].*)?"
)
_HIDE, _SHOW = str.maketrans("()", "⟨⟩"), str.maketrans("⟨⟩", "()")
_ROUND = str.maketrans("[]{}", "()()")
_COMMENT = re.compile(r"(?<!\S)(?:#(?![,;\t]|N/A|[A-Z/0]+[!?])|//|```).*")  # but not a spreadsheet's #REF!
_TITLE = 4000  # characters that may come before the first corner


def corner_entries(text: str, name: str) -> list[Entry]:
    text = _COMMENT.sub(
        "#", text.replace("\r\n", "\n").replace("\r", "\n")
    )  # the mark keeps the line's place
    top = text[:_TITLE].split("\n")
    for row, (line, below) in enumerate(pairwise(top)):
        for delimiter in "\t;,| ":
            header = [_heading(cell) for cell in _cells(line, delimiter)]
            if header.count("x") == header.count("y") == 1 and not below.startswith("("):
                return _table(text.split("\n"), row, delimiter, header, name)
    return [Entry(_parse, text, name)]


def _heading(cell: str) -> str:
    match = _HEADING.fullmatch(cell.lower())
    return match[1] if match else cell.lower()


def _cells(line: str, delimiter: str) -> list[str]:
    line = line.removesuffix("#")
    try:
        cells = (
            line.split()
            if delimiter == " "
            else next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        )
    except csv.Error:
        return [line]
    return [cell.strip() for cell in cells]


def _table(lines: list[str], top: int, delimiter: str, header: list[str], name: str) -> list[Entry]:
    """Columns x and y. Others may tell figures, pieces and rings apart."""
    columns = [
        next((header.index(word) for word in words if word in header), None)
        for words in (["x"], ["y"], ["figure", "name", "shape"], ["piece"], ["part", "polygon"], ["ring"])
    ]
    figures: dict[str, list[tuple[list[str], list[Point]]]] = {}
    faults: dict[str, str] = {}
    rows = [(number, _cells(line, delimiter)) for number, line in enumerate(lines[top + 1 :], top + 2)]
    rows = [(number, cells) for number, cells in rows if any(cell.strip(":-#") for cell in cells)]
    # A name that changes on every row names corners, not figures.
    if (
        columns[2] is not None
        and len({tuple(cells[columns[2] :][:1]) for _, cells in rows}) > len(rows) / 3 + 1
    ):
        columns[2] = None
    if columns[2] is None and columns[3:] == [None] * 3:
        check_corners(len(rows) - 1)
    figure = name
    for number, cells in rows:
        x, y, own, *ring = ("" if i is None or i >= len(cells) else cells[i] for i in columns)
        if [_heading(cell) for cell in cells] == header:
            continue
        rings = figures.setdefault(figure := own or figure, [])
        if not rings or (any(ring) and rings[-1][0] != ring):
            rings.append((ring, []))
        try:
            if any(cells[len(header) :]):
                raise InputError(f"line {number} has more cells than the header")
            rings[-1][1].append((_number(x, number), _number(y, number)))
        except InputError as error:
            faults.setdefault(figure, str(error))
    return [
        Entry(refuse, faults[own], own)
        if own in faults
        else Entry(_parse_table, [(key[0], ring) for key, ring in rings], own)
        for own, rings in figures.items()
    ]


def _parse_table(rings: list[tuple[str, RingLike]], name: str) -> list[Content]:
    if all(piece for piece, _ in rings):
        pieces = [(piece, one) for piece, ring in rings for one in _equal_pieces(piece, ring)]
        return ready(Content(name, arrangements=[arrangement_of(pieces, name, False)]), name)
    return [Content(name, polygons=[[ring] for _, ring in rings], loose=True)]


def _equal_pieces(piece: str, ring: RingLike) -> list[RingLike]:
    """Two triangles of one name, listed one after the other, are two pieces and not a hexagon."""
    import shapely

    corners = list(ring)
    halves = [corners[: len(corners) // 2], corners[len(corners) // 2 :]]
    if any(len(set(map(tuple, half))) != 3 for half in halves):
        return [corners]
    named = re.match(r"(?i)large|small|big|.*triangle", piece)
    return [*halves] if named or not shapely.Polygon(as_ring(corners)).is_valid else [corners]


def _number(cell: str, line: int) -> float:
    if re.fullmatch(r"\([\d.,]+\)", cell):  # which to a spreadsheet may be negative
        raise InputError(f"line {line}: {cell[:30]} {_UNCLEAR}")
    value = number_in(cell)
    if value is None:
        value = number_in(plain_signs(cell).strip("\"' ").translate(_SHOW).replace(",", "."))
    if value is None:
        raise InputError(
            f"line {line}: {cell[:30]!r} is not a number" if cell else f"line {line} lacks a number"
        )
    return value


def _parse(text: str, name: str) -> list[Content]:
    if not re.search(r"[\d(\[]", re.sub(r"[#\s]+", "", text)[:_TITLE]):
        raise InputError(_UNKNOWN)
    _check_length(text)
    text = re.sub(" +", " ", plain_signs(text).translate(_ROUND))
    if lone := re.search(r"(?<![^\s,;])\([\d.]+\)(?![^\s,;])", text):
        raise InputError(f"{lone[0][:30]} {_UNCLEAR}")
    if "(" * (MOST_NESTING + 1) in "".join(text.split()):
        raise InputError(f"the brackets are nested past the limit of {MOST_NESTING} levels")
    if re.fullmatch(r"[()\s]*", text):
        raise InputError("the outline is empty")
    for _ in range(4):  # brackets round a sum are part of a number
        text = _INNERMOST.sub(
            lambda m: (
                m[0]
                if number_in(m[1].translate(_SHOW)) is None or re.search(r"\S -\S", m[1])
                else m[0].translate(_HIDE)
            ),
            text,
        )
    bracketed = sum(1 for match in _INNERMOST.finditer(text) if re.search(r"\d.*\d", match[1], re.S)) > 1
    if text.count("(") != text.count(")") and (bracketed or text.lstrip().startswith("(")):
        raise InputError("the list of corners is cut short (truncated): its brackets do not match")
    blocks = list(_bracketed(text) if bracketed else _rows(text))
    blocks = [block for block in blocks if block]
    if not blocks:
        raise InputError(_UNKNOWN)
    # Empty lines part rings, unless they are strewn among the corners of one.
    rings = blocks if all(len(block) > 2 for block in blocks) else [[c for block in blocks for c in block]]
    return [Content(name, polygons=[[ring] for ring in rings], loose=True)]


def _check_length(text: str) -> None:
    """Refuse a list that is surely past the limit, before the slow work of parsing it."""
    numbers = sum(1 for _ in islice(re.finditer(r"\d[\d.]*(?:[eE][-+]?\d+)?", text), 10**6))
    check_corners(numbers // 8)
    if numbers > 2 * MOST_CORNERS:
        plain = r"[-+]?\d[\d.]*+(?:[eE][-+]?\d++)?"
        pairs = rf"(?m)(?:^|(?<=[ (\[])){plain}(?:, ?{plain}(?=[ )\]]|$)|[ \t;]{plain}(?=[)\]]|$))"
        check_corners(len(re.findall(pairs, text)) - 1)  # the last may repeat the first


def _bracketed(text: str) -> Iterator[list[Point]]:
    """Each corner in its own brackets."""
    ring: list[Point] = []
    end, line = 0, 1
    for match in _INNERMOST.finditer(text):
        between = text[end : match.start()]
        line += between.count("\n")
        if ring and re.search(r"(?<![\w.#])\d[\d.]*[,; ]+-?\d", between):
            raise InputError(f"line {line}: a corner lacks its brackets")
        if ")" in between or re.search(r"\n\s*\n", between):
            yield ring
            ring = []
        cells = _split(match[1], ";" in match[1])
        if end or any(number_in(cell.translate(_SHOW).replace(",", ".")) is not None for cell in cells):
            ring += _pairs([_number(cell, line) for cell in (cells[:2] if len(cells) == 3 else cells)], line)
            end = match.end()
        line += match[1].count("\n")
    yield ring


def _rows(text: str) -> Iterator[list[Point]]:
    """A corner on each line, or many."""
    lines = [line.strip(" \t,;") for line in text.replace("(", " ").replace(")", " ").split("\n")]
    numeric = [line.removesuffix("#") for line in lines if re.match(r'[-+"\s]*[\d.√]', line)]
    # A comma is a decimal point where something else parts the two numbers on every line.
    parted = (re.split(r'[;\t]+|","|(?<=\d) +(?=[-\d])|(?<="),|,(?=")', line) for line in numeric)
    decimal_comma = len(numeric) > 2 and all(len(cells) in (2, 3) for cells in parted)
    decimal_comma &= not all(re.fullmatch(r"([^\s,;]+,[^\s,;]+[\s;]*){3}", line) for line in numeric)
    rows: list[tuple[int, list[float]]] = []
    for number, line in enumerate(lines, 1):
        cells = _split(re.sub(r"^\d+[.:] +|\b[xyXY] ?[=:]", " ", line.removesuffix("#")), decimal_comma)
        if not line:
            rows.append((number, []))
        elif cells and (values := _values(cells, number, started=any(row for _, row in rows[-50:]))):
            rows.append((number, values))
    full = [row for _, row in rows if row]
    if full and all(len(row) == 3 for row in full):
        numbered = all(b[0] - a[0] == 1 for a, b in pairwise(full))
        if numbered or len({row[2] for row in full}) == 1:
            rows = [(number, row[1:] if numbered else row[:2]) for number, row in rows]
    ring: list[Point] = []
    for number, row in rows:
        ring += _pairs(row, number)
        if not row or (len(row) >= 6 and all(len(other) >= 6 for other in full[:100])):
            yield ring
            ring = []
    yield ring


def _values(cells: list[str], line: int, started: bool) -> list[float]:
    """The numbers on a line, after any label. Lines of words before the first corner are a title."""
    if len(cells) > 2 and cells[0][0].isalpha() and number_in(cells[0]) is None:
        cells = cells[1:]
    try:
        return [_number(cell, line) for cell in cells]
    except InputError:
        words = [cell for cell in cells if number_in(cell) is None]
        mistyped = len(words) == 1 < len(cells) and not re.match(r"[^\W\d]{3}", words[0])
        if started or mistyped:
            raise
        return []


def _split(text: str, decimal_comma: bool) -> list[str]:
    text = re.sub(r" *([*/^]) *| +([-+]) +", lambda m: m[1] or m[2], text)
    if '"' in text:
        return [a or b for a, b in re.findall(r'"([^"]+)"|([^\s,;"]+)', text)]
    parts = re.split(r"[\s;|]+" if decimal_comma else r'[\s,;|"]+|->|→', text)
    return [part for part in parts if part]


def _pairs(values: Sequence[float], line: int) -> list[Point]:
    if len(values) % 2:
        raise InputError(f"line {line} has an odd count of numbers, and each corner needs an x and a y")
    return list(zip(values[::2], values[1::2], strict=True))
