"""Figures and arrangements for tests, made without the search."""

import cmath
import math

import shapely

from tansmith import Arrangement, Figure, Placement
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
MOVES = [
    {},
    {"turn": 37.3, "shift": (-50, 8)},
    {"mirror": True, "scale": 212.5},
    {"turn": 200, "scale": 0.003},
]


def rectangle(width, height, name="rectangle"):
    return Figure.from_corners([(0, 0), (width, 0), (width, height), (0, height)], name=name)


def random_arrangement(rng, pieces="tangram", ways=("end", "end", "end", "slide", "hang")):
    """Pieces joined end to end along sides, slid along them, or hung from a point at a free angle."""
    todo = list(as_set(pieces).pieces)
    rng.shuffle(todo)
    unit = as_set(pieces).unit
    rings = []
    for piece in todo:
        face = [complex(*corner) for corner in piece.corners]
        ring = face
        while rings and (ring is face or not _clean(ring, rings, unit)):
            ring = _joined(rng, face, rng.choice(rings), rng.choice(ways))
        rings.append(ring)
    return Arrangement(
        tuple(Placement(p.name, tuple((z.real, z.imag) for z in r)) for p, r in zip(todo, rings, strict=True))
    )


def _joined(rng, face, host, way):
    if rng.random() < 0.5:
        face = [z.conjugate() for z in reversed(face)]
    i, j = rng.randrange(len(face)), rng.randrange(len(host))
    own, side = face[i] - face[i - 1], host[j - 1] - host[j]
    turn = cmath.rect(1, cmath.phase(side / own))
    if way == "end":
        held, place = rng.choice([(face[i - 1], host[j]), (face[i], host[j - 1])])
    else:
        along = rng.choice([0, rng.random()]) if way == "hang" else rng.random()
        held, place = face[i - 1], host[j] + side * along
    if way == "hang":
        turn *= cmath.rect(1, rng.uniform(0.05, math.pi / 2))
    return [(z - held) * turn + place for z in face]


def _clean(ring, others, unit):
    """No overlap, and no miss so near that only the tolerance would decide it."""
    new = shapely.Polygon([(z.real, z.imag) for z in ring])
    for other in others:
        old = shapely.Polygon([(z.real, z.imag) for z in other])
        if new.buffer(-1e-7 * unit).intersects(old):
            return False
        gaps = [abs(a - b) for a in ring for b in other]
        for corners, shape in ((ring, old), (other, new)):
            gaps += [shapely.Point(z.real, z.imag).distance(shape.exterior) for z in corners]
        if any(1e-9 < gap / unit < 0.005 for gap in gaps):
            return False
    return True


def same_arrangement(one, other, near):
    """Whether the same shapes lie in the same places, whatever their order."""

    def alike(a, b):
        return len(a) == len(b) and all(min(math.dist(p, q) for q in b) < near for p in a)

    return len(one) == len(other) and all(any(alike(p.corners, q.corners) for q in other) for p in one)
