"""What any figures look like, for sorting and captioning them."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from tansmith.imagining.judges import judge_of, things
from tansmith.imagining.words import near_words, same_thing
from tansmith.model.arrangement import Arrangement
from tansmith.model.errors import InputError

ANYTHING = "anything"
_BATCH = 64


class Looks:
    """Made before the long work, so that a word that the judge does not know is refused first."""

    def __init__(self, word: str = ANYTHING, model: str | None = None) -> None:
        self._judge = judge_of(model)
        self._thing = None if word == ANYTHING else same_thing(word, things()) or word
        if self._thing is not None and not self._judge.knows(self._thing):
            near = [other for other in near_words(word) if same_thing(other, things())]
            others = "".join(f"{other}, " for other in near)
            raise InputError(f"the small judge does not know {word!r:.60}; try {others}{ANYTHING} or --model")

    def of(
        self, arrangements: Sequence[Arrangement], progress: Callable[[int], None]
    ) -> list[tuple[str, float]]:
        """For each, the thing asked about or else the likeliest, and the chance that it is taken for that."""
        found: list[tuple[str, float]] = []
        for first in range(0, len(arrangements), _BATCH):
            some = [[placement.corners for placement in one] for one in arrangements[first : first + _BATCH]]
            if self._thing is None:
                found += self._judge.names(some)
            else:
                found += ((self._thing, chance) for chance in self._judge.chances(some, self._thing).tolist())
            progress(len(found))
        return [(thing, math.exp(chance)) for thing, chance in found]
