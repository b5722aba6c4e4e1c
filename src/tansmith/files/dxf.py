"""DXF, as CAD programs and `tansmith cut` write it. The figure is what the lines enclose."""

from __future__ import annotations

import io
import math
from collections.abc import Iterator

from ezdxf import disassemble, recover
from ezdxf.document import Drawing
from ezdxf.lldxf.const import DXFError
from ezdxf.path import make_path

from tansmith.files.content import Content, check_corners
from tansmith.files.linework import enclosed, shrunk
from tansmith.model.errors import InputError
from tansmith.model.geometry import Ring, as_ring
from tansmith.model.limits import MOST_CORNERS

DXF_NOTE, DXF_KERF = "TANSMITH_NOTE", "tansmith-kerf"  # by which a cut file is read back

_LINES = ("LINE", "LWPOLYLINE", "POLYLINE", "SPLINE", "ARC", "CIRCLE", "ELLIPSE")


def dxf_contents(data: bytes, name: str) -> list[Content]:
    if b"EOF" not in data[-100:]:
        raise InputError("the DXF is cut short (truncated)")
    try:
        document, _ = recover.read(io.BytesIO(data))
        runs = list(_runs(document))
        kerf = float(document.header.custom_vars.get(DXF_KERF) or 0)
    except InputError:
        raise
    except (DXFError, ValueError, TypeError, LookupError, ArithmeticError, RecursionError) as error:
        raise InputError(f"the DXF is damaged: {' '.join(str(error).split())[:80]}") from None
    polygons = enclosed(runs)
    if not polygons:
        raise InputError("the lines in the DXF enclose nothing")
    if kerf > 0:
        polygons, runs = shrunk(polygons, kerf / 2), []
    return [Content(name, polygons=polygons, y_up=True, seams=runs)]


def _runs(document: Drawing) -> Iterator[Ring]:
    hidden = {layer.dxf.name.lower() for layer in document.layers if layer.is_off() or layer.is_frozen()}
    corners = 0
    for count, entity in enumerate(disassemble.recursive_decompose(document.modelspace())):
        if count > MOST_CORNERS:
            raise InputError(f"the DXF has more entities than the limit of {MOST_CORNERS:,}")
        if (
            entity.dxftype() in _LINES
            and entity.dxf.layer.lower() not in hidden
            and not entity.has_xdata(DXF_NOTE)
        ):
            run = tuple((point.x, point.y) for point in make_path(entity).approximate(16))
            corners += len(run) - 1
            check_corners(corners)
            if not all(math.hypot(*point) < 1e100 for point in run):
                as_ring(run)  # which names the corner
            if len(run) > 1:
                yield run
