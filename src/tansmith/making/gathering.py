"""One pack from whatever was named: packs, files of figures, or built-in figures."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tansmith.formats.built_in import built_in_named
from tansmith.formats.content import Content
from tansmith.formats.pack import PACK_FORMAT, read_pack
from tansmith.formats.reading import read_contents
from tansmith.formats.true_set import same_shapes
from tansmith.making.built_in import built_in_packs
from tansmith.making.packs import complete_pack, entry_of
from tansmith.model.errors import IllegalError, InputError
from tansmith.model.limits import DEFAULT_TIMEOUT, MOST_FILE_BYTES
from tansmith.model.pack import Entry, Pack
from tansmith.model.sets import PieceSet, as_set


def gather(names: Sequence[str], piece_set: PieceSet | None = None, *, graded: bool = True) -> Pack:
    """Their figures, solved and graded; with no names, the built-in ones. A pack may give the set.

    A figure with too many answers to count in time has one answer and no grade.
    """
    packs = {name: read_pack(name) for name in names if _is_pack_file(name)}
    packs = {name: complete_pack(pack) if graded else pack for name, pack in packs.items()}
    piece_set = piece_set or next((pack.pieces for pack in packs.values()), as_set("tangram"))
    entries: list[Entry] = []
    for name in names or [""]:
        pack = (
            packs[name]
            if name in packs
            else _built_in(name) or _solved(read_contents(name), piece_set, graded)
        )
        if not same_shapes(pack.pieces, piece_set):
            source = name or "the built-in figures"
            other = repr(piece_set.name) if piece_set.name != pack.pieces.name else "another of that name"
            raise InputError(f"{source}: made for the set {pack.pieces.name!r}, and not for {other}")
        if pack.pieces.labels != piece_set.labels:
            held = [Content(entry.name, entry.figure, arrangements=entry.answers) for entry in pack]
            pack = replace(_solved(held, piece_set, graded), name=pack.name)
        entries += pack
    return Pack(pack.name if len(names) == 1 else "", piece_set, tuple(entries))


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
    """The built-in figure or pack of that name, unless a file has it; with no name, every figure."""
    if not name:
        return Pack("", as_set("tangram"), tuple(entry for pack in built_in_packs() for entry in pack))
    return None if os.path.exists(name) else built_in_named(name)  # noqa: PTH110 (Path.exists can raise)


def _solved(contents: Sequence[Content], piece_set: PieceSet, graded: bool) -> Pack:
    entries = []
    for content in contents:
        known = next(iter(content.arrangements), None)
        entry = entry_of(
            content.figure(), known, piece_set, DEFAULT_TIMEOUT, "in time" if graded else "never"
        )
        if not isinstance(entry, Entry):
            raise IllegalError(f"{entry.name!r} has no answer: {entry.reason or 'none was found'}")
        entries.append(entry)
    return Pack("", piece_set, tuple(entries))
