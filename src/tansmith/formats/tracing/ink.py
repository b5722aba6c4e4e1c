"""What lies on the ground, as polygons that follow its contours to a fraction of a pixel."""

from __future__ import annotations

import math
from dataclasses import dataclass

import contourpy
import numpy as np
import shapely
from PIL import Image, ImageFilter
from shapely import Polygon

from tansmith import _trace
from tansmith.formats.tracing.ground import Ground
from tansmith.formats.tracing.patches import Colours, Mask, Patches, Plane, contrast, shrunk
from tansmith.formats.tracing.polygons import Focus
from tansmith.model.errors import InputError

_FAINTEST = 0.04  # less contrast than this is a stain
_MOST_BLOTS = 20_000
_SPECK = 3  # pixels across
NOISE = "the picture is all noise or texture: no figure stands out from it"


@dataclass(frozen=True)
class Ink:
    blots: list[Polygon]
    focus: Focus


def ink_on(image: Image.Image, patches: Patches, ground: Ground, faint: bool) -> Ink:
    """With `faint`, take in pale marks too, though there are stronger ones."""
    under = _enlarged(ground.colours, image, patches.factor)
    page = None if ground.page is None else _enlarged(shrunk(ground.page, 1), image, patches.factor)
    shade, tint = contrast(np.asarray(image), under)
    grain = _grain(shade, tint, ground.bare, patches.factor)
    least_shade, least_tint = _least_paint(shade, tint, page, ground)
    if faint:
        least_shade, least_tint = max(least_shade / 3, _FAINTEST), max(least_tint / 2, _FAINTEST)
    roughness = max(grain[0] / least_shade, grain[1] / least_tint)
    if roughness > 0.2:
        smooth = image.filter(ImageFilter.GaussianBlur(min(2.5, 0.5 + roughness)))
        shade, tint = contrast(np.asarray(smooth), under)
        grain = _grain(shade, tint, ground.bare, patches.factor)
    cover = _trace.pixel_coverage(shade, tint, max(least_shade, 3 * grain[0]), max(least_tint, 3 * grain[1]))
    if page is not None:
        cover *= page
    blots = _blots(cover)
    if not blots and max(grain) > _FAINTEST / 2:
        raise InputError(NOISE)
    # A blurred edge is between a quarter and three quarters covered over 1.35 standard deviations.
    edge = np.count_nonzero((cover > 0.25) & (cover < 0.75) & _near_edge(cover))
    blur = min(4.0, edge / max(sum(blot.length for blot in blots), 1) / 1.35)
    stepped = blur < 0.15 or roughness > 0.05
    return Ink(blots, Focus(wobble=0.8 if stepped else 0.5, blur=max(blur, 0.3)))


def _near_edge(cover: Plane) -> Mask:
    inked = cover > 0.5
    return ~(shrunk(inked, 3) | shrunk(~inked, 3))


def _enlarged(small: Colours | Mask, image: Image.Image, factor: int) -> Colours:
    box = (0, 0, image.width / factor, image.height / factor)
    return np.asarray(Image.fromarray(small).resize(image.size, Image.Resampling.BILINEAR, box))


def _grain(shade: Plane, tint: Plane, bare: Mask, factor: int) -> tuple[float, float]:
    """The usual shade and tint of bare ground, as standard deviations that ignore lines and lettering."""
    step, sparse = 2 * factor, bare[::2, ::2]
    if not sparse.any():
        return 0, 0
    return (
        1.5 * float(np.median(abs(shade[::step, ::step][sparse]))),
        float(np.median(tint[::step, ::step][sparse])),
    )


def _least_paint(shade: Plane, tint: Plane, page: Colours | None, ground: Ground) -> tuple[float, float]:
    """The shade or tint that makes a pixel ink: enough to leave out shadows, but not the palest piece."""
    strongest = max((math.hypot(*paint) for paint in ground.paints), default=0)
    if strongest < 2 * _FAINTEST:
        marks = np.maximum(abs(shade), tint)
        marks = (marks if page is None else marks * page).ravel()
        length = min(shade.shape)  # no drawing has less line than this
        least = max(0.35 * float(np.partition(marks, -length)[-length]), _FAINTEST)
        return least, least
    least_shade, least_tint = 0.4 * min(strongest, 1), 0.15
    for paint_shade, paint_tint in ground.paints:
        if paint_tint > max(0.08, paint_shade / 2):
            least_tint = min(least_tint, 0.4 * paint_tint)
        elif paint_tint < 0.35:
            least_shade = min(least_shade, 0.4 * paint_shade)
    return max(least_shade, _FAINTEST), max(least_tint, _FAINTEST)


def _blots(cover: Plane) -> list[Polygon]:
    inked = cover > 0.5
    rows, columns = np.flatnonzero(inked.any(axis=1)), np.flatnonzero(inked.any(axis=0))
    if not rows.size:
        return []
    if _trace.label_pixels(inked)[1] > _MOST_BLOTS:
        raise InputError(NOISE)
    top, left = max(rows[0] - 1, 0), max(columns[0] - 1, 0)
    # Bare ground all round closes a figure that touches the border, and does so on the border.
    window = np.pad(cover[top : rows[-1] + 2, left : columns[-1] + 2], 1)
    contours = contourpy.contour_generator(z=window, fill_type="OuterOffset").filled(0.5001, 2)
    blots = []
    for points, offsets in zip(contours[0], contours[1], strict=True):
        rings = np.split(np.add(np.asarray(points), (left - 0.5, top - 0.5)), np.asarray(offsets)[1:-1])
        if len(rings[0]) > 4 * _SPECK:
            blots.append(Polygon(rings[0], [ring for ring in rings[1:] if len(ring) > 2 * _SPECK]))
    return list(shapely.simplify(blots, 0.1)) if blots else []
