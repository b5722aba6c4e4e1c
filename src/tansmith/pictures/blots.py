"""The polygons of a vector drawing as blots, which are those that touch, and the blots as nested groups."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from shapely import Polygon

from tansmith.files.linework import is_round
from tansmith.model.welding import parts_of
from tansmith.pictures.polygons import Shape, grown, polygons_in, union

_TOUCHING = 0.01  # of the root of a polygon's area: polygons this close are one blot
_REACH = 4  # roots of the larger blot's area: the farthest that two parts of a figure lie apart
_BAND = 0.6  # of a shape's outline: with more than this in holes, it is a line
_NEIGHBOURS = 20  # the most that one blot is paired with
_LARGEST_GROUP = 40  # blots


@dataclass(frozen=True, eq=False)
class Blot:
    members: tuple[int, ...]  # places in the list of polygons
    shape: Shape

    @cached_property
    def outer(self) -> Shape:
        """Without its holes."""
        return union(Polygon(part.exterior) for part in polygons_in(self.shape))

    @cached_property
    def area(self) -> float:
        """Of the figure that it would be, which for a line is what that goes round."""
        return float(self.outer.area if self.is_line else self.shape.area)

    @property
    def is_line(self) -> bool:
        return bool(self.shape.area < (1 - _BAND) * self.outer.area)

    @cached_property
    def is_round(self) -> bool:
        return any(is_round(part[0]) for part in parts_of(self.outer))

    @cached_property
    def is_bare(self) -> bool:
        return is_bare(self.outer)


@dataclass(frozen=True, eq=False)
class Group:
    blots: tuple[Blot, ...]
    halves: tuple[Group, ...] = ()

    @cached_property
    def area(self) -> float:
        return sum(blot.area for blot in self.blots)

    @cached_property
    def members(self) -> tuple[int, ...]:
        return tuple(sorted(i for blot in self.blots for i in blot.members))

    @property
    def is_bare(self) -> bool:
        return all(blot.is_bare for blot in self.blots)


def blots_of(shapes: Sequence[Shape], members: Iterable[int]) -> list[Blot]:
    """The blots that some of the shapes make."""
    places = [i for i in members if shapes[i].area > 0]
    if len(places) < 2:
        return [Blot((i,), shapes[i]) for i in places]
    own = np.array([shapes[i] for i in places], dtype=object)
    reach = _TOUCHING * np.sqrt(shapely.area(own))
    points = shapely.STRtree(shapely.point_on_surface(own))
    joined = shapely.get_parts(shapely.union_all(shapely.buffer(own, reach, quad_segs=1)))
    held = [some for one in joined if len(some := np.sort(points.query(one, "contains")))]
    return [Blot(tuple(places[k] for k in some), closed(list(own[some]), reach[some].min())) for some in held]


def groups_of(blots: Sequence[Blot], smallest: float) -> list[Group]:
    """Trees of groups, the largest first. A blot under `smallest` of another is not paired with it."""
    blots = sorted(blots, key=lambda blot: -blot.area)
    shapes, areas = np.array([b.shape for b in blots], dtype=object), np.array([b.area for b in blots])
    tree, boxes, links = shapely.STRtree(shapes), shapely.envelope(shapes), []
    for i, blot in enumerate(blots):
        near = tree.query(boxes[i].buffer(_REACH * math.sqrt(blot.area), quad_segs=1))
        near = near[(near > i) & (areas[near] > smallest * blot.area)]
        near = near[np.argsort(shapely.distance(boxes[i], boxes[near]))[:_NEIGHBOURS]]
        links += [
            (gap, i, j) for gap, j in zip(shapely.distance(blot.shape, shapes[near]), near, strict=True)
        ]
    groups = {blot: Group((blot,)) for blot in blots}
    for _, i, j in sorted(links):
        first, second = groups[blots[i]], groups[blots[j]]
        if first is not second and len(first.blots) + len(second.blots) <= _LARGEST_GROUP:
            both = Group(first.blots + second.blots, (first, second))
            groups |= dict.fromkeys(both.blots, both)
    return sorted(dict.fromkeys(groups.values()), key=lambda group: -group.area)


def in_reading_order(groups: Sequence[Group], y_up: bool) -> list[Group]:
    """Row by row. A group is in a row if its middle is above the foot of the row's first."""
    boxes = {group: shapely.total_bounds([blot.shape for blot in group.blots]) for group in groups}
    spans = {group: (-box[3], -box[1]) if y_up else (box[1], box[3]) for group, box in boxes.items()}
    rows: list[list[Group]] = []
    for group in sorted(groups, key=lambda group: sum(spans[group])):
        if rows and sum(spans[group]) / 2 < spans[rows[-1][0]][1]:
            rows[-1].append(group)
        else:
            rows.append([group])
    return [group for row in rows for group in sorted(row, key=lambda group: boxes[group][0])]


def closed(shapes: Sequence[Shape], crack: float) -> Shape:
    """Their union, with no cracks between them."""
    if len(shapes) == 1:
        return shapes[0]
    joined = shapely.union_all(shapely.buffer(shapes, crack, join_style="mitre", mitre_limit=4))
    return grown(joined, -crack).simplify(crack / 10).buffer(0)


def holes_of(shape: Shape) -> list[Polygon]:
    return [Polygon(ring) for part in polygons_in(shape) for ring in part.interiors]


def is_convex(shape: Shape) -> bool:
    return bool(shape.area > 0.98 * shape.convex_hull.area)


def is_bare(shape: Shape) -> bool:
    """A triangle, or a box that may lean or have round corners."""
    if not shape.area or not is_convex(shape):
        return False
    size = math.sqrt(shape.area)
    corners = shapely.get_coordinates(shape.convex_hull.simplify(size / 8))[:-1] @ (1, 1j)
    if len(corners) == 4 and abs(corners[0] - corners[1] + corners[2] - corners[3]) < size / 5:
        return True
    return len(corners) == 3 or bool(shape.area > 0.95 * shapely.oriented_envelope(shape).area)
