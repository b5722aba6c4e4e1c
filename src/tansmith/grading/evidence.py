"""True things to say for a move. Each is a fact of geometry about the gap, whatever answers there are.

Packs store these sentences in English, and the game retells them by matching them to the messages of the
context "reason". So a sentence that has been released must stay, word for word.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from tansmith.grading.gap import Gap, Move, Opening
from tansmith.grading.rules import RULES, Match, matches
from tansmith.grading.spots import Survey
from tansmith.grading.wording import called, corner, counted
from tansmith.jobs.clock import Clock
from tansmith.model.geometry import Ring
from tansmith.model.pack import Reason
from tansmith.words import ENGLISH, capital, pgettext, speaking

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
    with speaking(ENGLISH):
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
        words = pgettext("reason", "Only one place is wide enough for {piece}.", piece=piece)
        if count > 1:
            words = pgettext(
                "reason",
                "Only {count} places are wide enough for {piece}, and there are {count} to place.",
                count=counted(count),
                piece=piece,
            )
    elif kind != "outlined" and opening:
        kind, blanks = "only-fit", corner(gap, opening.at, opening.angle) | {"piece": piece}
        words = (
            pgettext(
                "reason", "Only {piece} fits the {angle}° corner {where}, and only this way round.", **blanks
            )
            if both
            else pgettext(
                "reason",
                "Along one side of the {angle}° corner {where} only {piece} fits, and only this way round.",
                **blanks,
            )
        )
    else:
        words, opening = _bounded(gap, match, piece), None
    return Evidence(move, kind, capital(words), (KINDS.index(kind), -match.area, -match.contact), opening)


def _bounded(gap: Gap, match: Match, piece: str) -> str:
    blanks = {"piece": piece, "count": counted(len(match.move.corners) - 1)}
    match match.rule:
        case "outlined" if len(gap.unused) == 1:
            return pgettext("reason", "What is left has just the shape of {piece}.", **blanks)
        case "outlined":
            return pgettext("reason", "This part has just the shape of {piece}.", **blanks)
        case "nearly-outlined" if gap.placed:
            return pgettext(
                "reason",
                "{count} sides of {piece} lie along the edge of the gap here, and so does part of the last.",
                **blanks,
            )
        case "nearly-outlined":
            return pgettext(
                "reason",
                "{count} sides of {piece} lie along the outline here, and so does part of the last.",
                **blanks,
            )
        case "cut-off" if gap.placed:
            return pgettext(
                "reason",
                "Make one side of the gap longer, and it cuts off just the shape of {piece}.",
                **blanks,
            )
        case "cut-off":
            return pgettext(
                "reason",
                "Make one side of the outline longer, and it cuts off just the shape of {piece}.",
                **blanks,
            )
        case "one-side-open" if gap.placed:
            return pgettext(
                "reason", "{count} sides of {piece} lie along the edge of the gap here.", **blanks
            )
        case "one-side-open":
            return pgettext("reason", "{count} sides of {piece} lie along the outline here.", **blanks)
        case "lined" if gap.placed:
            return pgettext(
                "reason", "Make some sides of the gap longer, and they mark out {piece} here.", **blanks
            )
        case "lined":
            return pgettext(
                "reason", "Make some sides of the outline longer, and they mark out {piece} here.", **blanks
            )
        case "nearly-lined" if gap.placed:
            return pgettext(
                "reason",
                "{count} sides of {piece} lie along the edge of the gap, or would if its sides were longer.",
                **blanks,
            )
        case "nearly-lined":
            return pgettext(
                "reason",
                "{count} sides of {piece} lie along the outline, or would if its sides were longer.",
                **blanks,
            )
    return pgettext("reason", "{piece} fits here and leaves room for all the rest.", **blanks)
