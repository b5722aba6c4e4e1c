"""What a user is told and shown."""

import math
import random

import numpy as np
import pytest
import shapely
from pictures.canvas import Canvas, overlap
from PIL import Image, ImageColor
from shapes import BOXED, random_arrangement, rectangle
from solving.roughen import cover_of, pictured, shaken, tilted

import tansmith
from tansmith import Figure
from tansmith.drawing.overlay import BARE, OUTSIDE

CIRCLE = Figure.from_corners(shapely.Point(0, 0).buffer(1, quad_segs=50).exterior.coords, name="circle")

# The convex shapes of sixteen small triangles that the tangram cannot make.
UNMAKEABLE = [
    [(0, 0), (1, 0), (9, 8), (8, 8)],
    [(0, 0), (2, 0), (5, 3), (5, 5)],
    [(0, 0), (2, 0), (6, 4), (4, 4)],
    [(0, 0), (8, 0), (8, 1), (0, 1)],
    [(0, 0), (8, 0), (9, 1), (1, 1)],
    [(0, 0), (9, 0), (8, 1), (1, 1)],
    [(1, 0), (5, 4), (4, 5), (0, 1)],
]


@pytest.mark.parametrize("corners", UNMAKEABLE)
def test_an_exact_outline_with_no_answer_is_impossible_however_close_a_try_comes(corners):
    result = tansmith.solve(Figure.from_corners(corners).moved(turn=31), all=True)
    assert (result.status, result.count, result.answers) == ("impossible", 0, ())
    assert tansmith.verify(None, result.closest) == []


def test_a_circle_is_not_a_tangram_and_its_picture_is_not_called_impossible():
    for figure, status in ((CIRCLE, "impossible"), (pictured(CIRCLE.shape)[0], "unknown")):
        result = tansmith.solve(figure)
        assert (result.status, result.fit, result.answers, result.healed) == (status, None, (), None)
        assert tansmith.verify(None, result.closest) == []
        assert result.closest_fit == pytest.approx(overlap(cover_of(result.closest), figure.shape), abs=1e-3)
        assert 0.84 < result.to_json()["closest"]["fit"] < 0.95  # the square would match 0.83


def test_exact_turns_fitting_off():
    assert tansmith.solve(rectangle(2.83, 2.8), exact=True).status == "impossible"
    result = tansmith.solve(pictured(CIRCLE.shape)[0], exact=True, all=True)
    assert (result.status, result.count, result.closest) == ("unknown", None, None)


def test_a_loose_fit_says_that_the_outline_itself_has_no_answer():
    result = tansmith.solve(rectangle(2.87, 2.8))
    assert result.status == "fitted"
    assert result.reason.startswith("the outline as given has no exact answer")


def test_running_out_of_time_is_never_impossible():
    result = tansmith.solve(CIRCLE, pieces="pentominoes", timeout=0)
    assert result.status == "unknown"
    assert "time ran out" in result.reason


def test_time_can_run_out_while_counting():
    result = tansmith.solve(rectangle(20.02, 3), pieces="pentominoes", all=True, timeout=0.01)
    assert (result.status, result.count) == ("unknown", None)


def _dust(rng):
    specks = [shapely.box(x, y, x + rng.random() / 2, y + 0.3) for x in range(40) for y in range(40)]
    return Figure.from_polygons([[speck.exterior.coords] for speck in specks])


def _ragged(rng):
    radii = [(math.tau * i / 3000, rng.uniform(0.97, 1)) for i in range(3000)]
    return Figure.from_corners([(r * math.cos(a), r * math.sin(a)) for a, r in radii])


@pytest.mark.parametrize("make", [_dust, _ragged, lambda _: rectangle(1e5, 1), lambda _: rectangle(60, 1)])
def test_shapes_far_from_any_tangram_come_to_an_end(make):
    result = tansmith.solve(make(random.Random(1)), timeout=None)
    assert result.status == "impossible"
    assert result.closest is None or tansmith.verify(None, result.closest) == []


def test_saving_a_fit_makes_an_exact_figure(run, tmp_path):
    rough, clean = tmp_path / "rough.wkt", tmp_path / "clean.json"
    rough.write_text(shaken(BOXED, random.Random(0), 0.01).shape.wkt)
    assert run("solve", rough, "--json", "-o", clean).lines[0]["status"] == "fitted"
    (again,) = run("solve", clean, "--json", "--exact", "--all").lines
    assert (again["status"], again["count"], again["distinct"]) == ("exact", 8, 1)


def _share(path, colour):
    pixels = np.asarray(Image.open(path).convert("RGB"))
    return (pixels == ImageColor.getrgb(colour)).all(axis=2).mean()


def test_a_drawing_marks_the_differences(tmp_path):
    path = tmp_path / "drawn.png"
    tansmith.write(path, tansmith.solve(CIRCLE))
    assert min(_share(path, OUTSIDE), _share(path, BARE)) > 0.002
    tansmith.write(path, tansmith.solve(rectangle(2.83, 2.827)))
    assert _share(path, OUTSIDE) == _share(path, BARE) == 0


@pytest.mark.parametrize("degrees", [0, 25])
def test_a_fit_is_drawn_over_its_photo_and_reads_back_exactly(degrees, run, tmp_path):
    canvas = Canvas(400, 400, "yellow")
    exact = random_arrangement(random.Random(4)).figure()
    canvas.paint(canvas.place([tilted(exact.shape, degrees)]))
    photo, drawn = tmp_path / "photo.png", tmp_path / "drawn.svg"
    photo.write_bytes(canvas.scene().data)
    assert run("solve", photo, "-o", drawn).status == 0
    assert "<image" in drawn.read_text()
    (again,) = run("solve", drawn, "--json", "--exact", "--all").lines
    assert (again["status"], again["count"]) == ("exact", tansmith.count(exact))
