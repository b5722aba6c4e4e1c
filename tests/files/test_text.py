import csv
import gzip
import io
import json
import math
import pickle

import pytest
import shapely
from shapes import BOXED

import tansmith
from tansmith import InputError
from tansmith.files.content import Content
from tansmith.reading import load, read_bytes

KITE = shapely.Polygon([(0, 0), (2.5, -1), (4, 0), (2.5, 1.5)])
RING = [[0, 0], [2.5, -1], [4, 0], [2.5, 1.5], [0, 0]]
POLYGON = {"type": "Polygon", "coordinates": [RING]}
WKT = "POLYGON ((0 0, 2.5 -1, 4 0, 2.5 1.5, 0 0))"


def feature(geometry=POLYGON, **properties):
    return {"type": "Feature", "properties": properties, "geometry": geometry}


def collection(*features):
    return json.dumps({"type": "FeatureCollection", "features": features})


def read_each(path):
    return [one for entry in load(path).entries for one in entry.each(Content.figure)]


def figures(text):
    return read_bytes(text if isinstance(text, bytes) else text.encode(), "kite.txt")


@pytest.mark.parametrize(
    "text",
    [
        "0,0 2.5,-1 4,0 2.5,1.5",
        "0 0 2.5 -1 4 0 2.5 1.5",
        "0 0, 2.5 -1, 4 0, 2.5 1.5",
        "0,0; 2.5,-1; 4,0; 2.5,1.5",
        "(0, 0), (2.5, −1), (4, 0), (2½, 3/2)",
        "[(0, 0), (2.5, -1), (4, 0), (2.5, 1.5),]",
        "(0 0) (2.5 -1) (4 0) (2.5 1.5)",
        "A(0; 0) B(2,5; -1) C(4; 0) D(2,5; 1,5)",
        "kite = [[0, 0], [2.5, -1], [4, 0], [2.5, 1.5]]",
        "(0,0) (5/2,-1) (2√2*sqrt(2),0) (2.5,(1 + 2)/2)",
        "0 0\n2.5 -1\nsqrt(16) 0\n2.5 1.5\n",
        "# a kite\n0, 0\n2.5, -1  # top\n# the tip\n4, 0\n2.5, 1.5\n",
        "My kite\n\nA 0 0\nB 2.5 -1\n\nC 4 0\nD 2.5 1.5",
        "1,0,0\n2,2.5,-1\n3,4,0\n4,2.5,1.5",
        "0,0,7\n2.5,-1,7\n4,0,7\n2.5,1.5,7",
        "0;0\r\n2,5;-1\r\n4;0\r\n2,5;1,5\r\n",
        "0 0\n2,5 -1\n4 0\n2,5 1,5",
        '0,0\n"2,5",-1\n4,0\n"2,5","1,5"',
        "x,y\n0,0\n2.5,-1\n4,0\n2.5,1.5\n,\n",
        "sep=;\nKite 2;;\nName;Y (cm);X (cm)\nA;0;0\nB;-1;2,5\nC;0;4\nD;1,5;2,5",
        "x\ty\n0\t0\n2.5\t-1\n4\t0\n2.5\t1.5".encode("utf-16"),
        "0;0 2,5;-1 4;0 2,5;1,5",
        "0;0, 2,5;-1, 4;0, 2,5;1,5",
        "A;0;0\nB;2,5;-1\nC;4;0\nD;2,5;1,5",
        ",0,1,2,3\nx,0,2.5,4,2.5\ny,0,-1,0,1.5\n",
        "x = [0, 2.5, 4, 2.5]\ny = [0, -1, 0, 1.5]\n",
        "Polygon((0, 0), (2.5, -1), (4, 0), (2.5, 1.5))",
        "     0    1\n0  0.0  0.0\n1  2.5 -1.0\n2  4.0  0.0\n3  2.5  1.5",
        "0,1\n0.0,0.0\n2.5,-1.0\n4.0,0.0\n2.5,1.5\n",
        ",0,1\n0,0,0\n1,2.5,-1\n2,4,0\n3,2.5,1.5\n",
        "     x    y\n0  0.0  0.0\n1  2.5 -1.0\n2  4.0  0.0\n3  2.5  1.5",
        '"","V1","V2"\n"1",0,0\n"2",2.5,-1\n"3",4,0\n"4",2.5,1.5',
        "# x,y\n0,0\n2.5,-1\n4,0\n2.5,1.5",
        "#,x,y\n#1,0,0\n#2,2.5,-1\n#3,4,0\n#4,2.5,1.5",
        "#1,0,0\n#2,2.5,-1\n#3,4,0\n#4,2.5,1.5",
        "id,x,y\n7,0,0\n9,2.5,-1\n8,4,0\n3,2.5,1.5",
        "id,x,y\n1,0,0\n1,2.5,-1\n1,4,0\n1,2.5,1.5",
        'x,y,remark\n0,0,"the tail,\nsee #2"\n2.5,-1,\n# 9,9\n4,0  # tip\n2.5,1.5,',
        "x,y\r\r\n0,0\r\r\n2.5,-1\r\r\n4,0\r\r\n2.5,1.5\r\r\n",
        "| x | y |\n|---|---|\n| 0 | 0 |\n| 2.5 | -1 |\n| 4 | 0 |\n| 2.5 | 1.5 |",
        f"GEOMETRYCOLLECTION (POINT EMPTY, MULTIPOLYGON EMPTY, {WKT})",
        f"# {WKT}\nMultiSurface (CurvePolygon (CompoundCurve ((0 0, 2.5 -1), (2.5 -1, 4 0, 2.5 1.5, 0 0))))",
        "TIN (((0 0, 2.5 -1, 4 0, 0 0)), ((0 0, 4 0, 2.5 1.5, 0 0)))",
        b"\xef\xbb\xbf" + json.dumps(POLYGON).encode(),
        gzip.compress(WKT.encode(), mtime=0),
        json.dumps(RING),
        json.dumps([RING], indent=2),
        json.dumps([{"x": x, "y": y} for x, y in RING]),
        json.dumps({"corners": RING}),
        json.dumps(feature()),
        json.dumps({"type": "LineString", "coordinates": RING}),
        json.dumps({"type": "GeometryCollection", "geometries": [{"type": "Point"}, POLYGON]}),
        collection(feature()),
        WKT,
        "SRID=4326;multipolygon z(((0 0 1,2.5 -1 1,\n4 0 1,2.5 1.5 1,0 0 1)))",
        f"GEOMETRYCOLLECTION (POINT (1 1), {WKT})",
    ],
)
def test_every_spelling_gives_the_same_figure(text):
    (figure,) = figures(text)
    assert (figure.shape ^ KITE).area < 1e-9
    assert figure.name == "kite"


