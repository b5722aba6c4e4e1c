"""How well copies are told from different figures, and how fast. The baseline for telling is the id."""

from __future__ import annotations

import random
import sys
import tempfile
from functools import partial
from pathlib import Path

from PIL import Image, ImageDraw
from shapely import affinity

import tansmith
from bench.harness import report, timed
from tansmith import Figure
from tansmith.files import library
from tansmith.files.shipped import built_in_packs, daily_bank
from tansmith.making.duplicates import Known, repeats

_PICTURED = 30


def main(arguments: list[str]) -> None:
    chance, sixty = random.Random(1), {entry.figure.id for pack in built_in_packs() for entry in pack}
    named = [entry.figure for entry in library.pack_of(library.listings()) if entry.figure.id not in sixty]
    bank = [entry.figure for entry in daily_bank()]
    for what, figures in ("the library, less the sixty", named), ("the daily bank", bank):
        found = [f"{figures[place].name} = {match.figure.name}" for place, match in repeats(figures)]
        report(f"{what}: taken for another", f"{len(found)} of {len(figures)}", ", ".join(found))
        for stray in 0.02, 0.05:
            _tell(f"  corners up to {stray} unit astray", [(f, _rough(f, stray, chance)) for f in figures])
    some = chance.sample(named, _PICTURED)
    _tell(
        "pictures of 80 and 300 pixels", [(_pictured(f, 80, chance), _pictured(f, 300, chance)) for f in some]
    )

    made = [arrangement.figure() for arrangement in tansmith.generate(1400, seed=1)]
    _, seconds = timed(lambda: list(map(Known(made[:1000]).nearest, made[1000:])))
    report("400 figures, each against 1,000", f"{seconds:.1f} s")
    _, seconds = timed(partial(_every_turn, made[0], made[1]))
    report("  baseline: shapely at every degree, from one pair", f"{400_000 * seconds / 3600:.1f} hours")


def _tell(what: str, pairs: list[tuple[Figure, Figure]]) -> None:
    near = sum(Known([one]).nearest(other) is not None for one, other in pairs)
    same = sum(one.id == other.id for one, other in pairs)
    report(f"{what}: found near", f"{near} of {len(pairs)}", f"by id: {same}")


def _rough(figure: Figure, stray: float, chance: random.Random) -> Figure:
    off = partial(chance.uniform, -stray, stray)
    while True:
        parts = [[[(x + off(), y + off()) for x, y in ring] for ring in part] for part in figure.parts]
        try:
            return Figure.from_polygons(parts).moved(turn=chance.uniform(0, 360), mirror=True)
        except tansmith.InputError:
            continue  # a narrow place crossed itself


def _pictured(figure: Figure, pixels: int, chance: random.Random) -> Figure:
    """Turned, saved as a poor JPEG, and read back as `pack` would."""
    turned = figure.moved(turn=chance.uniform(0, 360))
    left, top, right, bottom = turned.bounds
    scale = 3.4 * pixels / max(right - left, bottom - top)
    image = Image.new("L", (4 * pixels, 4 * pixels), 255)
    for part in turned.moved(
        scale=scale, shift=(0.3 * pixels - left * scale, 0.3 * pixels - top * scale)
    ).parts:
        for hole, ring in enumerate(part):
            ImageDraw.Draw(image).polygon(ring, 255 if hole else 0)
    with tempfile.TemporaryDirectory() as folder:
        image.reduce(4).save(path := Path(folder) / "figure.jpg", quality=50)
        read = tansmith.read(path)[0]
    return tansmith.solve(read).healed or read


def _every_turn(one: Figure, other: Figure) -> float:
    faces = one.shape, one.moved(mirror=True).shape
    return max((affinity.rotate(face, turn) & other.shape).area for face in faces for turn in range(360))


if __name__ == "__main__":
    main(sys.argv[1:])
