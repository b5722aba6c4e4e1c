"""Well-known text: each geometry is a figure, and a word before it on its line is its name."""

from __future__ import annotations

import re
from typing import Any

from tansmith.files.content import Content, Entry, check_corners, check_figures, refuse
from tansmith.files.json.geojson import polygons_of
from tansmith.files.seven import joined_if_pieces
from tansmith.files.text.table import rows_of
from tansmith.model.errors import InputError
from tansmith.model.limits import MOST_NESTING

_KINDS = (
    r"(?:(?:multi|curve)?polygon|geometrycollection|(?:multi)?(?:linestring|point)|linearring"
    r"|multi(?:surface|curve)|compoundcurve|circularstring|(?:triangle|tin|polyhedralsurface)(?=[\szm]*\(\s*\())"
    r"\s*(?:zm|z|m)?\s*(?=\(|empty)"
)
_START = re.compile(rf"\b{_KINDS}", re.I)
_FIRST = re.compile(rf'^(?:[^\n]{{0,200}}[,;\t|])?[ "]*{_KINDS}(?![(\s]*[-\d.]+\s*,)', re.I | re.M)
_COMMENT = re.compile(rf'^[ \t]*#(?![^\n]{{0,200}}[,;\t|][ "]*{_KINDS}|[,;\t|]).*|srid=\d+;', re.I | re.M)
_SNIFF = 4096  # characters that tell a text's kind
_NAMES = ("name", "figure", "title", "label")
# Map editors save straight figures under the names of curves and surfaces too.
_PLAIN = {"curvepolygon": "Polygon", "triangle": "Polygon", "multicurve": "MultiLineString"}
_PLAIN |= dict.fromkeys(["multisurface", "polyhedralsurface", "tin"], "MultiPolygon")


def wkt_entries(text: str, name: str) -> list[Entry]:
    """An entry for each geometry, or none if the text is not WKT."""
    if not _FIRST.search(text[:_SNIFF]):
        return []
    text = _COMMENT.sub("", text)
    spans: list[tuple[int, int]] = []
    for match in _START.finditer(text):
        if not spans or match.start() >= spans[-1][1]:
            spans.append((match.start(), _end(text, match)))
            check_figures(len(spans))
    if not spans:
        return []
    head = text[: spans[0][0]].rpartition("\n")[0].strip().rpartition("\n")[2]
    first = text[: spans[0][0]].rpartition("\n")[2] + text[spans[0][1] : spans[0][1] + 200].partition("\n")[0]
    delimiter = max(
        ",;\t|", key=(head if re.search(r"[,;\t|]", head) else re.sub('"[^"]+"', "", first)).count
    )
    header = [cell.lower() for cell in _cells(head, delimiter)]
    column = next((header.index(word) for word in _NAMES if word in header), None)
    entries = []
    for i, (start, end) in enumerate(spans):
        before = text[spans[i - 1][1] if i else 0 : start].rpartition("\n")[2]
        after, *rest = text[end : spans[i + 1][0] if i + 1 < len(spans) else None].split("\n")
        cells = _cells(before + after, delimiter)
        named = column is not None and len(cells) == len(header) and cells[column]
        own = named or next((cell for cell in cells if any(map(str.isalpha, cell))), name)
        entries.append(Entry(_parse, text[start:end], own))
        for line in rest[: -1 if i + 1 < len(spans) else None] if len(header) > 1 else ():
            if len(cells := _cells(line, delimiter)) == len(header) and any(cells) and line.strip() != head:
                entries.append(Entry(refuse, "its row has no shape", cells[column or 0] or name))
    return joined_if_pieces(entries, name)


def _cells(line: str, delimiter: str) -> list[str]:
    return [cell.strip() for _, cells in rows_of(line[:_SNIFF], delimiter) for cell in cells]


def _end(text: str, start: re.Match[str]) -> int:
    if text[start.end()] != "(":
        return start.end() + len("empty")
    # A geometry that is cut short ends where the next begins, unless it is one that holds others.
    holds = re.match(r"(?i)geometry|curve|compound|multi(surface|curve)", start[0])
    following = None if holds else _START.search(text, start.end())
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
    if not (geometry := _value(tokens[::-1])):
        raise InputError("the outline is empty")
    return [Content(name, polygons=polygons_of(geometry), y_up=True)]


def _value(tokens: list[str]) -> Any:
    """The next geometry, list or corner, in the form that GeoJSON gives it."""
    token = tokens.pop()
    if token == "(":
        members = [_value(tokens)]
        while (token := tokens.pop()) == ",":
            members.append(_value(tokens))
        if token != ")":
            raise InputError(f"the WKT is malformed: a comma is missing before {token[:30]!r}")
        return [member for member in members if member]
    if token.lower().endswith("empty"):
        return None
    if _START.match(token + "((") and tokens[-1:] == ["("]:
        return _geometry(re.sub(r"(?i)\s*(zm|z|m)$", "", token), _value(tokens))
    try:
        corner = [float(number) for number in token.split()]
    except ValueError:
        corner = []
    if not 2 <= len(corner) <= 4:
        raise InputError(f"the WKT is malformed: {token[:30]!r} is not a corner")
    return corner


def _geometry(kind: str, members: list[Any]) -> dict[str, Any] | None:
    if not members:
        return None
    if kind.lower() == "geometrycollection":
        return {"type": kind, "geometries": members}
    if kind.lower() == "circularstring":
        raise InputError("the outline has arcs, which no pieces can follow; save it with straight sides")
    members = [member.get("coordinates", []) if isinstance(member, dict) else member for member in members]
    if kind.lower() == "compoundcurve":
        return {"type": "LineString", "coordinates": [corner for line in members for corner in line]}
    return {"type": _PLAIN.get(kind.lower(), kind), "coordinates": members}
