"""Lines that wait on disk, so that their number does not show in memory."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from tansmith.files.saving import writing_to


class Spool:
    def __init__(self) -> None:
        self._count = 0
        self._file = tempfile.SpooledTemporaryFile(1_000_000, "w+", encoding="utf-8")  # noqa: SIM115

    def add(self, lines: Sequence[str]) -> None:
        with writing_to(Path(tempfile.gettempdir())):
            self._file.write("\n".join(lines) + "\n")
            self._file.flush()
        self._count += len(lines)

    def close(self) -> None:
        with suppress(OSError):  # a full disk has been reported already
            self._file.close()

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[str]:
        self._file.seek(0)
        return iter(self._file.readline, "")
