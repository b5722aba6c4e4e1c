import math
import pickle
from xml.etree import ElementTree

import pytest
import shapely
from shapes import BOXED, MOVES, rectangle

from tansmith import Figure, InputError, PieceSet, solve
from tansmith.model.sets import SET_NAMES, as_set

UNIT = [(0, 0), (1, 0), (1, 1), (0, 1)]


@pytest.mark.parametrize("move", MOVES)
def test_touching_pieces_weld_without_cracks_or_seam_ends(move):
    figure = BOXED.moved(**move).figure()
    assert [len(ring) for ring in figure.rings] == [4]
    assert len(figure.sides) == 4
    assert figure.id == rectangle(1, 1).id


@pytest.mark.parametrize("move", MOVES)
def test_corners_a_hair_apart_are_not_both_lost(move):
    square = Figure.from_corners([(0, 58.005), (58, 58.005), (58, 116.005), (0, 116.005)])
    slanted = Figure.from_corners([(0.005, 58), (58.005, 58), (116.005, 0), (58.005, 0)])
    rest = Figure.from_corners([(200, 0), (374, 0), (374, 116), (200, 116)])  # which makes up a set's area
    apart = [figure.moved(**move) for figure in (square, slanted, rest)]
    welded = Figure.from_polygons([figure.rings for figure in apart])
    assert (welded.shape ^ shapely.union_all([figure.shape for figure in apart])).area < 1e-3 * welded.area


def test_ids_tell_figures_apart_and_never_change():
    assert rectangle(1, 1).id == "8b38f76e6d013336"
    assert len({rectangle(1, height).id for height in (1, 1.02, 2, 3)}) == 4


def test_a_ring_may_touch_itself():
    keyhole = [(0, 0), (3, 0), (3, 3), (0, 3), (0, 0), (1, 1), (1, 2), (2, 2), (2, 1), (1, 1)]
    pinched = [(0, 0), (1, 0), (1, 1), (2, 1), (2, 2), (1, 2), (1, 1), (0, 1)]
    assert [len(part) for part in Figure.from_corners(keyhole).parts] == [2]
    assert [len(part) for part in Figure.from_corners(pinched).parts] == [1, 1]


@pytest.mark.parametrize(
    ("corners", "cause"),
    [
        ([(0, 0), (1, 1), (1, 0), (0, 1)], "crosses itself near (0.5, 0.5)"),
        ([(0, 0), (4, 4), (4, 0), (0, 1)], "crosses itself"),
        ([(math.sin(k * k), math.cos(k**3)) for k in range(20_000)], "crosses itself"),
        ([(0, 0), (1, 1), (2, 2)], "zero area"),
        ([(0, 0), (0, 0), (0, 0)], "zero area"),
        ([(0, 0), (1, math.nan), (0, 1)], "NaN"),
        ([(0, 0), (1e200, 0), (0, 1)], "limit"),
        ([(0, 0), (1,), (0, 1)], "pair of numbers"),
        ([(k, k * k) for k in range(100_002)], "limit of 100,000"),
    ],
)
def test_a_bad_outline_is_refused_with_its_cause(corners, cause):
    with pytest.raises(InputError) as raised:
        Figure.from_corners(corners)
    assert cause in str(raised.value)


def test_shapely_reads_the_geo_interface():
    holed = Figure.from_corners([(-1, -1), (-1, 2), (2, 2), (2, -1)], holes=[UNIT])
    assert shapely.geometry.shape(holed).area == holed.area == 8
    assert shapely.geometry.shape(BOXED[0]).area == 4
    assert [f["properties"]["piece"] for f in BOXED.__geo_interface__["features"]] == [p.piece for p in BOXED]


def test_everything_draws_itself_and_pickles():
    result = solve(rectangle(4, 4))
    for thing, paths in [(result.figure, 1), (BOXED, 7), (BOXED[0], 1), (as_set("t-puzzle"), 4), (result, 7)]:
        assert len(ElementTree.fromstring(thing._repr_svg_())) == paths
        assert pickle.loads(pickle.dumps(thing)) == thing


@pytest.mark.parametrize("name", SET_NAMES)
def test_built_in_sets_pass_the_checks_on_users_sets(name):
    pieces = as_set(name).pieces
    assert PieceSet.from_polygons((p.name, p.corners) for p in pieces).pieces == pieces


@pytest.mark.parametrize(
    ("pieces", "cause"),
    [
        ([], "no pieces"),
        ([("a", UNIT)] * 33, "limit of 32"),
        ([("bow", [(0, 0), (1, 1), (1, 0), (0, 1)])], "'bow': the outline crosses itself"),
        ([("disc", [(math.cos(k / 16), math.sin(k / 16)) for k in range(100)])], "limit of 64"),
    ],
)
def test_a_bad_set_is_refused_with_its_cause(pieces, cause):
    with pytest.raises(InputError, match=cause):
        PieceSet.from_polygons(pieces)
