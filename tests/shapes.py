"""Figures and arrangements for tests, made without the search."""

import cmath
import math

import shapely
import shapely.ops

from tansmith import Arrangement, Figure, PieceSet, Placement
from tansmith.model.sets import as_set

# The tangram as it lies in its box, which is here 4 wide.
BOXED = Arrangement(
    (
        Placement("large", ((0, 0), (4, 0), (2, 2))),
        Placement("large", ((0, 4), (0, 0), (2, 2))),
        Placement("medium", ((4, 2), (4, 4), (2, 4))),
        Placement("small", ((4, 0), (4, 2), (3, 1))),
        Placement("small", ((2, 2), (3, 3), (1, 3))),
        Placement("square", ((2, 2), (3, 1), (4, 2), (3, 3))),
        Placement("parallelogram", ((1, 3), (3, 3), (2, 4), (0, 4))),
    ),
    name="square",
)
NEAR_MISSES = ("step", "lift", "tilt")
MOVES = [
    {},
    {"turn": 37.3, "shift": (-50, 8)},
    {"mirror": True, "scale": 212.5},
    {"turn": 200, "scale": 0.003},
]


def rectangle(width, height, name="rectangle"):
    return Figure.from_corners([(0, 0), (width, 0), (width, height), (0, height)], name=name)


def random_arrangement(rng, pieces="tangram", ways=("end", "end", "end", "slide", "hang")):
    """Pieces joined end to end along sides, slid along them, or hung from a point at a free angle.

    The ways "step", "lift" and "tilt" miss a join by anything from a millionth to a hundredth of a unit.
    """
    todo = list(as_set(pieces).pieces)
    rng.shuffle(todo)
    unit = as_set(pieces).unit
    rings = []
    for piece in todo:
        face = [complex(*corner) for corner in piece.corners]
        ring = face
        while rings and (ring is face or _overlaps(ring, rings, unit)):
            ring = _joined(rng, face, rng.choice(rings), rng.choice(ways), unit)
        rings.append(ring)
    return Arrangement(
        tuple(Placement(p.name, tuple((z.real, z.imag) for z in r)) for p, r in zip(todo, rings, strict=True))
    )


def _joined(rng, face, host, way, unit):
    if rng.random() < 0.5:
        face = [z.conjugate() for z in reversed(face)]
    i, j = rng.randrange(len(face)), rng.randrange(len(host))
    own, side = face[i] - face[i - 1], host[j - 1] - host[j]
    turn = cmath.rect(1, cmath.phase(side / own))
    if way not in ("slide", "hang"):
        held, place = rng.choice([(face[i - 1], host[j]), (face[i], host[j - 1])])
    else:
        along = rng.choice([0, rng.random()]) if way == "hang" else rng.random()
        held, place = face[i - 1], host[j] + side * along
    if way == "hang":
        turn *= cmath.rect(1, rng.uniform(0.05, math.pi / 2))
    if way in NEAR_MISSES:
        miss = 10 ** rng.uniform(-6, -2)
        place += miss * unit * side / abs(side) * {"step": rng.choice([1, -1]), "lift": 1j, "tilt": 0}[way]
        turn *= cmath.rect(1, miss * rng.choice([1, -1]) * (way == "tilt"))
    return [(z - held) * turn + place for z in face]


def _overlaps(ring, others, unit):
    core = shapely.Polygon([(z.real, z.imag) for z in ring]).buffer(-1e-7 * unit)
    return any(core.intersects(shapely.Polygon([(z.real, z.imag) for z in other])) for other in others)


def random_dissection(rng, cuts):
    """A set cut from a 4×4 square, as it lies there. Cuts bend, and pass close to corners to leave necks."""
    shapes = [shapely.box(0, 0, 4, 4)]
    while len(shapes) <= cuts:
        shape = max(shapes, key=lambda one: one.area * rng.random())
        bend = complex(*rng.choice(shape.exterior.coords)) + cmath.rect(
            10 ** rng.uniform(-2.7, 0.3), rng.uniform(0, 7)
        )
        line = [bend + cmath.rect(9, rng.uniform(0, 7)), bend, bend + cmath.rect(9, rng.uniform(0, 7))]
        halves = shapely.ops.split(shape, shapely.LineString([(z.real, z.imag) for z in line])).geoms
        if len(halves) == 2 and all(h.area > 0.1 and shapely.minimum_clearance(h) > 2e-3 for h in halves):
            shapes.remove(shape)
            shapes += halves
    pieces = PieceSet.from_polygons((f"p{i}", shape.exterior.coords) for i, shape in enumerate(shapes))
    return pieces, Arrangement(tuple(Placement(piece.name, piece.corners) for piece in pieces.pieces))


def rounded(figure, digits):
    """As a file with so many decimals would hold it."""
    return Figure.from_polygons(
        [[(round(x, digits), round(y, digits)) for x, y in ring] for ring in part] for part in figure.parts
    )


def same_arrangement(one, other, near):
    """Whether the same shapes lie in the same places, whatever their order."""

    def alike(a, b):
        return len(a) == len(b) and all(min(math.dist(p, q) for q in b) < near for p in a)

    return len(one) == len(other) and all(any(alike(p.corners, q.corners) for q in other) for p in one)
