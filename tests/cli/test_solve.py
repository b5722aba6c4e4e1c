import io
import json
import signal
import subprocess
import sys

import pytest
from shapes import BOXED, rectangle

import tansmith

SQUARE, STRIP = "0,0 4,0 4,4 0,4", "0,0 8,0 8,1 0,1"


def test_json_follows_the_contract(run, tmp_path):
    (tmp_path / "box.geojson").write_text(json.dumps(rectangle(4, 4).__geo_interface__))
    done = run("solve", tmp_path / "box.geojson", "--all", "--json")
    (line,) = done.lines
    assert (done.status, done.err) == (0, "")
    assert [line[key] for key in ("name", "status", "fit", "count", "distinct")] == ["box", "exact", 1, 8, 1]
    assert len(line["answers"]) == 8
    assert sorted(p["piece"] for p in line["answers"][0]) == sorted(p.piece for p in BOXED)


def test_the_worst_figure_sets_the_exit_status_and_the_rest_still_run(run):
    assert run("solve", SQUARE, STRIP, "--exact").status == 1
    done = run("solve", "no-such.svg", STRIP, SQUARE, "--exact", "--json")
    assert done.status == 2
    assert [line["status"] for line in done.lines] == ["error", "impossible", "exact"]
    assert "no such file" in done.lines[0]["reason"]


def test_standard_input(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"POLYGON ((0 0, 4 0, 4 4, 0 0))")))
    assert ", 12 answers (6 distinct)" in run("solve", "--all").out


def test_placed_pieces_and_flips(run, tmp_path):
    tansmith.write(tmp_path / "start.json", [tansmith.Arrangement(BOXED.placements[:2])])
    options = ["--all", "--json", "--placed", tmp_path / "start.json"]
    assert run("solve", SQUARE, *options).lines[0]["count"] == 2
    assert run("solve", SQUARE, *options, "--no-flips").lines[0]["count"] == 1
    assert "not legal" in run("solve", STRIP, *options).lines[0]["reason"]


@pytest.mark.parametrize("suffix", ["svg", "png", "json"])
def test_what_solve_saves_it_reads_again(run, tmp_path, suffix):
    assert run("solve", SQUARE, "--all", "-o", tmp_path / f"out.{suffix}").status == 0
    assert [line["count"] for line in run("solve", tmp_path / f"out.{suffix}", "--all", "--json").lines] == [
        8
    ]


def test_an_input_is_never_overwritten(run, tmp_path):
    (tmp_path / "box.json").write_text("[[0,0],[4,0],[4,4]]")
    assert run("solve", tmp_path / "box.json", "-o", tmp_path / "box.json").status == 2
    assert (tmp_path / "box.json").read_text() == "[[0,0],[4,0],[4,4]]"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--timeout", "0"], "more than 0"),
        (["--set", "chess"], "no set or file"),
        (["-o", "out.doc"], "out.doc"),
        (["-o", "nowhere/out.svg"], "no folder"),
        (["--bogus"], "--bogus"),
    ],
)
def test_bad_usage_is_one_line(run, words, cause):
    done = run("solve", SQUARE, *words)
    assert (done.status, done.out, len(done.err.splitlines())) == (2, "", 1)
    assert cause in done.err


def test_a_name_cannot_steer_the_terminal(run, tmp_path):
    feature = {
        "type": "Feature",
        "properties": {"name": "a\x1b[2Jb"},
        "geometry": BOXED.figure().__geo_interface__,
    }
    (tmp_path / "f.geojson").write_text(json.dumps(feature))
    assert "\x1b" not in run("solve", tmp_path / "f.geojson").out


def test_timeout_gives_unknown(run):
    done = run("solve", "0,0 10,0 10,6 0,6", "--set", "pentominoes", "--all", "--timeout", 0.05, "--json")
    assert (done.status, done.lines[0]["status"]) == (1, "unknown")


def test_ctrl_c_ends_a_search_quietly():
    figures = ["0,0 1,0 1,1", "0,0 10,0 10,6 0,6"]
    options = ["--set", "pentominoes", "--all", "--exact", "--timeout", "600", "--jobs", "1"]
    command = [sys.executable, "-m", "tansmith", "solve", *figures, *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert "impossible" in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.communicate() == ("", "")
        assert process.returncode == 130
