import csv
import json
import math
from itertools import combinations, product

import pytest
from hypothesis import given, settings, strategies as st
from PIL import Image
from shapely import LineString, Point, affinity

from tansmith import solve
from tansmith.grading.difficulty import grade
from tansmith.making.filters import filter_of
from tansmith.making.generator import arrangement_in, generate, generate_lines
from tansmith.making.measures import measure
from tansmith.model.errors import InputError, TimeLimitError
from tansmith.model.geometry import sides_of
from tansmith.model.sets import SET_NAMES, PieceSet
from tansmith.model.verifier import verify
from tansmith.reading import read, read_pack
from tansmith.solving.exact import count

PLAIN = ["1d16d30df6af942f", "b7d96f4cae37231d", "39bdb1ec178c11e5"]
MIRRORED = ["acb72d3df54b623f", "33febe0f8aac8297"]


def ids(arrangements):
    return [arrangement.name for arrangement in arrangements]


def seams(arrangement):
    """For each two sides that lie along each other, whether they share an end."""
    for one, other in combinations(arrangement, 2):
        for a, b in product(sides_of(one.corners), sides_of(other.corners)):
            on_both = [p for p in (*a, *b) if all(LineString(s).distance(Point(p)) < 1e-6 for s in (a, b))]
            if any(math.dist(p, q) > 1e-3 for p, q in combinations(on_both, 2)):
                yield any(math.dist(p, q) < 1e-6 for p, q in product(a, b))


@settings(max_examples=80)
@given(
    seed=st.integers(-(2**70), 2**70),
    pieces=st.sampled_from(["tangram", "tangram", "chie-no-ita", "pythagoras", "regulus", "t-puzzle"]),
    rules=st.fixed_dictionaries(dict.fromkeys(["points", "slides", "flips", "grid"], st.booleans())),
)
def test_every_figure_is_legal_and_is_solved_from_its_outline(seed, pieces, rules):
    rules["grid"] &= pieces != "t-puzzle"
    for arrangement in generate(3, seed=seed, pieces=pieces, **rules):
        figure = arrangement.figure()
        assert verify(figure, arrangement, pieces=pieces, flips=rules["flips"]) == []
        assert count(figure.moved(turn=31, scale=7), pieces=pieces, flips=rules["flips"]) >= 1
        assert figure.id == arrangement.name
        assert rules["points"] or len(figure.parts) == 1


@pytest.mark.parametrize("pieces", SET_NAMES)
def test_every_set(pieces):
    for arrangement in generate(5, pieces=pieces):
        assert verify(arrangement.figure(), arrangement, pieces=pieces) == []


def test_connecting_sides_share_an_end_unless_they_may_slide():
    assert all(all(seams(arrangement)) for arrangement in generate(6))
    assert not all(all(seams(arrangement)) for arrangement in generate(6, slides=True))


def test_points_may_connect_when_asked():
    assert any(len(arrangement.figure().parts) > 1 for arrangement in generate(20, points=True))


def test_one_grid():
    def on_grid(arrangement):
        return all(value == round(value) for p in arrangement for corner in p.corners for value in corner)

    assert all(map(on_grid, generate(200, grid=True, points=True, slides=True)))
    assert not all(map(on_grid, generate(5)))
    with pytest.raises(InputError, match="no one square grid"):
        generate(1, pieces="t-puzzle", grid=True)


def test_no_figure_repeats_and_a_seed_decides_all():
    many = ids(generate(5000, seed=7, grid=True))
    assert len(set(many)) == 5000
    assert ids(generate(50, seed=7, grid=True)) == many[:50] != ids(generate(50, seed=8, grid=True))


def test_seeds_give_what_they_always_gave():
    # Recorded, not derived: people keep seeds, so no platform and no later release may differ.
    assert ids(generate(3)) == PLAIN
    assert ids(generate(2, seed=5, symmetry="mirror", points=True)) == MIRRORED


def test_the_number_of_jobs_changes_nothing(monkeypatch):
    monkeypatch.setattr("tansmith.jobs.executor._PATIENCE", 0)
    assert list(generate(600, jobs=2)) == list(generate(600))
    assert list(generate(600, where="corners<=14", jobs=2)) == list(generate(600, where="corners<=14"))


@pytest.mark.parametrize("side", [1, 1e-5, 3.7e4])
def test_a_line_is_spelt_as_python_spells_json(side):
    cell = [(0, 0), (side, 0), (side, side), (0, side)]
    pieces = PieceSet.from_polygons([(name, cell) for name in ('a "b" \\', "猫", "c")])
    wanted = filter_of((), True, None, pieces)
    (lines,) = generate_lines(9, 0, pieces, (True, True, True, False), wanted, 10, 1, None)
    assert lines == [json.dumps(json.loads(line)) for line in lines]
    assert [placement.piece for placement in arrangement_in(lines[0])] == ['a "b" \\', "猫", "c"]