@pytest.mark.parametrize(
    "text",
    [
        "0 0\n3 0\n3 3\n0 3\n\n1 1\n2 1\n2 2\n1 2",
        "0,0 3,0 3,3 0,3\n1,1 2,1 2,2 1,2",
        "[[[0,0],[3,0],[3,3],[0,3]], [[1,1],[2,1],[2,2],[1,2]]]",
        "ring,x,y\n1,0,0\n1,3,0\n1,3,3\n1,0,3\n2,1,1\n2,2,1\n2,2,2\n2,1,2",
        "x,y\n0,0\n3,0\n3,3\n0,3\n,\n1,1\n2,1\n2,2\n1,2",
        "X,Y,fid,vertex_part,vertex_part_ring\n0,0,1,0,0\n3,0,1,0,0\n3,3,1,0,0\n0,3,1,0,0\n"
        "1,1,1,0,1\n2,1,1,0,1\n2,2,1,0,1\n1,2,1,0,1",
        "POLYGON ((0 0, 3 0, 3 3, 0 3, 0 0), (1 1, 2 1, 2 2, 1 2, 1 1))",
    ],
)
def test_a_ring_inside_another_is_a_hole(text):
    (figure,) = figures(text)
    assert (figure.area, len(figure.rings)) == (8, 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (" \n", "empty"),
        ("[]", "empty"),
        ("Dear reader,\nthis is no figure.", "no figure is in it; give a photo"),
        (b"%PDF-1.7", "the PDF is damaged"),
        (b"\x7fELF\2\1\1\0\0", "not text"),
        (json.dumps(POLYGON)[:-9], "cut short"),
        (json.dumps(RING)[:-1], "cut short"),
        (WKT[:-3], "cut short"),
        (gzip.compress(WKT.encode(), mtime=0)[:-9], "cut short"),
        ('{"type": "Polygon" "coordinates": []}', "malformed at line 1"),
        ('{"hello": 1}', "no figure"),
        (collection(), "no figure"),
        ('{"type": "Point", "coordinates": [0, 0]}', "Point has no area"),
        ('{"type": "Polygon", "coordinates": [[[0, 0], [1, NaN], [1, 1]]]}', "NaN"),
        ("POLYGON ((0 0, 1 nan, 1 1, 0 0))", "NaN"),
        ("0 0\nnan 0\n1 1\n0 1", "NaN"),
        ("POLYGON EMPTY", "empty"),
        ("0,0 2,2 2,0 0,2", "crosses itself"),
        ("0,0 1,1 2,2", "zero area"),
        ("0 0\n1 0\n1 one\n0 1", "line 3"),
        ("0 0\n1 0\n1\n0 1", "line 3"),
        ("O 0\n1 0\n1 1\n0 1", "line 1"),
        ("x,y\n0,0\n1,\n1,1", "line 3"),
        ("x,y\n0,0\n#REF!,0\n1,1\n0,1", "line 3"),
        ("#DIV/0!,0\n1,0\n1,1\n0,1", "line 1"),
        ("x,y\n0,0\n1,(2)\n1,1", "minus sign"),
        ('x,y\n0,0\n"1,500",0\n0,750', "line 3: 1,500 is unclear: write 1500"),
        ("x;y\n0;0\n1.500;0\n0;750", "line 3: 1.500 is unclear"),
        ("x1,y1,x2,y2,x3,y3\n0,0,4,0,4,4,0,4", "line 2 has more cells"),
        ("0,0\n1,(2)\n1,1", "minus sign"),
        ('{"a":' * 200 + "1" + "}" * 200, "100 levels"),
        ("[" * 200 + "]" * 200, "100 levels"),
        ("POLYGON " + "(" * 200, "100 levels"),
        ('{"format": "tansmith", "version": 2, "figures": []}', "newer release"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_input_gets_one_line_that_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause) as caught:
        figures(text)
    assert str(caught.value).startswith("kite.txt: ")
    assert "\n" not in str(caught.value)


def test_input_past_the_limits_is_refused(tmp_path):
    with (tmp_path / "big.json").open("wb") as file:
        file.truncate(100_000_001)
    with pytest.raises(InputError, match="100 MB"):
        tansmith.read(tmp_path / "big.json")
    with pytest.raises(InputError, match="100,000"):
        figures(json.dumps({"corners": [[math.cos(k), k] for k in range(100_010)]}))


@pytest.mark.parametrize(
    "text",
    [
        collection(feature(name="a"), feature(None, name="b"), feature(NAME="c")),
        "\n".join([json.dumps(feature(name="a")), '{"name": "b", "geom', json.dumps(feature(name="c"))]),
        f'name,WKT\na,"{WKT}"\nb,"POLYGON ((0 0, 1 1"\nc,"{WKT}"',
        f'WKT,layer,name\n"{WKT}",main,a\n,main,b\n"{WKT}",main,c\n',
        "figure,x,y\n" + "".join(f"{n},{'?' if n == 'b' else x},{y}\n" for n in "abc" for x, y in RING),
    ],
)
def test_a_batch_goes_on_past_a_bad_figure(tmp_path, text):
    (path := tmp_path / "batch").write_text(text)
    first, bad, last = read_each(path)
    assert (first.name, bad.status, last.name) == ("a", "error", "c")
    assert "figure 2" in bad.reason
    assert pickle.loads(pickle.dumps(load(path).entries))[2].each(Content.figure) == [last]


@pytest.mark.parametrize("name", ["#2", "cat #2", "swan, flying", "a // b", 'the "kite"'])
@pytest.mark.parametrize("columns", [["x", "y"], ["WKT"]])
def test_any_name_keeps_its_figure(name, columns):
    rows = [[own, *rest] for own in ("first", name) for rest in (RING if "x" in columns else [[WKT]])]
    csv.writer(text := io.StringIO()).writerows([["name", *columns], *rows])
    assert [(figure.name, figure.area) for figure in figures(text.getvalue())] == [("first", 5), (name, 5)]


@pytest.mark.parametrize(
    "text",
    [
        "Figur;x;y\na;0;0\na;4;0\na;0;4\nb;0;0\nb;4;0\nb;0;2\n",
        "figure\tx\ty\na\t0\t0\nA\t4\t0\na\t0\t4\nb\t0\t0\nb\t4\t0\nb\t0\t2\n",
        "a,0,0\na,4,0\na,0,4\nb,0,0\nb,4,0\nb,0,2\n",
        "name,x1,y1,x2,y2,x3,y3,x4,y4\na,0,0,4,0,0,4,,\nb,0,0,2,0,2,2,0,2\n",
        'Year 4\n"Name", "X 1", "Y 1", "X 2", "Y 2", "X 3", "Y 3"\n"a ",0,0,4,0,0,4\n# next\nb,0,0,4,0,0,2\n',
        "sep=;\ny3;x1;x2;x3;y1;y2;note;name\n4;0;4;0;0;0;new;a\n2;0;4;0;0;0;old;b\n",
        "```csv\nanimal,x0,y0,x1,y1,x2,y2\na,0,0,4,0,0,4\nb,0,0,4,0,0,2\n```\n",
    ],
)
def test_other_layouts_of_several_figures(text):
    assert [(figure.name, figure.area) for figure in figures(text)] == [("a", 8), ("b", 4)]


def test_three_decimals_among_units_are_no_thousands():
    assert figures("x;y\n0;0\n1,500;0\n0;2")[0].area == 1.5


def test_the_corner_0_1_is_told_from_the_headings_of_pandas():
    assert [figures(text)[0].area for text in ("0,1\n4,1\n4,3\n0,3", "0,1\n0,0\n40,0\n0,40")] == [8, 800]


def test_a_repeated_id_tells_figures_apart_unless_they_are_the_seven_pieces():
    rows = "".join(f"{id},{x},{y}\n" for id in (1, 2) for x, y in RING)
    assert [(figure.name, figure.area) for figure in figures(f"id,x,y\n{rows}")] == [
        ("kite-1", 5),
        ("kite-2", 5),
    ]
    rows = "".join(f"{id},{x},{y}\n" for id, piece in enumerate(BOXED) for x, y in piece.corners)
    assert [figure.area for figure in figures(f"id,x,y\n{rows}")] == [16]


def test_a_missing_file_is_one_error(tmp_path):
    (result,) = read_each(tmp_path / "cat 1 2 3 4.svg")
    assert (result.name, result.status) == ("cat 1 2 3 4", "error")
    assert "no such file" in result.reason


def test_figures_come_from_standard_input_and_from_the_argument_itself(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(WKT.encode())))
    (piped,) = tansmith.read("-")
    assert (piped.area, piped.y_up) == (5, True)
    assert tansmith.count(*tansmith.read("0,0 2√2,0 2√2,2√2 0,sqrt(8)")) == 8


