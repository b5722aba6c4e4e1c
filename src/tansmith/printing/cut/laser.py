"""A sheet's paths for a laser cutter, as SVG or DXF in real millimetres.

Engraving comes first, then seams, and then each part's rings from the inside out, so nothing drops out early.
"""

from __future__ import annotations

import io
from xml.sax.saxutils import escape

from tansmith.model.geometry import Point, bounds_of
from tansmith.model.sketch import path_data
from tansmith.printing.cut.nesting import Sheet

_NOTE = 'data-tansmith-note="" '  # left out when the file is read as a set


def sheet_svg(sheet: Sheet, kerf: float, line: float = 0.025) -> str:
    """Red hairlines are cut and blue shapes are engraved, as most laser software expects."""
    width, height = f"{sheet.width:.3f}", f"{sheet.height:.3f}"
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="0 0 {width} {height}" data-tansmith-cut="1" data-tansmith-kerf="{kerf:g}">',
        '<g id="engrave" fill="#0000ff" fill-rule="evenodd">',
    ]
    for part in filter(lambda part: part.engraved, sheet.parts):
        title = escape("".join(filter(str.isprintable, part.name)))
        lines.append(f'<path {_NOTE}d="{path_data(part.engraved, 6)}"><title>{title}</title></path>')
    lines.append(f'</g>\n<g id="cut" fill="none" stroke="#ff0000" stroke-width="{line:g}">')
    for part in sheet.parts:
        lines += (f'<path d="{path_data([seam], 8).removesuffix("Z")}"/>' for seam in part.seams)
        lines += (f'<path {_NOTE * (not part.is_piece)}d="{path_data([ring], 8)}"/>' for ring in part.rings)
    return "\n".join([*lines, "</g>\n</svg>\n"])


def sheet_dxf(sheet: Sheet, kerf: float) -> bytes:
    import ezdxf

    from tansmith.files.dxf import DXF_KERF, DXF_NOTE

    def upright(point: Point) -> Point:
        return point[0], sheet.height - point[1]

    document = ezdxf.new("R2010", units=ezdxf.units.MM)
    document.layers.add("CUT", color=1)
    document.layers.add("ENGRAVE", color=5)
    document.appids.add(DXF_NOTE)
    document.header.custom_vars.append("TANSMITH_CUT_VERSION", "1")
    document.header.custom_vars.append(DXF_KERF, f"{kerf:g}")
    space, note = document.modelspace(), [(1000, "not a piece")]
    for ring in (ring for part in sheet.parts for ring in part.engraved):
        line = space.add_lwpolyline(map(upright, ring), close=True, dxfattribs={"layer": "ENGRAVE"})
        line.set_xdata(DXF_NOTE, note)
    for part in sheet.parts:
        for a, b in part.seams:
            space.add_line(upright(a), upright(b), dxfattribs={"layer": "CUT"})
        for ring in part.rings:
            line = space.add_lwpolyline(map(upright, ring), close=True, dxfattribs={"layer": "CUT"})
            if not part.is_piece:
                line.set_xdata(DXF_NOTE, note)
    left, top, right, bottom = bounds_of(ring for part in sheet.parts for ring in part.rings)
    space.reset_extents((*upright((left, bottom)), 0), (*upright((right, top)), 0))
    space.reset_limits((0, 0), (sheet.width, sheet.height))
    document.set_modelspace_vport(sheet.height, (sheet.width / 2, sheet.height / 2))
    file = io.StringIO()
    document.write(file)
    return document.encode(file.getvalue())
