"""A thumbnail of the picture, divided into patches of even colour.

Lines, seams and lettering are filtered out first, and light that changes gently does not end a patch. So a
patch is a piece, a stretch of paper, a hole, a shadow or a table.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from tansmith import _kernel

Colours = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Plane = NDArray[np.float32]

_SIDE = 220  # of a thumbnail, roughly; a large picture's is up to twice that
_ALIKE = 0.07  # colours this close are one paint
_STEP = 0.05  # the least change across two pixels that ends a patch


@dataclass(frozen=True)
class Patches:
    factor: int  # the picture's pixels across one of the thumbnail's
    raw: Colours
    colours: Colours  # filtered
    labels: NDArray[np.int32]  # 0 along the edges between patches
    count: int  # of labels, with 0

    @cached_property
    def areas(self) -> NDArray[np.intp]:
        return self.tally(self.labels)

    @cached_property
    def means(self) -> Colours:
        return np.stack([self.mean(self.colours[..., c]) for c in range(3)], axis=1).round().astype(np.uint8)

    @cached_property
    def thick(self) -> Mask:
        """Which patches are broad enough to be pieces."""
        return self.tally(self.labels[shrunk(self.labels > 0, 1)]) >= max(6, self.labels.size // 4000)

    @cached_property
    def widths(self) -> NDArray[np.float64]:
        """Each patch's area over its perimeter."""
        edge = (self.labels > 0) & ~shrunk(self.labels > 0, 1)
        return self.areas / np.maximum(self.tally(self.labels[edge]), 1)

    @cached_property
    def rim(self) -> tuple[NDArray[np.int32], ...]:
        """The labels along each side of the picture, just inside any border line."""
        inset = max(1, min(self.labels.shape) // 50)
        return self.labels[inset], self.labels[-1 - inset], self.labels[:, inset], self.labels[:, -1 - inset]

    @cached_property
    def border(self) -> NDArray[np.float64]:
        """Each patch's share of the picture's border."""
        held = self.tally(np.concatenate(self.rim))
        return held / max(int(held.sum()), 1)

    def like(self, colour: Colours) -> Mask:
        """Which patches are of this colour."""
        alike: Mask = difference(self.means[None], colour)[0] < _ALIKE
        return alike & (self.areas > 0)

    def lit(self, pixels: Mask) -> bool:
        """Whether the light on these pixels is uneven, as in a photo."""
        green = self.colours[::2, ::2, 1][pixels[::2, ::2]]
        return green.size > 0 and bool(np.ptp(np.percentile(green, [10, 90])) > 5)

    def tally(self, labels: NDArray[np.int32]) -> NDArray[np.intp]:
        """How many of the given pixels each patch has."""
        counts = np.bincount(labels.ravel(), minlength=self.count)
        counts[0] = 0
        return counts

    def mean(self, values: Plane | Colours) -> NDArray[np.float64]:
        return np.bincount(self.labels.ravel(), values.ravel(), self.count) / np.maximum(self.areas, 1)


def patches_of(image: Image.Image) -> Patches:
    side = math.sqrt(image.width * image.height)
    factor = min(math.ceil(side / min(2 * _SIDE, max(_SIDE, side / 4))), min(image.size) // 16)
    raw = np.asarray(image.reduce(factor))
    colours = np.ascontiguousarray(_median(_median(raw).swapaxes(0, 1)).swapaxes(0, 1))
    wide = np.pad(colours, ((1, 1), (1, 1), (0, 0)), "edge")
    steps = np.maximum(
        difference(wide[2:, 1:-1], wide[:-2, 1:-1]), difference(wide[1:-1, 2:], wide[1:-1, :-2])
    )
    labels, count = _kernel.label_pixels(steps < max(_STEP, 3 * float(np.percentile(steps[::3, ::3], 40))))
    return Patches(factor, raw, colours, labels, count + 1)


def contrast(colours: Colours, grounds: Colours) -> tuple[Plane, Plane]:
    """Shade, which more or less light could explain, and tint, which it could not."""
    if grounds.ndim == 1:
        grounds = np.broadcast_to(grounds, colours.shape)
    return _kernel.pixel_contrast(np.ascontiguousarray(colours), np.ascontiguousarray(grounds))


def difference(colours: Colours, grounds: Colours) -> Plane:
    shade, tint = contrast(colours, grounds)
    return np.sqrt(shade * shade + tint * tint)


def shrunk(mask: Mask, steps: int) -> Mask:
    """The mask less its edge. The picture's border is no edge."""
    for _ in range(steps):
        inner = mask.copy()
        inner[1:] &= mask[:-1]
        inner[:-1] &= mask[1:]
        inner[:, 1:] &= mask[:, :-1]
        inner[:, :-1] &= mask[:, 1:]
        mask = inner
    return mask


def _median(colours: Colours) -> Colours:
    """The median of each five rows, by comparisons: Pillow's filter takes thirty times as long."""
    tall = np.pad(colours, ((2, 2), (0, 0), (0, 0)), "reflect")
    a, b, c, d, e = (tall[k : k + len(colours)] for k in range(5))
    low = np.maximum(np.minimum(a, b), np.minimum(c, d))
    high = np.minimum(np.maximum(a, b), np.maximum(c, d))
    median: Colours = np.maximum(np.minimum(low, high), np.minimum(np.maximum(low, high), e))
    return median
