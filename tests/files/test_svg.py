import base64
import io
import math
import random

import numpy as np
import pytest
import resvg_py
import shapely
from files.random_svg import RandomSvg
from PIL import Image
from shapes import random_arrangement

import tansmith
from tansmith import InputError
from tansmith.files.linework import shape_of
from tansmith.files.svg.colours import WHITE
from tansmith.files.svg.figure import walk_of
from tansmith.files.svg.painting import clipped, inked
from tansmith.files.svg.pixels import picture_of
from tansmith.model.sketch import path_data
from tansmith.reading import read_bytes

TRIANGLE = shapely.Polygon([(10, 10), (50, 10), (10, 50)])
PLAIN = '<path d="M10 10L50 10L10 50Z"/>'
PAGE = 'width="100" height="100"'
SQUARE = 'x="10" y="10" width="40" height="40"'
ERASER = '<path fill="white" d="M60 0V60H0z"/>'
OTHER = 'x="60" y="60" width="20" height="20"'


def figure_in(body, head="", root='viewBox="0 0 100 100" width="210mm" height="297mm"'):
    text = f'{head}<svg xmlns="http://www.w3.org/2000/svg" {root}>{body}</svg>'
    (figure,) = read_bytes(text.encode(), "drawing.svg")
    return figure


@pytest.mark.parametrize(
    "body",
    [
        PLAIN,
        '<polygon points="10,10 50,10\n10,50"/>',
        '<path d="m10,10h40l-40,40z"/>',
        '<path d="M1e1 10C20 10 30 10 50 10Q30 30 10 50c0 0 0-40 0-40"/>',
        '<g transform="translate(10,10)"><g transform="scale(2)rotate(90)"><path d="M0 0V-20L20 0"/></g></g>',
        '<path style="transform: rotate(0.5turn); transform-origin: 30px 30px" d="M50 50H10L50 10z"/>',
        '<defs><path id="a" d="M0 0H40L0 40z"/></defs><use xlink:href="#a" x="10" y="10"/>',
        '<symbol id="a" viewBox="0 0 1 1"><path d="M0 0H1L0 1z"/></symbol>'
        '<use href="#a" x="10" width="40" height="60"/>',
        f'<g style="display:none"><rect {OTHER}/></g><g visibility="hidden"><rect {OTHER}/></g>{PLAIN}',
        f'<rect {OTHER} opacity="0"/><rect {OTHER} fill="rgba(0,0,0,0)"/>{PLAIN}',
        f'<style>/**/rect{{fill:red}}.a,.b{{fill:none}}</style><rect class="b" fill="red" {OTHER}/>{PLAIN}',
        f'<style><![CDATA[#g > rect{{display:none}}]]></style><g id="g"><rect {OTHER}/></g>{PLAIN}',
        f'<rect width="100%" height="100%" fill="#fff"/>{PLAIN}',
        f'<rect width="100" height="100" fill="navy"/><g fill="white">{PLAIN}</g>',
        f'<rect x="5" y="5" width="60" height="60" fill="beige"/>{PLAIN}<text y="60">cat</text>',
        f'{PLAIN}<rect {OTHER} fill="none" stroke="blue"/><line x2="99" y2="99" stroke="red"/>',
        f'<g fill="white">{PLAIN}</g>',
        f'<g fill="none" stroke="black">{PLAIN}<path d="M0 0L90 90"/></g>',
        f'<g fill="none" stroke="black"><rect width="100" height="100"/>{PLAIN}</g>',
        '<path stroke="black" d="M10 10H50M50 10L10 50M10 50V10"/>',
        f'<clipPath id="c">{PLAIN}</clipPath><rect width="70" height="70" clip-path="url(#c)"/>',
        '<rect x="10" y="10" width="40" height="40"/><path fill="#FFF" d="M60 0V60H0z"/>',
        f'<style>.a{{fill:none}}.b{{clip-path:url(#c)}}</style><clipPath id="c"><rect class="a" {PAGE}/>'
        f'</clipPath><g class="b">{PLAIN}</g>',
        f'<rect {SQUARE} style="clip-path: polygon(0 0, 100% 0, 0 100%)"/>',
        f'<mask id="m" style="mask-type:alpha">{PLAIN}</mask><rect {PAGE} mask="url(#m)"/>',
        f'<rect {PAGE} fill-opacity="0.1"/>{PLAIN}',
        f'{PLAIN}<path d="M10 10H20L10 20z" fill="white" opacity="0.3"/>',
        f'<linearGradient id="a"><stop stop-color="#fff"/></linearGradient><linearGradient id="b" href="#a"/>'
        f'<rect {SQUARE}/><path fill="url(#b)" d="M60 0V60H0z"/>',
        f'<pattern id="p" width="0.1" height="0.1"><rect width="2" height="2"/></pattern>'
        f'<g fill="url(#p)">{PLAIN}</g>',
        f'<filter id="f"><feOffset dx="4"/><feBlend in="SourceGraphic"/></filter>'
        f'<g filter="url(#f)">{PLAIN}</g>',
        "<path style=\"d: path('M0 0H40L0 40z'); translate: 10px 10%\"/>",
        f'<switch><rect systemLanguage="fr" {OTHER}/>{PLAIN}<rect {OTHER}/></switch>',
        f'{PLAIN}<rect x="200" width="90" height="90"/>',
        '<path d="M10 10H300L10 300z" transform="matrix(.2 0 0 .2 8 8)" '
        "clip-path=\"path('M0 0H200L0 200z')\"/>",
        f'<rect {PAGE} style="clip-path: inset(10px 50% 50px 10%)"/>{ERASER}',
        f'<rect {OTHER}/><rect {PAGE} fill="#ddd"/>{PLAIN}',
        f'<rect width="100" height="30" fill="skyblue"/><rect y="30" {PAGE} fill="green"/>{PLAIN}',
        '<linearGradient id="g"><stop stop-color="#fff"/><stop offset="1"/></linearGradient>'
        f'<rect {PAGE} fill="url(#g)"/><g fill="gray">{PLAIN}</g>',
        f'<rect {PAGE}/><rect x="5" y="5" width="90" height="90" fill="white"/>{PLAIN}',
        f'<circle cx="25" cy="25" r="40" fill="navy"/><g fill="white">{PLAIN}</g>',
        f'<g transform="translate(2 2)" opacity="0.2">{PLAIN}</g><g fill="red">{PLAIN}</g>',
        f'{PLAIN}<circle cx="10" cy="10" r="3"/><circle cx="50" cy="10" r="3"/>',
        f'{PLAIN}<rect y="70" width="100" height="11"/><rect x="90" width="8" height="8"/>',
        f'<g fill="none" stroke="black">{PLAIN}</g><circle cx="80" cy="80" r="10"/>',
        f'{PLAIN}<use href="logos.svg#mine"/>',
        f'<g class="SlideGroup"><g visibility="hidden">{PLAIN}</g>'
        f'<g visibility="hidden"><rect {OTHER}/></g></g>',
        f'<g font-size="5"><rect x="2em" y="2em" width="8em" height="calc(50% - 10px)"/></g>{ERASER}',
    ],
)
def test_svg_as_editors_save_it(body):
    assert (figure_in(body).shape ^ TRIANGLE).area < 1e-6


