import csv
import json
import math
import random
from itertools import permutations

import pytest
import shapely

import tansmith
from tansmith.checking.scoring import score
from tansmith.cli import main

SQUARE = "0,0 4,0 4,4 0,4"  # a unit is √2 of these
BOX = tansmith.Figure.from_corners([(0, 0), (4, 0), (4, 4), (0, 4)])
PIECES = [  # by hand: two large, the medium, two small, the square, the parallelogram
    [(0, 0), (4, 0), (2, 2)],
    [(0, 0), (2, 2), (0, 4)],
    [(4, 2), (4, 4), (2, 4)],
    [(4, 0), (4, 2), (3, 1)],
    [(2, 2), (3, 3), (1, 3)],
    [(2, 2), (3, 1), (4, 2), (3, 3)],
    [(0, 4), (1, 3), (3, 3), (2, 4)],
]


def shifted(ring, dx, dy=0):
    return [(x + dx, y + dy) for x, y in ring]


@pytest.fixture
def marks(run, tmp_path):
    def marks(figures, lines, *words, encoding="utf-8"):
        text = "\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines)
        (tmp_path / "answers.jsonl").write_text(text, encoding)
        done = run("score", figures, tmp_path / "answers.jsonl", "--json", "-j", 1, *words)
        return done.status, done.lines[:-1], done.lines[-1]["summary"]

    return marks


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("score") / "data"
    assert main(["generate", "-n", "12", "--size", "128", "-j", "1", "--folder", str(folder)]) == 0
    return folder, [json.loads(line) for line in (folder / "metadata.jsonl").read_text().splitlines()]


def test_every_true_answer_is_solved_in_any_order(marks):
    turned = [[(4 - y, x) for x, y in ring][::-1] for ring in PIECES[::-1]]
    status, lines, summary = marks(SQUARE, [{"pieces": PIECES}, {"pieces": turned}], encoding="utf-16")
    assert (status, summary["solved"], summary["further_attempts"]) == (0, 1, 1)
    for line in lines:
        assert (line["solved"], line["iou"], line["overlap"]) == (True, 1, 0)
        assert max(line["distances"].values()) < 1e-5


def test_a_chat_reply_is_read_as_it_comes(marks):
    text = json.dumps([{"pieces": PIECES}], indent=1).replace("]\n }", "],\n }")
    status, _, summary = marks(SQUARE, ["```json", "// my answer", text, "```"])
    assert (status, summary["solved"]) == (0, 1)


def test_indented_objects_may_follow_one_another(marks):
    whole = json.dumps({"pieces": PIECES}, indent=2)
    _, lines, _ = marks(SQUARE, [whole, '{"pieces": [[[0, 0], [4', whole])
    tall = len(whole.splitlines())
    assert [(line["line"], line["status"]) for line in lines] == [
        (1, "marked"),
        (tall + 1, "malformed"),
        (tall + 2, "marked"),
    ]


def test_marks_that_are_worked_by_hand(marks):
    attempts = [
        [*PIECES[:2], shifted(PIECES[2], 1), *PIECES[3:]],  # 1.5 of its area of 2 leaves the square
        PIECES[1:],
        [*PIECES, PIECES[0]],
        [[(0, 0), (4, 0), (4, 4), (0, 4)]],
        [[(0, 0), (4, 4), (4, 0), (0, 4)]],  # a bow tie
    ]
    _, (slid, lacking, extra, whole, crossed), _ = marks(SQUARE, [{"pieces": one} for one in attempts])
    assert (slid["iou"], slid["outside"]) == pytest.approx((14.5 / 17.5, 1.5 / 16), abs=1e-5)
    assert (slid["right"], slid["distances"]["medium"]) == (6, pytest.approx(1 / math.sqrt(2), abs=1e-5))
    assert (lacking["iou"], lacking["right"], list(lacking["distances"].values()).count(None)) == (0.75, 6, 1)
    assert (extra["iou"], extra["overlap"], extra["right"]) == (1, 0.25, 7)
    assert (whole["iou"], whole["right"], crossed["iou"]) == (1, 0, 0.5)
    assert not any(line["solved"] for line in (slid, lacking, extra, whole, crossed))


