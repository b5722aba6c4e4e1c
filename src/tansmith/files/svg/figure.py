"""The figure that an SVG shows.

Filled shapes are the figure, less a background and less what is painted over in the ground's colour.
Where nothing is filled, the figure is what the lines enclose.
"""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tansmith.files.content import Content, arrangement_of, nested
from tansmith.files.linework import enclosed, shrunk
from tansmith.files.svg.paths import length_of
from tansmith.files.svg.tree import Tree
from tansmith.files.svg.walk import Cell, Colour, Painted, Walk
from tansmith.model.errors import InputError
from tansmith.model.figure import Figure
from tansmith.model.geometry import Bounds, Part, Ring, bounds_of, signed_area
from tansmith.model.welding import parts_of

_WHITE = (1.0, 1.0, 1.0)
_SAME_COLOUR = 0.06  # how far apart two colours may be, with 1 from black to pure red
_LETTER = 0.08  # the largest that a letter is, as a share of all that is filled
_AUTOMATIC_ID = re.compile(r"(path|rect|polygon|polyline|use|svg_|Vector|Rectangle|Polygon|XMLID_|)[-_ \d]*")


def svg_contents(data: bytes, name: str) -> list[Content]:
    tree = Tree(data)
    if tree.root.attributes.get("data-tansmith-version", "1") != "1":
        raise InputError("the drawing's format version needs a newer release of Tansmith")
    walk = Walk(tree)
    if not walk.painted:
        found = "only a picture; give the picture itself" if walk.has_picture else "no visible shapes"
        raise InputError(f"the SVG holds {found}")
    painted, ground = _without_background(walk.painted, walk.page, walk.paper or _WHITE)
    if any(shape.cell for shape in painted):
        return _sheet(painted, ground, name)
    content = _content(_without_lettering(painted), ground, name)
    if kerf := length_of(tree.root.attributes.get("data-tansmith-kerf"), 0):
        content = replace(content, polygons=shrunk(content.polygons, kerf / 2), labels=(), seams=())
    return [content]


def _without_lettering(painted: list[Painted]) -> list[Painted]:
    """Leave out text that was turned into paths: small curved shapes, and any no larger than those."""

    def extent(runs: Sequence[Ring]) -> float:
        left, top, right, bottom = bounds_of(runs)
        return max(right - left, bottom - top)

    filled = [run for shape in painted if shape.fill for run in shape.runs]
    curved = [extent([run]) for run in filled if len(run) > 30]
    small = _LETTER * extent(filled) if curved else 0
    letter = max((size for size in curved if size < small), default=0)
    if not letter:
        return painted
    letter = min(small, 1.5 * letter)
    return [s for s in painted if not s.fill or any(extent([run]) > letter for run in s.runs)] or painted


def _content(painted: Sequence[Painted], ground: Colour, name: str) -> Content:
    inked = _inked(painted, ground)
    stroked = [shape for shape in painted if shape.stroke]
    lines = [
        run for shape in [s for s in stroked if not s.dashed] or stroked for run in shape.runs if run[1:]
    ]
    polygons = [polygon for _, polygon in inked] or enclosed(lines)
    if not polygons:
        raise InputError("the shapes in the SVG have zero area")
    labels = ["" if _AUTOMATIC_ID.fullmatch(label) else label for label, _ in inked]
    pieces = [(shape.piece, shape.runs[0]) for shape in painted if shape.piece is not None]
    arrangements = [arrangement_of(pieces, name, False)] if pieces else []
    return Content(name, polygons=polygons, arrangements=arrangements, labels=labels, seams=lines)


