import json
import random
import re
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
from PIL import Image
from shapes import BOXED, random_arrangement, rectangle

import tansmith
from tansmith import Figure, Result, TansmithError
from tansmith.drawing.panels import STYLES
from tansmith.drawing.themes import THEMES
from tansmith.reading import read_bytes

SAMPLES = Path(__file__).parent / "samples"
HOLED = Figure.from_corners(
    [(0, 0), (3, 0), (3, 3), (0, 3)], holes=[[(1, 1), (2, 1), (2, 2), (1, 2)]], name="o"
)
ODD = replace(random_arrangement(random.Random(3)), name='<b>"Ünï" & =1+1', y_up=True)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("suffix", [".svg", ".png", ".json", ".geojson"])
def test_whatever_is_written_is_read(tmp_path, suffix, style):
    square = tansmith.solve(BOXED.figure(), all=True)
    tansmith.write(path := tmp_path / f"sheet{suffix}", [square, ODD, HOLED], style=style, size=120)
    expected = [square.figure, ODD.figure(), HOLED]
    assert [(f.name, f.id) for f in tansmith.read(path)] == [(f.name, f.id) for f in expected]


@pytest.mark.parametrize("suffix", [".svg", ".png", ".json", ".geojson"])
def test_every_answer_on_a_sheet_is_read(tmp_path, suffix):
    tansmith.write(path := tmp_path / f"all{suffix}", tansmith.solve(BOXED.figure(), all=True), size=100)
    answers = tansmith.read_arrangements(path)
    assert [tansmith.verify(*tansmith.read(path), answer) for answer in answers] == [[]] * 8


@pytest.mark.parametrize("theme", THEMES)
def test_every_theme_is_read_and_has_a_colour_for_each_piece(tmp_path, theme):
    tansmith.write(path := tmp_path / "a.svg", ODD, theme=theme, numbers=True)
    assert tansmith.read(path)[0].id == ODD.figure().id
    assert len({THEMES[theme].colour(k) for k in range(14)}) == 14


@pytest.mark.parametrize("sample", sorted(SAMPLES.iterdir()), ids=lambda path: path.name)
def test_files_of_every_format_version_still_open(sample):
    assert [tansmith.count(figure) for figure in tansmith.read(sample)] == [8]
    assert len(tansmith.read_arrangements(sample)[0]) == 7


def test_printed_lines_are_read():
    solved = tansmith.solve(BOXED.figure()).to_json()
    lines = json.dumps(solved) + "\n" + json.dumps({"id": "00ff", "pieces": solved["answers"][0]})
    figures = read_bytes(lines.encode(), "-")
    assert [(f.name, round(f.area, 6)) for f in figures] == [("square", 16), ("00ff", 16)]


def test_a_fitted_result_is_saved_as_its_healed_outline(tmp_path):
    rough, healed = rectangle(4, 4.1), BOXED.figure()
    fitted = Result(name="a", status="fitted", fit=0.97, answers=(BOXED,), figure=rough, healed=healed)
    tansmith.write(tmp_path / "clean.json", [fitted, Result(name="b", status="error", reason="empty")])
    assert [figure.id for figure in tansmith.read(tmp_path / "clean.json")] == [healed.id]


def test_an_edited_svg_gives_what_it_now_shows(tmp_path):
    tansmith.write(path := tmp_path / "a.svg", BOXED)
    (whole,) = tansmith.read(path)
    path.write_text(re.sub(r'<path[^>]*"medium"/>', "", path.read_text()))
    assert tansmith.read(path)[0].area == pytest.approx(whole.area * 7 / 8)
    path.write_text(path.read_text().replace("</svg>", '<rect width="10" height="10"/></svg>'))
    assert tansmith.read(path)[0].area == pytest.approx(whole.area * 7 / 8 + 100)


def test_a_png_is_read_in_its_pixels_and_a_silhouette_has_no_seams(tmp_path):
    tansmith.write(path := tmp_path / "a.png", ODD, style="silhouette", theme="grey", size=300)
    (figure,) = tansmith.read(path)
    pixels = np.asarray(Image.open(path).convert("L"))
    y, x = np.indices(pixels.shape) + 0.5
    assert (pixels[shapely.contains_xy(figure.shape.buffer(-1), x, y)] == 0).all()
    assert (pixels[~shapely.contains_xy(figure.shape.buffer(1), x, y)] == 255).all()
    assert not figure.traced


def test_an_edited_png_is_traced_even_if_it_keeps_our_chunk(tmp_path):
    tansmith.write(path := tmp_path / "a.png", HOLED, size=200)
    chunk = path.read_bytes()[path.read_bytes().index(b"taNS") - 4 :]
    Image.open(path).resize((300, 300)).save(path)
    path.write_bytes(path.read_bytes()[:-12] + chunk)
    assert tansmith.read(path)[0].traced


def test_names_stay_text(tmp_path):
    tansmith.write(path := tmp_path / "a.svg", replace(ODD, name="<script>\0&"), captions=True)
    assert [e.text for e in ElementTree.parse(path).iter() if e.tag.endswith("text")] == ["<script> &"]


@pytest.mark.parametrize(("name", "cause"), [("a.doc", "must end in"), ("no/a.svg", "no folder")])
def test_a_path_that_cannot_be_written_is_refused(tmp_path, name, cause):
    with pytest.raises(TansmithError, match=cause):
        tansmith.write(tmp_path / name, BOXED)
