"""Built-in figures by name, which serve wherever a file would."""

from __future__ import annotations

import json
from dataclasses import replace
from pathlib import Path

from tansmith.files.json.pack import read_pack
from tansmith.model.pack import Pack

PACKS = Path(__file__).parent.parent / "data" / "packs"


def named_pack_files() -> list[Path]:
    return sorted(PACKS.glob("[0-9]-*.json"))


def built_in_named(name: str) -> Pack | None:
    """The pack of that name, or a pack of just the figure of that name."""
    for path in named_pack_files():
        saved = json.loads(path.read_bytes())  # far quicker than reading it as a pack
        if saved["name"].lower() == name.lower():
            return read_pack(path)
        for number, figure in enumerate(saved["figures"]):
            if figure["name"].lower() == name.lower():
                pack = read_pack(path)
                return replace(pack, name="", entries=(pack[number],))
    return None
