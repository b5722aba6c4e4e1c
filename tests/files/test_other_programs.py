"""Figures and sets in the forms that other programs save, and that our other commands print."""

import itertools
import json
import math
import random

import pytest
import shapely
from shapes import BOXED

import tansmith
from tansmith import InputError
from tansmith.drawing.lettering import Lettering
from tansmith.files.sets.grid_set import on_its_grid
from tansmith.model.geometry import moved
from tansmith.model.sketch import path_data
from tansmith.reading import read_bytes

BOX = "0,0 4,0 4,2 0,2"  # with 36 answers
PIECES = [shapely.Polygon(piece.corners) for piece in BOXED]
PATHS = [path_data([piece.corners]) for piece in BOXED]


def svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-2 -2 9 9">{body}</svg>'


def count_with(run, path, text):
    path.write_text(text)
    (line,) = run("solve", BOX, "--set", path, "--all", "--exact", "--json").lines
    return line["count"]


def is_the_square(text):
    (figure,) = read_bytes(text.encode(), "square")
    return (figure.shape ^ shapely.box(0, 0, 4, 4)).area < 1e-6


def test_a_plot_has_no_axes_legend_or_title():
    furniture = "".join(
        f'<g id="{name}"><rect x="{x}" y="5" width="1" height="1"/></g>'
        for x, name in enumerate(["matplotlib.axis_1", "legend_1", "text_12"])
    )
    pieces = "".join(f'<path d="{d}"/>' for d in PATHS)
    plot, other = (
        read_bytes(svg(f'<g id="{id}">{pieces}{furniture}</g>').encode(), "a") for id in ["figure_1", "g"]
    )
    assert (plot[0].area, plot[0].note) == (16, "")
    assert "not taken for a figure" in other[0].note


def test_text_turned_into_paths_is_no_part_of_the_figure():
    word = '<circle cx="1" cy="{0}" r=".1" fill="{1}"/>'
    word += '<rect x="1.3" y="{0}" width=".05" height=".25" fill="{1}"/>'
    pieces = "".join(f'<path d="{d}"/>' for d in PATHS)
    assert is_the_square(svg(pieces + word.format(5, "black") + word.format(0.3, "white")))


def test_strokes_kept_inside_by_masks_add_nothing(run, tmp_path):
    body = ""
    for i, (d, piece) in enumerate(zip(PATHS, PIECES, strict=True)):
        band = [piece.buffer(width, join_style="mitre").exterior.coords[:-1] for width in (0.05, -0.05)]
        body += f'<mask id="m{i}" fill="white"><path d="{d}"/></mask><path d="{d}" fill="#d9d9d9"/>'
        body += f'<path d="{path_data(band)}" fill-rule="evenodd" mask="url(#m{i})"/>'
    assert is_the_square(svg(body))
    assert count_with(run, tmp_path / "set.svg", svg(body)) == 36


@pytest.mark.parametrize("fill", ["none", "teal"])
def test_a_square_cut_up_by_lines_is_a_set(run, tmp_path, fill):
    lines = '<path fill="none" stroke="black" d="M0 4L4 0M0 0L3 3M2 4L4 2L3 1M1 3H3"/>'
    drawn = svg(f'<rect width="4" height="4" fill="{fill}" stroke="black"/>{lines}')
    assert count_with(run, tmp_path / "set.svg", drawn) == 36


def collection(polygons):
    features = [{"type": "Feature", "properties": {}, "geometry": p.__geo_interface__} for p in polygons]
    return json.dumps({"type": "FeatureCollection", "features": features})


@pytest.mark.parametrize("saved", [collection, lambda polygons: "\n".join(p.wkt for p in polygons)])
def test_seven_features_are_one_figure_only_if_they_are_the_pieces(saved):
    assert is_the_square(saved(PIECES))
    assert len(read_bytes(saved([*PIECES[:6], PIECES[0]]).encode(), "seven")) == 7


