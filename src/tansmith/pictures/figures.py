"""Figures from a picture, with no scale, threshold or colour to set.

Find the ground, take the contours of the ink on it, fill in line drawings, sort the shapes into figures,
and close each one's seams. Where a step is in doubt, the figure carries the other readings with it.
"""

from __future__ import annotations

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely
from PIL import Image, ImageFilter

from tansmith.model.errors import InputError
from tansmith.model.figure import Figure
from tansmith.model.geometry import Bounds, Part, Ring
from tansmith.model.sets import PieceSet
from tansmith.pictures.cards import by_card
from tansmith.pictures.decoding import Picture, decode, picture_of
from tansmith.pictures.ground import Ground, grounds_of
from tansmith.pictures.ink import ink_on
from tansmith.pictures.lines import solids_of
from tansmith.pictures.patches import Patches, patches_of
from tansmith.pictures.polygons import Shape, extent, polygons_in, thickness
from tansmith.pictures.seams import silhouettes
from tansmith.pictures.sheets import figures_among, figures_on_cards, is_straight

_WORKING_PIXELS = 3_200_000  # a 12-megapixel photo is traced at half its width
_BACKDROP_SIDE = 1000
_MOST_ALTERNATIVES = 4
_FIRMNESS = (1, 1 / 3, 1.8)  # if the usual ink makes no figure: with pencil too, then without ruled lines

Readings = list[Shape]  # of one figure, likeliest first


def read_picture(data: bytes, name: str, pieces: PieceSet | None = None) -> list[Figure]:
    """The figures in a picture file, as `figures_in` gives them."""
    return figures_of(decode(data, _WORKING_PIXELS), name, pieces)


def figures_in(image: Image.Image, name: str, pieces: PieceSet | None = None) -> list[Figure]:
    """The figures in an upright image of any mode, in its pixels and in reading order.

    Several are named name-1, name-2… `pieces` is the set that they are made of, if that is known.
    InputError says why there are none.
    """
    return figures_of(picture_of(image, _WORKING_PIXELS), name, pieces)


def figures_of(picture: Picture, name: str, pieces: PieceSet | None = None) -> list[Figure]:
    try:
        found = _trace(picture) or _trace(_from_afar(picture), again=True)
    except shapely.errors.GEOSException:
        raise InputError("the shapes in the picture are too tangled to trace") from None
    if not found:
        raise InputError(
            "the picture has marks on it, but no filled shape or closed outline to take as a figure"
        )
    names = [name] if len(found) == 1 else [f"{name}-{k + 1}" for k in range(len(found))]
    figures = []
    for readings, own_name in zip(found, names, strict=True):
        readings = readings[: 1 + _MOST_ALTERNATIVES]
        backdrop = _backdrop(shapely.GeometryCollection(readings), picture)
        first, *others = (
            Figure(_parts(shape, picture), name=own_name, traced=True, backdrop=backdrop)
            for shape in readings
        )
        figures.append(replace(first, alternatives=tuple(others)))
    return figures


def _from_afar(picture: Picture) -> Picture:
    """So blurred that hatching and halftone dots make a filled shape."""
    return replace(
        picture, image=picture.image.filter(ImageFilter.GaussianBlur(max(picture.image.size) / 170))
    )


def _trace(picture: Picture, again: bool = False) -> list[Readings]:
    patches = patches_of(picture.image)
    inside = shapely.box(2, 2, picture.image.width - 2, picture.image.height - 2)
    found: list[Readings] = []
    failures = []
    for ground in grounds_of(patches, picture.matte):
        try:
            figures = _figures_on(ground, picture, patches, (1,) if again else _FIRMNESS)
        except InputError as failure:
            failures.append(failure)
            continue
        if not found or (len(found) > 1 and len(figures) == 1):
            found = figures
        elif len(figures) == 1:
            found[0].insert(1, figures[0][0])
        # Several shapes that all touch the border may be the scraps of ground round one figure.
        if len(found) > 1 and any(inside.contains(readings[0]) for readings in found):
            break
    if again:  # a line of print is a filled shape from afar too
        least = max(picture.image.size) / 45
        return [readings for readings in found if thickness(readings[0]) > least and is_straight(readings[0])]
    if failures and not found:
        raise failures[0]
    return found


def _figures_on(ground: Ground, picture: Picture, patches: Patches, tries: Sequence[float]) -> list[Readings]:
    for firmness in tries:
        ink = ink_on(picture, patches, ground, firmness)
        if ink.blank and firmness == tries[0]:
            raise InputError("the picture is blank")
        cards = [solids_of(replace(ink, blots=blots)) for blots in by_card(ink.blots)]
        *found, rest = [figures_among(card.shapes, picture.image.size, ground.lit) for card in cards]
        doubts = [doubt for card in cards for doubt in card.doubts]
        figures = [
            silhouettes(shape, [d for d in doubts if d.distance(shape) < 1], picture.pixels, ink.focus)
            for shape in figures_on_cards(found, rest, picture.image.size)
        ]
        if any(figures):
            return [readings for readings in figures if readings]
    return []


def _parts(shape: Shape, picture: Picture) -> tuple[Part, ...]:
    def corners(ring: Shape) -> Ring:
        return tuple((x, y) for x, y in (shapely.get_coordinates(ring)[:-1] * picture.scale).tolist())

    polygons = polygons_in(shapely.orient_polygons(shape))
    return tuple(tuple(map(corners, shapely.get_rings(polygon))) for polygon in polygons)


@dataclass(frozen=True, repr=False)
class Backdrop:
    jpeg: bytes
    bounds: Bounds


def _backdrop(shape: Shape, picture: Picture) -> Backdrop:
    margin = extent(shape) / 8
    box = np.add(shape.bounds, (-margin, -margin, margin, margin)).round()
    left, top, right, bottom = np.clip(box, 0, picture.image.size * 2).astype(int).tolist()
    factor = math.ceil(max(right - left, bottom - top) / _BACKDROP_SIDE)
    jpeg = io.BytesIO()
    picture.image.reduce(factor, (left, top, right, bottom)).save(jpeg, "JPEG", quality=85)
    across, down = picture.scale
    return Backdrop(jpeg.getvalue(), (left * across, top * down, right * across, bottom * down))
