import json
import math
from dataclasses import replace
from statistics import mean

import pytest
from grading.plain import SWAN, baseline, random_figure
from shapes import BOXED, MOVES, rectangle

from tansmith import Figure, IllegalError, PieceSet, read, solve
from tansmith.grading.difficulty import grade, graded_numbers
from tansmith.model.sets import as_set

SQUARE, STRIP = "0,0 4,0 4,4 0,4", "0,0 90,0 90,1 0,1"


def difficulty(figure):
    return graded_numbers(figure, ["difficulty"], as_set("tangram"))["difficulty"]


def plain_spots(figure, pieces="tangram", flips=True):
    answers = solve(figure, pieces=pieces, all=True, flips=flips).answers
    spots = baseline.spots_of(figure, answers, as_set(pieces), flips)
    return spots, baseline.tempting_of(spots, answers)


@pytest.mark.parametrize(
    ("seed", "pieces"),
    [*((seed, "tangram") for seed in range(12)), (1, "chie-no-ita"), (2, "regulus"), (3, "t-puzzle")],
)
def test_spots_are_those_of_the_definition(seed, pieces):
    figure = random_figure(seed, pieces)
    spots, tempting = plain_spots(figure, pieces)
    graded = grade(figure, pieces=pieces)
    assert (graded.spots, graded.tempting) == (len(spots), len(tempting))


@pytest.mark.parametrize("flips", [True, False])
def test_the_square(flips):
    figure = rectangle(math.sqrt(8), math.sqrt(8))
    spots, tempting = plain_spots(figure, flips=flips)
    graded = grade(figure, flips=flips)
    assert (graded.answers, graded.distinct) == (8 if flips else 4, 1)
    assert (graded.spots, graded.tempting) == (len(spots), len(tempting))


def test_blind_rates_worked_out_by_hand():
    # On a strip of four cells the domino has three spots, and always leaves room. The two squares leave it
    # room in three of their six pairs of cells. With the domino second of three, it always finds a spot.
    cell, domino = [(0, 0), (1, 0), (1, 1), (0, 1)], [(0, 0), (2, 0), (2, 1), (0, 1)]
    pieces = PieceSet.from_polygons([("cell", cell), ("domino", domino), ("cell", cell)])
    graded = grade(rectangle(4, 1), pieces=pieces)
    assert (graded.answers, graded.spots, graded.tempting, graded.difficulty) == (3, 7, 0, 0)
    assert graded.blind.large_first == 1
    assert graded.blind.small_first == pytest.approx(1 / 2, abs=0.035)
    assert graded.blind.random == pytest.approx(5 / 6, abs=0.03)


@pytest.mark.parametrize("figure", [SWAN.figure(), random_figure(3), random_figure(4)])
def test_blind_rates_agree_with_a_plain_builder(figure):
    rates = baseline.blind_rates(plain_spots(figure)[0], as_set("tangram"), 2000)
    for mine, theirs in zip(vars(grade(figure).blind).values(), rates, strict=True):
        assert mine == pytest.approx(theirs, abs=0.002 + 4 * math.sqrt(theirs * (1 - theirs) / 1000))


@pytest.mark.parametrize("figure", [SWAN.figure(), rectangle(8**0.5, 8**0.5), random_figure(3)])
def test_effort_is_the_exact_mean_over_the_whole_tree(figure):
    spots = plain_spots(figure)[0]
    order = ["large", "large", "medium", "square", "parallelogram", "small", "small"]
    shapes = {id(spot): spot.shape for spot in spots}
    clear = {a: {b for b in shapes if (shapes[a] & shapes[b]).area < 1e-4} for a in shapes}

    def taken_back(free, pieces):
        """And whether the pieces can be laid at all."""
        if not pieces:
            return 0, True
        tries = [
            taken_back([b for b in free if id(b) in clear[id(a)]], pieces[1:])
            for a in free
            if a.piece == pieces[0]
        ]
        dead, live = sum(1 + n for n, won in tries if not won), [n for n, won in tries if won]
        # A dead end comes before all k live ones once in k + 1 times.
        return (dead / (len(live) + 1) + mean(live), True) if live else (dead, False)

    assert grade(figure).effort == pytest.approx(taken_back(spots, order)[0], rel=0.08, abs=0.03)


def test_the_square_is_harder_than_the_fox_though_its_difficulty_is_less():
    square, fox = grade(rectangle(4, 4)), grade(read("fox")[0])
    assert square.difficulty < fox.difficulty
    assert (square.word, square.level, fox.word, fox.level) == ("very hard", 5, "easy", 2)


@pytest.mark.parametrize("move", MOVES)
@pytest.mark.parametrize("figure", [SWAN.figure(), BOXED.figure(), random_figure(6)])
def test_the_grade_is_the_same_however_the_figure_lies(figure, move):
    assert grade(figure.moved(**move)) == grade(figure)


def test_an_outline_with_few_digits_loses_no_spots():
    figure = SWAN.figure().moved(turn=10)
    rounded = Figure.from_corners([(round(x, 5), round(y, 5)) for x, y in figure.rings[0]], name="swan")
    assert grade(rounded) == grade(figure)


def test_difficulty_rises_with_fewer_answers_and_more_tempting_spots():
    figures = [random_figure(seed) for seed in range(12)]
    grades = [grade(figure) for figure in figures]
    assert [difficulty(figure) for figure in figures] == [g.difficulty for g in grades]
    harder = [(a, b) for a in grades for b in grades if a.answers <= b.answers and a.tempting > b.tempting]
    assert harder
    assert all(a.difficulty > b.difficulty for a, b in harder)
    with pytest.raises(IllegalError):
        difficulty(rectangle(90, 1))


def test_a_rough_figure_is_graded_by_its_healed_outline():
    figure = SWAN.figure().moved(turn=10)
    rough = Figure.from_corners([(round(x, 2), round(y, 2)) for x, y in figure.rings[0]], name="swan")
    graded = grade(rough)
    assert graded.status == "fitted"
    assert replace(graded, status="exact", fit=1.0, reason=None) == grade(figure)
    assert grade(rough, exact=True).status == "impossible"


def test_time_running_out_is_unknown():
    graded = grade(rectangle(10, 6), pieces="pentominoes", timeout=0.01)
    assert (graded.status, graded.spots) == ("unknown", None)
    assert "time ran out" in graded.reason


def test_the_command_prints_a_line_a_figure_in_order(run, tmp_path):
    result = run("grade", "--json", SQUARE, STRIP, tmp_path / "missing.svg")
    square, strip, missing = result.lines
    assert result.status == 2
    assert square == json.loads(json.dumps(grade(rectangle(4, 4, "figure")).to_json()))
    assert square.keys() >= {"name", "answers", "distinct", "spots", "tempting", "difficulty", "blind"}
    assert list(square["blind"]) == ["large_first", "random", "small_first"]
    assert (strip["status"], strip["answers"], strip["difficulty"]) == ("impossible", 0, None)
    assert (missing["name"], missing["status"]) == ("missing", "error")


def test_the_command_in_words(run):
    assert "very hard, difficulty 2.8" in run("grade", SQUARE).out
    assert " 8 answers (1 distinct)" in run("grade", SQUARE).out
    result = run("grade", SQUARE, STRIP)
    assert result.status == 1
    assert "impossible" in result.out
