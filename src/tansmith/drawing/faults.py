"""A picture of an arrangement on its figure, with what the verifier found marked."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

import shapely

from tansmith.drawing.panels import disc, piece_colours
from tansmith.drawing.scene import Mark, Panel, Shape, Text
from tansmith.drawing.themes import Theme, legible_on, mixed
from tansmith.model.arrangement import Arrangement
from tansmith.model.figure import Figure
from tansmith.model.sets import PieceSet
from tansmith.model.verifier import Fault
from tansmith.model.welding import parts_of


def fault_panel(
    figure: Figure, arrangement: Arrangement, faults: Sequence[Fault], theme: Theme, pieces: PieceSet
) -> Panel:
    """Faulty areas are in the theme's accent, and numbered as in the note beneath."""
    marks: list[Mark] = []
    for placement, colour in zip(arrangement, piece_colours(arrangement, theme, pieces), strict=True):
        fill = mixed(colour, theme.paper, 0.6 if faults else 0)
        marks.append(Shape([placement.corners], fill, theme.paper, 1.5, body=True, piece=placement.piece))
    shapes = [shapely.make_valid(shapely.Polygon(p.corners), method="structure") for p in arrangement]
    cover, hair = shapely.union_all(shapes), 1e-3 * figure.unit
    wrong = shapely.union_all([cover ^ figure.shape, *(a & b for a, b in combinations(shapes, 2))])
    for part in (
        parts_of(wrong.buffer(-hair, join_style="mitre").buffer(hair, join_style="mitre")) if faults else ()
    ):
        marks.append(Shape(part, theme.accent, theme.accent, 1, 0.85))
    marks.append(Shape(figure.rings, None, theme.ink, 2))
    placed = dict(zip(arrangement.labels, shapes, strict=True))
    for number, fault in enumerate(faults, 1):
        at = fault.at
        if (
            at is None
            and fault.kind != "missing"
            and not placed.get(fault.pieces[0], shapely.Point()).is_empty
        ):
            middle = placed[fault.pieces[0]].representative_point()
            at = middle.x, middle.y
        if at is not None:
            marks.append(Shape([disc(at, 0.1 * figure.unit)], theme.ink, theme.paper, 1.5))
            marks.append(Text(at, str(number), legible_on(theme.ink), 14, True))
    note = "\n".join(
        f"{number}. {fault.message.partition(' near (')[0]}" for number, fault in enumerate(faults, 1)
    )
    caption = f"{figure.name}: {'wrong' if faults else 'correct'}"
    return Panel(marks, caption, note, figure.y_up, name=figure.name)
