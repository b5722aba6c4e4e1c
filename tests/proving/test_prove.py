import json
import random
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from proving.half_squares import random_figure
from shapes import random_arrangement, rectangle, rounded

from tansmith import InputError, PieceSet, check_proof, count, explain, prove, read, solve
from tansmith.jobs.clock import Clock
from tansmith.model.sets import as_set
from tansmith.proving.room import no_room

FRAME = "POLYGON ((0 0, 3 0, 3 3, 0 3), (1 1, 2 1, 2 2, 1 2))"
ELL = "0,0 5,0 5,1 1,1 1,4 0,4"
# The seven of Wang and Hsiung's twenty convex shapes that the tangram cannot make, and the frame.
IMPOSSIBLE = {
    "0,0 8,0 8,1 0,1": "only 1 unit wide, and the large triangle needs √2 units",
    "0,0 8,0 9,1 1,1": "only 1 unit wide",
    "0,0 9,0 8,1 1,1": "only 1 unit wide",
    "0,0 1,0 9,8 8,8": "only √2/2 units wide",
    "0,0 2,0 5,3 5,5": "every case",
    "0,0 2,0 6,4 4,4": "every case",
    "1,0 5,4 4,5 0,1": "every case",
    FRAME: "every case",
}


@pytest.fixture
def hasty(monkeypatch):
    """The first tree that is found will do."""
    monkeypatch.setattr("tansmith.proving.tree._MOST_EFFORT", 0)


def figure_of(text):
    (figure,) = read(text)
    return figure


@pytest.mark.parametrize(("text", "words"), IMPOSSIBLE.items())
def test_the_known_impossible_figures_are_proved(hasty, text, words):
    proof = prove(figure_of(text), timeout=None)
    assert (proof.status, proof.count) == ("impossible", 0)
    assert words in proof.reason
    assert len(proof.cases) == (proof.size if words == "every case" else 0)


@pytest.mark.parametrize(
    ("text", "pieces", "words"),
    [
        ("0,0 4,0 0,3", "tangram", "add up to the angle of"),
        ("0,0 3,0 3,1 0,1", "tangram", "is about 1.63299 units long"),  # its scale is no number a+b√2
        ("MULTIPOLYGON (((0 0, 1 0, 1 1, 0 1)), ((2 0, 5 0, 5 3, 2 3)))", "tangram", "has an area of"),
        (ELL, "tangram", "wherever one large triangle lies, there is no room for another"),
        ("0,0 30,0 30,2 0,2", "pentominoes", "wide"),
        ("0,0 4,0 2,1", "t-puzzle", "add up"),
    ],
)
def test_simple_reasons_come_first(text, pieces, words):
    proof = prove(figure_of(text), pieces=pieces, timeout=None)
    assert (proof.status, proof.cases) == ("impossible", ())
    assert words in proof.reason


def test_the_square_has_one_distinct_answer(hasty):
    proof = prove(rectangle(4, 4), count=True, timeout=None)
    assert (proof.status, proof.count, proof.distinct) == ("counted", 8, 1)


def test_a_count_is_no_proof_of_impossibility(hasty, run, tmp_path):
    command, saved = ("prove", "0,0 4,0 4,4", "--set", "regulus", "--timeout", 600), tmp_path / "count.json"
    assert run(*command, "-o", saved).status == 1
    assert not saved.exists()
    assert run(*command, "--count", "-o", saved, "--json").lines[0]["count"] == 2
    assert run(*command, "--check", saved).status == 1
    assert run(*command, "--check", saved, "--count").status == 0


def test_proved_counts_are_those_of_the_search(hasty):
    """The figures are made of the pieces, with parts that touch at points, so each has an answer."""
    rng = random.Random(3)
    few = PieceSet("few", as_set("tangram").pieces[2:4] + as_set("tangram").pieces[5:])
    for pieces, flips in [(few, True), (few, False), ("t-puzzle", True), ("regulus", True)]:
        figure = random_arrangement(rng, pieces, ["end"]).figure()
        proof = prove(figure, pieces=pieces, count=True, flips=flips, timeout=None)
        expected = (count(figure, pieces=pieces, flips=flips, distinct=d) for d in (False, True))
        assert (proof.count, proof.distinct) == tuple(expected)
        assert proof.count or not flips


def test_random_half_squares_are_proved_just_when_they_have_no_answer(hasty):
    rng = random.Random(4)
    for shared in 1, 2, 2:
        figure = random_figure(rng, shared=shared)
        assert prove(figure, timeout=None).status == ("possible" if count(figure) else "impossible")


