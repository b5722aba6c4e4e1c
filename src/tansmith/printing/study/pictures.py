"""A figure's silhouette, answer and mask. They are painted in kernel/trace/painting.cpp."""

from __future__ import annotations

import struct
from collections.abc import Sequence

from zlib_ng import zlib_ng

from tansmith import _kernel
from tansmith.drawing.scene import Cell, Scene, Shape
from tansmith.drawing.svg import svg_text
from tansmith.drawing.themes import rgb
from tansmith.files.content import Frame
from tansmith.files.png_chunk import chunk_of, with_drawing
from tansmith.model.arrangement import Arrangement
from tansmith.model.figure import Figure
from tansmith.printing.study.plan import Plan

_SEAM = 1.5  # pixels wide, unless the pieces are too small for that
_GREY, _RGB = 0, 2  # as PNG numbers them


def pictures_of(plan: Plan, arrangement: Arrangement, figure: Figure, frame: Frame) -> dict[str, bytes]:
    """PNG files. The arrangement's pieces are in the set's order."""
    theme, size, seam = plan.theme, plan.size, min(_SEAM, plan.scale / 12)
    rings, back = [frame.ring(placement.corners) for placement in arrangement], frame.inverse()
    silhouette, answer, mask = _kernel.painted(
        rings, rgb(theme.paper), rgb(theme.ink), plan.fills_rgb, seam, size
    )

    def drawn(rows: bytes, marks: Sequence[Shape]) -> bytes:
        scene = Scene(size, size, theme.paper, [Cell(marks, figure.name, 1, back)], ())
        return with_drawing(_png(rows, size, _RGB), svg_text(scene).encode())

    whole = Shape([frame.ring(ring) for ring in figure.rings], theme.ink, body=True)
    pieces = [
        Shape([ring], fill, theme.paper, seam, body=True, piece=placement.piece)
        for ring, fill, placement in zip(rings, plan.fills, arrangement, strict=True)
    ]
    return {
        "silhouette": drawn(silhouette, [whole]),
        "answer": drawn(answer, pieces),
        "mask": _png(mask, size, _GREY),
    }


def _png(rows: bytes, size: int, kind: int) -> bytes:
    """Pillow tries every filter on every row, which takes longer than all the rest of a figure's work."""
    head = chunk_of(b"IHDR", struct.pack(">IIBB3x", size, size, 8, kind))
    return b"\x89PNG\r\n\x1a\n" + head + chunk_of(b"IDAT", zlib_ng.compress(rows, 1)) + chunk_of(b"IEND", b"")
