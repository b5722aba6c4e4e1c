"""Along an answer that the search found, the checker may accept no contradiction and miss no case."""

import random

import pytest
import shapely
from shapes import random_arrangement

from tansmith import Figure, solve
from tansmith.model.sets import as_set
from tansmith.proving import checker
from tansmith.proving.certificate import heading
from tansmith.proving.exactness import exact_figure

GRID_PIECES = (
    [(0, 2, 2j)] * 2 + [(0, 2, 1 + 1j), (0, 1, 1 + 1j, 1j), (0, 1, 2 + 1j, 1 + 1j)] + [(0, 1, 1j)] * 2
)


def follow(figure, pieces, rng):
    answer = rng.choice(solve(figure, pieces=pieces, all=True, exact=True, timeout=None).answers)
    exact = exact_figure(figure, as_set(pieces))
    judge = checker.Checker(heading(exact, as_set(pieces), True))
    rings = [[[(z := exact.own(corner)).real, z.imag] for corner in piece.corners] for piece in answer]
    walls, left = judge.figure, list(judge.kinds)
    while left:
        ends = [wall[::way] for wall in walls for way in (1, -1)]
        corners = [wall for wall in ends if checker.slant(*wall, walls) is not None]
        for step in "angle", "side", "width":
            assert not any(judge.ends(step, at, walls, left) for at in rng.sample(corners, 3))
        path = [*rng.choice(walls)]
        while path.count(path[-1]) == 1:
            path.append(rng.choice([b for a, b in walls if a == path[-1]]))
        assert not judge.ends("area", path[path.index(path[-1]) : -1], walls, left)
        ((kind, piece),) = (
            (kind, piece)
            for kind, piece in judge.cases(*rng.choice(corners), walls, left)
            if any(len(ring) == len(piece) and all(judge.near(a, ring) for a, _ in piece) for ring in rings)
        )
        walls = checker.joined(walls, [side[::-1] for side in piece])
        left.remove(kind)
    assert not walls


def scattered(rng):
    """Pieces dropped on a grid where they do not overlap, which gives holes and touching parts."""
    shapes = []
    for ring in GRID_PIECES:
        while True:
            turn, shift = 1j ** rng.randrange(4), complex(rng.randrange(5), rng.randrange(5))
            shape = shapely.Polygon([((w := z * turn + shift).real, w.imag) for z in ring])
            if all((shape & other).area == 0 for other in shapes):
                break
        shapes.append(shape)
    return Figure.from_polygons([[shape.exterior.coords] for shape in shapes])


def test_scattered_pieces():
    rng = random.Random(1)
    follow(scattered(rng), "tangram", rng)


def test_slides_round_a_hole_that_touches_the_outside():
    rings = [
        [(0, 0), (2, 0), (0, 2)],
        [(3, 3), (1, 3), (3, 1)],
        [(2, 0), (3, 0), (3, 1)],
        [(0, 2), (1, 3), (0, 3)],
        [(3, 0), (4, 1), (3, 2)],
        [(1.5, -1), (2.5, -1), (2.5, 0), (1.5, 0)],
        [(0.5, 3), (1.5, 3), (2.5, 4), (1.5, 4)],
    ]
    figure = Figure.from_polygons([ring] for ring in rings)
    assert (len(figure.parts), len(figure.rings)) == (1, 2)
    follow(figure, "tangram", random.Random(2))


@pytest.mark.parametrize("pieces", ["tangram", "chie-no-ita", "t-puzzle"])
def test_pieces_joined_end_to_end(pieces):
    rng = random.Random(6)
    follow(random_arrangement(rng, pieces, ["end"]).figure(), pieces, rng)
