"""One pack from whatever was named: packs, files of figures, or built-in figures."""

from __future__ import annotations

from collections.abc import Sequence

from tansmith.files.content import Content
from tansmith.files.sets.true_set import same_shapes
from tansmith.files.shipped import built_in_packs
from tansmith.model.errors import IllegalError, InputError
from tansmith.model.limits import DEFAULT_TIMEOUT
from tansmith.model.pack import Entry, Pack
from tansmith.model.remarks import remark
from tansmith.model.sets import PieceSet, as_set
from tansmith.packs.entries import complete_pack, entry_in
from tansmith.reading import Loaded, load


def gather(names: Sequence[str | Loaded], piece_set: PieceSet | None = None, *, graded: bool = True) -> Pack:
    """Their figures, solved and graded; with no names, the built-in ones. A pack may give the set.

    A figure with too many answers to count in time has one answer and no grade.
    """
    files = [load(name) for name in names]
    if not files:
        everything = Pack("", as_set("tangram"), tuple(entry for pack in built_in_packs() for entry in pack))
        files = [Loaded("the built-in figures", [], everything)]
    piece_set = piece_set or next((f.pack.pieces for f in files if f.pack is not None), as_set("tangram"))
    files = [file.narrowed(None, piece_set) for file in files]
    checked = [file.all(Content.checked) for file in files]  # bad input is refused before any long work
    entries: list[Entry] = []
    for file, contents in zip(files, checked, strict=True):
        held = file.pack
        if held is not None and not same_shapes(held.pieces, piece_set):
            other = (
                repr(piece_set.name) if piece_set.name != held.pieces.name else remark("another of that name")
            )
            raise InputError(
                remark(
                    "{file}: made for the set {own}, and not for {other}",
                    file=file.source,
                    own=repr(held.pieces.name),
                    other=other,
                )
            )
        if held is not None and held.pieces.labels == piece_set.labels:
            entries += complete_pack(held) if graded else held
        else:
            entries += (_solved(content, piece_set, graded) for content in contents)
    return Pack(held.name if held is not None and len(files) == 1 else "", piece_set, tuple(entries))


def _solved(content: Content, piece_set: PieceSet, graded: bool) -> Entry:
    entry = entry_in(content, piece_set, DEFAULT_TIMEOUT, "in time" if graded else "never")
    if not isinstance(entry, Entry):
        name, reason = repr(entry.name), entry.reason or remark("no answer was found")
        if entry.status == "impossible":
            raise IllegalError(remark("{name} has no answer: {reason}", name=name, reason=reason))
        raise IllegalError(remark("{name} was not solved: {reason}", name=name, reason=reason))
    return entry