@pytest.mark.parametrize(
    "css",
    [
        "path{fill:rgb(255 255 255)}",
        "path{fill:#f00;fill:color(display-p3 1 1 1)}",
        "path{fill:oklch(100% 0 0)}",
        "path{fill:lab(100 0 0)}",
        "path{fill:hwb(0 100% 0%)}",
        "path{fill:light-dark(#fff,#000)}",
        "path{fill:#fff;fill:no-colour}",
        "path{fill:#fff icc-color(cmyk,0,0,0,0)}",
        "path{fill:#fff!important} #p{fill:red}",
        ":root{--Paper:var(--none,white)} path{fill:var(--Paper)}",
        "svg{color:white} path{fill:currentColor}",
        "rect + path{fill:white}",
        "svg > :not(rect):last-child{fill:white}",
        "[id^=p]{fill:white} path:hover{fill:red} path::before{fill:red} path:no-such{fill:red}",
        "svg{path{fill:white}}",
        "@media screen{path{fill:white}} @media print,(prefers-color-scheme:dark){path{fill:red}}",
        "@import url(data:text/css,path%7Bfill:white%7D);",
        "@import url('fonts.css?weights=400;700'); path{fill:white}",
    ],
)
def test_styles_as_a_browser_reads_them(css):
    figure = figure_in(f'<style><![CDATA[{css}]]></style><rect {SQUARE}/><path id="p" d="M60 0V60H0z"/>')
    assert (figure.shape ^ TRIANGLE).area < 1e-6
    assert not figure.note


