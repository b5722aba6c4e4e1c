"""A sheet of cards: many frames of one size, apart or ruled as a table, with a figure in each."""

from __future__ import annotations

import math

import numpy as np
import shapely
from shapely import Polygon

from tansmith.pictures.polygons import Shape, extent, is_box, polygons_in, thickness

_LEAST_CARDS = 3
_LEAST_CARD = 40**2  # square pixels
_LEEWAY = 0.25  # in area, between the near and far cards of a photo
_CLEAR = 0.7  # pixels kept clear inside a frame, whose edge is not quite straight


def by_card(blots: list[Polygon]) -> list[list[Polygon]]:
    """The blots on each card, cut free of its frame, and then all the rest. With no cards, that is all."""
    spaces = {k: _spaces(blot) for k, blot in enumerate(blots) if _may_frame(blot)}
    areas = np.array([space.area for own in spaces.values() for space in own if _may_be_card(space)])
    if len(areas) < _LEAST_CARDS:
        return [blots]
    usual = float(areas[np.argmax((abs(areas / areas[:, None] - 1) < _LEEWAY) @ np.sqrt(areas))])
    frames = {k: cards for k, own in spaces.items() if (cards := _cards(own, usual))}
    tree, taken = shapely.STRtree(blots), set(frames)
    groups, figures = [], 0
    for k, cards in frames.items():
        for card in cards:
            inner = set(tree.query(card, "contains").tolist()) - taken
            taken |= inner
            groups.append([blots[j] for j in sorted(inner)] + polygons_in(blots[k] & card.buffer(-_CLEAR)))
            figures += any(_is_figure(blot, card) for blot in groups[-1])
    if figures < max(_LEAST_CARDS, len(groups) / 2):
        return [blots]
    return [*groups, [blot for k, blot in enumerate(blots) if k not in taken]]


def _may_frame(blot: Polygon) -> bool:
    if not blot.interiors:
        return False
    whole = Polygon(blot.exterior)
    return whole.area > _LEAST_CARD and blot.area < 0.6 * whole.area and is_box(whole)


def _may_be_card(space: Shape) -> bool:
    return space.area > _LEAST_CARD and is_box(space)


def _spaces(frame: Polygon) -> list[Shape]:
    """All that it goes round, and then each space between its lines if there are several."""
    hulls = list(shapely.convex_hull(list(frame.interiors)))
    whole = shapely.GeometryCollection(hulls).convex_hull
    return [whole, *(hull for hull in hulls if _LEAST_CARD / 10 < hull.area < 0.9 * whole.area)]


def _cards(spaces: list[Shape], usual: float) -> list[Shape]:
    def is_card(space: Shape) -> bool:
        return abs(space.area / usual - 1) < _LEEWAY and is_box(space)

    whole, *cells = spaces
    if is_card(whole):
        return [whole]
    cards = [cell for cell in cells if is_card(cell)]
    # A figure that reaches right across its card cuts the space in two.
    halves = [cell for cell in cells if usual / 30 < cell.area < usual and cell not in cards]
    if cards and halves:
        for a, b in shapely.STRtree(halves).query(halves, "dwithin", math.sqrt(usual) / 2).T.tolist():
            joined = (halves[a] | halves[b]).convex_hull
            if abs(joined.area / usual - 1) < 0.05 and is_box(joined) and not any(joined.intersects(cards)):
                cards.append(joined)
    return cards if sum(card.area for card in cards) > 0.6 * whole.area else []


def _is_figure(blot: Polygon, card: Shape) -> bool:
    """And not a numeral, nor the seams of a square that is drawn in lines."""
    solid = thickness(blot) > extent(card) / 40
    return extent(blot) > extent(card) / 4 and (solid or blot.distance(card.boundary) > 2 * _CLEAR)
