"""Fitting, as Python calls it. The method is in docs/fitting.md."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from tansmith import _kernel
from tansmith.model.arrangement import Arrangement, Placement
from tansmith.model.errors import IllegalError
from tansmith.model.figure import Figure
from tansmith.model.geometry import Ring
from tansmith.model.result import Matrix
from tansmith.model.sets import PieceSet, prepared
from tansmith.solving.exact import is_exact

LEAST_FIT = 0.95
_PLAIN = 0.2  # in units: a difference this wide is no slip of the pen
_SLIT = 0.05  # in units
_ROUGHEST = 0.15  # in units: how far placed pieces may be from the scale and outline of a rough figure


@dataclass(frozen=True)
class Fit:
    """A legal, healed arrangement of the whole set, and how close it comes to a figure."""

    arrangement: Arrangement | None  # None if time ran out before any was found
    fit: float
    finished: bool = True
    perspective: Matrix | None = None


def best_fit(
    figure: Figure,
    piece_set: PieceSet,
    *,
    flips: bool = True,
    placed: Arrangement | None = None,
    counting: bool = False,
    quick: bool = False,
    timeout: float | None = None,
    steps: float = math.inf,
) -> Fit:
    """The closest arrangement found to any shape at all, however far that is.

    When `counting`, a slanted photo is straightened sooner than have its pieces spread to cover it.
    A `quick` fit gives up early on a figure that is far off, and is not healed.
    `steps` is a limit that does not depend on how busy the machine is.
    """
    fixed = _fixed(figure, placed, piece_set, flips) if placed else {}
    pixel = 1.0 if figure.traced else 0.0
    pieces = prepared(piece_set, flips)
    fit = partial(
        _kernel.best_fit, pieces, figure.rings, list(fixed.items()), pixel, LEAST_FIT, counting, quick
    )
    seen = figure.sighting.arrangement(piece_set) if flips and not placed else ()
    found = fit(list(enumerate(seen)), timeout, steps)
    if seen and found.fit < LEAST_FIT and not quick:
        found = fit([], timeout, steps)
    rings = found.pieces()
    if not rings:
        return Fit(None, 0, found.finished)
    placements = (
        Placement(piece.name, fixed.get(i) or ring)
        for i, (piece, ring) in enumerate(zip(piece_set.pieces, rings, strict=True))
    )
    arrangement = Arrangement(tuple(placements), name=figure.name, y_up=figure.y_up)
    rows = found.perspective()
    return Fit(arrangement, min(found.fit, 1), found.finished, None if rows is None else _matrix(rows))


def past_slits(figure: Figure, fit: Callable[[Figure], Fit]) -> Fit | None:
    """The fit with hairline slits closed, if there are any, as measured on the figure itself.

    The search takes every side for a wall, though a piece laid across a slit costs almost nothing.
    """
    import shapely

    from tansmith.model.welding import parts_of

    shape, half = figure.shape.buffer(0), _SLIT * figure.unit / 2
    closed = shape.buffer(half, join_style="mitre").buffer(-half, join_style="mitre")
    if shape.length - closed.length < figure.unit or not (parts := parts_of(closed)):
        return None
    found = fit(replace(figure, parts=parts))
    if found.arrangement is None:
        return None
    pieces = [shapely.Polygon(placement.corners) for placement in found.arrangement]
    common = sum((piece & shape).area for piece in pieces)
    return replace(found, fit=min(1, common / (shape.area + sum(piece.area for piece in pieces) - common)))


def another_shape(figure: Figure, healed: Figure, piece_set: PieceSet) -> bool:
    """Whether an outline is too exact to be a rough drawing of `healed`, from which it plainly differs."""
    if not is_exact(figure, piece_set):
        return False
    difference = figure.shape.buffer(0) ^ healed.shape.buffer(0)
    return not difference.buffer(-_PLAIN * figure.unit / 2).is_empty


def _matrix(rows: list[list[float]]) -> Matrix:
    first, second, third = ((a / rows[2][2], b / rows[2][2], c / rows[2][2]) for a, b, c in rows)
    return first, second, third


def _fixed(figure: Figure, placed: Arrangement, piece_set: PieceSet, flips: bool) -> dict[int, Ring]:
    """The placed pieces by their places in the set. They must be true and legal, but lie only roughly."""
    from tansmith.model.verifier import match_pieces, verify

    faults = verify(figure, placed, pieces=piece_set, flips=flips, partial=True, tolerance=_ROUGHEST)
    if not faults:
        scale = math.sqrt(figure.area / piece_set.area)
        matches = [m for m in match_pieces(placed, piece_set, scale, flips, _ROUGHEST) if m is not None]
        named = (replace(p, piece=piece_set.pieces[m].name) for m, p in zip(matches, placed, strict=True))
        faults = verify(None, Arrangement(tuple(named)), pieces=piece_set, flips=flips, partial=True)
    if faults:
        raise IllegalError(f"the placed pieces are not legal: {faults[0]}")
    return {match: p.corners for match, p in zip(matches, placed, strict=True)}
