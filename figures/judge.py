"""Makes the small judge, and saves it: python -m figures.judge CACHE

It remembers the traits of each thing's icons and library figures, along the directions that tell examples
apart and that roughening one changes least. The sixty figures of the built-in packs are kept out, and test
it. The model's vectors of the things go with it, and need the imagine extra. CACHE keeps the slow steps.
"""

from __future__ import annotations

import pickle
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import shapely

from tansmith.files import library
from tansmith.files.shipped import built_in_packs
from tansmith.imagining import judges
from tansmith.imagining.portraits import Pieces, traits
from tansmith.imagining.silhouettes import silhouette_of
from tansmith.imagining.words import icons_for, same_thing
from tansmith.model.figure import Figure
from tansmith.model.pack import Pack

T = TypeVar("T")
Examples = list[tuple[str | None, Pieces]]  # each with the thing that it is meant for

THINGS = Path(__file__).with_name("things.txt").read_text("utf-8").splitlines()
COPIES, DIRECTIONS = 3, 96
CAUTION = 3  # times the mean variance of copies, added in every direction
KEENNESS = 16  # from cosines to the logarithms of odds

chance = np.random.default_rng(0)


def main(folder: Path) -> None:
    def saved(name: str, make: Callable[[], T]) -> T:
        if not (path := folder / f"{name}.pickle").exists():
            path.write_bytes(pickle.dumps(make()))
        value: T = pickle.loads(path.read_bytes())
        return value

    folder.mkdir(exist_ok=True)
    tested = {entry.figure.id for pack in built_in_packs() for entry in pack}
    others = [one for one in library.listings() if one.id not in tested and "letters" not in one.tags]
    sixty = saved("sixty", lambda: [example for pack in built_in_packs() for example in examples_in(pack)])
    drawn = saved("drawn", lambda: examples_in(library.pack_of(others)))
    icons = saved("icons", lambda: {t: [*filter(None, map(silhouette_of, icons_for(t)[:5]))] for t in THINGS})
    learnt = remembered(*saved("copies", lambda: copies_of(drawn, icons)))
    learnt["words"] = saved("words", lambda: model().read(THINGS))
    learnt["usual"] = saved("usual", lambda: model().see([pieces for _, pieces in drawn[::10]]).mean(axis=0))
    small = {name: one.astype(np.float16) if one.dtype.kind == "f" else one for name, one in learnt.items()}
    np.savez_compressed(judges.LEARNT, things=THINGS, **small)

    known = [(THINGS.index(thing), pieces) for thing, pieces in sixty if thing]
    said = judges.Judge().odds([pieces for _, pieces in known], ())[:, [thing for thing, _ in known]]
    places = (said > said.diagonal()[:, None]).sum(axis=1)
    print(
        f"among the names of {len(known)}: {sum(places < 1)} first, and {sum(places < 5)} in the first five"
    )


@cache
def model() -> Any:
    from tansmith.imagining.siglip import Siglip

    return Siglip(judges.MODEL)


def examples_in(pack: Pack) -> Examples:
    also = {listing.id: listing.also for listing in library.listings()}

    def thing_of(figure: Figure) -> str | None:
        names = (figure.name, *also.get(figure.id, ()))
        return next((name for name in names if name in THINGS), None) or same_thing(figure.name, THINGS)

    return [(thing_of(entry.figure), [piece.corners for piece in entry.answers[0]]) for entry in pack]


def copies_of(drawn: Examples, icons: dict[str, list[Figure]]) -> tuple[Any, Any, Any]:
    """For each example, in order: its thing, whether it is an icon, and the traits of its copies."""
    examples = []
    for number, thing in enumerate(THINGS):
        examples += [(number, True, [rough(icon) for _ in range(COPIES)]) for icon in icons[thing]]
        examples += [(number, False, [pieces] * COPIES) for meant, pieces in drawn if meant == thing]
        if examples[-1][0] != number:
            sys.exit(f"there is no example of {thing}")
    things, is_icon, copies = zip(*examples, strict=True)
    return np.array(things), np.array(is_icon), np.array([traits([*map(warped, some)]) for some in copies])


def rough(silhouette: Figure) -> Pieces:
    """With a few long sides, as a tangram has. A part's holes join its ring, which is filled even-odd."""
    parts = shapely.get_parts(silhouette.shape.simplify(chance.uniform(0.05, 0.35)))
    return [
        tuple(xy for ring in shapely.get_rings(part) for xy in (*ring.coords, part.exterior.coords[0]))
        for part in parts
    ]


def warped(pieces: Pieces) -> Pieces:
    """A thing is itself when it is stretched or leans a little."""
    (a, b), (c, d) = (np.eye(2) + chance.normal(0, 0.05, (2, 2))).tolist()
    return [tuple((a * x + b * y, c * x + d * y) for x, y in ring) for ring in pieces]


def remembered(things: Any, is_icon: Any, copies: Any) -> dict[str, Any]:
    """Fisher's discriminants, and the examples along them."""
    means = copies.mean(axis=1)
    strays = (copies - means[:, None]).reshape(-1, means.shape[1])
    variances, axes = np.linalg.eigh(strays.T @ strays / len(strays))
    even = axes / np.sqrt(variances + CAUTION * variances.mean())
    middle = means[~is_icon].mean(axis=0)
    means -= np.where(is_icon[:, None], means[is_icon].mean(axis=0), middle)  # all icons are rounder
    apart = means @ even
    spreads, ways = np.linalg.eigh(apart.T @ apart)
    directions = even @ (ways / np.sqrt(spreads + spreads[-DIRECTIONS // 4]))[:, -DIRECTIONS:]
    examples = means @ directions
    return {
        "middle": middle,
        "directions": directions / directions.std(),
        "examples": KEENNESS * examples / np.linalg.norm(examples, axis=1, keepdims=True),
        "firsts": np.searchsorted(things, range(len(THINGS))),
    }


if __name__ == "__main__":
    main(Path(sys.argv[1]))
