"""A sheet's parts as watertight solids for a 3D printer, in millimetres, lying on z = 0."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import trimesh
from manifold3d import CrossSection, Manifold

from tansmith.model.geometry import Ring
from tansmith.printing.cut.nesting import Sheet

FLOOR = 2.0  # under the pieces in a tray or frame


def sheet_solids(sheet: Sheet, thickness: float, suffix: str) -> bytes:
    def prism(rings: Sequence[Ring], height: float) -> Manifold:
        from_above = [np.array([(x, sheet.height - y) for x, y in ring[::-1]]) for ring in rings]
        return CrossSection(from_above).extrude(height)

    scene = trimesh.Scene()
    for part in sheet.parts:
        if part.is_piece:
            solid = prism(part.rings, thickness)
        else:
            pocket = prism(part.rings[:-1], 2 * thickness).translate((0, 0, FLOOR))
            solid = prism(part.rings[-1:], FLOOR + thickness) - pocket
        mesh = solid.to_mesh64()
        name = "".join(filter(str.isprintable, part.name))
        scene.add_geometry(
            trimesh.Trimesh(mesh.vert_properties, mesh.tri_verts, process=False), geom_name=name
        )
    return bytes(scene.export(file_type=suffix[1:]))  # type: ignore[no-untyped-call]