def _sheet(painted: list[Painted], ground: Colour, name: str) -> list[Content]:
    """A figure for each cell of one of our sheets, but one for all the answers of the same figure."""
    cells: dict[Cell, list[Painted]] = {}
    for shape in painted:
        if shape.cell:
            cells.setdefault(shape.cell, []).append(shape)
    loose = [shape for shape in painted if not shape.cell]
    if loose:  # added in an editor: each belongs to the nearest figure
        boxes = {c: shapely.box(*bounds_of(r for s in shapes for r in s.runs)) for c, shapes in cells.items()}
        for shape in loose:
            box = shapely.box(*bounds_of(shape.runs))
            cells[min(boxes, key=lambda cell: boxes[cell].distance(box))].append(shape)
    contents: list[Content] = []
    key = None
    for cell, shapes in cells.items():
        content = replace(_content(shapes, ground, cell.name or name), frame=cell.frame)
        if cell.key == key and (merged := _merged(contents[-1], content)):
            contents[-1] = merged
        else:
            contents.append(content)
        key = cell.key
    return contents


def _merged(first: Content, other: Content) -> Content | None:
    """The first with the other's answer too, if they still show the same figure."""
    if first.frame is None or other.frame is None:
        return None
    over = first.frame.inverse().after(other.frame)
    figure = first.figure()
    polygons = [[over.ring(ring) for ring in part] for part in other.figure().parts]
    if (Figure.from_polygons(polygons).shape ^ figure.shape).area > 1e-3 * figure.area:
        return None
    answers = [*first.arrangements, *map(over.arrangement, other.arrangements)]
    return replace(first, outline=figure, arrangements=answers)


def _alike(one: Colour | None, other: Colour) -> bool:
    return one is not None and math.dist(one, other) < _SAME_COLOUR


def _without_background(
    painted: list[Painted], page: Bounds | None, ground: Colour
) -> tuple[list[Painted], Colour]:
    """Take off the rectangles that lie behind or round all the rest: the page, a card, a frame."""
    for shape in [shape for shape in painted[:4] + painted[4:][-1:] if not shape.cell and _is_box(shape)]:
        rest = [other for other in painted if other is not shape]
        if not rest:
            break
        box = shapely.box(*bounds_of(shape.runs))
        fills = [other for other in rest if other.fill and _has_area(other)]
        covers_page = page is not None and (box & shapely.box(*page)).area > 0.97 * shapely.box(*page).area
        surrounds = box.contains_properly(shapely.box(*bounds_of(r for o in fills or rest for r in o.runs)))
        # A rectangular figure may itself have a hole, which is a plain shape and a small one.
        cut = [run for other in fills or rest for run in other.runs]
        holed = sum(map(len, cut)) <= 12 and sum(abs(signed_area(run)) for run in cut) < 0.15 * box.area
        holed &= not covers_page or all(map(_is_box, fills or rest))
        if shape.fill is None or _alike(shape.fill, ground):
            behind = (covers_page or surrounds) and (bool(fills) or (surrounds and not holed))
            behind |= shape.fill is not None and shape.stroke is None and covers_page
            behind &= shape.fill is None or shape is painted[0]
        elif shape is not painted[0] or (all(_alike(other.fill, shape.fill) for other in fills) and fills):
            behind = False
        elif not fills:
            behind = surrounds and covers_page and not holed
        elif all(_alike(other.fill, ground) for other in fills):
            behind = (covers_page or (surrounds and len(fills) > 4)) and not holed
        else:
            behind = covers_page or surrounds
        if behind:
            painted, ground = rest, shape.fill or ground
    return painted, ground


def _is_box(shape: Painted) -> bool:
    left, top, right, bottom = bounds_of(shape.runs)
    return (
        len(shape.runs) == 1 and abs(signed_area(shape.runs[0])) > 0.97 * (right - left) * (bottom - top) > 0
    )


def _has_area(shape: Painted) -> bool:
    return any(len(set(run)) > 2 and shapely.MultiPoint(run).convex_hull.area > 0 for run in shape.runs)


