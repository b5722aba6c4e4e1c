import json
from dataclasses import replace
from pathlib import Path

import pytest
from grading.plain import SWAN, baseline, random_figure
from shapes import BOXED, rectangle, same_arrangement

from tansmith import Figure, IllegalError, InputError, PieceSet, count, read, read_arrangements, solve, verify
from tansmith.files.json.pack import decode_pack, encode_pack, write_pack
from tansmith.grading.difficulty import grade
from tansmith.model.geometry import moved
from tansmith.model.sets import as_set
from tansmith.packs.entries import complete_pack, make_pack
from tansmith.reading import read_pack

SAMPLE = Path(__file__).with_name("version-1.json")
SQUARE, TRIANGLE, STRIP = "0,0 4,0 4,4 0,4", "0,0 4,0 4,4", "0,0 90,0 90,1 0,1"


def test_a_pack_of_version_1_opens():
    pack = read_pack(SAMPLE)
    assert (pack.name, pack.pieces) == ("Sample", as_set("tangram"))
    assert [(entry.name, len(entry.answers)) for entry in pack] == [
        ("swan", 1),
        ("square", 8),
        ("rectangle", 1),
    ]
    assert pack[0].figure.id == SWAN.figure().id
    assert pack[1].grade == replace(grade(BOXED.figure()), effort=None)
    assert [figure.name for figure in read(SAMPLE)] == ["swan", "square", "rectangle"]
    assert verify(None, read_arrangements(SAMPLE)[0]) == []


@pytest.mark.parametrize("pieces", ["tangram", "chie-no-ita", "regulus", "t-puzzle"])
def test_a_saved_pack_solves_exactly_again(pieces):
    figures = [random_figure(seed, pieces).moved(scale=40, shift=(900, -7)) for seed in range(4)]
    pack = decode_pack(encode_pack(make_pack(figures, pieces=pieces)))
    assert pack.pieces is as_set(pieces)
    for entry, figure in zip(pack, figures, strict=True):
        assert entry.figure.area == pytest.approx(8, abs=1e-4)
        assert entry.figure.bounds[:2] == (0, 0)
        assert len(entry.answers) == count(entry.figure, pieces=pieces) == count(figure, pieces=pieces)
        assert entry.grade == replace(grade(figure, pieces=pieces), name=entry.name)
        assert all(verify(entry.figure, answer, pieces=pieces) == [] for answer in entry.answers)


def test_the_file_means_what_the_docs_say():
    saved = json.loads(encode_pack(make_pack([rectangle(4, 4)])))
    (entry,) = saved["figures"]
    laid = [
        baseline.points(moved(saved["pieces"][piece]["corners"], turn, 1, flip, (x, y)))
        for piece, x, y, turn, flip in entry["placements"]
    ]
    figure = Figure.from_polygons(entry["outline"])
    spots = baseline.spots_of(figure, solve(figure, all=True).answers, as_set("tangram"))
    assert len(laid) == len(spots)
    assert all(any(map(spot.lies_on, laid)) for spot in spots)
    used = {index for answer in entry["answers"] for index in answer}
    assert sorted(index for index, _, _ in entry["reasons"]) == sorted(used) == list(range(len(used)))
    assert {piece for piece, *_, flip in entry["placements"] if flip} == {6}


def test_a_set_of_ones_own_travels_with_its_pack():
    cell, domino = [(0, 0), (5, 0), (5, 5), (0, 5)], [(0, 0), (10, 0), (10, 5), (0, 5)]
    pieces = PieceSet.from_polygons(
        [("a", domino), ("b", cell), ("c", domino[1:] + domino[:1])], name="tangram"
    )
    pack = decode_pack(encode_pack(make_pack([rectangle(5, 1)], pieces=pieces)))
    assert [[p.piece for p in answer] for answer in pack[0].answers] == [["a", "b", "c"]] * 3
    assert all(verify(pack[0].figure, answer, pieces=pack.pieces) == [] for answer in pack[0].answers)


def test_a_figure_with_y_up_looks_the_same_in_a_pack():
    (entry,) = make_pack([Figure.from_corners([(0, 0), (4, 0), (0, 4)], y_up=True)])
    assert not entry.figure.y_up
    assert sorted((round(x), round(y)) for x, y in entry.figure.rings[0]) == [(0, 0), (0, 4), (4, 4)]


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_the_authors_arrangement_stays_the_first_answer(turn):
    own = BOXED.moved(shift=(-2, -2)).moved(turn=turn, shift=(2, 2)).moved(scale=0.5**0.5)
    assert same_arrangement(make_pack([own])[0].answers[0], own, 1e-6)


