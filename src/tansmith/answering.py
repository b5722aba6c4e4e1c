"""`tansmith.solve`: the solver, given the methods and the readings of artwork that lie above it."""

from __future__ import annotations

from dataclasses import replace
from importlib import import_module
from typing import Literal, get_args

from tansmith.jobs.clock import Clock
from tansmith.model.arrangement import Arrangement
from tansmith.model.errors import InputError
from tansmith.model.figure import Figure
from tansmith.model.limits import DEFAULT_TIMEOUT
from tansmith.model.result import Result
from tansmith.model.sets import SetLike, as_set
from tansmith.pictures import readings_of
from tansmith.proving.simple import with_simple_reason
from tansmith.solving.exact import search
from tansmith.solving.solve import Job

Method = Literal["search", "cut", "rules"]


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
    chosen = search if method == "search" else import_module(f"tansmith.grading.{method}").search
    piece_set, clock = as_set(pieces), Clock(timeout)
    result = Job(piece_set, all, exact, flips, placed, clock, readings_of, chosen).solve(figure)
    result = with_simple_reason(result, piece_set, flips, clock)
    if figure.note:
        result = replace(result, reason="; ".join(filter(None, [result.reason, figure.note])))
    return result if figure.page is None else replace(result, page=figure.page)
