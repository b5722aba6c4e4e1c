import pytest

import tansmith
from tansmith import Figure, PieceSet
from tansmith.files.shipped import built_in_named
from tansmith.jobs.clock import Clock
from tansmith.making.paradoxes import partner_of
from tansmith.making.stretching import stretched
from tansmith.model.sets import as_set

TANGRAM = as_set("tangram")
SHELF = built_in_named("paradoxes")


def partner(figure):
    return partner_of(tansmith.solve(figure).answers[0], TANGRAM, Clock(None))


@pytest.mark.parametrize("move", [{}, {"turn": 31, "scale": 40, "mirror": True}])
def test_the_square_has_a_partner_three_units_wide(move):
    paradox = partner(Figure.from_corners([(0, 0), (1, 0), (1, 1), (0, 1)]).moved(**move))
    other = paradox.partner.figure()
    assert paradox.partner_lacks
    assert (paradox.likeness, paradox.share) == pytest.approx((1, 1 / 8))
    assert (other.shape | paradox.part.shape).convex_hull.length == pytest.approx(12)
    assert not tansmith.verify(other, paradox.partner)


def test_stretching_keeps_the_corners_and_gives_the_area():
    side = 8**0.5
    square = Figure.from_corners([(0, 0), (side, 0), (side, side), (0, side)])
    (bigger,) = stretched(square, PieceSet("more", (*TANGRAM.pieces, TANGRAM.pieces[2])), 1)
    assert (bigger.area, bigger.shape.length) == pytest.approx((9, 12))


@pytest.mark.parametrize("place", range(0, 20, 2))
def test_each_pair_on_the_shelf_is_two_true_figures(place):
    one, other = SHELF[place], SHELF[place + 1]
    assert other.name.startswith(one.name)
    assert one.figure.id != other.figure.id
    for entry in (one, other):
        assert not tansmith.verify(entry.figure, entry.answers[0])


def test_each_of_a_pair_finds_the_other():
    whole, holed = (entry.figure for entry in SHELF if entry.name.startswith("arrow"))
    there, back = partner(whole), partner(holed)
    assert (there.likeness, there.partner_lacks) == (pytest.approx(back.likeness, abs=1e-3), True)
    assert (back.partner.figure().id, back.partner_lacks) == (whole.id, False)


def test_a_figure_with_nothing_to_spare_is_given_a_foot():
    footless = next(entry.figure for entry in SHELF if entry.name == "walrus with no tail")
    paradox = partner(footless)
    assert (paradox.partner_lacks, paradox.share) == (False, pytest.approx(1 / 16))
    assert not tansmith.verify(paradox.partner.figure(), paradox.partner)


def test_the_command_draws_pairs_and_says_which_figures_have_none(run, tmp_path):
    done = run("paradox", "0,0 4,0 4,4", "0,0 8,0 8,1 0,1", "diya", "--json", "-o", tmp_path / "pairs.svg")
    assert [line["status"] for line in done.lines] == ["exact", "impossible", "unknown"]
    assert done.status == 1
    assert "where the area went" in (tmp_path / "pairs.svg").read_text()
