"""The routes of the JSON API. Each runs in a worker, and its docstring is what the OpenAPI page shows."""

from __future__ import annotations

import base64
import io
import json
import zipfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import accumulate
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import tansmith
from tansmith.files.content import Content, arrangement_of, check_figures, figures_limited_to, refuse
from tansmith.files.json.pack import decode_set, encode_pack, set_in_units
from tansmith.files.page_ranges import page_ranges
from tansmith.files.shipped import built_in_named
from tansmith.model.arrangement import Arrangement, pieces_json
from tansmith.model.errors import InputError, TimeLimitError
from tansmith.model.figure import Figure
from tansmith.model.limits import DEFAULT_TIMEOUT
from tansmith.model.pack import Pack
from tansmith.model.remarks import remark
from tansmith.model.result import Result
from tansmith.model.sets import PieceSet, as_set
from tansmith.packs.entries import light_pack
from tansmith.packs.gathering import gather
from tansmith.reading import Loaded, load_bytes, page_of, set_held
from tansmith.words import remarking_in, speaking

if TYPE_CHECKING:  # only the server reads the annotations, so a worker need not load FastAPI
    from tansmith.server import options

MOST_FIGURES = 1000
_MOST_SHOWN = 24  # sheets in a preview
_MOST_WARNINGS = 5  # they travel in a header, which must stay short


class Download(NamedTuple):
    content: bytes
    name: str
    warnings: list[str] | None = None


def for_reader_of(code: str, task: Callable[[], bytes | Download]) -> bytes | Download:
    """Runs a task for someone who reads that language."""
    with remarking_in(code):
        return task()


def solve(
    file: options.File,
    all: options.All = False,
    pieces: options.PackSet = None,
    exact: options.Exact = False,
    flips: options.Flips = True,
    timeout: options.Seconds = DEFAULT_TIMEOUT,
    pages: options.Pages = None,
) -> bytes:
    """Gives {"results": [...]}: for each figure, what `tansmith solve --json` prints, with its `outline` as
    GeoJSON and `y_up`. A fitted figure also has its `healed` outline, and a picture its `backdrop`.
    A file of several pages also gives their number, `pages`, and the `empty_pages` among those read."""
    loaded = _loaded(file, pieces, pages)
    piece_set, paging = _set_for(loaded, pieces), dict[str, Any]()
    figures: Sequence[Figure | Result]
    if loaded.page_count > 1:  # a page that cannot be read gives an error line, and spoils no other
        figures = [one for entry in loaded.entries for one in entry.each(Content.figure)]
        shown = {one.page for one in figures}
        paging = {"pages": loaded.page_count}
        paging["empty_pages"] = [entry.page for entry in loaded.entries if entry.page not in {None, *shown}]
    else:
        figures = loaded.all(Content.figure)
    results = []
    for figure in figures:
        if isinstance(figure, Result):
            results.append(figure.to_json())
            continue
        result = tansmith.solve(figure, all=all, pieces=piece_set, exact=exact, flips=flips, timeout=timeout)
        read = result.figure or figure
        results.append(line := result.to_json() | {"outline": read.__geo_interface__, "y_up": read.y_up})
        if result.healed:
            line["healed"] = result.healed.__geo_interface__
        if read.backdrop:
            line["backdrop"] = {"url": _url_of(read.backdrop.jpeg), "bounds": read.backdrop.bounds}
    return _json(results=results, **paging)


def check(
    file: options.File, figure: options.Target, pieces: options.Set = "tangram", lang: options.Lang = "en"
) -> bytes:
    """Gives what `tansmith check --json` prints for a photo of real pieces, and the marked `picture`."""
    from tansmith.checking.marks import verdict_jpeg
    from tansmith.checking.photo import check_photo

    known = built_in_named(figure)
    figures = [e.figure for e in known] if known else _figures((figure.encode(), "figure"), pieces)[0]
    with figures_limited_to(MOST_FIGURES):
        entries = load_bytes(*file).entries
    if not (page := page_of(entries[0])):
        cause = (
            entries[0].data
            if entries[0].parse is refuse
            else remark("it is no photo; give a JPEG, HEIC or PNG")
        )
        raise InputError(f"{file[1]}: {cause}")
    with speaking(lang):
        try:
            verdict = check_photo(figures, photo := page.picture(), _set(pieces))
        except InputError as error:
            raise InputError(entries[0].explain(error)) from None
    return _json(**verdict.to_json(), picture=_url_of(verdict_jpeg(verdict, photo)))