@pytest.mark.parametrize("seed", range(40))
def test_the_polygons_are_what_resvg_paints(seed):
    text = RandomSvg(seed).text
    png = resvg_py.svg_to_bytes(
        text, background="white", width=200, height=200, dpi=96, skip_system_fonts=True
    )
    red = np.asarray(Image.open(io.BytesIO(png)))[..., 0]
    walk = walk_of(text.encode())
    shape = shapely.union_all([shape_of(ink.part) for ink in inked(clipped(walk.painted), WHITE)])
    y, x = np.mgrid[:200, :200] - 49.5
    inside = shapely.contains_xy(shape, x, y)
    assert not walk.unfollowed
    assert ((inside & (red > 240)) | (~inside & (red < 60))).sum() < 10


def embedded(kind, data):
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def png_of(body):
    return resvg_py.svg_to_bytes(f'<svg xmlns="http://www.w3.org/2000/svg" {PAGE}>{body}</svg>', zoom=5)


PICTURE = f'<image {PAGE} href="{embedded("png", png_of(PLAIN))}"/>'


@pytest.mark.parametrize(
    "body",
    [
        PICTURE,
        f'<image {PAGE} href="{embedded("svg+xml", f"<svg {PAGE}>{PLAIN}</svg>".encode())}"/>',
        f'<pattern id="p" width="1" height="1">{PICTURE}</pattern><rect {PAGE} fill="url(#p)"/>',
        f'<mask id="m" mask-type="alpha">{PICTURE}</mask>'
        f'<rect {PAGE} style="fill:oklch(30% 0.1 9)" mask="url(#m)"/>',
        '<filter id="f" width="300%"><feOffset dx="10"/></filter><path filter="url(#f)" d="M0 10H40L0 50z"/>',
    ],
    ids=["picture", "drawing", "pattern", "mask", "filter"],
)
def test_what_is_not_followed_is_painted_and_traced(body):
    figure = figure_in(body)
    assert (figure.shape ^ TRIANGLE).area < 0.02 * TRIANGLE.area
    assert "traced from its picture" in figure.note


def test_an_outline_drawn_over_a_picture_keeps_its_exact_corners():
    figure = figure_in(PICTURE + PLAIN)
    assert (figure.traced, figure.shape.equals(TRIANGLE)) == (False, True)


