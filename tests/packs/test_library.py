import pytest
from shapely.geometry import shape

import tansmith
from tansmith.files import library
from tansmith.files.shipped import built_in_packs
from tansmith.reading import load, read_pack


def names(result):
    return [line["name"] for line in result.lines]


def test_the_sixty_are_in_the_library_with_their_ids():
    ids = {one.name: one.id for one in library.listings()}
    assert all(ids[entry.name] == entry.figure.id for pack in built_in_packs() for entry in pack)


def test_json_lines_are_those_of_packs_with_tags(run):
    (line,) = run("library", "dachshund", "--json").lines
    old = next(line for line in run("packs", "2", "--json").lines if line["name"] == "dachshund")
    assert line == {"name": "dachshund", "id": old["id"], "tags": ["animals"], "outline": old["outline"]}
    assert shape(line["outline"]).area == pytest.approx(8, abs=1e-4)


@pytest.mark.parametrize(
    ("word", "first"),
    [
        ("CAT", "cat"),
        ("foxes", "fox"),
        ("butterflies", "butterfly"),
        ("sweater", "jumper"),
        ("christmas", "fir tree"),
        ("fir-tree", "fir tree"),
        ("watering", "watering can"),
        ("dachs", "dachshund"),
        ("a", "A"),
        ("digit", "0"),
    ],
)
def test_a_word_finds_its_figure_first(run, word, first):
    assert names(run("library", word, "--json"))[0] == first


def test_a_word_that_finds_nothing_is_reported_and_the_rest_are_given(run):
    result = run("library", "girafe", "acorn", "acorns", "--json")
    assert (result.status, names(result)) == (1, ["acorn"])
    assert "no 'girafe'; did you mean giraffe" in result.err
    assert run("library", "").status == 1


def test_the_library_is_listed_drawn_and_saved(run, tmp_path):
    listed = run("library").out
    assert all(one.name in listed for one in library.listings())
    assert "####" in run("library", "acorn", "--show").out
    run("library", "acorn", "7", "-o", tmp_path / "two.svg")
    run("library", "acorn", "7", "-o", tmp_path / "two.json")
    for file in ("two.svg", "two.json"):
        assert [figure.name for figure in tansmith.read(tmp_path / file)] == ["acorn", "7"]


def test_a_name_a_tag_or_a_pack_serves_as_a_file(run, tmp_path, monkeypatch):
    assert [line["status"] for line in run("solve", "Fir_Tree", "Q", "7", "--json").lines] == ["exact"] * 3
    assert [figure.name for figure in tansmith.read("digits")] == list("0123456789")
    assert len(load("daily").pack) == 366
    assert load("deep wood").pack.name == "Deep Wood"
    assert run("book", "digits", "-o", tmp_path / "b.pdf", "--json").lines[0]["figures"] == 10
    monkeypatch.chdir(tmp_path)
    (tmp_path / "digits").write_text("0,0 4,0 4,4")
    assert len(tansmith.read("digits")) == 1


@pytest.mark.parametrize(
    ("word", "meant"), [("animal", "animals"), ("girafe", "giraffe"), ("sweater", "jumper")]
)
def test_a_word_that_is_no_file_points_to_the_library(run, word, meant):
    result = run("solve", word)
    assert result.status == 2
    assert f"no such file or directory; the library has {meant}" in result.err
    assert "library" not in run("solve", f"{word}.png").err


@pytest.mark.parametrize(
    ("text", "letters", "told"),
    [
        ("Ana", "ANA", False),
        (" room  12 ", "ROOM12", False),
        ("Zoë", "ZOE", True),
        ("Zoe\u0308", "ZOE", True),
        ("Łukasz Ærø", "LUKASZAERO", True),
        ("Jean-Luc O\u2019Neil!", "JEANLUCONEIL", True),
    ],
)
def test_spelling_says_what_it_changed(run, text, letters, told):
    result = run("spell", text, "--json")
    assert ("".join(names(result)), result.status, "is spelled" in result.err) == (letters, 0, told)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("Ana 李", "'李'"), ("I ♥ U", "'♥'"), ("?!", "no letter"), ("a" * 201, "limit of 200")],
)
def test_what_cannot_be_spelled_is_refused(run, tmp_path, text, cause):
    result = run("spell", text, "-o", tmp_path / "name.svg")
    assert (result.status, list(tmp_path.iterdir())) == (2, [])
    assert cause in result.err


def test_a_name_is_saved_as_a_pack(run, tmp_path):
    run("spell", "Ana", "-o", tmp_path / "all.json")
    run("spell", "Ana", "--once", "-o", tmp_path / "once.json")
    assert [entry.name for entry in read_pack(tmp_path / "all.json")] == ["A", "N", "A"]
    once = read_pack(tmp_path / "once.json")
    assert (once.name, [entry.name for entry in once]) == ("Ana", ["A", "N"])


def test_a_line_has_one_baseline_and_a_wider_gap_between_words():
    from tansmith.drawing.line import line_of
    from tansmith.drawing.panels import panel_of
    from tansmith.drawing.scene import Panel
    from tansmith.drawing.themes import theme_of

    one, two, three = (panel_of(tansmith.read(name)[0]) for name in "MIA")
    scene = line_of([[one, two], [three]], theme_of("classic"))
    m, i, a = (Panel(cell.marks).bounds for cell in scene.cells)
    assert m[3] == pytest.approx(i[3]) == a[3]
    assert 0 < i[0] - m[2] < (a[0] - i[2]) / 2
    assert a[2] < scene.width
