"""What `cut` and `rules` share: take pieces out one at a time, and put a few back when stuck."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from tansmith.grading.gap import Gap, Move, mark_of
from tansmith.jobs.clock import Clock
from tansmith.model.arrangement import Arrangement
from tansmith.model.figure import Figure
from tansmith.model.result import Result
from tansmith.model.sets import PieceSet
from tansmith.solving.exact import fixed_pieces

PATIENCE = 100  # pieces put back before giving up

Chooser = Callable[[Gap], Iterable[Move]]


def take_out(
    figure: Figure,
    piece_set: PieceSet,
    choose: Chooser,
    stuck: str,
    *,
    flips: bool,
    placed: Arrangement | None,
    timeout: float | None,
    patience: int = PATIENCE,
) -> Result:
    """One answer from the moves that `choose` offers, best first; or `unknown`, for the cause `stuck`."""
    clock = Clock(timeout)
    seen = set()
    put_back = most = 0

    def finishes(gap: Gap) -> Iterator[Gap]:
        nonlocal put_back, most
        most = max(most, len(gap.placed))
        if not gap.unused:
            yield from () if gap.sides else (gap,)
            return
        for move in choose(gap):
            if put_back > patience or clock.expired:
                return
            rest = gap.after(move)
            position = frozenset(mark_of(Move(gap.kinds[i], ring)) for i, ring in rest.placed)
            if position not in seen and not rest.hopeless:
                seen.add(position)
                yield from finishes(rest)
                put_back += 1

    if len(figure.sides) > 2 * sum(len(piece.corners) for piece in piece_set.pieces):
        reason = "the outline has more corners than the pieces"
    elif done := next(finishes(_started(figure, piece_set, flips, placed, clock)), None):
        return Result(name=figure.name, status="exact", fit=1.0, answers=(done.arrangement(),), figure=figure)
    else:
        count = len(piece_set.pieces)
        reason = clock.excuse if clock.expired else f"stuck at {most} of {count} pieces: {stuck}"
    return Result(name=figure.name, status="unknown", reason=reason, figure=figure)


def _started(
    figure: Figure, piece_set: PieceSet, flips: bool, placed: Arrangement | None, clock: Clock
) -> Gap:
    gap = Gap.of(figure, piece_set, flips, clock)
    for piece, corners in fixed_pieces(figure, placed, piece_set, flips) if placed else ():
        gap = gap.after(Move(gap.kinds[piece], gap.in_units(corners)), piece)
    return gap
