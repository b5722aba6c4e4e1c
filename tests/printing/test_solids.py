"""STL and 3MF are parsed here from their specifications, with no mesh library."""

import zipfile
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest


def triangles_in(path):
    if path.suffix == ".stl":
        facet = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
        return np.frombuffer(path.read_bytes(), facet, offset=84)["corners"].astype(float)
    model = ElementTree.fromstring(zipfile.ZipFile(path).read("3D/3dmodel.model"))
    assert model.get("unit") == "millimeter"
    found = []
    for item in model.findall(".//{*}item"):
        assert np.array(item.get("transform").split(), float).tolist() == np.eye(4, 3).ravel().tolist()
        mesh = model.find(f".//{{*}}object[@id='{item.get('objectid')}']/{{*}}mesh")
        corners = [[float(vertex.get(axis)) for axis in "xyz"] for vertex in mesh.findall(".//{*}vertex")]
        found += [[corners[int(face.get(f"v{k}"))] for k in "123"] for face in mesh.findall(".//{*}triangle")]
    return np.array(found)


def volume_of(triangles):
    """It has one only if it is watertight: every edge is run along once each way."""
    edges = Counter((tuple(t[k - 1]), tuple(t[k])) for t in triangles.tolist() for k in range(3))
    assert set(edges.values()) == {1}
    assert all((b, a) in edges for a, b in edges)
    return np.linalg.det(triangles).sum() / 6


@pytest.fixture(params=[".stl", ".3mf"])
def solids(run, tmp_path, request):
    def solids(*words):
        done = run("cut", *words, "-o", path := tmp_path / f"set{request.param}")
        assert done.status == 0, done.err
        return triangles_in(path)

    return solids


@pytest.mark.parametrize(("name", "area"), [("tangram", 10_000), ("pentominoes", 6000)])
def test_the_pieces_have_their_area_times_the_thickness(solids, name, area):
    triangles = solids("--size", 100, "--thickness", 4, "--set", name)
    assert volume_of(triangles) == pytest.approx(4 * area, rel=1e-5)
    assert np.unique(triangles[..., 2]).tolist() == [0, 4]


def test_the_tray_has_a_floor_and_leaves_the_clearance(solids):
    triangles = solids("--size", 96, "--thickness", 5, "--clearance", 0.5, "--tray")
    plate = 113**2 - (4 - np.pi) * 4**2
    assert volume_of(triangles) == pytest.approx(5 * 96**2 + 7 * plate - 5 * 97**2, rel=1e-4)


@pytest.mark.parametrize("clearance", [0, 0.2])
def test_frames_are_watertight_where_a_figure_touches_itself_or_has_a_hole(solids, clearance):
    frames = ["--frame", "kite", "--frame", "O", "--frame", "O", "--frame", "teapot"]
    assert volume_of(solids("--clearance", clearance, *frames)) > 6 * 120**2


@pytest.mark.parametrize(
    "words", [["--kerf", 0.1], ["--card", "cat"], ["--thickness", 0], ["--thickness", "nan"]]
)
def test_what_no_solid_can_have_is_refused(run, tmp_path, words):
    done = run("cut", *words, "-o", tmp_path / "set.stl")
    assert (done.status, len(done.err.splitlines()), list(tmp_path.iterdir())) == (2, 1, [])
