"""Pieces turned and scaled so that their corners have exact coordinates."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from tansmith.model.errors import InputError
from tansmith.model.geometry import Point, Ring, moved, sides_of, signed_area
from tansmith.model.margins import TOLERANCE
from tansmith.model.sets import Piece, PieceSet

_FINEST = 6  # the most cells that a set's shortest side may span


@dataclass(frozen=True)
class Lattice:
    """Some of a set's pieces. Every side lies in one of eight directions, and has a length a + b√2."""

    pieces: PieceSet
    rings: tuple[Ring, ...]  # the pieces, in lattice units
    unit: float  # of the lattice, in the set's own coordinates
    is_grid: bool  # every corner is a point of the square grid


def lattice_of(whole: PieceSet, names: str | Iterable[str] | None = None) -> Lattice:
    """The named pieces, or all. Their grid is that of the whole set: the coarsest that it fits."""
    pieces = whole if names is None else _chosen(whole, names)
    lying = {piece: _lying(piece, whole) for piece in whole.pieces}
    lengths = [math.dist(*side) for ring in lying.values() for side in sides_of(ring)]
    units = [min(lengths) / (cells * slant) for cells in range(1, _FINEST + 1) for slant in (1, math.sqrt(2))]
    for unit in units:
        rings = {piece: _on_grid(ring, unit) for piece, ring in lying.items()}
        if all(rings.values()):
            return Lattice(pieces, tuple(rings[piece] for piece in pieces.pieces), unit, True)
    for unit in [1, *lengths, *units]:
        if all(_is_whole(length / unit) for length in lengths):
            scaled = (moved(lying[piece], 0, 1 / unit, False, (0, 0)) for piece in pieces.pieces)
            return Lattice(pieces, tuple(scaled), unit, False)
    raise InputError(f"{whole.name} has no census: its sides are not all a + b√2 for small whole a and b")


def lies_on_grid(ring: Ring, lattice: Lattice) -> bool:
    """Whether some turn puts every corner of a polygon on the set's grid. Its sides run the eight ways."""
    return bool(_on_grid(_lying(Piece("", ring), lattice.pieces), lattice.unit))


def convex_parts(ring: Ring) -> list[Ring]:
    """The piece itself if it is convex, or else its strips between the heights of its corners."""
    triples = zip(ring, ring[1:] + ring[:1], ring[2:] + ring[:2], strict=True)
    if all(signed_area(triple) > 0 for triple in triples):
        return [ring]
    parts: list[Ring] = []
    for low, high in pairwise(sorted({round(y, 9) for _, y in ring})):
        walls = sorted(_crossings(ring, low, high), key=lambda wall: wall[0][0] + wall[1][0])
        parts += [(*left[::-1], *right) for left, right in zip(walls[::2], walls[1::2], strict=True)]
    return parts


def _crossings(ring: Ring, low: float, high: float) -> Iterator[tuple[Point, Point]]:
    for (x0, y0), (x1, y1) in sides_of(ring):
        if min(y0, y1) < (low + high) / 2 < max(y0, y1):
            slope = (x1 - x0) / (y1 - y0)
            yield (x0 + slope * (low - y0), low), (x0 + slope * (high - y0), high)


def _chosen(whole: PieceSet, names: str | Iterable[str]) -> PieceSet:
    listed = names.split(",") if isinstance(names, str) else names
    wanted = Counter(name.strip() for name in listed if name.strip())
    owned = Counter(piece.name for piece in whole.pieces)
    if not wanted:
        raise InputError("name at least one piece")
    for name, copies in wanted.items():
        if name not in owned:
            raise InputError(f"{whole.name} has no piece called {name!r}; choose from {', '.join(owned)}")
        if copies > owned[name]:
            raise InputError(f"{name!r} is named {copies} times, but {whole.name} has only {owned[name]}")
    pieces = []
    for piece in whole.pieces:
        wanted[piece.name] -= 1
        if wanted[piece.name] >= 0:
            pieces.append(piece)
    return whole if len(pieces) == len(whole.pieces) else PieceSet(whole.name, tuple(pieces))


def _lying(piece: Piece, whole: PieceSet) -> Ring:
    """The piece with its first corner at the origin and its first side along the x axis."""
    (x0, y0), (x1, y1) = piece.corners[:2]
    ring = moved(piece.corners, 0, 1, False, (-x0, -y0))
    ring = moved(ring, -math.degrees(math.atan2(y1 - y0, x1 - x0)), 1, False, (0, 0))
    if not all(_near_whole(math.atan2(b[1] - a[1], b[0] - a[0]) * 4 / math.pi) for a, b in sides_of(ring)):
        raise InputError(
            f"{whole.name} has no census: piece {piece.name!r} has an angle that is no multiple of 45°"
        )
    return ring


def _on_grid(ring: Ring, unit: float) -> Ring:
    """Empty if the piece does not fit that grid."""
    for turn in (0, 45):
        turned = moved(ring, turn, 1 / unit, False, (0, 0))
        if all(_near_whole(x) and _near_whole(y) for x, y in turned):
            return tuple((round(x), round(y)) for x, y in turned)
    return ()


def _near_whole(number: float) -> bool:
    return abs(number - round(number)) < TOLERANCE


def _is_whole(length: float) -> bool:
    return any(_near_whole(length - roots * math.sqrt(2)) for roots in range(-_FINEST, _FINEST + 1))
