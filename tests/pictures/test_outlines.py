"""What tracing keeps, closes and drops, and how it tells figures apart."""

import io
import pickle
import random

import pytest
import shapely
from pictures.canvas import Canvas, overlap, pieces_of, silhouette
from pictures.scenes import BRIGHT, PALE, WORDS, random_figure
from PIL import Image
from shapely import affinity
from shapes import BOXED

import tansmith
from tansmith.pictures.figures import read_picture
from tansmith.pictures.polygons import grown

SQUARE = pieces_of(BOXED)
# The middle small triangle is taken out and stood on the top, leaving a hole of a piece's very shape.
HOLED = [*SQUARE[:4], shapely.Polygon([(1, 0), (2, -1), (3, 0)]), *SQUARE[5:]]


def traced(canvas):
    (figure,) = read_picture(canvas.scene().data, "drawn")
    return figure


def holes(figure):
    return sum(len(part) - 1 for part in figure.parts)


@pytest.mark.parametrize("colours", [["black"], PALE])
@pytest.mark.parametrize("turn", [0, 17, 45])
@pytest.mark.parametrize("side", [128, 400])
def test_corners_are_found_to_a_fraction_of_a_pixel(side, turn, colours):
    canvas = Canvas(side, side)
    canvas.paint(canvas.place([affinity.rotate(p, turn, (0, 0)) for p in SQUARE]), colours)
    figure = traced(canvas)
    assert list(map(len, figure.rings)) == [4]
    assert shapely.hausdorff_distance(figure.shape, canvas.truths[0]) < 0.6


@pytest.mark.parametrize("colour", ["white", "black"])
@pytest.mark.parametrize("width", [1, 3, 8])
def test_half_of_a_stroke_is_given_back(width, colour):
    canvas = Canvas(400, 400)
    pieces = canvas.place(HOLED)
    canvas.paint(pieces, BRIGHT)
    canvas.stroke(pieces, width, colour)
    figure = traced(canvas)
    assert holes(figure) == 1
    assert abs(figure.area - canvas.truths[0].area) / canvas.truths[0].length < 0.3


@pytest.mark.parametrize("side", [128, 400])
def test_a_true_thin_gap_is_kept(side):
    canvas = Canvas(side, side)
    slit = shapely.box(1, 0, 1.12, 2)  # 1.5 - √2 units wide, the least that lattice figures leave
    canvas.paint(canvas.place([silhouette(SQUARE) - slit]))
    assert shapely.hausdorff_distance(traced(canvas).shape, canvas.truths[0]) < 1.5


@pytest.mark.parametrize("slide", [0, 0.1])
def test_figures_that_differ_by_a_thin_strip_each_get_their_own_answer(slide):
    canvas = Canvas(400, 400)
    canvas.paint(canvas.place([affinity.translate(p, slide) if p is HOLED[4] else p for p in HOLED]))
    cover = silhouette(pieces_of(tansmith.solve(traced(canvas)).answers[0]))
    assert shapely.hausdorff_distance(cover, canvas.truths[0]) < 1  # the strip is nearly five pixels wide


def test_hairlines_and_specks_are_dropped():
    canvas, rng = Canvas(400, 400), random.Random(1)
    pieces = canvas.place(SQUARE)
    canvas.paint(pieces)
    canvas.stroke([pieces[0] & pieces[1]], 1, "white")
    for _ in range(200):
        speck = shapely.Point(rng.uniform(0, 400), rng.uniform(0, 400)).buffer(rng.uniform(0.5, 2))
        canvas.fill(speck, rng.choice(["white", "black"]))
    figure = traced(canvas)
    assert len(figure.rings) == 1
    assert overlap(figure.shape, canvas.truths[0]) > 0.995


@pytest.mark.parametrize("seams", [False, True])
def test_a_line_drawing_keeps_its_hole(seams):
    canvas = Canvas(400, 400)
    pieces = canvas.place(HOLED)
    canvas.stroke(pieces if seams else canvas.truths, 2)
    figure = traced(canvas)
    assert holes(figure) == 1
    assert overlap(figure.shape, canvas.truths[0]) > 0.99


def test_a_white_piece_that_looks_like_a_hole_is_solved_from_the_other_reading():
    canvas = Canvas(400, 400)
    pieces = canvas.place(SQUARE)
    canvas.paint(pieces, [*BRIGHT[:4], "white", *BRIGHT[5:]])
    canvas.stroke(pieces, 3)
    result = tansmith.solve(traced(canvas))
    assert overlap(silhouette(pieces_of(result.answers[0])), canvas.truths[0]) > 0.98


