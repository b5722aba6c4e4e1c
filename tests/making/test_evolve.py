import math

import pytest
import shapely
from hypothesis import given, settings, strategies as st
from PIL import Image, ImageDraw

from tansmith.grading.difficulty import grade
from tansmith.making.duplicates import likeness
from tansmith.making.evolution import evolve
from tansmith.making.generator import generate
from tansmith.making.measures import measure
from tansmith.model.arrangement import Arrangement
from tansmith.model.errors import IllegalError, InputError
from tansmith.model.figure import Figure
from tansmith.model.verifier import verify
from tansmith.reading import read
from tansmith.solving.exact import count

ARROW = Figure.from_corners([(0, 30), (50, 30), (50, 0), (100, 45), (50, 90), (50, 60), (0, 60)])
ARROWS = ["d62421e9124b3a05", "0c694d1a8fae9255"]


def distances(arrangement):
    """Between the middles of pieces, which says what two arrangements have in common."""
    middles = [shapely.Polygon(p.corners).centroid for p in arrangement]
    return [a.distance(b) for i, a in enumerate(middles) for b in middles[:i]]


@settings(max_examples=25)
@given(
    seed=st.integers(0, 2**64),
    pieces=st.sampled_from(["tangram", "tangram", "chie-no-ita", "t-puzzle"]),
    goal=st.sampled_from([{"like": ARROW}, {"fitness": "hull_share"}, {"fitness": "touches, holes=2"}]),
    rules=st.fixed_dictionaries(dict.fromkeys(["points", "slides", "flips"], st.booleans())),
)
def test_every_figure_is_legal_and_is_solved_from_its_outline(seed, pieces, goal, rules):
    found = evolve(**goal, **rules, seed=seed, pieces=pieces, generations=12, count=4)
    assert len({one.arrangement.name for one in found}) == 4
    assert [one.fitness for one in found] == sorted((one.fitness for one in found), reverse=True)
    for one in found:
        figure = one.arrangement.figure()
        assert verify(figure, one.arrangement, pieces=pieces, flips=rules["flips"]) == []
        assert count(figure, pieces=pieces, flips=rules["flips"]) >= 1
        assert figure.id == one.arrangement.name
        assert rules["points"] or len(figure.parts) == 1


def test_a_mix_of_measures_finds_the_triangle():
    (best,) = evolve({"hull_share": 10, "corners": -1}, count=1, generations=600)
    assert measure(best.arrangement).corners == 3
    assert best.fitness == pytest.approx(7)


def test_a_function_beats_as_many_random_figures():
    def height(arrangement):
        ys = [y for placement in arrangement for _, y in placement.corners]
        return max(ys) - min(ys)

    (best,) = evolve(height, count=1, generations=40)
    assert best.fitness == height(best.arrangement) > max(map(height, generate(2000)))


def test_a_picture_is_imitated_where_it_lies():
    shares = []
    best = evolve(like=ARROW, generations=120, progress=lambda share, _: shares.append(share))[0]
    shape = best.arrangement.figure().shape
    assert best.fit == pytest.approx((shape & ARROW.shape).area / (shape | ARROW.shape).area, abs=1e-5)
    assert best.fit > 0.85
    assert shares == sorted(shares)
    assert shares[-1] == 1


def test_a_seed_gives_what_it_always_gave():
    # Recorded, not derived: no platform may differ.
    assert [one.arrangement.name for one in evolve(like=ARROW, generations=20, count=2)] == ARROWS


def test_conditions_and_difficulty():
    found = evolve("difficulty=-1", where="corners<=9, difficulty>=3", population=10, generations=20)
    assert found
    for one in found:
        assert measure(one.arrangement).corners <= 9
        assert -one.fitness == grade(one.arrangement.figure()).difficulty >= 3


def test_answers_can_be_asked_for_and_weighed():
    for one in evolve("answers=1", where="distinct<=3", population=10, generations=10, count=3):
        graded = grade(one.arrangement.figure())
        assert (one.fitness, graded.distinct <= 3) == (graded.answers, True)
    assert evolve("corners", where="perimeter<9", generations=3) == []


def test_children_take_after_their_parents():
    (parent,) = generate(1, seed=4, points=True, slides=True)

    def kept(arrangement):
        return sum(any(math.isclose(a, b) for b in distances(parent)) for a in distances(arrangement))

    for given_as in (parent.moved(turn=20, scale=50), parent.figure()):
        children = [one.arrangement for one in evolve(parents=[given_as], count=12)]
        assert len({parent.name, *(child.name for child in children)}) == 13
        assert sum(map(kept, children)) > 2 * sum(map(kept, generate(12)))


