from dataclasses import replace

import pytest

from tansmith.making.generator import generate
from tansmith.making.recipe import read_recipes
from tansmith.making.recipe_writing import recipe_text
from tansmith.model.arrangement import Arrangement
from tansmith.model.errors import IllegalError
from tansmith.model.geometry import bounds_of
from tansmith.model.sets import as_set


def same_places(one, other):
    def corners(arrangement):
        left, top, _, _ = bounds_of(p.corners for p in arrangement)
        return [[complex(x - left, y - top) for x, y in p.corners] for p in arrangement]

    pairs = zip(corners(one), corners(other), strict=True)
    return all(min(abs(z - w) for w in b) < 1e-6 for a, b in pairs for z in a)


@pytest.mark.parametrize("pieces", ["tangram", "chie-no-ita", "t-puzzle", "stomachion"])
def test_a_written_recipe_builds_the_same_arrangement(pieces):
    made = [a.moved(turn=17 * i) for i, a in enumerate(generate(8, pieces=pieces, points=True, slides=True))]
    given = [a.moved(scale=40, shift=(3, 9)) for a in made]
    again = read_recipes(recipe_text(given, pieces), "")
    assert [a.name for a in again] == [a.name for a in made]
    assert all(map(same_places, made, again))


def test_figures_that_keep_the_two_rules_need_only_plain_joins():
    text = recipe_text(generate(20))
    assert not {"slide", "corner", "middle"} & set(text.split())


def test_loose_pieces_odd_names_and_y_up():
    apart = replace(as_set("tangram").laid_out(), name='a "b" #1; c')
    (again,) = read_recipes(recipe_text([replace(apart.moved(turn=180, mirror=True), y_up=True)]), "")
    assert again.name == apart.name
    assert same_places(apart, again)


def test_an_illegal_arrangement_is_refused():
    large = as_set("tangram").laid_out()[0]
    with pytest.raises(IllegalError, match="large1 and large2 overlap"):
        recipe_text([Arrangement((large, large))])