def test_the_nearest_answer_is_that_of_trying_every_pairing():
    answers, chance = tansmith.solve(BOX, all=True).answers, random.Random(1)
    for count in 3, 4, 4, 5:
        rings = [shifted(r, chance.gauss(0, 1), chance.gauss(0, 1)) for r in chance.sample(PIECES, count)]
        sums = []
        for answer in answers:
            spots = [shapely.Polygon(placement.corners) for placement in answer]
            far = [[shapely.Polygon(ring).hausdorff_distance(spot) for spot in spots] for ring in rings]
            sums += (sum(map(list.__getitem__, far, way)) for way in permutations(range(7), count))
        found = sum(filter(None, score(BOX, answers, rings).distances))
        assert found == pytest.approx(min(sums) / math.sqrt(2))


def test_nothing_is_dropped_and_what_is_missing_counts(marks, folder, tmp_path):
    folder, rows = folder
    given = [
        {"id": rows[0]["id"], "pieces": rows[0]["pieces"]},
        {"file_name": rows[1]["file_name"], "pieces": rows[1]["pieces"]},
        {"id": f"id-{rows[2]['id']}", "pieces": [*rows[2]["pieces"], [[0, math.nan], [1, 1], [1, 0]]]},
        json.dumps({"id": rows[3]["id"], "pieces": rows[3]["pieces"]})[:90],
        {"id": rows[4]["id"], "pieces": "I cannot say"},
        {"id": rows[4]["id"], "pieces": rows[4]["pieces"]},
        {"id": "=nobody", "pieces": PIECES},
        {"id": rows[5]["id"], "file_name": rows[6]["file_name"], "pieces": rows[5]["pieces"]},
        "Here are the answers:",
        "[" * 100_000,
    ]
    status, lines, summary = marks(folder, given, "-o", tmp_path / "marks.csv")
    assert sorted(line["line"] for line in lines if line["line"]) == list(range(1, 11))
    assert (status, "piece 8" in lines[2]["reason"], lines[2]["solved"]) == (1, True, False)
    counts = {"figures": 12, "marked": 3, "malformed": 2, "missing": 7, "unmatched": 4, "further_attempts": 1}
    means = {"solved": 2 / 12, "solved_by_any": 3 / 12, "right": 3 / 12, "iou": 3 / 12}
    assert summary == pytest.approx(counts | means | {"overlap": 0, "distance": 0}, abs=1e-5)
    table = list(csv.DictReader((tmp_path / "marks.csv").read_text().splitlines()))
    assert [row["status"] for row in table] == [line["status"] for line in lines]
    assert marks(folder, [])[2]["missing"] == 12


def test_whole_pixels_are_near_enough(marks, folder):
    folder, rows = folder

    def in_pixels(row):
        rings = (piece["corners"] for piece in row["pieces"])
        pieces = [[[round(a * x + b * y + c) for a, b, c in row["transform"]] for x, y in r] for r in rings]
        return {"id": row["id"], "pieces": pieces}

    given = list(map(in_pixels, rows))
    assert marks(folder, given, "--pixels")[2]["solved"] == 1
    _, lines, summary = marks(folder, given[:1])
    assert (summary["right"], "--pixels" in lines[0]["reason"]) == (0, True)
    train = sum(row["split"] == "train" for row in rows)
    summary = marks(folder, given, "--pixels", "--split", "train")[2]
    assert 0 < summary["figures"] == train == 12 - summary["unmatched"] < 12


def test_a_figure_with_no_answer_says_so(marks):
    _, (line,), _ = marks("0,0 40,0 40,1 0,1", [{"pieces": PIECES}])
    assert (line["right"], "no true answer" in line["reason"]) == (0, True)


def test_saved_figures_are_answers_and_bad_input_is_one_line(run, folder):
    folder, _ = folder
    done = run("score", folder, folder / "figures.json", "-j", 1)
    assert (done.status, "100.0% solved" in done.out) == (0, True)
    saved = folder / "figures.json"
    for words in [folder, "absent.json"], [saved, saved, "--pixels"], [folder / "masks", saved]:
        done = run("score", *words)
        assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
