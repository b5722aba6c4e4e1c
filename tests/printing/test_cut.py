"""Cut files are read back with svgelements and ezdxf, and measured with shapely."""

import math
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import ezdxf
import pytest
import shapely
import svgelements

from tansmith import read_set
from tansmith.files.shipped import built_in_named
from tansmith.model.sets import SET_NAMES
from tansmith.printing.cut import make_cut


def lines_in(path):
    """Every cut, in millimetres."""
    if path.suffix == ".dxf":
        document = ezdxf.readfile(path)
        assert document.units == ezdxf.units.MM
        assert not document.audit().has_errors
        space = document.modelspace()
        seams = [shapely.LineString([e.dxf.start.vec2, e.dxf.end.vec2]) for e in space.query("LINE")]
        return seams + [
            shapely.LinearRing(e.get_points("xy"))
            for e in space.query('LWPOLYLINE[layer=="CUT"]')
            if e.closed
        ]
    shapes = [e for e in svgelements.SVG.parse(path, ppi=25.4).elements() if isinstance(e, svgelements.Path)]
    return [
        shapely.LineString([(step.end.x, step.end.y) for step in shape])
        for shape in shapes
        if shape.stroke == "red"
    ]


@pytest.fixture(params=[".svg", ".dxf"])
def cut(run, tmp_path, request):
    def cut(*words):
        done = run("cut", *words, "-o", tmp_path / f"set{request.param}")
        assert done.status == 0, done.err
        return lines_in(tmp_path / f"set{request.param}")

    return cut


def test_the_tangram_is_five_cuts_and_a_square(cut):
    *seams, square = cut("--size", 100)
    diagonal = 100 * math.sqrt(2)
    expected = [diagonal / 4, 50, diagonal / 2, 3 * diagonal / 4, diagonal]
    assert sorted(seam.length for seam in seams) == pytest.approx(expected, abs=0.01)
    assert square.length == pytest.approx(400, abs=0.01)


@pytest.mark.parametrize("name", SET_NAMES)
def test_each_shared_edge_is_cut_once(cut, name):
    *seams, edge = cut("--size", 180, "--set", name)
    piece_set = read_set(name)
    left, top, right, bottom = piece_set.box.bounds
    scale = 180 / (bottom - top if name == "double-tangram" else max(right - left, bottom - top))
    perimeters = sum(shapely.Polygon(piece.corners).length for piece in piece_set.pieces) * scale
    assert edge.length == pytest.approx(piece_set.box.shape.length * scale, abs=0.01)
    assert 2 * sum(seam.length for seam in seams) + edge.length == pytest.approx(perimeters, abs=0.05)


@pytest.mark.parametrize(("name", "scale"), [("tangram", 100 / math.sqrt(8)), ("pentominoes", 10)])
def test_what_the_kerf_leaves_is_the_true_pieces(cut, name, scale):
    paths = [shapely.Polygon(line.coords) for line in cut("--size", 100, "--kerf", 0.4, "--set", name)]
    left = sorted(path.buffer(-0.2, join_style="mitre").length for path in paths)
    true = sorted(shapely.Polygon(piece.corners).length * scale for piece in read_set(name).pieces)
    assert left == pytest.approx(true, abs=0.02)
    assert min(a.distance(b) for a, b in combinations(paths, 2)) > 2


def test_a_tray_and_a_frame_leave_the_clearance(cut):
    lines = cut("--size", 100, "--kerf", 0.2, "--clearance", 0.3, "--tray", "--frame", "0,0 4,0 4,2 0,2")
    window, rim, base, frame, *_ = lines[7:]
    grown = 8 * (0.3 - 0.1)
    assert window.length == pytest.approx(400 + grown, abs=0.01)
    assert frame.length == pytest.approx(300 * math.sqrt(2) + grown, abs=0.01)
    assert rim.length == pytest.approx(base.length, abs=0.01)
    assert shapely.Polygon(rim.coords).contains(window)
    assert not any(a.intersects(b) for a, b in combinations(lines, 2))


def test_a_set_from_a_file_is_cut_as_it_was_drawn(cut, tmp_path):
    (tmp_path / "halves.json").write_text("[[[0,0],[4,0],[0,3]], [[4,0],[4,3],[0,3]]]")
    lines = cut("--size", 40, "--set", tmp_path / "halves.json")
    assert [line.length for line in lines] == pytest.approx([50, 140], abs=0.01)


def engraved_in(path):
    """The rings to engrave, in millimetres."""
    if path.suffix == ".dxf":
        lines = ezdxf.readfile(path).query('*[layer=="ENGRAVE"]')
        return [shapely.Polygon(line.get_points("xy")) for line in lines]
    shapes = (e for e in svgelements.SVG.parse(path, ppi=25.4).elements() if isinstance(e, svgelements.Path))
    rings = (ring for shape in shapes if shape.fill == "blue" for ring in abs(shape).as_subpaths())
    return [shapely.Polygon([(step.end.x, step.end.y) for step in ring]) for ring in rings]


