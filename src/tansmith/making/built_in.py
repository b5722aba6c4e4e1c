"""The packs that ship with Tansmith. `figures/build.py` in the repository makes them."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from tansmith.formats.pack import read_pack
from tansmith.model.pack import Pack

PACKS = Path(__file__).parent.parent / "data" / "packs"
DAILY = "daily"


def built_in_packs() -> list[Pack]:
    """The six packs of named figures, easiest first."""
    return [_pack(path) for path in sorted(PACKS.glob("[0-9]-*.json"))]


def daily_bank() -> Pack:
    """The 366 plain figures from which today's shape comes."""
    return _pack(PACKS / f"{DAILY}.json")


@cache
def _pack(path: Path) -> Pack:
    return read_pack(path)