def grade(
    file: options.File, pieces: options.PackSet = None, timeout: options.Seconds = DEFAULT_TIMEOUT
) -> bytes:
    """Gives {"results": [...]}: for each figure, what `tansmith grade --json` prints."""
    figures, piece_set = _figures(file, pieces)
    return _json(results=[tansmith.grade(f, pieces=piece_set, timeout=timeout).to_json() for f in figures])


def explain(
    file: options.File,
    pieces: options.PackSet = None,
    timeout: options.Seconds = DEFAULT_TIMEOUT,
    own_answer: options.OwnAnswer = False,
    lang: options.Lang = "en",
) -> bytes:
    """Gives {"results": [...]}: for each figure, what `tansmith explain --json` prints."""
    loaded = _loaded(file, pieces)
    given = loaded.all(lambda one: (one.figure(), next(iter(one.arrangements), None) if own_answer else None))
    explain = partial(tansmith.explain, pieces=_set_for(loaded, pieces), timeout=timeout)
    with speaking(lang):
        return _json(results=[explain(figure, answer=answer).to_json() for figure, answer in given])


def generate(making: options.MakingBody) -> bytes:
    """Gives {"figures": [{"id", "pieces"}]}: new random arrangements, fewer than asked if they are rare."""
    made = []
    with suppress(TimeLimitError):
        for arrangement in tansmith.generate(**making):
            made.append(_line(arrangement))
    return _json(figures=made)


def evolve(breeding: options.BreedingBody) -> bytes:
    """Gives {"figures": [{"id", "pieces"}]}: children of the parents, or the fittest figures found."""
    parents = ([(p["piece"], p["corners"]) for p in parent] for parent in breeding.pop("parents"))
    return _evolved(parents=[arrangement_of(parent, "", False) for parent in parents], **breeding)


def imitate(
    file: options.File,
    count: options.Count = 6,
    seed: int = 0,
    pieces: options.Set = "tangram",
    timeout: options.Seconds = 6,
) -> bytes:
    """Gives {"figures": [{"id", "pieces", "fit"}]}: arrangements like any silhouette, with y down."""
    (like, *_), piece_set = _figures(file, pieces)
    like = replace(like.moved(mirror=True, turn=180), y_up=False) if like.y_up else like
    return _evolved(like=like, count=count, seed=seed, pieces=piece_set, timeout=timeout)


def imagine(wish: options.ImaginingBody) -> bytes:
    """Gives {"figures": [{"name", "id", "pieces"}]}: figures of a word, the best first."""
    made = tansmith.imagine(**wish)
    return _json(figures=[_line(one) | {"name": one.name, "id": one.figure().id} for one in made])


def pack(
    file: options.File,
    pieces: options.Set = "tangram",
    light: options.Light = False,
    timeout: options.Seconds = DEFAULT_TIMEOUT,
) -> bytes:
    """Gives a pack file of the figures, or of a pack's own, with every answer, spot, reason and grade."""
    loaded = _loaded(file, pieces)
    if light:
        return encode_pack(light_pack(_ungraded(loaded, pieces), timeout=timeout))
    if loaded.pack is not None:
        return encode_pack(tansmith.complete_pack(loaded.pack, timeout=timeout))
    return encode_pack(tansmith.make_pack(loaded.all(_given), pieces=_set(pieces), timeout=timeout))


def pieces(file: options.File) -> bytes:
    """Gives {"name", "pieces"}: the set in any file that `--set` reads, as the option `set` takes it."""
    return _json(**set_in_units(set_held(_loaded(file, None), file[1])))