@pytest.mark.parametrize("suffix", ["svg", "dxf"])
def test_a_card_has_its_silhouette_and_name_as_outlines(run, tmp_path, suffix):
    (named := tmp_path / "小猫 <b>.txt").write_text("0,0 4,0 4,2 0,2")
    done = run("cut", "--card", named, "-o", path := tmp_path / f"set.{suffix}")
    card = shapely.Polygon(lines_in(path)[-1].coords)
    figure, *letters = engraved_in(path)
    left, top, right, bottom = card.bounds
    assert (done.status, done.err) == (0, "")
    assert (right - left, bottom - top) == pytest.approx((63, 88), abs=0.01)
    assert figure.area == pytest.approx(51 * 25.5, rel=1e-3)
    assert len(letters) > 10
    assert all(card.contains(one) and not one.intersects(figure) for one in letters)
    if suffix == "svg":
        root = ElementTree.parse(path)
        assert not root.findall(".//{*}text")
        assert root.find(".//{*}title").text == "the card 1. 小猫 <b>"


def test_a_long_name_is_engraved_whole_on_its_frame(run, tmp_path):
    (named := tmp_path / f"{'l ' * 60}l.txt").write_text("0,0 2,0 2,4 0,4")
    run("cut", "--frame", named, "-o", path := tmp_path / "set.svg")
    window, plate = (shapely.Polygon(line.coords) for line in lines_in(path)[6:8])
    assert len(engraved_in(path)) == 61
    assert all((plate - window).contains(letter) for letter in engraved_in(path))


def test_a_dxf_has_its_extents(run, tmp_path):
    run("cut", "--tray", "--bed", "600x400", "-o", path := tmp_path / "set.dxf")
    header = ezdxf.readfile(path).header
    drawn = shapely.GeometryCollection(lines_in(path)).bounds
    assert (*header["$EXTMIN"][:2], *header["$EXTMAX"][:2]) == pytest.approx(drawn)
    assert header["$LIMMAX"] == (600, 400)


@pytest.mark.parametrize("suffix", ["svg", "dxf"])
def test_sheets_hold_every_part_once_within_the_bed(run, tmp_path, suffix):
    words = ["cut", "--tray", "--frame", "cat", "--frame", "kite", "--card", "fox", "--kerf", 0.2, "--json"]
    run(*words, "-o", whole := tmp_path / f"whole.{suffix}")
    sheets = run(*words, "--bed", "495x279", "-o", tmp_path / f"set.{suffix}").lines
    paths = [tmp_path / f"set-{k + 1}.{suffix}" for k in range(len(sheets))]
    assert [sheet["file"] for sheet in sheets] == list(map(str, paths))
    cuts = list(map(lines_in, paths))
    for lines in cuts:
        assert shapely.box(2.99, 2.99, 492.01, 276.01).contains(shapely.GeometryCollection(lines))
        assert not any(a.crosses(b) for a, b in combinations(lines, 2) if min(a.length, b.length) > 400)
    assert sum(map(len, cuts)) == len(lines_in(whole))


@pytest.mark.parametrize(("cards", "sheets"), [(6, 1), (7, 2), (16, 2)])
def test_no_more_sheets_are_used_than_will_do(cards, sheets):
    """The set takes the room of four cards. Ten fill the bed, and only if all stand upright."""
    entries = built_in_named("animals").entries[:cards]
    assert len(make_cut(read_set("tangram"), ".svg", size=120, cards=entries, bed="333x185").sheets) == sheets


def test_a_set_too_large_for_the_bed_is_cut_piece_by_piece(run, tmp_path):
    sheets = run("cut", "--size", 200, "--bed", "230x160", "--json", "-o", tmp_path / "set.svg").lines
    areas = [shapely.Polygon(line.coords).area for sheet in sheets for line in lines_in(Path(sheet["file"]))]
    assert sorted(areas) == pytest.approx([2500, 2500, 5000, 5000, 5000, 10_000, 10_000], rel=1e-4)


def test_a_sheet_of_an_earlier_run_is_pointed_out(run, tmp_path):
    (tmp_path / "set-2.svg").write_text("mine")
    assert "set-2.svg was there before" in run("cut", "--bed", "a4", "-o", tmp_path / "set.svg").err
    assert (tmp_path / "set-2.svg").read_text() == "mine"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--size", "0"], "size must"),
        (["--kerf", "-1"], "kerf must"),
        (["--frame", "0,0 9,0 9,1"], "has no answer"),
        (["--bed", "large"], "bed must"),
        (["--bed", "0x100"], "bed must"),
        (["--bed", "130x130", "--tray"], "the tray needs 146 × 146 mm"),
        (["--thickness", "3"], "only for solids"),
    ],
)
def test_a_bad_request_writes_nothing(run, tmp_path, words, cause):
    done = run("cut", *words, "-o", tmp_path / "set.svg")
    assert (done.status, cause in done.err, list(tmp_path.iterdir())) == (2, True, [])
