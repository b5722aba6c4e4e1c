"""The pieces that a picture shows, whether or not they make a figure."""

from __future__ import annotations

import math
from dataclasses import dataclass

import shapely

from tansmith.model.geometry import Ring, unit_of
from tansmith.model.sets import PieceSet
from tansmith.pictures import numbers as n
from tansmith.pictures.decoding import Picture
from tansmith.pictures.gathering import ANYWHERE, Group, gathered
from tansmith.pictures.layers import View
from tansmith.pictures.pieces import scale_of, with_sides
from tansmith.pictures.polygons import Shape, grown, parts_of, polygon_of, union
from tansmith.pictures.regions import Regions
from tansmith.pictures.seams import seam_width
from tansmith.pictures.survey import Survey
from tansmith.pictures.tracing import painted


@dataclass(frozen=True)
class SeenPiece:
    outline: Ring  # as it is seen, with its worn tips put back
    piece: str | None = None  # its name in the set
    corners: Ring | None = None  # the true piece, laid on it


@dataclass(frozen=True)
class PiecesSeen:
    """No more pieces than one set has. Lengths are the file's."""

    unit: float | None
    pieces: tuple[SeenPiece, ...]


def pieces_of(picture: Picture, piece_set: PieceSet | None) -> list[PiecesSeen]:
    """Each set that shows, in whole or part, the fullest first. With no set, the plain polygons as one."""
    view = View(picture.pixels, picture.matte)
    if piece_set is None:
        rings = (parts_of(shapely.transform(p, lambda xy: xy * picture.scale))[0][0] for p in _polygons(view))
        return [PiecesSeen(None, pieces)] if (pieces := tuple(map(SeenPiece, rings))) else []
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
    pieces = (
        SeenPiece(
            tuple((z.real * across, z.imag * down) for z in piece.outline),
            piece_set.pieces[piece.kind.places[0]].name,
            tuple((x * across, y * down) for x, y in piece.corners(unit)),
        )
        for piece in group
    )
    return PiecesSeen(unit * (across * down) ** 0.5, tuple(pieces))


def _polygons(view: View) -> list[Shape]:
    """Smaller regions are taken first, since a larger one that covers them is several pieces, or a page."""
    regions, least = Regions(), n.LEAST_POLYGON * view.edges.size
    regions.add(view, view.others())
    plain = (r for r in regions.all if r.stable and r.net > least and r.straight and not r.is_ground)
    shapes: list[Shape] = []
    colours = []
    for region in sorted(plain, key=lambda region: region.outer / math.log(region.layers + n.STABLE**2)):
        if region.corners <= n.MOST_POLYGON_CORNERS and (sides := with_sides(region, region.corners, False)):
            shape = polygon_of(sides[0])
            if shape.is_valid and all((shape & other).area < n.OVERLAP * other.area for other in shapes):
                shapes.append(shape)
                colours.append(region.colour)
    least = n.RIVAL * max((shape.area for shape in shapes), default=0)
    large = [k for k, shape in enumerate(shapes) if shape.area > least]
    shapes, colours = [shapes[k] for k in large], [colours[k] for k in large]
    if not (shapes := [shapes[k] for k in painted(shapes, colours, view.full)]):
        return []
    seam = seam_width(whole := union(shapes), unit_of(whole.area))
    return [grown(shape, seam / 2) for shape in shapes]
