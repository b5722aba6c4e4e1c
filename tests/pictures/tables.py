"""Photos of a table, and screenshots: real pieces, hands, cards and clutter. Some hold no figure at all."""

import cmath
import math

import cv2
import numpy as np
import shapely
from pictures.canvas import Canvas, pieces_of, silhouette
from pictures.scenes import BRIGHT, PALE, WORDS, scene
from PIL import Image
from shapely import affinity
from shapes import BOXED

SKINS = ("#e0b090", "#b97d55", "#6b4028", "#3d2418")
# The tops of the pieces, their sides, and the tables that they stand out from.
SETS = (
    (BRIGHT, None, ("#e8e6e0", "#d2a868", "#30343a", "#8a5a34", "#9aa0a6")),
    (("#d33", "#d33", "#27c", "#fc2", "#fc2", "#3a4", "#27c"), None, ("#f0eee8", "#c9a57a", "#222")),
    (("#1b1b1b",), "#c8b8a4", ("#d8dad6", "#e8e0c8", "#c9a063")),
    (("#d9b47c", "#d2aa70", "#dfbd88"), "#5a3c20", ("#2a3340", "#264d2f", "#f4f4f4", "#702020")),
    (("#5a3218", "#c69a63", "#8a5226", "#e0c08c", "#a0522d"), None, ("#f0f0ec", "#28406a")),
    (("#c62828",), None, ("#f0eee8", "#d2b484", "#202428")),
)


