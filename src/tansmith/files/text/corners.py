"""A list of corners with no header, as people type it and as programs print it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from tansmith.files.content import Content, Entry, check_corners
from tansmith.files.text.numbers import UNCLEAR, cell_value, number_in, plain_signs
from tansmith.files.text.table import lines_of, parted_rings
from tansmith.model.errors import InputError
from tansmith.model.geometry import Point
from tansmith.model.limits import MOST_CORNERS, MOST_NESTING
from tansmith.model.remarks import remark

_INNERMOST = re.compile(r"\(([^()]*)\)")
_HIDE, _SHOW = str.maketrans("()", "⟨⟩"), str.maketrans("⟨⟩", "()")
_ROUND = str.maketrans("[]{}", "()()")
_COMMENT = re.compile(r"(?<!\S)(?:#(?![,;\t]|N/A|[A-Z/0]+[!?])|//|```).*")  # but not a spreadsheet's #REF!
_LABEL = re.compile(r"^#\w+(?=[,;\t][^,;\t\n]+[,;\t][^,;\t\n]+$)", re.M)  # and not a corner called #2
_PAIR = re.compile(r"([^\s;]+?);([^\s;]+?),?(?:\s+|$)")
_ACROSS = re.compile(r"(?i)(?:.*\n)?\s*+x[ \t,;:=(]++([^()\n]*+)\)?\s*+y[ \t,;:=(]++([^()\n]*+)\)?\s*")
_TITLE = 4000  # characters that may come before the first corner
_SAMPLE = 200  # lines that tell how all are laid out
_MOST_NUMBERS = 8  # for one corner, with its number, its height and its sums


def corner_entries(text: str, name: str) -> list[Entry]:
    return [Entry(_parse, text, name)]


def _parse(text: str, name: str) -> list[Content]:
    numbers = islice(re.finditer(r"\d[\d.]*(?:[eE][-+]?\d+)?", text), _MOST_NUMBERS * (MOST_CORNERS + 1))
    check_corners(sum(1 for _ in numbers) // _MOST_NUMBERS)
    text = _COMMENT.sub("#", _LABEL.sub("A", text))  # the mark keeps the line from seeming empty
    if not re.search(r"[\d(\[]", re.sub(r"[#\s]+", "", text)[:_TITLE]):
        raise _no_figure()
    text = _with_sums_hidden(re.sub(" +", " ", plain_signs(text).translate(_ROUND)))
    if across := _ACROSS.fullmatch(text):
        xs, ys = ([cell_value(c, i) for c in _split(across[i], ";" in text or "\t" in text)] for i in (1, 2))
        if len(xs) != len(ys):
            raise InputError(f"there are {len(xs):,} values of x but {len(ys):,} of y")
        return [Content(name, polygons=[[list(zip(xs, ys, strict=True))]])]
    pairs = (match for match in _INNERMOST.finditer(text) if re.search(r"\d.*\d", match[1], re.S))
    bracketed = len(list(islice(pairs, 2))) > 1
    if text.count("(") != text.count(")") and (bracketed or text.lstrip().startswith("(")):
        raise InputError(remark("the list of corners is cut short (truncated): its brackets do not match"))
    blocks: list[list[Point]] = [[]]
    count = 0
    for corner in _bracketed(text) if bracketed else _rows(text):
        if corner is None:
            blocks += [[]] if blocks[-1] else []
        else:
            blocks[-1].append(corner)
            check_corners((count := count + 1) - len(blocks))  # a ring may repeat its first
    if count < 2:
        raise _no_figure()
    return [Content(name, polygons=[[ring] for ring in parted_rings([b for b in blocks if b])], loose=True)]


def _with_sums_hidden(text: str) -> str:
    """With the brackets that are part of a number told from those round a corner."""
    if lone := re.search(r"(?<![^\s,;])\([\d.]+\)(?![^\s,;])", text):
        raise InputError(f"{lone[0][:30]} {UNCLEAR}")
    if re.search(rf"(?:\(\s*+){{{MOST_NESTING + 1}}}", text):
        raise InputError(f"the brackets are nested past the limit of {MOST_NESTING} levels")
    if re.fullmatch(r"[()\s]*", text):
        raise InputError("the outline is empty")

    def hidden(match: re.Match[str]) -> str:
        is_sum = number_in(match[1].translate(_SHOW)) is not None and not re.search(r"\S -\S", match[1])
        return match[0].translate(_HIDE) if is_sum else match[0]

    for _ in range(4):
        before, text = text, re.sub(r"\(([^(),;]*)\)", hidden, text)
        if text == before:
            break
    return text


def _bracketed(text: str) -> Iterator[Point | None]:
    """Each corner in its own brackets. None is the end of a ring."""
    end, line = 0, 1
    for match in _INNERMOST.finditer(text):
        between = text[end : match.start()]
        if end and re.search(r"(?<![\w.#])\d[\d.]*[,; ]+-?\d", between):
            raise InputError(f"line {line + between.count(chr(10))}: a corner lacks its brackets")
        cells = _split(match[1], ";" in match[1])
        if end or any(number_in(cell.replace(",", ".")) is not None for cell in cells):
            line += between.count("\n")
            if ")" in between or re.search(r"\n\s*\n", between):
                yield None
            yield from _pairs(
                [cell_value(cell, line) for cell in cells[: 2 if len(cells) == 3 else None]], line
            )
            end, line = match.end(), line + match[1].count("\n")


def _rows(text: str) -> Iterator[Point | None]:
    """A corner on each line, or many. The first lines tell how all are laid out."""
    text = text.replace("(", " ").replace(")", " ")
    decimal_comma = _has_decimal_comma(text)
    sample = [row for _, row in islice(_numbers(text, decimal_comma), _SAMPLE) if row]
    kept = slice(None)
    if all(len(row) == 3 for row in sample):  # the third is a count or a height
        numbered = all(b[0] - a[0] == 1 for a, b in pairwise(sample))
        kept = slice(1, 3) if numbered else slice(2) if len({row[2] for row in sample}) == 1 else kept
    ring_a_line = all(len(row) >= 6 for row in sample)
    for number, row in _numbers(text, decimal_comma):
        yield from _pairs(row[kept] if len(row) == 3 else row, number)
        if not row or (ring_a_line and len(row) >= 6):
            yield None


def _has_decimal_comma(text: str) -> bool:
    """A comma is a decimal point where something else parts x from y in every corner."""
    lines = (line.strip(" \t\n,;#") for line in lines_of(text))
    sample = list(
        islice((line for line in lines if re.match(r'(?:[^\W\d]\w*[;\t])?[-+"\s]*[\d.√]', line)), _SAMPLE)
    )
    if sample and not any(_PAIR.sub("", line[:_TITLE].rpartition(" ")[0] or line) for line in sample):
        return True  # 0;0 2,83;0
    parted = (re.split(r'[;\t]+|","|(?<=\d) +(?=[-\d])|(?<="),|,(?=")', line) for line in sample)
    triangles = all(re.fullmatch(r"([^\s,;]+,[^\s,;]+[\s;]*){3}", line) for line in sample)
    return len(sample) > 2 and all(len(cells) in (2, 3) for cells in parted) and not triangles


def _numbers(text: str, decimal_comma: bool) -> Iterator[tuple[int, list[float]]]:
    """The numbers on each line, after any label. Lines of words before the first corner are a title."""
    started = False
    for number, line in enumerate((line.strip(" \t\n,;") for line in lines_of(text)), 1):
        cells = _split(re.sub(r"^\d+[.:] +|\b[xyXY] ?[=:]", " ", line.removesuffix("#")), decimal_comma)
        if len(cells) > 2 and cells[0][0].isalpha() and number_in(cells[0]) is None:
            cells = cells[1:]
        check_corners(len(cells) // 2 - 1)
        try:
            values = [cell_value(cell, number) for cell in cells]
        except InputError:
            words = [cell for cell in cells if number_in(cell) is None]
            mistyped = len(words) == 1 < len(cells) and not re.match(r"[^\W\d]{3}", words[0])
            if started or mistyped:
                raise
            continue
        started |= bool(values)
        if values or not line:
            yield number, values


def _split(text: str, decimal_comma: bool) -> list[str]:
    text = re.sub(r" *([*/^]) *| +([-+]) +", lambda m: m[1] or m[2], text).translate(_SHOW)
    if '"' in text:
        return [a or b for a, b in re.findall(r'"([^"]+)"|([^\s,;"]+)', text)]
    parts = re.split(r",?[\s;|]+" if decimal_comma else r'[\s,;|"]+|->|→', text)
    return [part for part in parts if part]


def _pairs(values: Sequence[float], line: int) -> Iterator[Point]:
    if len(values) % 2:
        raise InputError(
            remark(
                "line {line} has an odd count of numbers, and each corner needs an x and a y", line=str(line)
            )
        )
    return zip(values[::2], values[1::2], strict=True)


def _no_figure() -> InputError:
    return InputError(
        remark(
            "no figure is in it; give a photo, a picture or a drawing of one, "
            "or its corners, as in 0,0 4,0 0,4"
        )
    )
