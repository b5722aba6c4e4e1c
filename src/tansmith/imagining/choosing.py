"""A judge's order of the drafts, and the best of them that are unlike each other."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from shapely.geometry.base import BaseGeometry

from tansmith.imagining.drafts import Draft
from tansmith.imagining.judges import Judge


class Ranking:
    """Drafts by the judge's chance for the word, and by their merit, which keeps it from being fooled."""

    def __init__(self, judge: Judge, word: str, merit_weight: float) -> None:
        self._judge, self._word, self._weight = judge, word, merit_weight
        self._judged: dict[int, tuple[float, Draft]] = {}

    def add(self, drafts: Iterable[Draft]) -> None:
        new = list({draft.id: draft for draft in drafts if draft not in self}.values())
        chances = self._judge.chances([draft.pieces for draft in new], self._word)
        for draft, chance in zip(new, chances.tolist(), strict=True):
            self._judged[draft.id] = chance + self._weight * draft.merit, draft

    def __contains__(self, draft: Draft) -> bool:
        return draft.id in self._judged

    def __iter__(self) -> Iterator[Draft]:
        return (draft for _, draft in sorted(self._judged.values(), key=lambda pair: -pair[0]))

    def varied(self, count: int, from_one: int) -> list[Draft]:
        """The best that are unlike each other, with at most `from_one` on any one silhouette."""
        return list(islice(self._varied(from_one), count))

    def _varied(self, from_one: int) -> Iterator[Draft]:
        kept, taken = list[tuple[int, BaseGeometry]](), Counter[int]()
        for draft in self:
            on = id(draft.imitation.silhouette)
            if taken[on] < from_one and not any(at == on and draft.copies(other) for at, other in kept):
                kept.append((on, draft.shape))
                taken[on] += 1
                yield draft


def spread(drafts: Iterable[Draft], accept: Callable[[Draft], bool], from_one: int) -> Iterator[Draft]:
    """Those that are accepted, in order; but once a silhouette has given `from_one`, its others come last."""
    taken, waiting = Counter[int](), list[Draft]()
    for draft in drafts:
        on = id(draft.imitation.silhouette)
        if taken[on] >= from_one:
            waiting.append(draft)
        elif accept(draft):
            taken[on] += 1
            yield draft
    yield from filter(accept, waiting)
