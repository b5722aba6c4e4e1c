import math

import pytest

from tansmith.making.builder import Builder
from tansmith.making.recipe import is_recipe, read_recipes
from tansmith.model.errors import IllegalError, InputError
from tansmith.model.verifier import verify
from tansmith.solving.exact import count

R = math.sqrt(2)
SWAN = """large2 0 on large1 2, at the end; medium 0 on large2 2; small1 2 on medium 2; square 0 on small1 1;
parallelogram 3 on square 2; small2 2 on parallelogram 0, at the end."""


def corners(text, piece):
    (arrangement,) = read_recipes(text, "test")
    return [value for corner in arrangement[arrangement.labels.index(piece)].corners for value in corner]


def test_the_swan_is_the_same_in_python_and_in_text():
    swan = (
        Builder(name="swan")
        .place("large1")
        .join("large2", 0, "large1", 2, at="end")
        .join("medium", 0, "large2", 2)
        .join("small1", 2, "medium", 2)
        .join("square", 0, "small1", 1)
        .join("parallelogram", 3, "square", 2)
        .join("small2", 2, "parallelogram", 0, at="end")
    )
    assert swan.unused == ()
    assert read_recipes(SWAN, "swan") == [swan.arrangement()]
    assert verify(swan.figure(), swan.arrangement()) == []
    assert len(swan.figure().parts) == 1
    assert count(swan.figure()) >= 1


def test_a_step_leaves_the_builder_as_it_was():
    start = Builder().place("square")
    start.join("medium", 0, "square", 0)
    assert start.arrangement().labels == ("square",)


# The medium triangle lies on (0, 0), (2, 0), (1, 1). The corners were worked out on squared paper.
@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("square 0 on medium 0", [1, 0, 0, 0, 0, -1, 1, -1]),
        ("square 0 on medium 0 at end", [2, 0, 1, 0, 1, -1, 2, -1]),
        ("square 0 on medium 0 at middle", [1.5, 0, 0.5, 0, 0.5, -1, 1.5, -1]),
        ("square 0 on medium 0 flipped", [0, 0, 1, 0, 1, -1, 0, -1]),
        ("square 0 on medium 0 slide 1/8", [1.25, 0, 0.25, 0, 0.25, -1, 1.25, -1]),
        ("square 0 on medium 0 at end slide -25%", [2.5, 0, 1.5, 0, 1.5, -1, 2.5, -1]),
        ("square 0 on medium 0 slide small 0", [R + 1, 0, R, 0, R, -1, R + 1, -1]),
        ("square 0 on medium 0 slide 1/2 of large 0 - small 1", [R, 0, R - 1, 0, R - 1, -1, R, -1]),
        ("square corner 0 on medium side 0", [1, 0, 1 - R / 2, -R / 2, 1, -R, 1 + R / 2, -R / 2]),
        ("square corner 0 on medium 0 slide 1/4 angle 0", [0.5, 0, 0.5, -1, 1.5, -1, 1.5, 0]),
        ("square corner 0 on medium corner 2", [1, 1, 1 + R / 2, 1 + R / 2, 1, 1 + R, 1 - R / 2, 1 + R / 2]),
        ("square corner 0 on medium corner 2 angle 45", [1, 1, 1, 2, 0, 2, 0, 1]),
        ("square corner 0 on medium corner 2 angle 45 flipped", [1, 1, 0, 1, 0, 2, 1, 2]),
        ("square corner 0 on medium corner 2 turn 0", [1, 1, 2, 1, 2, 2, 1, 2]),
        ("square side 0 on medium corner 2", [0.5, 1, 1.5, 1, 1.5, 2, 0.5, 2]),
        ("square at 5 6 turn 90", [5, 6, 5, 7, 4, 7, 4, 6]),
        ("square 0 on medium 0; turn 90; mirror", [0, 1, 0, 0, -1, 0, -1, 1]),
        ("mirror; square 0 on medium 0", [0, 0, -1, 0, -1, -1, 0, -1]),
        ("mirror; square corner 0 on medium corner 2 angle 45", [-1, 1, 0, 1, 0, 2, -1, 2]),
    ],
)
def test_where_a_step_puts_the_square(step, expected):
    assert corners(f"medium\n{step}", "square") == pytest.approx(expected, abs=1e-12)


def test_an_overlap_names_both_pieces():
    with pytest.raises(IllegalError, match="line 3: small1 would overlap square"):
        read_recipes("medium\nsquare 0 on medium 0\nsmall 1 on medium 0", "test")


def test_several_figures_sets_and_comments():
    text = """\ufeff# two figures\r
    tansmith recipe 1
    figure Big hat  # a comment
    LARGE turn 180; large 1 on large1 1
    figure "no. #2; odd"
    set pentominoes
    I; l 5 on I 1
    """
    assert is_recipe(text)
    hat, odd = read_recipes(text, "file")
    assert (hat.name, hat.labels) == ("Big hat", ("large1", "large2"))
    assert (odd.name, odd.labels) == ("no. #2; odd", ("I", "L"))


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("sqare 0 on medium 0", "no piece is called 'sqare'"),
        ("square 4 on medium 0", "square has no side 4; its sides are 0 to 3"),
        ("square 0 on large1 0", "large1 is not placed yet"),
        ("medium 0 on medium 0", "medium is already placed"),
        ("square on medium", "cannot understand"),
        ("square 0 on medium 0 at top", "start, middle or end"),
        ("square 0 on medium 0 slide far", "'far' is not a length"),
        ("square 0 on medium 0 slide 1/0", "is not a length"),
        ("square 0 on medium 0 slide 1/4 -", "is not a length"),
        ("square 0 on medium 0 slide 0,5", "decimal point"),
        ("square 0 on medium 0 slide 1", "slides off"),
        ("square 0 on medium 0 angle 10", "is a join"),
        ("square corner 0 on medium corner 0 turn left", "number of degrees"),
        ("tansmith recipe 2", "newer Tansmith"),
        ("set tangram", "before the first piece"),
        ("figure empty", "has no pieces"),
    ],
)
def test_a_bad_step_gives_its_line(step, message):
    with pytest.raises((InputError, IllegalError), match=f"^line 3: .*{message}"):
        read_recipes(f"medium\n\n{step}", "test")


@pytest.mark.parametrize(
    "text", ["", "0 0\n1 0\n0 1", "POLYGON ((0 0, 1 0, 0 1, 0 0))", "x,y\n0,0", "<svg/>"]
)
def test_other_text_is_no_recipe(text):
    assert is_recipe(SWAN)
    assert not is_recipe(text)
