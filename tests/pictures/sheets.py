"""Worksheets, slides and book pages."""

import math

import numpy as np
import shapely
from pictures.canvas import Canvas, pieces_of, silhouette
from pictures.scenes import BRIGHT, PALE, TABLES, WORDS, scene
from PIL import Image, ImageFilter
from shapely import affinity, ops
from shapes import BOXED

NAMES = ("cat", "Running man", "12.", "BOAT", "swan", "7", "House")


class Page(Canvas):
    """Figures in rows, with a title and perhaps captions and frames."""

    def __init__(self, rng, columns=None, rows=None, ground="white", ink="black", cell=None):
        self.columns, self.rows = columns or rng.randint(2, 4), rows or rng.randint(2, 3)
        self.rng, self.cell, self.ink = rng, cell or rng.choice([200, 240, 300]), ink
        super().__init__(self.columns * self.cell + 80, self.rows * self.cell + 170, ground, fine=2)
        self.write("TANGRAM PUZZLES", self.size[0] / 2, 45, rng.randint(24, 44), ink, bold=True)
        self.write(WORDS, self.size[0] / 2, 90, self.size[0] / 50, ink)

    def cells(self):
        return [
            (40 + x * self.cell, 120 + y * self.cell, 40 + (x + 1) * self.cell, 120 + (y + 1) * self.cell)
            for y in range(self.rows)
            for x in range(self.columns)
        ]

    def figures(self, figure, cells=None, margin=None):
        """The pieces of a figure for each cell, all at one scale or each as large as it can be."""
        rng, cells = self.rng, cells or self.cells()
        margin, captions, frames = margin or rng.choice([8, 20]), rng.random() < 0.6, rng.random() < 0.35
        figures = [figure(rng) for _ in cells]
        widest = max(
            max(np.ptp(shapely.get_coordinates(f), axis=0)) / math.sqrt(silhouette(f).area / 8)
            for f in figures
        )
        unit = rng.choice([None, (self.cell - 2 * margin - 24) / widest])
        for pieces, (left, top, right, bottom) in zip(figures, cells, strict=True):
            if frames:
                self.stroke([shapely.box(left, top, right, bottom)], 1.5, self.ink)
            if captions:
                self.write(rng.choice(NAMES), (left + right) / 2, bottom - 14, 16, self.ink)
            yield self.place(
                pieces, (left + margin, top + margin, right - margin, bottom - margin - 24), unit
            )

    def dotted(self, shapes, dash, gap, width, colour):
        lines = shapely.line_merge(shapely.union_all(shapely.boundary(shapes), grid_size=0.01))
        dashes = [
            ops.substring(line, at, at + dash)
            for line in shapely.get_parts(lines)
            for at in np.arange(0, line.length, dash + gap)
        ]
        self.fill(shapely.union_all(shapely.buffer(dashes, width / 2, quad_segs=1)), colour)

    def scan(self):
        """A little askew, with ragged ink and specks, in black and white."""
        noise, turn = np.random.default_rng(self.rng.getrandbits(32)), self.rng.uniform(-2, 2)
        image = self.picture("L")
        image = image.rotate(turn, Image.Resampling.BILINEAR, fillcolor=image.getpixel((0, 0)))
        self.truths = [affinity.rotate(t, -turn, np.divide(self.size, 2).tolist()) for t in self.truths]
        levels = np.asarray(image.filter(ImageFilter.GaussianBlur(1.1))) + noise.normal(
            0, 22, self.size[::-1]
        )
        levels[noise.random(levels.shape) < 0.0003] = 0
        return self.scene(Image.fromarray(levels > self.rng.uniform(110, 160)))


@scene
def thin_outlines(rng, figure, columns=None, rows=None, cell=200, widths=(0.5, 1.2)):
    page = Page(rng, columns, rows, cell=columns and cell)
    width, colour = rng.uniform(*widths), rng.choice(["black", "#778", "#99c", "#6a6"])
    paint = rng.choice(["white", "white", "#f8f8ff", "#eee"])
    for pieces in page.figures(figure):
        page.paint(pieces, [paint])
        page.stroke(page.truths[-1:], width, colour)
    return page.scene(kind=rng.choice(["PNG", "JPEG"]))


