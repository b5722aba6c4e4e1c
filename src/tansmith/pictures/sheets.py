"""Which shapes make up which figure, and the order in which a sheet is read.

Shapes that all but touch are one figure. So are seven loose pieces. What is left much smaller than the
sheet's usual figure is a detached part of the nearest one.
"""

from __future__ import annotations

import math

import numpy as np
import shapely
from numpy.typing import NDArray

from tansmith.model.geometry import unit_of
from tansmith.pictures.lettering import without_words
from tansmith.pictures.polygons import (
    Shape,
    clusters,
    corner_count,
    extent,
    thickness,
    union,
)

_LEAST_FIGURE = 300  # square pixels: a unit of six
_LEAST_THICKNESS = 2.5
_CORNERS_OF_ONE = 28  # the seven pieces have 23, and a few more appear where they meet


def figures_among(shapes: list[Shape], size: tuple[int, int], photo: bool) -> list[Shape]:
    """In reading order."""
    inside = _inside(size)
    whole = max((shape.area for shape in shapes if inside.contains(shape)), default=0)
    if photo and whole > inside.area / 200:  # what runs far along the border is the table, or a thumb
        shapes = [shape for shape in shapes if (shape.boundary - inside).length < shape.length / 4]
    shapes = [shape for shape in shapes if not _is_banner(shape)] or shapes
    boldest = max(map(thickness, shapes), default=0)
    if boldest < _LEAST_THICKNESS:
        return []
    shapes = without_words([shape for shape in shapes if thickness(shape) > boldest / 9], boldest)
    if len(shapes) > 1:
        shapes = _join_loose_pieces(shapes)
        shapes = _join_parts(_join_touching(shapes))
    figures = [
        s for s in shapes if s.area >= _LEAST_FIGURE and thickness(s) > max(_LEAST_THICKNESS, extent(s) / 50)
    ]
    whole = min((figure.area for figure in figures if inside.contains(figure)), default=0)
    figures = [figure for figure in figures if figure.area > 0.7 * whole]  # the border cut the others
    if len(figures) > 1:
        straight = [figure for figure in figures if is_straight(figure)]
        if straight and (len(straight) > len(figures) / 3 or max(figures, key=thickness) in straight):
            figures = straight  # the others are logos and illustrations
        elif len(figures) > 6:
            return []
    return _in_reading_order(figures)


def figures_on_cards(cards: list[list[Shape]], rest: list[Shape], size: tuple[int, int]) -> list[Shape]:
    """In reading order, from what was found on each card and off them. A title or a blank card has none."""
    shapes = [shape for card in cards for shape in card]
    if not shapes:
        return rest
    least = float(np.median(shapely.area(shapes))) / 3
    shapes += filter(_inside(size).contains, rest)  # the others are the table
    return _in_reading_order([shape for shape in shapes if shape.area > least and is_straight(shape)])


def _inside(size: tuple[int, int]) -> Shape:
    return shapely.box(1.5, 1.5, size[0] - 1.5, size[1] - 1.5)


def _is_banner(shape: Shape) -> bool:
    """A long upright bar, perhaps with words on it."""
    left, top, right, bottom = shape.bounds
    short, long = sorted((right - left, bottom - top))
    return long > 4.2 * short and shape.area > 0.8 * short * long


def _near(shapes: list[Shape], reach: NDArray[np.float64]) -> list[list[Shape]]:
    """Clusters in which each shape has another within its reach, or is within another's."""
    a, b = shapely.STRtree(shapes).query(shapes, predicate="dwithin", distance=reach)
    return [[shapes[k] for k in cluster] for cluster in clusters(len(shapes), a, b)]


def _is_piece(shape: Shape) -> bool:
    hull = shape.convex_hull
    return shape.area > 0.88 * hull.area and corner_count(hull.simplify(math.sqrt(shape.area) / 15)) <= 5


def _join_loose_pieces(shapes: list[Shape]) -> list[Shape]:
    pieces = [shape for shape in shapes if _is_piece(shape)]
    if len(pieces) < 6:
        return shapes
    for share in (0.1, 0.2, 0.35):
        left = []
        for cluster in _near(pieces, share * np.sqrt(shapely.area(pieces))):
            areas = shapely.area(cluster)
            if len(cluster) == 7 and 2.5 * areas.min() < areas.max() < 0.4 * areas.sum():
                shapes = [shape for shape in shapes if not any(shape is piece for piece in cluster)]
                shapes.append(union(cluster))
            else:
                left += cluster
        if len(pieces := left) < 7:
            break
    return shapes


