"""Each form of picture is traced to the outline that was drawn, and then solved."""

import random

import pytest
import shapely
from pictures.canvas import overlap, pieces_of, silhouette
from pictures.scenes import SCENES, random_figure

import tansmith
from tansmith.pictures.figures import read_picture

LOOSE = {"real_pieces": 0.95}  # they are laid with gaps, so the true outline is a little larger than they are


@pytest.mark.parametrize("form", SCENES)
def test_a_picture_is_traced_and_solved(form):
    scene = SCENES[form](random.Random(form), random_figure)
    figures = read_picture(scene.data, form)
    assert len(figures) == len(scene.truths)
    for figure, truth in zip(figures, scene.truths, strict=True):
        assert figure.traced
        assert shapely.is_valid(figure.shape)
        assert overlap(figure.shape, truth) > LOOSE.get(form, 0.97)
    result = tansmith.solve(figures[-1])
    assert result.answered
    assert overlap(silhouette(pieces_of(result.answers[0])), scene.truths[-1]) > 0.95
