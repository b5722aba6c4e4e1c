import enum
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

_Answer = TypeVar("_Answer")
_Point = tuple[float, float]
_Colour = tuple[int, int, int]
_Ring = Sequence[_Point]
_Plane = NDArray[np.float32]
_Corners = tuple[tuple[float, float], ...]
_Made = tuple[int, list[_Corners]]  # a figure's id, and the corners of each piece of the set
_Limits = Sequence[tuple[int, float, float]]  # the number of a measure, its least and its most
_Rings = Sequence[Sequence[_Point]]
_Parts = tuple[tuple[_Corners, ...], ...]

SET_AREA: float
FARTHEST: float
TOLERANCE: float
SLACK: float
ROUNDING: float
SAME_SHAPE: float
TRUE_SHAPE: float

def forgiven(error: float, /) -> float: ...
def weld(polygons: Sequence[Sequence[object]], /) -> tuple[_Parts, bool, float, float]: ...
def ways_to_lay(shape: _Ring, ring: _Ring, near: float, /) -> list[tuple[bool, float, _Point, int]]: ...
def coincide(one: _Ring, other: _Ring, near: float, /) -> bool: ...
def figure_id(rings: Sequence[_Ring], /) -> int: ...
def sides(rings: Sequence[_Ring], /) -> list[tuple[_Point, _Point]]: ...

class PieceSet:
    kinds: list[int]
    def __init__(self, pieces: _Rings, flips: bool) -> None: ...

class Doubt(enum.IntEnum):
    NONE = 0
    NEAR_MISS = 1
    FINE_DETAIL = 2

class ObstacleKind(enum.Enum):
    NONE = 0
    CORNERS = 1
    AREA = 2
    ANGLE = 3
    SIDE = 4
    NO_FIT = 5

class Obstacle:
    kind: ObstacleKind
    at: _Point
    to: _Point
    value: float

class Outcome:
    finished: bool
    count: int
    distinct: int
    obstacle: Obstacle
    error: float
    rough: bool
    near_miss: float
    doubt: Doubt
    def answers(self, most: int, pattern: _Answer, name: str, y_up: bool, /) -> tuple[_Answer, ...]: ...

class Solver:
    def __init__(self, pieces: PieceSet, /) -> None: ...
    def solve(
        self,
        rings: Sequence[_Ring],
        error: float,
        fixed: Sequence[tuple[int, _Ring]],
        all: bool,
        keep: int,
        distinct: bool,
        seconds: float | None,
        shortcuts: bool = True,
        steps: float = ...,
    ) -> Outcome: ...

# Grading

class SpotTable:
    finished: bool
    used: int
    answers: list[list[int]]
    def __init__(
        self, pieces: PieceSet, rings: _Rings, answers: Sequence[_Rings], seconds: float | None
    ) -> None: ...
    def __len__(self) -> int: ...
    def placements(self) -> list[tuple[int, _Corners]]: ...
    def overlapping(self, spot: int, /) -> list[int]: ...
    def trials(self, tries: int, seconds: float | None) -> tuple[list[int], float] | None: ...

def shares_along(rings: Sequence[_Ring], lines: Sequence[tuple[_Point, _Point]], /) -> list[list[float]]: ...

class GapRegion:
    kinds: list[int]
    def __init__(self, pieces: PieceSet, rings: _Rings, /) -> None: ...
    def without(self, piece: _Ring, /) -> GapRegion: ...
    def extension_lines(self, seconds: float | None) -> list[tuple[_Point, _Point]]: ...
    def rings(self) -> list[_Corners]: ...
    def fits(
        self, kinds: Sequence[int], seconds: float | None
    ) -> list[tuple[_Point, _Point, float, list[tuple[int, _Corners]]]]: ...
    def has_room_only_in(self, kind: int, places: Sequence[_Ring], seconds: float | None) -> bool: ...

# Fit

class Fitted:
    @property
    def finished(self) -> bool: ...
    @property
    def fit(self) -> float: ...
    def pieces(self) -> list[_Corners]: ...
    def perspective(self) -> list[list[float]] | None: ...

