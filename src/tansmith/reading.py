"""Reading any file. Its content tells its kind, and a format's library is imported only when it is met."""

from __future__ import annotations

import codecs
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from tansmith.files.content import Content, Entry, ready, refuse
from tansmith.model.arrangement import Arrangement
from tansmith.model.errors import IllegalError, InputError, cause_of
from tansmith.model.figure import Figure
from tansmith.model.limits import MOST_FILE_BYTES
from tansmith.model.result import Result
from tansmith.model.sets import SET_NAMES, PieceSet, as_set

PathLike = str | os.PathLike[str]
T = TypeVar("T")

_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp|BM....\0\0\0\0|II[*+]\0|MM\0[*+]", re.S
)
_FOREIGN = {
    rb"%PDF-": "a PDF; save the page as SVG or PNG",
    rb"AC10\d\d\0|AutoCAD Binary DXF": "a binary CAD drawing; save it as text DXF or SVG",
    rb"\0\0\x27\x0a|SQLite format 3": "a shapefile or a GeoPackage; export the layer as GeoJSON",
    rb"%!PS": "PostScript; save it as SVG or PNG",
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": "a ZIP archive or an office document; save a spreadsheet as CSV",
}
_WKT = re.compile(
    r'^(?:[^\n(]{0,200}[,;\t])?[ "]*(?:multi)?(?:polygon|geometrycollection|linestring|linearring|point)'
    r"\s*(?:z|m|zm)?\s*(?:\(|empty)",
    re.I | re.M,
)
_DXF = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s*999\s*?\n[^\n]*\n){0,20}\s*0\s+SECTION\s")
_HEADING = re.compile(rb'(?:\s*+(?:```|//|#)[^\n]*+\n){1,50}\s*+(?=<|[\[\s]*+\{\s*")')
_TYPED = re.compile(r"\d[^\d]*[\s,;][^\d]*\d")
_SNIFF = 4096  # characters that tell a text's kind


def read(path: PathLike) -> list[Figure]:
    """The figures in a file of any kind. "-" is standard input. InputError names what is wrong."""
    return _all(entries(path), lambda content: [content.figure()])


def read_bytes(data: bytes, name: str) -> list[Figure]:
    """The figures in the bytes of a file of that name."""
    return _all(_entries(lambda: data, name, Path(name).stem), lambda content: [content.figure()])


def read_each(path: PathLike) -> Iterator[Figure | Result]:
    """The figures one by one, with an `error` result for each that is bad, or for a whole bad file."""
    for entry in entries(path):
        yield from entry.figures()


def read_arrangements(path: PathLike) -> list[Arrangement]:
    """Every arrangement in a file. Where it names no pieces, each polygon is taken as one."""
    return _all(entries(path), Content.as_arrangements)


def read_contents(path: PathLike) -> list[Content]:
    """Each figure in a file, checked, together with the arrangements that the file holds for it."""
    return _all(entries(path), lambda content: [replace(content, outline=content.figure())])


def read_contents_of(data: bytes, name: str) -> list[Content]:
    """What the bytes of a file of that name hold, as they hold it."""
    return _all(_entries(lambda: data, name, Path(name).stem), lambda content: [content])


def read_set(name_or_path: PathLike | PieceSet) -> PieceSet:
    """The built-in set of that name, or the set that the polygons in a file make."""
    from tansmith.files.sets.set_file import set_of

    if isinstance(name_or_path, PieceSet):
        return name_or_path
    given = os.fspath(name_or_path)
    if given.lower() in SET_NAMES:
        return as_set(given.lower())
    if given != "-" and not _exists(given) and not {".", "/", os.sep} & set(given):
        raise InputError(f"no set or file is called {given!r}; choose from {', '.join(SET_NAMES)}")
    contents = _all(entries(given), lambda content: [content])
    try:
        return set_of(contents, Path(given).stem)
    except InputError as error:
        raise InputError(f"{given}: {error}") from None


def entries(path: PathLike) -> list[Entry]:
    """A file's figures, counted but not yet parsed. A file that cannot be read is one entry that says why.

    A picture or an SVG is one entry, however many figures it shows.
    """
    given = os.fspath(path)
    if given == "-":
        return _entries(lambda: sys.stdin.buffer.read(MOST_FILE_BYTES + 1), "standard input", "stdin")
    if isinstance(path, str) and _is_typed(given):
        return _entries(lambda: os.fsencode(given), "the typed figure", "figure")
    if isinstance(path, str) and re.fullmatch(r"[A-Za-z][A-Za-z '-]*", given) and not _exists(given):
        from tansmith.files.shipped import built_in_named

        if pack := built_in_named(given):
            return [
                Entry(ready, Content(e.name, e.figure, arrangements=e.answers), e.name, given) for e in pack
            ]
    return _entries(lambda: _load(Path(given)), given, Path(given).stem)


def _exists(given: str) -> bool:
    try:
        return Path(given).exists()
    except (OSError, ValueError):
        return False


def _is_typed(given: str) -> bool:
    """Whether an argument is a figure itself, and not the name of a file."""
    named = re.search(r"\.[A-Za-z]\w*$", given) or re.fullmatch(
        r"[^,;()\[\n]*[^\W\d]{5}[^,;()\[\n]*", given[:300]
    )
    return (
        not named and len(re.findall(r"\d+", given)) > 3 and bool(_TYPED.search(given)) and not _exists(given)
    )


