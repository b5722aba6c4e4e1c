import re
from dataclasses import replace

import pytest
from shapes import BOXED

import tansmith
from tansmith import Placement
from tansmith.model.sets import SET_NAMES, as_set

SQUARE = "POLYGON ((0 0, 4 0, 4 4, 0 4, 0 0))"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.mark.parametrize("name", ["a.svg", "a.png", "a.json", "a.geojson"])
def test_draw_solves_a_bare_figure_and_check_accepts_the_drawing(run, name):
    assert run("draw", SQUARE, "--style", "pieces", "-o", name).status == 0
    assert run("check", SQUARE, name).out == "figure: correct\n"
    assert run("check", name, name).status == 0
    assert run("check", "0,0 8,0 8,2 0,2", name).status == 1


def test_draw_goes_on_past_bad_and_impossible_figures(run):
    assert run("draw", "0,0 9,0 9,1 0,1", "--style", "guides", "-o", "a.svg").status == 1
    drawn = run("draw", "missing.svg", SQUARE, "-o", "a.svg")
    assert (drawn.status, drawn.err.count("\n"), len(tansmith.read("a.svg"))) == (2, 1, 1)


def test_draw_numbers_every_corner_and_side(run, tmp_path):
    run("draw", SQUARE, "--numbers", "-o", "a.svg")
    words = re.findall(r">([^<]+)</text>", (tmp_path / "a.svg").read_text())
    assert [words.count(word) for word in ("0", "3", "large2")] == [14, 4, 1]


def test_draw_in_the_terminal(run, monkeypatch):
    plain = run("draw", "POLYGON ((0 0, 4 0, 0 4, 0 0))").out.splitlines()
    assert plain[0].count("#") < plain[-2].count("#") == 36
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert len(set(re.findall(r"48;([\d;]+)m", run("draw", SQUARE, "--style", "pieces").out))) == 7


def test_check_names_and_marks_each_fault(run, tmp_path):
    slid = Placement("medium", tuple((x + 0.2, y - 0.5) for x, y in BOXED[2].corners))
    tansmith.write("a.json", replace(BOXED, placements=(*BOXED[:2], slid, *BOXED[3:])))
    checked = run("check", SQUARE, "a.json", "--json", "-o", "faults.svg")
    (line,) = checked.lines
    assert (checked.status, line["ok"]) == (1, False)
    assert {fault["kind"] for fault in line["faults"]} == {"overlap", "outside", "gap"}
    assert "medium sticks out" in (tmp_path / "faults.svg").read_text()


def test_check_takes_a_tolerance_and_can_forbid_flips(run):
    tansmith.write("near.json", BOXED.moved(shift=(0.01, 0)))
    assert [run("check", SQUARE, "near.json", *more).status for more in ([], ["--tolerance", 0.02])] == [1, 0]
    tansmith.write("both.json", [BOXED, BOXED.moved(mirror=True, shift=(4, 0))])
    lines = run("check", SQUARE, "both.json", "--no-flips", "--json").lines
    assert sorted(line["ok"] for line in lines) == [False, True]
    assert run("check", SQUARE, "missing.json").status == 2


def test_check_takes_plain_polygons_as_pieces(run, tmp_path):
    rings = (", ".join(f"{x} {y}" for x, y in p.corners) for p in BOXED)
    (tmp_path / "a.wkt").write_text("\n".join(f"POLYGON (({ring}))" for ring in rings))
    assert run("check", SQUARE, "a.wkt").out == "figure: correct\n"


def test_sets_lists_them_all(run):
    assert [line["name"] for line in run("sets", "--json").lines] == list(SET_NAMES)
    assert "large ×2" in run("sets").out


@pytest.mark.parametrize("name", ["a.svg", "a.png", "a.json"])
def test_a_set_that_is_drawn_or_saved_is_read(run, name):
    run("sets", "t-puzzle", "-o", name)
    pieces = tansmith.read_set(name)
    assert pieces.labels == as_set("t-puzzle").labels
    assert tansmith.count(as_set("t-puzzle").box, pieces=pieces) > 0


@pytest.mark.parametrize("words", [["draw", "a.svg"], ["check", SQUARE, "a.svg"], ["sets", "a.svg"]])
def test_an_input_is_never_written_over(run, words):
    tansmith.write("a.svg", BOXED)
    refused = run(*words, "-o", "a.svg")
    assert (refused.status, "also an input" in refused.err) == (2, True)
