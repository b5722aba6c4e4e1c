import io

import ezdxf
import pytest
import shapely
from shapes import BOXED

import tansmith
from tansmith import InputError
from tansmith.reading import read_bytes

WEDGE = [(0, 0), (4, 0), (0, 4)]
FAR = [(9, 9), (13, 9), (13, 13), (9, 13)]


def saved(draw, form="asc"):
    document = ezdxf.new(setup=["linetypes"])
    document.layers.add("off").off()
    document.layers.add("frozen").freeze()
    draw(document.modelspace(), document)
    document.write(stream := io.StringIO() if form == "asc" else io.BytesIO(), form)
    return stream.getvalue().encode() if form == "asc" else stream.getvalue()


def lines(space, corners, **attributes):
    for a, b in zip(corners, [*corners[1:], corners[0]], strict=True):
        space.add_line(a, b, attributes)


def closed(space, corners=WEDGE, **attributes):
    space.add_lwpolyline(corners, close=True, dxfattribs=attributes)


def a_ring_and_loose_lines(space, _):
    closed(space, [(0, 0), (4, 0), (2, 2)])
    space.add_line((0, 0), (0, 4))
    space.add_line((0.001, 4), (2, 2))


def hidden_things(space, document):
    closed(document.blocks.new("inherits"), FAR)
    closed(document.blocks.new("own"), FAR, layer="shown")
    space.add_blockref("inherits", (0, 0), {"layer": "off"})
    space.add_blockref("own", (0, 0), {"layer": "frozen"})
    space.add_blockref("own", (0, 0), {"invisible": 1})
    closed(space, FAR, invisible=1)
    closed(space, FAR, layer="OFF")
    closed(space)


def a_block_on_a_layer_that_is_off(space, document):
    closed(document.blocks.new("own"), layer="shown")
    space.add_blockref("own", (0, 0), {"layer": "off"})


def annotations(space, _):
    lines(space, WEDGE)
    space.add_linear_dim((0, -1), (0, 0), (4, 0), override={"dimexo": 0}).render()
    space.add_text("wedge")
    lines(space, [(0, 0), (4, 0), (4, 4), (0, 4)], linetype="DASHED")


def nested_blocks(space, document):
    closed(document.blocks.new("inner", base_point=(1, 1)), [(1, 1), (3, 1), (1, 0)])
    document.blocks.new("outer").add_blockref("inner", (0, 0), {"xscale": 2, "yscale": 4})
    space.add_blockref("outer", (0, 0), {"rotation": 90})


def a_polyface(space, _):
    space.add_polyface().append_faces([[(0, 0), (4, 0), (2, 2)], [(0, 0), (2, 2), (0, 4)]])


def a_hatch(space, _):
    space.add_hatch().paths.add_polyline_path(WEDGE)


def drawn_twice_and_hatched(space, document):
    a_hatch(space, document)
    closed(space)
    lines(space, WEDGE)


def on_paper(_, document):
    closed(document.paperspace())


@pytest.mark.parametrize(
    "draw",
    [
        a_ring_and_loose_lines,
        hidden_things,
        a_block_on_a_layer_that_is_off,
        annotations,
        nested_blocks,
        a_polyface,
        a_hatch,
        drawn_twice_and_hatched,
        on_paper,
    ],
)
def test_the_figure_is_what_a_cad_program_shows(draw):
    (figure,) = read_bytes(saved(draw), "wedge.dxf")
    assert (figure.shape ^ shapely.Polygon(WEDGE)).area < 0.005
    assert (figure.y_up, figure.note) == (True, "")


def test_a_binary_file_or_other_line_ends_change_nothing():
    assert read_bytes(saved(annotations).replace(b"\n", b" \r"), "a") == read_bytes(saved(annotations), "a")
    assert read_bytes(saved(annotations, "bin"), "a") == read_bytes(saved(annotations), "a")


def test_loose_lines_keep_a_hole_among_the_pieces():
    holed = tansmith.Figure.from_corners([(0, 0), (3, 0), (3, 3), (0, 3)], holes=[[(1, 1), (2, 2), (1, 3)]])
    pieces = tansmith.solve(holed).answers[0]
    (figure,) = read_bytes(saved(lambda space, _: [lines(space, p.corners) for p in pieces]), "a")
    assert figure.area == pytest.approx(8)


@pytest.mark.parametrize("outline", [lines, closed])
def test_a_sheet_with_a_border_gives_its_figures_from_the_top(outline):
    cat = tansmith.read("cat")[0]
    cat = cat.moved(scale=2**0.5 / cat.unit, shift=(0, 30))

    def draw(space, _):
        outline(space, [(-30, -20), (50, -20), (50, 60), (-30, 60)])
        lines(space, [(30, -20), (50, -20), (50, -15), (30, -15)])
        for ring in [*cat.rings, *(piece.corners for piece in BOXED)]:
            outline(space, ring)

    first, second = read_bytes(saved(draw), "sheet.dxf")
    assert (first.name, first.id, second.name, second.id) == ("sheet-1", cat.id, "sheet-2", BOXED.figure().id)


def a_block_in_itself(space, document):
    document.blocks.new("loop").add_blockref("loop", (0, 0))
    space.add_blockref("loop", (0, 0))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: saved(annotations)[:2000], "cut short"),
        (lambda: saved(a_ring_and_loose_lines).replace(b"\n0.001", b"\nnan"), "not finite"),
        (lambda: saved(lambda space, _: space.add_line((0, 0), (1, 1))), "close the outline"),
        (lambda: saved(lambda space, _: space.add_region()), "enclose nothing"),
        (lambda: saved(a_block_in_itself), "100 levels"),
        (lambda: b"0\nSECTION\n" + b"10\n1\n20\n1\n" * 300_001 + b"0\nEOF", "limit of 100,000"),
    ],
)
def test_a_bad_file_names_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_bytes(data(), "bad.dxf")
