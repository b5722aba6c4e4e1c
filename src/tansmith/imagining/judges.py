"""Two judges of what a figure looks like. Each gives the odds that it is taken for this thing or that.

The model is large and slow. The small judge compares a figure with examples of each thing, and adds a
guess at what the model would say.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tansmith.imagining.portraits import Pieces, traits
from tansmith.model.errors import InputError

MODEL = "google/siglip2-base-patch16-224"
LEARNT = Path(__file__).parent.parent / "data" / "judge.npz"  # figures/judge.py makes it
SHARPNESS = 100  # from the model's cosines to the logarithms of odds
_REMEMBERED, _DISTILLED = 0.35, 1.7  # the weights of the small judge's two opinions

Odds = NDArray[np.float32]  # logarithms, which may all be out by one amount for a figure
Learnt = dict[str, NDArray[Any]]


@cache
def things() -> tuple[str, ...]:
    """What the judges choose among."""
    return tuple(_learnt()["things"].tolist())


class Judge:
    """The small judge."""

    def knows(self, word: str) -> bool:
        return word in things()

    def odds(self, figures: Sequence[Pieces], words: Sequence[str]) -> Odds:
        """A row for each figure, and a column for each of the things and then of the words."""
        seen = both_ways(figures)
        return np.asarray(remembered_odds(seen, _learnt()) + distilled_odds(seen, _learnt()), np.float32)

    def chances(self, figures: Sequence[Pieces], word: str) -> Odds:
        """The logarithm of the chance that each is taken for the word; 0 if the judge does not know it."""
        if not figures or not self.knows(word):
            return np.zeros(len(figures), np.float32)
        if word in things():
            return shares(self.odds(figures, ()))[:, things().index(word)]
        return shares(self.odds(figures, [word]))[:, -1]

    def names(self, figures: Sequence[Pieces]) -> list[tuple[str, float]]:
        """What each is likeliest to be taken for, and the logarithm of that chance."""
        return [(things()[row.argmax()], float(row.max())) for row in shares(self.odds(figures, ()))]


class ModelJudge(Judge):
    def __init__(self, source: str = MODEL) -> None:
        if not has_model():
            raise InputError(
                'the model needs the imagine extra; in the checkout, run: pip install ".[imagine]"'
            )
        from tansmith.imagining.siglip import Siglip

        self._model, self._words = Siglip(source), dict[str, Odds]()
        first, known = self._model.read(things()[:1])[0], _learnt()["words"][0]
        if first.shape != known.shape or first @ known < 0.98:
            raise InputError(f"{source} is not a copy of {MODEL}, which is the one model that can judge")

    def knows(self, word: str) -> bool:
        return True

    def odds(self, figures: Sequence[Pieces], words: Sequence[str]) -> Odds:
        for word in set(words) - set(self._words):
            self._words[word] = self._model.read([word])
        vectors = np.concatenate([_learnt()["words"], *(self._words[word] for word in words)])
        # Some words suit every tangram a little, so what the usual tangram scores is taken off.
        return np.asarray(SHARPNESS * (self._model.see(figures) - _learnt()["usual"]) @ vectors.T, np.float32)


def has_model() -> bool:
    """Whether the extra is installed."""
    return all(map(find_spec, ("torch", "transformers")))


@cache
def judge_of(model: str | None) -> Judge:
    return Judge() if model is None else ModelJudge(model)


def both_ways(figures: Sequence[Pieces]) -> NDArray[np.float32]:
    """The traits of the figures, and of their mirror images."""
    mirrored = [[tuple((-x, y) for x, y in ring) for ring in pieces] for pieces in figures]
    return np.stack([traits(figures), traits(mirrored)])


def remembered_odds(seen: NDArray[np.float32], learnt: Learnt) -> Odds:
    """By how much each figure is like the examples of each thing."""
    alike = _unit((seen - learnt["middle"]) @ learnt["directions"]) @ learnt["examples"].T
    summed = np.add.reduceat(np.exp(alike).sum(axis=0), learnt["firsts"], 1)
    counts = np.diff([*learnt["firsts"], alike.shape[2]])
    return np.asarray(_REMEMBERED * np.log(summed / counts**0.5), np.float32)


def distilled_odds(seen: NDArray[np.float32], learnt: Learnt) -> Odds:
    """A guess at the model's."""
    return np.asarray(_DISTILLED * nearness(seen, learnt) @ learnt["weights"] @ learnt["tastes"], np.float32)


def nearness(seen: NDArray[np.float32], learnt: Learnt) -> NDArray[np.float32]:
    """Of each figure to each of the drafts that the model labelled and that were kept as landmarks."""
    cosines = _unit((seen - learnt["centre"]) @ learnt["axes"]) @ learnt["landmarks"].T
    return np.asarray(np.exp(cosines - 1).sum(axis=0))


def _unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def shares(odds: Odds) -> Odds:
    return np.asarray(odds - np.logaddexp.reduce(odds, axis=1, keepdims=True), np.float32)


@cache
def _learnt() -> Learnt:
    with np.load(LEARNT) as saved:
        return {name: one.astype(np.float32) if one.dtype.kind == "f" else one for name, one in saved.items()}
