"""Draws figures as people's pictures show them, and remembers where they truly lie."""

import io
import math
from dataclasses import dataclass
from importlib.resources import files

import cv2
import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFilter, ImageFont

FINE = 3  # samples across a pixel
SAME = 0.85  # intersection over union; real pieces are thick, and lie a little astray


@dataclass
class Scene:
    data: bytes
    truths: list  # a shapely geometry for each figure, in reading order
    misfits: list  # and for each shape among them that is no tangram

    def tally(self, results):
        """How many figures are answered, how many answers are false, and how many shapes go unreported."""
        covers = [cover_of(result) for result in results if result.answered]
        found = self.found(covers)
        reported = [result.figure.shape for result in results]
        dropped = sum(all(overlap(r, shape) < 0.5 for r in reported) for shape in self.truths + self.misfits)
        return found, len(covers) - found, dropped

    def found(self, covers):
        return sum(any(overlap(cover, truth) > SAME for cover in covers) for truth in self.truths)

    def likeness(self, figures):
        """The least intersection over union of traced figures with the true ones."""
        if len(figures) != len(self.truths):
            return 0
        return min(overlap(figure.shape, truth) for figure, truth in zip(figures, self.truths, strict=True))


def overlap(one, other):
    common = (one & other).area
    return common / (one.area + other.area - common)


def silhouette(pieces):
    near = math.sqrt(sum(piece.area for piece in pieces)) * 1e-6
    return shapely.union_all([piece.buffer(near, join_style="mitre") for piece in pieces])


def pieces_of(arrangement):
    return [shapely.Polygon(placement.corners) for placement in arrangement]


def cover_of(result):
    """What the first answer covers in the picture."""
    return seen_through(pieces_of(result.answers[0]), result.perspective)


def seen_through(pieces, perspective):
    matrix = np.array(perspective or np.eye(3))
    return silhouette(shapely.transform(pieces, lambda xy: _through(matrix, xy)))


