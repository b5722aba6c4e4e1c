import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest
import shapely
from printing.reader import MM, dark_box, filled_paths, fonts_of, has_path, ink_of, pages_of, text_of
from shapes import rectangle

import tansmith
from tansmith import Pack, make_pack, make_worksheet
from tansmith.model.pack import Entry
from tansmith.packs.gathering import gather


def first(count):
    pack = gather([])
    return replace(pack, entries=pack.entries[:count])


def shapes_of(page):
    """Filled polygons that are larger than a dot, and their colours."""
    shapes = [(shapely.Polygon(path), colour) for path, colour in filled_paths(page) if colour]
    return [(shape, colour) for shape, colour in shapes if shape.area > 3]


def test_one_puzzle_is_one_page_and_its_key_another_file(run, tmp_path):
    sheet, key = tmp_path / "sheet.pdf", tmp_path / "key.pdf"
    done = run(
        "worksheet", "cat", "-o", sheet, "--key", key, "--paper", "152x229", "--title", "小猫", "--json"
    )
    assert done.lines == [{"file": str(sheet), "key": str(key), "figures": 1, "pages": 1, "warnings": []}]
    ((page,), (answer,)) = pages_of(sheet), pages_of(key)
    assert [side / MM for side in page.get_size()] == pytest.approx([152, 229], abs=0.01)
    assert text_of(page).split()[:3] == ["小猫", "Name", "Date"]
    assert (len(shapes_of(page)), len({colour for _, colour in shapes_of(answer)})) == (1, 7)
    assert set(fonts_of(sheet.read_bytes()).values()) == {True}


