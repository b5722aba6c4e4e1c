"""Vector artwork that shows a figure without being it: lines saved as thin shapes, or pieces set apart."""

from __future__ import annotations

import itertools
from dataclasses import replace

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon

from tansmith import _kernel
from tansmith.model.figure import Figure
from tansmith.model.geometry import unit_of
from tansmith.model.sets import as_set
from tansmith.model.sighting import Sighting
from tansmith.model.welding import parts_of
from tansmith.pictures.polygons import Shape, extent, grown, polygons_in, sealed, thickness, union
from tansmith.pictures.seams import seam_width
from tansmith.solving.seams import SEAM_STEP

_PIXELS = 1500  # across, since seams are measured and sides straightened as in a picture
_WOBBLE = 0.5  # pixels
_HAIRLINE = 0.02  # units: fitting closes narrower gaps by itself
_SPECK = 1 / 200  # of a figure's area
_BY_THE_OUTLINE = 0.25  # units: a line as near is no seam
_MOST_CELLS = 40
_MOST_READINGS = 4
_LINES = "the outline is a line drawing, so the figure is taken to be what its lines enclose"
_SEAMS = "the pieces are drawn apart, so the even gaps between them are taken to be seams"


def readings_of(figure: Figure) -> tuple[list[Figure], str]:
    """What the outline would be as a picture, likeliest first, and the words that say so."""
    scale = _PIXELS / extent(figure.shape)
    origin = figure.bounds[:2]
    try:
        shapes, cells, why = _readings(shapely.transform(figure.shape, lambda xy: (xy - origin) * scale))
        readings = []
        for shape in shapes:
            if parts := parts_of(shapely.transform(shape, lambda xy: xy / scale + origin)):
                seams = tuple((x, y) for x, y in (_seams(cells, shape) / scale + origin).tolist())
                readings.append(replace(figure, parts=parts, sighting=Sighting(seams=seams)))
    except shapely.errors.GEOSException:
        return [], ""
    return readings, why


def _readings(shape: Shape) -> tuple[list[Shape], list[Shape], str]:
    """The readings, the cells that their seams part them into, and why."""
    blots = polygons_in(shape)
    spaces = [Polygon(ring) for blot in blots for ring in blot.interiors]
    if (room := sum(space.area for space in spaces)) > shape.area:
        spaces = [space for space in spaces if space.area > _SPECK * room]
        if not 0 < len(spaces) <= _MOST_CELLS:
            return [], [], ""
        lines = union(blot for blot in blots if any(Polygon(r).area > _SPECK * room for r in blot.interiors))
        cells = [grown(_sharpened(space, 0), thickness(lines) / 2) for space in spaces]
        return _enclosed(cells, thickness(lines)), cells, _LINES
    unit = unit_of(shape.area)
    pieces = union(blot for blot in blots if blot.area > _SPECK * shape.area)
    if pieces.is_empty or (seam := seam_width(pieces, unit)) < _HAIRLINE * unit:
        return [], [], ""
    # The seams run to the outline, or stop at it.
    shapes = [_sharpened(sealed(pieces, 1.5 * seam + 1, growth), seam / 2) for growth in (seam / 2, 0)]
    return shapes, [grown(piece, seam / 2) for piece in polygons_in(pieces)], _SEAMS


def _seams(cells: list[Shape], shape: Shape) -> NDArray[np.float64]:
    """Places on the sides of the cells, within a shape. Both sides of a seam give some."""
    unit = unit_of(shape.area)
    outlines = [part.exterior for cell in cells for part in polygons_in(cell)]
    steps = (
        shapely.line_interpolate_point(line, np.arange(0, line.length, 2 * SEAM_STEP * unit))
        for line in outlines
    )
    places = shapely.get_coordinates([point for step in steps for point in step])
    return places[shapely.contains_xy(shape.buffer(-_BY_THE_OUTLINE * unit), *places.T)]


def _enclosed(cells: list[Shape], width: float) -> list[Shape]:
    """The figure out to the middles of the lines, with each likely choice of cells as its holes."""
    near = width / 2 + 1
    whole = sealed(union(cells), 2 * near)
    outside = union(part.exterior for part in polygons_in(whole)).buffer(near, quad_segs=1)
    side = max(6 * near, unit_of(whole.area) / 3)  # cells that share less than this meet at a point

    def shared(cell: Shape, other: Shape) -> bool:
        return any(
            line.length > side for line in shapely.get_parts(shapely.line_merge(cell.boundary & other))
        )

    def without(holes: tuple[int, ...]) -> Shape:
        gone = union(cells[k] for k in holes)
        return sealed(union(cell - gone for k, cell in enumerate(cells) if k not in holes), 2 * near)

    inner = [k for k, cell in enumerate(cells) if not cell.is_empty and not shared(cell, outside)]
    outer = [cell for k, cell in enumerate(cells) if k not in inner and not cell.is_empty]
    choices = [holes for count in range(4) for holes in itertools.combinations(inner[:10], count)]
    if any(shared(a, grown(b, near)) for a, b in itertools.combinations(outer, 2)):  # the cells are pieces
        choices.sort(key=lambda holes: _misfit([c.area for k, c in enumerate(cells) if k not in holes]))
    elif inner and outer:
        choices = [tuple(inner), *choices]
    return [without(holes) for holes in list(dict.fromkeys(choices))[:_MOST_READINGS]]


def _misfit(areas: list[float]) -> float:
    """How unlike the tangram's these areas are. It only orders guesses, so other sets lose nothing."""
    wanted = sorted(piece.area for piece in as_set("tangram").pieces)
    if len(areas) != len(wanted):
        return 0.1
    return sum(abs(a / sum(areas) - b / sum(wanted)) for a, b in zip(sorted(areas), wanted, strict=True))


def _sharpened(shape: Shape, blur: float) -> Shape:
    """With straight sides, and the corners that were rounded off put back."""
    parts = []
    for polygon in polygons_in(shape):
        wobble = max(_WOBBLE, polygon.area**0.5 / 400)
        outer, *holes = (
            _kernel.straightened_ring(shapely.get_coordinates(ring), wobble, max(blur, 0.3))
            for ring in shapely.get_rings(polygon)
        )
        if outer:
            true = [hole for hole in holes if hole and Polygon(hole).area > polygon.area / 1200]
            parts.append(shapely.make_valid(Polygon(outer, true), method="structure", keep_collapsed=False))
    return union(parts)
