"""Builds the library from its recipes, alone: python -m figures.shelving

Each tag has a file of recipes in library/. catalogue.toml gives the tags' order, the figures that each
borrows from the sixty or from another tag, and other words for them.
"""

from __future__ import annotations

import re
import tomllib
from dataclasses import replace

import msgspec

from figures import FOLDER, PAGE
from tansmith.files.json.pack import write_pack
from tansmith.files.library import INDEX, LIBRARY, Index, Listing
from tansmith.files.saving import write_whole
from tansmith.files.shipped import built_in_packs
from tansmith.model.arrangement import Arrangement
from tansmith.model.pack import Pack
from tansmith.packs.entries import make_pack
from tansmith.reading import read_arrangements
from tansmith.writing import write

RECIPES = FOLDER / "library"
PICTURE = PAGE.parent / "pictures" / "library.svg"
CATALOGUE = tomllib.loads((RECIPES / "catalogue.toml").read_text(encoding="utf-8"))


def recipes() -> dict[str, list[Arrangement]]:
    """Each tag's own figures."""
    paths = {tag: RECIPES / f"{tag}.tan" for tag in CATALOGUE["tags"]}
    return {tag: read_arrangements(path) if path.exists() else [] for tag, path in paths.items()}


def index_of(own: dict[str, list[Arrangement]]) -> Index:
    """The sixty and the tags' own figures, by tag and then in the order of the alphabet."""
    whole = [entry.figure for pack in built_in_packs() for entry in pack]
    whole += [one.figure() for some in own.values() for one in some]
    ids = {figure.name: figure.id for figure in whole}
    shelves = {
        tag: sorted([*(one.name for one in own[tag]), *borrowed], key=str.casefold)
        for tag, borrowed in CATALOGUE["tags"].items()
    }
    shelved = dict.fromkeys(name for names in shelves.values() for name in names)
    if stray := (shelved.keys() ^ ids.keys()) | (CATALOGUE["also"].keys() - ids.keys()):
        raise SystemExit(f"These lack a recipe or a tag: {', '.join(sorted(stray))}")
    if len(ids) < len(whole):
        raise SystemExit("Two recipes have one name.")
    listings = (
        Listing(
            name,
            ids[name],
            tuple(tag for tag, names in shelves.items() if name in names),
            tuple(CATALOGUE["also"].get(name, ())),
        )
        for name in shelved
    )
    return Index(tags=list(shelves), figures=tuple(listings))


def build() -> tuple[Index, dict[str, Pack]]:
    """The index, and a pack for each tag in the order of the alphabet."""
    own = recipes()
    index = index_of(own)
    new = make_pack(one for some in own.values() for one in some)
    entries = {entry.name: entry for pack in [*built_in_packs(), new] for entry in pack}
    packs = {}
    for tag in index.tags:
        names = sorted((one.name for one in index.figures if tag in one.tags), key=str.casefold)
        packs[tag] = replace(new, name=tag.title(), entries=tuple(entries[name] for name in names))
    return index, packs


def with_table(page: str, index: Index) -> str:
    """The page, with a fresh count of each tag between its two marks."""
    counts = [str(sum(tag in one.tags for one in index.figures)) for tag in index.tags]
    rows = [[*index.tags, "all"], ["---:"] * (len(counts) + 1), [*counts, str(len(index.figures))]]
    table = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    return re.sub(r"(?s)(?<=<!-- tags -->\n).*(?=<!-- /tags -->)", table, page)


def main() -> None:
    index, packs = build()
    for tag, pack in packs.items():
        write_pack(pack, LIBRARY / f"{tag}.json")
    write_whole(INDEX, msgspec.json.encode(index).replace(b'{"name"', b'\n{"name"') + b"\n")
    write_whole(PAGE, with_table(PAGE.read_text(encoding="utf-8"), index))
    figures = {entry.name: entry.figure for pack in packs.values() for entry in pack}
    write(PICTURE, figures.values(), style="silhouette", columns=14, size=100)
    print(f"Built a library of {len(index.figures)} figures under {len(packs)} tags.")


if __name__ == "__main__":
    main()
