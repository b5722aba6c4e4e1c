"""Parts laid on as few sheets as can be found.

A part is taken as its rectangle, which plates and cards are. Each goes in the free rectangle that it fills
most tightly, on the first sheet that has one (Jylänki's "maximal rectangles"). Several orders are tried.
"""

from __future__ import annotations

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from tansmith.model.errors import InputError
from tansmith.model.geometry import Bounds, Point, bounds_of
from tansmith.model.remarks import remark
from tansmith.printing.cut.parts import GAP, Part, fits

_TRIES = 1200  # parts in all the shuffled orders together
_NEAR = 1e-6

_Place = tuple[int, bool, Point]  # a part's number, whether it is turned, and its top left corner


@dataclass(frozen=True)
class Sheet:
    """In millimetres, with y down."""

    width: float
    height: float
    parts: tuple[Part, ...]


def nested(choices: Sequence[Sequence[Part]], bed: Point | None, kerf: float) -> list[Sheet]:
    """The first of the lists of parts that needs fewest sheets. With no bed, one sheet holds the first."""
    gap = GAP + kerf
    if bed is None:
        return [_in_rows(choices[0], 2 * gap)]
    fitting = [parts for parts in choices if all(fits(part.extent, bed) for part in parts)]
    if not fitting:
        part = next(part for part in choices[-1] if not fits(part.extent, bed))
        width, height = (math.ceil(side + 2 * GAP - _NEAR) for side in part.extent)
        raise InputError(
            remark(
                "{part} needs {width} × {height} mm with its margins, and does not fit a bed of "
                "{bed_width} × {bed_height} mm; make the set smaller",
                part=part.name,
                width=str(width),
                height=str(height),
                bed_width=f"{bed[0]:g}",
                bed_height=f"{bed[1]:g}",
            )
        )
    room = bed[0] - 2 * GAP + gap, bed[1] - 2 * GAP + gap
    packings = (
        (parts, _best([(w + gap, h + gap) for w, h in (p.extent for p in parts)], room)) for parts in fitting
    )
    parts, sheets = min(packings, key=lambda packing: len(packing[1]))
    return [
        Sheet(*bed, tuple(parts[k].at((x + GAP, y + GAP), turned) for k, turned, (x, y) in places))
        for places in sorted(map(sorted, sheets))
    ]


def _best(sizes: Sequence[Point], room: Point) -> list[list[_Place]]:
    fewest = math.ceil(sum(w * h for w, h in sizes) / (room[0] * room[1]) - _NEAR)
    best: list[list[_Place]] = []
    for order, lean in product(_orders(sizes), (0, 1, -1)):
        best = min(filter(None, [best, _packed(order, sizes, room, lean)]), key=len)
        if len(best) == fewest:
            break
    return best


def _orders(sizes: Sequence[Point]) -> Iterator[list[int]]:
    """Large parts first, by each measure of size, and then by area with some chance in it."""
    numbers, chance = range(len(sizes)), random.Random(0)
    for measure in (math.prod, max, min):
        yield sorted(numbers, key=lambda k: -measure(sizes[k]))
    for _ in range(_TRIES // len(sizes)):
        yield sorted(numbers, key=lambda k: -math.prod(sizes[k]) * (0.3 + chance.random()))


def _packed(order: Sequence[int], sizes: Sequence[Point], room: Point, lean: int) -> list[list[_Place]]:
    """A `lean` of 1 stands parts upright and -1 lays them down, so that equal ones form a grid."""
    whole: list[Bounds] = [(0, 0, *room)]
    sheets: list[list[_Place]] = []
    free: list[list[Bounds]] = []
    for k in order:
        for number, spaces in enumerate([*free, whole]):
            ways = []
            for (left, top, right, bottom), turned in product(spaces, (False, True)):
                width, height = sizes[k][:: -1 if turned else 1]
                spare = sorted([right - left - width, bottom - top - height])
                if spare[0] > -_NEAR:
                    ways.append(
                        (lean * (width - height), spare, turned, (left, top, left + width, top + height))
                    )
            if ways:
                *_, turned, box = min(ways)
                free[number : number + 1] = [_without(spaces, box)]
                sheets += [[]] * (number == len(sheets))
                sheets[number].append((k, turned, box[:2]))
                break
    return sheets


def _without(spaces: Sequence[Bounds], box: Bounds) -> list[Bounds]:
    """The largest free rectangles that are left, which may overlap."""
    left_over = set()
    for space in spaces:
        left, top, right, bottom = space
        if box[0] >= right or box[2] <= left or box[1] >= bottom or box[3] <= top:
            left_over.add(space)
            continue
        left_over |= {(left, top, box[0], bottom), (box[2], top, right, bottom)}
        left_over |= {(left, top, right, box[1]), (left, box[3], right, bottom)}
    return [
        a
        for a in sorted(left_over)
        if min(a[2] - a[0], a[3] - a[1]) > GAP
        and not any(
            a != b and b[0] <= a[0] and b[1] <= a[1] and a[2] <= b[2] and a[3] <= b[3] for b in left_over
        )
    ]


def _in_rows(parts: Sequence[Part], gap: float) -> Sheet:
    """On a sheet about half as wide again as it is high."""
    room = math.sqrt(2 * sum((part.extent[0] + gap) * (part.extent[1] + gap) for part in parts))
    laid, x, y, tallest = [], GAP, GAP, 0.0
    for part in parts:
        width, height = part.extent
        if tallest and x + width > room:
            x, y, tallest = GAP, y + tallest + gap, 0
        laid.append(part.at((x, y)))
        x, tallest = x + width + gap, max(tallest, height)
    *_, right, bottom = bounds_of(ring for part in laid for ring in part.rings)
    return Sheet(right + GAP, bottom + GAP, tuple(laid))