@scene
def dotted_outlines(rng, figure):
    page = Page(rng, 2, 2, cell=rng.choice([300, 400]))
    dash, gap, width = rng.choice([(0.1, 4, 2), (0.1, 6, 2.5), (5, 4, 1.5), (8, 6, 2), (2, 3, 1)])
    colour, seams = rng.choice(["black", "#888", "#77e"]), rng.random() < 0.3
    for pieces in page.figures(figure, margin=20):
        page.dotted(pieces if seams else page.truths[-1:], dash, gap, width, colour)
    return page.scene()


@scene
def book_page(rng, figure):
    page = Page(rng, ground="white", ink="black")
    seams = rng.random() < 0.4
    for pieces in page.figures(figure):
        page.paint(pieces)
        if seams:
            page.stroke(pieces, 2.5, "white")
    return page.scan()


@scene
def answer_page(rng, figure):
    page = Page(rng)
    colours, line = rng.choice([(["white"], "black"), (BRIGHT, None), (PALE, "#333"), (["#999"], "white")])
    for pieces in page.figures(figure):
        page.paint(pieces, colours)
        if line:
            page.stroke(pieces, 1.5, line)
    return page.scene(kind=rng.choice(["PNG", "JPEG"]))


@scene
def page_with_the_set(rng, figure):
    """The square to cut the pieces from, among the silhouettes."""
    page = Page(rng, ground=rng.choice(["white", "#fdf3d8"]))
    first, *rest = page.cells()
    boxed = page.place(pieces_of(BOXED), np.add(first, (30, 30, -30, -30)).tolist())
    page.paint(boxed, rng.choice([BRIGHT, ["white"]]))
    page.stroke(boxed, 2)
    colour = rng.choice(["black", "#888", None])
    for k, pieces in enumerate(page.figures(figure, rest)):
        page.paint(pieces, [colour or BRIGHT[k % 7]])
    return page.scene()


@scene
def page_with_a_misfit(rng, figure):
    """One shape is no tangram, and must be reported all the same. Another place is an empty box."""
    page = Page(rng, 3, 2)
    cells = rng.sample(page.cells(), 6)
    lines = rng.random() < 0.5
    for pieces in page.figures(figure, sorted(cells[2:], key=lambda cell: cell[::-1])):
        page.stroke(page.truths[-1:], 1.5) if lines else page.paint(pieces)
    star = [(1, 0.45)[k % 2] * np.exp(1j * math.pi * k / 5) for k in range(10)]
    comb = [0, 5, 5 + 3j, 4 + 3j, 4 + 1j, 3 + 1j, 3 + 3j, 2 + 3j, 2 + 1j, 1 + 1j, 1 + 3j, 3j]
    misfit = shapely.Polygon([(z.real, z.imag) for z in map(complex, rng.choice([star, comb]))])
    page.place([misfit], cells[0], unit=0.9 * math.sqrt(min(truth.area for truth in page.truths) / 8))
    page.misfits.append(page.truths.pop())
    page.stroke(page.misfits, 1.5) if lines else page.paint(page.misfits)
    page.stroke([shapely.box(*cells[1]).buffer(-20, join_style="mitre")], 1.5)
    return page.scene()


@scene
def stretched_slide(rng, figure):
    canvas = Canvas(960, 540, rng.choice(["white", "#123", "#fdf3d8"]))
    canvas.fill(shapely.box(0, 0, 960, 70), "#c44")
    canvas.write("Can you make this?", 480, 35, 36, "white")
    stretch = rng.choice([0.7, 0.8, 1.2, 4 / 3, 1.6])
    pieces = [affinity.scale(piece, stretch, 1, origin=(0, 0)) for piece in figure(rng)]
    pieces = canvas.place(pieces, (100, 100, 860, 510))
    canvas.paint(pieces, rng.choice([["#48c"], BRIGHT]))
    return canvas.scene()


