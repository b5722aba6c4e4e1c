"""Figures as the judges see them: small square pictures, and a few hundred numbers that describe one."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from tansmith.model.geometry import Ring

Pieces = Sequence[Ring]  # the corners of each piece of one figure, with y down
_FINER = 3  # they are drawn this much larger, for smooth edges
_SIZE, _SHARE = 36, 0.88  # of the pictures that traits are taken from
_BEARINGS, _CELLS = 8, (7, 3)


def portraits(figures: Sequence[Pieces], size: int, share: float) -> NDArray[np.float32]:
    """1 on a figure and 0 around it. Each is in the middle, and spans that share of its picture."""
    pictures = np.empty((len(figures), size, size), np.float32)
    for picture, pieces in zip(pictures, figures, strict=True):
        xs, ys = zip(*(corner for ring in pieces for corner in ring), strict=True)
        scale = _FINER * size * share / max(max(xs) - min(xs), max(ys) - min(ys))
        left, top = ((_FINER * size - scale * (max(v) + min(v))) / 2 for v in (xs, ys))
        image = Image.new("L", (_FINER * size, _FINER * size))
        draw = ImageDraw.Draw(image)
        for ring in pieces:
            draw.polygon([(left + scale * x, top + scale * y) for x, y in ring], 255)
        picture[:] = np.asarray(image.reduce(_FINER))
    return pictures / np.float32(255)


def traits(figures: Sequence[Pieces]) -> NDArray[np.float32]:
    """In each cell of a fine and a coarse grid: how much is covered, and how much outline faces each way."""
    found = np.empty((len(figures), (_BEARINGS + 1) * sum(cells**2 for cells in _CELLS)), np.float32)
    bearings = np.arange(_BEARINGS) * 2 * np.pi / _BEARINGS
    ways = np.array([np.sin(bearings), np.cos(bearings)], np.float32).T
    for row, pieces in zip(found, figures, strict=True):
        picture = portraits([pieces], _SIZE, _SHARE)[0]
        slopes = np.reshape(np.gradient(picture), (2, -1))
        facing = np.maximum(ways @ slopes - np.float32(0.7) * np.hypot(*slopes), 0) * 16
        layers = np.vstack([facing, picture.ravel()]).reshape(-1, _SIZE, _SIZE)
        row[:] = np.concatenate([np.ravel(share @ layers @ share.T) for share in map(_shares, _CELLS)])
    return np.sqrt(found)


@cache
def _shares(cells: int) -> NDArray[np.float32]:
    """Of each row of pixels in each row of cells. Cells overlap, so that a small shift changes little."""
    apart = (np.arange(_SIZE) + 0.5) * cells / _SIZE - (np.arange(cells)[:, None] + 0.5)
    return np.asarray(np.maximum(1 - abs(apart), 0) * cells / _SIZE, np.float32)
