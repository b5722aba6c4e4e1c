"""`--set` takes a picture of the pieces."""

import random

import pytest
import shapely
from checking.tables import photo_of, seen_by_camera
from pictures.canvas import Canvas, pieces_of
from pictures.scenes import BRIGHT
from pictures.worksheets import worksheet

import tansmith
from tansmith.files.sets.true_set import same_shapes
from tansmith.model.sets import PieceSet, as_set

ON_A_GRID = [
    [(0, 0), (3, 0), (0, 2)],
    [(3, 0), (3, 2), (2, 2), (2, 3), (0, 3), (0, 2)],
    [(3, 0), (5, 0), (5, 3), (3, 2)],
    [(2, 2), (3, 2), (5, 3), (2, 3)],
]
FREEHAND = [
    [(0, 0), (4, 0), (2.13, 1.37)],
    [(0, 0), (2.13, 1.37), (0.71, 4), (0, 4)],
    [(4, 0), (4, 4), (0.71, 4), (2.13, 1.37)],
]


def drawing_of(pieces, path, seams=None):
    canvas = Canvas(640, 480)
    placed = canvas.place(pieces)
    canvas.paint(placed, ["white"] if seams == "black" else BRIGHT)
    if seams:
        canvas.stroke(placed, 2, seams)
    path.write_bytes(canvas.scene().data)
    return path


@pytest.mark.parametrize("name", ["chie-no-ita", "pentominoes"])
def test_a_built_in_set_is_known_from_its_pieces_laid_apart(name, tmp_path, caplog):
    found = tansmith.read_set(drawing_of(pieces_of(as_set(name).laid_out()), tmp_path / "set.png"))
    assert same_shapes(found, as_set(name))
    assert not caplog.messages


@pytest.mark.parametrize("seams", ["white", "black"])
def test_a_new_set_on_a_grid_gives_exact_answers(seams, run, tmp_path):
    picture = drawing_of(list(map(shapely.Polygon, ON_A_GRID)), tmp_path / "set.png", seams)
    typed = PieceSet.from_polygons(zip("abcd", ON_A_GRID, strict=True))
    (line,) = run("solve", box := "0,0 5,0 5,3 0,3", "--set", picture, "--all", "--json").lines
    assert (line["status"], line["count"]) == ("exact", tansmith.count(tansmith.read(box)[0], pieces=typed))


def test_a_freehand_set_is_fitted_and_said_to_be_rough(tmp_path, caplog):
    found = tansmith.read_set(drawing_of(list(map(shapely.Polygon, FREEHAND)), tmp_path / "set.png", "white"))
    assert tansmith.solve(tansmith.read("0,0 4,0 4,4 0,4")[0], pieces=found).fit > 0.99
    assert "its 3 pieces are only as true as the picture" in caplog.text


def test_worn_pieces_in_a_slanted_photo_are_taken_for_the_set_that_they_are_close_to(tmp_path, caplog):
    rng = random.Random(4)
    photo, _ = photo_of(rng, seen_by_camera(rng, pieces_of(as_set("tangram").laid_out()), 12))
    (tmp_path / "mine.jpg").write_bytes(photo)
    assert same_shapes(tansmith.read_set(tmp_path / "mine.jpg"), as_set("tangram"))
    assert "taken for the set 'tangram'" in caplog.text


def test_what_shows_no_one_set_is_refused(tmp_path):
    with pytest.raises(tansmith.InputError, match="no set of pieces can be made out"):
        tansmith.read_set(drawing_of([shapely.box(0, 0, 1, 1)], tmp_path / "one.png"))
    (tmp_path / "two.pdf").write_bytes(worksheet("", ""))
    with pytest.raises(tansmith.InputError, match="it has 2 pages"):
        tansmith.read_set(tmp_path / "two.pdf")
