"""Rebuilds the shelves of the other sets, and their picture: python -m figures.other_sets"""

from __future__ import annotations

from figures import FOLDER, PAGE
from tansmith.files.json.pack import write_pack
from tansmith.files.shipped import SHELVES
from tansmith.model.pack import Pack
from tansmith.model.sets import as_set
from tansmith.packs.entries import light_pack
from tansmith.packs.gathering import gather
from tansmith.writing import write

NAMES = {"chie-no-ita": "Chie no Ita", "t-puzzle": "The T puzzle", "double-tangram": "Two tangram sets"}
_SECONDS = 120  # so that a slow machine builds the same shelves


def shelf(name: str) -> Pack:
    (source,) = (FOLDER / "sets").glob(f"{name}.*")
    pack = light_pack(gather([str(source)], as_set(name), graded=False), timeout=_SECONDS)
    return Pack(NAMES[name], pack.pieces, pack.entries)


def main() -> None:
    packs = {name: shelf(name) for name in NAMES}
    for name, pack in packs.items():
        write_pack(pack, SHELVES / f"{name}.json")
    figures = [entry.figure for pack in packs.values() for entry in pack]
    write(PAGE.parent / "pictures" / "other-sets.svg", figures, style="silhouette", columns=8, size=130)


if __name__ == "__main__":
    main()
