"""Answers as TikZ pictures, in exact numbers where they have them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from tansmith.drawing.panels import piece_colours
from tansmith.drawing.themes import Theme, rgb
from tansmith.model.geometry import signed_area, unit_of
from tansmith.model.result import Result
from tansmith.model.sets import PieceSet
from tansmith.model.surd import Surd
from tansmith.proving.surds import Surds

_LARGEST, _SMALLEST = 16000, 0.01  # TeX's numbers end at 16384, and have five decimals


def tikz_text(result: Result, surds: Surds, theme: Theme, pieces: PieceSet) -> str:
    """A picture for each answer, to \\input in a document that uses the package tikz. A unit is 1 cm."""
    return "".join(f"{line}\n" for line in _pictures(result, surds, theme, pieces))


def _pictures(result: Result, surds: Surds, theme: Theme, pieces: PieceSet) -> Iterator[str]:
    yield _comment(f"{result.name}: {surds.reason}" if surds.reason else result.name)
    for number, answer in enumerate(result.answers):
        rings: Sequence[Sequence[tuple[Surd | float, Surd | float]]] = [p.corners for p in answer]
        if surds.answers:
            rings = surds.answers[number]
        plain = [[(float(x), float(y)) for x, y in ring] for ring in rings]
        unit = unit_of(sum(abs(signed_area(ring)) for ring in plain))
        if unit < _SMALLEST or max(abs(x) for ring in plain for corner in ring for x in corner) > _LARGEST:
            yield _comment("The numbers are out of TeX's range, so these are decimals, in units.")
            x0, y0 = plain[0][0]
            rings, unit = [tuple(((x - x0) / unit, (y - y0) / unit) for x, y in ring) for ring in plain], 1
        down = "" if answer.y_up else "-"
        yield rf"\begin{{tikzpicture}}[x={1 / unit:.6f}cm, y={down}{1 / unit:.6f}cm, line join=round]"
        for ring, label, colour in zip(
            rings, answer.labels, piece_colours(answer, theme, pieces), strict=True
        ):
            fill = "rgb,255:red,{};green,{};blue,{}".format(*rgb(colour))
            path = " -- ".join(f"({_number(x)}, {_number(y)})" for x, y in ring)
            yield rf"  \draw[fill={{{fill}}}] {path} -- cycle; {_comment(label)}"
        yield r"\end{tikzpicture}"


def _number(value: Surd | float) -> str:
    if isinstance(value, float):
        return f"{value:.5f}"
    text = re.sub(r"(?<=\d)√", "*√", str(value)).replace("√2", "sqrt(2)")
    return f"{{{text}}}" if value.b else text


def _comment(words: str) -> str:
    """Users' words stay text: TeX would read ^^M as the end of the line."""
    return "% " + "".join(c if c.isprintable() and c != "^" else " " for c in words)
