"""The packs that ship with Tansmith. `figures/build.py` in the repository makes them."""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path
from string import digits

from tansmith.files import library
from tansmith.files.json.pack import decode_pack
from tansmith.model.figure import Figure
from tansmith.model.pack import Pack
from tansmith.words import ENGLISH, language, named

PACKS = Path(__file__).parent.parent / "data" / "packs"
SHELVES = PACKS.parent / "shelves"  # the paradoxes, and a pack for each of some other sets
DAILY = "daily"
_NAMED = "[0-9]-*.json"


def built_in_packs() -> list[Pack]:
    """The six packs of named figures, easiest first."""
    return [_pack(path) for path in sorted(PACKS.glob(_NAMED))]


def daily_bank() -> Pack:
    """The 366 plain figures from which today's shape comes."""
    return _pack(PACKS / f"{DAILY}.json")


def built_in_named(name: str) -> Pack | None:
    """What a word stands for in place of a file: a pack, the library, one of its tags, or one figure."""
    word = library.plain(name)
    for path in (*PACKS.glob("*.json"), *SHELVES.glob("*.json")):
        if word == library.plain(path.stem.lstrip(digits + "-")):
            return _pack(path)
    if word == "library":
        return library.pack_of(library.listings(), "Library")
    if shelved := library.tagged(word):
        return library.pack_of(shelved, word.title())
    found = [one for one in library.listings() if word == library.plain(one.name)]
    found = found or [one for one in library.listings() if word == library.plain(library.shown(one))]
    return library.pack_of(found) if found else None


@cache
def _pack(path: Path) -> Pack:
    return decode_pack(path.read_bytes())


def shown_name(figure: Figure) -> str:
    """A built-in figure's own name is translated. What someone typed stays as typed."""
    translated = language() != ENGLISH and named("figure", figure.name)
    if translated and translated != figure.name and is_built_in(figure.id, figure.name):
        return translated
    return figure.name


def is_built_in(figure_id: str, name: str) -> bool:
    return (figure_id, name) in _built_in()


@cache
def _built_in() -> set[tuple[str, str]]:
    paths = [*PACKS.glob(_NAMED), *SHELVES.glob("*.json"), library.INDEX]
    return {(one["id"], one["name"]) for path in paths for one in json.loads(path.read_bytes())["figures"]}
