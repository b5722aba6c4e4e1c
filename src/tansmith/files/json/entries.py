"""JSON of every kind, cut into entries. A collection's members stay as bytes until they are wanted."""

from __future__ import annotations

import json
import re
from functools import cache
from typing import TYPE_CHECKING, Any

from tansmith.files.content import Content, Entry, check_figures, entries_of, refuse
from tansmith.files.json import geojson, saved
from tansmith.files.sets import set_file
from tansmith.files.seven import joined_if_pieces
from tansmith.model.errors import InputError
from tansmith.model.limits import MOST_NESTING
from tansmith.model.pack import Pack
from tansmith.model.remarks import remark

if TYPE_CHECKING:
    import msgspec

_SMALL = 50_000  # bytes
_STRING = rb'"(?:[^"\\]|\\.)*+"'
_HALF_CHARACTER = rb"(?i)(\\ud[89ab]..\\ud[c-f]..|\\\\)|\\ud[89a-f].."
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))


def json_entries(data: bytes, name: str) -> list[Entry] | Pack:
    """One document, or several: a line each, or simply one after another."""
    _check_nesting(data)
    if _is_one_small_figure(data):
        return [Entry(_parse, data, name)]
    import msgspec

    try:
        return _document(data, name)
    except msgspec.DecodeError:
        if is_json(data.partition(b"\n")[0]):
            check_figures(data.count(b"}\n{") + data.count(b"}\r\n{"))
    # Python and hand-written files hold NaN and last commas. As text, NaN is refused later by its name.
    lax = re.sub(_STRING + rb"|(NaN|-?Infinity)|(,)(?=\s*[\]}])|(\x1e)", _mended, data)
    lax = re.sub(_HALF_CHARACTER, lambda match: match[1] or b"?", lax)  # a browser may cut a name there
    try:
        return _document(lax, name)
    except msgspec.DecodeError as error:
        documents = re.split(rb"(?<=[}\]])\s*[\r\n](?=[{\[])", lax)
        if not is_json(documents[0]):
            documents = [line for line in lax.splitlines() if line.strip()]
        if len(documents) < 2 or not is_json(documents[0]):
            raise InputError(_fault(lax, error)) from None
    entries = []
    for document in documents:
        for line in [document] if is_json(document) else document.strip().splitlines():
            try:
                entries += entries_of(_document(line, name))
            except msgspec.DecodeError as error:
                entries.append(Entry(refuse, _fault(line, error), name))
            except InputError as error:
                entries.append(Entry(refuse, str(error), name))
            check_figures(len(entries))
    return entries


def _is_one_small_figure(data: bytes) -> bool:
    """The commonest input, which is read in less time than msgspec takes to import."""
    try:
        value = json.loads(data) if len(data) < _SMALL else None
    except ValueError:
        return False
    return isinstance(value, dict) and not value.keys() & {"features", "figures", "format"}


@cache
def _members() -> msgspec.json.Decoder[Any]:
    import msgspec

    return msgspec.json.Decoder(dict[str, msgspec.Raw] | list[msgspec.Raw])


def _mended(match: re.Match[bytes]) -> bytes:
    return b'"%b"' % match[1] if match[1] else b" " if match.lastindex else match[0]


def is_json(data: bytes) -> bool:
    import msgspec

    try:
        _members().decode(data)
    except (msgspec.DecodeError, RecursionError):
        return False
    return True


def _fault(data: bytes, error: msgspec.DecodeError) -> str:
    if "truncated" in str(error):
        return remark("the JSON is cut short (truncated)")
    if not (match := re.search(r"malformed: (.*) \(byte (\d+)\)", str(error))):
        return f"the JSON is malformed: {error}"
    line = data.count(b"\n", 0, int(match[2])) + 1
    return remark("the JSON is malformed at line {line}: {cause}", line=str(line), cause=match[1])


def _check_nesting(data: bytes) -> None:
    marks = re.sub(rb"\\.", b"", data).translate(bytes.maketrans(b"{}", b"[]"), _NOT_STRUCTURE)
    brackets = re.sub(rb'"[^"]*"', b"", marks.replace(b'""', b""))
    depth = 0
    while b"[]" in brackets and depth <= MOST_NESTING and b"[" * (MOST_NESTING + 1) not in brackets:
        brackets, depth = brackets.replace(b"[]", b""), depth + 1
    if depth > MOST_NESTING or b"[" * (MOST_NESTING + 1) in brackets:
        raise InputError(f"the JSON is nested past the limit of {MOST_NESTING} levels")


def _document(data: bytes, name: str) -> list[Entry] | Pack:
    top = _members().decode(data)
    if isinstance(top, list):
        if top and bytes(top[0]).startswith(b"{") and not saved.is_piece_or_corner(_value(top[0])):
            return _collection(top, name)
        return [Entry(_parse, data, name)]
    kind = _value(top["format"]) if "format" in top else None
    if kind == "tansmith-pack":
        from tansmith.files.json.pack import decode_pack

        if bytes(memoryview(top.get("figures", b""))[:1]) == b"[":  # a pack is built as it is read
            check_figures(len(_members().decode(top["figures"])))
        return decode_pack(_value(data))
    if isinstance(kind, str) and kind.startswith("tansmith"):
        _check_version(kind, _value(top["version"]) if "version" in top else None)
    for key in ("features", "figures"):
        if key in top:
            if bytes(memoryview(top[key])[:1]) != b"[":
                raise InputError(f'"{key}" must be a list')
            entries = _collection(_members().decode(top[key]), name)
            return joined_if_pieces(entries, name) if key == "features" and kind is None else entries
    return [Entry(_parse, data, name)]


def _check_version(kind: str, version: Any) -> None:
    newest = {saved.FORMAT: saved.VERSION, set_file.FORMAT: set_file.VERSION}.get(kind)
    if newest is None:
        raise InputError(f"a {kind} file holds no figures that this release of Tansmith can read")
    if not isinstance(version, int | float) or version < 1:
        raise InputError('the file needs a format version that is a number, such as "version": 1')
    if version > newest:
        raise InputError(
            remark(
                "the file has format version {version}, and needs a newer release of Tansmith",
                version=str(version),
            )
        )


def _collection(members: list[msgspec.Raw], name: str) -> list[Entry]:
    """An entry for each member, but one for all the features that are pieces of one figure."""
    entries = []
    pieces: dict[str, list[bytes]] = {}
    for member in map(bytes, members):
        key = geojson.figure_key(_value(member)) if b'"piece"' in member and b'"geometry"' in member else None
        if key is None:
            entries.append(Entry(_parse, member, name))
        elif key in pieces:
            pieces[key].append(member)
        else:
            pieces[key] = [member]
            entries.append(Entry(_parse_pieces, pieces[key], name))
        check_figures(len(entries))
    return entries


def _value(data: bytes | msgspec.Raw) -> Any:
    try:
        return json.loads(bytes(data))
    except ValueError as error:
        raise InputError(f"the JSON is malformed: {str(error).partition(':')[0]}") from None


def _parse(data: bytes, name: str) -> list[Content]:
    value = _value(data)
    if isinstance(value, dict) and value.keys() & {"geometry", "coordinates", "geometries"}:
        return [geojson.content_of(value, name)]
    if isinstance(value, dict) and isinstance(value.get("outline"), dict):  # as `packs --json` prints it
        value |= {"outline": geojson.polygons_of(value["outline"]), "y_up": True}
    return [saved.content_of(value, name)]


def _parse_pieces(features: list[bytes], name: str) -> list[Content]:
    return [geojson.pieces_content([_value(feature) for feature in features], name)]
