"""An answer key: the marks that go on a page over each of its figures."""

from __future__ import annotations

from collections.abc import Iterable

import shapely

from tansmith.drawing.panels import disc, piece_colours
from tansmith.drawing.scene import Mark, Shape, Text
from tansmith.drawing.themes import Theme
from tansmith.model.geometry import Ring, projected
from tansmith.model.result import Result
from tansmith.model.sets import PieceSet


def key_marks(result: Result, pieces: PieceSet, theme: Theme) -> list[Mark]:
    """The first answer, or a dashed line and a question mark. Every length is in the input's coordinates."""
    figure = result.figure
    if figure is None:
        return []

    def on_page(rings: Iterable[Ring]) -> list[Ring]:
        return [projected(ring, figure.stretch) for ring in rings]

    if result.answers:
        answer, true = result.answers[0], result.to_input is None
        return [
            Shape(
                [projected(p.corners, result.to_input)],
                colour,
                theme.ink,
                figure.unit / 40,
                body=true,
                piece=p.piece,
            )
            for p, colour in zip(answer, piece_colours(answer, theme, pieces), strict=True)
        ]
    left, top, right, bottom = figure.bounds
    radius = max(right - left, bottom - top) / 12
    widest = shapely.maximum_inscribed_circle(figure.shape.buffer(0), radius / 10).coords[0]
    middle = widest[0], widest[1]
    return [
        Shape(on_page(figure.rings), None, theme.accent, radius / 8, dashed=True),
        Shape(on_page([disc(middle, radius)]), theme.accent, theme.paper, radius / 12),
        Text(on_page([(middle,)])[0][0], "?", theme.paper, 1.4 * radius, True),
    ]
