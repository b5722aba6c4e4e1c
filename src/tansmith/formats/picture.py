"""Figures from a picture, with no scale, threshold or colour to set."""

from __future__ import annotations

import io

import contourpy
import numpy as np
import shapely

from tansmith.formats.tracing.decoding import decode
from tansmith.model.errors import InputError
from tansmith.model.figure import Backdrop, Figure


def read_picture(data: bytes, name: str) -> list[Figure]:
    """The figures in a picture, in its pixels."""
    picture = decode(data, 1_000_000)
    rgb = np.asarray(picture.image, np.float32)
    h, w, _ = rgb.shape
    y, x = np.mgrid[-1 : 1 : h * 1j, -1 : 1 : w * 1j].astype(np.float32)
    terms = np.stack([x * 0 + 1, x, y, x * x, y * y], axis=-1)
    rim = np.maximum(abs(x), abs(y)) > 0.96
    ground = terms @ np.linalg.lstsq(terms[rim], rgb[rim])[0]
    ink = (abs(rgb - ground) / (ground + 30)) @ np.ones(3, np.float32)
    level = ink.max() / 2
    for _ in range(3):
        level = np.median(ink[ink >= level]) / 2
    if level < 0.05:
        raise InputError("the picture is blank")
    lines = contourpy.contour_generator(z=np.pad(ink, 1), fill_type="OuterOffset").filled(level, np.inf)
    polygons = []
    for points, offsets in zip(*lines[:2], strict=True):
        rings = np.split((np.asarray(points) - 0.5) * picture.scale, np.asarray(offsets)[1:-1])
        polygons.append(shapely.Polygon(rings[0], rings[1:]).simplify(0.4))
    shape = shapely.multipolygons(polygons).buffer(1, join_style="mitre").buffer(-1, join_style="mitre")
    kept = [
        part for part in shapely.get_parts(shapely.orient_polygons(shape)) if part.area > shape.area / 100
    ]
    parts = tuple(tuple(tuple(r.coords[:-1]) for r in shapely.get_rings(part)) for part in kept)
    jpeg = io.BytesIO()
    picture.image.save(jpeg, "JPEG")
    backdrop = Backdrop(jpeg.getvalue(), (0, 0, w * picture.scale[0], h * picture.scale[1]))
    return [Figure(parts, name=name, traced=True, backdrop=backdrop)]
