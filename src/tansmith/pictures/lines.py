"""Solid shapes from ink that may be lines: outlines are filled in, and frames and rules are dropped.

The lines of a drawing enclose cells. Where only the outline is drawn, a cell behind another is a hole.
Where seams are drawn too, cells are pieces, and a hole is the one that is left over.
"""

from __future__ import annotations

import itertools
import math
from dataclasses import dataclass, field

import numpy as np
import shapely
from shapely import Polygon

from tansmith.model.geometry import unit_of
from tansmith.model.limits import MOST_PIECES
from tansmith.model.sets import as_set
from tansmith.pictures.ink import Ink
from tansmith.pictures.lettering import without_words
from tansmith.pictures.mending import mended
from tansmith.pictures.polygons import (
    Focus,
    Shape,
    corner_count,
    extent,
    grown,
    is_box,
    is_convex,
    polygons_in,
    sealed,
    straightened,
    thickness,
    union,
)

_LEAST_DRAWING = 24  # pixels across
_LEAST_PIECE = 20  # square pixels
_THINNEST_HOLE = 1.2  # pixels: JPEG leaves thinner ones beside a dark line


@dataclass
class Solids:
    shapes: list[Shape] = field(default_factory=list)
    doubts: list[Shape] = field(default_factory=list)  # each could as well be turned from figure to ground


def solids_of(ink: Ink) -> Solids:
    solids, lines, scraps = Solids(), [], []
    largest = max((blot.area for blot in ink.blots), default=0)
    if max(map(extent, ink.blots), default=0) < 8:
        return solids  # only dots
    plump = max((thickness(blot) for blot in ink.blots if extent(blot) < 8 * thickness(blot)), default=0)
    for blot in without_words(ink.blots, plump):
        if _is_line(blot):
            lines.append(blot)
        elif blot.area > largest / 2000:
            scraps.append(blot)
            if blot.area > _LEAST_PIECE and thickness(blot) > min(max(plump / 10, 1.2), 3):
                _add_solid(blot, ink.focus, solids)
    drawings = [net for net in mended(lines, scraps) if net.interiors and extent(net) >= _LEAST_DRAWING]
    drawings.sort(key=lambda drawing: -Polygon(drawing.exterior).area)
    marks = shapely.STRtree([*solids.shapes, *(Polygon(drawing.exterior) for drawing in drawings)])
    solids.shapes = [shape for shape in solids.shapes if not _is_frame(shape, marks)]
    plain = max((shape.area for shape in solids.shapes), default=0)
    outlines: list[Shape] = []
    for drawing in drawings:
        whole = Polygon(drawing.exterior)
        cells = _cells(drawing, thickness(drawing) / 2, ink.focus)
        if _is_hatched(drawing):
            spacing = 3 * float(np.median([thickness(Polygon(ring)) for ring in drawing.interiors]))
            outlines.append(sealed(drawing, spacing, -thickness(drawing) / 2))
            continue
        if not cells or len(cells) > MOST_PIECES + 8 or _is_frame(drawing, marks):
            continue
        beside_solids = plain > max([whole.area / 10, *(outline.area / 2 for outline in outlines)])
        boxes = sum(map(is_box, cells))
        if boxes > max(4, len(cells) / 2) or (beside_solids and boxes == len(cells)):
            continue  # a table, a box round a caption, or one left empty for an answer
        filled = _filled(cells, thickness(drawing), solids)
        hosts = np.flatnonzero(shapely.contains(outlines, whole.point_on_surface()))
        if not hosts.size:
            outlines.append(filled)
        elif _is_straight_hole(filled):
            outlines[hosts[0]] -= filled
    # The scraps of a mended line are part of its drawing now.
    rims = shapely.MultiPolygon(drawings)
    solids.shapes = [s for s in solids.shapes if not rims.contains(s.point_on_surface())] + outlines
    return solids


def _is_hatched(drawing: Polygon) -> bool:
    """Whether it is filled with many strips, far finer than any piece."""
    if len(drawing.interiors) < 25 or (
        is_box(drawing.convex_hull) and drawing.area < drawing.convex_hull.area / 8
    ):
        return False
    strips = shapely.polygons(list(drawing.interiors))
    areas, lengths = shapely.area(strips), shapely.length(strips)
    fine = np.median(2 * areas / lengths) < unit_of(Polygon(drawing.exterior).area) / 6
    return bool(fine and np.median(lengths**2 / areas) > 40)


def _is_straight_hole(shape: Shape) -> bool:
    """And not the loop of a letter."""
    return extent(shape) > _LEAST_DRAWING or corner_count(shape) < 6


def _is_line(blot: Polygon) -> bool:
    width = thickness(blot)
    if width > extent(blot) / 16 or extent(blot) < _LEAST_DRAWING / 2:
        return False
    if width > unit_of(blot.convex_hull.area) / 5:
        return width < extent(blot) / 40
    return shapely.maximum_inscribed_circle(blot, max(width, 2)).length < max(2.5 * width, 3)


def _cells(lines: Polygon, inset: float, focus: Focus) -> list[Shape]:
    """The spaces between lines, out to the middles of the lines."""
    spaces = [Polygon(ring) for ring in lines.interiors]
    least = max(sum(space.area for space in spaces) / 1000, 6)
    cells = [grown(straightened(space, focus), inset) for space in spaces if space.area > least]
    return [cell for cell in cells if not cell.is_empty]


