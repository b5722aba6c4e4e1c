"""Rough figures are fitted, and heal into the figure that was meant."""

import math
import random

import pytest
from shapes import BOXED, MOVES, random_arrangement, rectangle, same_arrangement
from solving.roughen import assert_fitted, pictured, shaken, typed

import tansmith
from tansmith import Arrangement, Figure, IllegalError
from tansmith.model.sets import SET_NAMES, as_set

ROOT2 = math.sqrt(2)
ROUGH_TRIANGLE = Figure.from_corners([(0, 0), (5.66, 0), (2.83, 2.81)])


@pytest.mark.parametrize("move", MOVES)
def test_corners_typed_to_two_places_heal_into_the_exact_figure(move):
    exact = Figure.from_corners([(0, 0), (2 * ROOT2, 0), (4 * ROOT2, 2 * ROOT2), (2 * ROOT2, 2 * ROOT2)])
    rough = Figure.from_corners([(0, 0), (2.83, 0), (5.66, 2.83), (2.82, 2.83)]).moved(**move)
    result = tansmith.solve(rough, all=True)
    assert_fitted(result, least=0.99)
    assert result.healed.id == exact.id
    assert result.count == len(result.answers) == tansmith.count(exact)
    assert result.reason is None


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("way", ["typed", "pictured"])
def test_figures_with_slides_holes_and_free_angles_keep_their_count(way, seed):
    exact = random_arrangement(random.Random(seed)).figure().moved(turn=17 * seed)
    rough, truth = (typed(exact, 1 / 600), exact.shape) if way == "typed" else pictured(exact.shape)
    result = tansmith.solve(rough, all=True)
    assert_fitted(result, truth, least=0.98)
    assert result.count == tansmith.count(exact)


@pytest.mark.parametrize("seed", range(8))
def test_pieces_that_overlap_and_gape_close_up(seed):
    result = tansmith.solve(shaken(BOXED, random.Random(seed), 0.012), all=True)
    assert_fitted(result)
    assert (result.count, result.distinct) == (8, 1)


def test_a_near_miss_is_not_snapped_shut():
    slid = Arrangement(BOXED[:2]).moved(shift=(-0.03, 0.03))  # along the square's diagonal, by 0.03 units
    exact = Arrangement((*slid, *BOXED[2:])).figure()
    result = tansmith.solve(typed(exact.moved(turn=10), 0.002), all=True)
    assert_fitted(result, least=0.995)
    assert len(result.healed.sides) == len(exact.sides) > 4
    assert result.count == tansmith.count(exact) != 8


def _monk(side, foot):
    hood = [(x, y + side) for x, y in [(0, 1), (0, 0), (2, 0), (2, 2), (0, 2), (1, 1)]]
    return Figure.from_polygons([[[(0, 0), (side, 0), (0, side)]], [hood], *foot])


def test_the_two_monks_each_get_their_own_answer():
    # They look alike but for the foot, which the other has as a strip 0.12 wide down its back.
    monks = _monk(3, []), _monk(2 * ROOT2, [[[(1, 0), (1, -1), (2, -1)]]])
    for monk in monks:
        figure, truth = pictured(monk.shape)
        result = tansmith.solve(figure, all=True)
        assert_fitted(result, truth, least=0.99)
        assert result.healed.id == monk.id
        assert result.count == tansmith.count(monk) > 0


@pytest.mark.parametrize("name", SET_NAMES)
def test_every_set_is_fitted(name):
    exact = random_arrangement(random.Random(3), name, ("end", "end", "end", "slide")).figure()
    figure, truth = pictured(exact.shape, 600)
    assert_fitted(tansmith.solve(figure, pieces=name), truth, pieces=name)


@pytest.mark.parametrize("name", ["t-puzzle", "stomachion", "pentominoes"])
def test_a_picture_of_a_sets_box_heals_into_the_box(name):
    box = as_set(name).box
    result = tansmith.solve(pictured(box.moved(turn=20).shape)[0], pieces=name, timeout=None)
    assert_fitted(result, least=0.99, pieces=name)
    assert result.healed.id == box.id


def test_flips_can_be_forbidden():
    exact = next(
        figure
        for figure in (random_arrangement(random.Random(seed)).figure() for seed in range(50))
        if tansmith.count(figure, flips=False) == 0
    )
    assert_fitted(tansmith.solve(typed(exact.moved(mirror=True)), flips=False), least=0.99, flips=False)
    result = tansmith.solve(typed(exact), flips=False)
    assert (result.fit or 0) < 0.99
    assert tansmith.verify(None, result.closest or result.answers[0], flips=False) == []


def test_placed_pieces_stay_where_they_are():
    every = tansmith.solve(ROUGH_TRIANGLE, all=True)
    for answer in every.answers:
        placed = Arrangement((answer[0], answer[5]))
        result = tansmith.solve(ROUGH_TRIANGLE, all=True, placed=placed)
        assert_fitted(result)
        assert all(set(placed) <= set(found) for found in result.answers)
        assert any(same_arrangement(answer, found, 0.01) for found in result.answers)
        assert result.count < every.count


def test_placed_pieces_that_stick_out_are_refused():
    answer = tansmith.solve(ROUGH_TRIANGLE).answers[0]
    with pytest.raises(IllegalError, match="sticks out"):
        tansmith.solve(ROUGH_TRIANGLE, placed=Arrangement(answer[:1]).moved(shift=(0, -2)))


def test_the_result_is_the_same_every_time():
    figure = shaken(random_arrangement(random.Random(1)), random.Random(2), 0.02)
    assert tansmith.solve(figure, all=True) == tansmith.solve(figure, all=True)


@pytest.mark.parametrize("method", ["cut", "rules"])
def test_other_methods_work_on_the_healed_outline(method):
    result = tansmith.solve(rectangle(2.83, 2.82), method=method)
    assert result.healed.id == BOXED.figure().id
    assert result.status == {"exact": "fitted"}.get(
        tansmith.solve(result.healed, method=method).status, "unknown"
    )
