"""Conditions on measures (`corners <= 12`) and weights of them (`hull_share=2`), as people type them."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

from tansmith.making.builder import number
from tansmith.making.measures import COUNTS, MEASURES
from tansmith.model.errors import InputError
from tansmith.model.grade import LEVELS
from tansmith.model.sets import PieceSet

Symmetry = Literal["mirror", "turn", "any"]
Where = str | Iterable[str]
GRADES = ("answers", "distinct", "difficulty", "effort", "level")  # for which a figure must be solved

_WHOLE = COUNTS | {"answers", "distinct", "level"}
_SLACK = 1e-7  # so that hull_share=1 is met in spite of rounding
_SIGN = r"\s*(<=|>=|==|<|>|=)\s*"
_NAME = r"([a-z][a-z_ -]*?)"
_REVERSED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "=", "==": "="}
_SYMMETRIES = {None: (), "any": (), "mirror": ("mirrors>=1",), "turn": ("turns>=2",)}


@dataclass(frozen=True)
class Filter:
    """What a figure must be like."""

    limits: tuple[tuple[int, float, float], ...]  # the number of a measure, its least and its most
    symmetric: bool
    graded: tuple[tuple[str, float, float], ...]  # likewise, by name

    def __bool__(self) -> bool:
        return bool(self.limits or self.symmetric or self.graded)

    def shortfall(self, grade: Mapping[str, float]) -> float:
        """How far those numbers of a figure's grade are from what is wanted; 0 if they will do."""
        return sum(max(0, least - grade[name], grade[name] - most) for name, least, most in self.graded)


def filter_of(where: Where, holes: bool, symmetry: Symmetry | None, piece_set: PieceSet) -> Filter:
    """Conditions that plainly nothing can meet are refused here."""
    if symmetry not in _SYMMETRIES:
        raise InputError(f"the symmetry must be mirror, turn or any, not {symmetry!r}")
    conditions = [*_items(where), *_SYMMETRIES[symmetry], *(() if holes else ("holes=0",))]
    ranges: dict[str, tuple[float, float]] = {}
    for condition in conditions:
        for name, sign, value in _comparisons(condition):
            lowest, highest = _possible(name, piece_set)
            least, most = ranges.get(name, (lowest - _SLACK, highest + _SLACK))
            step = 3 * _SLACK * (sign in ("<", ">"))
            least = least if sign.startswith("<") else max(least, value - _SLACK + step)
            most = most if sign.startswith(">") else min(most, value + _SLACK - step)
            if name in _WHOLE:
                least, most = math.ceil(least), most if math.isinf(most) else math.floor(most)
            if least > most:
                span = f"at least {lowest:g}" if math.isinf(highest) else f"from {lowest:g} to {highest:g}"
                whole = "a whole number, " if name in _WHOLE else ""
                why = (
                    f" and the other conditions on {name}" if name in ranges else f": {name} is {whole}{span}"
                )
                raise InputError(f"no figure can meet {condition}{why}")
            ranges[name] = least, most
    graded = tuple((name, *ranges.pop(name)) for name in GRADES if name in ranges)
    limits = sorted((MEASURES.index(name), least, most) for name, (least, most) in ranges.items())
    return Filter(tuple(limits), symmetry == "any", graded)


def weights_of(mix: Where | Mapping[str, float]) -> dict[str, float]:
    """Weights from a mapping, or from words such as `hull_share=2, corners=-0.1`. A bare name weighs 1."""
    items: list[tuple[str, object]] = []
    if isinstance(mix, Mapping):
        items += mix.items()
    else:
        for item in _items(mix):
            name, equals, weight = item.partition("=")
            items.append((name, number(weight.strip()) if equals else 1))
    weights: dict[str, float] = {}
    for word, value in items:
        name = _measure_named(word)
        if not isinstance(value, int | float) or not abs(value) < 1e100:
            raise InputError(f"the weight of {name} must be a number, as in {name}=-0.5")
        weights[name] = weights.get(name, 0) + value
    return {name: weight for name, weight in weights.items() if weight}


def _items(words: Where) -> list[str]:
    text = words if isinstance(words, str) else ";".join(words)
    plain = text.casefold().replace("≤", "<=").replace("≥", ">=").replace("−", "-")
    # A comma between digits is left in, to be refused: it may be a decimal comma.
    return [item.strip() for item in re.split(r";|,(?!\d+(?:$|[,;\s]*[a-z]))|\band\b", plain) if item.strip()]


def _comparisons(condition: str) -> list[tuple[str, str, float]]:
    if found := re.fullmatch(rf"{_NAME}\s*=\s*(\S+?)\s*\.\.\s*(\S+)", condition):
        word, parts = found[1], [(">=", found[2]), ("<=", found[3])]
    elif found := re.fullmatch(rf"(?:([-+\d.]\S*?){_SIGN})?{_NAME}(?:{_SIGN}(\S+))?", condition):
        word, parts = found[3], [(_REVERSED.get(found[2], ""), found[1]), (found[4], found[5])]
    else:
        word, parts = "", []
    values = [(sign, number(text)) for sign, text in parts if sign]
    if not values or any(value is None for _, value in values):
        raise InputError(f"cannot understand the condition {condition!r}; write corners<=12 or width=2.5..4")
    return [(_measure_named(word), sign, value or 0) for sign, value in values]


def _measure_named(word: str) -> str:
    name, names = re.sub(r"[ -]+", "_", word.strip().casefold()), (*MEASURES, *GRADES)
    if name not in names:
        close = [other for other in names if name and other.startswith(name)] or get_close_matches(
            name, names
        )
        hint = f"did you mean {close[0]}?" if close else f"choose from {', '.join(names)}"
        raise InputError(f"no measure is called {word.strip()!r}; {hint}")
    return name


def _possible(name: str, piece_set: PieceSet) -> tuple[float, float]:
    if name.endswith("_share"):
        return 0, 1
    # Where a corner touches a side, the outline gains no corner, so it has no more than the pieces have.
    most_corners = sum(len(piece.corners) for piece in piece_set.pieces)
    known = {"corners": (3, most_corners), "parts": (1, len(piece_set.pieces))}
    known |= {"difficulty": (0, 10), "level": (1, len(LEVELS))}
    return known.get(name, (1 if name in ("turns", "answers", "distinct") else 0, math.inf))
