"""Results of solving, in words and pictures for a person."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

from tansmith.cli._output import complain, plural, say
from tansmith.drawing.themes import ThemeLike
from tansmith.model.geometry import place_name
from tansmith.model.result import Result, Status
from tansmith.words import _, decimal, ngettext

if TYPE_CHECKING:
    from tansmith.proving.surds import Surds

_MOST_DRAWN = 12  # answers to one figure


def exit_status(status: Status) -> int:
    return {"exact": 0, "fitted": 0, "error": 2}.get(status, 1)


def answers_counted(count: int) -> str:
    return ngettext("{n} answer", "{n} answers", count)


def with_fit(heading: str, status: Status, fit: float | None) -> str:
    if status != "fitted":
        return heading
    return _("{heading} (fitted, {percent}% match)", heading=heading, percent=decimal(100 * (fit or 0)))


def tell(result: Result, *, draw: bool, corners: bool, theme: ThemeLike = "classic") -> None:
    if result.status == "error":
        complain(result.reason or result.name)
        return
    say(f"{result.name}: {_verdict(result)}")
    shown = result.answers or ((result.closest,) if result.closest else ())
    if draw and shown:
        from tansmith.drawing.terminal import show

        show(list(shown[:_MOST_DRAWN]), theme=theme)
        if len(shown) > _MOST_DRAWN:
            say(f"  and {len(shown) - _MOST_DRAWN:,} more: -o FILE or --json gives them all")
    elif corners and result.figure:
        for number, answer in enumerate(result.answers, 1):
            if len(result.answers) > 1:
                say(f"  answer {number}")
            width = max(map(len, answer.labels))
            for label, piece in zip(answer.labels, answer, strict=True):
                say(
                    f"    {label:<{width}}  "
                    + " ".join(place_name(c, result.figure.unit) for c in piece.corners)
                )


def tell_surds(result: Result, surds: Surds) -> None:
    def listed(ring: Iterable[tuple[object, object]]) -> str:
        text = " ".join(f"({x}, {y})" for x, y in ring)
        return text if "utf" in (sys.stdout.encoding or "utf").lower() else text.replace("√2", "sqrt(2)")

    if surds.reason:
        say(f"  {'note' if surds.answers else 'no exact numbers'}: {surds.reason}")
    for ring in surds.outline:
        say(f"  outline  {listed(ring)}")
    for number, (answer, rings) in enumerate(zip(result.answers, surds.answers, strict=False), 1):
        say(f"  answer {number}, checked exactly")
        for label, ring in zip(answer.labels, rings, strict=True):
            say(f"    {label:<{max(map(len, answer.labels))}}  {listed(ring)}")


def _verdict(result: Result) -> str:
    words: str = result.status
    if result.status == "fitted":
        words += f", {result.fit:.1%} match"
    if result.count and result.distinct:
        words += f", {plural(result.count, 'answer')} ({result.distinct:,} distinct)"
    if result.reason:
        words += f": {result.reason}"
    if result.closest and "closest" not in (result.reason or ""):
        words += f"; the closest try matches {result.closest_fit:.1%}"
    return words
