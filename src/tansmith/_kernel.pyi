import enum
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

_Point = tuple[float, float]
_Ring = Sequence[_Point]
_Plane = NDArray[np.float32]
_Corners = tuple[tuple[float, float], ...]
_Made = tuple[int, list[_Corners]]  # a figure's id, and the corners of each piece of the set
_Limits = Sequence[tuple[int, float, float]]  # the number of a measure, its least and its most
_Rings = Sequence[Sequence[_Point]]

TOLERANCE: float
SET_AREA: float

def figure_id(rings: Sequence[_Ring], /) -> int: ...
def sides(rings: Sequence[_Ring], /) -> list[tuple[_Point, _Point]]: ...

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
    nodes: int
    obstacle: Obstacle
    def answers(self, most: int, /) -> list[list[tuple[int, list[_Point]]]]: ...

class Solver:
    def __init__(self, pieces: Sequence[_Ring], flips: bool) -> None: ...
    def solve(
        self,
        rings: Sequence[_Ring],
        fixed: Sequence[tuple[int, _Ring]],
        all: bool,
        keep: int,
        distinct: bool,
        seconds: float | None,
    ) -> Outcome: ...

# Grading

class SpotTable:
    finished: bool
    used: int
    answers: list[list[int]]
    def __init__(
        self,
        pieces: Sequence[_Ring],
        flips: bool,
        rings: Sequence[_Ring],
        answers: Sequence[Sequence[_Ring]],
        seconds: float | None,
    ) -> None: ...
    def __len__(self) -> int: ...
    def placements(self) -> list[tuple[int, list[_Point]]]: ...
    def overlapping(self, spot: int, /) -> list[int]: ...
    def blind_wins(self, tries: int, seconds: float | None) -> list[int] | None: ...

def shares_along(rings: Sequence[_Ring], lines: Sequence[tuple[_Point, _Point]], /) -> list[list[float]]: ...
def coincide(one: _Ring, other: _Ring, /) -> bool: ...

class GapRegion:
    kinds: list[int]
    def __init__(self, pieces: Sequence[_Ring], flips: bool, rings: Sequence[_Ring]) -> None: ...
    def without(self, piece: _Ring, /) -> GapRegion: ...
    def extension_lines(self) -> list[tuple[_Point, _Point]]: ...
    def rings(self) -> list[list[_Point]]: ...
    def fits(
        self, kinds: Sequence[int], /
    ) -> list[tuple[_Point, _Point, float, list[tuple[int, list[_Point]]]]]: ...
    def has_room_only_in(self, kind: int, places: Sequence[_Ring], seconds: float | None) -> bool: ...

# Fit

class Fitted:
    @property
    def finished(self) -> bool: ...
    @property
    def fit(self) -> float: ...
    def pieces(self) -> list[list[_Point]]: ...
    def perspective(self) -> list[list[float]] | None: ...

class Fitter:
    def __init__(self, pieces: Sequence[Sequence[_Point]], flips: bool) -> None: ...
    def fit(
        self,
        rings: Sequence[Sequence[_Point]],
        fixed: Sequence[tuple[int, Sequence[_Point]]],
        pixel: float,
        least_fit: float,
        counting: bool,
        seconds: float | None,
    ) -> Fitted: ...

# Trace

def label_pixels(mask: NDArray[np.bool_], /) -> tuple[NDArray[np.int32], int]: ...
def spread_colours(colours: NDArray[np.uint8], known: NDArray[np.bool_], /) -> NDArray[np.uint8]: ...
def pixel_contrast(colours: NDArray[np.uint8], grounds: NDArray[np.uint8], /) -> tuple[_Plane, _Plane]: ...
def pixel_coverage(
    shade: _Plane, tint: _Plane, darker: float, lighter: float, tinted: float, /
) -> _Plane: ...
def straightened_ring(
    contour: NDArray[np.float64], wobble: float, blur: float, /
) -> list[tuple[float, float]]: ...

# Making

def measures(rings: Sequence[_Corners], pieces: Sequence[_Corners]) -> list[float]: ...
def json_line(id: int, names: Sequence[str], rings: Sequence[_Corners]) -> str: ...

class Kit:
    def __init__(
        self, pieces: Sequence[_Corners], flips: bool, points: bool, slides: bool, grid: bool
    ) -> None: ...
    @property
    def pitch(self) -> float: ...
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
        seed: int,
        population: int,
    ) -> None: ...
    def breed(self, children: int, /) -> None: ...
    def best(self, count: int, /) -> list[tuple[_Made, float]]: ...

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
    def corners(self, member: bytes) -> list[list[_Point]]: ...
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
