"""The pack file, which docs/packs.md describes."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any
from unicodedata import normalize

import msgspec
from msgspec import Meta, Struct

from tansmith.files.placements import Rows, coincide, tidy
from tansmith.files.saving import write_whole
from tansmith.model.arrangement import Arrangement, Placement
from tansmith.model.errors import InputError
from tansmith.model.figure import Figure
from tansmith.model.geometry import SET_AREA, Ring, moment_of, signed_area
from tansmith.model.grade import Blind, Grade
from tansmith.model.limits import MOST_FILE_BYTES
from tansmith.model.pack import Entry, Pack, Reason
from tansmith.model.remarks import remark
from tansmith.model.sets import SET_NAMES, PieceSet, as_set

PACK_FORMAT = "tansmith-pack"
PACK_VERSION = 1

_Count = Annotated[int, Meta(ge=0)]
_Rate = Annotated[float, Meta(ge=0, le=1)]
_Number = Annotated[float, Meta(ge=-1e6, le=1e6)]
_Flip = Annotated[int, Meta(ge=0, le=1)] | bool
_Corners = list[tuple[_Number, _Number]]


class _Piece(Struct):
    name: str
    corners: _Corners


class _Set(Struct):
    pieces: list[_Piece]
    name: str = "custom"


class _Blind(Struct):
    large_first: _Rate
    random: _Rate
    small_first: _Rate


class _Grade(Struct):
    answers: _Count
    distinct: _Count
    spots: _Count
    tempting: _Count
    difficulty: _Number
    blind: _Blind
    effort: Annotated[float, Meta(ge=0, le=1e6)] | None = None


class _Figure(Struct):
    placements: list[tuple[_Count, _Number, _Number, _Number, _Flip]]
    answers: Annotated[list[list[_Count]], Meta(min_length=1)]
    name: str | None = None
    outline: list[list[_Corners]] | None = None
    grade: _Grade | None = None
    reasons: list[tuple[_Count, str, str]] | None = None


class _Pack(Struct):
    figures: list[_Figure]
    name: str | None = None
    set: str = "tangram"
    pieces: list[_Piece] | None = None


def write_pack(pack: Pack, path: str | os.PathLike[str]) -> None:
    """Save a pack, whole or not at all."""
    write_whole(path, encode_pack(pack))


def decode_pack(data: bytes | str | Mapping[str, Any]) -> Pack:
    """The pack in sound JSON that says that it is one, or in the object parsed from it."""
    parsed = data if isinstance(data, Mapping) else json.loads(data)
    version = parsed.get("version")
    if not isinstance(version, int | float) or not version >= 1:
        raise InputError("the pack is damaged: it has no version number")
    if version > PACK_VERSION:
        raise InputError(
            remark("the pack is of version {version}, which needs a newer Tansmith", version=str(version))
        )
    try:
        saved = msgspec.convert(parsed, _Pack, strict=False)  # some editors save 2 as 2.0
        piece_set = _set_of(saved)
        rows, entries = Rows(piece_set), []
        for number, figure in enumerate(saved.figures, 1):
            name = normalize("NFC", figure.name or f"figure {number}")
            try:
                entries.append(_entry(figure, name, piece_set, rows))
            except InputError as error:
                raise InputError(f"figure {number} ({name[:60]!r}): {error}") from None
    except (msgspec.ValidationError, InputError) as error:
        raise InputError(remark("the pack is damaged: {cause}", cause=str(error).replace("`", ""))) from None
    return Pack(normalize("NFC", saved.name or ""), piece_set, tuple(entries))


def encode_pack(pack: Pack) -> bytes:
    """The file's content, with a line for each figure."""
    rows = Rows(pack.pieces)
    pieces = set_in_units(pack.pieces)["pieces"]
    head = {"format": PACK_FORMAT, "version": PACK_VERSION, "name": pack.name, "set": pack.pieces.name}
    figures = ",\n".join(_compact(_saved(entry, rows)) for entry in pack)
    text = f'{_compact(head | {"pieces": pieces})[:-1]},"figures":[\n{figures}\n]}}\n'
    content = text.encode(errors="replace")
    if len(content) > MOST_FILE_BYTES:
        raise InputError(f"the pack would be past the limit of {MOST_FILE_BYTES // 10**6} MB for a file")
    return content


def set_in_units(piece_set: PieceSet) -> dict[str, Any]:
    """The set's name, and its pieces as a pack holds them."""
    rows = Rows(piece_set)
    pieces = zip(rows.names, rows.shapes, strict=True)
    return {
        "name": piece_set.name,
        "pieces": [{"name": name, "corners": _tidied(ring)} for name, ring in pieces],
    }


