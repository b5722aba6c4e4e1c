"""The PDF is read back by PDFium, so lengths are measured and not taken on trust."""

import ctypes
import io
import math
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import pytest
import reportlab
import shapely
from pypdfium2 import raw
from shapes import rectangle

import tansmith
from tansmith import make_book, make_pack

MM = 72 / 25.4


def pages_of(book):
    return list(pdfium.PdfDocument(book.pdf))


def text_of(page):
    return page.get_textpage().get_text_bounded()


def paths_of(page):
    """Each path as its points in millimetres."""
    found = []
    for path in page.get_objects(filter=[raw.FPDF_PAGEOBJ_PATH]):
        x, y, points = ctypes.c_float(), ctypes.c_float(), []
        for i in range(raw.FPDFPath_CountSegments(path.raw)):
            raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(path.raw, i), x, y)
            points.append(tuple(value / MM for value in path.get_matrix().on_point(x.value, y.value)))
        found.append(points)
    return found


def has_path(page, sides):
    lengths = (sorted(map(math.dist, points, points[1:])) for points in paths_of(page))
    return any(found == pytest.approx(sorted(sides), abs=0.01) for found in lengths)


def ink_of(page):
    """Square millimetres of solid black, between the heading and the foot."""
    pixels = page.render(scale=2 / MM, grayscale=True).to_numpy()
    return np.count_nonzero(pixels[44:-44] < 140) / 4


def one(figure, **options):
    return pages_of(make_book(make_pack([figure]), **options))


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("Letter", (215.9, 279.4))])
def test_a_book_has_its_parts_in_order_and_no_bitmaps(pack, paper, size):
    pages = pages_of(make_book(pack, paper=paper))
    parts = ["Room 4", "How to play", "Make your own set", "Puzzles", "Answers"]
    assert all(part in text_of(page) for part, page in zip(parts, pages, strict=True))
    assert [length / MM for length in pages[0].get_size()] == pytest.approx(size, abs=0.01)
    assert not any(list(page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE])) for page in pages)


def test_names_stay_text_and_come_easiest_first(pack):
    book = make_book(pack)
    text = text_of(pages_of(book)[3])
    for number, entry in enumerate(
        sorted(pack, key=lambda entry: (entry.grade.effort, entry.grade.difficulty)), 1
    ):
        assert f"{number}. {entry.name}" in text
    assert book.warnings == ()
    assert make_book(pack).pdf == book.pdf


@pytest.mark.parametrize("size", [40, 97.5])
def test_true_size_is_true(size):
    pages = one(rectangle(4, 2), size=size)
    assert has_path(pages[2], [size] * 4)
    assert has_path(pages[3], [size * math.sqrt(2)] * 2 + [size / math.sqrt(2)] * 2)
    assert has_path(pages[3], [100])


def test_a_wide_figure_is_turned():
    *_, page, _ = one(rectangle(4, 2), size=150)
    assert "turned" in text_of(page)
    assert has_path(page, [150 * math.sqrt(2)] * 2 + [150 / math.sqrt(2)] * 2)
    assert ink_of(page) == pytest.approx(150**2, rel=0.01)


def test_a_huge_figure_is_tiled_with_nothing_lost():
    tiles = [page for page in one(rectangle(1, 1, "big"), size=230) if "1. big" in text_of(page)][:-1]
    assert len(tiles) == 2
    assert all(has_path(page, [230] * 4) for page in tiles)
    assert sum(map(ink_of, tiles)) == pytest.approx(230 * (230 + 10), rel=0.01)  # they overlap by 10 mm


def test_help_and_the_outline_style_take_ink_away():
    def ink(**options):
        return ink_of(one(rectangle(1, 1), size=120, **options)[3]) / 120**2

    assert ink() == pytest.approx(1, abs=0.02)
    assert ink(hint="piece") == pytest.approx(0.75, abs=0.02)
    assert 0 < ink(hint="seams") < 0.05
    assert 0 < ink(outline=True) < 0.05


