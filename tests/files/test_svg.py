import math
import random

import pytest
import shapely
from shapes import random_arrangement

import tansmith
from tansmith import InputError
from tansmith.model.sketch import path_data
from tansmith.reading import read_bytes

TRIANGLE = shapely.Polygon([(10, 10), (50, 10), (10, 50)])
PLAIN = '<path d="M10 10L50 10L10 50Z"/>'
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
    ],
)
def test_svg_as_editors_save_it(body):
    assert (figure_in(body).shape ^ TRIANGLE).area < 1e-6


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
