"""The pieces that a picture shows, whether or not they make a figure."""

from __future__ import annotations

from typing import NamedTuple

import shapely

from tansmith.model.arrangement import Placement
from tansmith.model.sets import PieceSet
from tansmith.pictures import numbers as n
from tansmith.pictures.decoding import Picture
from tansmith.pictures.gathering import ANYWHERE, Group, gathered
from tansmith.pictures.layers import View
from tansmith.pictures.pieces import scale_of
from tansmith.pictures.survey import Survey
from tansmith.pictures.tracing import painted


class PiecesSeen(NamedTuple):
    """No more pieces than one set has. Lengths are the file's."""

    unit: float
    pieces: list[Placement]  # each as it is seen, with its worn tips put back


def pieces_of(picture: Picture, piece_set: PieceSet) -> list[PiecesSeen]:
    """Each set that shows, in whole or part, the fullest first."""
    view = View(picture.pixels, picture.matte)
    survey = Survey(piece_set)
    survey.look(view, view.others())
    survey.complete()
    sets = [group for group in survey.groups if len(group) == survey.size]
    taken = shapely.union_all([piece.shape for group in sets for piece in group])
    rest = dict.fromkeys([p for group in survey.groups for p in group] + [p for p in survey.seen if p.stable])
    free = sorted((p for p in rest if not taken.intersects(p.shape.centroid)), key=lambda p: -p.shape.area)
    free = free[: n.MOST_LOOSE]
    kept = painted([piece.shape for piece in free], [piece.colour for piece in free], view.full)
    groups = sets + gathered([free[k] for k in kept], ANYWHERE)
    return [_named(group, piece_set, picture) for group in groups]


def _named(group: Group, piece_set: PieceSet, picture: Picture) -> PiecesSeen:
    (unit, _), (across, down) = scale_of(group), picture.scale
    pieces = [
        Placement(
            piece_set.pieces[piece.kind.places[0]].name,
            tuple((z.real * across, z.imag * down) for z in piece.outline),
        )
        for piece in group
    ]
    return PiecesSeen(unit * (across * down) ** 0.5, pieces)
