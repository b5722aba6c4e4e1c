"""Each form of picture gets an answer for every figure in it, and for nothing else."""

import random

import pytest
import shapely
from pictures import sheets, tables  # noqa: F401  (they add their forms)
from pictures.canvas import overlap
from pictures.scenes import SCENES, random_figure

import tansmith
from tansmith.pictures.figures import read_picture

pytestmark = pytest.mark.slow

FORMS = [form for form, make in SCENES.items() if make.__module__ != "pictures.wild"]  # left to the benchmark


@pytest.mark.parametrize("form", FORMS)
def test_every_figure_is_answered_and_nothing_else(form):
    scene = SCENES[form](random.Random(form), random_figure)
    figures = read_picture(scene.data, form)
    assert all(figure.traced and shapely.is_valid(figure.shape) for figure in figures)
    assert scene.tally([tansmith.solve(figure, timeout=None) for figure in figures]) == (
        len(scene.truths),
        0,
        0,
    )
    if SCENES[form].__module__.endswith("scenes"):  # these are plain enough to be traced closely, in order
        assert all(overlap(f.shape, truth) > 0.95 for f, truth in zip(figures, scene.truths, strict=True))


def test_a_figure_on_a_card_does_not_pass_for_the_seams_of_a_square():
    scene = SCENES["cards"](random.Random("bench cards 0"), random_figure)
    results = [tansmith.solve(figure, timeout=None) for figure in read_picture(scene.data, "cards")]
    assert scene.tally(results) == (24, 0, 0)
