"""Which of the shapes in a vector drawing are figures."""

import pytest
import shapely
import shapely.affinity
from pictures.vector_sheets import STYLES, answers_of, path, sheet
from shapes import BOXED

import tansmith
from tansmith.reading import read_bytes

SQUARE, WEDGE = "0,0 4,0 4,4 0,4", "0,0 4,0 0,4"
TWINS = "0,0 2,0 2,2 0,2\n2.5,0 4.5,0 4.5,2 2.5,2"


def figures_in(*shapes, paint=""):
    return read_bytes(f"<svg>{''.join(path([shape], paint) for shape in shapes)}</svg>".encode(), "page.svg")


@pytest.mark.parametrize("style", STYLES)
def test_a_sheet_gives_each_figure_in_reading_order(style):
    data, drawn = sheet(answers_of("cat", WEDGE, "dachshund", TWINS, "goblet"), style, 1)
    figures = read_bytes(data, "sheet.svg")
    assert [figure.name for figure in figures] == [f"sheet-{k}" for k in range(1, 6)]
    for figure, meant in zip(figures, drawn, strict=True):
        assert (figure.shape ^ meant.shape).area < (0.15 if style == "gaps" else 1e-3) * meant.area
    assert "not taken for a figure" in figures[0].note


@pytest.mark.parametrize(("seed", "name"), list(enumerate(["cat", SQUARE, WEDGE, TWINS])))
def test_a_title_a_bar_and_a_logo_do_not_spoil_a_figure(name, seed):
    data, (meant,) = sheet(answers_of(name), "silhouette", seed, same_scale=False)
    (figure,) = read_bytes(data, "page.svg")
    result = tansmith.solve(figure)
    assert (result.name, result.status, figure.area) == ("page", "exact", pytest.approx(meant.area, rel=1e-4))
    assert "not taken for a figure" in result.reason


def test_two_pieces_with_the_outline_of_a_small_tangram_stay_in_their_figure():
    pair = shapely.box(0, 0, 1, 1) | shapely.Polygon([(1, 1), (2, 1), (3, 2), (2, 2)])
    rest = shapely.Polygon([(0, -0.4), (0, -2.4), (2, -2.4), (4, -0.4)])
    turned = shapely.affinity.rotate(pair | rest, 27, origin=(0, 0))
    rough = shapely.transform(turned, lambda points: (60 * points).round(1))
    (figure,) = figures_in(*rough.geoms)
    assert figure.area == pytest.approx(8 * 60**2, rel=0.01)


def test_a_bar_that_the_figure_stands_on_is_left_out():
    cat = tansmith.read("cat")[0].shape
    (figure,) = figures_in(cat, shapely.box(-20, cat.bounds[3], 20, cat.bounds[3] + 0.2))
    assert figure.area == pytest.approx(cat.area, rel=1e-3)
    assert "bars" in figure.note


def test_pieces_that_lie_apart_are_one_figure_and_beside_figures_are_never_solved_alone():
    loose = [shapely.Polygon(piece.corners) for piece in BOXED]
    loose = [shapely.affinity.translate(piece, 5 * k, 0) for k, piece in enumerate(loose)]
    assert [len(figure.parts) for figure in figures_in(*loose)] == [7]
    cat = tansmith.read("cat")[0]
    cat = cat.moved(scale=2**0.5 / cat.unit, shift=(0, 30))
    (figure,) = figures_in(cat.shape, *loose[2:])
    assert "5 shapes" in figure.note


def test_an_impossible_figure_on_a_sheet_is_reported():
    cat = tansmith.read("cat")[0]
    cat = cat.moved(scale=100 / cat.unit, shift=(1000, 0))
    cross = shapely.box(0, 110, 350, 240) | shapely.box(110, 0, 240, 350)
    results = sorted(tansmith.solve(figure).status for figure in figures_in(cross, cat.shape))
    assert results == ["exact", "impossible"]


def test_a_pattern_of_squares_is_not_a_sheet_of_them():
    squares = [shapely.box(x, y, x + 1, y + 1) for x in range(0, 8, 2) for y in range(0, 8, 2)]
    assert [len(figure.parts) for figure in figures_in(*squares)] == [16]


def test_a_sheet_of_plain_shapes():
    shapes = [shapely.box(0, 0, 4, 2), shapely.Polygon([(6, 0), (10, 0), (6, 4)]), shapely.box(12, 0, 14, 4)]
    shapes.append(shapely.Polygon([(16, 0), (22, 0), (20, 2), (18, 2)]))
    assert [figure.area for figure in figures_in(*shapes)] == [8] * 4


def test_a_drawing_of_several_figures_is_still_one_set(tmp_path):
    pieces = [tansmith.read("cat")[0].shape.geoms[0].buffer(0), shapely.box(20, 0, 21, 1)]
    (tmp_path / "set.svg").write_text(f"<svg>{''.join(path([piece], '') for piece in pieces)}</svg>")
    assert len(tansmith.read_set(tmp_path / "set.svg").pieces) == 2