@scene
def crowded_page(rng, figure):
    """Figures packed with little room between them, as old books have them."""
    ground, ink = rng.choice([("white", "black"), ("black", "white"), ("#e8dcc0", "#321")])
    canvas, unit = Canvas(900, 700, ground, fine=2), rng.uniform(24, 36)
    for _ in range(150):
        x, y = rng.uniform(110, 790), rng.uniform(110, 590)
        pieces = canvas.place(figure(rng), (x - 1, y - 1, x + 1, y + 1), unit)
        *others, whole = canvas.truths
        inside = shapely.box(10, 10, 890, 690).covers(whole)
        if not inside or len(others) > 11 or shapely.dwithin(others, whole, 0.4 * unit).any():
            canvas.truths.pop()
        else:
            canvas.paint(pieces, [ink])
    return canvas.scene(kind="JPEG")


@scene
def photographed_outlines(rng, figure):
    page = Page(rng, cell=300)
    seams = rng.random() < 0.4
    for pieces in page.figures(figure, margin=20):
        page.stroke(pieces if seams else page.truths[-1:], rng.uniform(1.5, 2.5), "#222")
    return page.photograph(rng, rng.choice(TABLES), rng.uniform(-0.15, 0.15), rng.choice([0, 0.3]), 0.8)


@scene
def coloured_cards(rng, figure):
    page = Page(rng)
    inks = rng.choice([["black"], ["white"], PALE])
    for k, cell in enumerate(page.cells()):
        page.fill(shapely.box(*cell).buffer(-20).buffer(14), BRIGHT[k % 7])
    for pieces in page.figures(figure, margin=20):
        page.paint(pieces, inks)
    return page.scene(kind=rng.choice(["PNG", "JPEG"]))


@scene
def decorated(rng, figure):
    """Shaded pieces with a face drawn on, and a mark across the picture, as clip art has them."""
    canvas = Canvas(700, 600, rng.choice(["white", "#bfe3ff", "#fdf3d8"]), fine=2)
    canvas.fill(shapely.box(0, rng.choice([450, 590]), 700, 600), "#9c6")
    canvas.fill(shapely.Point(640, 60).buffer(40), "#fd3")
    pieces = canvas.place(figure(rng), (110, 60, 590, 540))
    unit = math.sqrt(canvas.truths[0].area / 8)
    canvas.paint(pieces, rng.choice([BRIGHT, ["#a53"]]))
    for piece in pieces:
        canvas.shade(piece.centroid.buffer(unit / 6), unit / 5)
    if rng.random() < 0.6:
        canvas.stroke(pieces, unit * rng.uniform(0.02, 0.07), rng.choice(["white", "black"]))
    face = rng.choice(pieces).centroid
    canvas.fill(face.buffer(unit / 7), "white")
    canvas.fill(face.buffer(unit / 14), "black")
    mark = Canvas(700, 600, (255, 255, 255, 0), fine=2)
    mark.write("sample picture", 350, 300, 60, (128, 128, 128, 70))
    canvas.image.alpha_composite(mark.image)
    return canvas.scene(kind="JPEG")


@scene
def poster(rng, figure):
    """Large letters, arrows and boxes, and no figure."""
    canvas = Canvas(900, 600, rng.choice(["white", "#ffd", "#dde"]), fine=2)
    words = rng.choice(["TITLE 47", "LEVEL V", "MAZE KIT", "EXIT 1", "WAVY FILM"])
    canvas.write(words, 450, 100, rng.randint(70, 140), rng.choice(BRIGHT), bold=True)
    for x in (150, 450, 750):
        a, b, c = (rng.uniform(0.3, 1) for _ in "abc")
        arrow = shapely.Polygon([(0, a), (2, a), (2, a + b), (3 + c, 0), (2, -a - b), (2, -a), (0, -a)])
        shape = rng.choice([arrow, shapely.box(0, 0, 1, 2 * a), shapely.Point(0, 0).buffer(1, quad_segs=2)])
        canvas.paint(canvas.place([shape], (x - 110, 250, x + 110, 470)), [rng.choice(BRIGHT)])
    canvas.truths.clear()
    canvas.write(WORDS, 450, 540, 20)
    return canvas.scene()