@pytest.mark.parametrize(("count", "pages"), [(12, 1), (20, 1), (30, 2)])
def test_figures_keep_their_order_and_share_pages_evenly(count, pages):
    texts = list(map(text_of, pages_of(make_worksheet(pack := first(count)))))
    assert [len(re.findall(r"\d+\. ", text)) for text in texts] == [count // pages] * pages
    assert all(f"{number}. {entry.name}" in " ".join(texts) for number, entry in enumerate(pack, 1))


@pytest.mark.parametrize(("per_page", "expected"), [(None, [[3, 3]]), (4, [[2, 2], [1, 1]])])
def test_the_key_has_the_rows_and_pages_of_its_sheet(per_page, expected):
    def rows(pdf):
        """How many captions stand on each line of each page."""
        stops = (
            (text, re.finditer(r"(?<=\d)\. ", text.get_text_range()))
            for text in (page.get_textpage() for page in pages_of(pdf))
        )
        return [
            list(Counter(round(text.get_charbox(m.start())[1]) for m in found).values())
            for text, found in stops
        ]

    made = make_worksheet(gather(["cat", "swan", "house", "rabbit", "candle", "fish"]), per_page=per_page)
    assert rows(made.key) == rows(made.pdf) == expected


def test_three_levels_show_the_same_figure_with_more_and_more_pieces():
    pages = pages_of(make_worksheet(make_pack([rectangle(1, 1)]), hint="all", size=100))
    assert [len(shapes_of(page)) - 1 for page in pages] == [0, 1, 7]
    assert all(has_path(page, [100] * 4) for page in pages)
    assert ink_of(pages[0]) - ink_of(pages[1]) == pytest.approx(100**2 / 4, rel=0.05)


def test_sums_fit_on_a_postcard():
    pages = pages_of(make_worksheet(first(6), kind="fractions", paper="a6-landscape", lang="de"))
    assert [len(re.findall(r"\d\. ", text_of(page))) for page in pages] == [3, 3]


def test_the_set_to_cut_out_fits_the_figures():
    (page,) = pages_of(make_worksheet(make_pack([rectangle(4, 2), rectangle(2, 4)]), cut_out=True))
    pieces = [shapely.Polygon(path) for path, colour in filled_paths(page) if not colour and len(path) > 3][
        :7
    ]
    assert [shape.area for shape, _ in shapes_of(page)] == pytest.approx(
        [sum(p.area for p in pieces)] * 2, rel=1e-4
    )


@pytest.mark.parametrize(
    ("name", "kind", "whole"),
    [
        ("tangram", "fractions", 1),
        ("tangram", "area", 8),
        ("stomachion", "fractions", 1),
        ("pentominoes", "area", 12),
    ],
)
def test_the_key_gives_the_shaded_part_as_it_is_measured_on_the_sheet(name, kind, whole):
    pieces = tansmith.read_set(name)
    box = Entry(pieces.box, (tansmith.solve(pieces.box, pieces=pieces).answers[0],))
    box = Entry(box.figure.moved(scale=1 / pieces.unit), (box.answers[0].moved(scale=1 / pieces.unit),))
    made = make_worksheet(first(9) if name == "tangram" else Pack("", pieces, (box,)), kind=kind, seed=3)
    shapes, count = [one for page in pages_of(made) for one in shapes_of(page)], len(pieces.pieces)
    measured = []
    for start in range(0, len(shapes), count):
        figure = shapes[start : start + count]
        shaded = sum(shape.area for shape, colour in figure if colour[1] < 200)
        measured.append(whole * shaded / sum(shape.area for shape, _ in figure))
    key = "\n".join(map(text_of, pages_of(made.key)))
    keyed = [Fraction(value) for value in re.findall(r"(?m)^\d+(?:\. [a-z -]+)?\r?\n([\d./]+)\r?$", key)]
    assert keyed == pytest.approx(measured, abs=1e-3)
    assert len(set(keyed)) == len(keyed) >= 6
    assert not re.search(r"\d/\d|\d\.\d", "".join(map(text_of, pages_of(made))))


def test_help_with_fractions_gives_the_values_of_pieces():
    pages = pages_of(make_worksheet(first(6), kind="fractions", hint="all"))
    given = [re.findall(r"\d+/\d+", text_of(page)) for page in pages]
    assert given == [[], ["1/16"], ["1/16", "1/8", "1/8", "1/8", "1/4"]]


@pytest.mark.parametrize("paper", ["a4", "letter-landscape"])
def test_each_answer_is_on_the_back_of_its_own_card(paper):
    pages = pages_of(make_worksheet(first(7), kind="cards", paper=paper))
    assert len(pages) == 4
    width = pages[0].get_size()[0] / MM
    for front, back in (pages[:2], pages[2:]):
        pieces = [shape for shape, _ in shapes_of(back)]
        for place, (figure, _) in enumerate(shapes_of(front)):
            left, *rest = shapely.total_bounds(pieces[7 * place : 7 * place + 7])
            assert (width - rest[1], rest[0], width - left, rest[2]) == pytest.approx(figure.bounds, abs=0.05)


@pytest.mark.parametrize(
    ("lang", "kind", "paper", "words"),
    [
        ("es", "fractions", "a5", "Nombre"),
        ("fr", "cards", "a4", "recto verso"),
        ("de", "area", "a4-landscape", "Flächeninhalt"),
        ("zh", "puzzles", "a6", "姓名"),
    ],
)
def test_each_language_keeps_inside_the_margins(lang, kind, paper, words):
    page, *_ = pages_of(make_worksheet(first(6), lang=lang, kind=kind, paper=paper))
    (left, top, right, bottom), (width, height) = dark_box(page), page.get_size()
    assert words in text_of(page)
    assert min(left, top, width / MM - right, height / MM - bottom) > 7


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--kind", "sums"], "puzzles, fractions, area, cards"),
        (["--size", "5"], "size must be"),
        (["--kind", "cards", "--size", "80"], "cannot go with a sheet of cards"),
        (["--lang", "xx"], "no language has the code"),
        (["--paper", "0x0"], "from 100 to 1,200"),
        (["--font", __file__], "not a TrueType or OpenType font"),
        (["--key", "sheet.pdf"], "a file of its own"),
        (["--key", "nowhere/key.pdf"], "no folder"),
        (["doorstep", "--kind", "area", "--paper", "100x100", "--per-page", "11"], "too small for 11"),
    ],
)
def test_a_bad_request_gets_one_line_and_writes_nothing(run, tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    done = run("worksheet", "cat", "-o", "sheet.pdf", *words)
    assert (done.status, len(done.err.splitlines()), list(tmp_path.iterdir())) == (2, 1, [])
    assert cause in done.err


def test_pieces_that_are_no_simple_fractions_make_no_sums():
    pieces = tansmith.read_set("t-puzzle")
    with pytest.raises(tansmith.InputError, match="not simple fractions"):
        make_worksheet(make_pack([pieces.box], pieces=pieces), kind="fractions")
