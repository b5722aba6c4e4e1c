"""The PDF is read back by PDFium, so lengths are measured and not taken on trust."""

import io
import math
import re
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pypdf
import pypdfium2 as pdfium
import pytest
import shapely
from printing.reader import MM, dark_box, fonts_of, has_path, ink_of, pages_of, paths_of, text_of
from pypdfium2 import raw
from shapes import rectangle

import tansmith
from tansmith import Figure, Pack, make_book, make_pack
from tansmith.model.pack import Entry
from tansmith.packs.gathering import gather

LONG = "Seven Pieces and a Thousand Shapes: a first book of tangrams for rainy days and long journeys"


def one(figure, **options):
    return pages_of(make_book(make_pack([figure]), story=False, **options))


@pytest.mark.parametrize(
    ("paper", "size"),
    [
        ("a4", (210, 297)),
        ("Letter", (215.9, 279.4)),
        ("a3-landscape", (420, 297)),
        ("6 x 9 in", (152.4, 228.6)),
    ],
)
def test_a_book_has_its_parts_in_order_and_no_bitmaps(pack, paper, size):
    pages = pages_of(make_book(pack, paper=paper))
    parts = ["Room 4", "How to play", "Make your own set", "Puzzles", "七巧板", "Answers"]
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
    assert "turned 90°" in text_of(page)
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


def test_a_missing_glyph_is_reported():
    book = make_book(make_pack([rectangle(1, 1, "cat \U0010fffd")]), story=False)
    assert "U+10FFFD" in book.warnings[0]
    assert "cat [U+10FFFD]" in text_of(pages_of(book)[3])


def test_a_figure_that_is_tiled_askew_says_so():
    strip = Figure.from_corners([(0, 0), (4, 4), (8, 4), (4, 0)]).moved(turn=-15)
    tiles = [text_of(page) for page in one(strip, size=170) if "sheet" in text_of(page)]
    assert len(tiles) == 2
    assert all("turned" in text for text in tiles)


def test_on_a3_no_figure_of_a_140_mm_set_is_split():
    book = make_book(gather(["meadow"]), paper="a3", size=140, story=False)
    assert not any("sheet" in text_of(page) for page in pages_of(book))


@pytest.fixture(scope="module")
def edition():
    return make_book(
        gather(["cat", "swan", "house", "fox", "rabbit"]),
        title=LONG,
        author="Room 4",
        about="We puzzle on Fridays.",
        copyright="© 2030 Room 4\nCopy freely.",
        paper="152x229",
        bleed=3,
        gutter=7,
        chapters="theme",
        greyscale=True,
    )


def test_an_edition_has_bleed_mirrored_margins_and_an_even_count(edition):
    pages = pages_of(edition)
    assert len(pages) == edition.pages
    assert edition.pages % 2 == 0
    assert [side / MM for side in pages[0].get_mediabox()] == pytest.approx([0, 0, 158, 235], abs=0.01)
    assert [side / MM for side in pages[0].get_trimbox()] == pytest.approx([3, 3, 155, 232], abs=0.01)
    assert pages[0].render(0.2).to_numpy().max() < 255  # the cover's tint reaches every edge
    (left, _, right, _), (verso_left, _, verso_right, _) = dark_box(pages[2]), dark_box(pages[3])
    assert [left - 3, 155 - right] == pytest.approx([16.6, 9.6], abs=2)
    assert [verso_left - 3, 155 - verso_right] == pytest.approx([9.6, 16.6], abs=0.7)


def test_an_edition_is_grey_with_every_font_embedded(edition):
    reader = pypdf.PdfReader(io.BytesIO(edition.pdf))
    used = {operator for page in reader.pages for _, operator in page.get_contents().operations}
    assert b"g" in used
    assert used.isdisjoint([b"rg", b"RG", b"k", b"K", b"sc", b"scn"])
    assert set(fonts_of(edition.pdf).values()) == {True}
    assert reader.metadata.author == "Room 4"


