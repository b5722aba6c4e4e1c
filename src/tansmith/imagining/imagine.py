"""Tangrams of a word: its icons are imitated, and the judges choose among the imitations and improve them."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

from tansmith.files import library
from tansmith.imagining.caricatures import takes_on
from tansmith.imagining.choosing import Ranking, spread
from tansmith.imagining.drafts import Draft, imitations
from tansmith.imagining.judges import Judge, judge_of, things
from tansmith.imagining.silhouettes import silhouette_of
from tansmith.imagining.words import icons_for, near_words, same_thing
from tansmith.making.duplicates import Known
from tansmith.making.evolution import UNLIKE
from tansmith.model.arrangement import Arrangement, Placement
from tansmith.model.errors import InputError
from tansmith.model.figure import Figure
from tansmith.model.geometry import bounds_of, unit_of
from tansmith.model.remarks import remark
from tansmith.model.sets import PieceSet, SetLike, as_set

MOST_FIGURES = 50
_TAKES = 5  # on the icons, besides the icons themselves
_CHILDREN, _MODEL_CHILDREN = 18_000, 26_000  # bred in all; the plain install must take under 10 s
_KEPT = 20  # from each run
_HEATS, _BEST_RUNS = 0.5, 4  # the share of the children that all runs get, and how many get the rest
_ROUNDS, _PARENTS, _BROOD = 3, 8, 25  # for the small judge
_RETOUCHED = 100  # variants of the library's own arrangement
_FINALISTS, _MODEL_PARENTS, _MODEL_BROOD = 20, 2, 4
_MERIT, _MODEL_MERIT = 12, 8  # what a merit of 1 is worth, in logarithms of a chance


def imagine(
    word: str,
    *,
    count: int = 4,
    new: bool = False,
    avoid: Iterable[Arrangement | Figure] = (),
    seed: int = 0,
    pieces: SetLike = "tangram",
    flips: bool = True,
    model: str | None = None,
    progress: Callable[[float], None] | None = None,
) -> list[Arrangement]:
    """Up to `count` unlike figures of the word, the best first, each named by it.

    The library's own come first, unless `new`. None is much like a figure in `avoid`. `model` is the name or
    folder of the image-text model; without it the small judge chooses. `progress` is told the share done.
    A word with no silhouette raises InputError, which suggests others.
    """
    if not 1 <= count <= MOST_FIGURES:
        raise InputError(f"the number of figures must be from 1 to {MOST_FIGURES}, not {count:,}")
    word, piece_set = " ".join(word.split()), as_set(pieces)
    if not can_imagine(word):
        raise InputError(lack_of(word))
    own = [entry.answers[0] for entry in library.pack_of(_listings_of(word))]
    offered = own if not new and flips and piece_set == as_set("tangram") else []
    known = Known(one if isinstance(one, Figure) else one.figure() for one in chain(avoid, own * new))
    taken = {listing.id for listing in library.listings()}

    def invented() -> Iterator[Arrangement]:
        icons = [*filter(None, map(silhouette_of, icons_for(word)))]
        icons += islice(chain.from_iterable(map(takes_on, icons[:])), _TAKES)
        search = _Search(same_thing(word, things()) or word, icons, own[:1], progress or (lambda _: None))
        drafts = (one for one in search.run(piece_set, flips, seed, model) if f"{one.id:016x}" not in taken)
        for draft in spread(drafts, lambda one: unlike(_arrangement(one, piece_set)), math.ceil(count / 2)):
            yield _arrangement(draft, piece_set)

    def unlike(arrangement: Arrangement) -> bool:
        figure = arrangement.figure()
        if known.nearest(figure, UNLIKE):
            return False
        known.add(figure)
        return True

    return [replace(one, name=word) for one in islice(chain(filter(unlike, offered), invented()), count)]


def can_imagine(word: str) -> bool:
    return bool(icons_for(word) or library.called(word))


def lack_of(word: str) -> str:
    """What to say of a word that cannot be imagined."""
    near = near_words(word)
    return remark("no silhouette is known for {word}", word=repr(word)[:60]) + (
        remark("; try {words}", words=", ".join(near)) if near else ""
    )


def _listings_of(word: str) -> list[library.Listing]:
    return library.called(word) or library.called(same_thing(word, things()) or word)


@dataclass
class _Search:
    thing: str
    icons: list[Figure]
    drawn: list[Arrangement]  # the library's figure is one more silhouette, but one that must not be copied
    progress: Callable[[float], None]

    def run(self, piece_set: PieceSet, flips: bool, seed: int, model: str | None) -> Iterator[Draft]:
        """The best first."""
        share, effort = (1, _CHILDREN) if model is None else (0.4, _MODEL_CHILDREN)
        children = effort * 49 // max(49, len(piece_set.pieces) ** 2)  # a child of a large set costs more
        runs = [run for icon in self.icons for run in imitations(icon, piece_set, flips, seed, copying=True)]
        ranking = Ranking(Judge(), self.thing, _MERIT)
        for drawn in self.drawn:
            for run in imitations(drawn.figure(), piece_set, flips, seed, copying=False):
                runs.append(run)
                if piece_set == as_set("tangram"):
                    ranking.add(run.variants([piece.corners for piece in drawn], _RETOUCHED))
        for done, run in enumerate(runs, 1):
            ranking.add(run.drafts(int(_HEATS * children / len(runs)), _KEPT))
            self.progress(share * 0.4 * done / len(runs))
        best = list(dict.fromkeys(draft.imitation for draft in ranking))[:_BEST_RUNS]
        for done, run in enumerate(best, 1):
            ranking.add(run.drafts(int((1 - _HEATS) * children / len(best)), _KEPT))
            self.progress(share * (0.4 + 0.3 * done / len(best)))
        for done in range(1, _ROUNDS + 1):
            ranking.add(child for parent in self._best(ranking, _PARENTS) for child in self._brood(parent))
            self.progress(share * (0.7 + 0.3 * done / _ROUNDS))
        return iter(ranking) if model is None else chain(self._final(ranking, judge_of(model)), ranking)

    def _final(self, ranking: Ranking, judge: Judge) -> Ranking:
        """The model is slow, so it sees only the finalists and the likeliest variants of its favourites."""
        final = Ranking(judge, self.thing, _MODEL_MERIT)
        final.add(self._best(ranking, _FINALISTS))
        for done, parent in enumerate(final.varied(_MODEL_PARENTS, _MODEL_PARENTS)):
            self.progress(0.8 + 0.2 * done / _MODEL_PARENTS)
            sifted = Ranking(Judge(), self.thing, _MERIT)
            sifted.add(child for child in self._brood(parent) if child not in final)
            final.add(islice(sifted, _MODEL_BROOD))
        return final

    def _best(self, ranking: Ranking, count: int) -> list[Draft]:
        """From at least three silhouettes, if there are three."""
        return ranking.varied(count, math.ceil(count / min(3, len(self.icons) + len(self.drawn))))

    def _brood(self, parent: Draft) -> list[Draft]:
        return parent.imitation.variants(parent.pieces, _BROOD)


def _arrangement(draft: Draft, piece_set: PieceSet) -> Arrangement:
    """At the size of the set and in the corner of the page, as the generator's are."""
    left, top, *_ = bounds_of(draft.pieces)
    scale = unit_of(piece_set.area) / draft.imitation.silhouette.unit
    rings = (
        tuple((round((x - left) * scale, 12), round((y - top) * scale, 12)) for x, y in r)
        for r in draft.pieces
    )
    return Arrangement(tuple(map(Placement, (piece.name for piece in piece_set.pieces), rings)))
