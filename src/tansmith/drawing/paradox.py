"""A paradox in one row: the two silhouettes, where the area went, and the two answers."""

from __future__ import annotations

from dataclasses import replace

from tansmith.drawing.overlay import BARE, OUTSIDE
from tansmith.drawing.panels import panel_of
from tansmith.drawing.scene import Panel, Shape
from tansmith.drawing.themes import Theme, mixed
from tansmith.model.arrangement import Arrangement
from tansmith.model.sets import PieceSet
from tansmith.model.welding import parts_of

COLUMNS = 5
_HAIR = 1e-6  # in units


def paradox_panels(having: Arrangement, lacking: Arrangement, theme: Theme, pieces: PieceSet) -> list[Panel]:
    """The two lie on each other, and the first has the part."""
    one, other = having.figure(), lacking.figure()
    hair = _HAIR * one.unit
    areas = [
        (one.shape.intersection(other.shape, grid_size=hair), mixed(theme.ink, theme.paper, 0.8)),
        (one.shape.difference(other.shape, grid_size=hair), OUTSIDE),
        (other.shape.difference(one.shape, grid_size=hair), BARE),
    ]
    marks = [Shape([ring for part in parts_of(shape) for ring in part], colour) for shape, colour in areas]
    note = f"red and blue are each {areas[1][0].area / one.area:.1%} of the figure"
    answers = [panel_of(answer, theme=theme, pieces=pieces) for answer in (having, lacking)]
    return [
        *(panel_of(figure, theme=theme) for figure in (one, other)),
        Panel(marks, "where the area went", note, one.y_up, unit=one.unit),
        *(replace(panel, caption="") for panel in answers),
    ]
