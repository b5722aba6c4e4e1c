import json
from pathlib import Path
from statistics import mean

import pytest
import shapely
from shapely.geometry import shape
from shapes import same_arrangement

import tansmith
from figures import build, shelving
from tansmith.files import library
from tansmith.files.json.pack import write_pack
from tansmith.files.shipped import built_in_packs, daily_bank
from tansmith.packs.entries import make_pack
from tansmith.reading import read_pack

EXAMPLES = Path(__file__).parents[2] / "examples" / "figures"


def same_entry(one, other):
    """The order of the answers after the first, and the corner that an outline starts at, mean nothing."""
    return (
        (one.name, one.figure.id) == (other.name, other.figure.id)
        and sorted(r.text for r in one.reasons) == sorted(r.text for r in other.reasons)
        and same_arrangement(one.answers[0], other.answers[0], 1e-5)
        and len(one.answers) == len(other.answers)
        and all(any(same_arrangement(a, b, 1e-5) for b in other.answers) for a in one.answers)
        and same_arrangement(one.spots, other.spots, 1e-5)
        and one.grade.to_json() == other.grade.to_json()
    )


@pytest.mark.slow
def test_the_shipped_packs_and_their_table_are_what_the_sources_build(tmp_path):
    built = build.build()
    assert list(built) == sorted(path.name for path in build.TARGET.glob("*.json"))
    for name, pack in built.items():
        write_pack(pack, tmp_path / name)
        fresh, shipped = read_pack(tmp_path / name), read_pack(build.TARGET / name)
        stale = [a.name for a, b in zip(fresh, shipped, strict=True) if not same_entry(a, b)]
        assert not stale, f"{name} is stale: run python -m figures.build"
    page = build.PAGE.read_text(encoding="utf-8")
    assert "| Thicket | 10 |" in page
    assert build.with_table(page, list(built.values())) == page


def test_the_shipped_library_is_what_its_recipes_build(library_recipes):
    index = shelving.index_of(library_recipes)
    assert (index.tags, index.figures) == (library.tags(), library.listings()), "run python -m figures.build"
    assert {path.stem for path in library.LIBRARY.iterdir()} == {"index", *index.tags}
    for tag in index.tags:
        shelf = json.loads((library.LIBRARY / f"{tag}.json").read_bytes())["figures"]
        assert {one["id"] for one in shelf} == {one.id for one in library.tagged(tag)}
    # A change to the grader shows in a sample.
    for fresh in make_pack(one for some in library_recipes.values() for one in some[::20]):
        assert same_entry(fresh, library.pack_of(library.called(fresh.name)[:1])[0]), fresh.name
    page = build.PAGE.read_text(encoding="utf-8")
    assert shelving.with_table(page, index) == page


def test_six_packs_of_ten_run_from_many_answers_to_dead_ends():
    packs = built_in_packs()
    assert [len(pack) for pack in packs] == [10] * 6
    hardness = [entry.grade.difficulty for pack in packs for entry in pack]
    assert hardness == sorted(hardness)
    assert mean(len(entry.answers) for entry in packs[0]) > 5
    assert all(
        len(entry.answers) <= 2 and entry.grade.tempting > entry.grade.spots / 2 for entry in packs[-1]
    )


def test_the_dots_spread_over_each_pack():
    assert all(len({entry.grade.level for entry in pack}) >= 3 for pack in built_in_packs())
    assert {entry.grade.level for entry in daily_bank()} == {1, 2, 3, 4, 5}


def test_no_shape_or_name_comes_twice():
    entries = [entry for pack in [*built_in_packs(), daily_bank()] for entry in pack]
    assert len({entry.figure.id for entry in entries}) == len({entry.name for entry in entries}) == 426


def test_the_json_lines_hold_upright_outlines_and_a_plain_bank(run):
    lines = [json.loads(line) for line in run("packs", "--json").out.splitlines()]
    assert len(lines) == 426
    for line in lines:
        outline = shape(line["outline"])
        assert outline.area == pytest.approx(8, abs=1e-4), line["name"]
        assert outline.is_valid, line["name"]
        assert line["answers"] + line["tempting"] > 1
    bank = [shape(line["outline"]) for line in lines if line["pack"] == "daily"]
    assert len(bank) == 366
    for outline in bank:
        assert outline.geom_type == "Polygon"
        assert not outline.interiors
        assert shapely.minimum_clearance(outline) > 0.2
    house = next(shape(line["outline"]) for line in lines if line["name"] == "house")
    assert house.centroid.y < house.bounds[3] / 2  # its weight is low


def test_packs_are_listed_and_chosen_by_number_or_name(run):
    assert run("packs").out.startswith("1. Doorstep: ")
    assert run("packs", "2").out == run("packs", "garden-path").out
    assert len(run("packs", "2", "Garden Path").out.splitlines()) == 11
    refused = run("packs", "7")
    assert refused.status == 2
    assert "no built-in pack '7'" in refused.err


def test_packs_are_saved_and_drawn(run, tmp_path):
    run("packs", "-o", tmp_path / "all.json")
    assert len(read_pack(tmp_path / "all.json")) == 60
    run("packs", "1", "-o", tmp_path / "one.svg")
    assert [figure.name for figure in tansmith.read(tmp_path / "one.svg")] == [
        entry.name for entry in built_in_packs()[0]
    ]


@pytest.mark.parametrize("path", sorted(EXAMPLES.iterdir()), ids=lambda path: path.name)
def test_each_example_has_the_answers_of_its_built_in_figure(path):
    (figure,) = tansmith.read(path)
    entry = next(e for pack in built_in_packs() for e in pack if e.name == path.stem.replace("-", " "))
    assert tansmith.solve(figure, all=True).count == len(entry.answers)
