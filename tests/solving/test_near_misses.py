"""The laws of "close": near misses, rounded corners and thin necks lose no answer and prove nothing false."""

import random

import pytest
from hypothesis import given, settings, strategies as st
from shapes import (
    BOXED,
    MOVES,
    NEAR_MISSES,
    random_arrangement,
    random_dissection,
    rectangle,
    rounded,
    same_arrangement,
)

from tansmith import Arrangement, Figure, count, explain, grade, make_pack, solve, verify

seeds = st.integers(0, 2**32)
turns = st.floats(0, 360)


def check_laws(figure, true, pieces="tangram"):
    """The result, once it is seen to hold the true arrangement, or to own up to its doubt."""
    result = solve(figure, pieces=pieces, all=True, exact=True)
    if result.status == "unknown":
        assert "too near the figure's error" in result.reason
        assert result.count is None
    else:
        assert result.status == "exact"
        assert any(same_arrangement(true, answer, 0.02 * figure.unit) for answer in result.answers)
        assert 0 < result.distinct <= result.count == len(result.answers)
    assert all(verify(figure, answer, pieces=pieces) == [] for answer in result.answers[-1:])
    return result


@settings(max_examples=120)
@given(seeds, turns, st.booleans())
def test_near_misses_lose_no_answer_however_the_figure_lies(seed, turn, mirror):
    true = random_arrangement(random.Random(seed), ways=("end",) * 4 + NEAR_MISSES)
    result = check_laws(true.figure(), true)
    move = {"turn": turn, "mirror": mirror, "scale": 31.7}
    other = check_laws(true.figure().moved(**move), true.moved(**move))
    assert (other.status, other.count, other.distinct) == (result.status, result.count, result.distinct)


def test_doubt_is_rare_even_among_near_misses():
    made = (random_arrangement(random.Random(seed), ways=("end",) * 4 + NEAR_MISSES) for seed in range(60))
    assert sum(solve(true.figure(), all=True, exact=True).status == "exact" for true in made) >= 56


@settings(max_examples=80)
@given(seeds, turns, st.sampled_from([3, 4, 5]))
def test_rounded_corners_lose_no_answer(seed, turn, digits):
    true = random_arrangement(random.Random(seed), ways=("end",) * 6 + ("slide", "hang", *NEAR_MISSES))
    check_laws(rounded(true.moved(turn=turn).figure(), digits), true.moved(turn=turn))


@pytest.mark.parametrize("seed", range(40))
def test_four_decimals_change_no_count(seed):
    figure = random_arrangement(random.Random(seed), ways=("end",)).figure().moved(turn=7.3 * seed)
    result = solve(rounded(figure, 4), all=True, exact=True)
    assert (result.count, result.distinct) == (count(figure), count(figure, distinct=True))


@settings(max_examples=50)
@given(seeds, st.integers(2, 7), turns)
def test_the_symmetries_of_a_cut_square_take_answers_to_answers(seed, cuts, turn):
    pieces, true = random_dissection(random.Random(seed), cuts)
    true = true.moved(shift=(-2, -2))
    result = check_laws(true.figure().moved(turn=turn), true.moved(turn=turn), pieces)
    for quarter in range(8 * (result.status == "exact")):
        image = true.moved(turn=turn + 90 * quarter, mirror=quarter > 3)
        assert any(same_arrangement(image, answer, 1e-4) for answer in result.answers)


@pytest.mark.parametrize("move", MOVES)
def test_a_step_as_small_as_two_errors_is_kept(move):
    corners = [(0, 0), (2, 0), (2, 0.0002), (4, 0.0002), (4, 2.0002), (2, 2.0002), (2, 2), (0, 2)]
    result = solve(Figure.from_corners(corners).moved(**move), all=True)
    # Two squares make the figure. One is of the large triangles, on either diagonal, and one has 8 answers.
    assert (result.status, result.count, result.distinct) == ("exact", 2 * 2 * 8, 16)


@pytest.mark.parametrize("gap", [3e-5, 1e-4, 2e-4, 3e-4, 6e-4, 2e-3, 6e-3, 1e-2])
def test_a_piece_a_hair_from_the_rest_has_an_answer(gap):
    moved = Arrangement(BOXED.placements[2:3]).moved(shift=(gap, gap))
    true = Arrangement((*BOXED[:2], *moved, *BOXED[3:]))
    assert check_laws(true.figure(), true).answers


def test_a_miss_near_the_error_is_unknown_and_a_clear_one_impossible():
    result = solve(rectangle(4, 4.002), exact=True)
    assert (result.status, result.answers) == ("unknown", ())
    assert "misses by 0.0005 units" in result.reason
    with pytest.warns(RuntimeWarning, match="too near"):
        assert count(rectangle(4, 4.002)) == 0
    assert solve(rectangle(4, 4.002)).status == "fitted"
    assert solve(rectangle(4, 4.02), exact=True).status == "impossible"


def test_a_figure_knows_the_error_of_its_last_decimal():
    figure = random_arrangement(random.Random(1)).figure().moved(turn=20)
    assert figure.error == rectangle(4, 4.002).error == 0
    assert rounded(figure, 3).error == pytest.approx(0.0005 * 2**0.5)
    assert rounded(figure, 3).moved(scale=10).error == pytest.approx(0.005 * 2**0.5)


@pytest.mark.parametrize("seed", range(4))
def test_a_rounded_outline_is_graded_explained_and_packed_as_the_true_one(seed):
    figure = random_arrangement(random.Random(seed), ways=("end",)).figure().moved(turn=11 + seed)
    rough = rounded(figure, 3)
    assert grade(rough).to_json() == grade(figure).to_json()
    assert len(explain(rough).steps) == 7
    assert make_pack([rough])[0].figure.id == figure.id
    assert solve(rough, method="rules").status == solve(figure, method="rules").status


def test_a_count_left_in_doubt_by_rounding_is_settled_by_fitting():
    rough = Figure.from_corners([(29, 52.5), (145, 262.6), (-99.6, 192), (-52.5, 29), (0, 0), (-23.5, 81.5)])
    doubted, fitted = solve(rough, all=True, exact=True), solve(rough, all=True)
    assert (doubted.status, len(doubted.answers)) == ("unknown", 1)
    assert (fitted.status, fitted.count) == ("fitted", 13)  # as before it was rounded
