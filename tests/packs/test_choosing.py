"""Duplicates, effort in packs old and new, and colours."""

import json
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image, ImageDraw

import tansmith
from tansmith.drawing.themes import THEMES, rgb, theme_of

HERE = Path(__file__).parent


def test_pack_warns_of_a_duplicate_and_drops_it_only_when_asked(run, tmp_path):
    path = tmp_path / "pack.json"
    done = run("pack", "cat", "swan", "cat", "-o", path)
    assert (done.status, len(tansmith.read_pack(path))) == (0, 3)
    assert (
        done.err == "tansmith: figure 3 ('cat') is a duplicate of figure 1 ('cat'); --unique leaves it out\n"
    )
    done = run("pack", path, "--unique", "-o", path)
    assert [entry.name for entry in tansmith.read_pack(path)] == ["cat", "swan"]
    assert "figure 3 ('cat') is a duplicate of figure 1 ('cat'), and is left out" in done.err
    assert run("pack", path, "-o", path).err == ""


def test_book_warns_of_a_figure_with_one_piece_nudged(run, tmp_path):
    (tmp_path / "two.txt").write_text("0,0 2,0 2,1 2.1,1 2.1,2 0.1,2 0.1,1 0,1")
    bars = tansmith.PieceSet.from_polygons([("bar", [(0, 0), (2, 0), (2, 1), (0, 1)])] * 2)
    (nudged,), (square,) = tansmith.read(tmp_path / "two.txt"), tansmith.read("0,0 1,0 1,1 0,1")
    tansmith.write_pack(tansmith.make_pack([square, nudged], pieces=bars), path := tmp_path / "pack.json")
    for more, count in ((), 2), (("--unique",), 1):
        (line,) = run("book", path, "-o", tmp_path / "book.pdf", "--json", *more).lines
        assert line["figures"] == count
        (warning,) = line["warnings"]
        assert "figure 2 ('two') is a near-duplicate (9" in warning


def test_a_pack_without_effort_gains_it_and_keeps_the_rest(tmp_path):
    old, new = (tansmith.read_pack(HERE / name) for name in ("version-1.json", "version-1-effort.json"))
    graded = [entry for entry in old if entry.grade]
    assert graded
    assert all((entry.grade.effort, entry.grade.level) == (None, None) for entry in graded)
    completed = tansmith.complete_pack(old)
    assert [entry.grade.effort for entry in completed] == [entry.grade.effort for entry in new]
    for before, after in zip(old, completed, strict=True):
        assert after.grade.effort == tansmith.grade(before.figure).effort
        assert not before.grade or (before.answers, before.spots) == (after.answers, after.spots)
    tansmith.write_pack(old, tmp_path / "again.json")
    assert "effort" not in (tmp_path / "again.json").read_text()


def test_the_book_of_an_older_pack_has_the_same_dots(tmp_path):
    saved = json.loads((HERE / "version-1-effort.json").read_text())
    for figure in saved["figures"]:
        del figure["grade"]["effort"], figure["grade"]["level"]
    (tmp_path / "old.json").write_text(json.dumps(saved))
    old, new = map(tansmith.read_pack, (tmp_path / "old.json", HERE / "version-1-effort.json"))
    assert tansmith.make_book(old).pdf == tansmith.make_book(new).pdf


@pytest.mark.parametrize(
    "palette",
    ["ff0000,ffd700,008080", "#F00 Gold; teal", "ff0000-ffd700-008080", "rgb(255, 0, 0), gold, #008080ff"],
)
def test_a_palette_as_people_write_it(palette):
    look = theme_of("wood", palette)
    assert (look.colours, look.paper) == (("#ff0000", "#ffd700", "#008080"), THEMES["wood"].paper)


def test_one_colour_serves_the_largest_set():
    assert len({theme_of("classic", ["navy"]).colour(piece) for piece in range(32)}) > 7


@pytest.mark.parametrize("palette", ["red,blurple", "", "rgb(300,0,0)", '"/><script>', "12345"])
def test_a_bad_palette_is_refused_before_any_work(run, tmp_path, palette):
    done = run("solve", "cat", "--palette", palette, "-o", tmp_path / "cat.svg")
    assert (done.status, done.out, done.err.count("\n"), list(tmp_path.iterdir())) == (2, "", 1, [])
    assert "colour" in done.err


@pytest.mark.parametrize(
    "words", [("solve", "cat"), ("draw", "0,0 1,0 1,1"), ("generate", "-n", "1"), ("sets",)]
)
def test_commands_draw_in_the_palette(run, tmp_path, words):
    assert run(*words, "--palette", "123456,abcdef", "-o", tmp_path / "out.svg").status == 0
    assert all(colour in (tmp_path / "out.svg").read_text() for colour in ("#123456", "#abcdef"))


def colours_in(image):
    return {colour for _, colour in image.convert("RGB").getcolors(10**6)}


def test_solve_takes_a_theme_for_a_drawing_and_for_a_key(run, tmp_path):
    picture = Image.new("L", (200, 200), 255)
    ImageDraw.Draw(picture).polygon([(20, 20), (180, 20), (20, 180)], 0)
    picture.save(tmp_path / "in.png")
    for given in "cat", tmp_path / "in.png":
        run("solve", given, "--theme", "wood", "-o", tmp_path / "out.png")
        assert colours_in(Image.open(tmp_path / "out.png")) >= set(map(rgb, THEMES["wood"].colours))


@pytest.mark.parametrize(("theme", "ink"), [("wood", "#3d2817"), ("night", "#161a23")])
def test_a_book_takes_a_theme_and_stays_dark_on_white(run, tmp_path, theme, ink):
    run("book", "cat", "--theme", theme, "-o", tmp_path / "book.pdf")
    cover = pypdfium2.PdfDocument(tmp_path / "book.pdf")[0].render().to_pil()
    assert colours_in(cover) >= set(map(rgb, [*THEMES[theme].colours, ink, "#ffffff"]))
