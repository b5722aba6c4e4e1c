"""A set, its tray, frames and cards, as files for a laser cutter or a 3D printer."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tansmith.drawing.lettering import Lettering
from tansmith.files.shipped import shown_name
from tansmith.model.errors import InputError
from tansmith.model.pack import Entry
from tansmith.model.remarks import remark
from tansmith.model.sets import PieceSet
from tansmith.printing.cut import parts
from tansmith.printing.cut.laser import sheet_dxf, sheet_svg
from tansmith.printing.cut.nesting import Sheet, nested
from tansmith.printing.items import caption, unprintable
from tansmith.printing.paper import sides_in
from tansmith.printing.real_size import real_set

SOLIDS = (".stl", ".3mf")
SUFFIXES = (".svg", ".dxf", *SOLIDS)
THICKNESS = 6.0  # all lengths here are in millimetres
_CLEARANCE = 0.2  # round the pieces in a tray or frame, where no beam supplies it
_LEAST_SOLID_CLEARANCE = 0.01  # or a frame's walls would meet in an edge, where its figure touches itself
_WIDEST_KERF = 5
_THINNEST, _THICKEST = 0.2, 100


@dataclass(frozen=True)
class Cut:
    sheets: list[Sheet]
    suffix: str
    kerf: float
    thickness: float
    warnings: tuple[str, ...]

    def names(self, path: str | os.PathLike[str]) -> list[Path]:
        """The file of each sheet: set.svg alone, or else set-1.svg and so on."""
        given, count = Path(path), len(self.sheets)
        return [given] if count == 1 else [given.with_stem(f"{given.stem}-{k + 1}") for k in range(count)]

    def content(self, sheet: Sheet) -> bytes:
        if self.suffix in SOLIDS:
            from tansmith.printing.cut.solids import sheet_solids

            return sheet_solids(sheet, self.thickness, self.suffix)
        return sheet_svg(sheet, self.kerf).encode() if self.suffix == ".svg" else sheet_dxf(sheet, self.kerf)


def make_cut(
    piece_set: PieceSet,
    suffix: str,
    *,
    size: float,
    kerf: float = 0,
    clearance: float | None = None,
    thickness: float | None = None,
    bed: str | None = None,
    tray: bool = False,
    frames: Sequence[Entry] = (),
    cards: Sequence[Entry] = (),
    fonts: Sequence[str | os.PathLike[str]] = (),
) -> Cut:
    """Everything to make, on as few sheets as were found to do."""
    solid, real = suffix in SOLIDS, real_set(piece_set, size)
    clearance = (_CLEARANCE if kerf or solid else 0) if clearance is None else clearance
    most = min(_WIDEST_KERF, size / 10)
    for what, value in (remark("the kerf"), kerf), (remark("the clearance"), clearance):
        if not 0 <= value <= most:
            raise InputError(
                remark(
                    "{what} must be from 0 to {most} millimetres at this size, not {given}",
                    what=what,
                    most=f"{most:g}",
                    given=f"{value:g}",
                )
            )
    if solid and (kerf or cards):
        raise InputError(
            remark("a kerf is only for a laser cutter's SVG or DXF")
            if kerf
            else remark("cards are only for a laser cutter's SVG or DXF")
        )
    if thickness is not None and not solid:
        raise InputError(remark("a thickness is only for solids, in STL or 3MF"))
    if thickness is not None and not _THINNEST <= thickness <= _THICKEST:
        raise InputError(
            remark(
                "the thickness must be from {least} to {most} millimetres, not {given}",
                least=_THINNEST,
                most=_THICKEST,
                given=f"{thickness:g}",
            )
        )
    if tray and not real.assembled:
        raise InputError(remark("no tray can be made: the set is not drawn assembled, and makes no square"))

    room, lettering = _bed_of(bed), Lettering(fonts)
    clearance = max(clearance, _LEAST_SOLID_CLEARANCE * solid)
    framing = parts.Framing(max(8, size / 12), kerf, clearance, room, None if solid else lettering)
    others = framing.parts(real.pieces.figure(), remark("the tray")) if tray else []
    for entry in frames:
        name = shown_name(entry.figure)
        others += framing.parts(real.to_scale(entry.figure), remark("the frame of {name}", name=name), name)
    for number, entry in enumerate(cards, 1):
        others.append(parts.card(real.to_scale(entry.figure), caption(number, entry), kerf, lettering))
    sets = [parts.pieces(real, kerf)]
    if not solid:  # kept together if that takes no more sheets, since shared cuts are made once
        sets.insert(0, [whole] if (whole := parts.whole_set(real, kerf)) else [])
    sheets = nested([own + others for own in sets if own], room, kerf)
    named = () if solid else (entry.name for entry in (*frames, *cards))
    return Cut(sheets, suffix, kerf, thickness or THICKNESS, unprintable(lettering, named))


def _bed_of(bed: str | None) -> tuple[float, float] | None:
    if bed is None:
        return None
    if not (sides := sides_in(bed)) or not 0 < min(sides) <= max(sides) < 1e5:
        raise InputError(
            remark(
                "the bed must be a size such as 495x279, 19.5x11in or a3, not {given}", given=repr(bed[:60])
            )
        )
    return sides