class Table(Canvas):
    """Things are put down where there is room, and then it is photographed."""

    def __init__(self, rng, size=(1000, 750)):
        self.rng, self.noise = rng, np.random.default_rng(rng.getrandbits(32))
        self.tops, self.sides, grounds = rng.choice(SETS)
        super().__init__(*size, rng.choice(grounds), fine=1 if size[0] > 1200 else 2)
        self.unit = size[1] * rng.uniform(0.058, 0.085)
        self.taken = shapely.Polygon()
        self.light = cmath.rect(self.unit * rng.uniform(0.03, 0.09), rng.uniform(0, math.tau))
        self._texture(rng.choice(["plain", "wood", "wood", "cloth", "mottled"]))

    def _texture(self, kind):
        width, height = self.image.size
        rows, columns, depth = {
            "plain": (3, 3, 0.02),
            "wood": (height // 6, 7, 0.05),
            "cloth": (height // 4, width // 4, 0.06),
            "mottled": (height // 40, width // 40, 0.05),
        }[kind]
        grain = self.noise.normal(1, depth, (rows, columns)).astype(np.float32)
        grain = cv2.resize(grain, (width, height), interpolation=cv2.INTER_CUBIC)
        colour = self.image.getpixel((0, 0))
        self.image.paste(
            Image.fromarray(cv2.merge([cv2.convertScaleAbs(grain, alpha=c) for c in colour[:3]]))
        )

    def put(self, shapes, apart=1.0):
        """Some shapes, turned and moved together to a free place. None if there is no room."""
        width, height = self.size
        frame = shapely.box(0.09 * width, 0.09 * height, 0.91 * width, 0.91 * height)
        for _ in range(300):
            group = affinity.rotate(shapely.GeometryCollection(shapes), self.rng.uniform(0, 360))
            place = self.rng.uniform(0, width), self.rng.uniform(0, height)
            group = affinity.translate(group, *np.subtract(place, group.centroid.coords[0]))
            hull = group.convex_hull
            if frame.covers(hull) and not hull.dwithin(self.taken, apart * self.unit):
                self.taken |= hull
                return list(group.geoms)
        return None

    def sized(self, pieces, unit=None):
        scale = (unit or self.unit) / math.sqrt(sum(piece.area for piece in pieces) / 8)
        return list(shapely.transform(pieces, lambda points: points * scale))

    def lay(self, pieces, wear=None):
        """Thick pieces with worn tips, a little apart and askew."""
        rng, unit = self.rng, self.unit
        wear, play = wear or rng.uniform(0.01, 0.06), rng.uniform(0.005, 0.025)
        tops = []
        for piece in pieces:
            top = piece.buffer(-(wear + play) * unit, join_style="mitre").buffer(wear * unit)
            top = affinity.rotate(top, rng.gauss(0, 40 * play))
            tops.append(affinity.translate(top, *(rng.gauss(0, play * unit / 2) for _ in "xy")))
        whole = shapely.union_all(tops)
        self.shade(affinity.translate(whole, self.light.real, self.light.imag), unit / 25)
        colours = rng.sample(self.tops * 7, 7) if len(self.tops) < 7 else rng.sample(self.tops, 7)
        for top, colour in zip(tops, colours, strict=False):
            side = (top | affinity.translate(top, 0, unit / 20)).convex_hull
            self.fill(side, self.sides or self.dimmed(colour, 0.6))
        self.paint(tops, colours)

    def dimmed(self, colour, share):
        return Image.new("RGB", (1, 1), colour).point(lambda level: level * share).getpixel((0, 0))

    def figure(self, figure, wear=None):
        pieces = None
        while pieces is None:
            pieces = self.put(self.sized(figure(self.rng)))
        self.lay(pieces, wear)
        self.truths.append(silhouette(pieces))
        return pieces

    def scatter(self, pieces):
        placed = [self.put([piece], self.rng.uniform(0.5, 1.2)) for piece in pieces]
        self.lay([piece[0] for piece in placed if piece])

    def clutter(self, count):
        rng, unit = self.rng, self.unit
        for _ in range(count):
            side, colour = unit * rng.uniform(1, 3), rng.choice([*BRIGHT, *PALE, "white", "#111", "#777"])
            things = {
                "card": shapely.box(0, 0, side, side * rng.choice([1, 1, 1.41, 2])),
                "phone": shapely.box(0, 0, side, 2 * side).buffer(unit / 5),
                "pen": shapely.LineString([(0, 0), (4 * unit, 0)]).buffer(unit / 9),
                "cup": shapely.Point(0, 0).buffer(side / 2),
                "rag": shapely.MultiPoint(self.noise.normal(0, side / 3, (6, 2))).buffer(side / 3),
            }
            kind = rng.choice(["card", *things])
            for thing in self.put([things[kind]], 0.5) or ():
                self.shade(affinity.translate(thing, self.light.real / 2, self.light.imag / 2), unit / 25)
                self.fill(thing, colour)
                if kind == "card" and rng.random() < 0.5:
                    self.write("Notes", thing.centroid.x, thing.centroid.y, side / 5, "#444")

    def hand(self, tip, away):
        """An arm from beyond the picture, whose longest finger ends at `tip`."""
        way = away / abs(away) * self.unit

        def limb(start, end, width):
            ends = [tip + way * start, tip + way * end]
            return shapely.LineString([(z.real, z.imag) for z in ends]).buffer(width * self.unit)

        fingers = [limb(2 + 0.3j * k, 0.18 + 0.35 * abs(k) + 0.5j * k, 0.18) for k in (-1, 0, 1, 2)]
        arm = shapely.union_all([*fingers, limb(2.2 + 0.15j, 3 + 0.15j, 0.8), limb(3, 30, 0.6)])
        arm &= shapely.box(0, 0, *self.size)
        self.shade(affinity.translate(arm, 2 * self.light.real, 2 * self.light.imag), self.unit / 8)
        self.fill(arm, self.rng.choice(SKINS))
        self.taken |= arm

    def snapshot(self, lean=0.0):
        """Seen from `lean` degrees off the vertical."""
        if lean:
            self.lean(math.radians(lean), self.rng.uniform(0, math.tau))
        return self.photograph(
            self.rng, shadow=self.rng.choice([0, 0, 0.25]), blur=self.rng.uniform(0.5, 1.1)
        )


@scene
def cluttered_table(rng, figure, size=(1000, 750)):
    table = Table(rng, size)
    table.figure(figure)
    table.clutter(rng.randint(2, 6))
    return table.snapshot(rng.uniform(0, 10))


@scene
def leaning_camera(rng, figure):
    table = Table(rng)
    table.figure(figure)
    table.clutter(2)
    return table.snapshot(rng.uniform(15, 32))


@scene
def worn_pieces(rng, figure):
    table = Table(rng)
    table.figure(figure, wear=rng.uniform(0.08, 0.13))
    return table.snapshot()


@scene
def hand_on_figure(rng, figure):
    table = Table(rng)
    table.figure(figure)
    whole = table.truths[0]
    corners = shapely.get_coordinates(whole.convex_hull) @ (1, 1j)
    tip = rng.choice(corners.tolist())
    away = tip - complex(*whole.centroid.coords[0])
    table.hand(tip - away / abs(away) * table.unit * rng.uniform(0.05, 0.3), away)
    table.clutter(1)
    return table.snapshot()


@scene
def two_players(rng, figure):
    """One has finished, and the other's pieces still lie about."""
    table = Table(rng)
    table.figure(figure)
    table.scatter(table.sized(pieces_of(BOXED)))
    return table.snapshot(rng.uniform(0, 10))


@scene
def loose_pieces(rng, figure):
    table = Table(rng)
    table.scatter(table.sized(pieces_of(BOXED)))
    table.clutter(rng.randint(0, 3))
    return table.snapshot(rng.uniform(0, 25))


@scene
def half_done(rng, figure):
    table = Table(rng)
    pieces, done = table.sized(figure(rng)), rng.randint(2, 5)
    table.lay(table.put(pieces[:done]))
    table.unit *= 2  # the rest lie well away
    rest = [table.put([piece], 0.8) for piece in pieces[done:]]
    table.unit /= 2
    table.lay([piece[0] for piece in rest if piece])
    return table.snapshot(rng.uniform(0, 10))


@scene
def only_clutter(rng, figure):
    table = Table(rng)
    table.clutter(rng.randint(4, 9))
    return table.snapshot(rng.uniform(0, 20))


@scene
def card_and_pieces(rng, figure):
    """A puzzle card, with the pieces that are to make its figure."""
    table = Table(rng)
    printed = silhouette(table.sized(figure(rng), table.unit * rng.uniform(0.45, 0.7)))
    radius = shapely.minimum_bounding_radius(printed) * rng.uniform(1.05, 1.3)
    card = shapely.minimum_bounding_circle(printed).centroid.buffer(radius, cap_style="square")
    card, printed = table.put([card, printed])
    paper, ink = rng.choice([("white", "#111"), ("#ffe9a8", "#b22"), ("#223", "#eee"), ("white", "#27c")])
    table.fill(card, paper)
    table.fill(printed, ink)
    table.truths.append(printed)
    table.scatter(table.sized(pieces_of(BOXED)))
    return table.snapshot(rng.uniform(0, 20))


@scene
def window(rng, figure):
    """A game on a desktop: a board with the figure on it, buttons, and perhaps a tray of pieces."""
    desk, panel, board, ink = rng.choice(
        [
            ("#356", "#ddd", "white", "#333"),
            ("black", "#111", "#1c1c1e", "#f50"),
            ("white", "#f0f0f0", "#cde", "#89a"),
            ("#333", "#fec", "#184", "#eee"),
        ]
    )
    canvas, side = Canvas(1000, 640, desk), rng.choice([400, 460])
    canvas.fill(shapely.box(40, 30, 960, 610), panel)
    canvas.fill(shapely.box(40, 30, 960, 62), "#47a")
    canvas.write("Tangram: level 3", 500, 46, 18, "white")
    canvas.fill(shapely.box(70, 80, 70 + side, 80 + side), board)
    margin = rng.choice([0, 30, 60])
    pieces = canvas.place(figure(rng), (70 + margin, 80 + margin, 70 + side - margin, 80 + side - margin))
    if rng.random() < 0.7:
        canvas.paint(pieces, [ink])
    else:
        canvas.stroke(canvas.truths, 2, ink)
    for k, word in enumerate(["Hint", "Reset", "Next"]):
        canvas.fill(shapely.box(580 + 120 * k, 540, 680 + 120 * k, 590), "#999")
        canvas.write(word, 630 + 120 * k, 565, 18)
    if rng.random() < 0.6:
        for k, piece in enumerate(shapely.transform(pieces_of(BOXED), lambda points: points * 30)):
            place = np.subtract((630 + 130 * (k % 3), 150 + 150 * (k // 3)), piece.centroid.coords[0])
            canvas.fill(affinity.translate(piece, *place), BRIGHT[k])
    canvas.write(WORDS[:40], 290, 580, 16, "#888")
    return canvas.scene()


@scene
def in_its_tray(rng, figure):
    table = Table(rng)
    pieces = table.sized(pieces_of(BOXED), 1.4 * table.unit)
    tray, *pieces = table.put([silhouette(pieces).buffer(table.unit / 2, join_style="mitre"), *pieces])
    table.fill(tray, rng.choice(["#c9a063", "#e8d8b0", "#444"]))
    table.fill(silhouette(pieces), "#3a2a1a")
    table.lay(pieces)
    table.truths.append(silhouette(pieces))
    table.clutter(2)
    return table.snapshot(rng.uniform(0, 25))


@scene
def patterned_cloth(rng, figure):
    table = Table(rng)
    step, colour = table.unit * rng.uniform(0.5, 2), table.dimmed(table.image.getpixel((0, 0)), 0.85)
    for at in np.arange(0, 1000, step):
        width = step * rng.choice([0.05, 0.4])
        table.fill(shapely.box(at, 0, at + width, 750) | shapely.box(0, at, 1000, at + width), colour)
    table.figure(figure)
    return table.snapshot(rng.uniform(0, 20))


@scene
def close_up(rng, figure):
    table = Table(rng, (1200, 900))
    pieces = table.place(figure(rng), (50, 40, 1150, 860))
    table.unit = math.sqrt(table.truths[0].area / 8)
    table.lay(pieces)
    glare = rng.choice(pieces).centroid.buffer(table.unit / 3)
    table.shade(glare, table.unit / 4, "white")
    return table.snapshot(rng.uniform(0, 12))
