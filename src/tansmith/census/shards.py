"""A census as a list of independent shards, and the tally that each gives."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache

import msgspec

from tansmith import _kernel
from tansmith.census.lattice import Lattice, convex_parts
from tansmith.model.arrangement import Arrangement, Placement
from tansmith.model.errors import InputError

EVERY = 2**62  # members to keep, for a list of them all

_MOST_ARRANGEMENTS = 1e14  # some weeks on one core
_MOST_SHARDS = 2048


class Tally(msgspec.Struct, frozen=True):
    """What some shards have found. Members are packed as the kernel packs them."""

    count: int = 0
    arrangements: int = 0
    rivals: float = 0  # pairs of figures that only their hashes tell apart
    by_sides: dict[int, int] = {}
    by_answers: dict[int, int] = {}
    disagreements: int = 0
    richest: tuple[int, int, bytes] = (0, 0, b"")  # distinct answers, hash, member
    kept: list[tuple[int, bytes]] = []  # the members with the lowest random tickets

    def plus(self, other: Tally, keep: int) -> Tally:
        return Tally(
            self.count + other.count,
            self.arrangements + other.arrangements,
            self.rivals + other.rivals,
            dict(sorted((Counter(self.by_sides) + Counter(other.by_sides)).items())),
            dict(sorted((Counter(self.by_answers) + Counter(other.by_answers)).items())),
            self.disagreements + other.disagreements,
            max(self.richest, other.richest),
            sorted(self.kept + other.kept)[:keep],
        )


@dataclass(frozen=True)
class Plan:
    """All that a worker needs to run any shard of `grid`, `snug` or `connected`."""

    family: str
    lattice: Lattice
    figures: bool
    solve: bool = False
    keep: int = 0
    seed: int = 0
    shards: int = 1
    root: int | None = None  # the piece that stays still; any must give the same counts

    def split(self) -> Plan:
        """The plan with enough shards that each is short and its memory bounded."""
        estimate = self._stock.estimate()
        shards = 2 ** math.ceil(math.log2(max(estimate / self._shard_size, 1)))
        # For figures, every shard grows every arrangement, and so the cost goes with the square.
        if estimate * (shards if self.figures else 1) > _MOST_ARRANGEMENTS:
            raise InputError(
                f"that census is too large, at about {estimate:.0e} arrangements; take fewer pieces"
            )
        return replace(self, shards=shards if self.figures else min(shards, _MOST_SHARDS))

    def run(self, shard: int) -> Tally:
        snug = self.family == "snug"
        found = self._stock.run(
            shard, self.shards, self.figures, snug, self.solve, self.keep, self.seed % 2**64, self.root
        )
        counts = (found.count, found.arrangements, found.rivals, found.by_sides, found.by_answers)
        return Tally(*counts, found.disagreements, found.richest(), found.kept())

    def arrangement(self, member: bytes) -> Arrangement:
        unit, rings = self.lattice.unit, self._stock.corners(member)
        unit = round(unit) if math.isclose(unit, round(unit)) else unit
        return Arrangement(
            tuple(
                Placement(piece.name, tuple([(x * unit, y * unit) for x, y in ring]))
                for piece, ring in zip(self.lattice.pieces.pieces, rings, strict=True)
            )
        )

    @property
    def _shard_size(self) -> float:
        """In arrangements."""
        if self.solve or self.keep == EVERY:
            return 2e5 if self.solve or not self.figures else 1e6
        if self.family == "connected":
            return 6.4e7 if self.figures else 4e6
        return 3e6

    @property
    def _stock(self) -> _kernel.CensusStock:
        return _stock_of(self.lattice, self.family != "connected")


@lru_cache(maxsize=4)
def _stock_of(lattice: Lattice, on_grid: bool) -> _kernel.CensusStock:
    name = lattice.pieces.name
    if on_grid and not lattice.is_grid:
        raise InputError(f"the pieces of {name} fit no square grid, so they have no grid or snug figures")
    try:
        return _kernel.CensusStock(lattice.rings, [convex_parts(ring) for ring in lattice.rings], on_grid)
    except ValueError as error:
        raise InputError(f"{name} is past the limits of a census, as {error}; take fewer pieces") from None
