"""The files of the game's site, the same whether they are served or exported."""

from __future__ import annotations

import hashlib
import json
import posixpath
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from tansmith.files import library
from tansmith.files.json.pack import encode_pack, set_in_units
from tansmith.files.shipped import DAILY, PACKS, SHELVES, is_built_in
from tansmith.model.errors import InputError
from tansmith.model.pack import Pack
from tansmith.model.remarks import remark
from tansmith.model.sets import SET_NAMES, as_set
from tansmith.packs.entries import light_pack
from tansmith.server.icons import icons_of
from tansmith.words import languages
from tansmith.words.web import own_names, web_catalogue

_WEB = Path(__file__).parent.parent / "web"
_EACH = 20  # figures to a file, so that a long pack does not hold up its first figure
_ON_DEMAND = "library"  # the folder whose files are fetched only when they are needed
_NO_NAME = re.compile(r"([0-9a-f]{16})?")  # a generated figure goes by its id
_IMPORT = re.compile(r'^import [^;]*?"(\.[^"]+)";', re.MULTILINE)

_Json = dict[str, Any]


def site_files(packs: Sequence[Pack] = (), built_in: bool = True) -> dict[str, bytes]:
    """Each file's content by its path. The packs given come before the built-in ones."""
    found = (path for path in sorted(_WEB.rglob("*")) if path.is_file() and not path.name.startswith("."))
    files = {path.relative_to(_WEB).as_posix(): path.read_bytes() for path in found}
    files |= icons_of(files["icon.svg"]) | {"story.json": (PACKS.parent / "story.json").read_bytes()}

    own = [json.loads(encode_pack(playable(pack))) for pack in packs]
    tangrams, others, daily = [], [], []
    if built_in:
        tangrams = [json.loads(path.read_bytes()) for path in sorted(PACKS.glob("[0-9]-*.json"))]
        others = [json.loads(path.read_bytes()) for path in sorted(SHELVES.glob("*.json"))]
        daily = json.loads((PACKS / f"{DAILY}.json").read_bytes())["figures"]
    slugs: set[str] = set()
    # The built-in tangrams are named first, so that their addresses never change.
    listed = {id(pack): _listings(pack, files, slugs) for pack in tangrams + own}
    listed |= {id(pack): _listings(pack, files, slugs, prefix=f"{pack['set']} ") for pack in others}
    files["packs/sets.json"] = _compact({"sets": [set_in_units(as_set(name)) for name in SET_NAMES]})
    index = {
        "packs": [
            {"name": pack["name"], "own": number < len(own), "figures": listed[id(pack)]} | _set_of(pack)
            for number, pack in enumerate(own + tangrams + others)
        ],
        "daily": {"files": _add_figures(daily, files), "count": len(daily), "each": _EACH},
        "library": _library(files) if built_in else None,
        "studio": "studio/index.js" in files,
        "languages": own_names(),
    }
    files |= {f"words/{code}.json": _compact(web_catalogue(code)) for code in languages()[1:]}
    files["packs/index.json"] = _compact(index)
    files["index.html"] = _filled(files["index.html"], "<!-- preloads -->", _preloads(files))
    files["worker.js"] = _worker(files)
    return files


def playable(pack: Pack) -> Pack:
    """The pack as the game is given it, or an error that says why it cannot be played."""
    if not len(pack):
        raise InputError(remark("the pack {name} has no figures", name=repr(pack.name)))
    return light_pack(pack)


def _set_of(pack: _Json) -> _Json:
    """What the index says of a pack's set. Of the tangram it says nothing."""
    given = {"name": pack["set"], "pieces": pack["pieces"]}
    return {} if _compact(given) == _compact(set_in_units(as_set("tangram"))) else {"set": given}


def _library(files: dict[str, bytes]) -> _Json:
    """A shelf for each tag, and the words to search by, each in a file of its own."""
    shelves, words, known = [], {}, {one.id: one for one in library.listings()}
    for tag in library.tags():
        pack = json.loads((library.LIBRARY / f"{tag}.json").read_bytes())
        listings = _listings(pack, files, set(), _ON_DEMAND)
        file = _add({"figures": listings}, files, _ON_DEMAND)
        shelves.append({"tag": tag, "count": len(listings), "cover": listings[0]["outline"], "file": file})
        for listing in listings:
            one = known[listing["id"]]
            words[one.id] = {"id": one.id, "name": one.name, "also": one.also, "tags": one.tags}
    return {"shelves": shelves, "words": _add({"figures": list(words.values())}, files, _ON_DEMAND)}


def _listings(
    pack: _Json, files: dict[str, bytes], slugs: set[str], folder: str = "packs", prefix: str = ""
) -> list[_Json]:
    typed = set()  # the places of the names that are not to be translated
    for number, figure in enumerate(pack["figures"], 1):
        if _NO_NAME.fullmatch(figure["name"]):
            figure["name"] = f"figure {number}"
        elif not is_built_in(figure["id"], figure["name"]):
            typed.add(number - 1)
    paths = _add_figures(pack["figures"], files, folder)
    listings, levelled = [], not _set_of(pack)  # the levels are measured for the tangram
    for number, figure in enumerate(pack["figures"]):
        slug = stem = re.sub(r"\W+", "-", prefix + figure["name"].lower())[:60].strip("-") or "figure"
        count = 1
        while slug in slugs:
            count += 1
            slug = f"{stem}-{count}"
        slugs.add(slug)
        where = {"slug": slug, "file": paths[number // _EACH], "place": number % _EACH}
        level = {"level": figure.get("grade", {}).get("level") if levelled else None}
        listings.append({key: figure[key] for key in ("name", "id", "outline")} | level | where)
        listings[-1] |= {"typed": True} if number in typed else {}
    return listings


def _add_figures(figures: list[_Json], files: dict[str, bytes], folder: str = "packs") -> list[str]:
    starts = range(0, len(figures), _EACH)
    return [_add({"figures": figures[start : start + _EACH]}, files, folder) for start in starts]


def _add(value: _Json, files: dict[str, bytes], folder: str) -> str:
    """Files are named by their content, so that no cache can pair a new index with old figures."""
    content = _compact(value)
    files[path := f"{folder}/{_digest([content])}.json"] = content
    return path


def _preloads(files: dict[str, bytes]) -> str:
    """Links to all that the first screen imports, which a browser would otherwise find a layer at a time."""
    modules = ["app.js"]
    for module in modules:
        for name in _IMPORT.findall(files[module].decode()):
            if (path := posixpath.normpath(posixpath.join(posixpath.dirname(module), name))) not in modules:
                modules.append(path)
    return "\n    ".join(f'<link rel="modulepreload" href="{path}">' for path in modules[1:])


def _worker(files: dict[str, bytes]) -> bytes:
    paths = ["./" if path == "index.html" else path for path in files if "." in path and path != "worker.js"]
    paths = [path for path in paths if not path.startswith((f"{_ON_DEMAND}/", "words/"))]
    worker = _filled(files["worker.js"], 'STAMP = ""', f'STAMP = "{_digest(files.values())}"')
    return _filled(worker, "FILES = []", f"FILES = {json.dumps(paths)}")


def _filled(template: bytes, mark: str, text: str) -> bytes:
    before, after = template.decode().split(mark)
    return (before + text + after).encode()


def _digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:12]


def _compact(value: _Json) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()