def _inked(painted: Sequence[Painted], ground: Colour) -> list[tuple[str, Part]]:
    """The polygons that the fills leave showing, each with its label."""
    fills = [shape for shape in painted if shape.fill]
    # Shapes that are all of the ground's colour were meant for another ground, or show by their edges.
    if all(_alike(shape.fill, ground) for shape in fills):
        plain = not any(shape.stroke and not shape.fill for shape in painted) or len(fills) > 1
        found = [(s.label, part) for s in fills for part in _filled(s, len(fills) == 1)] if plain else []
        if len(found) > 1 and all(len(part) == 1 for _, part in found):
            polygons = nested([part[0] for _, part in found])
            if len(polygons) < len(found):
                return [("", tuple(tuple((x, y) for x, y in ring) for ring in p)) for p in polygons]
        return found
    inked: list[tuple[str, Part]] = []
    dark = not all(_alike(shape.fill, ground) or _alike(shape.fill, _WHITE) for shape in fills)
    for shape in fills:
        parts = _filled(shape, len(fills) == 1)
        if (_alike(shape.fill, ground) or (dark and _alike(shape.fill, _WHITE))) and shape.piece is None:
            eraser = _shape_of(parts)
            under = [_shape_of([part]) for _, part in inked]
            seen = not _alike(shape.fill, ground) or (shape.stroke and not _alike(shape.stroke, ground))
            if not seen or sum((eraser & one).area for one in under) > eraser.area / 2:
                inked = [
                    (label, left)
                    for (label, part), one in zip(inked, under, strict=True)
                    for left in (parts_of(one - eraser) if one.intersects(eraser) else [part])
                ]
                continue
        inked += [(shape.label, part) for part in parts if not _is_border(part, inked[-1:])]
    return inked


def _is_border(part: Part, under: Sequence[tuple[str, Part]]) -> bool:
    """Whether it is a stroke turned into a shape, which lies inside the one before and so adds nothing."""
    if len(part) == 1 or not under:
        return False
    band = _shape_of([part])
    return bool((band - _shape_of([under[0][1]])).area < 1e-3 * band.area)


def _shape_of(parts: Sequence[Part]) -> BaseGeometry:
    return shapely.union_all(
        [shapely.make_valid(shapely.Polygon(p[0], p[1:]), method="structure") for p in parts]
    )


def _filled(shape: Painted, alone: bool = False) -> list[Part]:
    """What a shape's fill covers, by its fill rule and inside its clipping paths."""
    rings = [run[:-1] if run[0] == run[-1] else run for run in shape.runs if len(set(run)) > 2]
    if len(rings) == 1 and shapely.Polygon(rings[0]).is_valid:
        parts: list[Part] = [(rings[0],)]
    else:
        parts = _wound(rings, shape.even_odd, alone)
    for clip in shape.clips:
        window, whole = _shape_of([part for one in clip for part in _filled(one)]), _shape_of(parts)
        if (whole - window).area > 1e-3 * whole.area:
            parts = list(parts_of(whole & window))
    return parts


def _wound(rings: list[Ring], even_odd: bool, alone: bool) -> list[Part]:
    lines = shapely.union_all([shapely.LineString((*ring, ring[0])) for ring in rings])
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(lines).tolist()))
    if not len(faces):
        return []
    starts = np.array([corner for ring in rings for corner in ring])
    ends = np.array([corner for ring in rings for corner in (*ring[1:], ring[0])])
    windings = []
    for point in shapely.get_coordinates(shapely.point_on_surface(faces)):
        a, b = starts - point, ends - point
        turns = np.arctan2(a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0], (a * b).sum(axis=1))
        windings.append(round(turns.sum() / math.tau))
    if alone and len(rings) == 1:
        areas = shapely.area(faces)
        lesser = min(areas[np.array(windings) * sign > 0].sum() for sign in (1, -1))
        new = set(map(tuple, shapely.get_coordinates(lines).tolist())) - set(rings[0])
        if new and lesser > 0.01 * areas.sum():
            return [(rings[0],)]  # a bow tie is a slip, which the figure will name
    kept = [face for face, turns in zip(faces, windings, strict=True) if (turns % 2 if even_odd else turns)]
    return [part for face in kept for part in parts_of(face)]
