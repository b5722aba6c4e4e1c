"""The packs that ship with Tansmith. `figures/build.py` in the repository makes them."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from string import digits

from tansmith.files import library
from tansmith.files.json.pack import decode_pack
from tansmith.model.pack import Pack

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
    named = [one for one in library.listings() if word == library.plain(one.name)]
    return library.pack_of(named) if named else None


@cache
def _pack(path: Path) -> Pack:
    return decode_pack(path.read_bytes())