def test_a_pack_with_one_answer_and_nothing_else_is_completed():
    given = json.loads(SAMPLE.read_bytes())["figures"][2]
    figure = {"placements": given["placements"], "answers": [given["answers"][0][::-1]], "note": "ignored"}
    bare = decode_pack({"format": "tansmith-pack", "version": 1, "figures": [figure]})
    assert (bare[0].name, bare[0].grade, bare[0].spots) == ("figure 1", None, ())
    (entry,) = complete_pack(bare)
    assert entry.grade == grade(rectangle(4, 2, "figure 1"))
    assert same_arrangement(entry.answers[0], bare[0].answers[0], 1e-4)
    assert entry.reasons


def test_names_stay_text(tmp_path):
    name = '</script>"=1+1\nΚύκνος'
    write_pack(make_pack([replace(SWAN, name=name)], name=name), tmp_path / "pack.json")
    pack = read_pack(tmp_path / "pack.json")
    assert (pack.name, pack[0].name) == (name, name)


def test_a_figure_with_no_answer_is_refused():
    with pytest.raises(IllegalError, match="'strip' cannot go in a pack"):
        make_pack([rectangle(90, 1, "strip")])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_pack_opens_as_an_editor_saves_it(encoding, tmp_path):
    text = json.dumps(json.loads(SAMPLE.read_bytes(), parse_int=float), indent=2).replace("\n", "\r\n")
    (tmp_path / "pack.json").write_bytes(text.encode(encoding))
    assert read_pack(tmp_path / "pack.json") == read_pack(SAMPLE)


def damaged(path, value):
    saved = inner = json.loads(SAMPLE.read_bytes())
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = value
    return json.dumps(saved)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (SAMPLE.read_text()[:900], "JSON is cut short"),
        ("\x7fELF\2\1", "not text"),
        ("[" * 100_000, "100 levels"),
        ("[[0, 0], [1, 0], [1, 1]]", "not a pack"),
        (damaged(["version"], 2), "version 2, which needs a newer"),
        (damaged(["version"], "1"), "no version"),
        (damaged(["figures"], {}), "Expected array"),
        (damaged(["pieces"], []), "no pieces"),
        (damaged(["figures", 0, "answers"], []), r"figures\[0\].answers"),
        (damaged(["figures", 0, "answers", 0, 0], 999), "'swan'.*placement past"),
        (damaged(["figures", 0, "answers", 0], [0, 1]), "each piece once"),
        (damaged(["figures", 0, "placements", 0, 0], 7), "piece past"),
        (damaged(["figures", 0, "placements", 0, 1], float("nan")), r"placements\[0\]"),
        (damaged(["figures", 0, "placements", 0, 1], 40), "first answer is wrong"),
        (damaged(["figures", 1, "answers", 5, 6], 79), "answer 6 does not fill"),
        (damaged(["figures", 0, "outline"], []), "outline is empty"),
        (damaged(["figures", 0, "outline"], [[[[0, 0], [9, 0], [9, 9]]]]), "its area"),
        (damaged(["figures", 1, "grade", "answers"], 7), "grade counts other"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_damaged_pack_gets_one_clear_line(content, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # so that the folder's name is not in the message
    Path("pack.json").write_text(content)
    with pytest.raises(InputError, match=cause) as caught:
        read_pack("pack.json")
    assert "\n" not in str(caught.value)


def test_the_command_makes_a_pack_and_adds_to_it(run, tmp_path):
    path = tmp_path / "mine.json"
    assert run("pack", SQUARE, "-o", path, "--name", "Mine").status == 0
    result = run("pack", path, SAMPLE, TRIANGLE, "-o", path, "--sort", "--json")
    assert [line["answers"] for line in result.lines] == [8, 1, 8, 36, 12]
    pack = read_pack(path)
    assert pack.name == "Mine"
    assert [entry.grade.effort for entry in pack] == sorted(line["effort"] for line in result.lines)


def test_the_command_keeps_a_packs_set(run, tmp_path):
    write_pack(make_pack([random_figure(1, "regulus")], pieces="regulus"), tmp_path / "old.json")
    assert run("pack", tmp_path / "old.json", "-o", tmp_path / "new.json").status == 0
    assert read_pack(tmp_path / "new.json").pieces.name == "regulus"


def test_the_command_writes_all_or_nothing_unless_told_to_skip(run, tmp_path):
    path = tmp_path / "mine.json"
    path.write_text("as it was")
    assert run("pack", SQUARE, STRIP, "-o", path).status == 1
    assert run("pack", SQUARE, tmp_path / "missing.svg", "-o", path).status == 2
    assert run("pack", path, "-o", path).status == 2
    assert path.read_text() == "as it was"
    assert run("pack", SQUARE, STRIP, "-o", path, "--skip").status == 1
    assert len(read_pack(path)) == 1


def test_a_rough_figure_is_packed_as_its_healed_outline(run, tmp_path):
    ring = SWAN.figure().moved(turn=10, shift=(9, 9)).rings[0]
    result = run("pack", " ".join(f"{x:.2f},{y:.2f}" for x, y in ring), "-o", tmp_path / "pack.json")
    assert "fitted" in result.out
    assert read_pack(tmp_path / "pack.json")[0].figure.id == SWAN.figure().id
