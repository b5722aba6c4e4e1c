"""How well an answer follows the seams that a picture or artwork shows."""

from __future__ import annotations

import numpy as np
import shapely

from tansmith.model.arrangement import Arrangement
from tansmith.model.figure import Figure
from tansmith.model.result import Matrix

SEAM_STEP = 0.1  # units between the points on the seams of artwork
_ON_A_SIDE = 0.12  # units
_DECORATION = 2.5  # units of line that may be an eye or a whisker


def stray_seams(figure: Figure, answer: Arrangement, perspective: Matrix | None) -> int:
    """How many of the points on a figure's seams lie on no side of a piece."""
    points = np.array([(x, y, 1) for x, y in figure.sighting.seams]).reshape(-1, 3)
    if perspective is not None:
        points = points @ np.linalg.inv(perspective).T
    sides = shapely.MultiLineString([(*placement.corners, placement.corners[0]) for placement in answer])
    near = shapely.dwithin(sides, shapely.points(points[:, :2] / points[:, 2:]), _ON_A_SIDE * figure.unit)
    return int(np.count_nonzero(~near))


def has_other_seams(artwork: Figure, answer: Arrangement) -> bool:
    """Whether it is cut up as no answer is, as a chessboard is."""
    return stray_seams(artwork, answer, None) * SEAM_STEP > _DECORATION


def nearest_first(answers: tuple[Arrangement, ...], shown: Arrangement) -> tuple[Arrangement, ...]:
    """The same answers, led by the one whose pieces lie most nearly where these do."""

    def centres(answer: Arrangement) -> list[complex]:
        return [
            sum(complex(*at) for at in placement.corners) / len(placement.corners) for placement in answer
        ]

    own = centres(shown)
    distances = [sum(min(abs(z - w) for w in own) for z in centres(answer)) for answer in answers]
    k = distances.index(min(distances))
    return (answers[k], *answers[:k], *answers[k + 1 :])
