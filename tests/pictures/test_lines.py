"""Drawings in thin lines."""

import random

import pytest
import shapely
from pictures.canvas import Canvas, overlap
from pictures.scenes import random_figure

import tansmith
from tansmith.pictures.figures import read_picture


def outlined(size, boxes, seed):
    """A page with figures of 18 pixels a unit, and their outlines, which are still to be drawn."""
    page, rng = Canvas(*size, fine=2), random.Random(seed)
    for box in boxes:
        page.place(random_figure(rng), box, unit=18)
    return page


@pytest.mark.parametrize(("size", "kind"), [((400, 200), "PNG"), ((1240, 1500), "JPEG")])
def test_small_hairline_figures_are_traced_along_their_lines_on_a_page_of_any_size(size, kind):
    page = outlined(size, [(0, 0, 200, 200), (200, 0, 400, 200)], "hairlines")
    page.stroke(page.truths, 0.9, "#778")
    scene = page.scene(kind=kind)
    figures = read_picture(scene.data, "page")
    assert scene.likeness(figures) > 0.96
    assert scene.tally([tansmith.solve(figure, timeout=None) for figure in figures]) == (2, 0, 0)


def test_an_outline_that_lacks_a_side_is_reported():
    page = outlined((600, 200), [(0, 0, 200, 200), (200, 0, 400, 200)], "open")
    house = shapely.LineString(
        [(470, 130), (470, 90), (455, 90), (500, 50), (545, 90), (530, 90), (530, 130)]
    )
    page.stroke([*page.truths, house], 1.2)
    page.write("Running man", 200, 180, 22)  # a word is no outline
    *others, last = (
        tansmith.solve(figure, timeout=None) for figure in read_picture(page.scene().data, "page")
    )
    assert [result.status for result in others] == ["fitted", "fitted"]
    assert (last.status, last.reason) == ("unknown", "its outline is not closed: draw the missing side")
    assert overlap(last.figure.shape, house.convex_hull) > 0.8