def _join_touching(shapes: list[Shape]) -> list[Shape]:
    while True:
        reach = np.maximum(0.06 * np.sqrt(shapely.area(shapes)), 2)
        near = _near(shapes, reach)
        if len(near) == len(shapes):
            return shapes
        shapes = [union(_without_marks(cluster)) for cluster in near]


def _without_marks(cluster: list[Shape]) -> list[Shape]:
    unit = unit_of(sum(shape.area for shape in cluster))
    bold = min(0.22 * unit, max(map(thickness, cluster)))
    return [shape for shape in cluster if thickness(shape) >= bold or _is_piece(shape)]


def _join_parts(shapes: list[Shape]) -> list[Shape]:
    shapes = sorted(shapes, key=lambda shape: -shape.area)
    areas = shapely.area(shapes)
    usual = float(areas[np.searchsorted(np.cumsum(areas), areas.sum() / 2)])
    shapes = [shape for shape in shapes if not _is_mark(shape, usual)]
    if _is_one_figure(shapes):
        return [union(shapes)]
    figures: list[Shape] = []
    for shape in shapes:
        share = shape.area / usual
        if (host := _embracing(shape, figures)) is not None:
            figures[host] |= shape
            continue
        if figures and share < 0.6 and corner_count(shape) <= 5 + 20 * share:
            gaps = shapely.distance(shape, figures) / unit_of(usual)
            sums = (shapely.area(figures) + shape.area) / usual
            # A figure that lacks this much is likelier to own it than one that is whole.
            host = int(np.argmin(gaps + 0.7 * (sums > 1 + share / 2)))
            if gaps[host] < 2 and (share < 0.3 or sums[host] < 1.15):
                figures[host] = figures[host] | shape
                continue
            if share < 0.15:
                continue
        figures.append(shape)
    return figures


def _embracing(shape: Shape, figures: list[Shape]) -> int | None:
    """The figure that reaches part of the way round a shape, as no neighbour on a sheet would."""
    for k in np.flatnonzero(shapely.dwithin(shape, figures, unit_of(shape.area))).tolist():
        if (figures[k].convex_hull & shape).area > shape.area / 25:
            return int(k)
    return None


def _is_mark(shape: Shape, usual: float) -> bool:
    """A numeral, a bullet or a smudge, beside figures of the usual area."""
    leeway = 0.65 if corner_count(shape) == 3 else 1  # no letter is a triangle
    if shape.area < leeway * usual / 45 or thickness(shape) < leeway * 0.2 * unit_of(usual):
        return True
    return shape.area < usual / 6 and not is_straight(shape)


def _is_one_figure(shapes: list[Shape]) -> bool:
    """Whether a few shapes are near and plain enough to be the parts of a lone figure."""
    if not 1 < len(shapes) <= 7 or sum(map(corner_count, shapes)) > _CORNERS_OF_ONE:
        return False
    areas = shapely.area(shapes)
    second, first = np.sort(areas)[-2:]
    equal = second > 0.85 * first and second > 0.4 * areas.sum()  # as a pair is, give or take a head
    reach = (0.3 if equal else 0.7) * unit_of(areas.sum())
    return len(_near(shapes, np.full(len(shapes), reach))) == 1


def is_straight(shape: Shape) -> bool:
    """Whether long straight sides make up its outline."""
    size = math.sqrt(shape.area)
    plain = shape.simplify(max(size / 80, 0.7))
    corners = int(shapely.get_num_coordinates(plain))
    if shape.area > 0.98 * shape.convex_hull.area:
        return corners <= 10 and corner_count(shape) <= 7
    return corners <= 70 and plain.length / corners > size / 5


def _in_reading_order(figures: list[Shape]) -> list[Shape]:
    """Row by row from the top, and each row from the left. Rows may slope, as on a tilted page."""
    rows: list[list[Shape]] = []
    for figure in sorted(figures, key=lambda shape: shape.bounds[0] + shape.bounds[2]):
        overlaps = [_level(figure, row[-1]) for row in rows]
        if max(overlaps, default=0) > 0.4:
            rows[int(np.argmax(overlaps))].append(figure)
        else:
            rows.append([figure])
    rows.sort(key=lambda row: row[0].bounds[1] + row[0].bounds[3])
    return [figure for row in rows for figure in row]


def _level(one: Shape, other: Shape) -> float:
    """The share of the shorter one's height that is level with the other."""
    (_, top, _, bottom), (_, other_top, _, other_bottom) = one.bounds, other.bounds
    return (min(bottom, other_bottom) - max(top, other_top)) / min(bottom - top, other_bottom - other_top)
