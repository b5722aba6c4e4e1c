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

from tansmith.formats.tracing.ink import Ink
from tansmith.formats.tracing.polygons import (
    Focus,
    Shape,
    corner_count,
    extent,
    grown,
    is_convex,
    polygons_in,
    sealed,
    straightened,
    thickness,
    union,
)
from tansmith.model.geometry import unit_of
from tansmith.model.limits import MOST_PIECES
from tansmith.model.sets import as_set

_LEAST_DRAWING = 24  # pixels across
_THINNEST_HOLE = 1.2  # pixels: JPEG leaves thinner ones beside a dark line


@dataclass
class Solids:
    shapes: list[Shape] = field(default_factory=list)
    doubts: list[Shape] = field(default_factory=list)  # each could as well be turned from figure to ground


def solids_of(ink: Ink) -> Solids:
    solids, strokes = Solids(), []
    largest = max((blot.area for blot in ink.blots), default=0)
    for blot in ink.blots:
        if _is_line(blot):
            strokes.append(blot)
        elif blot.area > largest / 2000:
            _add_solid(blot, ink.focus, solids)
    drawings = _mended(strokes, [shape for shape in solids.shapes if extent(shape) > 5 * thickness(shape)])
    marks = shapely.STRtree([*solids.shapes, *(Polygon(lines.exterior) for lines, _, _ in drawings)])
    solids.shapes = [shape for shape in solids.shapes if not _is_frame(shape, marks)]
    plain = bool(solids.shapes) and max(shape.area for shape in solids.shapes)
    outlines: list[Shape] = []
    for lines, width, inset in sorted(drawings, key=lambda drawing: -Polygon(drawing[0].exterior).area):
        whole = Polygon(lines.exterior)
        cells = _cells(lines, inset, ink.focus)
        if not cells or len(cells) > MOST_PIECES + 8 or _is_frame(lines, marks):
            continue
        beside_solids = plain > max([whole.area / 10, *(outline.area / 2 for outline in outlines)])
        if all(map(_is_box, cells)) and (beside_solids or len(cells) > 4):
            continue  # a table, a box round a caption, or one left empty for an answer
        host = next(
            (k for k, outline in enumerate(outlines) if outline.contains(whole.point_on_surface())), None
        )
        filled = _filled(cells, width, solids)
        if host is None:
            outlines.append(filled)
        else:
            outlines[host] = outlines[host].difference(filled)
    solids.shapes += outlines
    return solids


def _is_line(blot: Polygon) -> bool:
    width = thickness(blot)
    if width > extent(blot) / 16 or extent(blot) < _LEAST_DRAWING / 2:
        return False
    if width > unit_of(blot.convex_hull.area) / 5:
        return width < extent(blot) / 40
    return blot.buffer(-max(2.5 * width, 3), quad_segs=1).is_empty and (
        not blot.interiors or blot.area < 0.6 * Polygon(blot.exterior).area
    )


def _mended(strokes: list[Polygon], dashes: list[Shape]) -> list[tuple[Polygon, float, float]]:
    """Each network of lines, their width, and how far its cells lie from their middles.

    A pen skips, and a scanner loses faint lines; so lines are thickened until little of them leads nowhere.
    """
    drawings, broken = [], []
    for stroke in strokes:
        if stroke.interiors and _loose_share(stroke, thickness(stroke)) < 0.05:
            drawings.append((stroke, thickness(stroke), thickness(stroke) / 2))
        else:
            broken.append(stroke)
    if broken:
        width = thickness(shapely.MultiPolygon(broken))
        size = min(max(map(extent, broken)), 300 * width)
        for dash in dashes:
            if thickness(dash) < 1.5 * width and is_convex(dash):
                broken += polygons_in(dash)
        for network in polygons_in(union(s.simplify(0.3).buffer(size / 25, quad_segs=1) for s in broken)):
            lines = union(stroke for stroke in broken if network.intersects(stroke))
            tries = []
            for reach in (0, size / 200, size / 100, size / 50):
                thick = polygons_in(lines.buffer(reach, quad_segs=2) if reach else lines)
                loose = sum(_loose_share(part, width + 2 * reach) * part.length for part in thick)
                # Thickening blunts the corners, so it must earn its place.
                tries.append((loose / lines.length + 3 * reach / size, reach, thick))
            _, reach, thick = min(tries, key=lambda found: found[0])
            drawings += [(part, width, width / 2 + reach) for part in thick if part.interiors]
    return [drawing for drawing in drawings if extent(drawing[0]) >= _LEAST_DRAWING]


