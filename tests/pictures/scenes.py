"""The forms in which people hold a figure. Each takes a random generator and a source of figures."""

import math

import numpy as np
import shapely
from pictures.canvas import Canvas, pieces_of, silhouette
from PIL import Image, ImageFilter
from shapely import affinity, ops
from shapes import random_arrangement

BRIGHT = ("#e53935", "#1e88e5", "#fdd835", "#43a047", "#8e24aa", "#fb8c00", "#00acc1")
PALE = ("#fff59d", "#ffcdd2", "#bbdefb", "#c8e6c9", "#e1bee7", "#ffe0b2", "#d7d7d7")
WOOD = ("#b98a55", "#c69a63", "#a87a48")
TABLES = ((110, 70, 40), (40, 40, 45), (170, 130, 90), (70, 100, 140))
WORDS = "Use all seven pieces to make the shape. They must touch, and may not overlap."
SCENES = {}


def scene(make):
    SCENES[make.__name__] = make
    return make


def random_figure(rng):
    """Pieces at a multiple of 45° or at any angle."""
    pieces = shapely.GeometryCollection(pieces_of(random_arrangement(rng)))
    return list(affinity.rotate(pieces, rng.choice([0, 45, rng.uniform(0, 90)])).geoms)


def _lone(rng, pieces, ground="white", sides=(300, 400, 640)):
    side = rng.choice(sides)
    canvas = Canvas(side, round(side * rng.uniform(0.85, 1.15)), ground)
    placed = canvas.place(pieces)
    return canvas, placed, math.sqrt(canvas.truths[0].area / 8)


def _shuffled(rng, *palettes):
    return rng.sample([colour for palette in palettes for colour in palette], 7)


@scene
def dark_on_light(rng, figure):
    canvas, pieces, _ = _lone(rng, figure(rng), rng.choice(["white", "#f4ecd8", "#cfe8ff"]))
    canvas.paint(pieces, [rng.choice(["black", "#555", "#1a3c8c", "#c00"])])
    return canvas.scene()


@scene
def light_on_dark(rng, figure):
    canvas, pieces, _ = _lone(rng, figure(rng), rng.choice(["black", "#123", "#264d2f", "#b22"]))
    canvas.paint(pieces, [rng.choice(["white", "#ffe680", "#ddd"])])
    return canvas.scene()


@scene
def small(rng, figure):
    canvas, pieces, _ = _lone(rng, figure(rng), sides=[128])
    canvas.paint(pieces)
    return canvas.scene()


@scene
def jagged(rng, figure):
    canvas, pieces, _ = _lone(rng, figure(rng))
    canvas.paint(pieces)
    return canvas.scene(canvas.picture("L").point(lambda level: 255 * (level > 127), "1"))


@scene
def dithered(rng, figure):
    canvas, pieces, _ = _lone(rng, figure(rng), "#f6f1e4")
    canvas.paint(pieces, BRIGHT)
    return canvas.scene(canvas.picture().convert("P", dither=Image.Dither.FLOYDSTEINBERG), "GIF")


@scene
def blurred(rng, figure):
    canvas, pieces, unit = _lone(rng, figure(rng))
    canvas.paint(pieces)
    blur = ImageFilter.GaussianBlur(unit * rng.uniform(0.02, 0.06))
    return canvas.scene(canvas.picture().filter(blur), "JPEG", quality=30)


@scene
def transparent(rng, figure):
    canvas, pieces, unit = _lone(rng, figure(rng), (0, 0, 0, 0))
    colours = rng.choice([["white"], ["black"], BRIGHT, PALE])
    canvas.paint(pieces, colours)
    if len(colours) > 1 and rng.random() < 0.7:
        canvas.stroke(pieces, unit / 25, rng.choice(["white", "black"]))
    return canvas.scene(canvas.picture("RGBA"))


