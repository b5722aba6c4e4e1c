import random
from itertools import chain

import pytest
from shapes import random_arrangement, rectangle, rounded

from tansmith import Figure, PieceSet, in_surds, read, solve
from tansmith.model.surd import ROOT_2


def twice_area(ring):
    return sum(x * y2 - y * x2 for (x, y), (x2, y2) in zip(ring, ring[1:] + ring[:1], strict=True))


def test_the_numbers_are_those_of_the_answers():
    (figure,) = read("0,0 2√2,0 2√2,2√2 0,2√2")
    result = solve(figure, all=True)
    surds = in_surds(result, timeout=None)
    assert surds.reason is None
    assert (2 * ROOT_2, 2 * ROOT_2) in surds.outline[0]
    for answer, rings in zip(result.answers, surds.answers, strict=True):
        assert [abs(twice_area(ring)) for ring in rings] == [4, 4, 2, 1, 1, 2, 2]
        numbers = [*chain(*chain(*(p.corners for p in answer)))]
        assert [*map(float, chain(*chain(*rings)))] == pytest.approx(numbers)


def test_a_typed_slide_stays_exact(run):
    slide = "1234/1001+√2/997"
    # Half of the box's square, and the other half slid along the diagonal.
    text = f"0,0 4,0 4,4 4+{slide},4+{slide} {slide},4+{slide} {slide},{slide}"
    (line,) = run("solve", text, "--surds", "--json", "--timeout", 600).lines
    assert "reason" not in line["surds"]
    assert [slide, slide] in [*chain(*line["surds"]["answers"][0])]


def test_a_rounded_or_turned_figure_says_so():
    surds = in_surds(solve(rounded(rectangle(4, 2).moved(turn=20), 5)), timeout=None)
    assert "not exact" in surds.reason
    assert "turned and scaled" in surds.reason
    assert {abs(x) for x, _ in surds.outline[0]} == {0, 4}


@pytest.mark.parametrize("way", ["slide", "hang"])
def test_a_slide_or_a_free_angle_is_outside(way):
    surds = in_surds(solve(random_arrangement(random.Random(1), ways=[way]).figure()), timeout=None)
    assert not surds.answers
    assert "outside the numbers" in surds.reason


def test_an_answer_that_misses_by_a_hair_is_not_called_exact():
    surds = in_surds(solve(read("0,0 4,0 4,2+1/100000 0,2+1/100000")[0]), timeout=None)
    assert not surds.answers
    assert "not exactly" in surds.reason


def test_an_exact_figure_may_lie_at_any_angle():
    halves = PieceSet.from_polygons([("half", [(0, 0), (1, 0), (0, 1)])] * 2)
    turned = Figure.from_corners([(0, 0), (2, 1), (1, 3), (-1, 2)])
    assert in_surds(solve(turned, pieces=halves), pieces=halves).answers


def test_text_and_tikz(run, tmp_path):
    done = run("solve", "0,0 2√2,0 2√2,2√2 0,2√2", "--surds", "-o", tmp_path / "a.tex", "--timeout", 600)
    assert "(√2, √2)" in done.out
    tikz = (tmp_path / "a.tex").read_text("utf-8")
    assert tikz.count(r"\draw") == 7
    assert "(0, {2*sqrt(2)})" in tikz
