"""Reading any file. Its content tells its kind, and a format's library is imported only when it is met."""

from __future__ import annotations

import codecs
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from tansmith.files.content import Content, Entry, VectorFile, entries_of, ready, refuse
from tansmith.files.loading import as_utf8, bytes_in, unpacked
from tansmith.files.page_ranges import page_ranges, page_words
from tansmith.model.arrangement import Arrangement
from tansmith.model.errors import IllegalError, InputError
from tansmith.model.figure import Figure
from tansmith.model.pack import Pack
from tansmith.model.remarks import remark
from tansmith.model.sets import SET_NAMES, PieceSet, SetLike, as_set

if TYPE_CHECKING:
    from tansmith.pictures.documents import Page

PathLike = str | os.PathLike[str]
T = TypeVar("T")

_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp|BM....\0\0\0\0|II[*+]\0|MM\0[*+]", re.S
)
_PDF = re.compile(rb"(?:.{0,1024}[\r\n])?(?:\xef\xbb\xbf)?%PDF-\d", re.S)  # lines may come first
_DXF = re.compile(rb"AutoCAD Binary DXF|(?:\xef\xbb\xbf)?(?:\s*999\s*?\n[^\n]*\n){0,20}\s*0\s+SECTION\s")
_HEADING = re.compile(rb'(?:\s*+(?:```|//|#)[^\n]*+\n){1,50}\s*+(?=<|[\[\s]*+\{\s*")')
_TYPED = re.compile(r"\d[^\d]*[\s,;][^\d]*\d")


@dataclass(frozen=True)
class Loaded:
    """One input, with its figures counted but not yet parsed.

    A picture, a page or an SVG is one entry, however many figures it shows. So is an unreadable input.
    """

    source: str  # what messages call it
    entries: list[Entry]
    pack: Pack | None = None  # if it is one
    page_count: int = 0  # if it is a PDF, or a TIFF of several pages

    def all(self, take: Callable[[Content], T]) -> list[T]:
        """What `take` makes of each figure. InputError names the first that is bad."""
        things: list[T] = []
        empty = []
        for entry in self.entries:
            try:
                things += map(take, contents := entry.contents())
            except InputError as error:
                raise InputError(entry.explain(error)) from None
            empty += [] if contents else [entry]
        if note := self.account_for(empty):
            import logging

            logging.getLogger("tansmith").warning("%s", note)
        return things

    def account_for(self, empty: Sequence[Entry]) -> str | None:
        """A line on the pages that showed no figure, which is an InputError if no page showed any."""
        if not (numbers := [entry.page for entry in empty if entry.page]):
            return None
        line = remark("{file}: no figure was found on {pages}", file=self.source, pages=page_words(numbers))
        if len(numbers) == len(self.entries):
            raise InputError(line)
        return line

    def narrowed(self, pages: Sequence[range] | None, pieces: PieceSet | None) -> Loaded:
        """With only these pages, if it has pages, and with its pictures searched for these pieces."""
        entries, count = self.entries, self.page_count
        if pages and count:
            entries = [entry for entry in entries if any(entry.page in some for some in pages)]
            if past := [some.start for some in pages if some.start > count]:
                reason = remark(
                    "there is no {pages}: the last is page {last}", pages=page_words(set(past)), last=count
                )
                entries.append(Entry(refuse, reason, Path(self.source).stem, self.source))
        if pieces is not None and self.entries and self.entries[0].parse in (_page, _svg, _dxf):
            entries = [
                e if e.parse is refuse else replace(e, data=replace(e.data, pieces=pieces)) for e in entries
            ]
        return replace(self, entries=entries)


class Wanted(NamedTuple):
    """An input that is not yet opened, and what `Loaded.narrowed` is to keep of it."""

    path: str
    pages: Sequence[range] | None
    pieces: PieceSet | None


Input = str | Wanted | Loaded


