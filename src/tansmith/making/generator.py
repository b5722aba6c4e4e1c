"""Random figures. They are grown in kernel/making/generator.cpp, and sifted here."""

from __future__ import annotations

import itertools
import time
from collections.abc import Generator, Sequence
from contextlib import closing
from functools import partial

from tansmith import _kernel
from tansmith.jobs.executor import ordered_map
from tansmith.making.filters import Filter, Symmetry, Where, filter_of
from tansmith.model.arrangement import Arrangement, Placement
from tansmith.model.errors import InputError, TimeLimitError
from tansmith.model.geometry import Ring
from tansmith.model.limits import DEFAULT_TIMEOUT
from tansmith.model.sets import PieceSet, SetLike, as_set

Made = tuple[int, list[Ring]]  # as the kernel gives a figure: its id, and the corners of each piece
Rules = tuple[bool, bool, bool, bool]  # flips, points, slides, grid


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
    kit_of(piece_set, rules)  # so that a set with no grid is refused now
    size = 2 if wanted else 128
    work = partial(_draws, piece_set, rules, wanted, seed % 2**64, size)
    batches = ordered_map(work, itertools.count(0, size), jobs=jobs, scheduler=scheduler)
    return _unrepeated(batches, [piece.name for piece in piece_set.pieces], count, timeout)


def kit_of(piece_set: PieceSet, rules: Rules) -> _kernel.Kit:
    kit = _kernel.Kit([piece.corners for piece in piece_set.pieces], *rules)
    if rules[-1] and not kit.pitch:
        raise InputError(f"no one square grid holds all the pieces of {piece_set.name}")
    return kit


def arrangement_of(made: Made, names: Sequence[str], y_up: bool = False) -> Arrangement:
    return Arrangement(tuple(map(Placement, names, made[1])), name=f"{made[0]:016x}", y_up=y_up)


def difficulty_of(made: Made, piece_set: PieceSet) -> float:
    from tansmith.grading.difficulty import difficulty

    arrangement = arrangement_of(made, [piece.name for piece in piece_set.pieces])
    return difficulty(arrangement.figure(), piece_set)


def _draws(
    piece_set: PieceSet, rules: Rules, wanted: Filter, seed: int, count: int, first: int
) -> list[Made]:
    found = kit_of(piece_set, rules).draw(wanted.limits, wanted.symmetric, seed, first, count)
    if wanted.difficulty is None:
        return found
    least, most = wanted.difficulty
    return [made for made in found if least <= difficulty_of(made, piece_set) <= most]


def _unrepeated(
    batches: Generator[list[Made], None, None], names: list[str], count: int | None, timeout: float | None
) -> Generator[Arrangement, None, None]:
    seen: set[int] = set()
    with closing(batches):
        waiting_since = time.monotonic()
        while len(seen) != count:
            before = len(seen)
            for made in next(batches):
                if made[0] not in seen and len(seen) != count:
                    seen.add(made[0])
                    yield arrangement_of(made, names)
            if len(seen) > before:
                waiting_since = time.monotonic()
            elif timeout is not None and time.monotonic() - waiting_since > timeout:
                found = f"found only {before:,}, then no new figure" if before else "found no figure"
                raise TimeLimitError(f"{found} in {timeout:g} s; there may be none that meets the conditions")