def test_the_thirteen_convex_figures_are_found():
    # Wang and Hsiung (1942)
    found = [a.figure().shape for a in generate(13, where="hull_share=1", grid=True, slides=True, timeout=60)]
    assert all(shape.convex_hull.area == pytest.approx(8) for shape in found)
    with pytest.raises(TimeLimitError, match="found only"):
        list(generate(14, where="hull_share=1", grid=True, slides=True, timeout=0.1))


def test_all_five_tetrominoes_and_no_more():
    squares = PieceSet.from_polygons([("cell", [(0, 0), (1, 0), (1, 1), (0, 1)])] * 4)
    with pytest.raises(TimeLimitError, match="found only 5,"):
        list(generate(6, pieces=squares, timeout=0.1))


@pytest.mark.parametrize(("symmetry", "factors"), [("mirror", (-1, 1)), ("turn", (-1, -1))])
def test_symmetry_with_any_mirror_upright(symmetry, factors):
    for arrangement in generate(4, symmetry=symmetry):
        shape = arrangement.figure().shape
        assert shape.buffer(1e-6).covers(affinity.scale(shape, *factors, origin="centroid"))


def test_conditions_are_met():
    where = ["8 < corners ≤ 12", "width=3..4 and Hull share>=75%", "difficulty>=5"]
    for arrangement in generate(10, where=where, holes=False):
        found = measure(arrangement)
        assert 8 < found.corners <= 12
        assert 3 <= found.width <= 4
        assert found.hull_share >= 0.75
        assert found.holes == 0
        assert grade(arrangement.figure()).difficulty >= 5


def test_answers_distinct_answers_and_levels_can_be_asked_for():
    for arrangement in generate(5, where="answers=1"):
        assert len(solve(arrangement.figure(), all=True).answers) == 1
    for arrangement in generate(1, where="distinct=1, answers>=2", symmetry="turn", grid=True):
        result = solve(arrangement.figure(), all=True)
        assert result.distinct == 1 < result.count
    assert {grade(one.figure()).word for one in generate(3, where="level=2")} == {"easy"}


def test_a_seed_with_a_condition_on_difficulty_gives_the_released_figures():
    names = [one.name for one in generate(3, seed=3, where="difficulty>=5")]
    assert names == ["fa972f6694a80552", "44412b899482c500", "6dbc2a9f63e28d9b"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--where", "corners<3"], "no figure can meet corners<3"),
        (["--where", "corners=4.5"], "whole number"),
        (["--where", "hull_share>1"], "from 0 to 1"),
        (["--where", "holes>0", "--no-holes"], "other conditions on holes"),
        (["--where", "answers=0"], "at least 1"),
        (["--where", "cornes<9"], "did you mean corners"),
        (["--where", "corners"], "cannot understand"),
        (["--where", "width<3,5"], "cannot understand"),
        (["--symmetry", "odd"], "mirror"),
        (["-o", "sheet.doc"], "must end in"),
    ],
)
def test_bad_requests_get_one_line(run, words, message):
    done = run("generate", *words)
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert message in done.err


def test_a_condition_that_nothing_meets_ends_with_a_message(run):
    done = run("generate", "--where", "perimeter<9", "--timeout", 0.1, "-j", 1, "--json")
    assert (done.status, done.out) == (1, "")
    assert "found no figure in 0.1 s" in done.err


def test_every_output_is_read_back(run, tmp_path):
    files = [tmp_path / f"made.{suffix}" for suffix in ("svg", "json", "tan", "geojson")]
    done = run("generate", "-n", 4, "--seed", 3, "--json", *(word for f in files for word in ("-o", f)))
    assert [set(line) for line in done.lines] == [{"id", "pieces"}] * 4
    (tmp_path / "lines.jsonl").write_text(done.out)
    for file in [*files, tmp_path / "lines.jsonl"]:
        assert [figure.id for figure in read(file)] == [line["id"] for line in done.lines]
    assert all(entry.grade.answers for entry in read_pack(files[1]))


def test_a_hundred_figures_are_ten_by_ten(run, tmp_path):
    assert run("generate", "--size", 40, "-o", tmp_path / "sheet.svg").status == 0
    assert len(read(tmp_path / "sheet.svg")) == 100
    assert 400 <= int((tmp_path / "sheet.svg").read_text().split('width="')[1].split('"')[0]) < 440


def test_the_researchers_folder(run, tmp_path):
    folder = tmp_path / "study"
    assert run("generate", "-n", 3, "--size", 200, "--folder", folder).status == 0
    rows = list(csv.DictReader((folder / "measures.csv").read_text().splitlines()))
    assert [row["id"] for row in rows] == [f"id-{figure.id}" for figure in read(folder / "figures.json")]
    inks = []
    for row in rows:
        assert float(row["difficulty"]) > 0
        with Image.open(folder / row["silhouette"]) as bare, Image.open(folder / row["answer"]) as answer:
            assert bare.size == answer.size == (200, 200)
            inks.append(sum(bare.convert("L").histogram()[:145]))
    assert max(inks) < 1.03 * min(inks)  # one scale
    again = run("generate", "-n", 1, "--folder", folder)
    assert (again.status, len(list((folder / "answers").iterdir()))) == (2, 3)
    assert [path.name for path in tmp_path.iterdir()] == ["study"]