def decode_set(text: str) -> PieceSet:
    """The set in the JSON of `set_in_units`."""
    try:
        saved = msgspec.json.decode(text, type=_Set)
    except msgspec.DecodeError as error:
        raise InputError(f"the set is damaged: {str(error).replace('`', '')}") from None
    return _set_of(_Pack([], set=saved.name, pieces=saved.pieces))


def _set_of(saved: _Pack) -> PieceSet:
    if saved.pieces is None:
        return as_set(saved.set)
    own = PieceSet.from_polygons([(piece.name, piece.corners) for piece in saved.pieces], name=saved.set)
    if saved.set in SET_NAMES:
        # The built-in set has all its digits, and its box.
        known = Rows(as_set(saved.set))
        ours, theirs = ([z for ring in rows.shapes for z in ring] for rows in (known, Rows(own)))
        if len(ours) == len(theirs) and max(map(math.dist, ours, theirs)) < 1e-5:
            return as_set(saved.set)
    return own


def _entry(saved: _Figure, name: str, piece_set: PieceSet, rows: Rows) -> Entry:
    from tansmith.model.verifier import verify

    count, listed = len(piece_set.pieces), len(saved.placements)
    if any(row[0] >= count for row in saved.placements):
        raise InputError(f"a placement names a piece past the set's {count}")
    if any(i >= listed for answer in saved.answers for i in answer) or any(
        reason[0] >= listed for reason in saved.reasons or ()
    ):
        raise InputError(f"an answer or a reason names a placement past the {listed} that it has")

    @cache
    def placement(index: int, piece: int | None = None) -> Placement:
        return rows.placement(saved.placements[index], piece)

    def arrangement(indices: list[int]) -> Arrangement:
        def shape(index: int) -> int:
            return rows.firsts[saved.placements[index][0]]

        if sorted(map(shape, indices)) != sorted(rows.firsts):
            raise InputError("an answer does not hold each piece once")
        order = sorted(range(count), key=rows.firsts.__getitem__)
        seated = sorted(zip(order, sorted(indices, key=shape), strict=True))
        return Arrangement(tuple(placement(index, piece) for piece, index in seated), name=name)

    answers = tuple(map(arrangement, saved.answers))
    figure = answers[0].figure() if saved.outline is None else Figure.from_polygons(saved.outline, name=name)
    if abs(figure.area - SET_AREA) > 0.01:
        raise InputError(f"its area is {figure.area:.4g} square units, and the pieces' is {SET_AREA:g}")
    if faults := verify(figure, answers[0], pieces=piece_set):
        raise InputError(f"its first answer is wrong: {faults[0]}")
    _check_balance(answers)
    if (grade := saved.grade) is None:
        return Entry(figure, answers)
    if (grade.answers, grade.spots) != (len(answers), listed):
        raise InputError("its grade counts other answers or spots than it lists")
    numbers = msgspec.structs.asdict(grade)
    numbers["blind"] = Blind(*msgspec.structs.astuple(grade.blind))
    return Entry(
        figure,
        answers,
        tuple(map(placement, range(listed))),
        Grade(name=name, status="exact", fit=1.0, **numbers),
        tuple(Reason(placement(index), kind, text) for index, kind, text in saved.reasons or ()),
    )


def _check_balance(answers: tuple[Arrangement, ...]) -> None:
    """All answers have one centre of gravity, which shows damage at a sliver of the verifier's cost."""

    @cache
    def moment(ring: Ring) -> complex:
        return moment_of(ring) * math.copysign(1, signed_area(ring))

    first, *others = (sum(moment(placement.corners) for placement in answer) for answer in answers)
    for number, other in enumerate(others, 2):
        if abs(other - first) > 0.01:
            raise InputError(f"its answer {number} does not fill the outline")


def _saved(entry: Entry, rows: Rows) -> dict[str, Any]:
    placements = list(entry.spots)

    @cache
    def index_of(placement: Placement) -> int:
        for index, old in enumerate(placements):
            if coincide(old.corners, placement.corners):
                return index
        placements.append(placement)
        return len(placements) - 1

    answers = [[index_of(placement) for placement in answer] for answer in entry.answers]
    saved: dict[str, Any] = {
        "name": entry.name,
        "id": entry.figure.id,
        "outline": [[_tidied(ring) for ring in part] for part in entry.figure.parts],
        "placements": list(map(rows.row, placements)),
        "answers": answers,
    }
    if entry.grade is not None:
        numbers, keys = entry.grade.to_json(), (*_Grade.__struct_fields__, "level")
        saved["grade"] = {key: numbers[key] for key in keys if numbers[key] is not None}
        saved["reasons"] = [(index_of(r.placement), r.kind, r.text) for r in entry.reasons]
    return saved


def _tidied(ring: Ring) -> list[tuple[float, float]]:
    return [(tidy(x), tidy(y)) for x, y in ring]


def _compact(value: dict[str, Any]) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
