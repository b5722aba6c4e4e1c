"""A scene as pixels. Each mark is drawn large on a mask, which is shrunk to smooth its edges."""

from __future__ import annotations

import io
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from PIL import Image, ImageChops, ImageDraw

from tansmith.drawing.scene import Backdrop, Line, Mark, Scene, Shape, Text
from tansmith.drawing.svg import svg_text
from tansmith.files.png_chunk import with_drawing
from tansmith.model.errors import InputError
from tansmith.model.geometry import Point, Side, bounds_of
from tansmith.model.limits import MOST_PIXELS

if TYPE_CHECKING:
    from tansmith.drawing.fonts import Letter


def png_bytes(scene: Scene) -> bytes:
    file = io.BytesIO()
    image_of(scene).save(file, "PNG")
    cells = [replace(c, marks=[m for m in c.marks if isinstance(m, Shape) and m.body]) for c in scene.cells]
    if not (cells := [cell for cell in cells if cell.marks]):
        return file.getvalue()
    return with_drawing(file.getvalue(), svg_text(replace(scene, cells=cells, words=())).encode())


def image_of(scene: Scene) -> Image.Image:
    if scene.width * scene.height > MOST_PIXELS:
        limit = f"the limit of {MOST_PIXELS // 10**6} megapixels"
        raise InputError(
            f"a picture of {scene.width:,} by {scene.height:,} is past {limit}; write SVG instead"
        )
    image = Image.new("RGB", (scene.width, scene.height), scene.paper)
    for mark in (*(mark for cell in scene.cells for mark in cell.marks), *scene.words):
        _draw(image, mark)
    return image


def _draw(image: Image.Image, mark: Mark) -> None:
    if isinstance(mark, Text):
        _write(image, mark)
    elif isinstance(mark, Backdrop):
        left, top, right, bottom = map(round, mark.bounds)
        image.paste(
            mark.image.convert("RGB").resize((max(1, right - left), max(1, bottom - top))), (left, top)
        )
    elif isinstance(mark, Line):
        _paint(image, [mark.points], mark.colour, 1, mark.width, mark.dashed)
    elif mark.rings:
        if mark.fill:
            _paint(image, mark.rings, mark.fill, mark.opacity)
        if mark.stroke:
            _paint(
                image, [(*r, r[0]) for r in mark.rings], mark.stroke, mark.opacity, mark.width, mark.dashed
            )


def _write(image: Image.Image, text: Text) -> None:
    """Letter by letter, since each one's mask is drawn only once."""
    from tansmith.drawing.lettering import usual_lettering

    line = usual_lettering().line(text.words, text.weight)
    size = text.size * (1 if line.width <= text.room else text.room / line.width)
    left, base = text.at[0] - size * line.width / 2, round(text.at[1] + 0.35 * size)
    for letter, x in line.letters:
        pixel, quarter = divmod(round(4 * (left + size * x)), 4)
        mask, (across, down) = _letter_mask(letter, size, quarter)
        image.paste(text.colour, (pixel + across, base + down), mask)


@lru_cache(4096)
def _letter_mask(letter: Letter, size: float, quarter: int) -> tuple[Image.Image, tuple[int, int]]:
    """And where its corner is from the letter's origin, which lies that many quarters into a pixel."""
    import shapely

    from tansmith.drawing.lettering import shape_of

    shape = shapely.transform(shape_of(letter), lambda points: points * (size, -size) + (quarter / 4, 0))
    if shape.is_empty:
        return Image.new("L", (1, 1)), (0, 0)
    left, top, right, bottom = map(math.floor, shape.bounds)
    fine = 16 if size < 64 else 2  # Pillow's polygons are a pixel too fat, which would show in small type
    mask = Image.new("L", ((right - left + 1) * fine, (bottom - top + 1) * fine))
    for part in sorted(shapely.get_parts(shape), key=lambda part: -part.envelope.area):
        for place, ring in enumerate(shapely.get_rings(part)):
            corners = [((x - left) * fine, (y - top) * fine) for x, y in ring.coords]
            ImageDraw.Draw(mask).polygon(corners, 0 if place else 255)
    return mask.reduce(fine), (left, top)


def _paint(
    image: Image.Image,
    runs: Sequence[Sequence[Point]],
    colour: str,
    opacity: float,
    width: float = 0,
    dashed: bool = False,
) -> None:
    """Fill the runs, or with a width draw along them."""
    left, top, right, bottom = bounds_of(runs)
    x0, y0 = math.floor(left - width) - 1, math.floor(top - width) - 1
    across, down = math.ceil(right + width) + 1 - x0, math.ceil(bottom + width) + 1 - y0
    fine = 4 if across * down < 2e6 else 2 if across * down < 2e7 else 1
    mask = Image.new("L", (across * fine, down * fine))
    full, radius = round(255 * opacity), (width * fine - 1) / 2
    for number, run in enumerate(runs):
        points = [((x - x0) * fine, (y - y0) * fine) for x, y in run]
        if width:
            pen = ImageDraw.Draw(mask)
            for side in _dashes(points, 3 * width * fine) if dashed else pairwise(points):
                pen.line(side, full, max(1, round(width * fine)))
                for x, y in side if radius > 0 else ():
                    pen.ellipse((x - radius, y - radius, x + radius, y + radius), full)
        else:
            layer = Image.new("L", mask.size)
            ImageDraw.Draw(layer).polygon(points, full)
            mask = ImageChops.difference(mask, layer) if number else layer
    image.paste(colour, (x0, y0, x0 + across, y0 + down), mask.reduce(fine))


def _dashes(points: Sequence[Point], dash: float) -> Iterator[Side]:
    for (ax, ay), (bx, by) in pairwise(points):
        steps = 2 * round(math.hypot(bx - ax, by - ay) / dash / 2) + 1
        stops = [(ax + (bx - ax) * k / steps, ay + (by - ay) * k / steps) for k in range(steps + 1)]
        yield from zip(stops[::2], stops[1::2], strict=True)
