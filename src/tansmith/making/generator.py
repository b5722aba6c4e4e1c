"""Random figures. They are grown in kernel/making/generator.cpp, and sifted here.

A figure leaves the kernel as its line of JSON, which is quicker to make, to send and to print than objects.
"""

from __future__ import annotations

import itertools
import json
from collections.abc import Collection, Generator, Sequence
from contextlib import closing
from functools import partial
from typing import TypedDict

from tansmith import _kernel
from tansmith.jobs.clock import Clock
from tansmith.jobs.executor import cores, ordered_map
from tansmith.making.filters import Filter, Symmetry, Where, filter_of
from tansmith.model.arrangement import Arrangement, Placement
from tansmith.model.errors import InputError, TimeLimitError
from tansmith.model.geometry import Ring
from tansmith.model.limits import DEFAULT_TIMEOUT
from tansmith.model.remarks import remark
from tansmith.model.sets import PieceSet, SetLike, as_set

Made = tuple[int, list[Ring]]  # as the kernel gives a figure: its id, and the corners of each piece
Rules = tuple[bool, bool, bool, bool]  # flips, points, slides, grid
_Batch = list[tuple[int, str]]  # the id and the line of each figure


class _Line(TypedDict):
    id: str
    pieces: tuple[Placement, ...]


def generate(
    count: int | None = None,
    *,
    seed: int = 0,
    pieces: SetLike = "tangram",
    where: Where = (),
    symmetry: Symmetry | None = None,
    holes: bool = True,
    points: bool = False,
    slides: bool = False,
    grid: bool = False,
    flips: bool = True,
    timeout: float | None = DEFAULT_TIMEOUT,
    jobs: int | None = 1,
    scheduler: str | None = None,
) -> Generator[Arrangement, None, None]:
    """Random arrangements, one at a time and without end unless `count` is given. Each is named by its id.

    No figure comes twice, and a seed always gives the same ones in the same order. After `timeout` seconds
    with no new figure it raises TimeLimitError.
    """
    if count is not None and count < 0:
        raise InputError(f"the number of figures cannot be {count}")
    piece_set, rules = as_set(pieces), (flips, points, slides, grid)
    wanted = filter_of(where, holes, symmetry, piece_set)
    batches = generate_lines(count, seed, piece_set, rules, wanted, timeout, jobs, scheduler)
    return (arrangement_in(line) for lines in batches for line in lines)


def generate_lines(
    count: int | None,
    seed: int,
    piece_set: PieceSet,
    rules: Rules,
    wanted: Filter,
    timeout: float | None,
    jobs: int | None,
    scheduler: str | None,
) -> Generator[list[str], None, None]:
    """The figures of `generate` as lines of JSON, in batches of those that were found together."""
    kit_of(piece_set, rules)  # so that a set with no grid is refused now
    threads = 1
    if not wanted and scheduler is None and (jobs is None or jobs > 1):
        threads, jobs = min(jobs or cores(), cores()), 1  # thousands are made before a process could start
    size = 2 if wanted else 128 * threads
    work = partial(_draws, piece_set, rules, wanted, seed % 2**64, size, threads)
    batches = ordered_map(work, itertools.count(0, size), jobs=jobs, scheduler=scheduler)
    return _unrepeated(batches, count, timeout)


def arrangement_in(line: str) -> Arrangement:
    import msgspec

    read = msgspec.json.decode(line, type=_Line)
    return Arrangement(read["pieces"], name=read["id"])


def kit_of(piece_set: PieceSet, rules: Rules) -> _kernel.Kit:
    kit = _kernel.Kit([piece.corners for piece in piece_set.pieces], *rules)
    if rules[-1] and not kit.pitch:
        raise InputError(remark("no one square grid holds all the pieces of {name}", name=piece_set.name))
    return kit


def arrangement_of(made: Made, names: Sequence[str], y_up: bool = False) -> Arrangement:
    return Arrangement(tuple(map(Placement, names, made[1])), name=f"{made[0]:016x}", y_up=y_up)


def numbers_of(arrangement: Arrangement, names: Collection[str], piece_set: PieceSet) -> dict[str, float]:
    """Those numbers of its grade."""
    from tansmith.grading.difficulty import graded_numbers

    return graded_numbers(arrangement.figure(), names, piece_set)


def _draws(
    piece_set: PieceSet, rules: Rules, wanted: Filter, seed: int, count: int, threads: int, first: int
) -> _Batch:
    names = [json.dumps(piece.name) for piece in piece_set.pieces]
    found = kit_of(piece_set, rules).draw(names, wanted.limits, wanted.symmetric, seed, first, count, threads)
    if not wanted.graded:
        return found
    asked = [name for name, _, _ in wanted.graded]
    return [
        one for one in found if not wanted.shortfall(numbers_of(arrangement_in(one[1]), asked, piece_set))
    ]


def _unrepeated(
    batches: Generator[_Batch, None, None], count: int | None, timeout: float | None
) -> Generator[list[str], None, None]:
    seen: set[int] = set()
    with closing(batches):
        clock = Clock(timeout)
        while len(seen) != count:
            fresh = []
            for figure_id, line in next(batches):
                if figure_id not in seen and len(seen) != count:
                    seen.add(figure_id)
                    fresh.append(line)
            if fresh:
                yield fresh
                clock = Clock(timeout)
            elif clock.expired:
                found = f"found only {len(seen):,}, then no new figure" if seen else "found no figure"
                raise TimeLimitError(f"{found} in {timeout:g} s; there may be none that meets the conditions")
