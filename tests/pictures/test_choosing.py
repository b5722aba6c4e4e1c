"""What is taken for a figure, what is not, and what is said of the rest."""

import random

import pytest
import shapely
from pictures.canvas import Canvas, cover_of, overlap, pieces_of, silhouette
from pictures.scenes import BRIGHT, SCENES, random_figure
from pictures.tables import cluttered_table, only_clutter
from pictures.wild import collage, mosaic
from shapely import affinity
from shapes import BOXED

import tansmith
from tansmith.pictures.figures import read_picture

pytestmark = pytest.mark.slow

SQUARE = pieces_of(BOXED)
CAT = pieces_of(tansmith.solve(tansmith.read("cat")[0]).answers[0])


def results(canvas, **options):
    return [
        tansmith.solve(figure, timeout=None, **options)
        for figure in read_picture(canvas.scene().data, "drawn")
    ]


@pytest.mark.parametrize("height", [150, 300])
@pytest.mark.parametrize("margin", [0, 15])
def test_the_card_under_a_figure_is_not_solved(height, margin):
    canvas = Canvas(500, 400, "black")
    canvas.fill(shapely.box(100, 50, 400, 50 + height), "#1c1c1e")
    canvas.paint(canvas.place(CAT, (100, 50 + margin, 400, 50 + height - margin)), ["#f50"])
    assert canvas.scene().tally(results(canvas)) == (1, 0, 0)


def test_the_card_is_not_solved_when_its_figure_is_no_tangram():
    canvas = Canvas(400, 400, "#345")
    canvas.fill(shapely.box(50, 50, 350, 350), "white")
    canvas.fill(shapely.Point(200, 200).buffer(90), "black")
    assert not any(result.answered for result in results(canvas))