def best_fit(
    pieces: PieceSet,
    rings: _Rings,
    fixed: Sequence[tuple[int, _Ring]],
    pixel: float,
    least_fit: float,
    counting: bool,
    quick: bool,
    seen: Sequence[tuple[int, _Ring]],
    seconds: float | None,
    steps: float = ...,
) -> Fitted: ...

# Trace

def straightened_ring(
    contour: NDArray[np.float64], wobble: float, blur: float, /
) -> list[tuple[float, float]]: ...
def straightened_contour(
    contour: NDArray[np.int32], plane: NDArray[np.uint8], level: float, wobble: float, blur: float, /
) -> list[tuple[float, float]]: ...
def ring_on_edges(
    ring: Sequence[complex], colours: NDArray[np.uint8], inset: float, reach: float, enough: float, /
) -> list[tuple[float, float]]: ...
def measure_contours(
    points: NDArray[np.int32],
    lengths: NDArray[np.int64],
    edges: NDArray[np.uint8],
    faintest: float,
    table: NDArray[np.float64],
    /,
) -> None: ...
def reduced(ring: Sequence[complex], count: int, /) -> tuple[_Corners, float]: ...
def laid_on(piece: Sequence[complex], ring: Sequence[complex], flips: bool, /) -> tuple[float, _Corners]: ...
def painted(
    pieces: _Rings, paper: _Colour, ink: _Colour, fills: Sequence[_Colour], seam: float, size: int, /
) -> tuple[bytes, bytes, bytes]: ...

# Making

def measures(rings: Sequence[_Corners], pieces: Sequence[_Corners]) -> list[float]: ...
def json_line(id: int, names: Sequence[str], rings: Sequence[_Corners]) -> str: ...

class Kit:
    def __init__(
        self, pieces: Sequence[_Corners], flips: bool, points: bool, slides: bool, grid: bool
    ) -> None: ...
    @property
    def pitch(self) -> float: ...
    @property
    def can_sketch(self) -> bool: ...
    def obeyed_by(self, rings: Sequence[_Corners], /) -> bool: ...
    def draw(
        self,
        names: Sequence[str],
        limits: _Limits,
        symmetric: bool,
        seed: int,
        first: int,
        count: int,
        threads: int,
    ) -> list[tuple[int, str]]: ...

class Evolution:
    def __init__(
        self,
        kit: Kit,
        weights: Sequence[float],
        picture: Sequence[_Corners],
        judge: Callable[[_Made], tuple[float, float]] | None,
        aimed: bool,
        limits: _Limits,
        symmetric: bool,
        parents: Sequence[Sequence[_Corners]],
        copies: Sequence[Sequence[_Corners]],
        seed: int,
        population: int,
    ) -> None: ...
    def breed(self, children: int, /) -> None: ...
    def best(self, count: int, /) -> list[tuple[_Made, float]]: ...
    def variants(
        self, parent: Sequence[_Corners], count: int, slack: float, /
    ) -> list[tuple[_Made, float]]: ...

class Sketcher:
    def __init__(self, kit: Kit, picture: Sequence[_Corners], most_shared: float, seed: int) -> None: ...
    def sketch(self, steps: int, count: int, /) -> list[tuple[_Made, float]]: ...
    def vary(
        self, parent: Sequence[_Corners], steps: int, count: int, slack: float, /
    ) -> list[tuple[_Made, float]]: ...

# Census

class ShardTally:
    count: int
    arrangements: int
    rivals: float
    by_sides: dict[int, int]
    by_answers: dict[int, int]
    disagreements: int
    def kept(self) -> list[tuple[int, bytes]]: ...
    def richest(self) -> tuple[int, int, bytes]: ...

class CensusStock:
    def __init__(self, pieces: _Rings, parts: Sequence[_Rings], on_grid: bool) -> None: ...
    def corners(self, member: bytes) -> list[_Corners]: ...
    def estimate(self) -> float: ...
    def run(
        self,
        shard: int,
        shards: int,
        figures: bool,
        snug: bool,
        solve: bool,
        keep: int,
        seed: int,
        root: int | None,
    ) -> ShardTally: ...
