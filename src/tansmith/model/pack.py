"""A pack: named figures in order, with their answers and grades."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from tansmith.model.arrangement import Arrangement, Placement
from tansmith.model.figure import Figure
from tansmith.model.grade import Grade
from tansmith.model.sets import PieceSet


@dataclass(frozen=True)
class Reason:
    """A fact about the bare figure that speaks for one placement of an answer."""

    placement: Placement
    kind: str
    text: str


@dataclass(frozen=True, repr=False)
class Entry:
    """One figure of a pack, in units with y down. Each answer lists the pieces in the set's order.

    With a grade it has all its answers, spots and reasons. Without, it has only the answers known so far.
    """

    figure: Figure
    answers: tuple[Arrangement, ...]
    spots: tuple[Placement, ...] = ()
    grade: Grade | None = None
    reasons: tuple[Reason, ...] = ()

    @property
    def name(self) -> str:
        return self.figure.name

    @property
    def hardness(self) -> tuple[float, float]:
        """What "easiest first" sorts by. A figure with no grade had too many answers to count."""
        return (self.grade.effort or 0, self.grade.difficulty or 0) if self.grade else (0, 0)

    def _repr_svg_(self) -> str:
        return self.figure._repr_svg_()

    def __repr__(self) -> str:
        return f"<Entry {self.name!r}>"


@dataclass(frozen=True, repr=False)
class Pack:
    """The one file behind game, book and cut file. `make_pack` makes one."""

    name: str
    pieces: PieceSet
    entries: tuple[Entry, ...]

    def __iter__(self) -> Iterator[Entry]:
        return iter(self.entries)

    def __len__(self) -> int:
        return len(self.entries)

    def __getitem__(self, index: int) -> Entry:
        return self.entries[index]

    def __repr__(self) -> str:
        return f"<Pack {self.name!r} of {len(self)} figures>"
