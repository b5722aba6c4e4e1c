"""A verdict drawn over its photo. Ticks, crosses and an arrow say it without the colours too."""

from __future__ import annotations

import cmath
import io
from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from PIL import Image

from tansmith.checking.verdict import Verdict
from tansmith.drawing.panels import disc
from tansmith.drawing.png import image_of
from tansmith.drawing.scene import Backdrop, Cell, Line, Mark, Panel, Scene, Shape
from tansmith.model.arrangement import Placement
from tansmith.model.geometry import Point, bounds_of, unit_of
from tansmith.model.welding import parts_of
from tansmith.pictures.decoding import Picture

RIGHT, WRONG, HINT = "#00875a", "#d9480f", "#0a6cff"
_WHITE, _INK = "#ffffff", "#1f2430"
_SIDE = 720  # pixels
_WASH = 0.25  # how far the photo fades, so that the marks stand out on any table
_TICK = [(-0.5, -0.15 + 0.38j, 0.5 - 0.35j)]
_CROSS = [(-0.36 - 0.36j, 0.36 + 0.36j), (-0.36 + 0.36j, 0.36 - 0.36j)]


def verdict_panel(verdict: Verdict, photo: Picture) -> Panel:
    unit = unit_of(sum(place.area for place in verdict.figure))
    seen = [piece.seen for piece in verdict.pieces]
    marks: list[Mark] = [_cropped(photo, [*seen, *verdict.figure], unit / 2)]
    if not verdict.ok:
        whole = shapely.union_all([shapely.Polygon(p.corners).buffer(unit / 100, 1) for p in verdict.figure])
        rings = [ring for part in parts_of(whole.simplify(unit / 50)) for ring in part]
        marks += [Shape(rings, None, _WHITE, 4, 0.8), Shape(rings, None, _INK, 1.5, dashed=True)]
    for piece, state in verdict.pieces:
        colour = RIGHT if state == "right" else WRONG
        marks += [Shape([piece.corners], None, _WHITE, 5), Shape([piece.corners], None, colour, 3)]
    if hint := verdict.hint:
        marks += [Shape([hint.place.corners], HINT, opacity=0.6), Shape([hint.place.corners], None, HINT, 3)]
        if hint.moves:
            marks += _arrow(_middle(hint.moves), _middle(hint.place), unit / 4)
    for piece, state in verdict.pieces:
        at, radius = _middle(piece), unit / 5.5
        marks.append(Shape([disc(_point(at), radius)], RIGHT if state == "right" else WRONG, _WHITE, 1.5))
        strokes = _TICK if state == "right" else _CROSS
        marks += [Line([_point(at + radius * z) for z in stroke], _WHITE, 3) for stroke in strokes]
    name = verdict.figure.name
    note = "\n".join([verdict.summary, *([f"hint: {hint.message}"] if hint else [])])
    return Panel(marks, f"{name}: {'correct' if verdict.ok else 'not yet'}", note, name=name)


def verdict_jpeg(verdict: Verdict, photo: Picture) -> bytes:
    """The marked photo alone, with no words or margin."""
    panel = verdict_panel(verdict, photo)
    left, top, right, bottom = panel.bounds
    scale = _SIDE / max(right - left, bottom - top)
    width, height = round(scale * (right - left)), round(scale * (bottom - top))
    marks, frame = panel.placed((width / 2, height / 2), scale)
    image_of(Scene(width, height, _WHITE, [Cell(marks, "", 1, frame)], ())).save(
        file := io.BytesIO(), "JPEG", quality=90
    )
    return file.getvalue()


def _cropped(photo: Picture, pieces: Sequence[Placement], margin: float) -> Backdrop:
    box = np.add(bounds_of([p.corners for p in pieces]), (-margin, -margin, margin, margin)) / (
        photo.scale * 2
    )
    left, top, right, bottom = np.clip(box.round(), 0, photo.image.size * 2).astype(int).tolist()
    image, (across, down) = photo.image.crop((left, top, right, bottom)), photo.scale
    faded = Image.blend(image, Image.new("RGB", image.size, _WHITE), _WASH)
    return Backdrop(faded, (left * across, top * down, right * across, bottom * down))


def _arrow(start: complex, end: complex, head: float) -> Iterator[Mark]:
    if abs(end - start) > 2 * head:  # a shorter move shows well enough without one
        left, right = (end + cmath.rect(head, cmath.phase(start - end) + side) for side in (-0.5, 0.5))
        for colour, width in (_WHITE, 7), (HINT, 4):
            yield from (
                Line([*map(_point, run)], colour, width) for run in ((start, end), (left, end, right))
            )


def _middle(piece: Placement) -> complex:
    shape = shapely.Polygon(piece.corners)
    point = shape.centroid if shape.contains(shape.centroid) else shape.representative_point()
    return complex(point.x, point.y)


def _point(z: complex) -> Point:
    return z.real, z.imag
