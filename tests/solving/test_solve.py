import math
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from shapes import BOXED, MOVES, rectangle

from tansmith import Arrangement, Figure, IllegalError, Placement, TimeLimitError, count, grade, solve, verify

R = math.sqrt(2)


def square(x, y, side):
    return [(x, y), (x + side, y), (x + side, y + side), (x, y + side)]


def test_one_answer_comes_without_counts():
    result = solve(rectangle(4, 4, "box"))
    assert (result.name, result.status, result.fit) == ("box", "exact", 1)
    assert (result.count, result.distinct, len(result.answers)) == (None, None, 1)


@pytest.mark.parametrize("move", MOVES)
@pytest.mark.parametrize("apart", [2, 3])
def test_separate_parts_and_parts_that_meet_at_a_point(apart, move):
    # Either square takes the large triangles (2 ways), and the other the rest (8 ways).
    figure = Figure.from_polygons([[square(0, 0, 2)], [square(apart, apart, 2)]]).moved(**move)
    assert count(figure) == 2 * 2 * 8


@pytest.mark.parametrize("order", [1, -1])
def test_winding_repeats_and_collinear_corners_do_not_matter(order):
    corners = [(1, 0), (2.5, 1e-7), (4, 0), (4, 0), (4, 4), (1, 4), (0, 4), (0, 1e-6), (0, 0), (1, 0)]
    assert count(Figure.from_corners(corners[::order])) == 8


def test_a_side_of_very_many_points():
    corners = [(x / 20_000, 1e-7 * (x % 3)) for x in range(80_000)] + [(4, 0), (4, 4), (0, 4)]
    assert count(Figure.from_corners(corners)) == 8


@pytest.mark.parametrize(
    ("polygons", "words"),
    [
        ([[[(0, 0), (4, 0), (0, 3)]]], "no pieces can fill the corner of"),
        ([[square(0, 0, 1)], [square(2, 0, 3)]], "is 10.00% of the figure's area, and no pieces add up"),
        ([[[(0, 0), (5, 0), (5, 1.6), (0, 1.6)]]], "no sides of the pieces add up"),
        ([[[(0, 0), (8, 0), (8, 1), (0, 1)]]], "only 1 unit wide, and the large triangle needs 1.414"),
        ([[[(1, 0), (5, 4), (4, 5), (0, 1)]]], "every way to place the pieces was tried"),
        ([[[(math.cos(k / 50), math.sin(k / 50)) for k in range(314)]]], "more corners than the pieces"),
    ],
)
def test_an_impossible_figure_has_a_reason(polygons, words):
    result = solve(Figure.from_polygons(polygons), exact=True, all=True)
    assert (result.status, result.count, result.answers) == ("impossible", 0, ())
    assert words in result.reason


def test_without_flips_mirror_images_are_not_answers():
    result = solve(rectangle(4, 4), all=True, flips=False)
    assert (result.count, result.distinct) == (4, 1)


def test_placed_pieces_leave_only_the_symmetries_that_keep_them():
    result = solve(rectangle(4, 4), all=True, placed=Arrangement(BOXED.placements[:2]))
    assert (result.count, result.distinct) == (2, 1)


def test_a_piece_in_the_way_makes_a_figure_impossible():
    wrong = Arrangement((Placement("square", tuple(square(0, 0, R))),))
    result = solve(rectangle(4, 4), placed=wrong, exact=True)
    assert result.status == "impossible"
    assert "remaining pieces" in result.reason


def test_placed_pieces_must_be_legal():
    with pytest.raises(IllegalError, match="square sticks out"):
        solve(rectangle(4, 4), placed=Arrangement((Placement("square", tuple(square(-0.5, 0, R))),)))


def test_running_out_of_time_is_not_impossible():
    board = rectangle(10, 6)
    result = solve(board, pieces="pentominoes", all=True, timeout=0.05)
    assert (result.status, result.count) == ("unknown", None)
    assert "time ran out" in result.reason
    with pytest.raises(TimeLimitError):
        count(board, pieces="pentominoes", timeout=0.01)


def test_ctrl_c_stops_the_kernel_and_leaves_it_usable():
    # The timer can only fire if the search lets go of the GIL.
    threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        count(rectangle(10, 6.0005), pieces="pentominoes", timeout=None)
    result = solve(rectangle(20, 3), pieces="pentominoes")
    assert verify(result.figure, result.answers[0], pieces="pentominoes") == []


def test_threads_do_not_disturb_each_other():
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(count, [rectangle(4, 2)] * 200)) == {36}


def test_answers_past_the_limit_are_counted_but_not_listed_or_graded(monkeypatch):
    monkeypatch.setattr("tansmith.solving.exact.MOST_LISTED", 70)
    result = solve(rectangle(4, 2), all=True)
    assert (result.status, result.count, result.distinct, len(result.answers)) == ("exact", 36, 9, 10)
    assert "only the first 10" in result.reason
    assert grade(rectangle(4, 2)).status == "unknown"
