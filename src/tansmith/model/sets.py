"""Pieces, and the sets that they make."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from tansmith import _kernel
from tansmith.model.arrangement import Arrangement, Placement, labels_of
from tansmith.model.errors import InputError
from tansmith.model.figure import Figure
from tansmith.model.geometry import Ring, RingLike, as_ring, bounds_of, moved, signed_area, unit_of
from tansmith.model.limits import MOST_PIECE_CORNERS, MOST_PIECES
from tansmith.model.remarks import remark

SET_NAMES = (
    "tangram",
    "chie-no-ita",
    "pythagoras",
    "regulus",
    "stomachion",
    "pentominoes",
    "t-puzzle",
    "double-tangram",
)


@dataclass(frozen=True)
class Piece:
    """A polygon with no holes, face up, its corners in the order of positive signed area."""

    name: str
    corners: Ring

    @property
    def area(self) -> float:
        return signed_area(self.corners)


@dataclass(frozen=True, repr=False)
class PieceSet:
    """The pieces of one puzzle, with equal ones repeated. `from_polygons` makes and checks one."""

    name: str
    pieces: tuple[Piece, ...]
    _: KW_ONLY
    box: Figure | None = None  # the shape that the pieces are put away in, at their own scale

    @classmethod
    def from_polygons(cls, pieces: Iterable[tuple[str, RingLike]], *, name: str = "custom") -> PieceSet:
        """A set from named polygons, convex or not, in either winding."""
        listed = list(pieces)
        if not listed:
            raise InputError("the set has no pieces")
        if len(listed) > MOST_PIECES:
            raise InputError(
                remark(
                    "the set has {count} pieces, past the limit of {most}",
                    count=len(listed),
                    most=MOST_PIECES,
                )
            )
        return cls(name, tuple(_checked_piece(*piece) for piece in listed))

    @cached_property
    def area(self) -> float:
        return sum(piece.area for piece in self.pieces)

    @property
    def unit(self) -> float:
        return unit_of(self.area)

    @property
    def labels(self) -> tuple[str, ...]:
        return labels_of([piece.name for piece in self.pieces])

    def laid_out(self) -> Arrangement:
        """The pieces apart from each other, in rows."""
        gap, width = self.unit / 4, 2.1 * math.sqrt(self.area)
        x = y = tallest = 0.0
        placements = []
        for piece in self.pieces:
            left, top, right, bottom = bounds_of([piece.corners])
            if x and x + right - left > width:
                x, y, tallest = 0, y + tallest + gap, 0
            placements.append(Placement(piece.name, moved(piece.corners, 0, 1, False, (x - left, y - top))))
            x, tallest = x + right - left + gap, max(tallest, bottom - top)
        return Arrangement(tuple(placements), name=self.name)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return self.laid_out().__geo_interface__

    def _repr_svg_(self) -> str:
        return self.laid_out()._repr_svg_()

    def __hash__(self) -> int:
        return hash((self.name, self.pieces[:1]))  # it is looked up for every figure

    def __repr__(self) -> str:
        return f"<PieceSet {self.name!r} of {len(self.pieces)} pieces>"


SetLike = PieceSet | str


def as_set(pieces: SetLike) -> PieceSet:
    """The set itself, or the built-in one of that name."""
    return pieces if isinstance(pieces, PieceSet) else _built_in(pieces)


@lru_cache(maxsize=16)
def prepared(piece_set: PieceSet, flips: bool) -> _kernel.PieceSet:
    """The set as the kernel's search, fitting and grading all take it."""
    return _kernel.PieceSet([piece.corners for piece in piece_set.pieces], flips)


@cache
def _built_in(name: str) -> PieceSet:
    if name not in SET_NAMES:
        raise InputError(f"no built-in set is called {name!r}; choose from {', '.join(SET_NAMES)}")
    saved = json.loads((Path(__file__).parents[1] / "data" / "sets" / f"{name}.json").read_bytes())
    pieces = tuple(Piece(piece["name"], as_ring(piece["corners"])) for piece in saved["pieces"])
    return PieceSet(name, pieces, box=Figure(((as_ring(saved["box"]),),), name=name))


def _checked_piece(name: str, corners: RingLike) -> Piece:
    try:
        ring = as_ring(corners)
        outline, *others = Figure.from_corners(ring).rings
    except InputError as error:
        raise InputError(f"piece {name!r}: {error}") from None
    if others:
        raise InputError(
            remark("piece {name} touches itself; a piece must be one polygon with no holes", name=repr(name))
        )
    if len(outline) > MOST_PIECE_CORNERS:
        raise InputError(
            f"piece {name!r} has {len(outline):,} corners, past the limit of {MOST_PIECE_CORNERS}"
        )
    # Tidying may start the ring anywhere, and the author's first corner should stay corner 0.
    first = outline.index(next(corner for corner in ring if corner in outline))
    return Piece(name, outline[first:] + outline[:first])
