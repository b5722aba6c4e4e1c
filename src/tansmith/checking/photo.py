"""From a photo to a verdict: find the pieces in it, and compare them with every answer to the figure."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tansmith.answering import solve
from tansmith.checking.matching import SLIP
from tansmith.checking.seeing import Seen, by_outline, groups_in, real_sets
from tansmith.checking.verdict import Verdict, verdict_on
from tansmith.model.arrangement import labels_of
from tansmith.model.errors import IllegalError, InputError, TimeLimitError
from tansmith.model.figure import Figure
from tansmith.model.remarks import remark
from tansmith.model.sets import PieceSet
from tansmith.pictures.decoding import Picture
from tansmith.pictures.pieces import kinds_of


def check_photo(
    figures: Sequence[Figure], photo: Picture, piece_set: PieceSet, flips: bool = True, slip: float = SLIP
) -> Verdict:
    """The verdict on whichever of the figures the pieces come nearest to."""
    piece_set = _named_by_shape(piece_set)
    results = [solve(figure, pieces=piece_set, all=True, flips=flips) for figure in figures]
    if not (targets := [result for result in results if result.answers]):
        raise IllegalError(
            remark(
                "{name} has no answer to compare with: {reason}",
                name=results[0].name,
                reason=results[0].reason,
            )
        )

    def best(readings: Sequence[Seen]) -> Verdict:
        verdicts = (verdict_on(seen, t.answers, piece_set, slip) for seen in readings for t in targets)
        return min(verdicts, key=lambda verdict: len(verdict.faults))

    size, groups = len(piece_set.pieces), groups_in(photo, piece_set)
    sets = real_sets(groups, size)
    verdict = best(sets) if sets else None
    if verdict and verdict.ok and len(sets) > 1:
        verdict = replace(verdict, summary=f"the marked set, of {len(sets)} in view, makes the figure")
    if all(len(seen) < size for seen in sets) and (guesses := by_outline(photo, piece_set, groups)):
        guess = best(guesses)
        if guess.ok or not verdict or 2 * len(verdict.pieces) < size:
            verdict = replace(guess, summary=f"going by the outline, as few seams show, {guess.summary}")
    if verdict is None:
        raise InputError(
            remark("no pieces can be made out: lay them on a plain table of another colour, a hair apart")
        )
    if not verdict.ok and any(target.count != len(target.answers) for target in targets):
        raise TimeLimitError(remark("the figure has too many answers to compare with them all"))
    return verdict


def _named_by_shape(piece_set: PieceSet) -> PieceSet:
    """A photo tells pieces apart only by shape, so each shape must have one name of its own."""
    kinds, pieces = kinds_of(piece_set), list(piece_set.pieces)
    for kind, name in zip(kinds, labels_of([pieces[kind.places[0]].name for kind in kinds]), strict=True):
        for place in kind.places:
            pieces[place] = replace(pieces[place], name=name)
    return replace(piece_set, pieces=tuple(pieces))
