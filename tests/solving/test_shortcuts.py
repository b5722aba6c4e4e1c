"""The searches of the grid and of the compass, against the general one."""

import random

import pytest
import shapely
from shapes import MOVES, NEAR_MISSES, random_arrangement

from tansmith import Figure, PieceSet, _kernel, solve, verify
from tansmith.model.sets import as_set, prepared


def cut_box(rng, width, height, pieces):
    """Polyominoes, some of them alike, that are grown cell by cell to fill a box."""
    cells = [(x, y) for x in range(width) for y in range(height)]
    owners = {cell: piece for piece, cell in enumerate(rng.sample(cells, pieces))}
    while len(owners) < len(cells):
        (x, y), (dx, dy) = rng.choice(list(owners)), rng.choice([(1, 0), (0, 1), (-1, 0), (0, -1)])
        if (x + dx, y + dy) in cells:
            owners.setdefault((x + dx, y + dy), owners[x, y])
    squares = [
        [shapely.box(x, y, x + 1, y + 1) for x, y in cells if owners[x, y] == p] for p in range(pieces)
    ]
    return [shapely.union_all(own) for own in squares]


def counts(figure, pieces, flips, shortcuts, fixed=()):
    outcome = _kernel.Solver(prepared(pieces, flips)).solve(
        figure.rings, 0, fixed, True, 0, True, None, shortcuts
    )
    return outcome.count, outcome.distinct


@pytest.mark.parametrize("seed", range(24))
def test_polyominoes_are_counted_alike(seed):
    rng = random.Random(seed)
    width, height = rng.choice([(4, 4), (5, 3), (5, 4), (5, 5)])
    shapes = cut_box(rng, width, height, 6)
    if seed % 3 == 0:
        shapes.pop()  # which leaves a notch, a hole or two parts
    pieces = PieceSet.from_polygons((f"p{i}", shape.exterior.coords) for i, shape in enumerate(shapes))
    figure = Figure.from_polygons([piece.corners] for piece in pieces.pieces)
    flips, fixed = seed % 2 == 0, [(0, pieces.pieces[0].corners)]
    assert counts(figure, pieces, flips, True, fixed) == counts(figure, pieces, flips, False, fixed)
    by_corners = counts(figure, pieces, flips, False)
    assert counts(figure.moved(turn=17 * seed, scale=3), pieces, flips, True) == by_corners
    assert by_corners[1] > 0


@pytest.mark.parametrize("name", ["tangram", "chie-no-ita", "pythagoras", "regulus"])
@pytest.mark.parametrize("odd", [(), ("slide",), NEAR_MISSES])
def test_sides_along_the_compass_are_counted_alike(name, odd):
    for seed in range(12):
        true = random_arrangement(random.Random(seed), name, ("end",) * 9 + odd).moved(turn=13 * seed)
        asked = true.figure(), as_set(name), seed % 3 > 0
        fixed = [
            (i, p.corners)
            for i, piece in enumerate(as_set(name).pieces)
            for p in true[:1]
            if p.piece == piece.name
        ]
        assert counts(*asked, True) == counts(*asked, False)
        assert counts(*asked[:2], True, True, fixed[:1]) == counts(*asked[:2], True, False, fixed[:1])


@pytest.mark.parametrize("move", MOVES)
def test_copies_made_by_symmetry_are_true_and_different_answers(move):
    figure = Figure.from_corners([(0, 0), (20, 0), (20, 3), (0, 3)]).moved(**move)
    answers = solve(figure, pieces=as_set("pentominoes"), all=True).answers
    assert len({frozenset(frozenset(p.corners) for p in answer) for answer in answers}) == 8
    assert all(verify(figure, answer, pieces="pentominoes") == [] for answer in answers)
