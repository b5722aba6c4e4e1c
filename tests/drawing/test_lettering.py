from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import reportlab
import shapely
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from PIL import Image, ImageDraw, ImageFont
from printing.reader import fonts_of, pages_of, text_of

import tansmith
from tansmith.drawing import fonts
from tansmith.drawing.lettering import Lettering
from tansmith.drawing.pdf import Page, Pdf
from tansmith.drawing.png import image_of
from tansmith.drawing.scene import Panel, Scene, Text, sheet
from tansmith.drawing.themes import THEMES

DEJAVU = Path(tansmith.__file__).parent / "data" / "fonts" / "DejaVuSans.ttf"
PERSIAN = "می\u200cخواهم"
RARE = "\U0010fffd"


def pdf_of(text, lettering=None, weight="plain"):
    pdf = Pdf(200, 30, lettering or Lettering())
    (page := Page(pdf)).text((10, 20), text, 40, weight=weight, colour="#000000")
    return pdf.finished([page], "", "book")


def ink(image):
    grey = image.convert("L")
    box = grey.point(lambda shade: 255 * (shade < 128)).getbbox()
    return np.asarray(grey.crop(box).resize((300, 80))) < 128


def alike(one, other):
    return (ink(one) & ink(other)).sum() / (ink(one) | ink(other)).sum()


def png_of(text):
    return image_of(Scene(900, 200, "#ffffff", [], [Text((450, 100), text, "#000000", 120)]))


@pytest.mark.parametrize("text", ["Office, Γάτα, Кошка", "小猫 ねこ 고양이", "חתול קטן", "السلام", PERSIAN])
def test_a_name_is_found_again_in_the_pdf(text, monkeypatch):
    monkeypatch.setattr(fonts, "_system_fonts", list)  # as on a plain install
    for weight in "plain", "heading":
        pdf = pdf_of(text, weight=weight)
        assert text_of(pages_of(pdf)[0]) == text
        assert set(fonts_of(pdf).values()) == {True}


@pytest.mark.parametrize(
    ("typed", "seen"),
    [
        ("חתול", "לותח"),
        ("قطة", "\ufe94\ufec4\ufed7"),  # Unicode's own final, medial and initial forms, from the left
        ("نه\u200cها", "\ufe8e\ufeeb\ufeea\ufee7"),  # without the non-joiner, both hehs would be medial
    ],
)
def test_png_and_pdf_show_the_joined_letters_from_right_to_left(typed, seen):
    expected = Image.new("L", (900, 200), 255)
    font = ImageFont.truetype(DEJAVU, 120, layout_engine=ImageFont.Layout.BASIC)
    ImageDraw.Draw(expected).text((20, 20), seen, 0, font)
    assert alike(png_of(typed), expected) > 0.85
    assert alike(pages_of(pdf_of(typed))[0].render(3).to_pil(), expected) > 0.85


def test_chinese_is_drawn_as_freetype_draws_it():
    from noto_cjk_sans_otc import FONT_PATH

    expected = Image.new("L", (900, 200), 255)
    ImageDraw.Draw(expected).text((20, 0), "小猫", 0, ImageFont.truetype(str(FONT_PATH), 120, index=2))
    assert alike(png_of("小猫"), expected) > 0.8


def test_a_caption_keeps_to_its_cell_and_shows_where_it_is_cut():
    scene = sheet([Panel([], RARE * 12), Panel([], "and on " * 20)], THEMES["classic"], size=200)
    assert [text.words[-1] == "…" for text in scene.words] == [False, False, True]
    inked = np.flatnonzero(
        (np.asarray(image_of(replace(scene, words=scene.words[:1])).convert("L")) < 200).any(axis=0)
    )
    assert 180 < np.ptp(inked) <= 200


def test_outlines_are_valid_polygons_with_their_holes():
    outline = Lettering().outline("Bo 回", 10)
    assert outline.is_valid
    assert sorted(len(part.interiors) for part in outline.geoms) == [1, 1, 1, 2]
    assert shapely.bounds(outline.geoms).min(axis=0)[0] == pytest.approx(0.98, abs=0.01)  # B's left bearing
    assert Lettering().outline(" ", 10).is_empty


@pytest.mark.parametrize(
    "text", ["\u200c", "\u0301", "x" + "\u0301" * 900, "\u202eab\u2067א", "\ud800\0", "(\\)"]
)
def test_odd_text_is_still_printed(text):
    assert len(pages_of(pdf_of(text))) == 1
    assert Lettering().outline(text, 10).is_valid


@pytest.mark.parametrize(("end", "cause"), [(20_000, "not a TrueType"), (-2000, "cut short")])
def test_a_font_that_is_cut_short_is_refused(tmp_path, end, cause):
    (tmp_path / "half.ttf").write_bytes(DEJAVU.read_bytes()[:end])
    with pytest.raises(tansmith.InputError, match=f"half.ttf is {cause}"):
        Lettering([tmp_path / "half.ttf"])


@pytest.fixture
def rare_font(tmp_path):
    """With PostScript outlines, and one character: a square of half an em."""
    pen = T2CharStringPen(600, None)
    pen.moveTo((0, 0))
    for corner in (500, 0), (500, 500), (0, 500):
        pen.lineTo(corner)
    pen.closePath()
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder([".notdef", "rare"])
    builder.setupCharacterMap({ord(RARE): "rare"})
    builder.setupCFF("Rare", {}, dict.fromkeys([".notdef", "rare"], pen.getCharString()), {})
    builder.setupHorizontalMetrics(dict.fromkeys([".notdef", "rare"], (600, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.save(tmp_path / "rare.otf")
    return tmp_path / "rare.otf"


def test_a_font_is_given_or_found_on_the_system(rare_font, monkeypatch):
    assert Lettering([Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"]).missing(f"a{RARE}") == [RARE]
    assert text_of(pages_of(pdf_of(RARE, Lettering([rare_font])))[0]) == RARE
    (rare_font.parent / "broken.ttf").write_text("no font")
    (rare_font.parent / "empty.ttf").touch()
    monkeypatch.setattr(fonts, "_FOLDERS", [str(rare_font.parent)])
    monkeypatch.setattr(fonts, "_system_fonts", fonts._system_fonts.__wrapped__)
    assert Lettering().outline(RARE, 10).area == pytest.approx(25)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("one two three", ["one two", "three"]),
        ("mon mot\xa0: a", ["mon", "mot\xa0: a"]),
        ("一二三四五，六", ["一二三四", "五，六"]),
        ("mmmmmmm", ["mmmmm", "mm"]),
        ("", [""]),
    ],
)
def test_lines_break_where_the_script_allows(text, lines):
    assert Lettering().wrapped(text, 5.001) == lines
