"""Well-known text: each geometry is a figure, and a word before it on its line is its name."""

from __future__ import annotations

import re
from typing import Any

from tansmith.files.content import Content, Entry, check_corners
from tansmith.files.json.geojson import polygons_of
from tansmith.files.json.seven import joined_if_pieces
from tansmith.model.errors import InputError
from tansmith.model.limits import MOST_NESTING

_START = re.compile(
    r"\b(?:multi)?(?:polygon|geometrycollection|linestring|linearring|point)\s*(?:zm|z|m)?\s*(?=\(|empty)",
    re.I,
)


def wkt_entries(text: str, name: str) -> list[Entry]:
    text = re.sub(r"(?im)^[ \t]*#.*|srid=\d+;", "", text.replace("\r", "\n"))
    spans: list[tuple[int, int]] = []
    for match in _START.finditer(text):
        if not spans or match.start() >= spans[-1][1]:
            spans.append((match.start(), _end(text, match)))
    entries = []
    for i, (start, end) in enumerate(spans):
        before = text[spans[i - 1][1] if i else 0 : start].rpartition("\n")[2]
        after = text[end : spans[i + 1][0] if i + 1 < len(spans) else None].partition("\n")[0]
        cells = (cell.strip(' "') for cell in re.split(r"[,;\t]", f"{before},{after}"))
        own = next((cell for cell in cells if any(map(str.isalpha, cell))), name)
        entries.append(Entry(_parse, text[start:end], own))
    return joined_if_pieces(entries, name)


def _end(text: str, start: re.Match[str]) -> int:
    if text[start.end()] != "(":
        return start.end() + len("empty")
    # A geometry that is cut short ends where the next begins, unless it is one that holds others.
    following = None if "collection" in start[0].lower() else _START.search(text, start.end())
    stop, depth = following.start() if following else len(text), 0
    for bracket in re.compile(r"[()]").finditer(text, start.end(), stop):
        depth += 1 if bracket[0] == "(" else -1
        if depth > MOST_NESTING:
            raise InputError(f"the WKT is nested past the limit of {MOST_NESTING} levels")
        if depth == 0:
            return bracket.end()
    line_end = text.rfind("\n", start.end(), stop)
    return stop if line_end < 0 else line_end


def _parse(text: str, name: str) -> list[Content]:
    if text.count("(") != text.count(")"):
        raise InputError("the WKT is cut short (truncated): a bracket is never closed")
    check_corners(text.count(",") - text.count("("))
    tokens = [token.strip() for token in re.split(r"([(),])", text) if token.strip()]
    return [Content(name, polygons=polygons_of(_value(tokens[::-1])), y_up=True)]


def _value(tokens: list[str]) -> Any:
    """The next geometry, list or corner, in the form that GeoJSON gives it."""
    token = tokens.pop()
    if token == "(":
        members = [_value(tokens)]
        while (token := tokens.pop()) == ",":
            members.append(_value(tokens))
        if token != ")":
            raise InputError(f"the WKT is malformed: a comma is missing before {token[:30]!r}")
        return members
    if token.lower().endswith("empty"):
        raise InputError("the outline is empty")
    if _START.match(token + "(") and tokens[-1:] == ["("]:
        kind = re.sub(r"(?i)\s*(zm|z|m)$", "", token)
        return {"type": kind, "geometries" if "collection" in kind.lower() else "coordinates": _value(tokens)}
    try:
        corner = [float(number) for number in token.split()]
    except ValueError:
        corner = []
    if not 2 <= len(corner) <= 4:
        raise InputError(f"the WKT is malformed: {token[:30]!r} is not a corner")
    return corner
