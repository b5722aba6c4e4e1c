"""Distils the model into the small judge, from the odds that it gives for quick drafts of every thing.

The regression is kernel ridge, through a thousand of the drafts as landmarks. Mirror images count as one.
"""

from __future__ import annotations

import random
from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from typing import Any

import numpy as np

from tansmith.imagining.drafts import imitations
from tansmith.imagining.judges import nearness
from tansmith.imagining.portraits import Pieces
from tansmith.model.figure import Figure
from tansmith.model.sets import as_set

DRAFTS, EFFORT, KEPT = 8, 900, 25  # labelled for a thing, and sought on each of its silhouettes
LANDMARKS, AXES, RANK = 1000, 128, 96
RIDGE, JITTER = 0.5, 0.002  # the second keeps twin landmarks from having huge weights


def drafts_of(icons: list[Figure], drawn: list[Figure]) -> list[Pieces]:
    """The best on each silhouette and then others at random, so that good and poor ones are both seen."""

    def mixed(silhouette: Figure) -> Iterator[Pieces]:
        (run,) = imitations(silhouette, as_set("tangram"), True, 1, copying=silhouette in icons)
        found = [draft.pieces for draft in run.drafts(EFFORT, KEPT)]
        return chain(found[:1], random.Random(0).sample(found[1:], len(found[1:])))

    return [*islice(filter(None, chain(*zip_longest(*map(mixed, drawn + icons)))), DRAFTS)]


def distilled(seen: Any, odds: Any) -> dict[str, Any]:
    """`seen` has the traits of some drafts, and `odds` the model's row for each."""
    centre = seen.mean(axis=(0, 1))
    spread = (seen - centre).reshape(-1, len(centre))
    axes = np.linalg.eigh(spread.T @ spread)[1][:, -AXES:]
    chosen = np.random.default_rng(0).permutation(len(odds))[:LANDMARKS]
    marks = (seen[0, chosen] - centre) @ axes
    learnt = {"centre": centre, "axes": axes, "landmarks": marks / np.linalg.norm(marks, axis=1)[:, None]}
    near = nearness(seen, learnt).astype(float)
    caution = RIDGE * near[chosen] + JITTER * np.eye(len(chosen))
    weights = np.linalg.solve(near.T @ near + caution, near.T @ (odds - odds.mean(axis=0)))
    tastes = np.linalg.svd(near @ weights, full_matrices=False)[2][:RANK]
    return learnt | {"weights": weights @ tastes.T, "tastes": tastes}
