"""Everyday words for pieces, places and corners."""

from __future__ import annotations

import math
from collections.abc import Sequence

from tansmith.grading.gap import Gap
from tansmith.model.geometry import Point
from tansmith.words.everyday import noun

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"


def called(gap: Gap, kind: int) -> str:
    """The next piece of a kind: the square, a large triangle, the other large triangle."""
    pieces, unused = gap.piece_set.pieces, gap.unused_of(kind)
    name = pieces[unused[0]].name
    words = noun(pieces[unused[0]])
    namesakes = sum(piece.name == name for piece in pieces)
    if namesakes == 1:
        return words if words.startswith("piece ") else f"the {words}"
    if sum(pieces[i].name == name for i in gap.unused) > 1:
        return f"{'an' if words[0] in 'aeiou' else 'a'} {words}"
    return f"the {'other' if namesakes == 2 else 'last'} {words}"


def whereabouts(gap: Gap, points: Sequence[Point]) -> str:
    """Where the middle of some points is as the figure is drawn, by thirds of its bounding box."""
    left, low, right, high = gap.figure.bounds
    x, y = (sum(values) / len(points) for values in zip(*gap.in_figure(points), strict=True))
    across, down = (x - left) / (right - left), (y - low) / (high - low)
    down = 1 - down if gap.figure.y_up else down
    row = "top" if down < 1 / 3 else "bottom" if down > 2 / 3 else ""
    column = "left" if across < 1 / 3 else "right" if across > 2 / 3 else ""
    if row:
        return f"at the {row} {column}".rstrip()
    return f"on the {column}" if column else "in the middle"


def corner(gap: Gap, at: Point, angle: float) -> str:
    """Such as: the 45° corner at the top left."""
    return f"the {math.degrees(angle):.0f}° corner {whereabouts(gap, [at])}"
