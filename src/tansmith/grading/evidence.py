"""True things to say for a move. Each is a fact of geometry about the gap, whatever answers there are."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from tansmith.grading.gap import Gap, Move, Opening
from tansmith.grading.rules import RULES, Match, matches
from tansmith.grading.spots import Survey
from tansmith.grading.wording import called, corner, number
from tansmith.jobs.clock import Clock
from tansmith.model.geometry import Ring
from tansmith.model.pack import Reason
from tansmith.words.everyday import sentence

# Strongest first. The two that begin with "only" prove by themselves that a move is forced.
KINDS = ("outlined", "only-place", "only-fit", *list(RULES)[1:], "fits")


@dataclass(frozen=True)
class Evidence:
    move: Move
    kind: str
    text: str
    order: tuple[float, ...]  # least for the strongest
    opening: Opening | None = None  # the corner that the text speaks of


def reasons_of(found: Survey, clock: Clock) -> tuple[Reason, ...]:
    """For each placement of an answer, the strongest fact about the bare figure; the strongest first."""
    gap = Gap.of(found.figure, found.piece_set, found.flips, clock)
    moves = moves_of(found, gap)
    evidence = evidence_for(gap, moves[: found.table.used], moves)
    ranked = sorted(zip(evidence, found.spots, strict=False), key=lambda pair: pair[0].order)
    return tuple(Reason(spot, best.kind, best.text) for best, spot in ranked)


def moves_of(found: Survey, gap: Gap) -> list[Move]:
    """The spots as moves."""
    kinds = gap.kinds
    return [Move(kinds[piece], gap.in_units(corners)) for piece, corners in found.table.placements()]


def evidence_for(gap: Gap, moves: Sequence[Move], free: Sequence[Move]) -> list[Evidence]:
    """The strongest evidence for each of some moves that lead to answers. `free` are all the free spots."""
    confined = {
        kind
        for kind in {move.kind for move in moves}
        if _confined(gap, kind, [spot.corners for spot in free if spot.kind == kind])
    }
    narrow = [opening for opening in gap.openings if len(opening.fits) == 1]
    return [_strongest(gap, match, match.move.kind in confined, narrow) for match in matches(gap, moves)]


def _confined(gap: Gap, kind: int, places: list[Ring]) -> bool:
    # Spots alone would not do: a piece may have room where it lines up with nothing.
    return len(places) == len(gap.unused_of(kind)) and gap.region.has_room_only_in(
        kind, places, gap.clock.left
    )


def _strongest(gap: Gap, match: Match, confined: bool, narrow: list[Opening]) -> Evidence:
    move, kind = match.move, match.rule or "fits"
    piece = called(gap, move.kind)
    own = [opening for opening in narrow if opening.fits[0].same_as(move)]
    # Where it is the only fit along both sides of a corner, no side needs pointing out.
    both = [one for one, other in pairwise(own) if one.at == other.at]
    opening = next(iter(both or own), None)
    if kind != "outlined" and confined:
        count = len(gap.unused_of(move.kind))
        kind, opening = "only-place", None
        words = f"only one place is wide enough for {piece}"
        if count > 1:
            many = number(count)
            words = f"only {many} places are wide enough for {piece}, and there are {many} to place"
    elif kind != "outlined" and opening:
        kind, place = "only-fit", corner(gap, opening.at, opening.angle)
        words = f"only {piece} fits {place}, and only this way round"
        if not both:
            words = f"along one side of {place} only {piece} fits, and only this way round"
    else:
        words, opening = _bounded(gap, match, piece), None
    return Evidence(move, kind, sentence(words), (KINDS.index(kind), -match.area, -match.contact), opening)


def _bounded(gap: Gap, match: Match, piece: str) -> str:
    outline = "the edge of the gap" if gap.placed else "the outline"
    whole = "the gap" if gap.placed else "the outline"
    others = f"{number(len(match.move.corners) - 1)} sides of {piece}"
    part = "what is left" if len(gap.unused) == 1 else "this part"
    return {
        "outlined": f"{part} has just the shape of {piece}",
        "nearly-outlined": f"{others} lie along {outline} here, and so does part of the last",
        "cut-off": f"make one side of {whole} longer, and it cuts off just the shape of {piece}",
        "one-side-open": f"{others} lie along {outline} here",
        "lined": f"make some sides of {whole} longer, and they mark out {piece} here",
        "nearly-lined": f"{others} lie along {outline}, or would if its sides were longer",
        None: f"{piece} fits here and leaves room for all the rest",
    }[match.rule]
