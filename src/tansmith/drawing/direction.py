"""The order of a line that mixes scripts running rightwards and leftwards: Unicode's rules, in brief."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from itertools import groupby
from typing import TypeVar

T = TypeVar("T")


def levels_of(text: str) -> list[int]:
    """For each character, how deep it lies in changes of direction. Odd levels run leftwards."""
    kinds = [unicodedata.bidirectional(c).replace("AL", "R").replace("AN", "EN") for c in text]
    if "R" not in kinds:
        return [0] * len(text)
    base = last = next(kind for kind in kinds if kind in ("L", "R"))
    sides: list[str] = []  # the direction of each letter, and of the letter before each number
    for i, kind in enumerate(kinds):
        if kind == "NSM" and i:
            kind = kinds[i] = kinds[i - 1]
        elif kind in ("CS", "ES") and kinds[i - 1 : i] == kinds[i + 1 : i + 2] == ["EN"]:
            kind = kinds[i] = "EN"
        last = kind if kind in ("L", "R") else last
        sides.append(last if kind in ("L", "R", "EN") else "")
    levels, opened = [], []
    for i, (character, side) in enumerate(zip(text, sides, strict=True)):
        if not side:
            before, after = (next(filter(None, near), base) for near in (sides[:i][::-1], sides[i:]))
            side = before if before == after else base
            if character in "([{":
                opened.append(side)
            elif character in ")]}" and opened:
                side = opened.pop()
        levels.append(2 if side == "R" and kinds[i] == "EN" else 1 if side == "R" else 2 * (base == "R"))
    return levels


def left_to_right(runs: Sequence[tuple[int, T]]) -> list[tuple[int, T]]:
    """Runs with their levels, from the order of reading into the order on the page."""
    ordered = list(runs)
    for least in (2, 1):
        groups = groupby(ordered, lambda run: run[0] >= least)  # noqa: B023 (it is used up at once)
        ordered = [run for deep, group in groups for run in list(group)[:: -1 if deep else 1]]
    return ordered
