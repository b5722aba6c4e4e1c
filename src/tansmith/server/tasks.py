"""What the API's routes do. Each runs in a worker, and returns bytes for the server to pass on."""

from __future__ import annotations

import base64
import io
import json
import zipfile
from collections.abc import Callable, Sized
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from tansmith.files.content import Content, arrangement_of
from tansmith.files.json.pack import encode_pack
from tansmith.model.arrangement import Arrangement, pieces_json
from tansmith.model.errors import InputError, TimeLimitError
from tansmith.model.figure import Figure
from tansmith.model.pack import Pack
from tansmith.model.sets import as_set
from tansmith.packs.entries import complete_pack, make_pack
from tansmith.packs.gathering import gather
from tansmith.reading import Loaded, load_bytes

MOST_FIGURES = 1000
Options = dict[str, Any]
T = TypeVar("T", bound=Sized)


def solve(data: bytes, name: str, options: Options) -> bytes:
    from tansmith.answering import solve

    options = _with_set(data, options)

    def solved(figure: Figure) -> Options:
        result = solve(figure, **options)
        read = result.figure or figure
        more = {"outline": read.__geo_interface__, "y_up": read.y_up}
        if result.healed:
            more["healed"] = result.healed.__geo_interface__
        if read.backdrop:
            url = "data:image/jpeg;base64," + base64.b64encode(read.backdrop.jpeg).decode()
            more["backdrop"] = {"url": url, "bounds": read.backdrop.bounds}
        return result.to_json() | more

    return _each(data, name, solved)


def grade(data: bytes, name: str, options: Options) -> bytes:
    from tansmith.grading.difficulty import grade

    options = _with_set(data, options)
    return _each(data, name, lambda figure: grade(figure, **options).to_json())


def explain(data: bytes, name: str, options: Options) -> bytes:
    from tansmith.grading.explanation import explain

    options = _with_set(data, options)
    return _each(data, name, lambda figure: explain(figure, **options).to_json())


def generate(options: Options) -> bytes:
    from tansmith.making.generator import generate

    made = []
    with suppress(TimeLimitError):
        for arrangement in generate(**options):
            made.append(_line(arrangement))
    return _json({"figures": made})


def evolve(parents: list[list[Options]], options: Options) -> bytes:
    stock = [arrangement_of([(p["piece"], p["corners"]) for p in parent], "", False) for parent in parents]
    return _evolved(parents=stock, **options)


def imitate(data: bytes, name: str, options: Options) -> bytes:
    like = _figures(data, name)[0]
    return _evolved(
        like=replace(like.moved(mirror=True, turn=180), y_up=False) if like.y_up else like, **options
    )


def pack(data: bytes, name: str, pieces: str) -> bytes:
    return encode_pack(_pack(data, name, pieces))


def book(data: bytes, name: str, pieces: str | None, options: Options) -> tuple[bytes, tuple[str, ...]]:
    from tansmith.printing.book import make_book

    made = make_book(_to_print(data, name, pieces, graded=True), **options)
    return made.pdf, made.warnings


def cut(data: bytes, name: str, pieces: str | None, kind: str, options: Options) -> bytes:
    from tansmith.printing.cut_file import cut_dxf, cut_svg
    from tansmith.printing.cutting import cut_sheet

    framed = (
        _to_print(data, name, pieces, graded=False) if data else Pack("", as_set(pieces or "tangram"), ())
    )
    sheet = cut_sheet(framed.pieces, frames=[entry.figure for entry in framed], **options)
    return cut_svg(sheet).encode() if kind == "svg" else cut_dxf(sheet)


def site(data: bytes, name: str, built_in: bool) -> bytes:
    from tansmith.server.site import site_files

    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        for path, content in site_files([_pack(data, name, "tangram")], built_in=built_in).items():
            zipped.writestr(path, content)
    return archive.getvalue()


def _evolved(**options: Any) -> bytes:
    from tansmith.making.evolution import evolve

    return _json({"figures": [_line(one.arrangement) | {"fit": one.fit} for one in evolve(**options)]})


def _line(arrangement: Arrangement) -> Options:
    return {"id": arrangement.name, "pieces": pieces_json(arrangement)}


def _pack(data: bytes, name: str, pieces: str) -> Pack:
    file = _loaded(data, name)
    if file.pack is not None:
        return complete_pack(file.pack)
    return make_pack(_within_limit(file.all(_given)), pieces=pieces)


def _to_print(data: bytes, name: str, pieces: str | None, graded: bool) -> Pack:
    """Unlike a game, a book or a frame can do with one answer of a figure that has too many to count."""
    file = _loaded(data, name)
    _within_limit(file.all(lambda content: content))
    return gather([file], as_set(pieces) if pieces else None, graded=graded)


def _with_set(data: bytes, options: Options) -> Options:
    """Unless a set was asked for, a pack's figures are for its own pieces."""
    pack = None if options["pieces"] else load_bytes(data, "").pack
    return options | {"pieces": options["pieces"] or ("tangram" if pack is None else pack.pieces)}


def _given(content: Content) -> Figure | Arrangement:
    """A figure that is given as pieces keeps them as its first answer."""
    if content.arrangements and content.outline is None and not content.polygons:
        return replace(content.arrangements[0], name=content.name)
    return content.figure()


def _figures(data: bytes, name: str) -> list[Figure]:
    return _within_limit(_loaded(data, name).all(Content.figure))


def _loaded(data: bytes, name: str) -> Loaded:
    file = load_bytes(data, name)
    _within_limit(file.entries)
    return file


def _within_limit(figures: T) -> T:
    if len(figures) > MOST_FIGURES:
        raise InputError(
            f"there are {len(figures):,} figures, past the limit of {MOST_FIGURES:,} for a request"
        )
    return figures


def _each(data: bytes, name: str, work: Callable[[Figure], Options]) -> bytes:
    return _json({"results": [work(figure) for figure in _figures(data, name)]})


def _json(value: Options) -> bytes:
    return json.dumps(value, separators=(",", ":"), allow_nan=False).encode()
