"""What is settled before any figure is seen: the pictures' size and scale, and the splits."""

from __future__ import annotations

import hashlib
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, combinations

from tansmith.drawing.themes import Theme, rgb
from tansmith.files.content import Frame
from tansmith.model.arrangement import Arrangement
from tansmith.model.errors import InputError
from tansmith.model.geometry import bounds_of
from tansmith.model.remarks import remark
from tansmith.model.sets import PieceSet

PICTURE_SIZE = 512
SPLITS = ("train", "validation", "test")
_SHARES = (0.8, 0.1, 0.1)
_ROOM = 0.98  # of a picture's width that a figure may span
_NUDGE = (0.0037, 0.0011)  # pixels; it keeps seams off the pixels' centres, which would belong to two pieces


@dataclass(frozen=True)
class Plan:
    piece_set: PieceSet
    theme: Theme
    size: int
    scale: float  # pixels to a unit
    shares: tuple[float, ...]  # of the splits
    apart: bool  # each split has a folder of its own

    @cached_property
    def fills(self) -> list[str]:
        return [self.theme.colour(place) for place in range(len(self.piece_set.pieces))]

    @cached_property
    def fills_rgb(self) -> list[tuple[int, int, int]]:
        return list(map(rgb, self.fills))

    def split_of(self, figure_id: str) -> str:
        """The id alone decides, so folders from different seeds agree."""
        lot = int.from_bytes(hashlib.sha256(figure_id.encode()).digest()[:4]) / 2**32
        return SPLITS[sum(lot >= end for end in accumulate(self.shares[:-1]))]

    def frame_of(self, arrangement: Arrangement) -> Frame:
        """From its coordinates to the pixels of a picture with it in the middle."""
        left, top, right, bottom = bounds_of(placement.corners for placement in arrangement)
        across = round(self.scale / self.piece_set.unit, 9)
        down = -across if arrangement.y_up else across
        x, y = (self.size - across * (left + right)) / 2, (self.size - down * (top + bottom)) / 2
        x, y = (round(round(at, 2) + nudge, 4) for at, nudge in zip((x, y), _NUDGE, strict=True))
        return Frame(across, 0.0, 0.0, down, x, y)

    def check_room(self, arrangements: Iterable[Arrangement]) -> None:
        boxes = (bounds_of(placement.corners for placement in one) for one in arrangements)
        reach = max(max(right - left, bottom - top) for left, top, right, bottom in boxes)
        reach /= self.piece_set.unit
        if self.scale > (most := _scale_for(reach, self.size)):
            raise InputError(
                remark(
                    "a figure is {length} units long, and would be cut off at {scale} pixels to a unit in "
                    "{size} pixels; a scale of {most} holds them all",
                    length=f"{reach:.2f}",
                    scale=f"{self.scale:g}",
                    size=self.size,
                    most=f"{most:g}",
                )
            )


def plan_of(
    piece_set: PieceSet,
    theme: Theme,
    size: int | None = None,
    scale: float | None = None,
    splits: str | None = None,
) -> Plan:
    """The usual scale holds the pieces laid end to end, and so any figure that is connected."""
    if scale is not None and not 0.01 <= scale < math.inf:
        raise InputError(
            remark("the scale must be at least 0.01 pixels to a unit, not {given}", given=f"{scale:g}")
        )
    size = size or PICTURE_SIZE
    lengths = (max(math.dist(*ends) for ends in combinations(p.corners, 2)) for p in piece_set.pieces)
    scale = float(scale or _scale_for(sum(lengths) / piece_set.unit, size))
    return Plan(piece_set, theme, size, scale, _SHARES if splits is None else _shares(splits), bool(splits))


def _scale_for(reach: float, size: int) -> float:
    return math.floor(100 * _ROOM * size / reach) / 100


def _shares(text: str) -> tuple[float, ...]:
    words = re.split(r"\s*[,/:]\s*", text.strip())
    parts = [float(word) for word in words if re.fullmatch(r"\d{1,9}(\.\d+)?|\.\d+", word)]
    if not len(parts) == len(words) == len(SPLITS) or not sum(parts):
        raise InputError(
            remark(
                "the splits are shares for train, validation and test, as in 80,10,10; not {given}",
                given=repr(text),
            )
        )
    return tuple(part / sum(parts) for part in parts)
