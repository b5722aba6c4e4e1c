"""Vector artwork that shows a figure without being it: lines saved as thin shapes, or pieces set apart."""

from __future__ import annotations

from dataclasses import replace

import shapely

from tansmith.model.figure import Figure
from tansmith.model.geometry import unit_of
from tansmith.model.welding import parts_of
from tansmith.pictures.ink import Ink
from tansmith.pictures.lines import solids_of
from tansmith.pictures.polygons import Focus, Shape, extent, polygons_in, union
from tansmith.pictures.seams import HAIRLINE, seam_width, silhouettes

_PIXELS = 1500  # across, since the tracer's measures are in pixels
_SHARP = Focus(wobble=0.5, blur=0.3)
_LINES = "the outline is a line drawing, so the figure is taken to be what its lines enclose"
_SEAMS = "the pieces are drawn apart, so the even gaps between them are taken to be seams"


def readings_of(figure: Figure) -> tuple[list[Figure], str]:
    """What the outline would be as a picture, likeliest first, and the words that say so."""
    scale = _PIXELS / extent(figure.shape)
    origin = figure.bounds[:2]
    try:
        shapes, why = _readings(shapely.transform(figure.shape, lambda corners: (corners - origin) * scale))
    except shapely.errors.GEOSException:
        return [], ""
    restored = (shapely.transform(shape, lambda corners: corners / scale + origin) for shape in shapes)
    return [replace(figure, parts=parts) for parts in map(parts_of, restored) if parts], why


def _readings(shape: Shape) -> tuple[list[Shape], str]:
    blots = polygons_in(shape)
    if sum(shapely.Polygon(ring).area for blot in blots for ring in blot.interiors) > shape.area:
        solids = solids_of(Ink(blots, _SHARP, blank=False))
        filled = union(solids.shapes)
        if filled.area > 1.5 * shape.area:
            return silhouettes(filled, solids.doubts, None, _SHARP)[: 1 + len(solids.doubts)], _LINES
    unit = unit_of(shape.area)
    if seam_width(shape, unit) > HAIRLINE * unit:
        return silhouettes(shape, [], None, _SHARP)[:2], _SEAMS  # they run to the outline, or stop at it
    return [], ""
