"""Everyday words for pieces, places and corners."""

from __future__ import annotations

import math
from collections.abc import Sequence

from tansmith.grading.gap import Gap
from tansmith.model.geometry import Point
from tansmith.words import number, pgettext
from tansmith.words.everyday import noun
from tansmith.words.pieces import piece_words


def counted(count: int) -> str:
    """A small number as a word."""
    words = (
        pgettext("count", "one"),
        pgettext("count", "two"),
        pgettext("count", "three"),
        pgettext("count", "four"),
        pgettext("count", "five"),
        pgettext("count", "six"),
        pgettext("count", "seven"),
        pgettext("count", "eight"),
        pgettext("count", "nine"),
        pgettext("count", "ten"),
    )
    return words[count - 1] if 0 < count <= len(words) else number(count)


def called(gap: Gap, kind: int) -> str:
    """The next piece of a kind: the square, a large triangle, the other large triangle."""
    pieces, unused = gap.piece_set.pieces, gap.unused_of(kind)
    name = pieces[unused[0]].name
    words = noun(pieces[unused[0]])
    namesakes = sum(piece.name == name for piece in pieces)
    if namesakes == 1:
        return piece_words("" if words.startswith("piece ") else "the", words)
    if sum(pieces[i].name == name for i in gap.unused) > 1:
        return piece_words("an" if words[0] in "aeiou" else "a", words)
    return piece_words("the other" if namesakes == 2 else "the last", words)


def whereabouts(gap: Gap, points: Sequence[Point]) -> str:
    """Where the middle of some points is as the figure is drawn, by thirds of its bounding box."""
    left, low, right, high = gap.figure.bounds
    x, y = (sum(values) / len(points) for values in zip(*gap.in_figure(points), strict=True))
    across, down = (x - left) / (right - left), (y - low) / (high - low)
    down = 1 - down if gap.figure.y_up else down
    thirds = (
        (
            pgettext("place", "at the top left"),
            pgettext("place", "at the top"),
            pgettext("place", "at the top right"),
        ),
        (
            pgettext("place", "on the left"),
            pgettext("place", "in the middle"),
            pgettext("place", "on the right"),
        ),
        (
            pgettext("place", "at the bottom left"),
            pgettext("place", "at the bottom"),
            pgettext("place", "at the bottom right"),
        ),
    )
    row, column = (0 if share < 1 / 3 else 2 if share > 2 / 3 else 1 for share in (down, across))
    return thirds[row][column]


def corner(gap: Gap, at: Point, angle: float) -> dict[str, str]:
    """The blanks of "the {angle}° corner {where}"."""
    return {"angle": f"{math.degrees(angle):.0f}", "where": whereabouts(gap, [at])}
