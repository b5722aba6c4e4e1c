"""Vector artwork that is read as a picture would be: lines saved as shapes, and pieces drawn apart."""

import pytest
import shapely
from shapes import BOXED
from solving.roughen import assert_fitted, cover_of

import tansmith
from tansmith import Figure
from tansmith.model.sets import as_set
from tansmith.model.welding import parts_of
from tansmith.solving.exact import first_answers

pytestmark = pytest.mark.slow

FIGURES = ["goblet", "cat", "kite", "dachshund"]


def pieces_in_units(answer):
    return [shapely.Polygon(p.corners) for p in answer.moved(scale=1 / answer.figure().unit)]


def drawn(shapes):
    return Figure.from_polygons([part for shape in shapes for part in parts_of(shape)])


def whole(pieces):
    return shapely.union_all([piece.buffer(1e-6, join_style="mitre") for piece in pieces])


FORMS = {
    "fine lines": lambda pieces: [piece.boundary.buffer(0.01) for piece in pieces],
    "bold outline": lambda pieces: [whole(pieces).boundary.buffer(0.06, join_style="mitre")],
    "narrow gaps": lambda pieces: [piece.buffer(-0.025) for piece in pieces],
    "wide gaps": lambda pieces: [piece.buffer(-0.08) for piece in pieces],
    "gaps and round corners": lambda pieces: [piece.buffer(-0.08).buffer(0.04) for piece in pieces],
}


@pytest.mark.parametrize("name", FIGURES)
@pytest.mark.parametrize("form", FORMS)
def test_artwork_has_the_answers_of_the_figure_that_it_shows(name, form):
    exact = tansmith.solve(tansmith.read(name)[0], all=True)
    result = tansmith.solve(drawn(FORMS[form](pieces_in_units(exact.answers[0]))), all=True, timeout=None)
    assert_fitted(result, whole(pieces_in_units(exact.answers[0])), least=0.98)
    assert result.count == exact.count
    assert ("seams" if "gaps" in form else "line drawing") in result.reason


def test_the_answers_compared_with_seams_are_limited_by_steps():
    box = Figure.from_corners([(0, 0), (10, 0), (10, 6), (0, 6)])
    first, again = (first_answers(box, as_set("pentominoes")) for _ in range(2))
    assert first == again
    assert 0 < len(first) < 1000  # of 9,356
    assert len(first_answers(BOXED.figure(), as_set("tangram"))) == 8


def test_a_line_drawing_keeps_its_hole():
    ring = [(0, 0), (3, 0), (3, 3), (0, 3)]
    holed = tansmith.solve(Figure.from_corners(ring, holes=[[(1, 1), (2, 2), (1, 3)]]), all=True)
    lines = [piece.boundary.buffer(0.02) for piece in pieces_in_units(holed.answers[0])]
    result = tansmith.solve(drawn(lines), all=True)
    assert result.count == holed.count
    assert cover_of(result.answers[0]).area == pytest.approx(8, rel=0.01)


def test_exact_turns_it_off():
    apart = drawn(FORMS["wide gaps"](pieces_in_units(BOXED)))
    assert tansmith.solve(apart).status == "fitted"
    assert tansmith.solve(apart, exact=True).status == "impossible"


def test_a_drawn_circle_is_no_tangram():
    assert tansmith.solve(drawn([shapely.Point(0, 0).buffer(2).boundary.buffer(0.03)])).status == "impossible"


@pytest.mark.parametrize(("side", "gap"), [(8, 0.1), (8, 0.3), (3, 0.1)])
def test_a_grid_of_separate_squares_is_no_tangram_with_seams(side, gap):
    squares = [shapely.box(x, y, x + 1 - gap, y + 1 - gap) for x in range(side) for y in range(side)]
    assert tansmith.solve(drawn(squares)).status == "impossible"
    assert (
        tansmith.solve(drawn([shapely.union_all(shapely.buffer(shapely.boundary(squares), 0.06))])).fit
        is None
    )


@pytest.mark.parametrize("turn", range(4))
def test_the_first_answer_is_the_one_that_is_drawn(turn):
    pieces = pieces_in_units(BOXED.moved(turn=90 * turn))
    first = tansmith.solve(drawn(FORMS["narrow gaps"](pieces)), all=True).answers[0]
    for placement in first:
        assert min(shapely.Polygon(placement.corners).hausdorff_distance(piece) for piece in pieces) < 0.05


@pytest.mark.parametrize("slit", [(1.3, 1, 1.302, 4), (2, 0.5, 2.005, 4), (1.3, 0.3, 1.33, 3.7)])
def test_a_square_with_a_hairline_slit_is_fitted_as_the_square(slit):
    result = tansmith.solve(drawn([shapely.box(0, 0, 4, 4) - shapely.box(*slit)]), all=True)
    assert (result.status, result.count) == ("fitted", 8)
    assert result.fit == pytest.approx(1 - shapely.box(*slit).area / 16, abs=0.002)