def _loose_share(lines: Polygon, width: float) -> float:
    """How much of the lines has the same cell, or the outside, on both sides."""
    faces = [Polygon(ring).simplify(0.3) for ring in lines.interiors]
    if not faces:
        return 1
    if len(faces) > 100:
        return 0
    whole = Polygon(lines.exterior).simplify(0.3)
    loose = sum(max(0, face.length - sealed(face, 2 * width + 1).length - 8 * width) for face in faces)
    cells = sealed(shapely.MultiPolygon(faces), 2 * width + 1, 2 * width)
    loose += whole.exterior.difference(cells).length
    return loose / lines.length


def _cells(lines: Polygon, inset: float, focus: Focus) -> list[Shape]:
    """The spaces between lines, out to the middles of the lines."""
    spaces = [Polygon(ring) for ring in lines.interiors]
    least = max(sum(space.area for space in spaces) / 1000, 6)
    cells = [grown(straightened(space, focus), inset) for space in spaces if space.area > least]
    return [cell for cell in cells if not cell.is_empty]


def _is_box(shape: Shape) -> bool:
    """A rectangle, perhaps with round corners or seen askew."""
    return (
        shape.area > 0.85 * shapely.oriented_envelope(shape).area
        and shape.area > 0.97 * shape.convex_hull.area
    )


def _is_frame(shape: Shape, marks: shapely.STRtree) -> bool:
    """Whether it goes round something too large to be a label, and too large or ragged to be a hole."""
    for part in polygons_in(shape):
        for ring in part.interiors:
            space = Polygon(ring)
            held = marks.geometries[marks.query(space, predicate="contains")]
            if not len(held):
                continue
            largest = max(held, key=lambda mark: mark.area)
            spread = shapely.GeometryCollection(list(held)).convex_hull.area
            whole = Polygon(part.exterior)
            if largest.area < space.area / 400 or thickness(largest) < math.sqrt(space.area) / 100:
                continue
            regular = _is_box(space) or (
                whole.area > 0.98 * whole.convex_hull.area and corner_count(whole) > 7
            )
            if (
                regular
                and len(part.interiors) != 7
                and (spread > space.area / 5 or corner_count(largest) > 8)
            ):
                return True
    return False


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
    return extent(hole) < extent(piece) / 2 and hole.area < piece.area / 8 and corner_count(hole) > 7


def _add_solid(blot: Polygon, focus: Focus, solids: Solids) -> None:
    """Add a blot less the lines that touch it, but with any white pieces that they outline."""
    if blot.interiors:
        whole = Polygon(blot.exterior)
        holes = [hole for hole in map(Polygon, blot.interiors) if thickness(hole) > _THINNEST_HOLE]
        if is_convex(whole) and blot.area > 0.85 * whole.area:
            holes = [hole for hole in holes if not _is_label(hole, whole)]
        blot = Polygon(blot.exterior, [hole.exterior for hole in holes])
    plain = blot.simplify(focus.wobble)
    radius = shapely.maximum_inscribed_circle(plain, extent(plain) / 50).length
    reach = max(radius / 9, 1.5)
    body = grown(grown(plain, -reach), reach + focus.wobble)
    lines = [
        part for part in polygons_in(plain.difference(body)) if extent(part) > max(radius / 2, 5 * reach)
    ]
    if radius < 8 or not lines:
        shapes = [straightened(blot, focus)]
    else:
        thin = shapely.MultiPolygon(lines)
        shapes = [straightened(part, focus) for part in polygons_in(blot & grown(body, -focus.wobble / 2))]
        near = thin.buffer(reach, quad_segs=1)
        if len(blot.interiors) < 12 and (blot.exterior & near).length < 0.85 * blot.exterior.length:
            cells = _cells(blot, thickness(thin) / 2, focus)
            plump = (cell for cell in cells if cell.length**2 < 35 * cell.area)
            white = [cell for cell in plump if (cell.boundary & near).length > cell.length / 6]
            shapes += white
            solids.doubts += [union(white)] if white else []
    solids.shapes += [shape for shape in shapes if not shape.is_empty]
