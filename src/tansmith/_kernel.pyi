import enum
from collections.abc import Sequence

_Point = tuple[float, float]
_Ring = Sequence[_Point]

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
    def answers(self) -> list[list[tuple[int, list[_Point]]]]: ...

class Solver:
    def __init__(self, pieces: Sequence[_Ring], flips: bool) -> None: ...
    def solve(
        self,
        rings: Sequence[_Ring],
        fixed: Sequence[tuple[int, _Ring]],
        all: bool,
        keep: bool,
        distinct: bool,
        seconds: float | None,
    ) -> Outcome: ...