def test_minus_infinity_rules_a_figure_out():
    assert evolve(lambda arrangement: -math.inf, generations=2) == []


def test_time_cuts_a_run_short():
    assert evolve("corners", generations=10**9, timeout=0.05)


def test_bad_goals():
    with pytest.raises(InputError, match="needs a goal"):
        evolve()
    with pytest.raises(InputError, match="must return a number"):
        evolve(lambda arrangement: math.nan)
    with pytest.raises(ZeroDivisionError):
        evolve(lambda arrangement: 1 / 0)
    with pytest.raises(IllegalError, match="a piece is missing"):
        evolve(parents=[Arrangement(next(generate()).placements[1:])])


def test_the_command_imitates_a_picture_file(run, tmp_path):
    picture = Image.new("L", (200, 160), "white")
    ImageDraw.Draw(picture).ellipse((20, 40, 180, 120), "black")
    picture.save(tmp_path / "egg.png")
    sheet = tmp_path / "eggs.svg"
    done = run("evolve", "--like", tmp_path / "egg.png", "-n", 2, "--generations", 40, "--json", "-o", sheet)
    assert done.status == 0
    assert done.lines[0]["fit"] > 0.8
    assert [figure.id for figure in read(sheet)] == [line["id"] for line in done.lines]
    assert len(run("evolve", "--from", sheet, "--json").lines) == 5


def test_the_command_takes_a_function_from_a_file(run, tmp_path):
    file = tmp_path / "goal.py"
    file.write_text("def fitness(a):\n    return len(a)\ndef broken(a):\n    return a.nothing\n")
    assert run("evolve", "--function", file, "--generations", 1, "--json").lines[0]["fitness"] == 7
    broken = run("evolve", "--function", f"{file}:broken")
    assert broken.status == 2
    assert "goal.py, line 4: AttributeError" in broken.err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "say what to aim for"),
        (["--fitness", "corners=many"], "weight of corners must be a number"),
        (["--fitness", "beauty"], "no measure is called 'beauty'"),
        (["--fitness", "corners", "-n", 0], "from 1 to 200"),
        (["--like", "missing.png"], "no such file"),
    ],
)
def test_bad_requests_get_one_line(run, words, message):
    done = run("evolve", *words)
    assert (done.status, done.err.count("\n")) == (2, 1)
    assert message in done.err


def test_the_command_says_when_time_cut_it_short(run):
    words = ["evolve", "--fitness", "corners=1", "--json", "--generations"]
    assert "stopped after 0.2 s" in run(*words, 10**8, "--timeout", 0.2).err
    assert run(*words, 2, "--timeout", 60).err == ""


@pytest.mark.parametrize("rules", [{}, {"points": True, "slides": True}])
def test_a_true_tangram_is_copied_however_it_lies(rules):
    for made in generate(5, seed=8, **rules):
        picture = made.figure().moved(turn=33, scale=40, mirror=True, shift=(7, 9))
        (best,) = evolve(like=picture, count=1, generations=10)
        assert best.fit > 0.999
        assert best.arrangement.name == made.name


def test_a_ring_keeps_its_hole():
    centre = shapely.Point(0, 0)
    ring = Figure.from_corners(centre.buffer(2).exterior.coords, holes=[centre.buffer(1.1).exterior.coords])
    (best,) = evolve(like=ring, count=1, generations=150)
    assert measure(best.arrangement).holes == 1
    assert best.arrangement.figure().shape.distance(centre) > 0.5


def test_imitations_have_no_tiny_steps():
    for best in evolve(like=ARROW, count=3, generations=150):
        assert measure(best.arrangement).shortest_side > 0.15


def test_many_pictures_name_their_figures_and_a_collection_is_avoided(run, tmp_path):
    words = ["evolve", "--like", "cat", "--like", "swan", "-n", 2, "--generations", 10, "--json"]
    first = run(*words, "-o", tmp_path / "had.json").lines
    assert [line["name"] for line in first] == ["cat-1", "cat-2", "swan-1", "swan-2"]
    assert [figure.name for figure in read(tmp_path / "had.json")] == [line["name"] for line in first]
    run(*words, "--avoid", tmp_path / "had.json", "-o", tmp_path / "next.json")
    had, fresh = read(tmp_path / "had.json"), read(tmp_path / "next.json")
    assert len(fresh) == 4
    assert max(likeness(old, new) for old in had for new in fresh) < 0.85
