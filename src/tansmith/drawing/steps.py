"""The steps of an explanation as panels."""

from __future__ import annotations

from tansmith.drawing.panels import disc, piece_colours
from tansmith.drawing.scene import Line, Mark, Panel, Shape
from tansmith.drawing.themes import ThemeLike, mixed, theme_of
from tansmith.model.explanation import Explanation
from tansmith.model.sets import SetLike


def step_panels(
    explanation: Explanation,
    theme: ThemeLike = "classic",
    pieces: SetLike = "tangram",
    *,
    plain: bool = False,
) -> list[Panel]:
    """The bare figure, then each step: its piece in full colour, and what its reason points to.

    `plain` is for a terminal, whose pixels are too coarse for lines and dots.
    """
    figure, look = explanation.figure, theme_of(theme)
    if figure is None:
        return []

    def panel(marks: list[Mark], caption: str, note: str = "") -> Panel:
        return Panel(marks, caption, note, figure.y_up, name=explanation.name, unit=figure.unit)

    verdict = "" if explanation.answered else explanation.status
    panels = [panel([Shape(figure.rings, look.ink, body=True)], explanation.name, verdict)]
    fills = piece_colours(explanation.arrangement(), look, pieces)
    done: list[Mark] = [Shape(figure.rings, look.ink if plain else mixed(look.ink, look.paper, 0.2))]
    for number, (step, fill) in enumerate(zip(explanation.steps, fills, strict=True), 1):
        piece = [step.placement.corners]
        marks = [*done, Shape(piece, fill, None if plain else look.paper, 1.5)]
        if not plain:
            marks += [Line(line, look.accent, 2.5, dashed=True) for line in step.lines]
            if step.side:
                marks += [Line(step.side, look.paper, 7), Line(step.side, look.accent, 4)]
                marks.append(Shape([disc(step.side[0], 0.1 * figure.unit)], look.accent, look.paper, 1.5))
        panels.append(panel(marks, f"{number}. {step.action}", step.reason))
        done.append(
            Shape(piece, fill) if plain else Shape(piece, mixed(fill, look.paper, 0.6), look.paper, 1.5)
        )
    return panels
