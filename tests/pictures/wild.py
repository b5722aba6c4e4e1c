"""Pictures from further afield: plots, games, collages, busy tables, and things that are no tangram."""

import io
import math

import cv2
import numpy as np
import shapely
from pictures.canvas import Canvas, pieces_of, silhouette
from pictures.scenes import BRIGHT, PALE, WORDS, scene
from pictures.sheets import Page
from pictures.tables import Table
from PIL import Image
from shapely import affinity
from shapes import BOXED


def _grid(canvas, box, step, width, colour):
    left, top, right, bottom = box
    for x in np.arange(left, right + 1, step):
        canvas.fill(shapely.box(x - width / 2, top, x + width / 2, bottom), colour)
    for y in np.arange(top, bottom + 1, step):
        canvas.fill(shapely.box(left, y - width / 2, right, y + width / 2), colour)


def _regular(sides):
    return shapely.Polygon([(math.sin(a), -math.cos(a)) for a in np.arange(sides) * math.tau / sides])


@scene
def plot(rng, figure):
    """As a plotting library shows polygons: in axes, with ticks and perhaps a grid over or under them."""
    canvas, axes = Canvas(640, 520, fine=2), (80, 60, 580, 460)
    canvas.fill(shapely.box(*axes), rng.choice(["white", "white", "#eaeaf2"]))
    grid, margin = rng.choice(["none", "under", "over"]), rng.choice([18, 60, 110])
    if grid == "under":
        _grid(canvas, axes, 50, 1, "#b0b0b0")
    pieces = canvas.place(figure(rng), np.add(axes, (margin, margin, -margin, -margin)).tolist())
    canvas.paint(pieces, rng.choice([BRIGHT, PALE, ["#1f77b4"], ["#999"]]))
    if rng.random() < 0.6:
        canvas.stroke(pieces, 1.4)
    if grid == "over":
        _grid(canvas, axes, 50, 1, "#b0b0b0")
    canvas.stroke([shapely.box(*axes)], 1.2)
    for k in range(5):
        canvas.write(f"{k}.0", 80 + 125 * k, 478, 13)
        canvas.write(f"{k}.0", 58, 460 - 100 * k, 13)
    canvas.write("Solution found", 330, 40, 17)
    return canvas.scene()


