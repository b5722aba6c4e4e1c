"""Cut files are read back with svgelements and ezdxf, and measured with shapely."""

import math
from itertools import combinations
from xml.etree import ElementTree

import ezdxf
import pytest
import shapely
import svgelements

from tansmith import read_set
from tansmith.model.sets import SET_NAMES


def lines_in(path):
    """Every cut, in millimetres."""
    if path.suffix == ".dxf":
        document = ezdxf.readfile(path)
        assert document.units == ezdxf.units.MM
        assert not document.audit().has_errors
        space = document.modelspace()
        seams = [shapely.LineString([e.dxf.start.vec2, e.dxf.end.vec2]) for e in space.query("LINE")]
        return seams + [shapely.LinearRing(e.get_points("xy")) for e in space.query("LWPOLYLINE") if e.closed]
    shapes = [e for e in svgelements.SVG.parse(path, ppi=25.4).elements() if isinstance(e, svgelements.Path)]
    return [shapely.LineString([(step.end.x, step.end.y) for step in shape]) for shape in shapes]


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
    scale = 180 / max(right - left, bottom - top)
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


def test_names_stay_text(run, pack, pack_file, tmp_path):
    names = [entry.name for entry in pack]
    for suffix in ("svg", "dxf"):
        assert run("cut", "--frame", pack_file, "-o", tmp_path / f"set.{suffix}").status == 0
    assert [e.text for e in ElementTree.parse(tmp_path / "set.svg").findall(".//{*}text")] == names
    assert [e.plain_text() for e in ezdxf.readfile(tmp_path / "set.dxf").query("TEXT")] == names


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--size", "0"], "size must"),
        (["--kerf", "-1"], "kerf must"),
        (["--frame", "0,0 9,0 9,1"], "has no answer"),
    ],
)
def test_a_bad_request_writes_nothing(run, tmp_path, words, cause):
    done = run("cut", *words, "-o", tmp_path / "set.svg")
    assert (done.status, cause in done.err, list(tmp_path.iterdir())) == (2, True, [])
