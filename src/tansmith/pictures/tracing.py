"""From a contour of whole pixels to straight sides that lie on the picture's edges."""

from __future__ import annotations

import math
from collections.abc import Sequence

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray

from tansmith import _kernel
from tansmith.model.geometry import unit_of
from tansmith.pictures import numbers as n
from tansmith.pictures.layers import Layer, Pixels, View
from tansmith.pictures.polygons import (
    Corners,
    Points,
    Shape,
    as_corners,
    middle,
    places_round,
    points_along,
    polygon_of,
    sides_of,
    valid,
)

_ALONG = np.linspace(*n.STROKE_ALONG)


def traced(contour: Pixels, layer: Layer, view: View, size: float, drawn: bool) -> Shape:
    """What a contour encloses, in the pixels of the whole picture."""
    rough = n.ROUGH if layer.inset or view.grainy or drawn else 1
    wobble = max(n.WOBBLE * rough, n.WOBBLE_A_SIZE * size, view.blur / 2, layer.blur / 2)
    blur = max((1 + view.grainy) / 2, layer.blur, view.blur)
    corners = _kernel.straightened_contour(contour, layer.plane, layer.level, wobble, blur)
    step = view.step
    ring = [complex(x, y) * step for x, y in corners]
    inset, reach = layer.inset * step, (n.SNAP + view.blur) * step
    if drawn:  # both edges of a thin line are in reach, and every side must take the outer one
        ring = snapped(ring[::-1], view.full, -inset, reach, n.OUTER_EDGE)[::-1]
    else:
        ring = snapped(ring, view.full, inset, reach, n.FACE_EDGE if inset > 0 else n.EQUAL_EDGE)
    if len(ring) < 3:
        return shapely.Polygon()
    # A blot that blurring left may have a few straight sides, which meet far from anything in the picture.
    left, top, width, height = cv2.boundingRect(contour)
    shape = valid(polygon_of(ring))
    beyond = (np.divide(shape.bounds, step) - (left, top, left + width, top + height)) * (-1, -1, 1, 1)
    tip = n.LOST_TIP * size + n.TIP_A_PIXEL * (max(layer.inset, 0) + view.blur + n.SNAP)
    return shapely.Polygon() if beyond.max() > tip else shape


def snapped(ring: Corners, pixels: Pixels, inset: float, reach: float, enough: float = 1) -> Corners:
    """With each side moved out by `inset`, and then onto an edge within about `reach`.

    That is the innermost edge whose strength is `enough`, as a share of the strongest.
    """
    return as_corners(_kernel.ring_on_edges(ring, pixels, inset, reach, enough))


def ground_round(shape: Shape, pixels: Pixels) -> Pixels:
    """The usual colour a little way outside a shape."""
    return middle(_colours_round(shape, pixels))


def _colours_round(shape: Shape, pixels: Pixels) -> NDArray[np.float32]:
    return colours_at(pixels, places_round(shape, n.SNAP + n.NEIGHBOURS * unit_of(shape.area)))


def colours_along(shape: Shape, pixels: Pixels) -> NDArray[np.float32]:
    return colours_at(pixels, shapely.get_coordinates(points_along(shape)) @ (1, 1j))


def is_ground(colour: Pixels, ground: Pixels) -> bool:
    """Whether a colour is the ground's, perhaps in shadow."""
    (r, g, b), (u, v, w) = colour.tolist(), ground.tolist()
    light = min(max((r * u + g * v + b * w) / (u * u + v * v + w * w + 1), n.SHADE[0]), n.SHADE[1])
    return bool(max(abs(r - light * u), abs(g - light * v), abs(b - light * w)) < n.GROUND_MISS)


def painted(shapes: Sequence[Shape], colours: Sequence[Pixels], pixels: Pixels) -> list[int]:
    """Which shapes are no gaps between the others. In a line drawing, where most look like gaps, all are."""
    if not shapes:
        return []
    ground = middle(around := _colours_round(shapely.GeometryCollection(list(shapes)), pixels))
    # Where the light is quite even there are no shadows, and grey on white is paint.
    even = middle(abs(around - ground)).max() < n.EVEN
    plain = [is_ground(c, ground) and not (even and abs(c - ground).max() > n.GROUND_MISS) for c in colours]
    paints = [colour for colour, is_plain in zip(colours, plain, strict=True) if not is_plain]
    if len(paints) < n.PAINTED * len(shapes):
        return list(range(len(shapes)))
    return [k for k, colour in enumerate(colours) if not is_gap(colour, ground, paints)]


def is_gap(colour: Pixels, ground: Pixels, paints: Sequence[Pixels]) -> bool:
    """Whether a colour is the ground's, and not rather that of some paint that is much like the ground."""
    if not is_ground(colour, ground):
        return False
    nearest = min((abs(colour - paint).max() for paint in paints), default=math.inf)
    return bool(nearest > min(n.GROUND_MISS, abs(colour - ground).max()))


def colours_at(pixels: Pixels, places: Points) -> NDArray[np.float32]:
    flat = (places - (0.5 + 0.5j)).reshape(-1, places.shape[-1]).astype(np.complex64)
    x, y = flat.real.copy(), flat.imag.copy()
    found = cv2.remap(pixels, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(found, np.float32).reshape(*places.shape, 3)


def stroke_depth(shape: Shape, pixels: Pixels) -> float:
    """How far inside an outline runs the middle of a line that is neither the ground's nor the paint's."""
    unit = unit_of(shape.area)
    starts, runs = sides_of(shape)
    long = np.flatnonzero(abs(runs) > n.STROKE_SIDE * unit)[: n.STROKE_SIDES]
    if not long.size:
        return 0
    starts, runs = starts[long, None, None], runs[long, None, None]
    reach = max(n.WIDEST_STROKE * unit, 2 * n.SNAP)
    depths = np.linspace(-reach, reach, n.STROKE_DEPTHS)
    places = starts + runs * _ALONG[:, None] + 1j * runs / abs(runs) * depths
    profiles = colours_at(pixels, places).mean(axis=1)
    change, whole = profiles - profiles[:, :1], profiles[:, -1:] - profiles[:, :1]
    mix = (change * whole).sum(axis=2) / ((whole * whole).sum(axis=2) + 1)
    foreign = np.linalg.norm(change - np.clip(mix, 0, 1)[..., None] * whole, axis=2)
    peaks = foreign.max(axis=1)
    stroked = peaks > n.BOLD * n.FAINTEST + n.STROKE_CONTRAST * np.linalg.norm(whole[:, 0], axis=1)
    if stroked.mean() < n.STROKED:
        return 0
    weights = np.maximum(foreign - n.STROKE_FOOT * peaks[:, None], 0)[stroked]
    return float(middle(weights @ depths / weights.sum(axis=1)))