def table(digits, names=None):
    turned = BOXED.moved(turn=31, scale=math.sqrt(0.5))
    rows = [
        f"{name},{x:.{digits}f},{y:.{digits}f}"
        for name, piece in zip(names or [p.piece for p in turned], turned, strict=True)
        for x, y in piece.corners
    ]
    return "\n".join(["piece,x,y", *rows])


@pytest.mark.parametrize("digits", [2, 3, 4, 5, 9])
def test_a_rounded_tangram_misses_no_answer(run, tmp_path, digits):
    assert count_with(run, tmp_path / "set.csv", table(digits)) == 36
    assert tansmith.read_set(tmp_path / "set.csv").labels == BOXED.labels


def test_a_set_that_is_meant_to_differ_is_kept(tmp_path):
    rings = [*[piece.corners for piece in BOXED][:-1], ((1, 3), (3, 3), (2.2, 4), (0.2, 4))]
    (tmp_path / "set.json").write_text(json.dumps({"pieces": rings}))
    assert set(tansmith.read_set(tmp_path / "set.json").pieces[-1].corners) == set(rings[-1])


def test_a_plain_outline_gives_no_pieces(run, tmp_path):
    from PIL import Image, ImageOps

    ImageOps.expand(Image.new("L", (200, 100)), 30, 255).save(picture := tmp_path / "box.png")
    with pytest.raises(InputError, match="no set of pieces can be made out"):
        tansmith.read_set(picture)
    assert "no pieces can be made out" in run("check", BOX, picture).err
    assert "an outline, not pieces" in run("check", BOX, BOX).err


def test_the_lines_of_other_commands_are_read_upright(run):
    wedge = "POLYGON((0 0, 4 0, 0 4, 0 0))"
    (figure,) = read_bytes(run("explain", wedge, "--json").out.encode(), "steps")
    assert (figure.id, figure.y_up) == (tansmith.read(wedge)[0].id, True)
    listed = run("packs", "1", "--json")
    figures = read_bytes(listed.out.encode(), "packs")
    assert [(f.name, f.id, f.y_up) for f in figures] == [
        (one["name"], one["id"], True) for one in listed.lines
    ]
    with pytest.raises(InputError, match="the grade of"):
        read_bytes(run("grade", wedge, "--json").out.encode(), "grades")
    with pytest.raises(InputError, match="no answer to read: no pieces can fill"):
        read_bytes(run("explain", "0,0 4,0 0,3", "--exact", "--json").out.encode(), "steps")


def test_a_set_file_is_the_figure_of_its_box(run, tmp_path):
    run("sets", "tangram", "-o", tmp_path / "set.json")
    assert tansmith.count(tansmith.read(tmp_path / "set.json")[0]) == 8


def test_a_piece_keeps_its_texture_from_step_to_step(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "30")
    pictures = run("explain", BOX, "--show").out.rpartition(".\n")[2].split("step ")[:-1]
    steps = [picture[1:].strip("\n") if i else picture for i, picture in enumerate(pictures)]
    signs = [set(step) - set("# \n") for step in steps]
    assert [len(used) for used in signs] == [1, 2, 3, 4, 5, 6, 7]
    assert all(before < after for before, after in itertools.pairwise(signs))


def test_a_name_in_another_encoding_is_still_written(tmp_path):
    tansmith.write(tmp_path / "a.tan", tansmith.Arrangement(BOXED.placements, name="caf\udce9"))
    assert tansmith.read(tmp_path / "a.tan")[0].name.startswith("caf")


@pytest.mark.parametrize("form", ["{},{}\n", "({}, {}), ", "{} {}\n"])
def test_a_list_past_the_limit_is_refused_before_it_is_parsed(form):
    text = form.format(1.5, -2) * 100_002 + "3 oops"
    with pytest.raises(InputError, match="limit of 100,000"):
        read_bytes(text.encode(), "long")


