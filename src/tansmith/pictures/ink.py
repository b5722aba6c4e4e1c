"""What lies on the ground, as polygons that follow its contours to a fraction of a pixel."""

from __future__ import annotations

import math
from dataclasses import dataclass

import contourpy
import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageFilter
from shapely import Polygon

from tansmith import _kernel
from tansmith.model.errors import InputError
from tansmith.pictures.decoding import Picture
from tansmith.pictures.ground import Ground
from tansmith.pictures.patches import Colours, Mask, Patches, Plane, contrast, shrunk
from tansmith.pictures.polygons import Focus, polygons_in, thickness

Levels = NDArray[np.float64]  # of contrast: darker, lighter and tinted

_FAINTEST = 0.04  # less contrast than this is a stain
_MOST_BLOTS = 20_000
_SPECK = 3  # pixels across
_NOISE = "the picture is all noise or texture: no figure stands out from it"


@dataclass(frozen=True)
class Ink:
    blots: list[Polygon]
    focus: Focus
    blank: bool  # without even dots


def ink_on(picture: Picture, patches: Patches, ground: Ground, firmness: float) -> Ink:
    """A firmness under 1 takes in paler marks than usual, and one over 1 leaves more of them out."""
    image = picture.image
    under = _enlarged(ground.colours, image, patches.factor)
    page = None
    if ground.page is not None:
        page = shrunk(ground.page, 1).repeat(patches.factor, 0).repeat(patches.factor, 1)
        page = page[: image.height, : image.width]
    shade, tint = contrast(picture.pixels, under)
    grain = _grain(shade, tint, ground.bare, patches.factor)
    least = _least_paint(shade, tint, page, ground)
    if not ground.lit and page is None:
        # Beside broad pieces, a narrow grey is a drop shadow.
        least[0] = min(least[0], 0.4 * _palest(-shade)) if ground.fine else least[0]
        least[2] = min(least[2], 0.4 * _palest(tint))
    least = np.maximum(least * firmness, _FAINTEST)
    least[:2] = np.maximum(least[:2], 1.4 * ground.mottle)
    noisy = grain.max() > _FAINTEST / 2 or not ground.bare.any()
    roughness = float((grain / least).max())
    if roughness > 0.2:
        smooth = image.filter(ImageFilter.GaussianBlur(min(2.5, 0.5 + roughness)))
        shade, tint = contrast(np.asarray(smooth), under)
        grain = _grain(shade, tint, ground.bare, patches.factor)
    cover = _kernel.pixel_coverage(shade, tint, *np.maximum(least, 3 * grain).tolist())
    if page is not None:
        cover *= page
    blots = _blots(cover)
    if noisy and (not blots or (len(blots) > 100 and max(map(thickness, blots)) < 5)):
        raise InputError(_NOISE)
    # A blurred edge is between a quarter and three quarters covered over 1.35 standard deviations.
    edge = np.count_nonzero((cover > 0.25) & (cover < 0.75) & _near_edge(cover))
    blur = min(4.0, edge / max(sum(blot.length for blot in blots), 1) / 1.35)
    stepped = blur < 0.15 or roughness > 0.05
    return Ink(
        blots,
        Focus(wobble=0.8 if stepped else 0.5, blur=max(float(blur), 0.3)),
        blank=not blots and int(np.count_nonzero(cover > 0.5)) < 100,
    )


def _near_edge(cover: Plane) -> Mask:
    inked = cover > 0.5
    return ~(shrunk(inked, 3) | shrunk(~inked, 3))


def _enlarged(small: Colours, image: Image.Image, factor: int) -> Colours:
    if (small[1:] == small[:-1]).all() and (small[0] == small[0, 0]).all():
        return np.tile(np.tile(small[:1, :1], (1, image.width, 1)), (image.height, 1, 1))
    box = (0, 0, image.width / factor, image.height / factor)
    return np.asarray(Image.fromarray(small).resize(image.size, Image.Resampling.BILINEAR, box))


def _grain(shade: Plane, tint: Plane, bare: Mask, factor: int) -> Levels:
    """Of bare ground, as standard deviations that ignore lines and lettering."""
    step, sparse = 2 * factor, bare[::2, ::2]
    if not sparse.any():
        return np.zeros(3)
    shaded = 1.5 * np.median(abs(shade[::step, ::step][sparse]))
    return np.array([shaded, shaded, np.median(tint[::step, ::step][sparse])], float)


def _least_paint(shade: Plane, tint: Plane, page: Mask | None, ground: Ground) -> Levels:
    """What makes a pixel ink: enough to leave out shadows, but not the palest piece."""
    if max((math.hypot(*paint) for paint in ground.paints), default=0) < 2 * _FAINTEST:
        marks = np.maximum(abs(shade), tint)
        marks = (marks if page is None else marks * page).ravel()
        length = min(shade.shape)  # no drawing has less line than this
        return np.full(3, 0.35 * float(np.partition(marks, -length)[-length]))
    least = np.array([0.45, 0.45, 0.15])
    for shaded, tinted in ground.paints:
        # Shadows have no tint, so a paint is told by its tint where it has any to speak of.
        kind = 2 if tinted > min(max(0.08, abs(shaded) / 2), 0.18) else int(shaded > 0)
        least[kind] = min(least[kind], 0.4 * (tinted if kind == 2 else abs(shaded)))
    return least


def _palest(strength: Plane) -> float:
    """Of the even colours. On a crowded sheet the pieces are too small to show in the thumbnail."""
    sparse = strength[::2, ::2]
    middle = sparse[1:-1, 1:-1]
    even = middle > 2 * _FAINTEST
    for beside in (sparse[:-2, 1:-1], sparse[2:, 1:-1], sparse[1:-1, :-2], sparse[1:-1, 2:]):
        even &= abs(beside - middle) < _FAINTEST / 4
    found = middle[even]
    return float(np.percentile(found, 2)) if found.size > 200 else math.inf


def _blots(cover: Plane) -> list[Polygon]:
    inked = cover > 0.5
    rows, columns = np.flatnonzero(inked.any(axis=1)), np.flatnonzero(inked.any(axis=0))
    if not rows.size:
        return []
    if (
        np.count_nonzero(inked[1:] > inked[:-1]) > _MOST_BLOTS
        and _kernel.label_pixels(inked)[1] > _MOST_BLOTS
    ):
        raise InputError(_NOISE)
    top, left = max(rows[0] - 1, 0), max(columns[0] - 1, 0)
    # Bare ground all round closes a figure that touches the border, and does so on the border.
    window = np.pad(cover[top : rows[-1] + 2, left : columns[-1] + 2], 1)
    contours = contourpy.contour_generator(z=window, fill_type="OuterOffset").filled(0.5001, 2)
    blots = []
    for points, offsets in zip(contours[0], contours[1], strict=True):
        rings = np.split(np.add(np.asarray(points), (left - 0.5, top - 0.5)), np.asarray(offsets)[1:-1])
        if len(rings[0]) > 4 * _SPECK:
            # Worn type and dust leave hundreds of pinholes, among which a true hole is long.
            least = 2 * _SPECK if len(rings) < 60 else max(2 * _SPECK, math.sqrt(len(rings[0])))
            holes = [ring for ring in rings[1:] if len(ring) > least]
            blots.append(shapely.Polygon(rings[0], holes))
    return polygons_in(shapely.simplify(np.array(blots, object), 0.1, preserve_topology=False))
