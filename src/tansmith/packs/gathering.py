"""One pack from whatever was named: packs, files of figures, or built-in figures."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tansmith.files.content import Content
from tansmith.files.json.pack import PACK_FORMAT, decode_pack
from tansmith.files.sets.true_set import same_shapes
from tansmith.files.shipped import built_in_named
from tansmith.model.errors import IllegalError, InputError, cause_of
from tansmith.model.limits import DEFAULT_TIMEOUT, MOST_FILE_BYTES
from tansmith.model.pack import Entry, Pack
from tansmith.model.sets import PieceSet, as_set
from tansmith.packs.built_in import built_in_packs
from tansmith.packs.entries import complete_pack, entry_of
from tansmith.reading import read_contents, read_contents_of

Held = Pack | Sequence[Content]  # what one input holds


def gather(names: Sequence[str], piece_set: PieceSet | None = None, *, graded: bool = True) -> Pack:
    """Their figures, solved and graded; with no names, the built-in ones. A pack may give the set.

    A figure with too many answers to count in time has one answer and no grade.
    """
    if names:
        return joined([(name, _read(name)) for name in names], piece_set, graded=graded)
    everything = Pack("", as_set("tangram"), tuple(entry for pack in built_in_packs() for entry in pack))
    return joined([("the built-in figures", everything)], piece_set, graded=graded)


def joined(inputs: Sequence[tuple[str, Held]], piece_set: PieceSet | None, *, graded: bool) -> Pack:
    """As `gather`, of inputs that are already read. Each comes with its name, for messages."""
    piece_set = piece_set or next(
        (held.pieces for _, held in inputs if isinstance(held, Pack)), as_set("tangram")
    )
    entries: list[Entry] = []
    for name, held in inputs:
        if not isinstance(held, Pack):
            pack = _solved(held, piece_set, graded)
        elif not same_shapes(held.pieces, piece_set):
            other = repr(piece_set.name) if piece_set.name != held.pieces.name else "another of that name"
            raise InputError(f"{name}: made for the set {held.pieces.name!r}, and not for {other}")
        elif held.pieces.labels != piece_set.labels:
            contents = [Content(entry.name, entry.figure, arrangements=entry.answers) for entry in held]
            pack = replace(_solved(contents, piece_set, graded), name=held.name)
        else:
            pack = complete_pack(held) if graded else held
        entries += pack
    return Pack(pack.name if len(inputs) == 1 else "", piece_set, tuple(entries))


def held_in(data: bytes, name: str) -> Held:
    """The pack or the figures in the bytes of a file of that name."""
    if is_pack(data):
        try:
            return decode_pack(data)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
    contents = read_contents_of(data, name)
    for place, content in enumerate(contents):
        try:
            contents[place] = replace(content, outline=content.figure())
        except InputError as error:
            which = f", figure {place + 1}" if len(contents) > 1 else ""
            raise InputError(f"{name}{which}: {error}") from None
    return contents


def is_pack(data: bytes) -> bool:
    """Whether a file starts or ends as a pack does, in any encoding and with its keys in any order."""
    ends = (data[:4096] + data[-4096:]).replace(b"\0", b"")
    return bool(re.search(rb'"format"\s*:\s*"%s"' % PACK_FORMAT.encode(), ends))


def _read(name: str) -> Held:
    """A file is read once, since a pipe cannot be read again."""
    if not name:
        raise InputError("the name of an input is empty")
    if name == "-":
        return held_in(sys.stdin.buffer.read(MOST_FILE_BYTES + 1), "stdin")
    if not os.path.exists(name):  # noqa: PTH110 (Path.exists can raise)
        return built_in_named(name) or read_contents(name)
    try:
        with Path(name).open("rb") as file:
            held = held_in(file.read(MOST_FILE_BYTES + 1), name)
    except OSError as error:
        raise InputError(f"{name}: {cause_of(error)}") from None
    return replace(held, name=held.name or Path(name).stem) if isinstance(held, Pack) else held


def _solved(contents: Sequence[Content], piece_set: PieceSet, graded: bool) -> Pack:
    entries = []
    for content in contents:
        known = next(iter(content.arrangements), None)
        entry = entry_of(
            content.figure(), known, piece_set, DEFAULT_TIMEOUT, "in time" if graded else "never"
        )
        if not isinstance(entry, Entry):
            verdict = "has no answer" if entry.status == "impossible" else "was not solved"
            raise IllegalError(f"{entry.name!r} {verdict}: {entry.reason or 'no answer was found'}")
        entries.append(entry)
    return Pack("", piece_set, tuple(entries))