@scene
def game_under_way(rng, figure):
    """Some pieces lie on the silhouette, and the rest beside it."""
    ground, shadow = rng.choice([("white", "#bbb"), ("#223", "#556"), ("#f3e6c8", "#333"), ("#8cf", "white")])
    canvas, laid = Canvas(1000, 620, ground, fine=2), rng.randint(0, 4)
    pieces = canvas.place(figure(rng), (30, 70, 560, 590), unit=rng.uniform(45, 60))
    canvas.paint(pieces, [shadow])
    rng.shuffle(pieces)
    for k, piece in enumerate(pieces[laid:], laid):
        place = np.subtract((690 + 190 * (k % 2), 90 + 145 * (k // 2)), piece.centroid.coords[0])
        pieces[k] = affinity.translate(piece, *place)
    canvas.paint(pieces, BRIGHT)
    if rng.random() < 0.5:
        canvas.stroke(pieces, 2)
    canvas.write("Time 01:24    Moves 9", 200, 28, 24, "#888")
    return canvas.scene()


@scene
def icon(rng, figure):
    """Pieces with round corners and wide gaps, on a disc or a rounded square."""
    canvas = Canvas(512, 512, rng.choice(["white", (0, 0, 0, 0)]), fine=2)
    badge = rng.choice([shapely.Point(256, 256).buffer(250), shapely.box(90, 90, 422, 422).buffer(80)])
    canvas.fill(badge, rng.choice(["#234", "#fdf3d8", "#eee"]))
    pieces = canvas.place(figure(rng), (90, 90, 422, 422))
    gap, tip = (math.sqrt(canvas.truths[0].area / 8) * rng.uniform(0.02, 0.08) for _ in "ab")
    canvas.paint([p.buffer(-gap - tip).buffer(tip) for p in pieces], rng.choice([BRIGHT, ["#e64"]]))
    return canvas.scene(canvas.picture("RGBA"))


@scene
def by_hand(rng, figure):
    """In pen on ruled paper, with lines that wander and overshoot."""
    canvas = Canvas(800, 700, "#fbfaf4", fine=2)
    for y in range(20, 700, rng.choice([28, 36])):
        canvas.fill(shapely.box(0, y, 800, y + 1), "#b8cce8")
    pieces = canvas.place(figure(rng), (110, 90, 690, 610))
    drawn = pieces if rng.random() < 0.5 else [canvas.truths[0].simplify(0.1)]
    for ring in shapely.get_rings(shapely.get_parts(drawn)):
        corners = shapely.get_coordinates(ring)
        for start, run in zip(corners, np.diff(corners, axis=0), strict=False):
            over = rng.uniform(0, 5) / np.hypot(*run)
            line = [start + run * t + (rng.gauss(0, 0.7), rng.gauss(0, 0.7)) for t in (0, 0.3, 0.6, 1 + over)]
            canvas.stroke([shapely.LineString(line)], 2.5, "#236")
    return canvas.photograph(rng, blur=0.7)


@scene
def cutting_mat(rng, figure):
    table = Table(rng)
    mat = shapely.box(60, 50, 940, 700)
    pale = sum(table.image.getpixel((0, 0))[:3]) > 400
    table.fill(mat, "#e4e4e0" if pale else "#1f4a3c")
    _grid(table, mat.bounds, rng.choice([22, 40]), 1.5, "#889" if pale else "#9cb")
    table.figure(figure)
    table.clutter(2)
    return table.snapshot(rng.uniform(0, 20))


@scene
def granite(rng, figure):
    table = Table(rng)
    specks = cv2.GaussianBlur(table.noise.normal(0, 1, table.image.size[::-1]), (0, 0), rng.uniform(2, 7))
    mask = Image.fromarray(np.uint8(abs(specks) > 1.2 * specks.std()) * np.uint8(rng.randint(50, 110)))
    table.image.paste(rng.choice(["black", "#665"]), mask=mask)
    table.figure(figure)
    return table.snapshot(rng.uniform(0, 15))


@scene
def floorboards(rng, figure):
    table = Table(rng)
    colour, width = table.image.getpixel((0, 0)), table.unit * rng.uniform(1.2, 2.5)
    for y in np.arange(0, 750, width):
        for x in np.arange(-rng.uniform(0, 400), 1000, 400):
            board = shapely.box(x, y, x + 400, y + width)
            table.fill(board, table.dimmed(colour, rng.uniform(0.85, 1.08)))
            table.stroke([board], 2, table.dimmed(colour, 0.5))
    table.figure(figure)
    return table.snapshot(rng.uniform(0, 25))


@scene
def webcam(rng, figure):
    """Small, sharpened and heavily compressed."""
    table = Table(rng, (640, 480))
    table.figure(figure)
    table.clutter(3)
    pixels = np.asarray(Image.open(io.BytesIO(table.snapshot(rng.uniform(0, 25)).data)))
    sharp = cv2.addWeighted(pixels, 1.8, cv2.GaussianBlur(pixels, (0, 0), 2), -0.8, 0)
    return table.scene(Image.fromarray(sharp), "JPEG", quality=35)


@scene
def puzzles_and_answers(rng, figure):
    """Each silhouette has its answer beside it, smaller."""
    page, share = Page(rng, 4, 2, cell=240), rng.uniform(0.5, 0.8)
    colours, line = rng.choice([(BRIGHT, None), (["white"], "black"), (["#666"], "white")])
    for cell, beside in zip(page.cells()[::2], page.cells()[1::2], strict=True):
        pieces = page.place(figure(rng), np.add(cell, (15, 15, -15, -15)).tolist())
        page.paint(pieces)
        pieces = page.place(pieces, beside, share * math.sqrt(page.truths[-1].area / 8))
        page.paint(pieces, colours)
        if line:
            page.stroke(pieces, 1.3, line)
    return page.scene(kind=rng.choice(["PNG", "JPEG"]))


@scene
def thumbnails(rng, figure):
    """Many small figures, as a search for pictures gives them."""
    canvas, cell = Canvas(600, 400), rng.choice([75, 100])
    colours = rng.choice([["black"], BRIGHT, ["#c22"]])
    for y in range(0, 400 - cell + 1, cell):
        for x in range(0, 600, cell):
            canvas.paint(canvas.place(figure(rng), (x + 6, y + 6, x + cell - 6, y + cell - 6)), colours)
    return canvas.scene(kind="JPEG", quality=rng.choice([70, 90]))


@scene
def collage(rng, figure):
    """Several photos in one, each on its own table."""
    canvas = Canvas(990, 660, fine=1)
    for x, y in [(x, y) for y in (5, 335) for x in (5, 335, 665)]:
        table = Table(rng, (320, 320))
        pieces = table.place(figure(rng), (25, 25, 295, 295))
        table.unit = math.sqrt(table.truths[0].area / 8)
        table.lay(pieces)
        canvas.image.paste(Image.open(io.BytesIO(table.snapshot().data)), (x, y))
        canvas.truths.append(affinity.translate(table.truths[0], x, y))
    return canvas.scene(kind="JPEG", quality=85)


@scene
def textured_fill(rng, figure):
    """Silhouettes cut from patterned paper, or shaded from one colour to another."""
    page, noise = Page(rng, 2, 2, cell=280), np.random.default_rng(rng.getrandbits(32))
    for pieces in page.figures(figure, margin=20):
        mask = Canvas(*page.size, "black", fine=2)
        mask.paint(pieces, ["white"])
        cells = rng.choice([(4, 4), (150, 12), (90, 90)])
        paper = np.uint8(noise.uniform(0.5, 1, (*cells, 1)) * rng.choice([(230, 160, 80), (90, 150, 240)]))
        page.image.paste(Image.fromarray(paper).resize(page.image.size), mask=mask.image.convert("L"))
    return page.scene(kind="JPEG")


@scene
def mosaic(rng, figure):
    """A quilt or a tiled floor of half squares, with no figure."""
    canvas, side = Canvas(800, 600, fine=2), rng.choice([60, 100])
    colours = rng.sample([*BRIGHT, *PALE], rng.choice([2, 3, 6]))
    for x in range(0, 800, side):
        for y in range(0, 600, side):
            box = shapely.box(x, y, x + side, y + side)
            canvas.fill(box, rng.choice(colours))
            canvas.fill(shapely.Polygon(rng.sample(box.exterior.coords[:4], 3)), rng.choice(colours))
    return canvas.scene()


@scene
def geometry_lesson(rng, figure):
    """Plain polygons and stars, with no figure."""
    page, lines = Page(rng, 3, 2), rng.random() < 0.5
    star = shapely.Polygon(shapely.get_coordinates(_regular(12))[:-1] * np.tile([[1], [0.58]], (6, 1)))
    cross = shapely.box(-3, -1, 3, 1) | shapely.box(-1, -3, 1, 3)
    slanted = [
        [(0, 0), (5, 0), (4, 2), (1.5, 2)],
        [(0, 0), (2, 1), (0, 5), (-2, 1)],
        [(0, 0), (4, 0), (0, 3)],
    ]
    shapes = [*map(_regular, (3, 4, 5, 6, 8)), star, cross, shapely.box(0, 0, 2, 1)]
    for cell, shape in zip(
        page.cells(), rng.sample([*shapes, *map(shapely.Polygon, slanted)], 6), strict=True
    ):
        placed = page.place([shape], np.add(cell, (25, 25, -25, -25)).tolist())
        page.stroke(placed, 2) if lines else page.paint(placed, [rng.choice(BRIGHT)])
    page.truths.clear()
    return page.scene()


@scene
def room(rng, figure):
    """Boxes and papers that lie over each other, with no figure."""
    table = Table(rng)
    for _ in range(rng.randint(10, 30)):
        x, y = rng.uniform(0, 900), rng.uniform(0, 700)
        box = shapely.box(x, y, x + rng.uniform(40, 260), y + rng.uniform(40, 200))
        box = affinity.rotate(box, rng.choice([0, 0, 45, rng.uniform(0, 90)]))
        table.shade(box, 3)
        table.fill(box, rng.choice(["white", "#eee", "#222", "#864", *PALE]))
        if rng.random() < 0.3:
            table.write(WORDS[:12], *box.centroid.coords[0], 14)
    return table.snapshot(rng.uniform(0, 30))


@scene
def template(rng, figure):
    """The square to cut out, with numbers on its pieces and the steps beside it."""
    canvas = Canvas(700, 900, fine=2)
    canvas.write("Make your own tangram", 350, 50, 36, bold=True)
    pieces = canvas.place(pieces_of(BOXED.moved(turn=90 * rng.randrange(4))), (90, 110, 610, 630))
    canvas.paint(pieces, rng.choice([["white"], BRIGHT, PALE]))
    if rng.random() < 0.4:
        _grid(canvas, silhouette(pieces).bounds, 130, 1, "#999")
    canvas.stroke(pieces, rng.choice([1, 3, 7]))
    for k, piece in enumerate(pieces):
        canvas.write(str(k + 1), *piece.centroid.coords[0], 34)
        canvas.write(f"{k + 1}. {WORDS[: rng.randint(30, 60)]}", 350, 670 + 30 * k, 17)
    return canvas.scene(kind=rng.choice(["PNG", "JPEG"]))
