import math

import pytest
from shapes import BOXED, MOVES, rectangle, same_arrangement

from tansmith import Figure, PieceSet, count, solve, verify
from tansmith.model.sets import SET_NAMES, as_set

# Corners, then answers and distinct answers, as an exact-cover search on the grid of half squares finds.
CONVEX = [
    ([(0, 0), (4, 0), (4, 4)], "tangram", 12, 6),
    ([(0, 0), (4, 0), (4, 4)], "chie-no-ita", 42, 21),
    ([(0, 0), (4, 0), (4, 4)], "pythagoras", 2, 1),
    ([(0, 0), (4, 0), (4, 4)], "regulus", 2, 1),
    ([(0, 0), (4, 0), (4, 2), (0, 2)], "tangram", 36, 9),
    ([(0, 0), (4, 0), (4, 2), (0, 2)], "chie-no-ita", 64, 16),
    ([(0, 0), (4, 0), (4, 2), (0, 2)], "regulus", 0, 0),
    ([(0, 0), (4, 0), (5, 1), (3, 3)], "tangram", 12, 12),
    ([(0, 0), (2, 0), (5, 3), (5, 5)], "tangram", 0, 0),
    ([(0, 0), (2, 0), (5, 3), (5, 5)], "pythagoras", 12, 6),
    ([(2, 0), (4, 2), (2, 4), (0, 2)], "tangram", 8, 1),
]


@pytest.mark.parametrize("move", MOVES)
@pytest.mark.parametrize(("corners", "pieces", "answers", "distinct"), CONVEX)
def test_convex_figures(corners, pieces, answers, distinct, move):
    figure = Figure.from_corners(corners).moved(**move)
    result = solve(figure, pieces=pieces, all=True, exact=True)
    assert (result.count, result.distinct, len(result.answers)) == (answers, distinct, answers)
    assert result.status == ("exact" if answers else "impossible")
    assert all(verify(figure, answer, pieces=pieces) == [] for answer in result.answers[:3])


def test_the_stomachion_makes_its_square_in_536_ways():
    assert count(rectangle(12, 12), pieces="stomachion", distinct=True, timeout=None) == 536  # Cutler, 2003


def test_pentominoes_make_3_by_20_in_2_ways():
    result = solve(rectangle(20, 3), pieces="pentominoes", all=True, timeout=None)
    assert (result.count, result.distinct) == (8, 2)
    assert all(verify(result.figure, answer, pieces="pentominoes") == [] for answer in result.answers)


def test_pentominoes_make_the_square_with_a_central_hole():
    board = Figure.from_corners([(0, 0), (8, 0), (8, 8), (0, 8)], holes=[[(3, 3), (5, 3), (5, 5), (3, 5)]])
    assert count(board, pieces="pentominoes", distinct=True, timeout=None) == 65  # Scott, 1958


@pytest.mark.parametrize("name", SET_NAMES)
def test_every_built_in_set_goes_into_its_box(name):
    box = as_set(name).box
    assert box.area == pytest.approx(as_set(name).area)
    assert verify(box, solve(box, pieces=name).answers[0], pieces=name) == []


@pytest.mark.parametrize(("width", "height", "ways"), [(2, 10, 89), (4, 4, 36), (6, 6, 6728), (8, 8, None)])
def test_equal_pieces_are_interchangeable(width, height, ways):
    dominoes = PieceSet.from_polygons([("domino", [(0, 0), (2, 0), (2, 1), (0, 1)])] * (width * height // 2))
    if ways is None:  # 32 pieces, the most that a set may have
        assert solve(rectangle(width, height), pieces=dominoes).status == "exact"
    else:
        assert count(rectangle(width, height), pieces=dominoes) == ways  # Kasteleyn's formula


def test_congruent_pieces_are_equal_however_they_are_named_and_listed():
    halves = PieceSet.from_polygons([("a", [(0, 0), (2, 0), (0, 1)]), ("b", [(5, 7), (5, 5), (4, 5)])])
    result = solve(rectangle(2, 1), pieces=halves, all=True)
    assert (result.count, result.distinct) == (2, 1)
    for answer in result.answers:
        for placement, piece in zip(answer, halves.pieces, strict=True):
            assert placement.piece == piece.name
            for k in range(3):
                side = math.dist(placement.corners[k - 1], placement.corners[k])
                assert side == pytest.approx(math.dist(piece.corners[k - 1], piece.corners[k]))


def test_a_piece_does_not_straddle_a_wall_that_runs_between_its_convex_parts():
    ell = [(0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)]
    pieces = PieceSet.from_polygons([("ell", ell)])
    half, other = [(0, 0), (2, 0), (2, 1), (1, 1)], [(5, 0), (7, 0), (7, 1), (6, 1)]
    assert count(Figure.from_polygons([[half], [other]]), pieces=pieces) == 0
    assert count(Figure.from_corners(ell), pieces=pieces) == 1


def test_the_boxed_arrangement_is_an_answer_to_the_square():
    assert sum(same_arrangement(BOXED, a, 1e-9) for a in solve(rectangle(4, 4), all=True).answers) == 1
