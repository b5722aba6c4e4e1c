"""Finding a small tree of cases.

Any convex corner will do at a branch, so a proof is found by always taking the one that looks best. It is
then grown again with care: at each branch, several corners are played out in that way, and the one that
gives the fewest cases is kept. That goes on for an amount of work that the first tree's size fixes.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, takewhile

from tansmith.proving.position import Ending, Move, Opening, Position, shape_of, sides_of

Dead = dict[int, str]  # the shapes of the cases that have failed so far, and their names

_LOOKED_AT = 5  # corners at a branch, of those with the fewest moves
_MOST_EFFORT = 3000  # positions that are looked at to shorten a tree


class AnsweredError(Exception):
    """A proof that the figure is impossible met an answer."""


@dataclass(frozen=True)
class Case:
    """One of `ending`, `opening` and `same_as` says how it goes on. With none, it is an answer."""

    name: str  # such as 2.1; the whole figure has none
    moves: tuple[Move, ...]  # that led here
    position: Position
    ending: Ending | None = None
    opening: Opening | None = None
    cases: tuple[Case, ...] = ()
    same_as: str | None = None

    def __iter__(self) -> Iterator[Case]:
        """This case and all below it, in the order that they are told."""
        yield self
        for case in self.cases:
            yield from case

    @cached_property
    def answers(self) -> int:
        return sum(case.answers for case in self.cases) if self.position.walls else 1

    @cached_property
    def size(self) -> int:
        return 1 + sum(case.size for case in self.cases)

    def distinct(self) -> int:
        answers = (case.moves for case in self if not case.position.walls)
        seams = ([side for move in moves for side in sides_of(move.ring)] for moves in answers)
        return len({shape_of(sides, self.position.walls, True) for sides in seams})


def tree_of(start: Position, counting: bool, shorten: Callable[[], bool]) -> Case:
    """`shorten` says whether there is still time to look for a shorter tree than the first."""
    grower = _Grower(counting, shorten)
    first = grower.grown(Case("", (), start), {}, False)
    grower.most = len(grower.next) + min(_MOST_EFFORT, first.size**2 // 8)
    return min(first, grower.grown(Case("", (), start), {}, True), key=lambda tree: tree.size)


class _Grower:
    def __init__(self, counting: bool, shorten: Callable[[], bool]) -> None:
        self.counting, self.shorten, self.most = counting, shorten, 0
        self.known: dict[object, Position] = {}
        self.next: dict[tuple[Position, Move], Position] = {}

    def eager(self) -> bool:
        return len(self.next) < self.most and self.shorten()

    def after(self, position: Position, move: Move) -> Position:
        if (position, move) not in self.next:
            new = position.after(move)
            self.next[position, move] = self.known.setdefault(new.key, new)
        return self.next[position, move]

    def grown(self, case: Case, dead: Dead, careful: bool) -> Case:
        """The case with all that lies below it."""
        position = case.position
        position.stock.tick()
        if not position.walls and not self.counting:
            raise AnsweredError
        if not position.walls or position.ending:
            return replace(case, ending=position.ending)
        if position.ends_at_once:
            return replace(case, opening=position.openings[0])
        if position.shape in dead:
            return replace(case, same_as=dead[position.shape])
        careful, most = careful and self.eager(), 2 * len(position.openings[0].moves)
        openings = (
            position.openings
            if careful
            else [one for one in position.openings[:_LOOKED_AT] if len(one.moves) < most]
        )
        best, *others = sorted(openings, key=lambda opening: self.guess(position, opening, dead))
        if careful:
            tried = chain([best], takewhile(lambda _: self.eager(), others))
            best = min(tried, key=lambda opening: self.branched(case, opening, dict(dead), False).size)
        return self.branched(case, best, dead, careful)

    def branched(self, case: Case, opening: Opening, dead: Dead, careful: bool) -> Case:
        nexts = [(move, self.after(case.position, move)) for move in opening.moves]
        nexts.sort(key=lambda pair: not pair[1].ends_at_once)
        cases = tuple(
            self.grown(
                Case(f"{case.name}.{number}".lstrip("."), (*case.moves, move), position), dead, careful
            )
            for number, (move, position) in enumerate(nexts, 1)
        )
        case = replace(case, opening=opening, cases=cases)
        if not case.answers:
            dead[case.position.shape] = case.name
        return case

    def guess(self, position: Position, opening: Opening, dead: Dead) -> float:
        """A case that is no plain contradiction and no repeat goes on for longer, the more is left."""
        nexts = (self.after(position, move) for move in opening.moves)
        rests = {one.shape: len(one.left) for one in nexts if not one.ending and one.shape not in dead}
        return len(opening.moves) + sum(rests.values())
