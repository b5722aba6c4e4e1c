"""Panels set as type is: at one scale, on one baseline, each as wide as it needs."""

from __future__ import annotations

import math
from collections.abc import Sequence

from tansmith.drawing.scene import Cell, Panel, Scene
from tansmith.drawing.themes import Theme

_PIXELS = 50  # to a unit, in which the rest are given
_MARGIN = 1.0
_GAP = 0.5
_SPACE = 2.0


def line_of(words: Sequence[Sequence[Panel]], theme: Theme) -> Scene:
    """The panels are in units."""
    baseline = _MARGIN + max(panel.bounds[3] - panel.bounds[1] for word in words for panel in word)
    cells: list[Cell] = []
    x = _MARGIN
    for word in words:
        for panel in word:
            left, top, right, bottom = panel.bounds
            centre = (x + (right - left) / 2) * _PIXELS, (baseline - (bottom - top) / 2) * _PIXELS
            marks, frame = panel.placed(centre, _PIXELS)
            cells.append(Cell(marks, panel.name, len(cells) + 1, frame.inverse()))
            x += right - left + _GAP
        x += _SPACE
    width, height = x - _SPACE - _GAP + _MARGIN, baseline + _MARGIN
    return Scene(math.ceil(width * _PIXELS), math.ceil(height * _PIXELS), theme.paper, cells, ())