def duplicates(file: options.File) -> bytes:
    """Gives {"duplicates": [{"figure", "of", "likeness"}]}: each figure that repeats an earlier one, or
    nearly. Figures are counted from 0, and a likeness of 1 means the same figure."""
    from tansmith.making.duplicates import repeats

    found = repeats(_figures(file, None)[0])
    return _json(duplicates=[{"figure": at, "of": m.index, "likeness": m.likeness} for at, m in found])


def book(
    file: options.File,
    title: options.Title = None,
    paper: options.Paper = "a4",
    size: options.TrueSize = None,
    per_page: int | None = None,
    hint: Literal["none", "piece", "seams"] = "none",
    outline: options.Outline = False,
    pieces: options.PackSet = None,
    lang: options.Lang = "en",
    keep_order: bool = False,
    chapters: Literal["level", "theme"] | None = None,
    story: bool = True,
    author: options.Prose = "",
    about: options.Prose = "",
    copyright: options.Prose = "",
    bleed: options.Margin = 0,
    gutter: options.Margin = 0,
    greyscale: bool = False,
) -> Download:
    """Gives the PDF book of a pack or of figures. The header Tansmith-Warnings is a JSON list of lines."""
    given = {name: value for name, value in locals().items() if name not in ("file", "pieces")}
    made = tansmith.make_book(gather([_loaded(file, pieces)], _set(pieces) if pieces else None), **given)
    return Download(made.pdf, "book.pdf", _first_few(made.warnings))


def worksheet(
    file: options.File,
    key: options.Key = False,
    kind: Literal["puzzles", "fractions", "area", "cards"] = "puzzles",
    hint: Literal["none", "piece", "seams", "all"] = "none",
    title: options.Title = None,
    paper: options.Paper = "a4",
    size: options.TrueSize = None,
    per_page: int | None = None,
    cut_out: bool = False,
    seed: int = 0,
    outline: options.Outline = False,
    greyscale: bool = False,
    lang: options.Lang = "en",
    pieces: options.PackSet = None,
) -> Download:
    """Gives the PDF worksheet of a pack or of figures, or its key, with warnings as for a book."""
    given = {name: value for name, value in locals().items() if name not in ("file", "pieces", "key")}
    made = tansmith.make_worksheet(gather([_loaded(file, pieces)], _set(pieces) if pieces else None), **given)
    return Download(
        made.key if key else made.pdf, "key.pdf" if key else "worksheet.pdf", _first_few(made.warnings)
    )


def cut(
    file: options.File,
    kind: options.CutFormat = "svg",
    size: options.Size = 120,
    kerf: options.Kerf = 0,
    tray: bool = False,
    pieces: options.PackSet = None,
    bed: options.Bed = None,
    frames: options.Frames = True,
    cards: options.Cards = False,
    clearance: options.Millimetres = None,
    thickness: options.Millimetres = None,
    preview: options.Preview = False,
    lang: options.Lang = "en",
) -> Download | bytes:
    """Gives a file for a laser cutter or a 3D printer: the set, with a frame for each figure in the body, if
    any. Several sheets come in a ZIP file."""
    from tansmith.printing.cut import make_cut
    from tansmith.printing.cut.laser import sheet_svg

    given = Pack("", _set(pieces), ())
    if file[0]:
        given = gather([_loaded(file, pieces)], given.pieces if pieces else None, graded=False)
    with speaking(lang):
        made = make_cut(
            given.pieces,
            f".{kind}",
            size=size,
            kerf=kerf,
            clearance=clearance,
            thickness=thickness,
            bed=bed,
            tray=tray,
            frames=given.entries * frames,
            cards=given.entries * cards,
        )
    if preview:
        shown = [
            {"width": sheet.width, "height": sheet.height, "svg": sheet_svg(sheet, kerf, sheet.width / 250)}
            for sheet in made.sheets[:_MOST_SHOWN]
        ]
        return _json(count=len(made.sheets), sheets=shown, warnings=_first_few(made.warnings))
    files = dict(zip(map(str, made.names(f"set.{kind}")), map(made.content, made.sheets), strict=True))
    name, content = ("set.zip", _zipped(files)) if len(files) > 1 else files.popitem()
    return Download(content, name, _first_few(made.warnings))


