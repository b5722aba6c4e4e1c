from collections import Counter
from dataclasses import replace

import pytest
import shapely
from census import brute_force

import tansmith
from tansmith import InputError, PieceSet
from tansmith.census import convex
from tansmith.census.lattice import lattice_of
from tansmith.census.shards import Plan
from tansmith.census.taking import census_members, take_census, tally_of
from tansmith.model.geometry import moved
from tansmith.model.sets import as_set

FIVE = ["medium", "small", "small", "square", "parallelogram"]
BAR = [(0, 0), (10, 0), (10, 1), (0, 1)]
SUBSETS = [
    ("tangram", "square"),
    ("tangram", "small small"),
    ("tangram", "large large"),
    ("tangram", "small square small"),
    ("tangram", "large large small small"),  # no piece is unlike the rest
    ("tangram", "large medium parallelogram"),
    ("chie-no-ita", "medium medium right-trapezoid"),
    ("pentominoes", "U P"),
]


@pytest.mark.parametrize(
    ("name", "count"), [("tangram", 13), ("chie-no-ita", 16), ("pythagoras", 12), ("regulus", 7)]
)
def test_published_convex_counts(name, count):
    census = take_census("convex", pieces=name, sample=20)
    assert (census.candidates, census.count, len(census.sample)) == (20, count, count)
    for member in census.sample:
        figure = member.figure()
        assert figure.shape.convex_hull.area == pytest.approx(figure.area)
        assert not tansmith.verify(figure, member, pieces=name)


def test_the_convex_tangrams_by_their_sides():
    assert take_census("convex").by_sides == {3: 1, 4: 6, 5: 2, 6: 4}  # Wang and Hsiung


def test_pentominoes_make_four_of_six_rectangles():
    census = take_census("convex", pieces="pentominoes", jobs=1)
    assert (census.candidates, census.count) == (6, 4)


@pytest.mark.parametrize(
    ("name", "names"),
    [
        ("tangram", "large medium small small"),
        ("tangram", "small square parallelogram"),
        ("t-puzzle", "triangle short-trapezoid long-trapezoid"),
    ],
)
def test_convex_figures_are_the_convex_ones_among_the_connected(name, names):
    members = census_members("connected", pieces=name, only=names.split(), figures=True)
    shapes = [(m.name, hull_area(m), sum(p.area for p in m)) for m in members]
    expected = {figure for figure, hull, area in shapes if hull == pytest.approx(area)}
    assert expected
    assert {member.name for member in census_members("convex", pieces=name, only=names.split())} == expected


def hull_area(member):
    return shapely.multipoints([corner for p in member for corner in p.corners]).convex_hull.area


def test_candidates_derived_without_the_grid_give_the_same_figures():
    lattice = lattice_of(as_set("tangram"), ["large", "medium", "square"])
    derived = [convex.candidates(replace(lattice, is_grid=is_grid)) for is_grid in (True, False)]
    on, off = ({figure.id for figure in figures} for figures in derived)
    assert off
    assert off <= on


@pytest.mark.parametrize(("name", "names"), [*SUBSETS, ("tangram", " ".join(FIVE))])
def test_grid_and_snug_against_brute_force(name, names):
    figures = brute_force.grid(names.split())
    for family, expected in [("grid", figures), ("snug", [figure for figure in figures if figure[1]])]:
        census = take_census(family, pieces=name, only=names.split())
        assert census.count == len(expected)
        assert census.by_sides == Counter(sides for sides, _, _ in expected)
        assert census.by_answers == Counter(answers for _, _, answers in expected)


@pytest.mark.parametrize(("name", "names"), [*SUBSETS, ("t-puzzle", "pentagon triangle short-trapezoid")])
def test_connected_against_brute_force(name, names):
    arrangements = brute_force.connected(names.split())
    assert take_census("connected", pieces=name, only=names.split()).count == len(arrangements)
    census = take_census("connected", pieces=name, only=names.split(), figures=True)
    assert (census.count, census.arrangements) == (brute_force.silhouettes(arrangements), len(arrangements))