def test_other_files_are_named_and_never_opened(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("mine.png", "#mine"):
        (tmp_path / name).write_bytes(png_of(f"<rect {OTHER}/>"))
    (tmp_path / "mine.css").write_text("path{display:none}")
    inner = f'<svg {PAGE}><image {PAGE} href="{tmp_path / "mine.png"}"/></svg>'.encode()
    links = [tmp_path / "mine.png", "mine.png", "#mine", embedded("svg+xml", inner)]
    body = "".join(f'<image {PAGE} xlink:href="{link}"/>' for link in links)
    body += f'<filter id="f"><feImage href="mine.png"/></filter><rect {PAGE} filter="url(#f)"/>'
    image, _ = picture_of(walk_of(f"<svg {PAGE}>{body}</svg>".encode()))
    assert image.getbbox() is None
    figure = figure_in(f"<style>@import 'mine.css';</style><rect {PAGE}/>{PLAIN}")
    assert (figure.area, figure.note) == (800, "the style sheet 'mine.css' is not read")
    with pytest.raises(InputError, match=r"linked picture 'mine\.png'"):
        figure_in(f'<image {PAGE} href="mine.png"/>')


def test_many_layers_of_ink_and_eraser():
    sides = range(200, 0, -1)
    body = "".join(f'<path d="M0 0H{s}L0 {s}z" fill="{"white" if s % 2 else "black"}"/>' for s in sides)
    assert figure_in(body, root="").area == sum(s * s / 2 * (-1) ** s for s in sides)


@pytest.mark.parametrize(
    ("body", "area"),
    [
        ('<path fill-rule="evenodd" d="M0 0H30V30H0z M10 10H20V20H10z"/>', 800),
        ('<path d="M0 0H30V30H0z M10 10H20V20H10z"/>', 900),
        ('<path d="M0 0H30V30H0z M10 10V20H20V10z"/>', 800),
        ('<rect width="30" height="30"/><rect x="10" y="10" width="10" height="10" fill="white"/>', 800),
        ('<rect width="100" height="100"/><rect x="40" y="40" width="10" height="10" fill="white"/>', 9900),
        ('<rect width="100" height="100"/>', 10000),
        ('<path fill="none" stroke="red" d="M0 0H30V30H0z M10 10H20V20H10z"/>', 800),
        ('<rect x="90" width="30" height="30"/>', 900),
        ('<circle cx="50" cy="50" r="10"/>', 100 * math.pi),
        ('<path d="M40 50a10 10 0 1 0 20 0a10 10 0 1 0-20 0"/>', 100 * math.pi),
    ],
)
def test_fill_rules_holes_and_curves(body, area):
    assert figure_in(body).area == pytest.approx(area, rel=2e-3)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("one_path", [False, True])
def test_touching_pieces_saved_with_seven_digits_have_no_cracks(seed, one_path):
    pieces = random_arrangement(random.Random(seed)).moved(turn=17 * seed, scale=31.7, shift=(200, 200))
    runs = [path_data([placement.corners], 7) for placement in pieces]
    body = "".join(f'<path fill-rule="evenodd" d="{d}"/>' for d in (["".join(runs)] if one_path else runs))
    assert tansmith.count(figure_in(body)) == tansmith.count(pieces.figure()) > 0


def test_illustrators_entities_are_read():
    head = '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [<!ENTITY st0 "fill:none;">]>'
    body = (
        f'<switch><foreignObject requiredExtensions="x"/><g><rect style="&st0;" {OTHER}/>{PLAIN}</g></switch>'
    )
    assert figure_in(body, head).area == 800


COPIES = "".join(f'<g id="a{k + 1}">' + f'<use href="#a{k}"/>' * 10 + "</g>" for k in range(9))


@pytest.mark.parametrize(
    ("head", "body", "cause"),
    [
        ('<!DOCTYPE svg [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]>', "&b;", "entity"),
        ('<!DOCTYPE svg [<!ENTITY a SYSTEM "other.txt">]>', "&a;", "another file"),
        ("", f'<defs><g id="a0"/>{COPIES}</defs><use href="#a9"/>', "more copies"),
        ("", '<g id="a"><use href="#a"/></g>', "refers to itself"),
        ("", "<g>" * 101 + "</g>" * 101, "100 levels"),
        ("", f"<style>{'@layer{' * 2000}</style>", "100 levels"),
        ("", '<image href="data:image/png;base64,AAAA"/>', "picture in the SVG is damaged"),
        ("", "<text>A</text>", "turn it into a path"),
        ("", f'<polygon points="{"1,2 " * 100_002} oops"/>', "limit of 100,000"),
        ("", "<g>", "malformed"),
        ("", "<!--", "cut short"),
        ("", "", "no visible shapes"),
        ("", '<path d="M0 0L10 10L20 20"/>', "zero area"),
        ("", '<path d="M0 0L10 NaN L0 10"/>', "NaN"),
        ("", '<path d="M0 0h10l5"/>', "malformed"),
        ("", '<polygon points="0,0 1e999,0 0,1"/>', "not finite"),
        ("", '<polygon points="0,0 20,20 20,0 0,20"/>', "crosses itself"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_svg_names_its_cause(head, body, cause):
    with pytest.raises(InputError, match=cause):
        figure_in(body, head)


def squares(count, paint):
    return "".join(f'<path d="M{k} {k}H{400 - k}V{400 - k}H{k}z" {paint(k)}/>' for k in range(count))


@pytest.mark.parametrize(
    "body",
    [
        squares(200, lambda k: f'fill="{"white" if k % 2 else "black"}"'),
        squares(150, lambda _: 'fill="none" stroke="black"'),
        squares(150, lambda _: "").replace('" /><path d="', "").replace("<path", '<path fill-rule="evenodd"'),
    ],
    ids=["painted", "drawn", "one path"],
)
def test_outlines_too_deep_in_one_another_are_refused(body):
    with pytest.raises(InputError, match="inside one another past the limit of 100 levels"):
        figure_in(body, root="")


def test_a_gradient_that_is_saved_as_its_steps_is_one_shape():
    steps = (f'<path d="M{k} {k}H{600 - 2 * k}L{k} {600 - 2 * k}z" fill="#{k:02x}0000"/>' for k in range(150))
    assert figure_in("".join(steps), root="").area == pytest.approx(600**2 / 2)
