from collections.abc import Callable, Sequence

_Ring = tuple[tuple[float, float], ...]
_Made = tuple[int, list[_Ring]]  # a figure's id, and the corners of each piece of the set
_Limits = Sequence[tuple[int, float, float]]  # the number of a measure, its least and its most

def measures(rings: Sequence[_Ring], pieces: Sequence[_Ring]) -> list[float]: ...

class Kit:
    def __init__(
        self, pieces: Sequence[_Ring], flips: bool, points: bool, slides: bool, grid: bool
    ) -> None: ...
    @property
    def pitch(self) -> float: ...
    def obeyed_by(self, rings: Sequence[_Ring], /) -> bool: ...
    def draw(self, limits: _Limits, symmetric: bool, seed: int, first: int, count: int) -> list[_Made]: ...

class Evolution:
    def __init__(
        self,
        kit: Kit,
        weights: Sequence[float],
        picture: Sequence[_Ring],
        judge: Callable[[_Made], tuple[float, float]] | None,
        aimed: bool,
        limits: _Limits,
        symmetric: bool,
        parents: Sequence[Sequence[_Ring]],
        seed: int,
        population: int,
    ) -> None: ...
    def breed(self, children: int, /) -> None: ...
    def best(self, count: int, /) -> list[tuple[_Made, float]]: ...
