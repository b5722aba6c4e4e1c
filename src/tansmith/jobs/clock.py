"""One time limit for several pieces of work."""

from __future__ import annotations

import time

from tansmith.model.remarks import remark


class Clock:
    def __init__(self, timeout: float | None) -> None:
        self.timeout = timeout
        self._start = time.monotonic()

    @property
    def left(self) -> float | None:
        return None if self.timeout is None else max(0, self.timeout - (time.monotonic() - self._start))

    @property
    def expired(self) -> bool:
        return (left := self.left) is not None and left <= 0

    @property
    def excuse(self) -> str:
        return remark("time ran out after {seconds} s", seconds=f"{self.timeout:g}")
