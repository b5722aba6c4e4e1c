"""The library of named figures: a pack for each tag, and an index. `figures/build.py` makes them."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from tansmith.files.json.pack import decode_pack
from tansmith.model.pack import Pack
from tansmith.words import named

LIBRARY = Path(__file__).parent.parent / "data" / "library"
INDEX = LIBRARY / "index.json"


class Listing(msgspec.Struct, frozen=True):
    """What is known of a figure without opening its pack."""

    name: str
    id: str
    tags: tuple[str, ...]
    also: tuple[str, ...]  # other words for it


class Index(msgspec.Struct, kw_only=True):
    format: str = "tansmith-library"
    version: int = 1
    tags: list[str]
    figures: tuple[Listing, ...]


def tags() -> list[str]:
    return list(_index().tags)


def listings() -> tuple[Listing, ...]:
    """Every figure once, in the order of the tags."""
    return _index().figures


def tagged(tag: str) -> list[Listing]:
    return [one for one in listings() if tag in one.tags]


def called(word: str) -> list[Listing]:
    """The figure with that name in the current language, then in English, then those that also go by it.

    A plural serves too.
    """
    found = [one for one in listings() if _same(word, shown(one))]
    found += [one for one in listings() if _same(word, one.name)]
    found += [one for one in listings() if any(_same(word, other) for other in one.also)]
    return list(dict.fromkeys(found))


def shown(one: Listing) -> str:
    return named("figure", one.name)


def search(words: Iterable[str]) -> list[Listing]:
    """The figures that any of the words finds: by name, by tag, and as a word of a longer name."""
    found: list[Listing] = []
    for word in words:
        themes = [tag for tag in tags() if _same(tag, word) or _same(word, named("tag", tag))]
        whole = called(word) + [one for tag in themes for one in tagged(tag)]
        whole += [one for one in listings() if any(_same(word, part) for part in _words(one))]
        if start := plain(word):
            unspaced = unicodedata.east_asian_width(start[0]) == "W"  # a Chinese word may start anywhere
            part = start if unspaced else f" {start}"
            if unspaced or not whole:
                whole += [one for one in listings() if part in f" {plain(shown(one))} {plain(one.name)}"]
        found += whole
    return list(dict.fromkeys(found))


def near(word: str) -> list[str]:
    """Up to three names or tags that a word, perhaps misspelt, may mean."""
    meant = {plain(other): one.name for one in listings() for other in one.also}
    meant |= {plain(name): name for name in (*tags(), *(one.name for one in listings()))}
    meant |= {plain(name): name for name in (*(named("tag", tag) for tag in tags()), *map(shown, listings()))}
    close = get_close_matches(plain(word[:60]), meant, cutoff=0.8)
    return list(dict.fromkeys(meant[match] for match in close))


def pack_of(chosen: Sequence[Listing], name: str = "") -> Pack:
    """The figures in that order, with their answers and grades."""
    figures = [next(f for f in _shelf(one.tags[0])["figures"] if f["id"] == one.id) for one in chosen]
    return decode_pack(
        _shelf(chosen[0].tags[0] if chosen else tags()[0]) | {"name": name, "figures": figures}
    )


def plain(name: str) -> str:
    """A name without its case and accents, and with a space for a hyphen or an underscore."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name.casefold())).replace("\u2019", "'")
    return " ".join(re.split(r"[\s_-]+", bare.strip()))


def _words(one: Listing) -> list[str]:
    return " ".join((one.name, shown(one), *one.also)).split()


def _same(word: str, name: str) -> bool:
    """Whether the word is the name, or its plural. A letter has none: "as" is not A."""
    word, name = plain(word), plain(name)
    return word == name or (len(name) > 1 and word in (f"{name}s", f"{name}es", f"{name[:-1]}ies"))


@cache
def _index() -> Index:
    return msgspec.json.decode(INDEX.read_bytes(), type=Index)


@cache
def _shelf(tag: str) -> dict[str, Any]:
    """As plain JSON, which is far quicker than checking every figure of the pack."""
    saved: dict[str, Any] = json.loads((LIBRARY / f"{tag}.json").read_bytes())
    return saved