@pytest.mark.parametrize(
    ("read", "seen"),
    [
        ("3. אב 12 גד", "דג 12 בא .3"),
        ("cat אב גד dog", "cat דג בא dog"),
        ("אב (גד)", ")דג( בא"),  # the font then mirrors the brackets
        ("אב cat 1.5", "cat 1.5 בא"),
        ("אב cat (dog)", "cat (dog) בא"),
        ("אב 50% גד", "דג 50% בא"),
        ("Level(1) אב", "Level(1) בא"),
        ("1. cat", "1. cat"),
        ("", ""),
    ],
)
def test_mixed_directions_keep_the_order_of_reading(read, seen):
    runs = Lettering()._runs(read, "plain")
    assert "".join(run[::-1] if leftwards else run for _, run, leftwards in runs) == seen


def test_built_in_names_serve_as_files_unless_one_has_the_name(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert [line["name"] for line in run("grade", "Cat", "house", "--json").lines] == ["cat", "house"]
    (tmp_path / "cat").write_text(BOX)
    assert run("grade", "cat", "--json").lines[0]["answers"] == 36
    for missing in ("nonesuch", "Screenshot 2024-01-02 at 10.11.12"):
        assert run("solve", missing).err == f"tansmith: {missing}: no such file or directory\n"


OWN = [  # a square of side 4, cut on the grid
    [(0, 0), (3, 0), (3, 1), (1, 1), (1, 3), (0, 3)],
    [(1, 1), (3, 1), (2, 2), (3, 3), (1, 3)],
    [(3, 0), (4, 0), (4, 3), (3, 3), (2, 2), (3, 1)],
    [(0, 3), (4, 3), (2, 4), (0, 4)],
    [(4, 3), (4, 4), (2, 4)],
]


@pytest.mark.parametrize("digits", [1, 2, 3, 4])
def test_ones_own_set_turned_and_rounded_has_the_same_answers(tmp_path, digits):
    rings = [moved(ring, 17 * i + 5, 30, i % 2 == 1, (0, 0)) for i, ring in enumerate(OWN)]
    rounded = [[(round(x, digits), round(y, digits)) for x, y in ring] for ring in rings]
    (tmp_path / "set.json").write_text(json.dumps({"pieces": rounded}))
    exact, square = tansmith.PieceSet.from_polygons(("", ring) for ring in OWN), BOXED.figure()
    assert tansmith.count(square, pieces=tansmith.read_set(tmp_path / "set.json")) == 64
    assert tansmith.count(square, pieces=exact) == 64


def test_a_set_with_no_grid_is_never_moved_to_one():
    rng = random.Random(1)
    for _ in range(300):
        rings = [[(rng.random(), rng.random()) for _ in range(3)] for _ in range(rng.randint(1, 7))]
        pieces = tansmith.PieceSet.from_polygons(("", ring) for ring in rings)
        assert on_its_grid(pieces) is pieces


def test_a_pack_brings_its_own_set_and_a_book_hides_made_up_names(run, tmp_path):
    import pypdfium2

    (own := tmp_path / "own.json").write_text(json.dumps({"pieces": OWN}))
    run("generate", "-n", 1, "--set", own, "-o", pack := tmp_path / "pack.json")
    assert [run(command, pack).status for command in ("solve", "grade", "draw")] == [0, 0, 0]
    assert run("check", pack, pack).status == 0
    assert "Put piece 3 " in run("explain", pack).out
    assert run("solve", pack, "--exact", "--set", "tangram").status == 1
    run("book", pack, "-o", book := tmp_path / "book.pdf")
    text = "".join(page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(book))
    assert "the same 5 pieces." in text
    assert tansmith.read(pack)[0].name not in text


def test_a_table_of_pieces_may_be_in_any_language_and_names_a_bad_piece():
    names = ["groß", "groß", "mittel", "klein", "klein", "Quadrat", "Raute"]
    assert read_bytes(table(7, names).encode(), "t")[0].id == BOXED.figure().id
    with pytest.raises(InputError, match="piece 'Summe'"):
        read_bytes(f"{table(7, names)}\nSumme,9,9".encode(), "t")