def test_loose_pieces_are_named_and_not_solved():
    canvas = Canvas(700, 400)
    for k, piece in enumerate(SQUARE):
        x, y = 90 + 170 * (k % 4), 100 + 200 * (k // 4)
        canvas.paint(
            canvas.place(
                [affinity.rotate(piece, 25 * k)], (x - 1, y - 1, x + 1, y + 1), 45 * (piece.area / 16) ** 0.5
            )
        )
    (result,) = results(canvas)
    assert result.status == "unknown"
    assert result.reason.endswith("large, large, medium, parallelogram, small, small, square")


def test_six_pieces_are_not_solved_as_seven():
    canvas = Canvas(400, 400)
    pieces = canvas.place(SQUARE)
    del pieces[3]
    canvas.paint(pieces, BRIGHT)
    (result,) = results(canvas)
    assert result.reason.startswith("6 of the 7 pieces show")


def test_a_hole_does_not_stand_for_a_piece_that_lies_elsewhere():
    canvas = Canvas(600, 400)
    pieces = canvas.place(SQUARE, (40, 80, 280, 320))
    pieces[4] = affinity.translate(pieces[4], 330, 0)
    canvas.paint([piece.buffer(-1.5, join_style="mitre") for piece in pieces])
    assert not any(result.answered for result in results(canvas))


def test_a_tail_is_not_solved_for_a_figure_that_does_not_fit():
    canvas = Canvas(500, 400)
    body = shapely.Polygon(
        [(0, 0), (6, 0), (6, 6), (5, 6), (5, 1), (4, 1), (4, 6), (2, 6), (2, 1), (1, 1), (0, 6)]
    )
    tail = affinity.scale(silhouette(CAT), *[(5 / silhouette(CAT).area) ** 0.5] * 2)
    x, y = min(shapely.get_coordinates(tail).tolist())
    canvas.paint(canvas.place([body, affinity.translate(tail, 6 - x, 3 - y)]))
    (result,) = results(canvas)
    assert result.status == "unknown"
    assert result.closest is not None
    assert overlap(result.figure.shape, canvas.truths[0]) > 0.97  # but for one speck of the tail


# Seven of Wang and Hsiung's twenty convex shapes of sixteen half squares cannot be made from the tans.
@pytest.mark.parametrize(
    "corners",
    [
        [(0, 0), (8, 0), (8, 1), (0, 1)],
        [(0, 0), (8, 0), (9, 1), (1, 1)],
        [(0, 0), (9, 0), (8, 1), (1, 1)],
        [(0, 0), (1, -1), (5, 3), (4, 4)],
        [(0, 0), (2, 0), (6, 4), (4, 4)],
        [(0, 0), (1, 0), (9, 8), (8, 8)],
        [(0, 0), (2, 0), (5, 3), (5, 5)],
    ],
)
def test_a_convex_shape_with_no_answer_gets_none_as_a_picture(corners):
    assert tansmith.solve(tansmith.Figure.from_corners(corners)).status == "impossible"
    canvas = Canvas(400, 400)
    canvas.paint(canvas.place([shapely.Polygon(corners)]))
    assert [result.status for result in results(canvas)] == ["unknown"]


def test_seven_patches_of_a_quilt_are_no_figure():
    quilt = mosaic(random.Random("a mosaic 0"), None)  # two sets of seven lie together in it
    assert not any(figure.sighting.pieces for figure in read_picture(quilt.data, "quilt"))


def test_patches_of_a_quilt_that_have_a_figure_s_outline_are_none():
    quilt = mosaic(random.Random("fresh mosaic 0"), None)
    assert not any(
        tansmith.solve(figure, timeout=None).answered for figure in read_picture(quilt.data, "quilt")
    )


def test_a_phone_and_a_note_are_no_figure_though_the_pieces_could_cover_both():
    scene = only_clutter(random.Random("fresh2 only_clutter 1"), random_figure)
    assert not any(
        tansmith.solve(figure, timeout=None).answered for figure in read_picture(scene.data, "table")
    )


def test_a_phone_beside_real_pieces_is_not_reported():
    scene = cluttered_table(random.Random("table0"), random_figure, size=(1920, 1080))
    assert [tansmith.solve(f, timeout=None).status for f in read_picture(scene.data, "table")] == ["fitted"]


@pytest.mark.parametrize("seed", ["s4 page_with_a_misfit 0", "s4 coloured_cards 1"])
def test_a_star_and_a_figure_that_is_half_lost_in_its_card_are_reported_where_they_are(seed):
    scene = SCENES[seed.split()[1]](random.Random(seed), random_figure)
    outcome = [tansmith.solve(figure, timeout=None) for figure in read_picture(scene.data, "sheet")]
    assert scene.tally(outcome)[1:] == (0, 0)
    assert len(outcome) == len(scene.truths + scene.misfits)


def test_a_figure_that_nearly_fits_is_reported_among_others_of_any_colour():
    scene = collage(random.Random("fresh2 collage 1"), random_figure)
    _, false, dropped = scene.tally(
        [tansmith.solve(f, timeout=None) for f in read_picture(scene.data, "photos")]
    )
    assert (false, dropped) == (0, 0)


def test_a_bare_shape_counts_among_figures_of_its_scale():
    canvas, rng = Canvas(750, 260), random.Random(4)
    for k, pieces in enumerate([random_figure(rng), SQUARE, random_figure(rng)]):
        canvas.paint(canvas.place(pieces, (250 * k, 0, 250 * k + 250, 260), unit=30))
    assert canvas.scene().tally(results(canvas)) == (3, 0, 0)


@pytest.mark.parametrize("every", [False, True])
@pytest.mark.parametrize("whole", [False, True])
@pytest.mark.parametrize("turn", [0, 90, 200])
def test_the_first_answer_is_the_one_whose_seams_show(turn, whole, every):
    canvas = Canvas(260, 260)
    pieces = canvas.place([affinity.rotate(piece, turn, (0, 0)) for piece in SQUARE])
    canvas.paint(pieces)
    seams = shapely.union_all(shapely.boundary(pieces))
    if not whole:  # they stop short, and so part no piece from the rest
        seams &= silhouette(pieces).buffer(-20)
        seams -= shapely.multipoints(shapely.get_coordinates(pieces)).buffer(12)
    canvas.stroke([seams], 1.5, "white")
    (result,) = results(canvas, all=every)
    assert overlap(cover_of(result), canvas.truths[0]) > 0.97
    for placement in pieces_of(result.answers[0]):
        assert max(overlap(placement, piece) for piece in pieces) > 0.9


@pytest.mark.parametrize("seed", range(3))
def test_a_card_is_not_answered_for_lines_on_it_that_lie_as_seams_might(seed):
    canvas, rng = Canvas(1220, 420, fine=2), random.Random(seed)
    for k in range(12):
        x, y = 10 + k % 6 * 200, 10 + k // 6 * 200
        canvas.stroke([shapely.box(x, y, x + 200, y + 200)], 1.5)
        upright = pieces_of(next(iter(tansmith.generate(1, seed=rng.randrange(10**6), grid=True))))
        canvas.place(upright, (x + 10, y + 10, x + 190, y + 190))
    canvas.stroke(canvas.truths, 1)
    assert canvas.scene().tally(results(canvas)) == (12, 0, 0)


@pytest.mark.parametrize("grey", ["#d7d7d7", "#bbb"])
def test_a_grey_piece_on_white_paper_is_no_shadow(grey):
    canvas, rng = Canvas(780, 260), random.Random(grey)
    for k in range(12):
        x, y = k % 6 * 130, k // 6 * 130
        pieces = canvas.place(random_figure(rng), (x, y, x + 130, y + 130), 16)
        canvas.paint(pieces, rng.sample([grey, *BRIGHT[:6]], 7))
    assert canvas.scene().tally(results(canvas)) == (12, 0, 0)
