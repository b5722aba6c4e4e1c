"""Figures from a picture, with no scale, threshold or colour to set. The method is in docs/pictures.md."""

from __future__ import annotations

import io
import math
from dataclasses import dataclass, replace

import cv2
import numpy as np
import shapely
from PIL import Image

from tansmith.model.errors import InputError
from tansmith.model.figure import Figure
from tansmith.model.geometry import Bounds, Point, Ring, unit_of
from tansmith.model.remarks import remark
from tansmith.model.sets import PieceSet, as_set
from tansmith.model.sighting import Sighting
from tansmith.pictures import numbers as n
from tansmith.pictures.accounting import Found
from tansmith.pictures.decoding import WORKING_PIXELS, Picture, decode, picture_of
from tansmith.pictures.finding import found_in
from tansmith.pictures.judging import Reading
from tansmith.pictures.layers import View
from tansmith.pictures.polygons import Shape, extent, parts_of

cv2.setNumThreads(1)  # figures are shared out among processes instead


@dataclass(frozen=True, repr=False)
class Backdrop:
    jpeg: bytes
    bounds: Bounds


def read_picture(data: bytes, name: str, pieces: PieceSet | None = None) -> list[Figure]:
    """The figures in a picture file, as `figures_in` gives them."""
    return figures_of(decode(data, WORKING_PIXELS), name, pieces)


def figures_in(image: Image.Image, name: str, pieces: PieceSet | None = None) -> list[Figure]:
    """The figures in an upright image of any mode, in its pixels and in reading order.

    Several are named name-1, name-2… `pieces` is the set that they are made of, if that is known.
    InputError says why there are none.
    """
    return figures_of(picture_of(image, WORKING_PIXELS), name, pieces)


def figures_of(picture: Picture, name: str, pieces: PieceSet | None = None) -> list[Figure]:
    view, piece_set = View(picture.pixels, picture.matte), pieces or as_set("tangram")
    try:
        found = _in_reading_order(found_in(view, piece_set))
        names = [name] if len(found) == 1 else [f"{name}-{k + 1}" for k in range(len(found))]
        figures = [_figure(f, own, picture, view, piece_set) for f, own in zip(found, names, strict=True)]
    except shapely.errors.GEOSException:
        raise InputError(remark("the shapes in the picture are too tangled to trace")) from None
    if not figures:
        raise InputError(_why_none(view))
    return figures


def _why_none(view: View) -> str:
    if view.grainy and np.count_nonzero(view.edges > n.BOLD * view.faintest) < n.ALL_GRAIN * view.edges.size:
        return remark("the picture is all noise or texture: no figure stands out from it")
    if np.count_nonzero(view.edges > view.faintest) < math.sqrt(n.LEAST_FIGURE):
        return remark("the picture is blank")
    return remark("the picture has marks on it, but no filled shape or closed outline to take as a figure")


def _figure(found: Found, name: str, picture: Picture, view: View, piece_set: PieceSet) -> Figure:
    backdrop = _backdrop(shapely.GeometryCollection([reading.shape for reading in found.readings]), picture)
    first, *others = (
        Figure(
            parts_of(shapely.transform(reading.shape, lambda corners: corners * picture.scale)),
            name=name,
            traced=True,
            backdrop=backdrop,
            sighting=Sighting(
                needs=reading.needs,
                refusal=found.refusal,
                piece_set=piece_set,
                pieces=_scaled(reading.pieces, picture),
                seams=() if found.refusal or found.plain else _seams(reading, view, picture),
            ),
        )
        for reading in found.readings
    )
    return replace(first, alternatives=tuple(others))


def _seams(reading: Reading, view: View, picture: Picture) -> tuple[Point, ...]:
    unit = unit_of(reading.shape.area)
    marks = view.marks_in(reading.shape.buffer(-n.WIDEST_STROKE * unit - n.SNAP * view.step, quad_segs=1))
    if len(marks) < unit / view.step:
        return ()
    across, down = picture.scale
    return tuple((z.real * across, z.imag * down) for z in marks[:: len(marks) // n.SEAM_POINTS + 1].tolist())


def _scaled(pieces: tuple[Ring, ...], picture: Picture) -> tuple[Ring, ...]:
    """In the file's pixels. Each keeps its true shape, though the two scales may differ by a hair."""
    size, scaled = math.sqrt(math.prod(picture.scale)), []
    for corners in map(np.array, pieces):
        centre = corners.mean(axis=0)
        scaled.append(tuple((x, y) for x, y in ((corners - centre) * size + centre * picture.scale).tolist()))
    return tuple(scaled)


def _backdrop(shape: Shape, picture: Picture) -> Backdrop:
    margin = n.BACKDROP_MARGIN * extent(shape)
    box = np.add(shape.bounds, (-margin, -margin, margin, margin)).round()
    left, top, right, bottom = np.clip(box, 0, picture.image.size * 2).astype(int).tolist()
    factor = math.ceil(max(right - left, bottom - top) / n.BACKDROP_SIDE)
    jpeg = io.BytesIO()
    picture.image.reduce(factor, (left, top, right, bottom)).save(jpeg, "JPEG", quality=n.BACKDROP_QUALITY)
    across, down = picture.scale
    return Backdrop(jpeg.getvalue(), (left * across, top * down, right * across, bottom * down))


def _in_reading_order(found: list[Found]) -> list[Found]:
    """Row by row from the top, and each row from the left. Rows may slope, as on a tilted page."""
    boxes = [each.readings[0].shape.bounds for each in found]
    rows: list[list[int]] = []
    for k in sorted(range(len(found)), key=lambda k: boxes[k][0] + boxes[k][2]):
        overlaps = [_level(boxes[k], boxes[row[-1]]) for row in rows]
        if max(overlaps, default=0) > n.SAME_ROW:
            rows[int(np.argmax(overlaps))].append(k)
        else:
            rows.append([k])
    rows.sort(key=lambda row: boxes[row[0]][1] + boxes[row[0]][3])
    return [found[k] for row in rows for k in row]


def _level(one: Bounds, other: Bounds) -> float:
    """The share of the shorter one's height that is level with the other."""
    (_, top, _, bottom), (_, other_top, _, other_bottom) = one, other
    return (min(bottom, other_bottom) - max(top, other_top)) / min(bottom - top, other_bottom - other_top)
