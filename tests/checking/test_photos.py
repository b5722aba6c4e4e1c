"""Check my pieces: first on outlines as a camera would see them, and then on photos."""

import random

import pytest
import shapely
from checking.tables import CASES, ENTRIES, by_hand, lay, photo_of, photo_of_cat, seen_by_camera
from pictures.canvas import Canvas, pieces_of
from pictures.scenes import BRIGHT
from PIL import Image
from shapely import affinity
from shapes import BOXED

import tansmith
from tansmith import Placement
from tansmith.checking.verdict import verdict_on
from tansmith.model.sets import as_set

pytestmark = pytest.mark.slow

TANGRAM = as_set("tangram")
CAT, SWAN = (next(entry for entry in ENTRIES if entry.name == name) for name in ("cat", "swan"))
SQUARE = "0,0 4,0 4,4 0,4"


def placements(names, pieces):
    return [Placement(name, tuple(p.exterior.coords[:-1])) for name, p in zip(names, pieces, strict=True)]


def states(line):
    return sorted(piece["state"] for piece in line["pieces"])


@pytest.fixture
def check(run, tmp_path):
    def check(figure, photo, *options):
        (tmp_path / "photo.jpg").write_bytes(photo)
        return run("check", figure, tmp_path / "photo.jpg", *options)

    return check


@pytest.mark.parametrize("case", CASES)
def test_only_a_right_arrangement_passes_and_the_piece_to_move_is_named(case):
    blamed = 0  # a hand's errors may add up, at the tips of two pieces, to more than the limit
    for seed in range(500, 506):
        rng = random.Random(seed)
        laid = lay(rng, case)
        seen = seen_by_camera(rng, by_hand(rng, laid.pieces), rng.uniform(0, 35))
        verdict = verdict_on(placements(laid.names, seen), laid.entry.answers, TANGRAM)
        assert verdict.ok == (case == "right") == (verdict.hint is None)
        if case == "loose":
            assert verdict.summary == "seven pieces lie loose"
        elif case != "another figure":
            wrong = [k for k, piece in enumerate(verdict.pieces) if piece.state != "right"]
            assert laid.moved is None or laid.moved in wrong
            blamed += len({*wrong} - {laid.moved})
    assert blamed <= 1


@pytest.mark.parametrize("seed", range(4))
def test_following_the_hints_makes_the_figure_and_never_moves_a_right_piece(seed):
    rng = random.Random(seed)
    laid = lay(rng, "loose")
    seen = placements(laid.names, seen_by_camera(rng, laid.pieces, 20))
    for moves in range(6):
        verdict = verdict_on(seen, laid.entry.answers, TANGRAM)
        if verdict.ok:  # some lay right by chance
            break
        right = [piece.seen for piece in verdict.pieces if piece.state == "right"]
        assert len(right) >= (moves and moves + 1)
        assert verdict.hint.moves not in right
        seen[seen.index(verdict.hint.moves)] = verdict.hint.place
    assert verdict_on(seen, laid.entry.answers, TANGRAM).ok


def test_a_piece_that_is_face_down_must_be_turned_over():
    names, pieces = [piece.piece for piece in BOXED], pieces_of(BOXED)
    k = names.index("parallelogram")
    pieces[k] = affinity.translate(affinity.scale(pieces[k], -1, 1), 6, 0)
    verdict = verdict_on(placements(names, pieces), [BOXED], TANGRAM)
    assert verdict.hint.message.startswith("turn the parallelogram over")


def test_a_photo_of_the_figure_passes_and_no_other_figure_does(check):
    photo = photo_of_cat()
    done = check("Deep Wood", photo)
    assert (done.status, done.out) == (0, "cat: correct: the pieces make the figure\n")
    assert check("swan", photo).status == 1


def test_a_loose_piece_is_reported_drawn_and_given_its_place(check, tmp_path):
    done = check("cat", photo_of_cat(loose="medium"), "--json", "-o", tmp_path / "marks.png")
    (line,) = done.lines
    assert (done.status, line["ok"], states(line)) == (1, False, ["loose"] + ["right"] * 6)
    assert [(fault["kind"], fault["pieces"]) for fault in line["faults"]] == [("loose", ["medium"])]
    place = shapely.Polygon(line["hint"]["corners"])
    right = shapely.union_all(
        [shapely.Polygon(p["corners"]) for p in line["pieces"] if p["state"] == "right"]
    )
    assert line["hint"]["piece"] == "medium"
    assert (place & right).area < 0.05 * place.area
    assert place.distance(right) < 0.2 * place.area**0.5
    colours = {colour for _, colour in Image.open(tmp_path / "marks.png").getcolors(10**6)}
    assert {(0, 0x87, 0x5A), (0xD9, 0x48, 0x0F), (0x0A, 0x6C, 0xFF)} <= colours


def test_a_gap_of_a_pieces_shape_is_no_piece(check):
    rng = random.Random(3)
    pieces = [
        p for p, one in zip(by_hand(rng, pieces_of(BOXED)), BOXED, strict=True) if one.piece != "square"
    ]
    (line,) = check(SQUARE, photo_of(rng, pieces)[0], "--json").lines
    assert [(fault["kind"], fault["pieces"]) for fault in line["faults"]] == [("missing", ["square"])]


@pytest.mark.parametrize("colours", [BRIGHT, ["black"]], ids=["its answer", "its silhouette"])
def test_a_card_of_the_figure_is_not_taken_for_the_pieces(colours, check):
    canvas = Canvas(700, 420)
    canvas.paint(canvas.place(pieces_of(CAT.answers[0]), (20, 100, 220, 300)), colours)
    canvas.paint(canvas.place(pieces_of(SWAN.answers[0]), (280, 20, 680, 400)), colours)
    assert check("cat", canvas.scene().data).status != 0


def test_pieces_pushed_tight_are_judged_by_their_outline_unless_it_is_bare(check):
    def tight(answer):
        canvas = Canvas(400, 400)
        canvas.paint(canvas.place(pieces_of(answer)))
        return canvas.scene().data

    (line,) = check("cat", tight(CAT.answers[0]), "--json").lines
    assert (line["ok"], line["summary"][:20]) == (True, "going by the outline")
    assert check("cat", tight(SWAN.answers[0])).status == 1
    done = check(SQUARE, tight(BOXED))
    assert (done.status, done.err.count("\n")) == (2, 1)
    assert "no pieces can be made out" in done.err


def test_other_sets_are_checked_too_whatever_their_pieces_are_called(check, tmp_path):
    rng, pieces = random.Random(2), as_set("chie-no-ita")
    answer = tansmith.solve(pieces.box.moved(scale=1 / pieces.unit), pieces=pieces).answers[0]
    photo, _ = photo_of(rng, seen_by_camera(rng, by_hand(rng, pieces_of(answer)), 10))
    (tmp_path / "set.wkt").write_text("\n".join(piece.wkt for piece in pieces_of(answer)))
    assert check(SQUARE, photo, "--set", "chie-no-ita").status == 0
    assert check(SQUARE, photo, "--set", tmp_path / "set.wkt").status == 0


def test_a_figure_with_no_answer_is_refused(check):
    done = check("0,0 9,0 9,1 0,1", photo_of_cat())
    assert (done.status, done.out) == (2, "")
    assert "has no answer" in done.err
