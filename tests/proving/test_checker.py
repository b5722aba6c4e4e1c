"""The checker against certificates that are altered, and against false ones that are written by hand."""

import ast
import copy
import json
import random
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import pytest

from tansmith import Figure, IllegalError, check_proof, prove
from tansmith.proving import checker

SAMPLE = Path(__file__).with_name("proof-version-1.json")
BAR = Figure.from_corners([(1, 0), (5, 4), (4, 5), (0, 1)])  # √2 by 4√2, which the sample is about


def cases_in(case):
    return [case, *(one for below in case.get("cases", ()) for one in cases_in(below))]


def claim(figure, pieces, step, at, flips="allowed", **more):
    figure, pieces = ([[[str(x), str(y)] for x, y in ring] for ring in rings] for rings in (figure, pieces))
    heading = {"format": "tansmith-proof", "version": 1, "figure": figure, "pieces": pieces, "flips": flips}
    return heading | {"answers": 0, "distinct": 0, "proof": {"step": step, "at": at, **more}}


def box(x, y, width, height):
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def test_it_runs_alone(run, tmp_path):
    source = run("prove", "--checker").out
    imports = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Import | ast.ImportFrom)]
    names = {getattr(node, "module", node.names[0].name).partition(".")[0] for node in imports}
    assert names <= sys.stdlib_module_names
    (tmp_path / "checker.py").write_text(source)
    (tmp_path / "cut.json").write_bytes(SAMPLE.read_bytes()[:900])
    good, bad = (
        subprocess.run([sys.executable, "-IS", "checker.py", name], cwd=tmp_path, capture_output=True)
        for name in (SAMPLE, "cut.json")
    )
    assert (good.returncode, good.stdout.splitlines()[-1]) == (0, b"Proved: there is no answer.")
    assert (bad.returncode, bad.stderr[:11]) == (1, b"Not proved:")


def drop_a_case(saved, rng):
    cases = rng.choice([case["cases"] for case in cases_in(saved["proof"]) if case.get("cases")])
    cases.pop(rng.randrange(len(cases)))


def repeat_a_case(saved, rng):
    cases = rng.choice([case["cases"] for case in cases_in(saved["proof"]) if case.get("cases", [])[1:]])
    cases[0] = cases[1]


def move_a_piece(saved, rng):
    case, by = rng.choice(cases_in(saved["proof"])[1:]), rng.choice([1, -0.5, 0.001])
    case["piece"] = [[x + by, y] for x, y in case["piece"]]


def cut_a_branch_short(saved, rng):
    case = rng.choice([case for case in cases_in(saved["proof"]) if case.get("cases")])
    case["step"] = rng.choice(["angle", "side", "width", "area", "answer", "obvious"])


def point_to_another_case(saved, rng):
    case = rng.choice([case for case in cases_in(saved["proof"]) if case.get("cases")])
    case.update({"step": "same", "as": rng.choice(["", "1", "2", "9.9"])})


def lose_a_key(saved, rng):
    holder = rng.choice([saved, rng.choice(cases_in(saved["proof"]))])
    del holder[rng.choice(sorted(holder))]


def swap_the_figure(saved, rng):
    ring = rng.choice([box(0, 0, 4, 2), [(2, 0), (4, 2), (2, 4), (0, 2)], [(0, 0), (4, 0), (4, 4)]])
    saved["figure"] = [[[str(x), str(y)] for x, y in ring]]


def swap_the_pieces(saved, rng):  # for sixteen half-squares, which do fill it
    saved["pieces"] = [[["0", "0"], ["1", "0"], ["0", "1"]]] * 16


@pytest.mark.parametrize(
    "alter",
    [
        drop_a_case,
        repeat_a_case,
        move_a_piece,
        cut_a_branch_short,
        point_to_another_case,
        lose_a_key,
        swap_the_figure,
        swap_the_pieces,
    ],
)
def test_an_altered_certificate_is_rejected(alter):
    rng, sound = random.Random(1), json.loads(SAMPLE.read_bytes())
    for _ in range(3):
        alter(saved := copy.deepcopy(sound), rng)
        with pytest.raises(ValueError, match=r"case|figure|malformed|wall"):
            checker.check(saved)