def test_no_simple_reason_holds_for_a_figure_with_an_answer():
    rng = random.Random(5)
    for pieces in ["tangram"] * 2 + ["chie-no-ita"]:
        figure = random_arrangement(rng, pieces, ["end", "slide", "hang", "lift"]).figure()
        assert no_room(rounded(figure, 3), as_set(pieces), Clock(None)) is None


def test_solve_and_explain_give_simple_reasons_that_hold_beyond_the_error():
    strip = rounded(rectangle(8, 1).moved(turn=20), 4)
    assert "only 1 unit wide, and the large triangle needs 1.414 units" in solve(strip, exact=True).reason
    assert "no room for another" in explain(figure_of(ELL), exact=True).reason
    tangram, stairs = as_set("tangram"), figure_of("0,0 4,0 4,1 1,1 1,3 0,3")
    assert no_room(stairs.moved(turn=9), tangram, Clock(None)).kind == "both"
    tee = figure_of("0,0 9,0 9,1 5,1 5,4 4,4 4,1 0,1")  # its arms are only 0.82 units wide
    assert no_room(tee, tangram, Clock(None)).kind == "nowhere"
    # The large triangle is too wide for this by less than the figure's error.
    width = 2**0.5 - 0.0002
    assert no_room(rectangle(8 / width, width), tangram, Clock(None)) is None


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("0,0 8,0 8,1.001 0,1", "1.001 may be a rounded number"),
        ("0,0 8,0 8,1 4,1.000000001 0,1", "may be a rounded number"),  # the figure as joined is the strip
        ("0,0 8,0 8,1 4,1+1/10^9 0,1", "too little to keep apart"),
        ("0,0 8,0 8,1+1/10^20 0,1", "too close to keep apart"),
        ("0,0 801,0 800,100 0,100", "rounded to the nearest 1"),
        ("0,0 4,0 4,2.1 0,2.1", "may be a figure that has an answer"),
        ("0,0 8,0 8,√3 0,1", "√3 is not a number"),
    ],
)
def test_a_figure_that_is_not_known_exactly_is_refused(text, words):
    with pytest.raises(InputError, match=f"known exactly, but .*{words}"):
        prove(figure_of(text), timeout=None)


def test_a_traced_figure_is_refused():
    with pytest.raises(InputError, match="traced from a picture"):
        prove(replace(rectangle(8, 1), traced=True))


def test_typed_numbers_stay_exact():
    figure = figure_of("0,0 4,0 4,2+√2/30000 0,2+√2/30000")
    proof = prove(figure, timeout=None)
    assert proof.status == "impossible"
    assert "`solve` takes it for an answer" in proof.reason
    assert ["4", "2+√2/30000"] in proof.certificate["figure"][0]
    assert check_proof(figure, proof.certificate) == (0, 0)


def test_a_rounded_figure_with_an_answer_is_possible():
    assert prove(rounded(rectangle(4, 2).moved(turn=20), 4)).status == "possible"


def test_time_runs_out():
    proof = prove(figure_of(FRAME), timeout=1e-9)
    assert (proof.status, proof.certificate) == ("unknown", None)


def test_the_command_saves_draws_and_checks(hasty, run, tmp_path):
    bar, saved, picture = "1,0 5,4 4,5 0,1", tmp_path / "proof", tmp_path / "proof.svg"
    done = run("prove", bar, "-o", saved, "-o", picture, "--timeout", 600)
    assert done.status == 0
    said = " ".join(ElementTree.parse(picture).getroot().itertext())
    assert said.count("Case ") == done.out.count("Case ") > 20
    saved.write_text(saved.read_text("utf-8"), "utf-16")
    assert run("prove", bar, "--check", saved, "--timeout", 600).status == 0
    for other in "0,0 8,0 8,1 0,1", "0,0 4,0 4,2 0,2":
        assert run("prove", other, "--check", saved, "--timeout", 600).status == 1
    assert run("prove", "1,0 5,4 4,5.0001 0,1", "--check", saved).status == 2


@pytest.mark.parametrize(
    ("content", "status"),
    [
        ("", 2),
        ("[1]", 2),
        ({"version": 2}, 2),
        ({"version": 1}, 1),
        ({"version": 1, "figure": 3, "pieces": []}, 1),
    ],
)
def test_a_broken_certificate_gets_one_line(run, tmp_path, content, status):
    text = content if isinstance(content, str) else json.dumps({"format": "tansmith-proof"} | content)
    (tmp_path / "p.json").write_text(text)
    done = run("prove", "0,0 8,0 8,1 0,1", "--check", tmp_path / "p.json")
    assert (done.status, (done.out + done.err).count("\n")) == (status, 1)
