"""Builds the library from its recipes, alone: python -m figures.shelving

Each tag has a file of recipes in library/. catalogue.toml gives the tags' order, the figures that each
borrows from the sixty or from another tag, and other words for them.
"""

from __future__ import annotations

import tomllib
from dataclasses import replace

import msgspec

from figures import FOLDER
from tansmith.files.json.pack import write_pack
from tansmith.files.library import INDEX, LIBRARY, Index, Listing
from tansmith.files.saving import write_whole
from tansmith.files.shipped import built_in_packs
from tansmith.model.arrangement import Arrangement
from tansmith.model.pack import Pack
from tansmith.packs.entries import make_pack
from tansmith.reading import read_arrangements

RECIPES = FOLDER / "library"
CATALOGUE = tomllib.loads((RECIPES / "catalogue.toml").read_text(encoding="utf-8"))


def recipes() -> dict[str, list[Arrangement]]:
    """Each tag's own figures."""
    paths = {tag: RECIPES / f"{tag}.tan" for tag in CATALOGUE["tags"]}
    return {tag: read_arrangements(path) if path.exists() else [] for tag, path in paths.items()}


def build() -> tuple[Index, dict[str, Pack]]:
    """The index, and a pack for each tag in the order of the alphabet."""
    own = recipes()
    new = make_pack(one for some in own.values() for one in some)
    whole = [entry for pack in [*built_in_packs(), new] for entry in pack]
    entries = {entry.name: entry for entry in whole}
    shelves = {
        tag: sorted([*(one.name for one in own[tag]), *borrowed], key=str.casefold)
        for tag, borrowed in CATALOGUE["tags"].items()
    }
    shelved = dict.fromkeys(name for names in shelves.values() for name in names)
    if stray := (shelved.keys() ^ entries.keys()) | (CATALOGUE["also"].keys() - entries.keys()):
        raise SystemExit(f"These lack a recipe or a tag: {', '.join(sorted(stray))}")
    if len(entries) < len(whole):
        raise SystemExit("Two recipes have one name.")
    listings = (
        Listing(
            name,
            entries[name].figure.id,
            tuple(tag for tag, names in shelves.items() if name in names),
            tuple(CATALOGUE["also"].get(name, ())),
        )
        for name in shelved
    )
    packs = {
        tag: replace(new, name=tag.title(), entries=tuple(entries[name] for name in names))
        for tag, names in shelves.items()
    }
    return Index(tags=list(shelves), figures=tuple(listings)), packs


def main() -> None:
    index, packs = build()
    for tag, pack in packs.items():
        write_pack(pack, LIBRARY / f"{tag}.json")
    write_whole(INDEX, msgspec.json.encode(index).replace(b'{"name"', b'\n{"name"') + b"\n")
    print(f"Built a library of {len(index.figures)} figures under {len(packs)} tags.")


if __name__ == "__main__":
    main()
