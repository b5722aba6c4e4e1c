"""Plain words for why a figure is impossible, or why that is in doubt."""

from __future__ import annotations

import math

from tansmith._kernel import Doubt, ObstacleKind, Outcome
from tansmith.model.figure import Figure
from tansmith.model.geometry import SET_AREA, place_name
from tansmith.model.remarks import remark
from tansmith.model.sets import PieceSet


def doubt_in(outcome: Outcome) -> str:
    error = f"{outcome.error:.2g}"
    if outcome.doubt == Doubt.FINE_DETAIL:
        return remark(
            "a feature of the figure or its pieces is too near the figure's error of {error} units "
            "to tell what fits",
            error=error,
        )
    if outcome.near_miss:
        return remark(
            "an arrangement misses by {miss} units, which is too near the figure's error of {error} units "
            "to tell if it is an answer",
            miss=f"{outcome.near_miss:.2g}",
            error=error,
        )
    return remark(
        "an arrangement misses, which is too near the figure's error of {error} units "
        "to tell if it is an answer",
        error=error,
    )


def reason_for(outcome: Outcome, figure: Figure, piece_set: PieceSet, placed: bool, flips: bool) -> str:
    """The obstacle that the search met before trying a piece, or else that it tried them all."""
    obstacle = outcome.obstacle
    at, to = place_name(obstacle.at, figure.unit), place_name(obstacle.to, figure.unit)
    pieces = remark("remaining pieces") if placed else remark("pieces")
    degrees = f"{math.degrees(obstacle.value):.4g}°"
    match obstacle.kind:
        case ObstacleKind.CORNERS:
            total = sum(len(piece.corners) for piece in piece_set.pieces)
            return remark("the outline has more corners than the pieces, which have {count}", count=total)
        case ObstacleKind.AREA:
            share = obstacle.value / SET_AREA
            return remark(
                "the part at {place} is {share} of the figure's area, and no {pieces} add up to that",
                place=at,
                share=f"{share:.2%}",
                pieces=pieces,
            )
        case ObstacleKind.ANGLE:
            return remark(
                "no {pieces} can fill the corner of {angle} at {place}",
                pieces=pieces,
                angle=degrees,
                place=at,
            )
        case ObstacleKind.SIDE:
            return remark(
                "the side from {start} to {end} is {length} units long, "
                "and no sides of the {pieces} add up to that",
                start=at,
                end=to,
                length=f"{obstacle.value:.4g}",
                pieces=pieces,
            )
        case ObstacleKind.NO_FIT:
            return remark(
                "no way to fill the corner of {angle} at {place} fits inside the figure",
                angle=degrees,
                place=at,
            )
    if flips:
        return remark("every way to place the {pieces} was tried, and none fills the figure", pieces=pieces)
    return remark(
        "every way to place the {pieces} unflipped was tried, and none fills the figure", pieces=pieces
    )
