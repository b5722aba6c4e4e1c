"""What books and worksheets put on a page: a figure with some of its pieces, and the words under it."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from tansmith.drawing.lettering import Lettering
from tansmith.files import library
from tansmith.files.shipped import is_built_in, shown_name
from tansmith.model.arrangement import Arrangement
from tansmith.model.errors import InputError
from tansmith.model.figure import Figure
from tansmith.model.geometry import Bounds, Point, sides_of
from tansmith.model.pack import Entry, Pack
from tansmith.model.remarks import remark
from tansmith.model.sets import PieceSet
from tansmith.printing.real_size import RealSet
from tansmith.words import ENGLISH, _, capital, language, named, ngettext

HINTS = ("none", "piece", "seams")
MOST_PER_PAGE = 30


@dataclass(frozen=True)
class Drawing:
    """A figure, and those of its pieces that are to be shown."""

    figure: Figure
    pieces: Arrangement = Arrangement(())  # noqa: RUF009 (it is frozen)
    look: Literal["puzzle", "colours", "lines"] = "puzzle"
    shaded: frozenset[int] = frozenset()  # the places of pieces that are filled, among lines

    def moved(self, *, turn: float = 0, scale: float = 1, shift: Point = (0, 0)) -> Drawing:
        return replace(
            self,
            figure=self.figure.moved(turn=turn, scale=scale, shift=shift),
            pieces=self.pieces.moved(turn=turn, scale=scale, shift=shift),
        )

    def lying(self) -> Drawing:
        """Turned to rest on its longest side."""
        (ax, ay), (bx, by) = max(sides_of(self.figure.rings[0]), key=lambda side: round(math.dist(*side), 6))
        return self.moved(turn=180 - math.degrees(math.atan2(by - ay, bx - ax)))

    @cached_property
    def extent(self) -> Point:
        left, top, right, bottom = self.figure.bounds
        return right - left, bottom - top

    def scale_for(self, box: Bounds) -> float:
        return min((box[2] - box[0]) / self.extent[0], (box[3] - box[1]) / self.extent[1])

    def centred(self, box: Bounds, scale: float = 1) -> Drawing:
        left, top, right, bottom = self.figure.bounds
        shift = (box[0] + box[2] - (left + right) * scale) / 2, (box[1] + box[3] - (top + bottom) * scale) / 2
        return self.moved(scale=scale, shift=shift)

    def fitted(self, box: Bounds) -> Drawing:
        return self.centred(box, self.scale_for(box))


@dataclass(frozen=True)
class Item:
    caption: str
    drawing: Drawing
    level: int | None = None
    note: str = ""


def coloured(pieces: Arrangement) -> Drawing:
    return Drawing(pieces.figure(), pieces, "colours")


def puzzle_items(entries: Iterable[Entry], hint: str, first: int = 1) -> list[Item]:
    items = []
    for number, entry in enumerate(entries, first):
        answer = entry.answers[0].placements
        largest = max(answer, key=lambda piece: round(piece.area, 3))
        shown = Arrangement({"none": (), "piece": (largest,), "seams": answer}[hint])
        level = entry.grade.level if entry.grade else None
        items.append(Item(caption(number, entry), Drawing(entry.figure, shown), level))
    return items


def answer_items(entries: Iterable[Entry]) -> list[Item]:
    return [
        Item(caption(number, entry), Drawing(entry.figure, entry.answers[0], "colours"), note=_ways(entry))
        for number, entry in enumerate(entries, 1)
    ]


def template(piece_set: PieceSet, real: RealSet, entries: Sequence[Entry]) -> Drawing:
    """The set to cut out. Pieces that lie together take fewer cuts, but must not answer a puzzle."""
    asked = real.pieces.figure().id in {entry.figure.id for entry in entries}
    pieces = piece_set.laid_out().moved(scale=real.unit / piece_set.unit) if asked else real.pieces
    return Drawing(pieces.figure(), pieces, "lines")


def caption(number: int, entry: Entry) -> str:
    # A figure with no name is called by its id, or by its place in the pack, which is not its number here.
    if re.fullmatch(r"[0-9a-f]{16}|figure( \d+)?|", entry.name):
        return str(number)
    return f"{number}. {shown_name(entry.figure)}"


def title_of(pack: Pack) -> str:
    if language() == ENGLISH or not all(is_built_in(entry.figure.id, entry.name) for entry in pack):
        return pack.name
    tag = pack.name.lower()
    return capital(named("tag", tag)) if tag in library.tags() else named("pack", pack.name)


def check_choice(what: str, given: str, choices: Sequence[str]) -> None:
    if given not in choices:
        raise InputError(f"the {what} must be one of {', '.join(choices)}, not {given!r}")


def check_figures(pack: Pack, per_page: int | None) -> None:
    if per_page is not None and not 1 <= per_page <= MOST_PER_PAGE:
        raise InputError(
            remark(
                "a page holds from 1 to {most} figures, not {given}", most=MOST_PER_PAGE, given=str(per_page)
            )
        )
    if not pack.entries:
        raise InputError(remark("there are no figures to print"))


def unprintable(lettering: Lettering, texts: Iterable[str]) -> tuple[str, ...]:
    """A warning for each text with characters that no font has."""
    lines = []
    for text in dict.fromkeys(texts):
        if missing := lettering.missing(text):
            listed = ", ".join(f"{c} (U+{ord(c):04X})" for c in missing[:5]) + "…" * (len(missing) > 5)
            lines.append(
                remark(
                    "no font has a glyph for {characters} in {text}, so its code is printed; give a font "
                    "with --font",
                    characters=listed,
                    text=repr(text[:60]),
                )
            )
    return tuple(lines)


def _ways(entry: Entry) -> str:
    if not (count := entry.grade and entry.grade.answers):
        return ""
    return _("the only answer") if count == 1 else ngettext("one of {n} answer", "one of {n} answers", count)
