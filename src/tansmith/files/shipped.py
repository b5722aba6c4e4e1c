"""The packs that ship with Tansmith. `figures/build.py` in the repository makes them."""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path

from tansmith.files.json.pack import decode_pack
from tansmith.model.pack import Pack

PACKS = Path(__file__).parent.parent / "data" / "packs"
DAILY = "daily"
_NAMED = "[0-9]-*.json"


def built_in_packs() -> list[Pack]:
    """The six packs of named figures, easiest first."""
    return [_pack(path) for path in sorted(PACKS.glob(_NAMED))]


def daily_bank() -> Pack:
    """The 366 plain figures from which today's shape comes."""
    return _pack(PACKS / f"{DAILY}.json")


def built_in_named(name: str) -> Pack | None:
    """The pack of that name, or a pack of just the figure of that name."""
    for path in sorted(PACKS.glob(_NAMED)):
        saved = json.loads(path.read_bytes())  # far quicker than reading it as a pack
        if saved["name"].lower() == name.lower():
            return _pack(path)
        for figure in saved["figures"]:
            if figure["name"].lower() == name.lower():
                return decode_pack(saved | {"name": "", "figures": [figure]})
    return None


@cache
def _pack(path: Path) -> Pack:
    return decode_pack(path.read_bytes())