def page_of(entry: Entry | None) -> Page | None:
    """The picture or page that an entry stands for, if it does."""
    return entry.data if entry and entry.parse is _page else None


def load(path: PathLike | Input) -> Loaded:
    """A file, standard input for "-", typed corners, or a built-in pack or figure by name."""
    if isinstance(path, Loaded):
        return path
    if isinstance(path, Wanted):
        return load(path.path).narrowed(path.pages, path.pieces)
    given = os.fspath(path)
    if given == "-":
        return _loaded("standard input", "stdin", lambda: _split(bytes_in(given), "stdin"))
    if isinstance(path, str) and not os.path.lexists(given):
        if _is_typed(given):
            return _loaded("the typed figure", "figure", lambda: _split_text(os.fsencode(given), "figure"))
        from tansmith.files.library import near
        from tansmith.files.shipped import built_in_named

        if pack := built_in_named(given):
            return Loaded(given, [replace(entry, source=given) for entry in entries_of(pack)], pack)
        if given == Path(given).stem and (meant := near(given)):
            reason = f"no such file or directory; the library has {' and '.join(meant)}"
            return _loaded(given, given, lambda: [Entry(refuse, reason, given)])
    stem = Path(given).stem
    file = _loaded(given, stem, lambda: _split(bytes_in(given), stem, Path(given)))
    return file if file.pack is None else replace(file, pack=replace(file.pack, name=file.pack.name or stem))


def load_bytes(data: bytes, name: str) -> Loaded:
    """As `load`, of the bytes of a file of that name."""
    return _loaded(name, Path(name).stem, lambda: _split(data, Path(name).stem))


def read(path: PathLike, *, pages: int | str | None = None, pieces: SetLike = "tangram") -> list[Figure]:
    """The figures in a file of any kind. "-" is standard input. InputError names what is wrong.

    `pages`, such as 2 or "1-3,5", are those to read of a PDF or TIFF. A picture is searched for `pieces`.
    """
    ranges = None if pages is None else page_ranges(str(pages))
    return load(path).narrowed(ranges, as_set(pieces)).all(Content.figure)


def read_bytes(data: bytes, name: str) -> list[Figure]:
    """The figures in the bytes of a file of that name."""
    return load_bytes(data, name).all(Content.figure)


def read_arrangements(path: PathLike) -> list[Arrangement]:
    """Every arrangement in a file. Where it names no pieces, each polygon is taken as one."""
    return [one for some in load(path).all(Content.as_arrangements) for one in some]


def read_pack(path: PathLike) -> Pack:
    """The pack in a file. One with no name of its own takes the file's."""
    file = load(Path(path))
    if file.pack is None:
        file.all(lambda content: content)  # which names the fault of a file that cannot be read
        raise InputError(f'{path}: this is not a pack: it does not say "format": "tansmith-pack"')
    return file.pack


def read_set(name_or_path: PathLike | PieceSet) -> PieceSet:
    """The built-in set of that name, or the set that the polygons in a file or a picture make."""
    if isinstance(name_or_path, PieceSet):
        return name_or_path
    given = os.fspath(name_or_path)
    if given.lower() in SET_NAMES:
        return as_set(given.lower())
    if given != "-" and not os.path.lexists(given) and not {".", "/", os.sep} & set(given):
        raise InputError(f"no set or file is called {given!r}; choose from {', '.join(SET_NAMES)}")
    return set_held(load(given), given)


def set_held(file: Loaded, given: str) -> PieceSet:
    """The set of a pack, or that which the polygons in a file make. `given` is the file's name."""
    from tansmith.files.sets.set_file import set_of

    if file.pack is not None:
        return file.pack.pieces
    page = page_of(file.entries[0])
    photo = page if page and not page.drawing else None
    contents = [] if photo else file.all(lambda content: content)
    try:
        if file.page_count > 1:
            raise InputError(
                remark("it has {count} pages, and a set must be a file of one", count=file.page_count)
            )
        if photo:
            from tansmith.pictures.sets import set_in

            return set_in(photo.picture(), Path(given).stem)
        return set_of(contents, Path(given).stem)
    except InputError as error:
        raise InputError(f"{given}: {error}") from None


