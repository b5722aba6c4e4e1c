import tomllib
from pathlib import Path

import pytest

import tansmith
from tansmith.imagining.icons import Icon, icons
from tansmith.imagining.imagine import can_imagine
from tansmith.imagining.judges import things
from tansmith.imagining.silhouettes import silhouette_of
from tansmith.imagining.words import icons_for, near_words, same_thing, stand_in


def test_each_set_gives_icons():
    sources = {icon.source for icon in icons_for("horse")}
    assert sources == {icon.source for icon in icons()}
    assert len(sources) == 5
    manual = (Path(__file__).parents[2] / "docs" / "imagine.md").read_text("utf-8")
    assert all(source in manual for source in sources)


@pytest.mark.parametrize(
    ("word", "name"),
    [
        (" A  Giraffe ", "giraffe"),
        ("wolves", "wolf"),
        ("butterflies", "butterfly"),
        ("mice", "mouse"),
        ("geese", "goose"),
        ("bus", "bus"),
        ("bunnies", "rabbit"),
        ("tea-pot", "teapot"),
        ("mare", "horse"),
        ("🦒", "giraffe"),
        ("Känguru", "kangaroo"),
    ],
)
def test_a_word_finds_its_icons(word, name):
    assert name in [icon.name for icon in icons_for(word)]
    assert same_thing(word, things()) == name


@pytest.mark.parametrize("word", ["", " ", "girraffe", "\0", "sea lion"])
def test_other_words_find_none(word):
    assert icons_for(word) == []


def test_a_loose_match_is_owned_up_to():
    assert [stand_in(word) for word in ("mare", "horses", "bunny", "girraffe")] == ["horse", None, None, None]


def test_near_words_are_known_ones():
    assert near_words("girraffe")[0] == "giraffe"
    assert "dragon" in near_words("purple dragon")
    assert all(map(icons_for, near_words("anteater")))


def test_every_synonym_and_every_thing_has_icons():
    listed = tomllib.loads((Path(tansmith.__file__).parent / "data" / "synonyms.toml").read_text("utf-8"))
    words = [word for key in listed for word in key.split(", ")]
    assert [word for word in (*words, *things()) if not can_imagine(word)] == []


def test_a_silhouette_keeps_a_handle_and_loses_an_eye_a_seam_and_a_speck():
    path = "M0 0h39v60h-39z M41 0h39v60h-39z M50 15h20v30h-20z M10 10h3v3h-3z M95 95h3v3h-3z"
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">'
    svg += f'<path fill-rule="evenodd" d="{path}"/></svg>'
    ((_, hole),) = (figure := silhouette_of(Icon("test", "mug", svg.encode))).parts
    assert tansmith.Figure.from_corners(hole).area / figure.area == pytest.approx(600 / 4200, rel=0.1)
