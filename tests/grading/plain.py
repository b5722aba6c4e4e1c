"""What a person would draw and measure, done with shapely and none of the kernel. All is in units."""

import cmath
import math
import random
import runpy
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import shapely
from shapely import LineString, Point, Polygon
from shapes import random_arrangement

from tansmith.making.recipe import read_recipes
from tansmith.model.sets import as_set

baseline = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[2] / "bench" / "plain_grade.py")))

HAIR = 1e-5
(SWAN,) = read_recipes(
    """large2 0 on large1 2 at end; medium 0 on large2 2; small1 2 on medium 2; square 0 on small1 1
    parallelogram 3 on square 2; small2 2 on parallelogram 0 at end""",
    "swan",
)


@cache
def random_figure(seed, pieces="tangram"):
    ways = ("end",) if seed % 2 else ("end", "end", "end", "slide", "hang")
    figure = random_arrangement(random.Random(seed), pieces, ways).figure()
    return figure.moved(scale=1 / figure.unit, turn=17 * seed)


def gap_after(figure, placements):
    gap = figure.shape
    for placement in placements:
        gap -= Polygon(placement.corners).buffer(HAIR, join_style="mitre")
    return gap.simplify(10 * HAIR)


def sides(corners):
    return [LineString(pair) for pair in zip(corners, [*corners[1:], corners[0]], strict=True)]


def corners_of(gap):
    """Each corner with those before and after it, and the angle of the inside there."""
    for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(gap))):
        points = baseline.points(ring.coords[:-1])
        for k, here in enumerate(points):
            before, after = points[k - 1], points[(k + 1) % len(points)]
            yield before, here, after, cmath.phase((before - here) / (after - here)) % math.tau


def extension_lines(gap):
    room, lines = gap.buffer(20 * HAIR, join_style="mitre"), []
    for before, here, after, angle in corners_of(gap):
        for other in (before, after) if angle > math.pi + 1e-2 else ():
            far = here + 20 * (here - other) / abs(here - other)
            inside = shapely.get_parts(LineString([(here.real, here.imag), (far.real, far.imag)]) & room)
            lines.append(min(inside, key=Point(here.real, here.imag).distance))
    return lines


def shares(corners, lines):
    """How much of each side lies along the lines."""
    near = shapely.union_all(shapely.buffer(lines, 50 * HAIR))
    return [(side & near).length / side.length for side in sides(corners)]


def faces(name, pieces="tangram"):
    piece_set = as_set(pieces)
    up = [
        z / piece_set.unit
        for z in baseline.points(next(p for p in piece_set.pieces if p.name == name).corners)
    ]
    return up, [z.conjugate() for z in up]


def fits_along(gap, names, at, to, pieces="tangram"):
    """Every way to lay one of the pieces with a corner at `at` and a side towards `to`."""
    room, at, to = gap.buffer(20 * HAIR, join_style="mitre"), complex(*at), complex(*to)
    found = []
    for name in names:
        for face in faces(name, pieces):
            for k, here in enumerate(face):
                for other in (face[k - 1], face[(k + 1) % len(face)]):
                    turn = cmath.rect(1, cmath.phase((to - at) / (other - here)))
                    spot = baseline.Spot(name, [at + (z - here) * turn for z in face])
                    if room.contains(spot.shape) and not any(old.lies_on(spot.corners) for old in found):
                        found.append(spot)
    return found


def room_for(gap, name):
    """Places where a convex piece fits, lined up or not, trying every 6° and every slant of a side."""
    ends = [(here, after) for _, here, after, _ in corners_of(gap)]
    slants = {round(cmath.phase(b - a) % (math.pi / 4), 4) for a, b in ends}
    angles = [*np.radians(range(0, 360, 6)), *(s + k * math.pi / 4 for s in slants for k in range(8))]
    ends = np.array(ends)
    for face in faces(name)[: 1 + (name == "parallelogram")]:
        for angle in angles:
            # Shrunk a little, so that a tight fit leaves an area of middles and not one point.
            piece = (np.array(face) - np.mean(face)) * cmath.rect(0.999, angle)
            swept = (ends[:, :, None] - piece).reshape(len(ends), -1)
            hits = shapely.convex_hull(shapely.multipoints(np.stack([swept.real, swept.imag], axis=-1)))
            for x, y in shapely.get_coordinates(gap - shapely.union_all(hits)):
                yield list(piece + complex(x, y))