def _is_frame(shape: Shape, marks: shapely.STRtree) -> bool:
    """Whether it goes round something too large to be a label, and too large or ragged to be a hole."""
    for part in polygons_in(shape):
        spaces = [Polygon(ring) for ring in part.interiors]
        regular = [space for space in spaces if is_box(space) or _is_round(space)]
        if sum(space.area for space in regular) < 0.7 * sum(space.area for space in spaces):
            continue
        for space in regular:
            held = list(marks.geometries[marks.query(space, predicate="contains")])
            largest = max(held, key=lambda mark: mark.area, default=Polygon())
            if largest.area < space.area / 400 or thickness(largest) < math.sqrt(space.area) / 100:
                continue
            if shapely.GeometryCollection(held).convex_hull.area > space.area / 5:
                return True
            if corner_count(largest) > 6 and (largest.area > space.area / 25 or thickness(largest) > 8):
                return True
    return False


def _is_round(shape: Shape) -> bool:
    return shape.area > 0.98 * shape.convex_hull.area and corner_count(shape) > 8


def _filled(cells: list[Shape], width: float, solids: Solids) -> Shape:
    """The figure that the cells of one drawing make. Other choices of hole are added to the doubts."""
    near = width / 2 + 1
    whole = sealed(union(cells), 2 * near)
    outside = union(part.exterior for part in polygons_in(whole)).buffer(near, quad_segs=1)
    side = max(6 * near, unit_of(whole.area) / 3)  # cells that share less than this meet at a point

    def shared(cell: Shape, other: Shape) -> bool:
        return any(
            line.length > side for line in shapely.get_parts(shapely.line_merge(cell.boundary & other))
        )

    inner = [k for k, cell in enumerate(cells) if not shared(cell, outside)]
    outer = [cell for k, cell in enumerate(cells) if k not in inner]
    seams = any(shared(a, grown(b, near)) for a, b in itertools.combinations(outer, 2))
    choices = [holes for count in range(4) for holes in itertools.combinations(inner[:10], count)]
    if seams:
        choices.sort(key=lambda holes: _misfit([c.area for k, c in enumerate(cells) if k not in holes]))
    else:
        choices = [tuple(inner)] if outer else [()]

    def without(holes: tuple[int, ...]) -> Shape:
        return (
            sealed(union(cell for k, cell in enumerate(cells) if k not in holes), 2 * near)
            if holes
            else whole
        )

    for holes in choices[1:4]:
        solids.doubts.append(union(cells[k] for k in set(holes) ^ set(choices[0])))
    return without(choices[0])


def _misfit(areas: list[float]) -> float:
    """How unlike the tangram's these areas are. It only orders guesses, so other sets lose nothing."""
    wanted = np.sort([piece.area for piece in as_set("tangram").pieces])
    if len(areas) != len(wanted):
        return 0.1
    return float(abs(np.sort(areas) / sum(areas) - wanted / wanted.sum()).sum())


def _is_label(hole: Polygon, piece: Polygon) -> bool:
    small = extent(hole) < extent(piece) / 2 and hole.area < piece.area / 8
    return small and (hole.area < 0.6 * hole.convex_hull.area or corner_count(hole) > 7)


def _add_solid(blot: Polygon, focus: Focus, solids: Solids) -> None:
    """Add a blot less the lines that touch it, but with any white pieces that they outline."""
    if blot.interiors:
        whole = Polygon(blot.exterior)
        holes = [hole for hole in map(Polygon, blot.interiors) if thickness(hole) > _THINNEST_HOLE]
        if is_convex(whole) and blot.area > 0.85 * whole.area:
            holes = [hole for hole in holes if not _is_label(hole, whole)]
        blot = Polygon(blot.exterior, [hole.exterior for hole in holes])
    if blot.area < 200:
        solids.shapes += polygons_in(straightened(blot, focus))
        return
    plain = blot.simplify(focus.wobble)
    radius = shapely.maximum_inscribed_circle(
        shapely.MultiPolygon(polygons_in(plain)), extent(plain) / 50
    ).length
    reach = max(radius / 9, 1.5)
    body = grown(grown(plain, -reach), reach + focus.wobble)
    lines = [part for part in polygons_in(plain - body) if extent(part) > max(radius / 2, 5 * reach)]
    if radius < 8 or not lines:
        shapes = [straightened(blot, focus)]
    else:
        thin = shapely.MultiPolygon(lines)
        shapes = [straightened(part, focus) for part in polygons_in(blot & grown(body, -focus.wobble / 2))]
        near = thin.buffer(reach, quad_segs=1)
        if len(blot.interiors) < 12 and (blot.exterior & near).length < 0.85 * blot.exterior.length:
            cells = _cells(blot, thickness(thin), focus)  # to the stroke's far edge, like the painted pieces
            plump = (cell for cell in cells if cell.length**2 < 35 * cell.area)
            white = [cell for cell in plump if (cell.boundary & near).length > cell.length / 6]
            if white and (thin - grown(union(white), reach)).area < thin.area / 3:  # or they are rules
                shapes += white
                solids.doubts.append(union(white))
    solids.shapes += [shape for shape in shapes if not shape.is_empty]
