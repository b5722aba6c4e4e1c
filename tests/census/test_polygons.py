import pytest

import tansmith
from tansmith import Figure, InputError, PieceSet, census_members, take_census
from tansmith.model.geometry import moved
from tansmith.model.sets import as_set


@pytest.mark.parametrize(("sides", "counts"), [(3, (1, 1, 1)), (4, (6, 6, 6)), (5, (53, 2, 22))])
def test_the_counts_of_pohl_and_richter(sides, counts):
    census = take_census("polygons", sides=sides, sample=60, jobs=1)
    assert (census.count, census.convex, census.on_grid) == counts
    assert len({member.figure().id for member in census.sample}) == census.count
    for member in census.sample:
        (ring,) = member.figure().rings
        assert len(ring) == sides
        assert not tansmith.verify(Figure.from_corners(ring), member)


@pytest.mark.parametrize(
    ("name", "names"),
    [
        ("tangram", "large medium small square"),
        ("tangram", "large small parallelogram"),
        ("chie-no-ita", "medium trapezoid right-trapezoid"),
        ("t-puzzle", "triangle short-trapezoid long-trapezoid"),
    ],
)
def test_growing_arrangements_finds_no_other_polygon(name, names):
    options = {"pieces": name, "only": names.split()}
    grown = [member.figure() for member in census_members("connected", figures=True, **options)]
    for sides in (4, 5):
        expected = {f.id for f in grown if list(map(len, f.rings)) == [sides]}
        assert {member.name for member in census_members("polygons", sides=sides, **options)} == expected
    assert expected


def test_a_set_counts_the_same_at_any_angle_and_scale():
    pieces = [(p.name, moved(p.corners, 17, 31.4, False, (5, 5))) for p in as_set("chie-no-ita").pieces]
    counts = [
        take_census("polygons", sides=5, pieces=one, jobs=1)
        for one in ("chie-no-ita", PieceSet.from_polygons(pieces))
    ]
    assert len({(census.count, census.convex, census.on_grid) for census in counts}) == 1


def test_the_library_has_the_53():
    found = {member.name for member in census_members("polygons", sides=5)}
    assert {figure.id for figure in tansmith.read("pentagons")} == found


def test_the_command_gives_the_count(run):
    assert run("census", "polygons", "--sides", "4", "--json").lines[0]["count"] == 6


@pytest.mark.parametrize(
    ("family", "sides", "said"),
    [
        ("polygons", 6, "infinitely many"),
        ("polygons", 2, "at least 3"),
        ("polygons", None, "number of sides"),
        ("convex", 5, "no other family"),
    ],
)
def test_sides_that_cannot_be_counted(family, sides, said):
    with pytest.raises(InputError, match=said):
        take_census(family, sides=sides)