def test_the_title_is_whole_and_the_contents_lead_to_their_pages(edition):
    texts = [" ".join(text_of(page).split()) for page in pages_of(edition)]
    assert LONG in texts[0]
    assert all(words in texts[1] for words in ("We puzzle on Fridays.", "© 2030 Room 4 Copy freely."))
    for title in ("How to play", "Animals", "Birds", "Buildings", "The story of the tangram", "Answers"):
        assert texts[int(re.search(rf"{title} (\d+)", texts[2])[1]) - 1].startswith(title)
    assert re.search(r"Birds Chapter 2 4\. swan", " ".join(texts))


def test_the_packs_order_is_kept_on_request_and_inputs_make_chapters(run, tmp_path):
    def text(*words):
        assert run("book", *words, "--no-story", "-o", tmp_path / "b.pdf").status == 0
        return " ".join(text_of(page) for page in pdfium.PdfDocument(tmp_path / "b.pdf"))

    assert "1. mouse" in text("shark", "mouse")
    assert "1. shark" in text("shark", "mouse", "--keep-order")
    assert re.search(r"Very easy\s+Chapter 1\s+1. mouse", text("shark", "mouse", "--chapters", "level"))
    assert re.search(r"Doorstep\s+Chapter 2\s+2. ", text("shark", "doorstep", "--chapters", "pack"))


@pytest.mark.parametrize("count", [1, 3, 7, 21])
def test_a_short_key_fills_its_page(count):
    pack = gather([])
    _, top, _, bottom = dark_box(
        pages_of(make_book(replace(pack, entries=pack.entries[:count]), story=False))[-1], 25, 273
    )
    assert bottom - top > 170


@pytest.mark.parametrize("name", ["tangram", "t-puzzle", "pentominoes"])
def test_no_two_pieces_touch_on_the_cover(name):
    pieces = tansmith.read_set(name)
    box = Entry(pieces.box, (tansmith.solve(pieces.box, pieces=pieces).answers[0],))
    cover = pages_of(make_book(Pack("", pieces, (box,) * 20), story=False))[0]
    shapes = [shapely.Polygon(path) for path in paths_of(cover)]
    assert len(shapes) > len(pieces.pieces)
    assert min(a.distance(b) for a, b in combinations(shapes, 2)) > 0.5


@pytest.mark.parametrize(
    ("lang", "paper", "words"),
    [
        ("es", "a5", ["Cómo se juega", "gato", "una de 8 soluciones"]),
        ("fr", "100x150", ["Comment jouer", "chat", "une des 8 solutions"]),
        ("de", "a6-landscape", ["So wird gespielt", "Katze", "eine von 8 Lösungen"]),
        ("zh", "a4", ["玩法", "猫", "8 种拼法之一"]),
    ],
)
def test_each_language_keeps_inside_the_margins_and_leaves_an_authors_names(lang, paper, words):
    pack = make_pack([gather(["cat"])[0].figure, rectangle(1, 1, "house")])
    book = make_book(pack, lang=lang, paper=paper, contents=True, author="Room 4")
    pages = pages_of(book)
    assert all(one in " ".join(map(text_of, pages)) for one in [*words, "house"])
    assert book.warnings == ()
    for page in pages:
        (left, top, right, bottom), (width, height) = dark_box(page), page.get_size()
        assert min(left, top, width / MM - right, height / MM - bottom) > 8


def test_the_command_takes_packs_figures_and_built_in_names(run, pack_file, tmp_path):
    name = tansmith.read_pack(next(Path(tansmith.__file__).parent.glob("data/packs/1-*.json")))[0].name
    done = run("book", pack_file, "0,0 4,0 4,4", name, "--per-page", 2, "-o", tmp_path / "b.pdf", "--json")
    assert (done.status, done.lines[0]["figures"], done.lines[0]["pages"]) == (0, 5, 8)
    assert len(pdfium.PdfDocument(tmp_path / "b.pdf")) == 8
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
        (["--paper", "huge"], "such as 152x229"),
        (["--paper", "6x9"], "for inches"),
        (["--bleed", "nan"], "bleed must be"),
        (["--gutter", "90"], "from 0 to 35"),
        (["--lang", "klingon"], "choose from en, de"),
        (["--chapters", "colour"], "level, theme, pack"),
        (["--font", "missing.ttf"], "cannot read the font"),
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
