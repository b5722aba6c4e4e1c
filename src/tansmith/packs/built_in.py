"""The packs that ship with Tansmith. `figures/build.py` in the repository makes them."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from tansmith.files.json.pack import read_pack
from tansmith.files.shipped import PACKS as PACKS, named_pack_files
from tansmith.model.pack import Pack

DAILY = "daily"


def built_in_packs() -> list[Pack]:
    """The six packs of named figures, easiest first."""
    return [_pack(path) for path in named_pack_files()]


def daily_bank() -> Pack:
    """The 366 plain figures from which today's shape comes."""
    return _pack(PACKS / f"{DAILY}.json")


@cache
def _pack(path: Path) -> Pack:
    return read_pack(path)
