"""From a figure to its result: search exactly, and failing that fit, heal and count."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from tansmith.jobs.clock import Clock
from tansmith.model.arrangement import Arrangement
from tansmith.model.errors import IllegalError
from tansmith.model.figure import Figure
from tansmith.model.remarks import remark
from tansmith.model.result import Result
from tansmith.model.sets import PieceSet
from tansmith.solving.exact import first_answers, is_exact, search
from tansmith.solving.fitting import LEAST_FIT, Fit, another_shape, best_fit, past_slits

_CONVINCING = 0.995  # a fit below this leaves room for another reading of the picture to do better
_SLIP = 0.99  # an outline that fits better than this is a tangram with its corners rounded off


@dataclass(frozen=True)
class Job:
    """What is asked about one figure, and the time that is left for it."""

    piece_set: PieceSet
    all: bool
    exact: bool
    flips: bool
    placed: Arrangement | None
    clock: Clock
    readings_of: Callable[[Figure], tuple[list[Figure], str]]  # other ways to see artwork, and why
    method: Callable[..., Result] = search

    def solve(self, figure: Figure) -> Result:
        if figure.traced and not self.exact:
            return self.fit(figure, None)
        try:
            result = self.by(self.method, figure, self.all, self.clock.timeout)
        except IllegalError:
            if self.exact:
                raise
            return self.fit(figure, None)  # true pieces never quite match a rough figure
        if figure.traced and result.status == "impossible":
            reason = "a traced outline is never exact, and fitting is turned off"
            return replace(result, status="unknown", reason=reason, count=None, distinct=None)
        if self.exact or result.answered:
            return result
        # A method that is stuck proves nothing, so the search decides whether the figure needs fitting.
        proof = result if self.method is search else self.by(search, figure, False, self.clock.left)
        if proof.healed and self.method is not search:
            result = replace(
                self.by(self.method, self.true_outline(proof), self.all, self.clock.left), figure=figure
            )
        if proof.answered or (proof.status == "unknown" and self.clock.expired):
            return result
        fitted = self.fit(figure, proof)  # also where a near miss left the count in doubt
        if proof.answers and not fitted.answered:
            return result
        return result if self.method is not search and fitted.status == "impossible" else fitted

    def solve_true(self, figure: Figure) -> Result:
        """As `solve`, but if the figure is only within its error of an answer, for its true outline."""
        result = self.solve(figure)
        if result.status != "exact" or not result.healed:
            return result
        true = self.true_outline(result)
        return replace(self.by(search, true, self.all, self.clock.left), figure=figure, healed=true)

    def true_outline(self, result: Result) -> Figure:
        """Settling leaves pieces free to slide by the error, and grading needs their corners to meet."""
        from tansmith.model.verifier import verify

        assert result.healed
        best = self.by_fitting(result.healed).arrangement
        kept = best and not verify(result.figure, best, pieces=self.piece_set)  # or it closed a true gap
        return best.figure() if best and kept else result.healed

    def by(self, method: Callable[..., Result], figure: Figure, all: bool, timeout: float | None) -> Result:
        return method(figure, self.piece_set, all=all, flips=self.flips, placed=self.placed, timeout=timeout)

    def by_fitting(self, figure: Figure) -> Fit:
        left = self.clock.left
        best = best_fit(
            figure, self.piece_set, flips=self.flips, placed=self.placed, counting=self.all, timeout=left
        )
        seen = self.placed or figure.sighting.arrangement(self.piece_set)
        if seen or not figure.sighting.seams or best.arrangement is None or best.fit < LEAST_FIT:
            return best
        from tansmith.solving.seams import stray_seams

        healed = best.arrangement.figure()
        answers = best.arrangement, *first_answers(healed, self.piece_set, self.flips, self.clock.left)
        return replace(best, arrangement=min(answers, key=lambda a: stray_seams(figure, a, best.perspective)))

    def fit(self, figure: Figure, impossible: Result | None) -> Result:
        if figure.sighting.refusal:
            return Result(name=figure.name, status="unknown", reason=figure.sighting.refusal, figure=figure)
        figure, best, reread = self._best_reading(figure)
        if best.arrangement is None or best.fit < LEAST_FIT:
            return self._unanswered(figure, best, impossible)
        if not best.finished and self.all:  # healing was cut short, so its counts would mean little
            return self._unanswered(figure, best, impossible)
        if figure.traced:
            from tansmith.solving.evidence import doubt

            if why := doubt(figure, best, self.piece_set):
                return replace(self._unanswered(figure, best, impossible), reason=why)

        healed = best.arrangement.figure()
        if impossible and best.fit < _SLIP and another_shape(figure, healed, self.piece_set):
            return self._unanswered(figure, best, impossible)
        result = Result(name=figure.name, status="exact", answers=(best.arrangement,))
        if self.all or self.method is not search:
            result = self.by(self.method, healed, self.all, self.clock.left)
        if self.method is search and not result.answered and not self.clock.expired:
            # Healing left a near miss as small as the tolerance. The fit stands, but not a count.
            result = Result(name=figure.name, status="exact", answers=(best.arrangement,))
        if result.status == "unknown" and self.method is search:
            found = result.answers or (best.arrangement,)
            reason = self.clock.excuse + remark(", with {count} answers found so far", count=len(found))
            result = replace(result, answers=found, reason=reason)
        if len(result.answers) > 1 and (figure.sighting.seams or figure.sighting.pieces):
            from tansmith.solving.seams import nearest_first

            result = replace(result, answers=nearest_first(result.answers, best.arrangement))
        return replace(
            result,
            status="fitted" if result.answered else "unknown",
            fit=best.fit if result.answers else None,
            reason=result.reason or reread or _caveat(best, impossible),
            figure=figure,
            healed=healed,
            perspective=best.perspective,
        )

    def _best_reading(self, figure: Figure) -> tuple[Figure, Fit, str]:
        """The reading that fits best, its fit, and what must be said if it is not the outline as given."""
        best, reread = self.by_fitting(figure), ""
        readings, why = list(figure.alternatives), ""
        if not figure.traced and best.finished and best.fit < _CONVINCING:
            closed = None if self.placed else past_slits(figure, self.by_fitting)
            if closed and 1 - closed.fit < (1 - best.fit) / 2:  # a small gain is only a piece left ajar
                best = closed
            readings, why = ([], "") if is_exact(figure, self.piece_set) else self.readings_of(figure)
        for reading in readings:
            if best.fit >= (LEAST_FIT if figure.traced else _CONVINCING) or not best.finished:
                break
            if best.fit >= LEAST_FIT and not 2 / 3 < reading.area / figure.area < 3 / 2:
                continue  # a square page would beat the rough figure that is drawn on it
            try:
                other = self.by_fitting(reading)
            except IllegalError:
                continue  # the placed pieces do not lie on this reading
            if other.fit > (LEAST_FIT if figure.traced else best.fit) and not _is_cut_otherwise(
                reading, other
            ):
                figure, best, reread = replace(reading, name=figure.name), other, why
            best = replace(best, finished=other.finished)
        return figure, best, reread

    def _unanswered(self, figure: Figure, best: Fit, impossible: Result | None) -> Result:
        if not best.finished:
            reason = remark("time ran out after {seconds} s of fitting", seconds=f"{self.clock.timeout:g}")
            result = Result(name=figure.name, status="unknown", reason=reason, figure=figure)
        elif impossible is None:
            reason = remark(
                "no arrangement was found that fits {share} of the figure", share=f"{LEAST_FIT:.0%}"
            )
            result = Result(name=figure.name, status="unknown", reason=reason, figure=figure)
        else:
            result = impossible
        if best.arrangement is None:
            return result
        return replace(result, closest=best.arrangement, closest_fit=best.fit, perspective=best.perspective)


def _is_cut_otherwise(reading: Figure, fit: Fit) -> bool:
    if reading.traced or fit.arrangement is None:
        return False
    from tansmith.solving.seams import has_other_seams

    return has_other_seams(reading, fit.arrangement)


def _caveat(best: Fit, impossible: Result | None) -> str | None:
    """What someone who sees `fitted` must not be left to assume."""
    if best.perspective is not None:
        return remark(
            "the photo is slanted, so the pieces are given as the page would look from straight above"
        )
    if impossible is not None and impossible.status == "impossible" and best.fit < _SLIP:
        return remark("the outline as given has no exact answer: {reason}", reason=impossible.reason)
    return None