def site(file: options.File, built_in: options.BuiltIn = False, pieces: options.Set = "tangram") -> Download:
    """Gives the game with a pack or figures in it, as the static site of `tansmith export` in a ZIP file."""
    from tansmith.server.site import site_files

    return Download(
        _zipped(site_files([_ungraded(_loaded(file, pieces), pieces)], built_in=built_in)), "site.zip"
    )


def folder(
    file: options.File,
    size: options.Pixels = 512,
    scale: options.Scale = None,
    splits: options.Splits = None,
    pieces: options.Set = "tangram",
) -> Download:
    """Gives a pack or figures as the folder of `tansmith generate --folder`, in a ZIP file."""
    from tansmith.drawing.themes import theme_of
    from tansmith.printing.study.files import study_files
    from tansmith.printing.study.plan import plan_of

    given = _ungraded(_loaded(file, pieces), pieces)
    if not given.entries:
        raise InputError(remark("the pack has no figures"))
    answers = [replace(entry.answers[0].moved(scale=given.pieces.unit), name=entry.name) for entry in given]
    files: dict[str, bytes] = {}
    for path, content in study_files(
        plan_of(given.pieces, theme_of("classic"), size, scale, splits), answers
    ):
        files[path] = files.get(path, b"") + content
    return Download(_zipped(files), "folder.zip")


def _zipped(files: dict[str, bytes]) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        for path, content in files.items():
            zipped.writestr(path, content)
    return archive.getvalue()


def _first_few(warnings: Sequence[str]) -> list[str]:
    more = len(warnings[_MOST_WARNINGS:])
    return [
        *warnings[:_MOST_WARNINGS],
        *[remark("no font has all the glyphs for {count} more of the names", count=more)] * bool(more),
    ]


def _evolved(**given: Any) -> bytes:
    return _json(figures=[_line(one.arrangement) | {"fit": one.fit} for one in tansmith.evolve(**given)])


def _line(arrangement: Arrangement) -> dict[str, Any]:
    return {"id": arrangement.name, "pieces": pieces_json(arrangement)}


def _url_of(jpeg: bytes) -> str:
    return "data:image/jpeg;base64," + base64.b64encode(jpeg).decode()


def _json(**value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":"), allow_nan=False).encode()


def _figures(file: options.File, pieces: str | None) -> tuple[list[Figure], PieceSet]:
    loaded = _loaded(file, pieces)
    return loaded.all(Content.figure), _set_for(loaded, pieces)


def _set(given: str | None) -> PieceSet:
    return decode_set(given) if given and given.startswith("{") else as_set(given or "tangram")


def _set_for(loaded: Loaded, pieces: str | None) -> PieceSet:
    """Unless a set was asked for, a pack's figures are for its own pieces."""
    return _set(pieces) if pieces or loaded.pack is None else loaded.pack.pieces


def _ungraded(loaded: Loaded, pieces: str) -> Pack:
    return gather([loaded], _set(pieces), graded=False) if loaded.pack is None else loaded.pack


def _given(content: Content) -> Figure | Arrangement:
    """A figure that is given as pieces keeps them as its first answer."""
    if content.arrangements and content.outline is None and not content.polygons:
        return replace(content.arrangements[0], name=content.name)
    return content.figure()


def _loaded(file: options.File, pieces: str | None, pages: str | None = None) -> Loaded:
    """The figures are counted as soon as each kind of file allows, and before any is built."""
    wanted = page_ranges(pages) if pages else None
    with figures_limited_to(MOST_FIGURES):
        loaded = load_bytes(*file).narrowed(wanted, _set(pieces))
        check_figures(len(loaded.entries))
        # A picture or a drawing is one entry of many figures. It is read only once.
        once = [replace(e, parse=lambda read, _: read(), data=cache(e.contents)) for e in loaded.entries]
        loaded = replace(loaded, entries=once)
        if loaded.page_count > 1:
            for count in accumulate(len(entry.each(lambda content: content)) for entry in once):
                check_figures(count)
        else:
            check_figures(len(loaded.all(lambda content: content)))
    return loaded
