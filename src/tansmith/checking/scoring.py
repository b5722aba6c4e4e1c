"""Marks for pieces that lie only roughly where they should.

A piece's distance from a spot is the farthest that a corner of either lies from the other's outline. Pieces
are paired with each true answer's spots so that those distances have the least sum, and the answer with the
least sum is the nearest. Names of pieces play no part.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray

from tansmith.model.arrangement import Arrangement
from tansmith.model.figure import Figure
from tansmith.model.geometry import Ring

NEAR = 0.14  # units; under half of the least step between two usual places of a piece, which is 0.29


@dataclass(frozen=True)
class Score:
    """Areas are shares of the figure's, and distances are in units."""

    iou: float = 0.0
    covered: float = 0.0
    outside: float = 0.0
    overlap: float = 0.0  # what lies under another piece, counted once for each layer
    distances: tuple[float | None, ...] = ()  # for each piece of the set; None where none was laid for it


def score(figure: Figure, answers: Sequence[Arrangement], pieces: Sequence[Ring]) -> Score:
    """`answers` are the figure's true ones. With none, there are no distances."""
    outlines = np.array([shapely.Polygon(ring) for ring in pieces])
    shapes = shapely.make_valid(outlines, method="structure", keep_collapsed=False)
    laid, area = shapely.union_all(shapes), figure.area
    inside = (laid & figure.shape).area
    return Score(
        iou=inside / (area + laid.area - inside),
        covered=inside / area,
        outside=max(0, laid.area - inside) / area,
        overlap=max(0, float(shapely.area(shapes).sum()) - laid.area) / area,
        distances=_distances(outlines, answers, figure.unit) if answers else (),
    )


def _distances(
    outlines: NDArray[np.object_], answers: Sequence[Arrangement], unit: float
) -> tuple[float | None, ...]:
    from scipy.optimize import linear_sum_assignment

    spots: dict[Ring, int] = {}
    members = np.array([[spots.setdefault(p.corners, len(spots)) for p in answer] for answer in answers])
    far = shapely.hausdorff_distance(outlines[:, None], [shapely.Polygon(ring) for ring in spots]) / unit
    # No pairing beats giving each spot its nearest piece, so most answers of a large set need no trial.
    floors = np.sort(far.min(axis=0)[members])[:, : len(outlines)].sum(axis=1)
    least, nearest = math.inf, {}
    for number in np.argsort(floors, kind="stable"):
        if floors[number] >= least:
            break
        costs = far[:, members[number]]
        pieces, places = linear_sum_assignment(costs)
        if (paired := costs[pieces, places]).sum() < least:
            least, nearest = paired.sum(), dict(zip(places.tolist(), paired.tolist(), strict=True))
    return tuple(map(nearest.get, range(members.shape[1])))
