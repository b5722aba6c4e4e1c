"""Each form of picture gets an answer for every figure in it, and for nothing else."""

import random

import pytest
import shapely
from pictures import sheets, tables, wild  # noqa: F401  (they add their forms)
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


@pytest.mark.parametrize(
    "seed",
    [
        "bench cards 0",  # a figure passes for the seams of its card
        "unseen cards 0",  # the bodies of silhouettes pass for loose pieces
        "unseen hand_on_figure 0",  # a note has the figure's size and colour
        "unseen patterned_cloth 1",  # and so has a check of the cloth
        "more template 1",  # a grid and numbers lie over the seams
    ],
)
def test_look_alikes_are_not_answered_and_hide_no_figure(seed):
    scene = SCENES[seed.split()[1]](random.Random(seed), random_figure)
    results = [tansmith.solve(figure, timeout=None) for figure in read_picture(scene.data, "scene")]
    assert scene.tally(results) == (len(scene.truths), 0, 0)
