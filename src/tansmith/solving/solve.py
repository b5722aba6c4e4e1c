"""From a figure to its result: search exactly, and failing that fit, heal and count."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import Literal, get_args

from tansmith.jobs.clock import Clock
from tansmith.model.arrangement import Arrangement
from tansmith.model.errors import IllegalError, InputError
from tansmith.model.figure import Figure
from tansmith.model.limits import DEFAULT_TIMEOUT
from tansmith.model.result import Result
from tansmith.model.sets import PieceSet, SetLike, as_set
from tansmith.solving.exact import search
from tansmith.solving.fitting import LEAST_FIT, Fit, another_shape, best_fit, is_exact

Method = Literal["search", "cut", "rules"]

_CONVINCING = 0.995  # a fit below this leaves room for another reading of the picture to do better
_SLIP = 0.99  # an outline that fits better than this is a tangram with its corners rounded off


def solve(
    figure: Figure,
    *,
    pieces: SetLike = "tangram",
    all: bool = False,
    exact: bool = False,
    flips: bool = True,
    placed: Arrangement | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    method: Method = "search",
) -> Result:
    """The first answer to a figure, or with `all` every answer and their counts.

    A figure with no exact answer is fitted, unless `exact` is set. Every answer keeps the pieces in
    `placed`; IllegalError says if those overlap or stick out. `timeout` is in seconds, and None means no
    limit. The methods "cut" and "rules" reason as people do: they give one answer at most, and may be stuck.
    """
    if method not in get_args(Method):
        raise InputError(f"no method is called {method!r}; choose from {', '.join(get_args(Method))}")
    job = _Job(as_set(pieces), all, flips, placed, timeout, method)
    if figure.traced and not exact:
        return job.fit(figure, None)
    try:
        result = job.search(figure)
    except IllegalError:
        if exact:
            raise
        return job.fit(figure, None)  # true pieces never quite match a rough figure, so the fitter judges
    if figure.traced and result.status == "impossible":
        reason = "a traced outline is never exact, and fitting is turned off"
        return replace(result, status="unknown", reason=reason, count=None, distinct=None)
    if exact or result.answered:
        return result
    # A method that is stuck proves nothing, so the search decides whether the figure needs fitting.
    proof = result if method == "search" else job.by_search(figure, timeout=job.clock.left)
    if proof.status != "impossible":
        return result
    fitted = job.fit(figure, proof)
    return result if method != "search" and fitted.status == "impossible" else fitted


class _Job:
    """What is asked about one figure, and the time that is left for it."""

    def __init__(
        self,
        piece_set: PieceSet,
        all: bool,
        flips: bool,
        placed: Arrangement | None,
        timeout: float | None,
        method: Method,
    ) -> None:
        self.piece_set, self.all, self.clock, self.method = piece_set, all, Clock(timeout), method
        chosen = search if method == "search" else import_module(f"tansmith.grading.{method}").search
        self.by_search = partial(search, piece_set=piece_set, flips=flips, placed=placed)
        self.by_method: Callable[..., Result] = partial(
            chosen, piece_set=piece_set, flips=flips, placed=placed
        )
        self.by_fitting = partial(best_fit, piece_set=piece_set, flips=flips, placed=placed, counting=all)

    def search(self, figure: Figure) -> Result:
        return self.by_method(figure, all=self.all, timeout=self.clock.timeout)

    def fit(self, figure: Figure, impossible: Result | None) -> Result:
        figure, best, reread = self._best_reading(figure)
        if best.arrangement is None or best.fit < LEAST_FIT:
            return self._unanswered(figure, best, impossible)
        if not best.finished and self.all:  # healing was cut short, so its counts would mean little
            return self._unanswered(figure, best, impossible)

        healed = best.arrangement.figure()
        if impossible and best.fit < _SLIP and another_shape(figure, healed, self.piece_set):
            return self._unanswered(figure, best, impossible)
        result = Result(name=figure.name, status="exact", answers=(best.arrangement,))
        if self.all or self.method != "search":
            result = self.by_method(healed, all=self.all, timeout=self.clock.left)
        if result.status == "impossible":  # only a near miss as small as the tolerance could bring this about
            result = Result(name=figure.name, status="exact", answers=(best.arrangement,))
        if result.status == "unknown" and self.method == "search":
            found = result.answers or (best.arrangement,)
            reason = f"{self.clock.excuse}, with {len(found):,} answers found so far"
            result = replace(result, answers=found, reason=reason)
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
        best, reread = self.by_fitting(figure, timeout=self.clock.left), ""
        readings, why = list(figure.alternatives), ""
        if not figure.traced and best.finished and best.fit < _CONVINCING:
            from tansmith.pictures.artwork import readings_of

            readings, why = ([], "") if is_exact(figure, self.piece_set) else readings_of(figure)
        for reading in readings:
            if best.fit >= _CONVINCING or not best.finished:
                break
            if best.fit >= LEAST_FIT and not 2 / 3 < reading.area / figure.area < 3 / 2:
                continue  # a square page would beat the rough figure that is drawn on it
            try:
                other = self.by_fitting(reading, timeout=self.clock.left)
            except IllegalError:
                continue  # the placed pieces do not lie on this reading
            if other.fit > best.fit:
                figure, best, reread = replace(reading, name=figure.name), other, why
            best = replace(best, finished=other.finished)
        return figure, best, reread

    def _unanswered(self, figure: Figure, best: Fit, impossible: Result | None) -> Result:
        if not best.finished:
            reason = f"{self.clock.excuse} of fitting"
            result = Result(name=figure.name, status="unknown", reason=reason, figure=figure)
        elif impossible is None:
            reason = f"no arrangement was found that fits {LEAST_FIT:.0%} of the figure"
            result = Result(name=figure.name, status="unknown", reason=reason, figure=figure)
        else:
            result = impossible
        if best.arrangement is None:
            return result
        return replace(result, closest=best.arrangement, closest_fit=best.fit, perspective=best.perspective)


def _caveat(best: Fit, impossible: Result | None) -> str | None:
    """What someone who sees `fitted` must not be left to assume."""
    if best.perspective is not None:
        return "the photo is slanted, so the pieces are given as the page would look from straight above"
    if impossible is not None and best.fit < _SLIP:
        return f"the outline as given has no exact answer: {impossible.reason}"
    return None
