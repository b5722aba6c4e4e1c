from collections.abc import Sequence

_Point = tuple[float, float]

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
