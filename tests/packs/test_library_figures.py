"""What every figure of the library must be, and the blind test's marking."""

import json
import string
from itertools import chain

import pytest
import shapely
from typer.testing import CliRunner

import tansmith
from figures import blind, originality
from tansmith.files import library
from tansmith.making.duplicates import Known


def test_the_alphabet_and_the_digits_are_whole():
    assert "".join(one.name for one in library.tagged("letters")) == string.ascii_uppercase
    assert "".join(one.name for one in library.tagged("digits")) == string.digits


def test_there_are_300_pictures_on_nine_themes():
    pictures = [one for one in library.listings() if blind.kind_of(one) == "pictures"]
    assert len(pictures) >= 300
    assert len({tag for one in pictures for tag in one.tags}) == 9
    assert len(library.tagged("people")) >= 30


def test_no_word_stands_for_two_things():
    words = [one.name for one in library.listings()] + library.tags() + ["library", "daily"]
    assert len(set(map(library.plain, words))) == len(words)


def test_each_recipe_is_a_whole_set_that_hangs_together_with_no_sliver(library_recipes):
    for one in chain(*library_recipes.values()):
        figure = one.figure()
        assert not tansmith.verify(figure, one), one.name
        assert figure.shape.buffer(1e-4).geom_type == "Polygon", one.name
        sides = shapely.linestrings(
            [(ring[k - 1], ring[k]) for ring in figure.rings for k in range(len(ring))]
        )
        corners = shapely.points([corner for ring in figure.rings for corner in ring])
        gaps = shapely.distance(corners[:, None], sides)
        assert gaps[gaps > 1e-4].min() > 0.15 or one in library_recipes["pentagons"], one.name


def test_no_picture_is_nearly_another():
    assert len({one.id for one in library.listings()}) == len(library.listings())
    known = Known([])
    for entry in library.pack_of([one for one in library.listings() if "shapes" not in one.tags]):
        assert not known.nearest(entry.figure, 0.93), entry.name
        known.add(entry.figure)


def test_a_figure_of_another_collection_is_noticed_however_it_lies(tmp_path, monkeypatch):
    few = [*library.called("giraffe"), *library.called("fox")[:1], *library.called("square")]
    theirs = [tansmith.read(name)[0].moved(turn=30, mirror=True, scale=9) for name in ("fox", "square")]
    tansmith.write(tmp_path / "theirs.svg", theirs)
    monkeypatch.setattr(library, "listings", lambda: few)
    result = CliRunner().invoke(originality.app, [str(tmp_path)])
    assert result.exit_code == 1
    assert result.output.startswith("fox is")
    assert "1 of 2 figures repeat one of 2" in result.output


def test_the_blind_sheets_hide_the_names(tmp_path, monkeypatch):
    few = [*library.called("giraffe"), *library.tagged("digits"), *library.tagged("shapes")]
    monkeypatch.setattr(library, "listings", lambda: few)
    blind.sheets(tmp_path / "sheets", tmp_path / "key.json")
    key = list(json.loads((tmp_path / "key.json").read_text()).values())
    assert key[0] == "giraffe"
    assert key[1:] != sorted(key[1:]) == list(string.digits)
    assert sorted(path.name for path in (tmp_path / "sheets").iterdir()) == [
        "digits-01.png",
        "pictures-01.png",
    ]
    assert b"tansmith" not in (tmp_path / "sheets" / "pictures-01.png").read_bytes().lower()


@pytest.mark.parametrize(
    ("answers", "status", "said"),
    [
        ("1. A Fir-Tree\r\n2 sweater\n3 cat\n4 catapult\n5 a", 0, "3 of 4 pictures"),
        ("1 fir tree\n2 sweater\n3 catapult\n5 A", 1, "3: cat was taken for catapult"),
        ("1 fir tree\n2 jumper\n3 cat\n4 dog\n5 a 4", 1, "0 of 1 letters"),
    ],
)
def test_the_blind_test_takes_other_words_and_needs_every_letter(tmp_path, answers, status, said):
    (tmp_path / "key").write_text(json.dumps(dict(enumerate(["fir tree", "jumper", "cat", "dog", "A"], 1))))
    (tmp_path / "answers").write_text(answers)
    result = CliRunner().invoke(blind.app, ["score", str(tmp_path / "key"), str(tmp_path / "answers")])
    assert result.exit_code == status
    assert said in result.output