@scene
def chequered(rng, figure):
    """A screenshot of a picture with a transparent ground."""
    canvas, pieces, _ = _lone(rng, figure(rng))
    step, grey = rng.choice([8, 10, 16]) * canvas.fine, rng.choice([204, 230, 238])
    y, x = np.ogrid[: canvas.image.height, : canvas.image.width]
    canvas.image.paste(Image.fromarray(np.where((x // step + y // step) % 2, grey, 255).astype(np.uint8)))
    canvas.paint(pieces, rng.choice([["black"], BRIGHT]))
    return canvas.scene()


@scene
def no_seams(rng, figure):
    canvas, pieces, _ = _lone(rng, figure(rng))
    canvas.paint(pieces, _shuffled(rng, BRIGHT, PALE, ["black"]))
    return canvas.scene(kind=rng.choice(["PNG", "JPEG"]))


@scene
def white_seams(rng, figure):
    canvas, pieces, unit = _lone(rng, figure(rng))
    canvas.paint(pieces, rng.choice([["black"], BRIGHT, _shuffled(rng, BRIGHT, PALE)]))
    canvas.stroke(pieces, max(1, unit * rng.uniform(0.01, 0.14)), "white")
    return canvas.scene(kind=rng.choice(["PNG", "JPEG"]))


@scene
def black_seams(rng, figure):
    canvas, pieces, unit = _lone(rng, figure(rng))
    canvas.paint(pieces, rng.choice([["#bbb"], BRIGHT, PALE, _shuffled(rng, BRIGHT, PALE)]))
    canvas.stroke(pieces, max(1, unit * rng.uniform(0.01, 0.1)))
    return canvas.scene(kind=rng.choice(["PNG", "JPEG"]))


@scene
def white_piece(rng, figure):
    canvas, pieces, unit = _lone(rng, figure(rng))
    canvas.paint(pieces, rng.sample([*BRIGHT[:6], "white"], 7))
    canvas.stroke(pieces, unit * rng.uniform(0.03, 0.06))
    return canvas.scene()


@scene
def numbered(rng, figure):
    canvas, pieces, unit = _lone(rng, figure(rng))
    colour, ink = rng.choice([("black", "white"), ("white", "black"), ("#27c", "white")])
    canvas.paint(pieces, [colour])
    canvas.stroke(pieces, unit / 25, ink)
    for k, piece in enumerate(pieces):
        canvas.write(str(k + 1), piece.centroid.x, piece.centroid.y, unit * 0.35, ink)
    return canvas.scene()


@scene
def drop_shadow(rng, figure):
    canvas, pieces, unit = _lone(rng, figure(rng))
    canvas.fill(affinity.translate(canvas.truths[0], unit / 10, unit / 8), "#b0b0b0")
    canvas.image = canvas.image.filter(ImageFilter.GaussianBlur(unit / 15 * canvas.fine))
    canvas.paint(pieces, BRIGHT)
    return canvas.scene()


@scene
def outline(rng, figure):
    ground, ink = rng.choice(
        [("white", "black"), ("white", "#999"), ("#123", "white"), ((0, 0, 0, 0), "black")]
    )
    canvas, _, unit = _lone(rng, figure(rng), ground)
    canvas.stroke(canvas.truths, max(1, unit * rng.uniform(0.01, 0.12)), ink)
    return canvas.scene(canvas.picture("RGBA"))


@scene
def outline_and_seams(rng, figure):
    canvas, pieces, unit = _lone(rng, figure(rng))
    canvas.stroke(pieces, max(1, unit * rng.uniform(0.01, 0.1)))
    return canvas.scene(kind=rng.choice(["PNG", "JPEG"]))


@scene
def pencil(rng, figure):
    """An outline with breaks in it, photographed."""
    canvas, _, unit = _lone(rng, figure(rng), sides=[640])
    lines = canvas.truths[0].boundary
    breaks = [lines.interpolate(rng.random(), normalized=True).buffer(unit / 25) for _ in range(3)]
    canvas.stroke([lines - shapely.union_all(breaks)], rng.uniform(1.5, 3), "#555")
    return canvas.photograph(rng, blur=0.7)


@scene
def dashed(rng, figure):
    canvas, pieces, unit = _lone(rng, figure(rng), sides=[400, 640])
    whole = rng.random() < 0.5  # the outline, and only the seams dashed
    lines = shapely.line_merge(shapely.union_all(shapely.boundary(pieces if whole else canvas.truths)))
    dashes = [
        ops.substring(line, at, at + unit / 7)
        for line in shapely.get_parts(lines)
        for at in np.arange(0, line.length, unit / 4.5)
    ]
    canvas.stroke(dashes + (canvas.truths if whole else []), 2)
    return canvas.scene()


@scene
def squared_paper(rng, figure):
    canvas, pieces, unit = _lone(rng, figure(rng))
    step, side = unit * rng.uniform(0.3, 0.7), max(canvas.size)
    for at in np.arange(step / 2, side, step):
        canvas.fill(shapely.box(at, 0, at + 1, side) | shapely.box(0, at, side, at + 1), "#a9c4e6")
    if rng.random() < 0.5:
        canvas.paint(pieces, rng.choice([["#333"], BRIGHT]))
    else:
        canvas.stroke(canvas.truths, 2.5)
    return canvas.scene()


@scene
def cropped_close(rng, figure):
    pieces = figure(rng)
    left, top, right, bottom = shapely.total_bounds(pieces)
    size = round(400 * (right - left) / (bottom - top)), 400
    ground, colours = rng.choice([("white", ["black"]), ("white", BRIGHT), ("black", ["white"])])
    canvas = Canvas(*size, ground)
    canvas.paint(canvas.place(pieces, (0, 0, *size)), colours)
    return canvas.scene()


@scene
def framed(rng, figure):
    canvas = Canvas(460, 520)
    inset = rng.choice([0, 6, 20])
    frame = shapely.box(inset, inset, 460 - inset, 450).buffer(-15).buffer(15, join_style=rng.choice([1, 2]))
    canvas.stroke([frame], rng.choice([1, 3, 8, 20]), rng.choice(["black", "#c33"]))
    pieces = canvas.place(figure(rng), (55, 55, 405, 400))
    if rng.random() < 0.6:
        canvas.paint(pieces)
    else:
        canvas.stroke(rng.choice([pieces, canvas.truths]), 2)
    canvas.write("Fig. 12: the swan", 230, 490, 26)
    return canvas.scene()


@scene
def captioned(rng, figure):
    canvas = Canvas(500, 640)
    canvas.paint(canvas.place(figure(rng), (50, 110, 450, 540)), rng.choice([["black"], BRIGHT, PALE]))
    canvas.write(
        rng.choice(["TANGRAM", "Little Owl", "CAT", "No. 7"]), 250, 55, rng.randint(30, 80), bold=True
    )
    canvas.write(WORDS[:40], 250, 570, 20)
    canvas.write(WORDS[40:], 250, 600, 20, "#888")
    return canvas.scene()


@scene
def on_a_card(rng, figure):
    ground, card, ink = rng.choice(
        [("white", "black", "white"), ("white", "#ffe9a8", "#222"), ("#456", "white", "black")]
    )
    canvas = Canvas(480, 480, ground)
    canvas.fill(shapely.box(60, 50, 420, 430).buffer(20), card)
    canvas.paint(canvas.place(figure(rng), (80, 80, 400, 400)), [ink])
    return canvas.scene()


@scene
def shadowed(rng, figure):
    canvas, pieces, _ = _lone(rng, figure(rng), sides=[400, 800])
    canvas.paint(pieces, rng.choice([["black"], ["#444"], BRIGHT]))
    return canvas.photograph(rng, shadow=rng.uniform(0.2, 0.5))


@scene
def page_on_table(rng, figure, size=(600, 800)):
    width, height = size
    canvas = Canvas(width, height)
    pieces = canvas.place(figure(rng), (0.15 * width, 0.2 * height, 0.85 * width, 0.75 * height))
    style = rng.choice(["black", "black", "colour", "lines"])
    if style == "lines":
        canvas.stroke(canvas.truths, width / 200)
    else:
        canvas.paint(pieces, BRIGHT if style == "colour" else ["black"])
    canvas.write("Puzzle 14", width / 2, 0.1 * height, width / 16)
    canvas.write(WORDS, width / 2, 0.85 * height, width / 50)
    table, shadow = rng.choice(TABLES), rng.choice([0, 0.3])
    return canvas.photograph(rng, table, rng.uniform(-0.08, 0.08), shadow, width / 800)


@scene
def real_pieces(rng, figure):
    """Wood or plastic, laid a little loosely and casting shadows."""
    cloth, colours = rng.choice([("white", WOOD), ("white", BRIGHT), ("#2a3340", WOOD), ("#ccc", BRIGHT)])
    canvas, pieces, unit = _lone(rng, figure(rng), cloth, sides=[640])
    pieces = [piece.buffer(-unit * rng.uniform(0.005, 0.02), join_style="mitre") for piece in pieces]
    shade = Image.new("RGBA", canvas.image.size, cloth).point(lambda level: level * 0.6).getpixel((0, 0))
    canvas.fill(affinity.translate(silhouette(pieces), unit / 20, unit / 15), shade)
    canvas.image = canvas.image.filter(ImageFilter.GaussianBlur(unit / 30 * canvas.fine))
    canvas.paint(pieces, colours)
    return canvas.photograph(rng)


def _detached(rng, pieces):
    """The piece that lies farthest out, moved a little farther."""
    centre = silhouette(pieces).centroid
    head = max((piece for piece in pieces), key=lambda piece: piece.distance(centre))
    body = silhouette([piece for piece in pieces if piece is not head])
    away = np.subtract(head.centroid.coords[0], centre.coords[0])
    away *= math.sqrt(body.area / 7) / np.linalg.norm(away) / 20
    moved, gap = head, math.sqrt(body.area / 7) * rng.uniform(0.1, 0.45)
    while moved.distance(body) < gap:
        moved = affinity.translate(moved, *away)
    return [moved if piece is head else piece for piece in pieces]


@scene
def detached_head(rng, figure):
    canvas, pieces, _ = _lone(rng, _detached(rng, figure(rng)))
    canvas.paint(pieces)
    return canvas.scene()


def _sheet(rng, figure, style):
    columns, rows, cell = rng.randint(2, 4), rng.randint(1, 3), rng.choice([200, 260])
    canvas = Canvas(columns * cell + 80, rows * cell + 140)
    canvas.write("Tangram animals", canvas.size[0] / 2, 50, 36, bold=True)
    figures = [figure(rng) for _ in range(columns * rows)]
    figures[1] = _detached(rng, figures[1])
    widest = max(
        max(np.ptp(shapely.get_coordinates(f), axis=0)) / math.sqrt(silhouette(f).area / 8) for f in figures
    )
    unit, ruled = rng.choice([None, (cell - 50) / widest]), rng.random() < 0.4
    for k, pieces in enumerate(figures):
        x, y = 40 + k % columns * cell, 100 + k // columns * cell
        placed = canvas.place(pieces, (x + 25, y + 15, x + cell - 25, y + cell - 35), unit)
        if style == "lines":
            canvas.stroke(canvas.truths[-1:], 1.5)
        else:
            canvas.paint(placed, BRIGHT if style == "colour" else ["black"])
        if style in ("colour", "seams"):
            canvas.stroke(placed, 1.5, "white")
        if ruled:
            canvas.stroke([shapely.box(x, y, x + cell, y + cell)], 1.5)
        canvas.write(rng.choice([str(k + 1), "rabbit"]), x + cell / 2, y + cell - 17, 16)
    return canvas


@scene
def sheet(rng, figure):
    return _sheet(rng, figure, rng.choice(["black", "colour", "seams", "lines"])).scene()


@scene
def sheet_on_table(rng, figure):
    canvas = _sheet(rng, figure, "black")
    return canvas.photograph(rng, rng.choice(TABLES), rng.uniform(-0.05, 0.05), rng.choice([0, 0.3]), 0.7)


@scene
def cards(rng, figure, columns=6, rows=4):
    """Many small figures, each in a frame of its own that it may touch."""
    cell, apart = rng.choice([130, 170, 220]), rng.choice([0, 6, 14])
    canvas = Canvas(columns * (cell + apart) + 80, rows * (cell + apart) + 80)
    figures = [figure(rng) for _ in range(columns * rows)]
    widest = max(
        max(np.ptp(shapely.get_coordinates(f), axis=0)) / math.sqrt(silhouette(f).area / 8) for f in figures
    )
    colours, line = rng.choice([["black"], BRIGHT, _shuffled(rng, BRIGHT, PALE)]), rng.choice([1.5, 3])
    for k, pieces in enumerate(figures):
        x, y = 40 + k % columns * (cell + apart), 40 + k // columns * (cell + apart)
        canvas.stroke([shapely.box(x, y, x + cell, y + cell)], line, "#533")
        canvas.paint(canvas.place(pieces, (x, y, x + cell, y + cell), (cell - line) / widest), colours)
    return canvas.scene()