@pytest.mark.parametrize("lines", [False, True])
def test_a_figure_may_fill_the_whole_picture(lines):
    canvas = Canvas(300, 300)
    pieces = canvas.place(SQUARE, (1, 1, 299, 299) if lines else (0, 0, 300, 300))
    if lines:
        canvas.stroke(pieces, 2)
    else:
        canvas.paint(pieces, BRIGHT)
    assert overlap(traced(canvas).shape, canvas.truths[0]) > 0.99


@pytest.mark.parametrize("fill", ["hatching", "dots"])
def test_a_pattern_fills_a_figure(fill):
    canvas = Canvas(400, 400)
    canvas.place(HOLED)
    if fill == "hatching":
        lines = shapely.MultiLineString([[(x, 0), (x - 200, 400)] for x in range(0, 600, 7)])
        canvas.stroke([lines & canvas.truths[0], canvas.truths[0]], 2)
    else:
        dots = shapely.points([(x, y) for x in range(0, 400, 4) for y in range(0, 400, 4)])
        for x, y in shapely.get_coordinates(dots[shapely.contains(canvas.truths[0], dots)]):
            canvas.pen.circle((x * canvas.fine, y * canvas.fine), 1.3 * canvas.fine, "black")
    assert overlap(traced(canvas).shape, canvas.truths[0]) > 0.96


def test_a_figure_is_found_among_paragraphs_and_banners():
    canvas = Canvas(600, 600)
    canvas.paint(canvas.place(HOLED, (180, 190, 420, 430)))
    canvas.fill(shapely.box(0, 0, 600, 60), "#246")
    for y in (90, 115, 140, 470, 495, 520):
        canvas.write(WORDS, 300, y, 14)
    assert overlap(traced(canvas).shape, canvas.truths[0]) > 0.99


def test_a_sheet_is_named_in_reading_order_though_its_rows_slope():
    canvas, rng = Canvas(900, 620), random.Random(2)
    for k in range(6):
        x, y = 20 + 290 * (k % 3), 60 + 280 * (k // 3) - 20 * (k % 3)
        canvas.paint(canvas.place(random_figure(rng), (x, y, x + 260, y + 260), unit=34))
    scene = canvas.scene()
    figures = read_picture(scene.data, "zoo")
    assert [figure.name for figure in figures] == [f"zoo-{k}" for k in range(1, 7)]
    assert scene.likeness(figures) > 0.98


def test_a_close_pair_stays_two_figures_when_one_has_a_detached_piece():
    canvas = Canvas(460, 330)
    canvas.paint(canvas.place(HOLED, (20, 20, 230, 310), unit=55))
    lifted = [affinity.translate(p, 0, -0.4) if p is HOLED[4] else p for p in HOLED]
    canvas.paint(canvas.place(lifted, (225, 20, 435, 310), unit=55))
    scene = canvas.scene()
    assert scene.likeness(read_picture(scene.data, "pair")) > 0.98


def test_the_backdrop_lies_under_the_figure_and_travels_with_it():
    canvas = Canvas(900, 500)
    canvas.paint(canvas.place(SQUARE, (500, 100, 800, 400)))
    backdrop = pickle.loads(pickle.dumps(traced(canvas))).backdrop
    image = Image.open(io.BytesIO(backdrop.jpeg)).convert("L")
    left, top, right, bottom = backdrop.bounds
    assert image.size == (right - left, bottom - top)
    assert image.point(lambda level: level < 128).getbbox() == (500 - left, 100 - top, 800 - left, 400 - top)


def test_shrinking_keeps_parts_that_meet_at_a_point():
    # Every digit matters: rounded, this no longer trips GEOS.
    pinched = shapely.from_wkt(
        "POLYGON ((817.8227440570583 79.320924817802, 755.5162830376667 59.31627284700128,"
        " 777.4979047411824 102.12103099022366, 818.5763191372456 80.95471338620946,"
        " 828.2566504659321 101.9421572110146, 848.4827950457807 92.62285079026543,"
        " 840.0393781763755 113.23736580327963, 861.5135142223033 121.93694817474287,"
        " 857.9573165815872 130.3785229839728, 874.2439413225231 169.16391694322672,"
        " 852.2560391272131 178.42369168199394, 884.2608372240426 191.4766103414211,"
        " 902.079764822183 147.71361142101625, 889.2488931285617 142.34587512398647,"
        " 871.3313198361707 99.80628828133266, 849.9166854105646 91.09976749070837,"
        " 840.2467166941526 70.08370169241526, 808.1215549339978 58.288260248698975,"
        " 817.8227440570583 79.320924817802))"
    )
    # A strip of even width comes off the whole edge.
    assert grown(pinched, -0.55).area == pytest.approx(pinched.area - 0.55 * pinched.length, rel=0.01)