def _is_typed(given: str) -> bool:
    """Whether an argument is a figure itself, and not the name of a file."""
    named = re.search(r"\.[A-Za-z]\w*$", given) or re.fullmatch(
        r"[^,;()\[\n]*[^\W\d]{5}[^,;()\[\n]*", given[:300]
    )
    return not named and len(re.findall(r"\d+", given)) > 3 and bool(_TYPED.search(given))


def _loaded(source: str, name: str, split: Callable[[], list[Entry] | Pack]) -> Loaded:
    try:
        held = split()
    except (InputError, IllegalError) as error:
        held = [Entry(refuse, str(error), name)]
    found = entries_of(held) or [Entry(refuse, "the file holds no figure", name)]
    for i, entry in enumerate(found):
        which = f", {'page' if entry.page else 'figure'} {i + 1}" if len(found) > 1 else ""
        found[i] = replace(entry, source=source + which)
    return Loaded(source, found, held if isinstance(held, Pack) else None, found[-1].page or 0)


def _split(stored: bytes, name: str, path: Path | None = None) -> list[Entry] | Pack:
    data = unpacked(stored)
    if (is_picture := _PICTURE.match(data)) or _PDF.match(data):
        from tansmith.pictures.documents import pages_in

        again = path.absolute() if path and data is stored and path.is_file() else None
        pages = pages_in(data, not is_picture, again)
        return [Entry(_page, p, name if p.alone else f"{name}-p{p.number}", page=p.number) for p in pages]
    for magic, advice in _foreign().items():
        if re.match(magic, data, re.S):
            raise InputError(advice)
    if _DXF.match(data):
        return [Entry(_dxf, VectorFile(data.removeprefix(codecs.BOM_UTF8)), name)]
    return _split_text(as_utf8(data), name)


def _foreign() -> dict[bytes, str]:
    """How the files of other programs begin."""
    return {
        rb"AC10\d\d\0": remark("the file is a DWG drawing; save it as DXF or SVG"),
        rb"\0\0\x27\x0a|SQLite format 3": remark(
            "the file is a shapefile or a GeoPackage; export the layer as GeoJSON"
        ),
        rb"%!PS": remark("the file is PostScript; save it as SVG or PNG"),
        rb"PK\x03\x04|\xd0\xcf\x11\xe0": remark(
            "the file is a ZIP archive or an office document; save it as PDF, or a table as CSV"
        ),
    }


def _split_text(data: bytes, name: str) -> list[Entry] | Pack:
    data = _unwrapped(data)
    if not data or data.isspace():
        raise InputError(remark("the file is empty"))
    if re.match(rb"\s*<", data):
        return [Entry(_svg, VectorFile(data), name)]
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
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    from tansmith.files.text import games, table, wkt

    if (
        entries := games.game_entries(text, name)
        or wkt.wkt_entries(text, name)
        or table.table_entries(text, name)
    ):
        return entries
    from tansmith.making import recipe

    if recipe.is_recipe(text):
        made = recipe.read_recipes(text, name)
        return [Entry(ready, Content(one.name or name, arrangements=[one]), name) for one in made]
    from tansmith.files.text.corners import corner_entries

    return corner_entries(text, name)


def _svg(file: VectorFile, name: str) -> list[Content]:
    from tansmith.pictures.drawings import svg_figures

    return svg_figures(file, name)


def _dxf(file: VectorFile, name: str) -> list[Content]:
    from tansmith.pictures.drawings import dxf_figures

    return dxf_figures(file, name)


def _page(page: Page, name: str) -> list[Content]:
    if drawing := page.drawing:
        return _svg(VectorFile(drawing), name)
    return [Content(figure.name, figure) for figure in page.figures(name)]
