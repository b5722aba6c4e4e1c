"""Attempts at figures, such as a model's. Whatever is wrong with one is kept with it, and spoils no other."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from tansmith.files.json.saved import PIECE_KEYS, pieces_in
from tansmith.files.loading import as_utf8, bytes_in, unpacked
from tansmith.model.errors import InputError
from tansmith.model.geometry import Ring, as_ring

_KEYS = ("id", "file_name", "name")
_KEY = re.compile(rf"""["'](?:{"|".join(_KEYS)})["']\s*:\s*["']([^"']+)["']""")
# Outside strings: a Markdown fence or a comment on a line of its own, and a last comma.
_TRIMMINGS = re.compile(r'("(?:[^"\\\n]|\\.)*+")|^[ \t]*+(?:```\w*+|(?://|#)[^\r\n]*+)|,(?=\s*+[\]}])', re.M)
_RECORD = re.compile(r"\{\n(?:[ \t].*+\n)++\},?\n?|.*+\n?")  # an indented object, as jq prints it, or a line
_MOST_PIECES, _MOST_CORNERS = 100, 1000  # room for a wrong count, and for pieces traced from a mask


@dataclass(frozen=True)
class Attempt:
    place: int  # its line, or its place in a list, from 1
    keys: tuple[str, ...]  # what it calls its figure
    pieces: tuple[Ring, ...] = ()  # those that could be read
    faults: tuple[str, ...] = ()


def read_attempts(path: str) -> list[Attempt]:
    """From JSON: one object after another, a list of them, or saved figures."""
    try:
        data = unpacked(bytes_in(path))
        return list(_attempts(as_utf8(data).decode())) if data else []
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _attempts(text: str) -> Iterator[Attempt]:
    text = _TRIMMINGS.sub(lambda match: match[1] or "", text)
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError):
        place = 1
        for record in _RECORD.findall(re.sub(r"\r\n?", "\n", text)):
            if record.strip():
                yield _in_line(place, record)
            place += record.count("\n")
        return
    listed = whole.get("figures", whole) if isinstance(whole, dict) else whole
    for place, value in enumerate(listed if isinstance(listed, list) else [listed], 1):
        yield _attempt(place, value)


def _in_line(place: int, line: str) -> Attempt:
    try:
        return _attempt(place, json.loads(line.strip().removesuffix(",")))
    except (ValueError, RecursionError):
        return Attempt(place, tuple(_KEY.findall(line)[:1]), faults=("it is not JSON, or is cut short",))


def _attempt(place: int, value: Any) -> Attempt:
    if not isinstance(value, dict):
        return Attempt(place, (), faults=('it is not an object with "id" and "pieces"',))
    keys = tuple(str(value[key]) for key in _KEYS if isinstance(value.get(key), str | int))
    given = next((value[key] for key in PIECE_KEYS if value.get(key) is not None), None)
    if given is None and isinstance(value.get("answers"), list):
        given = next(iter(value["answers"]), None)
    given = list(given.values()) if isinstance(given, dict) else given
    if not isinstance(given, list) or not given:
        return Attempt(place, keys, faults=("it has no list of pieces",))
    pieces: list[Ring] = []
    faults = []
    for number, piece in enumerate(given, 1):
        try:
            pieces += [_checked(as_ring(corners)) for _, corners in pieces_in([piece])]
        except InputError as error:
            faults.append(f"piece {number}: {error}")
        if len(pieces) + len(faults) > _MOST_PIECES:
            return Attempt(place, keys, faults=(f"it has more pieces than the limit of {_MOST_PIECES}",))
    return Attempt(place, keys, tuple(pieces), tuple(faults))


def _checked(ring: Ring) -> Ring:
    if len(ring) > _MOST_CORNERS:
        raise InputError(f"it has more corners than the limit of {_MOST_CORNERS:,}")
    return ring
