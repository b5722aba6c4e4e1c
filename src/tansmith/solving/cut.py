"""Solving by cutting.

Extend the sides at the inward corners, which cuts the figure into cells. Take out a group of cells that
has the shape of a piece. That leaves new inward corners, so cut again.
"""

from __future__ import annotations

from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from tansmith.model.arrangement import Arrangement
from tansmith.model.figure import Figure
from tansmith.model.geometry import TOLERANCE
from tansmith.model.limits import DEFAULT_TIMEOUT
from tansmith.model.result import Result
from tansmith.model.sets import PieceSet
from tansmith.solving.gap import Gap, Move
from tansmith.solving.taking import take_out

_OVERSHOOT = 10 * TOLERANCE  # so that a cut surely crosses the side where it ends
_CRUMB = 100 * TOLERANCE  # in square units: what a group may lack of its piece, or have over


def search(
    figure: Figure,
    piece_set: PieceSet,
    *,
    all: bool = False,
    flips: bool = True,
    placed: Arrangement | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Result:
    """One answer or `unknown`. The method is incomplete, so even with `all` it counts nothing."""
    stuck = "no group of cells leads on from there"
    return take_out(figure, piece_set, by_cells, stuck, flips=flips, placed=placed, timeout=timeout)


def cells_of(gap: Gap) -> NDArray[Any]:
    """The polygons that the outline and the extension lines enclose. Some may lie outside the gap."""
    ends = np.array([*gap.sides, *gap.lines])
    along = ends[:, 1] - ends[:, 0]
    along *= _OVERSHOOT / np.hypot(*along.T)[:, None]
    lines = shapely.multilinestrings(shapely.linestrings(ends + np.stack([-along, along], axis=1)))
    return shapely.get_parts(shapely.polygonize([shapely.union_all([lines], grid_size=TOLERANCE / 10)]))


def by_cells(gap: Gap) -> list[Move]:
    """The moves that cover a group of whole cells, the largest piece first, and then the fewest cells."""
    if not gap.moves:
        return []
    cells = cells_of(gap)
    areas, (x, y) = shapely.area(cells), shapely.get_coordinates(shapely.point_on_surface(cells)).T
    groups = []
    for move in gap.moves:
        piece = shapely.Polygon(move.corners)
        group = shapely.contains_xy(piece, x, y)
        if abs(areas[group].sum() - piece.area) > _CRUMB:
            continue
        # A cell that sticks out could be balanced by one that is left out.
        if shapely.covers(
            piece.buffer(_OVERSHOOT, join_style="mitre"), cells[group & (areas > _CRUMB)]
        ).all():
            groups.append((-round(piece.area, 3), int((group & (areas > _CRUMB)).sum()), move))
    return [move for *_, move in sorted(groups)]
