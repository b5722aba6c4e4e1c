"""Plain words for why a figure is impossible, or why that is in doubt."""

from __future__ import annotations

import math

from tansmith._kernel import Doubt, ObstacleKind, Outcome
from tansmith.model.figure import Figure
from tansmith.model.geometry import SET_AREA, place_name
from tansmith.model.sets import PieceSet


def doubt_in(outcome: Outcome) -> str:
    error = f"the figure's error of {outcome.error:.2g} units"
    if outcome.doubt == Doubt.FINE_DETAIL:
        return f"a feature of the figure or its pieces is too near {error} to tell what fits"
    miss = f" by {outcome.near_miss:.2g} units" if outcome.near_miss else ""
    return f"an arrangement misses{miss}, which is too near {error} to tell if it is an answer"


def reason_for(outcome: Outcome, figure: Figure, piece_set: PieceSet, placed: bool, flips: bool) -> str:
    """The obstacle that the search met before trying a piece, or else that it tried them all."""
    obstacle = outcome.obstacle
    at, to = place_name(obstacle.at, figure.unit), place_name(obstacle.to, figure.unit)
    pieces = "remaining pieces" if placed else "pieces"
    degrees = f"{math.degrees(obstacle.value):.4g}°"
    match obstacle.kind:
        case ObstacleKind.CORNERS:
            total = sum(len(piece.corners) for piece in piece_set.pieces)
            return f"the outline has more corners than the pieces, which have {total}"
        case ObstacleKind.AREA:
            share = obstacle.value / SET_AREA
            return f"the part at {at} is {share:.2%} of the figure's area, and no {pieces} add up to that"
        case ObstacleKind.ANGLE:
            return f"no {pieces} can fill the corner of {degrees} at {at}"
        case ObstacleKind.SIDE:
            length = f"{obstacle.value:.4g} units long"
            return f"the side from {at} to {to} is {length}, and no sides of the {pieces} add up to that"
        case ObstacleKind.NO_FIT:
            return f"no way to fill the corner of {degrees} at {at} fits inside the figure"
    return (
        f"every way to place the {pieces}{'' if flips else ' unflipped'} was tried, and none fills the figure"
    )