@pytest.mark.parametrize(
    "text",
    [
        "[[[0,0],[2,0],[0,2]], [[0,0],[1,0],[1,1],[0,1]]]",
        '{"pieces": [[[0,0],[2,0],[0,2]], [[0,0],[1,0],[1,1],[0,1]]]}',
        '{"pieces": [{"name": "a", "corners": [[0,0],[2,0],[0,2]]}, {"corners": [[0,0],[2,0],[0,1]]}]}',
        "POLYGON ((0 0, 2 0, 0 2, 0 0))\nPOLYGON ((0 0, 1 0, 1 1, 0 1, 0 0))",
        "MULTIPOLYGON (((0 0, 2 0, 0 2, 0 0)), ((0 0, 1 0, 1 1, 0 1, 0 0)))",
        "0,0 2,0 0,2\n0,0 1,0 1,1 0,1",
        '<svg><path d="M0 0H2L0 2Z"/><rect width="1" height="1"/></svg>',
    ],
)
def test_any_file_of_polygons_is_a_set_even_where_they_lie_on_each_other(tmp_path, text):
    (path := tmp_path / "mine.txt").write_text(text)
    pieces = tansmith.read_set(path)
    assert (pieces.name, [piece.area for piece in pieces.pieces]) == ("mine", [2, 1])


def test_an_unknown_set_lists_the_known_ones():
    with pytest.raises(InputError, match="choose from tangram"):
        tansmith.read_set("tangramm")


@pytest.mark.parametrize("wrapping", ["```json\n{}\n```\n", "// saved 2020-06-09\r\n\r\n{}", "# a\n# b\n{}"])
@pytest.mark.parametrize(
    "text",
    [
        collection(feature(name="one"), feature(name="two")),
        '<?xml version="1.0"?><svg><polygon points="0,0 2.5,-1 4,0 2.5,1.5"/></svg>',
    ],
)
def test_a_fence_or_a_comment_round_a_file_changes_nothing(wrapping, text):
    def seen(text):
        return [(f.name, f.y_up, f.parts) for f in read_bytes(text.encode(), "kite")]

    assert seen(wrapping.format(text)) == seen(text)
