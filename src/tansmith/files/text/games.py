"""The figure files of the games gTans and glPeces, which give each piece's centre, turn and face."""

from __future__ import annotations

import cmath
import math
import re
from collections.abc import Iterator, Sequence

from tansmith.files.content import Content, Entry, check_figures, refuse
from tansmith.files.text.table import lines_of
from tansmith.model.errors import InputError
from tansmith.model.geometry import Ring

_ROOT_2 = math.sqrt(2)
_CORNERS: dict[str, Sequence[complex]] = {
    "large": (0, 2, 2j),
    "medium": (0, _ROOT_2, _ROOT_2 * 1j),
    "small": (0, 1, 1j),
    "square": (0, 1, 1 + 1j, 1j),
    "parallelogram": (0, 1, 2 - 1j, 1 - 1j),
}
_TANS = sorted([*_CORNERS, "large", "small"])
# Each game's numbers for the pieces, with the eighths of a turn by which they lie from the corners above
_GTANS = {0: ("large", 0), 1: ("medium", 0), 2: ("square", 0), 3: ("parallelogram", 3), 4: ("small", 0)}
_GLPECES = {1: ("square", 0), 2: ("small", 6), 3: ("medium", 6), 4: ("large", 6), 5: ("parallelogram", 0)}
_GTANS_TURN = -65536  # to a whole turn, which goes the other way round
_STEP, _NEAR_STEP = math.pi / 12, 2e-5  # six digits leave a turn this far from the one that was meant

_NUMBER = r"-?\d[\d.]*(?:[eE][-+]?\d+)?"
_PIECES = re.compile(rf"[ \t]*{_NUMBER}(?: \d+ {_NUMBER} {_NUMBER} {_NUMBER} [01]){{3,}}[ \t]*")
_LEVELS = re.compile(r"\s*\d+(?: \d+){1,2}\s*")


def game_entries(text: str, name: str) -> list[Entry]:
    """An entry for each record, or none if the text is from neither game."""
    if re.match(r"\s*gTans v", text):
        return _gtans_entries(text, name)
    top = [line for line in text[:8000].splitlines() if line.strip()]
    if not any(
        _PIECES.fullmatch(a) and _LEVELS.fullmatch(b) for a, b in zip(top[1::3], top[2::3], strict=False)
    ):
        return []
    entries = []
    for own, line in _glpeces_records(text, name):
        entries.append(Entry(_glpeces, line, own))
        check_figures(len(entries))
    if all(sorted(entry.data.split()[1::5]) != list("1223445") for entry in entries):
        raise InputError(
            "the file is from glPeces, but for other pieces than the seven tans, which are in t7.fig"
        )
    return entries


def _gtans_entries(text: str, name: str) -> list[Entry]:
    lines = (words for line in lines_of(text) if (words := line.split()))
    head = next(lines)
    if head[1] != "v1.0":
        raise InputError(f"the file is from gTans {head[1][:20]}, and only v1.0 is read")
    records: list[list[list[str]]] = []
    for words in lines:
        if words[0] != "p" or not records or len(records[-1]) == len(_TANS):
            records += [[]] if not records or records[-1] else []
            check_figures(len(records))
        records[-1] += [words[1:]] if words[0] == "p" else []
    entries = [Entry(_gtans, record, f"{name}-{k}") for k, record in enumerate(records, 1)]
    if len(head) > 2 and head[2].isdecimal() and int(head[2][:9]) > len(records):
        entries.append(
            Entry(refuse, f"the file is cut short: it has {len(records):,} of {head[2][:9]} figures", name)
        )
    return entries


def _glpeces_records(text: str, name: str) -> Iterator[tuple[str, str]]:
    """A name, the pieces and the levels take a line each. A record that lacks one does not shift the rest."""
    own = ""
    for line in filter(None, map(str.strip, lines_of(text))):
        if len(line.split()) > 5 and line[0].isdecimal():
            yield own or name, line
            own = ""
        elif not _LEVELS.fullmatch(line):
            yield from [(own, "")] if own else []
            own = line
    yield from [(own, "")] if own else []


def _gtans(record: list[list[str]], name: str) -> list[Content]:
    pieces = []
    for kind, flipped, x, y, turn in map(_five_numbers, record):
        piece, eighths = _GTANS.get(int(kind), ("", 0))
        if flipped and piece != "parallelogram":
            raise InputError("a piece other than the parallelogram is flipped, which gTans does not write")
        pieces.append((piece, eighths, bool(flipped), complex(x, y), math.tau * turn / _GTANS_TURN))
    return _figure(pieces, 1, name)


def _glpeces(line: str, name: str) -> list[Content]:
    words = line.split()
    pieces = []
    for start in range(1, len(words), 5):
        kind, x, y, turn, flipped = _five_numbers(words[start : start + 5])
        pieces.append((*_GLPECES.get(int(kind), ("", 0)), bool(flipped), complex(x, y), turn))
    return _figure(pieces, _five_numbers(words[:5])[0] if words else 1, name)


def _five_numbers(words: Sequence[str]) -> list[float]:
    try:
        values = [float(word.replace(",", ".")) for word in words]
    except ValueError:
        values = []
    if len(values) != 5 or not all(abs(value) < 1e9 for value in values):
        raise InputError(f"a piece needs five numbers, not {' '.join(words)[:50]!r}")
    return values


def _figure(pieces: Sequence[tuple[str, int, bool, complex, float]], unit: float, name: str) -> list[Content]:
    if sorted(piece[0] for piece in pieces) != _TANS:
        count = len(pieces)
        raise InputError(
            "its pieces are not the seven tans" if count == 7 else f"it has {count} pieces, not seven"
        )
    # They are polygons and not an arrangement, since pieces that were laid by hand may overlap a little.
    polygons = [[_corners(*piece, unit)] for piece in pieces]
    return [Content(name, polygons=polygons, labels=[piece[0] for piece in pieces])]


def _corners(piece: str, eighths: int, flipped: bool, centre: complex, turn: float, unit: float) -> Ring:
    middle = sum(_CORNERS[piece]) / len(_CORNERS[piece])
    corners = [(z - middle) * cmath.rect(unit, eighths * math.pi / 4) for z in _CORNERS[piece]]
    meant = round(turn / _STEP) * _STEP
    spin = cmath.rect(1, meant if abs(turn - meant) < _NEAR_STEP else turn)
    placed = (centre + spin * (-z.conjugate() if flipped else z) for z in corners)
    return tuple((z.real, z.imag) for z in placed)
