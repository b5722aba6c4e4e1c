from collections.abc import Sequence

_Point = tuple[float, float]
_Rings = Sequence[Sequence[_Point]]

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
