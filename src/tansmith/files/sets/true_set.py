"""A set typed as 1.41 or drawn by eye, made true. Rough pieces would miss answers unnoticed."""

from __future__ import annotations

import math
from dataclasses import replace

from tansmith.files.placements import ways_to_lay
from tansmith.files.sets.grid_set import on_its_grid
from tansmith.model.geometry import Ring, moved
from tansmith.model.margins import ROUNDING, SAME_SHAPE
from tansmith.model.sets import SET_NAMES, PieceSet, as_set

_ROUGH = 0.02  # units that a corner may be out


def made_true(given: PieceSet, *, named: bool) -> PieceSet:
    """Each piece keeps its place, face and first corner, and its name if it has one."""
    return as_built_in(given, _ROUGH, named=named) or on_its_grid(given)


def as_built_in(given: PieceSet, near: float, *, named: bool) -> PieceSet | None:
    """With the shapes of the built-in set that it is within so many units of, if there is one."""
    for known in map(as_set, SET_NAMES):
        if matches := _matches(given, known, near):
            pairs = list(zip(given.pieces, matches, strict=True))
            out = max(math.dist(*two) for p, (_, true) in pairs for two in zip(p.corners, true, strict=True))
            rough = out > ROUNDING * given.unit
            pieces = [(p.name if named else name, true if rough else p.corners) for p, (name, true) in pairs]
            box = known.box.moved(scale=given.unit / known.unit) if rough and known.box else given.box
            return replace(PieceSet.from_polygons(pieces, name=given.name), box=box)
    return None


def same_shapes(one: PieceSet, other: PieceSet) -> bool:
    """Whether two sets differ only in scale, order, names and places."""
    return bool(_matches(one, other, SAME_SHAPE))


def _matches(given: PieceSet, known: PieceSet, near: float) -> list[tuple[str, Ring]]:
    """For each given piece, a different known one laid on it; or nothing."""
    if len(given.pieces) != len(known.pieces):
        return []
    unused = [(p.name, moved(p.corners, 0, 1 / known.unit, False, (0, 0))) for p in known.pieces]
    matches = []
    for piece in given.pieces:
        corners = moved(piece.corners, 0, 1 / given.unit, False, (0, 0))
        found = next(((one, ways[0]) for one in unused if (ways := ways_to_lay(one[1], corners, near))), None)
        if found is None:
            return []
        (name, shape), (flip, turn, x, y) = found
        unused.remove((name, shape))
        true = moved(moved(shape, turn, 1, bool(flip), (x, y)), 0, given.unit, False, (0, 0))
        matches.append((name, tuple(min(true, key=lambda c: math.dist(c, own)) for own in piece.corners)))
    return matches
