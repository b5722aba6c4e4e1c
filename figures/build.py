"""Rebuilds the shipped packs and library, and their tables and pictures: python -m figures.build"""

from __future__ import annotations

import re
from dataclasses import replace
from statistics import mean, median

from figures import BANK, FOLDER, PAGE, named_figures, shelving
from tansmith.files.json.pack import write_pack
from tansmith.files.saving import write_whole
from tansmith.files.shipped import DAILY, SHELVES
from tansmith.model.grade import Grade
from tansmith.model.pack import Entry, Pack
from tansmith.packs.entries import make_pack
from tansmith.reading import read_arrangements
from tansmith.writing import write

NAMES = ("Doorstep", "Garden Path", "Meadow", "Orchard", "Deep Wood", "Thicket")
SIZE = 10
TARGET = FOLDER.parent / "src" / "tansmith" / "data" / "packs"
PICTURE = PAGE.parent / "pictures" / "figures.svg"


def build() -> dict[str, Pack]:
    """Each pack under the name of its file: the six in order, and then the daily bank."""
    whole = make_pack(named_figures())
    if len(whole) != SIZE * len(NAMES):
        raise SystemExit(f"The packs hold {SIZE * len(NAMES)} figures, and the recipes make {len(whole)}.")
    entries = sorted(whole, key=_hardness)
    packs = {
        f"{k + 1}-{name.lower().replace(' ', '-')}.json": replace(
            whole, name=name, entries=tuple(entries[k * SIZE : (k + 1) * SIZE])
        )
        for k, name in enumerate(NAMES)
    }
    return packs | {f"{DAILY}.json": make_pack(read_arrangements(BANK), name=DAILY)}


def paradoxes() -> Pack:
    """Ten figures, each followed by its partner."""
    return make_pack(read_arrangements(FOLDER / "paradoxes.tan"), name="Paradoxes")


def with_table(page: str, packs: list[Pack]) -> str:
    """The page, with a fresh table between its two marks."""
    lines = [
        "| pack | figures | difficulty | answers | tempting spots | large first | random | small first |",
        "| --- |" + " ---: |" * 7,
    ]
    for pack in packs:
        grades = list(map(_grade, pack))
        hardness = [grade.difficulty or 0 for grade in grades]
        rates = zip(
            *((b.large_first, b.random, b.small_first) for g in grades if (b := g.blind)), strict=True
        )
        cells = [
            pack.name,
            str(len(pack)),
            f"{min(hardness):.1f}–{max(hardness):.1f}",
            _spread([grade.answers or 0 for grade in grades]),
            _spread([grade.tempting or 0 for grade in grades]),
            *(f"{mean(column):.1%}" for column in rates),
        ]
        lines.append(f"| {' | '.join(cells)} |")
    return re.sub(r"(?s)(?<=<!-- table -->\n).*(?=<!-- /table -->)", "\n".join(lines) + "\n", page)


def _spread(counts: list[int]) -> str:
    return f"{median(counts):g} ({min(counts)}–{max(counts)})"


def _grade(entry: Entry) -> Grade:
    assert entry.grade  # make_pack grades all or raises
    return entry.grade


def _hardness(entry: Entry) -> tuple[float, int, str]:
    return _grade(entry).difficulty or 0, -len(entry.answers), entry.name


def main() -> None:
    packs = build()
    for name, pack in packs.items():
        write_pack(pack, TARGET / name)
    for stale in TARGET.glob("*.json"):
        if stale.name not in packs:
            stale.unlink()
    write_whole(PAGE, with_table(PAGE.read_text(encoding="utf-8"), list(packs.values())))
    figures = [entry.figure for pack in packs.values() if pack.name != DAILY for entry in pack]
    write(PICTURE, figures, style="silhouette", columns=SIZE, size=130)
    print(f"Built {len(packs)} packs of {sum(map(len, packs.values()))} figures in all.")
    write_pack(paradoxes(), SHELVES / "paradoxes.json")
    shelving.main()


if __name__ == "__main__":
    main()
