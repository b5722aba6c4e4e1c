"""From a figure to its result."""

from __future__ import annotations

from tansmith.model.arrangement import Arrangement
from tansmith.model.figure import Figure
from tansmith.model.limits import DEFAULT_TIMEOUT
from tansmith.model.result import Result
from tansmith.model.sets import SetLike, as_set
from tansmith.solving.exact import search


def solve(
    figure: Figure,
    *,
    pieces: SetLike = "tangram",
    all: bool = False,
    exact: bool = False,
    flips: bool = True,
    placed: Arrangement | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Result:
    """The first answer to a figure, or with `all` every answer and their counts.

    Every answer keeps the pieces in `placed`; IllegalError says if those overlap or stick out. `timeout`
    is in seconds, and None means no limit.
    """
    return search(figure, as_set(pieces), all=all, flips=flips, placed=placed, timeout=timeout)
