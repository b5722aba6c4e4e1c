"""One pack from whatever was named: packs, files of figures, or built-in figures."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from tansmith.formats.pack import PACK_FORMAT, read_pack
from tansmith.formats.reading import read
from tansmith.making.packs import complete_pack, make_pack
from tansmith.model.errors import InputError
from tansmith.model.limits import MOST_FILE_BYTES
from tansmith.model.pack import Entry, Pack
from tansmith.model.sets import PieceSet, as_set


def gather(names: Sequence[str], piece_set: PieceSet | None = None) -> Pack:
    """Their figures, solved and graded; with no names, the built-in ones. A pack may give the set."""
    packs = {name: complete_pack(read_pack(name)) for name in names if _is_pack_file(name)}
    piece_set = piece_set or next((pack.pieces for pack in packs.values()), as_set("tangram"))
    entries: list[Entry] = []
    for name in names or [""]:
        pack = packs[name] if name in packs else _built_in(name) or _solved(name, piece_set)
        if pack.pieces.name != piece_set.name:
            source = name or "the built-in figures"
            raise InputError(
                f"{source}: made for the set {pack.pieces.name!r}, and not for {piece_set.name!r}"
            )
        entries += pack
    return Pack(packs[names[0]].name if len(names) == len(packs) == 1 else "", piece_set, tuple(entries))


def is_pack(data: bytes) -> bool:
    """Whether a file starts or ends as a pack does, in any encoding and with its keys in any order."""
    ends = (data[:4096] + data[-4096:]).replace(b"\0", b"")
    return bool(re.search(rb'"format"\s*:\s*"%s"' % PACK_FORMAT.encode(), ends))


def _is_pack_file(name: str) -> bool:
    try:
        if not Path(name).is_file():  # a pipe can be read only once
            return False
        with Path(name).open("rb") as file:
            return is_pack(file.read(MOST_FILE_BYTES))
    except (OSError, ValueError):
        return False


def _built_in(name: str) -> Pack | None:
    """The built-in figure of that name, unless a file has it; with no name, all of them."""
    if not all(c.isalpha() or c in " '-" for c in name) or Path(name[:200]).is_file():
        return None
    from tansmith.making.built_in import built_in_packs

    entries = [
        entry for pack in built_in_packs() for entry in pack if name.lower() in ("", entry.name.lower())
    ]
    return Pack("", as_set("tangram"), tuple(entries)) if entries else None


def _solved(name: str, piece_set: PieceSet) -> Pack:
    return make_pack(read(name), pieces=piece_set)