class Canvas:
    def __init__(self, width, height, ground="white", fine=FINE):
        self.size = (width, height)
        self.fine = fine if width * height < 2e6 else 1
        self.image = Image.new("RGBA", (width * self.fine, height * self.fine), ground)
        self.pen = ImageDraw.Draw(self.image)
        self.truths, self.misfits = [], []

    def place(self, pieces, box=None, unit=None):
        """The pieces in the middle of a box, as large as it allows or with the given unit."""
        width, height = self.size
        left, top, right, bottom = box or (0.08 * width, 0.08 * height, 0.92 * width, 0.92 * height)
        x0, y0, x1, y1 = shapely.total_bounds(pieces)
        scale = min((right - left) / (x1 - x0), (bottom - top) / (y1 - y0))
        if unit:
            scale = unit / math.sqrt(sum(piece.area for piece in pieces) / 8)
        source, target = ((x0 + x1) / 2, (y0 + y1) / 2), ((left + right) / 2, (top + bottom) / 2)
        placed = list(shapely.transform(pieces, lambda points: (points - source) * scale + target))
        self.truths.append(silhouette(placed))
        return placed

    def fill(self, shape, colour):
        """Paints the samples whose centres it covers. Pillow's own polygons come out a little fat."""
        points, ring = shapely.get_coordinates(shapely.get_rings(shapely.get_parts(shape)), return_index=True)
        points = points * self.fine
        left, top = np.floor(points.min(axis=0)).astype(int).tolist()
        width, height = np.ceil(points.max(axis=0) - (left, top)).astype(int) + 1
        points = points - (left + 0.5, top + 0.5)
        crossings = np.zeros((height, width), np.uint8)
        for (ax, ay), (bx, by), joined in zip(points, points[1:], ring[1:] == ring[:-1], strict=False):
            rows = np.arange(math.ceil(min(ay, by)), math.ceil(max(ay, by)))
            if joined and rows.size:
                crossings[rows, np.ceil(ax + (rows - ay) * (bx - ax) / (by - ay)).astype(int)] ^= 255
        self.image.paste(colour, (left, top), Image.fromarray(np.bitwise_xor.accumulate(crossings, axis=1)))

    def shade(self, shape, softness, colour="black"):
        left, top, right, bottom = (round(v * self.fine) for v in shape.buffer(4 * softness).bounds)
        mask = Canvas(right - left, bottom - top, "black", fine=1)
        mask.fill(shapely.transform(shape, lambda points: points * self.fine - (left, top)), "#606060")
        soft = cv2.GaussianBlur(np.asarray(mask.picture("L")), (0, 0), softness * self.fine)
        self.image.paste(colour, (left, top), Image.fromarray(soft))

    def paint(self, pieces, colours=("black",)):
        for k, piece in enumerate(pieces):
            self.fill(piece, colours[k % len(colours)])

    def stroke(self, shapes, width, colour="black"):
        lines = [shape.boundary if shape.area else shape for shape in shapes]
        self.fill(shapely.union_all(shapely.buffer(lines, width / 2, quad_segs=3)), colour)

    def write(self, text, x, y, height, colour="black", bold=False):
        font = ImageFont.truetype(files("tansmith") / "data/fonts/DejaVuSans.ttf", height * self.fine)
        extra = round(height * self.fine / 25) if bold else 0
        self.pen.text((x * self.fine, y * self.fine), text, colour, font, "mm", stroke_width=extra)

    def picture(self, mode="RGB"):
        return self.image.reduce(self.fine).convert(mode)

    def scene(self, image=None, kind="PNG", **options):
        file = io.BytesIO()
        (image or self.picture()).save(
            file, kind, **({"compress_level": 1} if kind == "PNG" else {}) | options
        )
        return Scene(file.getvalue(), self.truths, self.misfits)

    def photograph(self, rng, table=None, slant=0.0, shadow=0.0, blur=1.0):
        """The canvas as a page under a lamp, perhaps on a table and under the shadow of the phone."""
        width, height = self.size
        noise = np.random.default_rng(rng.getrandbits(32))
        image = self.picture()
        if table:
            image = self._on_table(image, rng, noise, table, slant)
        pixels = np.asarray(image.filter(ImageFilter.GaussianBlur(blur)), np.float32) * (0.8 / 255) + 0.12
        y, x = (axis.astype(np.float32) for axis in np.ogrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j])
        light = (
            1 - rng.uniform(0.04, 0.1) * ((x - rng.uniform(-1, 1)) ** 2 + (y - rng.uniform(-1, 1)) ** 2) / 1.5
        )
        if shadow:
            angle = rng.uniform(0, math.tau)
            across = x * math.cos(angle) + y * math.sin(angle) - rng.uniform(0, 0.5) + 0.1 * np.sin(3 * x)
            light *= 1 - shadow * (1 + np.tanh(across / rng.uniform(0.02, 0.15))) / 2
        pixels *= light[..., None]
        pixels *= rng.choice([(255, 240, 215), (235, 240, 250), (215, 210, 200)])
        pixels += noise.standard_normal((height, width, 1), np.float32) * rng.uniform(2, 7)
        return self.scene(Image.fromarray(pixels.clip(0, 255).astype(np.uint8)), "JPEG", quality=75)

    def lean(self, angle, way):
        """As a camera sees it that leans by an angle, from a distance of the canvas's width."""
        width, height = np.array(self.size)
        own = np.array([(0, 0), (width, 0), (width, height), (0, height)], float)
        flat = (own - own[2] / 2) @ (1, 1j) * np.exp(-1j * way)
        seen = (flat.real * math.cos(angle) + 1j * flat.imag) / (1 + flat.real * math.sin(angle) / width)
        seen = (seen * np.exp(1j * way) * 0.95).view(float).reshape(4, 2) + own[2] / 2
        self.truths = list(shapely.transform(self.truths, lambda xy: _through(_homography(own, seen), xy)))
        matrix = _homography(own * self.fine, seen * self.fine)
        pixels = np.asarray(self.image)
        pixels = cv2.warpPerspective(pixels, matrix, self.image.size, borderMode=cv2.BORDER_REPLICATE)
        self.image = Image.fromarray(pixels)

    def _on_table(self, page, rng, noise, colour, slant):
        width, height = self.size
        own = np.array([(0, 0), (width, 0), (width, height), (0, height)], float)
        seen = (own - own[2] / 2) * rng.uniform(0.78, 0.95)
        turn = rng.uniform(-0.1, 0.1)
        seen = seen @ [[math.cos(turn), math.sin(turn)], [-math.sin(turn), math.cos(turn)]]
        seen = seen / (1 + slant * seen[:, 1:] / height) + own[2] / 2
        forward, back = _homography(own, seen), _homography(seen, own)
        self.truths = list(shapely.transform(self.truths, lambda points: _through(forward, points)))
        grain = Image.fromarray(noise.normal(0, 9, (height // 5, 8)).astype(np.float32))
        wood = np.asarray(grain.resize(self.size, Image.Resampling.BICUBIC))[..., None] + colour
        table = Image.fromarray(wood.clip(0, 255).astype(np.uint8))
        page = page.convert("RGBA").transform(
            self.size, Image.Transform.PERSPECTIVE, back.ravel()[:8].tolist(), Image.Resampling.BILINEAR
        )
        table.paste(page, mask=page)
        return table


def _homography(source, target):
    rows = []
    for (x, y), (u, v) in zip(source, target, strict=True):
        rows += [(x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y)]
    return np.append(np.linalg.solve(rows, target.ravel()), 1).reshape(3, 3)


def _through(matrix, points):
    lifted = np.column_stack([points, np.ones(len(points))]) @ matrix.T
    return lifted[:, :2] / lifted[:, 2:]
