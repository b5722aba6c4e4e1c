import csv
import math

import pytest
import shapely
from shapely import affinity

from tansmith.making.generator import generate
from tansmith.making.measures import measure
from tansmith.making.recipe import read_recipes
from tansmith.model.figure import Figure

R = math.sqrt(2)


def cells(*rows):
    """A figure of unit squares. With eight of them, a square's side is one unit."""
    squares = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]
    return Figure.from_polygons([[(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]] for x, y in squares)


KNOWN = {
    "frame": (
        cells("###", "#.#", "###"),
        "corners=8 perimeter=16 longest_side=3 shortest_side=1 mirrors=4 turns=4 holes=1 hole_area=1",
    ),
    "hole that touches the outside": (
        cells("##..", "#.#.", "####"),
        "corners=12 perimeter=18 mirrors=0 turns=1 parts=1 holes=1 hole_area=1 touches=1",
    ),
    "gap closed by two points": (
        cells("###.", "#..#", ".###"),
        "parts=2 holes=1 hole_area=2 touches=2 mirrors=0 turns=2 turn_share=1",
    ),
    "slanted axis": (cells("###", "###", "##."), "corners=6 mirrors=1 turns=1 mirror_share=1 holes=0"),
    "apart": (cells("##.##", "##.##"), "parts=2 holes=0 touches=0 hull_share=0.8 mirrors=2 turns=2"),
}


@pytest.mark.parametrize("motion", [{}, {"turn": 37, "scale": 90, "shift": (5e3, -7)}, {"mirror": True}])
@pytest.mark.parametrize("name", KNOWN)
def test_figures_measured_on_squared_paper(name, motion):
    figure, facts = KNOWN[name]
    expected = {key: float(value) for key, value in (fact.split("=") for fact in facts.split())}
    found = measure(figure.moved(**motion)).to_json()
    assert {key: found[key] for key in expected} == pytest.approx(expected, abs=1e-6)
    assert found["matched_sides"] is None


def test_an_island_is_no_part_of_its_lake():
    found = measure(cells("#####", "#...#", "#.#.#", "#...#", "#####"))
    assert (found.parts, found.holes) == (2, 1)
    assert found.hole_area == pytest.approx(8 * 8 / 17)


def test_seams():
    # The square shares a whole side with the small triangle, and one corner with the medium one.
    (three,) = read_recipes("square; small 1 on square 0; medium 0 on square 2", "")
    found = measure(three)
    assert (found.matched_sides, found.matched_corners) == (1, 3)


def test_measures_agree_with_shapely():
    made = [*generate(25, points=True, slides=True), *generate(10, where="holes>=1, touches>=1", points=True)]
    for arrangement in made:
        figure, found = arrangement.figure(), measure(arrangement)
        shape = figure.shape
        left, top, right, bottom = shape.bounds
        gaps = shapely.get_parts(shapely.box(left - 1, top - 1, right + 1, bottom + 1) - shape)
        holes = [gap.area for gap in gaps if gap.bounds[0] > left - 0.5]
        corners = [corner for ring in figure.rings for corner in ring]
        half_turned = affinity.rotate(shape, 180, origin="centroid")
        assert (found.width, found.height) == pytest.approx((right - left, bottom - top))
        assert found.perimeter == pytest.approx(shape.length)
        assert found.hull_share == pytest.approx(8 / shape.convex_hull.area)
        assert found.turn_share == pytest.approx(
            shapely.intersection(shape, half_turned, grid_size=1e-9).area / 8, abs=1e-6
        )
        assert (found.parts, found.holes) == (len(shape.geoms), len(holes))
        assert found.hole_area == pytest.approx(sum(holes))
        assert found.touches == len({corner for corner in corners if corners.count(corner) > 1})


def test_the_command_goes_on_after_a_bad_file(run, tmp_path):
    done = run("measure", tmp_path / "missing.svg", "0,0 4,0 0,4", "--json")
    missing, triangle = done.lines
    assert (done.status, missing["status"]) == (2, "error")
    assert (triangle["corners"], triangle["mirrors"]) == (3, 1)
    assert triangle["perimeter"] == pytest.approx(8 + 4 * R)
    assert "corners         3" in run("measure", "0,0 4,0 0,4").out


def test_names_and_ids_stay_text_in_the_table(run, tmp_path):
    names = ["=1+1", "-2", "@SUM(A1)", "1e5", "chat noir, été"]
    (tmp_path / "odd.tan").write_text("".join(f"figure {name}\nsquare\n" for name in names), encoding="utf-8")
    assert run("measure", tmp_path / "odd.tan", "-o", tmp_path / "table.csv").status == 0
    rows = list(csv.DictReader((tmp_path / "table.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [row["name"] for row in rows] == ["'=1+1", "'-2", "'@SUM(A1)", "'1e5", "chat noir, été"]
    assert all(row["id"].startswith("id-") and row["corners"] == "4" for row in rows)
