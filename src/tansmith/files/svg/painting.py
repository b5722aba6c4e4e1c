"""From painted shapes to the polygons that are left showing, in time that grows with their number."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from tansmith.files.content import check_corners, nested
from tansmith.files.linework import faces_of, shape_of
from tansmith.files.svg.colours import WHITE, Colour
from tansmith.files.svg.walk import Painted, Window
from tansmith.model.geometry import Part, Ring, bounds_of
from tansmith.model.welding import check_nesting, parts_of

_NOTHING = 1e-3  # of a shape's area: a window that takes less off was meant to hold it all
_COVERS = 0.7  # the opacity at which paint hides what is under it
_MOST_ERASERS = 20  # over each polygon, on average, for which it is cut on its own


class Inked(NamedTuple):
    part: Part
    label: str = ""
    colour: Colour | None = None


def clipped(painted: Sequence[Painted], opened: dict[Window, BaseGeometry] | None = None) -> list[Painted]:
    """The shapes as their clipping paths, masks and viewports leave them."""
    opened = {} if opened is None else opened
    left = []
    for shape in painted:
        for window in shape.windows:
            if window not in opened:
                layers = [(_region(one), one.fill == WHITE) for one in clipped(window.shapes, opened)]
                opened[window] = _flattened(layers)[0]
                shapely.prepare(opened[window])
            if shape.runs and not opened[window].covers(shapely.box(*bounds_of(shape.runs))):
                shape = _through(shape, opened[window])
        left += [shape] if shape.runs else []
    return left


def _through(shape: Painted, window: BaseGeometry) -> Painted:
    whole = _region(shape) if shape.fill else shapely.Polygon()
    if whole.area:
        seen = whole & window
        if seen.area > (1 - _NOTHING) * whole.area:
            return shape
        runs = [(*ring, ring[0]) for part in parts_of(seen) for ring in part if seen.area > 1e-9 * whole.area]
        return replace(shape, runs=runs, even_odd=True)
    lines = shapely.MultiLineString([run for run in shape.runs if run[1:]])
    seen = lines & window.buffer(_NOTHING * lines.length, join_style="mitre")  # a line may run along its edge
    if seen.length > (1 - _NOTHING) * lines.length:
        return shape
    parts = [part for part in shapely.get_parts(seen) if part.length]
    return replace(
        shape, runs=[tuple(map(tuple, shapely.get_coordinates(p).tolist())) for p in parts], fill=None
    )


def inked(painted: Sequence[Painted], ground: Colour) -> list[Inked]:
    """The polygons that the fills leave showing. Paint in the ground's colour, or white, rubs out."""
    fills = [(shape, shape.fill.over(ground)) for shape in painted if shape.fill]
    if all(colour.is_like(ground) for _, colour in fills):
        return _unseen(painted)
    pale = [colour.is_like(ground) or colour.is_like(WHITE) for _, colour in fills]
    if all(pale):  # white is the ink
        pale = [colour.is_like(ground) for _, colour in fills]
    parts = [filled(shape, len(fills) == 1) for shape, _ in fills]
    under: BaseGeometry | None = None
    layers: list[Inked | BaseGeometry] = []
    for (shape, colour), own, is_pale in zip(fills, parts, pale, strict=True):
        erases = is_pale and shape.piece is None
        if erases and (not colour.is_like(ground) or (shape.stroke and not shape.stroke.is_like(ground))):
            # It can be seen in its own right, so it is a white piece unless it lies on the ink.
            if under is None:
                under = _union(
                    [part for some, white in zip(parts, pale, strict=True) if not white for part in some]
                )
                shapely.prepare(under)
            erases = _lies_on(own, under)
        if not erases:
            layers += [Inked(part, shape.label, colour) for part in own if not _is_border(part, layers[-1:])]
        elif shape.fill and shape.fill.alpha > _COVERS:
            layers.append(_union(own))
    return _erased(layers)


def _unseen(painted: Sequence[Painted]) -> list[Inked]:
    """Shapes that are all of the ground's colour were meant for another ground, or show by their edges."""
    fills = [shape for shape in painted if shape.fill]
    if len(fills) == 1 and any(shape.stroke and not shape.fill for shape in painted):
        return []
    found = [Inked(part, shape.label) for shape in fills for part in filled(shape, len(fills) == 1)]
    if len(found) > 1 and all(len(one.part) == 1 for one in found):
        polygons = nested([one.part[0] for one in found])
        if len(polygons) < len(found):
            return [Inked(tuple(tuple((x, y) for x, y in ring) for ring in p)) for p in polygons]
    return found


def _lies_on(parts: Sequence[Part], ink: BaseGeometry) -> bool:
    if not parts:
        return True
    middle = shapely.get_coordinates(shape_of(parts[0]).point_on_surface())
    points = np.vstack([middle, middle + 0.9 * (np.array(parts[0][0]) - middle)])
    return bool(shapely.contains_xy(ink, points[:, 0], points[:, 1]).mean() > 0.75)