def test_a_certificate_serves_only_its_own_figure_and_rules():
    assert check_proof(BAR, SAMPLE) == check_proof(BAR.moved(turn=20, scale=3, mirror=True), SAMPLE) == (0, 0)
    with pytest.raises(IllegalError, match="another figure"):
        check_proof(Figure.from_corners(box(0, 0, 8, 1)), SAMPLE)
    with pytest.raises(IllegalError, match="other pieces"):
        check_proof(BAR, SAMPLE, pieces="pythagoras")
    unflipped = prove(Figure.from_corners(box(0, 0, 8, 1)), flips=False).certificate
    with pytest.raises(IllegalError, match="turning pieces over"):
        check_proof(Figure.from_corners(box(0, 0, 8, 1)), unflipped)


SQUARE, DOMINO, HALF = box(0, 0, 1, 1), box(0, 0, 2, 1), [(0, 0), (1, 0), (0, 1)]
U = [(0, 0), (3, 0), (3, 2), (2, 2), (2, 1), (1, 1), (1, 2), (0, 2)]
# Three sides run straight through the point where these parts touch.
FAN = [[(0, 0), (1, 0), (1, 1)], [(0, 0), (0, 1), (-1, 0)], [(0, 0), (-1, -1), (0, -1)]]
FILLED = {
    "a hole": ([box(0, 0, 3, 3), box(1, 1, 1, 1)[::-1]], [DOMINO] * 4),
    "a piece with two sides in line": ([box(0, 0, 3, 2)], [U, SQUARE]),
    "reflex corners": ([U], [box(0, 0, 3, 1), SQUARE, SQUARE]),
    "parts that touch": (FAN, [HALF] * 3),
    "a part that touches a side": ([DOMINO, [(1, 1), (2, 2), (0, 2)]], [DOMINO, HALF, HALF]),
    "an island": (
        [box(0, 0, 5, 5), box(1, 1, 3, 3)[::-1], box(2, 2, 1, 1)],
        [box(0, 0, 4, 1)] * 4 + [SQUARE],
    ),
    "a free angle": ([[(0, 0), (2, 1), (1, 3), (-1, 2)]], [HALF] * 2),
}


@pytest.mark.parametrize(("figure", "pieces"), FILLED.values(), ids=FILLED)
def test_no_step_holds_anywhere_in_a_figure_that_has_an_answer(figure, pieces):
    judge = checker.Checker(claim(figure, pieces, "", []))
    loops = [[list(corner) for corner in ring] for ring in figure]
    pairs = [
        [[x / checker.GRAIN for x in p] for p in wall[::way]] for wall in judge.figure for way in (1, -1)
    ]
    for step in "angle", "side", "width", "area", "cases", "answer":
        for at in *pairs, *loops, *(loop * 2 for loop in loops):
            with pytest.raises(ValueError, match=r"the figure|wall|unpack"):
                judge.answers({"step": step, "at": at, "cases": []}, "", judge.figure, judge.kinds)


@pytest.mark.parametrize(
    ("figure", "pieces"),
    [
        ([box(0, 0, 3, 3), box(1, 1, 1, 1)], [SQUARE]),  # a hole that runs the wrong way
        ([box(0, 0, 2, 2), box(1, 1, 2, 2)], [SQUARE]),
        ([SQUARE, SQUARE], [SQUARE]),
        ([SQUARE[::-1]], [SQUARE]),
        ([[(0, 0), (4, 0), (0, 1), (1, 3)]], [SQUARE]),
        ([SQUARE], [SQUARE[::-1]]),
        ([DOMINO], [[(0, 0), (1, 0), (1, 1), (2, 1), (2, 2), (1, 2), (1, 1), (0, 1)]]),
        ([[(0, 0), (1, 0), ("1.5", 1)]], [SQUARE]),
    ],
)
def test_what_is_no_figure_or_no_piece_is_refused(figure, pieces):
    with pytest.raises(ValueError, match=r"outline|plain polygon|not a number"):
        checker.check(claim(figure, pieces, "width", [[0, 0], [1, 0]]))


def test_roots_of_roots_agree_with_long_decimals():
    def decimal(x):
        if isinstance(x, checker.Root):
            return decimal(x.a) + decimal(x.b) * decimal(x.r).sqrt()
        return Decimal(x.numerator) / x.denominator

    root, rng = checker.Checker(claim([SQUARE], [SQUARE], "", [])).root, random.Random(2)
    roots = [1, root(2), root(3), root(2 + root(2))]
    assert root(6) == root(2) * root(3)
    assert root(2 - root(2)) * roots[3] == root(2)
    for _ in range(12):
        x, y = (sum(rng.randint(-3, 3) * one for one in roots) for _ in "xy")
        assert (x < y) == (decimal(x) < decimal(y))
        assert abs(decimal(checker.divide(x, y)) - decimal(x) / decimal(y)) < 1e-15
        assert root(x * x) == max(x, 0 - x)
