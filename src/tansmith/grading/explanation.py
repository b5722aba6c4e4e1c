"""Explaining an answer.

The answers say which moves are forced, and the rules say which of those a person would see first. When
none is forced, the step takes the move with the strongest evidence and says that it is a choice.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from tansmith import _kernel
from tansmith.grading.evidence import Evidence, evidence_for, moves_of
from tansmith.grading.gap import Gap, Opening
from tansmith.grading.spots import Survey, survey
from tansmith.grading.wording import called, corner, counted, whereabouts
from tansmith.jobs.clock import Clock
from tansmith.model.arrangement import Arrangement, Placement
from tansmith.model.errors import IllegalError
from tansmith.model.explanation import Explanation, Step
from tansmith.model.figure import Figure
from tansmith.model.geometry import Side, sides_of
from tansmith.model.limits import DEFAULT_TIMEOUT
from tansmith.model.margins import TRUE_SHAPE
from tansmith.model.result import Result
from tansmith.model.sets import SetLike, as_set
from tansmith.proving.simple import with_simple_reason
from tansmith.words import _, capital, ngettext, number, together


def explain(
    figure: Figure,
    *,
    pieces: SetLike = "tangram",
    exact: bool = False,
    flips: bool = True,
    timeout: float | None = DEFAULT_TIMEOUT,
    answer: Arrangement | None = None,
) -> Explanation:
    """An answer in steps, each with a true reason: `answer` if it is given, and else the plainest.

    The other arguments are those of `solve`.
    """
    clock = Clock(timeout)
    found = survey(figure, as_set(pieces), clock, exact=exact, flips=flips)
    if isinstance(found, Result):
        return unexplained(with_simple_reason(found, as_set(pieces), flips, clock))
    result, steps = found.result, tuple(_steps(found, clock, answer))
    return Explanation(
        name=result.name,
        status=result.status,
        steps=steps,
        count=result.count,
        fit=result.fit,
        reason=result.reason,
        figure=found.figure,
    )


def unexplained(result: Result) -> Explanation:
    """What stands for the explanation of a figure with no answer, or of an input that could not be read."""
    return Explanation(
        name=result.name, status=result.status, count=result.count, reason=result.reason, figure=result.figure
    )


def _spots_of(found: Survey, answer: Arrangement) -> list[int]:
    near = TRUE_SHAPE * found.figure.unit
    used = enumerate(found.spots[: found.table.used])
    own = {i for i, spot in used if any(_kernel.coincide(spot.corners, p.corners, near) for p in answer)}
    if (spots := next((one for one in found.answers if own == set(one)), None)) is None:
        raise IllegalError("the arrangement to explain is not an answer of the figure")
    return spots


def _steps(found: Survey, clock: Clock, goal: Arrangement | None) -> Iterator[Step]:
    allowed = range(len(found.table)) if goal is None else _spots_of(found, goal)
    gap = Gap.of(found.figure, found.piece_set, found.flips, clock)
    moves = moves_of(found, gap)
    answers, free = found.answers, set(range(len(moves)))
    while gap.unused:
        votes = Counter(spot for answer in answers for spot in answer if spot in free)
        wanted = sorted(spot for spot in votes if votes[spot] == len(answers))
        wanted = wanted or sorted(spot for spot in votes if spot in allowed)
        evidence = evidence_for(gap, [moves[spot] for spot in wanted], [moves[spot] for spot in free])
        best, spot = min(zip(evidence, wanted, strict=True), key=lambda pair: pair[0].order)
        yield _step(gap, best, votes[spot], len(answers), found.result.distinct == 1)
        gap = gap.after(best.move)
        answers = [answer for answer in answers if spot in answer]
        free.difference_update(found.table.overlapping(spot))


def _step(gap: Gap, best: Evidence, agreeing: int, answers: int, all_alike: bool) -> Step:
    move, opening, words = best.move, best.opening, [best.text]
    if agreeing < answers:
        words.append(_choice(agreeing, number(answers), begun=bool(gap.placed)))
        if all_alike:
            words.append(_("They differ only by turning or mirroring the whole figure."))
    elif not best.kind.startswith("only") and len(gap.unused) > 1:
        verdict, opening = _why_forced(gap, best)
        words.append(verdict)

    def placed(side: Side) -> Side:
        start, end = gap.in_figure(side)
        return start, end

    return Step(
        placement=Placement(
            gap.piece_set.pieces[gap.unused_of(move.kind)[0]].name, gap.in_figure(move.corners)
        ),
        action=capital(
            _("Put {piece} {where}.", piece=called(gap, move.kind), where=whereabouts(gap, move.corners))
        ),
        reason=together(words),
        kind=best.kind,
        forced=agreeing == answers,
        answers_left=agreeing,
        side=placed((opening.at, opening.to)) if opening else None,
        lines=tuple(map(placed, _lines_along(gap, best))),
    )


def _choice(agreeing: int, total: str, begun: bool) -> str:
    if begun:
        return ngettext(
            "This is a choice: {n} of the {total} answers left has it here.",
            "This is a choice: {n} of the {total} answers left have it here.",
            agreeing,
            total=total,
        )
    return ngettext(
        "This is a choice: {n} of the {total} answers has it here.",
        "This is a choice: {n} of the {total} answers have it here.",
        agreeing,
        total=total,
    )


def _why_forced(gap: Gap, best: Evidence) -> tuple[str, Opening | None]:
    """Each rival at a corner overlaps the forced move, so it is in no answer."""
    own = (opening for opening in gap.openings if any(best.move.same_as(fit) for fit in opening.fits))
    opening = min(own, key=lambda opening: len(opening.fits), default=None)
    if opening is None or len(opening.fits) == 1 or best.kind == "outlined":
        if gap.placed:
            return _("It is forced: no answer that is left does without it."), None
        return _("It is forced: no answer does without it."), None
    rivals = len(opening.fits) - 1
    verdict = ngettext(
        "It is forced: the only other way to lay a piece along one side of the {angle}° corner {where} "
        "is a dead end.",
        "It is forced: the {n} other ways to lay a piece along one side of the {angle}° corner {where} "
        "are dead ends.",
        rivals,
        n=counted(rivals),
        **corner(gap, opening.at, opening.angle),
    )
    return verdict, opening


def _lines_along(gap: Gap, best: Evidence) -> list[Side]:
    if best.kind not in ("cut-off", "lined", "nearly-lined"):
        return []
    shares = _kernel.shares_along(gap.lines, list(sides_of(best.move.corners)))
    return [line for line, share in zip(gap.lines, shares, strict=True) if share[0]]
