"""The real pieces in a photo, as against what only looks like them.

A card or a screen may show the answer beside the pieces, and a gap may have the shape of the piece that
belongs there. Either would turn a no into a yes.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image
from shapely.geometry.base import BaseGeometry

from tansmith.answering import solve
from tansmith.checking.table import points_of, ring_of, table_of
from tansmith.model.arrangement import Placement
from tansmith.model.errors import InputError
from tansmith.model.geometry import projected
from tansmith.model.sets import PieceSet
from tansmith.pictures.decoding import Picture
from tansmith.pictures.figures import figures_of
from tansmith.pictures.inventory import PiecesSeen, pieces_of
from tansmith.solving.evidence import BARE

Seen = list[Placement]

_ALIKE = 0.75  # a set that is smaller than this, against another, is a picture of one
_STRAY = 1 / 3  # and a piece smaller than this, against a figure's, is some other thing
_FEWEST = 3  # fewer shapes than this may look like pieces by chance
_NEAR = 0.3  # units: a piece's neighbours are as near, and the table begins as far out
_WALLED = 0.6  # the share of a gap's outline that pieces bound
_PALE = 0.35  # a gap stands out from the table by less than this, against the pieces
_GUESSES = 12  # ways to fill an outline that shows no seams
_STRAIGHT_UNIT, _STRAIGHT_REACH = 60, 3.5  # pixels, and units round the pieces, in a straightened photo


def groups_in(photo: Picture, piece_set: PieceSet) -> list[PiecesSeen]:
    """Each set's worth of pieces, the fullest first."""
    groups = _groups(photo, piece_set)
    if groups and _FEWEST <= len(groups[0].pieces) < len(piece_set.pieces):
        groups[0] = max([groups[0], *_straightened(groups[0], photo, piece_set)], key=lambda g: len(g.pieces))
    return groups


def real_sets(groups: Sequence[PiecesSeen], size: int) -> list[Seen]:
    """The largest of the sets that mostly show, or else the most pieces that do."""
    sets = [group for group in groups if 2 * len(group.pieces) > size]
    sets = sets or [group for group in groups[:1] if len(group.pieces) >= min(_FEWEST, size)]
    largest = max((group.unit for group in sets), default=0)
    return [group.pieces for group in sets if group.unit > _ALIKE * largest]


def by_outline(photo: Picture, piece_set: PieceSet, groups: Sequence[PiecesSeen]) -> list[Seen]:
    """Ways that pieces pushed tight may lie, if one figure is all that the photo shows."""
    try:
        figure, *others = figures_of(photo, "", piece_set)
    except InputError:
        return []
    pieces = (
        _shape(piece) for group in groups if group.unit > _STRAY * figure.unit for piece in group.pieces
    )
    if others or not all(figure.shape.convex_hull.contains(piece.centroid) for piece in pieces):
        return []
    result = solve(figure, pieces=piece_set, all=True)
    if not result.healed or len(result.healed.sides) <= BARE:  # a card, or one piece, would pass as well
        return []
    guesses = (
        [replace(piece, corners=projected(piece.corners, result.perspective)) for piece in answer]
        for answer in result.answers[:_GUESSES]
    )
    return [
        guess
        for guess in guesses
        if not any(_is_gap(p, PiecesSeen(figure.unit, guess), photo) for p in guess)
    ]


def _groups(photo: Picture, piece_set: PieceSet) -> list[PiecesSeen]:
    groups = (
        group._replace(pieces=[piece for piece in group.pieces if not _is_gap(piece, group, photo)])
        for group in pieces_of(photo, piece_set)
    )
    return sorted(groups, key=lambda group: -len(group.pieces))


def _is_gap(piece: Placement, group: PiecesSeen, photo: Picture) -> bool:
    """Whether others wall it in, and it has the colour of the table, as most of them have not."""
    near, own = _NEAR * group.unit, _shape(piece)
    others = [_shape(other) for other in group.pieces if other is not piece]
    walls = shapely.union_all(shapely.buffer(others, near))
    if not others or (own.boundary & walls).length < _WALLED * own.length:
        return False
    table = _colour((walls | own).buffer(near).boundary & own.buffer(10 * near), photo)
    first, *rest = (
        np.linalg.norm(_colour(s.buffer(-near / 2).boundary, photo) - table) for s in (own, *others)
    )
    return bool(first < _PALE * np.median(rest))


def _colour(line: BaseGeometry, photo: Picture) -> NDArray[np.float64]:
    points = shapely.get_coordinates(line.segmentize(line.length / 50 or 1)) / photo.scale
    x, y = np.clip(points, 0, np.subtract(photo.image.size, 1)).astype(int).T
    return np.asarray(np.median(photo.pixels[y, x], axis=0) if len(x) else np.full(3, np.nan))


def _straightened(group: PiecesSeen, photo: Picture, piece_set: PieceSet) -> list[PiecesSeen]:
    """A steep view hides the shapes of some pieces. The others tell how steep, for a second look."""
    table = table_of(group.pieces, piece_set)
    centres = np.array([piece.centre for piece in table.pieces])
    start = complex(centres.real.min(), centres.imag.min()) - _STRAIGHT_REACH * (1 + 1j)
    width, height = (
        round((np.ptp(p) + 2 * _STRAIGHT_REACH) * _STRAIGHT_UNIT) for p in (centres.real, centres.imag)
    )

    def in_photo(pixels: NDArray[np.complex128]) -> NDArray[np.complex128]:
        return table.slant.to_photo(start + pixels / _STRAIGHT_UNIT)

    rows, columns = np.mgrid[:height, :width] + 0.5
    source = in_photo(columns + 1j * rows)
    x, y = (
        (part / scale - 0.5).astype(np.float32)
        for part, scale in zip((source.real, source.imag), photo.scale, strict=True)
    )
    pixels = cv2.remap(photo.pixels, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return [
        PiecesSeen(
            group.unit, [replace(p, corners=ring_of(in_photo(points_of(p.corners)))) for p in found.pieces]
        )
        for found in _groups(Picture(Image.fromarray(pixels), (1, 1), photo.matte), piece_set)
        if _ALIKE < found.unit / _STRAIGHT_UNIT < 1 / _ALIKE
    ]


def _shape(piece: Placement) -> BaseGeometry:
    return shapely.Polygon(piece.corners).buffer(0)