def _load(path: Path) -> bytes:
    with path.open("rb") as file:
        size = os.fstat(file.fileno()).st_size
        _check_size(size)
        return file.read() if size else file.read(MOST_FILE_BYTES + 1)  # a pipe has no size


def _check_size(size: int) -> None:
    if size > MOST_FILE_BYTES:
        raise InputError(f"the file is larger than the limit of {MOST_FILE_BYTES // 1_000_000} MB")


def _all(found: list[Entry], take: Callable[[Content], Iterable[T]]) -> list[T]:
    things: list[T] = []
    for entry in found:
        try:
            things += [thing for content in entry.contents() for thing in take(content)]
        except InputError as error:
            raise InputError(entry.explain(error)) from None
    return things


def _entries(load: Callable[[], bytes], source: str, name: str) -> list[Entry]:
    try:
        found = _split(load(), name)
        if not found:
            raise InputError("the file holds no figure")
    except (InputError, IllegalError) as error:
        found = [Entry(refuse, str(error), name)]
    except OSError as error:
        found = [Entry(refuse, cause_of(error), name)]
    for i, entry in enumerate(found):
        found[i] = replace(entry, source=f"{source}, figure {i + 1}" if len(found) > 1 else source)
    return found


def _split(data: bytes, name: str) -> list[Entry]:
    if data.startswith(b"\x1f\x8b"):
        data = _unzipped(data)
    _check_size(len(data))
    if _PICTURE.match(data):
        return [Entry(_picture, data, name)]
    for magic, what in _FOREIGN.items():
        if re.match(magic, data, re.S):
            raise InputError(f"the file is {what}")
    if _DXF.match(data):
        return [Entry(_dxf, data.removeprefix(codecs.BOM_UTF8), name)]
    data = _unwrapped(_as_utf8(data))
    if not data or data.isspace():
        raise InputError("the file is empty")
    if re.match(rb"\s*<", data):
        return [Entry(_svg, data, name)]
    if _is_json_list(data) or re.match(rb'[\s\x1e]*(\{\s*("|\}|\'|$)|\[[\s\[]*[{"])', data):
        from tansmith.files.json.entries import json_entries

        return json_entries(data, name)
    return _text_entries(data.decode(errors="replace"), name)


def _unwrapped(data: bytes) -> bytes:
    """JSON or SVG without the comment lines or the Markdown fence that it was pasted with."""
    heading = _HEADING.match(data)
    if not heading:
        return data
    body = data[heading.end() :].rstrip().removesuffix(b"```")
    # Blank lines keep the line numbers in messages true, but XML allows none before its declaration.
    return body if body.startswith(b"<") else b"\n" * heading[0].count(b"\n") + body


def _is_json_list(data: bytes) -> bool:
    """Brackets that JSON is too strict for may still hold typed corners."""
    if not re.match(rb"\s*\[\s*\[", data):
        return False
    from tansmith.files.json.entries import is_json

    return is_json(data)


def _text_entries(text: str, name: str) -> list[Entry]:
    if _WKT.search(text[:_SNIFF]):
        from tansmith.files.text.wkt import wkt_entries

        return wkt_entries(text, name)
    from tansmith.making import recipe

    if recipe.is_recipe(text):
        made = recipe.read_recipes(text, name)
        return [Entry(ready, Content(one.name or name, arrangements=[one]), name) for one in made]
    from tansmith.files.text.corners import corner_entries

    return corner_entries(text, name)


def _unzipped(data: bytes) -> bytes:
    unzipper = zlib.decompressobj(wbits=31)
    try:
        plain = unzipper.decompress(data, MOST_FILE_BYTES + 1)
    except zlib.error:
        raise InputError("the gzip file is damaged") from None
    if not unzipper.eof and len(plain) <= MOST_FILE_BYTES:
        raise InputError("the gzip file is cut short")
    return plain


def _as_utf8(data: bytes) -> bytes:
    """Text in any of the encodings that editors and spreadsheets save."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        data = data.decode("utf-32", "replace").encode()
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16", "replace").encode()
    elif match := re.match(rb"([^\0]\0){4}|(\0[^\0]){4}", data):
        data = data.decode("utf-16-le" if match[1] else "utf-16-be", "replace").encode()
    elif not data.isascii():
        try:
            data.decode()
        except UnicodeDecodeError:
            data = data.decode("cp1252", "replace").encode()
    data = data.removeprefix(codecs.BOM_UTF8).rstrip(b"\x1a")
    if re.search(rb"[\0-\x08\x0e-\x19]", data[:_SNIFF]):
        raise InputError("the file is not text, nor a picture of a kind that Tansmith reads")
    return data


def _svg(data: bytes, name: str) -> list[Content]:
    from tansmith.files.svg.figure import svg_contents

    return svg_contents(data, name)


def _dxf(data: bytes, name: str) -> list[Content]:
    from tansmith.files.dxf import dxf_contents

    return dxf_contents(data, name)


def _picture(data: bytes, name: str) -> list[Content]:
    from tansmith.files.png_chunk import drawing_in

    if drawing := drawing_in(data):
        return _svg(drawing, name)
    from tansmith.pictures.figures import read_picture

    figures = read_picture(data, name)
    return [Content(figure.name, figure) for figure in figures]
