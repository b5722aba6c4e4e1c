"""A fit drawn over its input, with the differences marked."""

from __future__ import annotations

import io

import numpy as np
import shapely
from PIL import Image
from shapely.geometry.base import BaseGeometry

from tansmith.drawing.scene import Backdrop, Mark, Panel, Shape
from tansmith.drawing.themes import Theme, mixed
from tansmith.model.arrangement import Arrangement
from tansmith.model.figure import Figure
from tansmith.model.geometry import Bounds, Ring
from tansmith.model.result import Matrix
from tansmith.model.welding import parts_of

OUTSIDE, BARE = "#e8340c", "#0a84ff"  # colour-blind readers can tell these apart
KEY = "red sticks out, blue is bare"
_FAINTEST = 0.004  # in units; thinner differences would only fringe every side
_WASH = 0.6  # how far the input fades towards the paper


def overlay(figure: Figure, pieces: Arrangement, perspective: Matrix | None, theme: Theme) -> Panel:
    """The input faded, under the pieces' sides. A slanted photo is straightened to match them."""
    slant = np.array(perspective or np.eye(3))
    given = shapely.make_valid(shapely.transform(figure.shape, lambda xy: _seen(np.linalg.inv(slant), xy)))
    covered = pieces.figure().shape
    marks: list[Mark] = []
    if figure.backdrop is None:
        marks.append(Shape(_rings(given), mixed(theme.ink, theme.paper, 0.8)))
    else:
        picture = Image.open(io.BytesIO(figure.backdrop.jpeg)).convert("RGB")
        shown = Backdrop(picture, figure.backdrop.bounds)
        if perspective is not None:
            shown = _straightened(shown, slant, given.buffer(figure.unit / 2).bounds, theme.paper)
        paper = Image.new("RGB", shown.image.size, theme.paper)
        marks.append(Backdrop(Image.blend(shown.image, paper, _WASH), shown.bounds))
    marks += [Shape([piece.corners], None, theme.ink, 1) for piece in pieces]
    half = _FAINTEST * figure.unit / 2
    for difference, colour in ((covered - given, OUTSIDE), (given - covered, BARE)):
        if rings := _rings(difference.buffer(-half, join_style="mitre").buffer(half, join_style="mitre")):
            marks.append(Shape(rings, colour, colour, 0.75))
    return Panel(marks, figure.name, y_up=figure.y_up, name=figure.name, unit=figure.unit)


def _rings(shape: BaseGeometry) -> list[Ring]:
    return [ring for part in parts_of(shape) for ring in part]


def _seen(matrix: np.ndarray, points: np.ndarray) -> np.ndarray:
    mapped: np.ndarray = np.column_stack([points, np.ones(len(points))]) @ matrix.T
    return np.asarray(mapped[:, :2] / mapped[:, 2:])


def _straightened(photo: Backdrop, slant: np.ndarray, bounds: Bounds, paper: str) -> Backdrop:
    def from_pixels(box: Bounds) -> np.ndarray:
        left, top, right, bottom = box
        width, height = photo.image.size
        return np.array([[(right - left) / width, 0, left], [0, (bottom - top) / height, top], [0, 0, 1]])

    source = np.linalg.inv(from_pixels(photo.bounds)) @ slant @ from_pixels(bounds)
    terms = (source / source[2, 2]).ravel()[:8].tolist()
    image = photo.image.transform(
        photo.image.size, Image.Transform.PERSPECTIVE, terms, Image.Resampling.BICUBIC, fillcolor=paper
    )
    return Backdrop(image, bounds)