def _is_border(part: Part, under: Sequence[Inked | BaseGeometry]) -> bool:
    """Whether it is a stroke turned into a shape, which lies inside the one before and so adds nothing."""
    if len(part) == 1 or not under or not isinstance(under[0], Inked):
        return False
    band = shape_of(part)
    thin = band.area < shapely.Polygon(part[0]).area / 2
    return bool(thin and (band - shape_of(under[0].part)).area < _NOTHING * band.area)


def _erased(layers: Sequence[Inked | BaseGeometry]) -> list[Inked]:
    """Each polygon less the erasers that come after it."""
    inks = [(place, layer) for place, layer in enumerate(layers) if isinstance(layer, Inked)]
    if len(inks) == len(layers):
        return [ink for _, ink in inks]
    erasers = shapely.STRtree([shapely.Polygon() if isinstance(layer, Inked) else layer for layer in layers])
    shapes = [shape_of(layer.part) if isinstance(layer, Inked) else layer for layer in layers]
    over, budget = [], _MOST_ERASERS * len(layers)
    for place, _ in inks:
        near = erasers.query(shapes[place])
        over.append(near[near > place])
        if (budget := budget - len(over[-1])) < 0:
            whole, _ = _flattened([(s, isinstance(x, Inked)) for s, x in zip(shapes, layers, strict=True)])
            return [Inked(part) for part in parts_of(whole)]
    left = []
    for (place, ink), later in zip(inks, over, strict=True):
        rest = shapes[place] - shapely.union_all(erasers.geometries[later]) if len(later) else shapes[place]
        untouched = rest.area > (1 - 1e-9) * shapes[place].area
        left += [ink] if untouched else [ink._replace(part=part) for part in parts_of(rest)]
    return left


def _flattened(layers: Sequence[tuple[BaseGeometry, bool]]) -> tuple[BaseGeometry, BaseGeometry]:
    """What a stack of ink (True) and erasers leaves inked, and all that it covers. Halves are done apart."""
    if len(layers) < 2:
        shape, is_ink = layers[0] if layers else (shapely.Polygon(), False)
        return shape if is_ink else shapely.Polygon(), shape
    (low, low_cover), (high, cover) = map(
        _flattened, (layers[: len(layers) // 2], layers[len(layers) // 2 :])
    )
    left = low if low.is_empty else _areas(low - cover)
    ink = high if left.is_empty else left if high.is_empty else _areas(left | high)
    check_corners(int(shapely.get_num_coordinates(ink)) // 2)
    check_nesting([ink])
    return ink, _areas(low_cover | cover)


def _areas(shape: BaseGeometry) -> BaseGeometry:
    if shape.geom_type != "GeometryCollection":
        return shape
    return shapely.MultiPolygon([p for p in shapely.get_parts(shape) if isinstance(p, shapely.Polygon)])


def _union(parts: Sequence[Part]) -> BaseGeometry:
    return shape_of(parts[0]) if len(parts) == 1 else _areas(shapely.union_all([*map(shape_of, parts)]))


def _region(shape: Painted) -> BaseGeometry:
    return _union(filled(shape))


def filled(shape: Painted, alone: bool = False) -> list[Part]:
    """What a shape's fill covers, by its fill rule."""
    rings = [run[:-1] if run[0] == run[-1] else run for run in shape.runs if len(set(run)) > 2]
    if len(rings) == 1 and shapely.Polygon(rings[0]).is_valid:
        return [(rings[0],)]
    check_nesting([shapely.Polygon(ring) for ring in rings])
    faces = faces_of([(*ring, ring[0]) for ring in rings])
    if not len(faces):
        return []
    windings = _windings(rings, shapely.point_on_surface(faces))
    if alone and len(rings) == 1:
        areas = shapely.area(faces)
        lesser = min(areas[windings * sign > 0].sum() for sign in (1, -1))
        new = set(map(tuple, shapely.get_coordinates(faces).tolist())) - set(rings[0])
        if new and lesser > 0.01 * areas.sum():
            return [(rings[0],)]  # a bow tie is a slip, which the figure will name
    kept = [
        face for face, turns in zip(faces, windings, strict=True) if (turns % 2 if shape.even_odd else turns)
    ]
    return [part for face in kept for part in parts_of(face)]


def _windings(rings: Sequence[Ring], points: Any) -> NDArray[np.int64]:
    """How many times the rings go round each point."""
    tree, places = shapely.STRtree(points), shapely.get_coordinates(points) @ (1, 1j)
    windings = np.zeros(len(places), dtype=np.int64)
    for ring in rings:
        polygon = shapely.Polygon(ring)
        if polygon.is_valid:
            windings[tree.query(polygon, "contains")] += 1 if polygon.exterior.is_ccw else -1
            continue
        corners = np.array((*ring, ring[0])) @ (1, 1j)
        for near in tree.query(polygon):
            rays = corners - places[near]
            windings[near] += round(np.angle(rays[1:] * rays[:-1].conj()).sum() / math.tau)
    return windings
