"""Rough copies of exact figures, and checks of a fit that share no code with the fitter."""

import math

import numpy as np
import shapely
from pictures.canvas import Canvas, overlap, pieces_of, silhouette

import tansmith
from tansmith import Figure
from tansmith.pictures.figures import read_picture


def typed(figure, step=0.01):
    """The outline with its corners rounded to `step` units."""
    grid = step * figure.unit
    parts = (
        tuple(tuple((round(x / grid) * grid, round(y / grid) * grid) for x, y in r) for r in p)
        for p in figure.parts
    )
    return Figure(tuple(parts), name=figure.name)


def shaken(arrangement, rng, by):
    """The pieces each moved a little, so that they overlap here and gape there."""
    unit = arrangement.figure().unit
    shifts = [(rng.gauss(0, by * unit), rng.gauss(0, by * unit)) for _ in arrangement]
    moved = (
        [[(x + dx, y + dy) for x, y in p.corners]] for p, (dx, dy) in zip(arrangement, shifts, strict=True)
    )
    return Figure.from_polygons(moved)


def tilted(shape, degrees, towards=0.0, distance=12):
    """The shape as a camera sees it from `distance` units away, leaning by `degrees`."""
    centre, unit = shape.centroid.coords[0], math.sqrt(shape.area / 8)
    lean, way = math.radians(degrees), np.exp(1j * math.radians(towards))

    def seen(points):
        z = ((points - centre) / unit) @ (1, 1j) / way
        z = (z.real + 1j * z.imag * math.cos(lean)) / (1 + z.imag * math.sin(lean) / distance) * way
        return np.column_stack([z.real, z.imag])

    return shapely.transform(shape, seen)


def pictured(shape, side=400):
    """The figure that is traced from a picture of the shape, and where the shape truly lies in it."""
    canvas = Canvas(side, side)
    canvas.paint(canvas.place([shape]))
    (figure,) = read_picture(canvas.scene().data, "picture")
    return figure, canvas.truths[0]


def cover_of(arrangement):
    return silhouette(pieces_of(arrangement))


def assert_fitted(result, truth=None, least=0.95, **rules):
    assert result.status == "fitted", result.reason
    for answer in result.answers:
        assert tansmith.verify(result.healed, answer, **rules) == []
    if result.perspective is None:
        measured = overlap(cover_of(result.answers[0]), shapely.make_valid(result.figure.shape))
        assert abs(result.fit - measured) < 1e-3
    assert result.fit >= least
    if truth is not None:
        assert overlap(cover_of(result.answers[0]), truth) >= least
