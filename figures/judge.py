"""Makes the small judge, and saves it: python -m figures.judge CACHE

It remembers the traits of each thing's icons and library figures, along the directions that tell examples
apart and that roughening one changes least. It also learns the model's odds, which takes the imagine extra
and 25 minutes. The sixty figures of the built-in packs are kept out, and test it. CACHE keeps the slow steps.
"""

from __future__ import annotations

import pickle
import sys
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import shapely

from figures.distilling import distilled, drafts_of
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
FOLDS = 5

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
    drafts = saved("drafts", lambda: drafts_for(icons, tested))
    labels = saved("labels", lambda: model().see([pieces for _, pieces in drafts]))
    seen = judges.both_ways([pieces for _, pieces in drafts])
    odds = judges.SHARPNESS * (labels - learnt["usual"]) @ learnt["words"].T
    compare(np.array([THINGS.index(thing) for thing, _ in drafts]), seen, odds, learnt)
    learnt |= distilled(seen, odds)
    small = {name: one.astype(np.float16) if one.dtype.kind == "f" else one for name, one in learnt.items()}
    np.savez_compressed(judges.LEARNT, things=THINGS, **small)

    known = [(THINGS.index(thing), pieces) for thing, pieces in sixty if thing]
    for name, said in opinions(judges.both_ways([pieces for _, pieces in known]), learnt).items():
        among = said[:, [thing for thing, _ in known]]
        places = (among > among.diagonal()[:, None]).sum(axis=1)
        print(f"{name}, among {len(known)} names: {sum(places < 1)} first, {sum(places < 5)} in five")


def opinions(seen: Any, learnt: judges.Learnt) -> dict[str, Any]:
    one, other = judges.remembered_odds(seen, learnt), judges.distilled_odds(seen, learnt)
    return {"remembered": one, "distilled": other, "both": one + other}


def compare(meant: Any, seen: Any, odds: Any, learnt: judges.Learnt) -> None:
    """Each opinion picks one draft of each thing, when no draft of that thing was distilled from."""
    every = np.arange(len(meant))
    chances: dict[str, Any] = defaultdict(lambda: np.zeros(len(meant)))
    for fold in range(FOLDS):
        held = meant % FOLDS == fold
        for name, said in opinions(seen, learnt | distilled(seen[:, ~held], odds[~held])).items():
            chances[name][held] = judges.shares(said)[every, meant][held]
    places = (odds > odds[every, meant][:, None]).sum(axis=1)
    print(f"at random: the model has {np.mean(places < 5):.0%} of the words in its first five")
    for name, own in chances.items():
        picked = [np.where(meant == thing, own, -np.inf).argmax() for thing in set(meant)]
        print(f"{name}: the model has {np.mean(places[picked] < 5):.0%} of the words in its first five")


def drafts_for(icons: dict[str, list[Figure]], tested: set[str]) -> list[tuple[str, Pieces]]:
    found = []
    for thing in THINGS:
        own = library.pack_of([one for one in library.called(thing)[:1] if one.id not in tested])
        found += [(thing, pieces) for pieces in drafts_of(icons[thing], [one.figure for one in own])]
    return found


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
