"""Figures, arrangements and results as panels, in each of the four styles."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, get_args

from tansmith.drawing.scene import Mark, Panel, Shape, Text
from tansmith.drawing.themes import Theme, ThemeLike, legible_on, mixed, theme_of
from tansmith.files.json.saved import Thing
from tansmith.model.arrangement import Arrangement
from tansmith.model.errors import InputError
from tansmith.model.figure import Figure
from tansmith.model.geometry import Point, Ring, sides_of, signed_area, unit_of
from tansmith.model.result import Result
from tansmith.model.sets import SetLike, as_set

Style = Literal["silhouette", "outline", "guides", "pieces"]
STYLES: tuple[Style, ...] = get_args(Style)


def panels_of(
    thing: Thing,
    *,
    style: Style | None = None,
    theme: ThemeLike = "classic",
    pieces: SetLike = "tangram",
    numbers: bool = False,
) -> list[Panel]:
    """A panel for each answer of a result, or one for anything else.

    Unless a style is asked for, a fit or a closest try is also drawn over its input.
    """

    def panel(shown: Figure | Arrangement) -> Panel:
        drawn = panel_of(shown, style=style, theme=theme, pieces=pieces, numbers=numbers)
        return replace(drawn, caption=thing.name, name=thing.name)

    if not isinstance(thing, Result):
        return [panel(thing)]
    note = f"fit {thing.fit:.1%}" if thing.status == "fitted" else "" if thing.answered else thing.status
    if thing.figure is None and not thing.answers:
        return []
    if thing.figure is not None and (not thing.answers or style in ("silhouette", "outline")):
        panels = [replace(panel(thing.healed or thing.figure), note=note)]
    elif len(thing.answers) == 1:
        panels = [replace(panel(thing.answers[0]), note=note)]
    else:
        panels = [
            replace(
                panel(answer),
                note=", ".join(filter(None, [f"{i + 1} of {len(thing.answers)}", note])),
                repeat=i > 0,
            )
            for i, answer in enumerate(thing.answers)
        ]
    tried = thing.answers[0] if thing.status != "exact" and thing.healed and thing.answers else thing.closest
    if style is None and tried is not None and thing.figure is not None:
        from tansmith.drawing.overlay import KEY, overlay

        what = f"closest try, {thing.closest_fit:.1%}" if thing.closest else "over the input"
        over = overlay(thing.figure, tried, thing.perspective, theme_of(theme))
        panels.insert(1, replace(over, caption=thing.name, note=f"{what}\n{KEY}", repeat=True))
    return panels


def panel_of(
    shown: Figure | Arrangement,
    *,
    style: Style | None = None,
    theme: ThemeLike = "classic",
    pieces: SetLike = "tangram",
    numbers: bool = False,
) -> Panel:
    """With no style, a figure is a silhouette and an arrangement is coloured pieces."""
    if style not in (None, *STYLES):
        raise InputError(f"no style is called {style!r}; choose from {', '.join(STYLES)}")
    look = theme_of(theme)
    if isinstance(shown, Figure):
        return Panel(
            [_whole(shown, style, look)], shown.name, y_up=shown.y_up, name=shown.name, unit=shown.unit
        )
    marks: list[Mark] = []
    if style in (None, "pieces"):
        fills = piece_colours(shown, look, pieces)
        marks += [
            Shape([p.corners], fill, look.paper, 1.5, body=True, piece=p.piece)
            for p, fill in zip(shown, fills, strict=True)
        ]
    else:
        fills = [look.paper if style == "outline" else look.ink] * len(shown)
        marks.append(_whole(shown.figure(), style, look))
        if style == "guides":
            marks += [Shape([p.corners], None, look.paper, 1.5, body=True, piece=p.piece) for p in shown]
    unit = unit_of(sum(placement.area for placement in shown))
    if numbers:
        for placement, label, fill in zip(shown, shown.labels, fills, strict=True):
            marks += _numbers(placement.corners, label, fill, unit)
    return Panel(marks, shown.name, y_up=shown.y_up, name=shown.name, unit=unit)


def piece_colours(
    arrangement: Arrangement, theme: ThemeLike = "classic", pieces: SetLike = "tangram"
) -> list[str]:
    """Each piece has the colour of its place in the set, so that it keeps it from picture to picture."""
    names = [piece.name for piece in as_set(pieces).pieces]
    known = all(placement.piece in names for placement in arrangement)
    free = list(range(max(len(names), len(arrangement))))
    places = []
    for placement in arrangement:
        own = (i for i in free if known and names[i : i + 1] == [placement.piece])
        places.append(next(own, free[0]))
        free.remove(places[-1])
    return [theme_of(theme).colour(place) for place in places]


def disc(centre: Point, radius: float) -> Ring:
    points = (complex(*centre) + cmath.rect(radius, math.tau * step / 32) for step in range(32))
    return tuple((z.real, z.imag) for z in points)


def _whole(figure: Figure, style: Style | None, theme: Theme) -> Shape:
    """One path for the whole figure, which therefore has no seams."""
    if style == "outline":
        return Shape(figure.rings, None, theme.ink, 2, body=True)
    return Shape(figure.rings, theme.ink, body=True)


def _numbers(corners: Ring, label: str, fill: str, unit: float) -> Iterator[Mark]:
    """Corner numbers in discs, side numbers bare, and the piece's name in its middle."""
    import shapely

    ink, radius = legible_on(fill), 0.062 * unit
    inward = 1j if signed_area(corners) > 0 else -1j
    points: Sequence[complex] = [complex(*corner) for corner in corners]
    for k, (start, end) in enumerate(sides_of(corners)):
        a, b = complex(*start), complex(*end)
        along, back = (b - a) / abs(b - a), (points[k - 1] - a) / abs(points[k - 1] - a)
        half = (cmath.phase(back / along) * inward.imag) % math.tau / 2
        reach = 1.3 * radius / max(0.25, math.sin(min(half, math.pi / 2)))
        corner = a + along * cmath.rect(reach, half * inward.imag)
        side = (a + b) / 2 + along * inward * 1.2 * radius
        yield Shape([disc((corner.real, corner.imag), radius)], ink)
        yield Text((corner.real, corner.imag), str(k), legible_on(ink), 12, True)
        yield Text((side.real, side.imag), str(k), ink, 14, True)
    shape = shapely.Polygon(corners)
    middle = shape.centroid if shape.contains(shape.centroid) else shape.representative_point()
    yield Text((middle.x, middle.y), label, mixed(ink, fill, 0.1), 12)