def test_a_missing_glyph_is_reported_and_a_font_supplies_it():
    figure = rectangle(1, 1, "cat 猫")
    book = make_book(make_pack([figure]))
    assert "U+732B" in book.warnings[0]
    assert "cat [U+732B]" in text_of(pages_of(book)[3])

    serif = Path(tansmith.__file__).parent / "data" / "fonts" / "DejaVuSerif-Bold.ttf"
    pack = make_pack([replace(figure, name="\U0001d400")])  # a bold A, which only the serif font has
    assert make_book(pack, fonts=[Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"]).warnings
    supplied = make_book(pack, fonts=[serif])
    assert supplied.warnings == ()
    assert "U+" not in text_of(pages_of(supplied)[3])


def test_the_command_takes_packs_figures_and_built_in_names(run, pack_file, tmp_path):
    name = tansmith.read_pack(next(Path(tansmith.__file__).parent.glob("data/packs/1-*.json")))[0].name
    done = run("book", pack_file, "0,0 4,0 4,4", name, "--per-page", 2, "-o", tmp_path / "b.pdf", "--json")
    assert (done.status, done.lines[0]["figures"], done.lines[0]["pages"]) == (0, 5, 7)
    assert len(pdfium.PdfDocument(tmp_path / "b.pdf")) == 7
    assert run("book", "-o", tmp_path / "b.pdf", "--json").lines[0]["figures"] == 60


def test_another_set_gets_its_own_template(run, tmp_path):
    assert run("book", "0,0 1,0 1,1 0,1", "--set", "stomachion", "-o", tmp_path / "b.pdf").status == 0
    assert "the same 14 pieces." in text_of(pdfium.PdfDocument(tmp_path / "b.pdf")[1])


def test_only_the_key_shows_how_the_t_is_made():
    pieces = tansmith.read_set("t-puzzle")
    *front, _, key = pages_of(make_book(make_pack([pieces.box], pieces=pieces), size=80, per_page=6))

    def pieces_touch(page):
        first, *others = [shapely.Polygon(p) for p in paths_of(page) if len(p) > 3][:4]
        return any(first.distance(other) < 0.01 for other in others)

    assert [pieces_touch(page) for page in (*front, key)] == [False, False, False, True]
    assert has_path(front[2], [20, 20, 20 * math.sqrt(2)])  # the T is four of its strokes high


def test_a_figure_with_no_name_has_one_number():
    text = text_of(pages_of(make_book(make_pack([rectangle(1, 1, ""), rectangle(4, 2, "")])))[3])
    assert text.split()[:3] == ["Puzzles", "1", "2"]


def test_a_piped_pack_keeps_its_name_and_its_set(run, monkeypatch, tmp_path):
    pieces = tansmith.read_set("t-puzzle")
    tansmith.write_pack(make_pack([pieces.box], name="Letters", pieces=pieces), tmp_path / "t.json")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO((tmp_path / "t.json").read_bytes())))
    assert run("book", "-", "-o", tmp_path / "b.pdf").status == 0
    cover = text_of(pdfium.PdfDocument(tmp_path / "b.pdf")[0])
    assert "Letters" in cover
    assert re.search(r"\b4 pieces", cover)


def test_each_input_is_opened_once(run, monkeypatch, pack_file, tmp_path):
    (figure_file := tmp_path / "roof.txt").write_text("0,0 4,0 4,4")
    opened, plain = [], Path.open
    monkeypatch.setattr(Path, "open", lambda path, *a, **k: opened.append(path) or plain(path, *a, **k))
    assert run("book", pack_file, figure_file, "-o", tmp_path / "b.pdf").status == 0
    assert (opened.count(pack_file), opened.count(figure_file)) == (1, 1)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--paper", "a3"], "a4 or letter"),
        (["--size", "nan"], "size must be"),
        (["--per-page", "0"], "from 1 to 30"),
        (["--hint", "all"], "none, piece, seams"),
        (["--font", __file__], "not a TrueType or OpenType font"),
        (["--set", "regulus"], "made for the set 'tangram'"),
        (["0,0 9,0 9,1"], "has no answer"),
        ([""], "name of an input is empty"),
    ],
)
def test_a_bad_request_leaves_the_old_book(run, pack_file, tmp_path, words, cause):
    (tmp_path / "b.pdf").write_text("old")
    done = run("book", pack_file, *words, "-o", tmp_path / "b.pdf")
    assert (done.status, len(done.err.splitlines())) == (2, 1)
    assert cause in done.err
    assert (tmp_path / "b.pdf").read_text() == "old"
