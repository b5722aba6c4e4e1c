"""Photos taken at a slant."""

import random

import numpy as np
import pytest
import shapely
from pictures.canvas import overlap
from shapes import BOXED, random_arrangement, rectangle
from solving.roughen import assert_fitted, cover_of, pictured, tilted

import tansmith
from tansmith import Figure
from tansmith.model.welding import parts_of


def _figure(seed):
    return random_arrangement(random.Random(seed), ways=("end",) * 8 + ("slide", "hang")).figure()


@pytest.mark.parametrize("seed", range(6))
def test_a_slight_slant_leaves_the_pieces_on_the_pixels(seed):
    exact = _figure(seed)
    figure, truth = pictured(tilted(exact.shape, 4, 60 * seed))
    result = tansmith.solve(figure, all=True)
    assert_fitted(result, truth)
    assert result.perspective is None
    assert result.count == tansmith.count(exact)


@pytest.mark.parametrize("seed", range(6))
def test_a_strong_slant_is_straightened_and_says_so(seed):
    exact = _figure(seed)
    figure, truth = pictured(tilted(exact.shape, 25, 60 * seed))
    result = tansmith.solve(figure, all=True)
    assert_fitted(result, least=0.98)
    assert result.count == tansmith.count(exact)
    assert "slanted" in result.reason

    def on_photo(points):
        lifted = np.column_stack([points, np.ones(len(points))]) @ np.array(result.to_json()["perspective"]).T
        return lifted[:, :2] / lifted[:, 2:]

    assert overlap(shapely.transform(cover_of(result.answers[0]), on_photo), truth) > 0.98


def test_a_slanted_square_is_a_square_but_an_oblong_is_not():
    square = tansmith.solve(pictured(tilted(BOXED.figure().shape, 20))[0], all=True)
    assert (square.count, square.distinct) == (8, 1)
    oblong = tansmith.solve(pictured(rectangle(1, 1.12).shape)[0], all=True)
    assert oblong.perspective is None
    assert oblong.count != 8


def test_a_vector_outline_is_never_straightened():
    outline = tilted(_figure(0).shape, 25)
    result = tansmith.solve(Figure(parts_of(outline)))
    assert (result.status, result.perspective) == ("impossible", None)