@pytest.mark.slow
def test_five_connected_pieces_against_brute_force():
    names = ["large", "large", "small", "small", "square"]
    assert take_census("connected", only=names).count == len(brute_force.connected(names))


def test_the_solver_finds_the_answers_that_the_census_counts():
    grown, solved = (take_census("grid", only=FIVE, solve=solve) for solve in (False, True))
    assert (solved.by_answers, solved.disagreements) == (grown.by_answers, 0)
    richest = solved.most_answers.figure()
    assert tansmith.count(richest, pieces=solved.pieces, distinct=True) == max(solved.by_answers)


@pytest.mark.parametrize(("family", "figures"), [("connected", False), ("connected", True), ("grid", True)])
def test_neither_the_root_nor_the_shards_change_a_count(family, figures):
    plan = Plan(family, lattice_of(as_set("tangram"), FIVE[1:] if figures else FIVE), figures)
    tallies = [tally_of(replace(plan, root=root, shards=1 + 2 * root), jobs=1) for root in range(4)]
    assert all(
        (t.count, t.arrangements, t.by_sides)
        == (tallies[0].count, tallies[0].arrangements, tallies[0].by_sides)
        for t in tallies
    )


def test_a_set_may_be_at_any_angle_and_scale():
    pieces = [
        (p.name, moved(p.corners, 17 * i, 31.4, i % 2, (i, 5)))
        for i, p in enumerate(as_set("tangram").pieces)
    ]
    own = PieceSet.from_polygons(pieces)
    for family in ("convex", "snug", "connected"):
        census = take_census(family, pieces=own, only=FIVE, sample=3)
        assert census.count == take_census(family, only=FIVE).count
        for member in census.sample:
            assert member.figure().area == pytest.approx(census.pieces.area)
            assert not tansmith.verify(member.figure(), member, pieces=census.pieces)


@pytest.mark.parametrize("family", ["grid", "snug", "connected"])
def test_a_list_holds_each_figure_once(family):
    names = ["large", "small", "small", "square"]
    members = list(census_members(family, only=names, figures=True))
    census = take_census(family, only=names, figures=True)
    assert len(members) == len({member.name for member in members}) == census.count
    for member in members[::25]:
        assert member.name == member.figure().id
        assert not tansmith.verify(member.figure(), member, pieces=census.pieces)


@pytest.mark.parametrize("figures", [False, True])
def test_samples_are_uniform(figures):
    plan = Plan(
        "connected", lattice_of(as_set("tangram"), ["small"] * 2 + ["square", "medium"]), figures, shards=3
    )
    count, size, draws = tally_of(plan).count, 400, 20
    samples = [tally_of(replace(plan, keep=size, seed=seed), jobs=1).kept for seed in range(draws)]
    assert all(len({member for _, member in sample}) == size for sample in samples)
    seen = Counter(member for sample in samples for _, member in sample)
    mean = size * draws / count
    spread = (sum(n * n for n in seen.values()) / count - mean**2) / (mean * (1 - size / count))
    assert 0.85 < spread < 1.15


@pytest.mark.parametrize(
    ("family", "options", "words"),
    [
        ("cosy", {}, "no family is called 'cosy'"),
        ("grid", {"only": ["huge"]}, "no piece called 'huge'"),
        ("grid", {"only": ["square"] * 2}, "has only 1"),
        ("grid", {"only": []}, "at least one"),
        ("grid", {"sample": 10**6}, "from 0 to 100,000"),
        ("grid", {"pieces": "t-puzzle"}, "no square grid"),
        ("grid", {"pieces": PieceSet.from_polygons([("bar", BAR)] * 6)}, "reach too far"),
        ("grid", {"pieces": "pentominoes", "only": list("FILNPUYZ")}, "too large"),
        ("convex", {"pieces": "stomachion"}, "no multiple of 45°"),
        ("connected", {"solve": True}, "grid and snug"),
    ],
)
def test_what_has_no_census_is_refused(family, options, words):
    with pytest.raises(InputError, match=words):
        take_census(family, **options)
