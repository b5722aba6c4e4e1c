"""Paths for a laser cutter, as SVG or DXF in real millimetres."""

from __future__ import annotations

import io
import os
from dataclasses import dataclass
from xml.sax.saxutils import escape

from tansmith.files.saving import check_output, write_whole
from tansmith.model.geometry import Point, Ring, Side
from tansmith.model.sketch import path_data

LABEL_HEIGHT = 4.0

CUT_SUFFIXES = (".svg", ".dxf")


@dataclass(frozen=True)
class CutSheet:
    """In millimetres with y down. Seams are cut first and then rings in order, so nothing drops out early."""

    width: float
    height: float
    seams: tuple[Side, ...]
    rings: tuple[Ring, ...]
    labels: tuple[tuple[Point, str], ...]  # engraved, each centred above its point
    own_rings: int  # how many of the rings, from the first, are the set's and not a tray's or frame's
    kerf: float


def write_cut_sheet(sheet: CutSheet, path: str | os.PathLike[str]) -> None:
    write_whole(path, cut_svg(sheet) if check_output(path, CUT_SUFFIXES) == ".svg" else cut_dxf(sheet))


def cut_svg(sheet: CutSheet) -> str:
    """Red hairlines are cut and blue text is engraved, as most laser software expects."""
    width, height = f"{sheet.width:.3f}", f"{sheet.height:.3f}"
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="0 0 {width} {height}" data-tansmith-cut="1" data-tansmith-kerf="{sheet.kerf:g}">',
        f'<g id="engrave" fill="#0000ff" font-family="sans-serif" font-size="{LABEL_HEIGHT * 1.35:g}" '
        'text-anchor="middle">',
        *(f'<text x="{x:.3f}" y="{y:.3f}">{escape(_plain(words))}</text>' for (x, y), words in sheet.labels),
        '</g>\n<g id="cut" fill="none" stroke="#ff0000" stroke-width="0.025">',
        *(f'<path d="{path_data([seam], 8).removesuffix("Z")}"/>' for seam in sheet.seams),
        *(f'<path d="{path_data([ring], 8)}"/>' for ring in sheet.rings[: sheet.own_rings]),
        *(f'<path data-tansmith-note="" d="{path_data([r], 8)}"/>' for r in sheet.rings[sheet.own_rings :]),
        "</g>\n</svg>\n",
    ]
    return "\n".join(lines)


def cut_dxf(sheet: CutSheet) -> bytes:
    import ezdxf
    from ezdxf.enums import TextEntityAlignment

    from tansmith.files.dxf import DXF_KERF, DXF_NOTE

    def upright(point: Point) -> Point:
        return point[0], sheet.height - point[1]

    document = ezdxf.new("R2010", units=ezdxf.units.MM)
    document.layers.add("CUT", color=1)
    document.layers.add("ENGRAVE", color=5)
    space = document.modelspace()
    for at, words in sheet.labels:
        # In DXF text, %% and \ begin codes, and ^ a control character.
        literal = _plain(words).replace("%%", "%%%%%%").replace("\\", "\\U+005C").replace("^", "^ ")
        text = space.add_text(literal, height=LABEL_HEIGHT, dxfattribs={"layer": "ENGRAVE"})
        text.set_placement(upright(at), align=TextEntityAlignment.CENTER)
    for a, b in sheet.seams:
        space.add_line(upright(a), upright(b), dxfattribs={"layer": "CUT"})
    document.appids.add(DXF_NOTE)
    document.header.custom_vars.append("TANSMITH_CUT_VERSION", "1")
    document.header.custom_vars.append(DXF_KERF, f"{sheet.kerf:g}")
    for number, ring in enumerate(sheet.rings):
        line = space.add_lwpolyline(map(upright, ring), close=True, dxfattribs={"layer": "CUT"})
        if number >= sheet.own_rings:
            line.set_xdata(DXF_NOTE, [(1000, "tray or frame")])
    document.set_modelspace_vport(sheet.height, (sheet.width / 2, sheet.height / 2))
    file = io.StringIO()
    document.write(file)
    return document.encode(file.getvalue())


def _plain(words: str) -> str:
    return "".join(c if c.isprintable() else " " for c in words)
