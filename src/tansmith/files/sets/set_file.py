"""A set from the polygons in any file, and our own set file."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import replace

from tansmith.files.content import Content
from tansmith.files.sets.true_set import made_true
from tansmith.model.errors import InputError
from tansmith.model.geometry import Ring
from tansmith.model.remarks import remark
from tansmith.model.sets import PieceSet

FORMAT, VERSION = "tansmith-set", 1


def set_of(contents: Sequence[Content], stem: str) -> PieceSet:
    """Each polygon is a piece. A file of whole arrangements gives the pieces of its first."""
    if contents[0].whole is not None:  # its pieces may have been taken for figures, or for strays
        contents = [contents[0].whole]
    if contents[0].arrangements and len(contents[0].arrangements[0]) > 1:
        contents = contents[:1]
    pieces: list[tuple[str, Ring]] = []
    for content in contents:
        if content.outline is not None and content.outline.traced:
            raise InputError(remark("it holds a traced outline, not pieces; give the picture itself"))
        if any(len(polygon) > 1 for polygon in content.polygons) and not content.arrangements:
            raise InputError(remark("a piece has a hole; a piece must be one polygon with no holes"))
        own = content.name if len(contents) > 1 and content.name != stem else ""
        pieces += [(p.piece or own, p.corners) for p in content.as_arrangements()[0]]
    named = [(name or f"piece{number}", ring) for number, (name, ring) in enumerate(pieces, 1)]
    piece_set = PieceSet.from_polygons(named, name=contents[0].name if len(contents) == 1 else stem)
    return made_true(replace(piece_set, box=contents[0].box), named=any(name for name, _ in pieces))


def set_json(piece_set: PieceSet) -> str:
    head = {"format": FORMAT, "version": VERSION, "name": piece_set.name}
    if piece_set.box is not None:
        head["box"] = piece_set.box.rings[0]
    pieces = (json.dumps({"name": piece.name, "corners": piece.corners}) for piece in piece_set.pieces)
    return json.dumps(head)[:-1] + ', "pieces": [\n' + ",\n".join(pieces) + "\n]}\n"
