"""DXF, as CAD programs and `tansmith cut` write it. The figure is what the visible lines enclose."""

from __future__ import annotations

import io
import math
import re
import struct
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import shapely
from ezdxf import recover
from ezdxf.document import Drawing as Document
from ezdxf.lldxf.const import DXFError
from ezdxf.lldxf.tagger import binary_tags_loader
from ezdxf.math import Matrix44
from ezdxf.path import Path, from_hatch, from_vertices, make_path

from tansmith.files.content import Content, Drawing, Polygon, check_corners
from tansmith.files.linework import enclosed, shape_of, shrunk
from tansmith.model.errors import InputError
from tansmith.model.geometry import Ring, as_ring
from tansmith.model.limits import MOST_CORNERS, MOST_NESTING
from tansmith.model.remarks import remark

DXF_NOTE, DXF_KERF = "TANSMITH_NOTE", "tansmith-kerf"  # by which a cut file is read back

_LINES = ("LINE", "LWPOLYLINE", "POLYLINE", "SPLINE", "ARC", "CIRCLE", "ELLIPSE")
_SOLIDS = {"REGION": "a region", "3DSOLID": "a solid", "BODY": "a solid", "IMAGE": "a linked picture"}
_MOST_POINTS = 3 * MOST_CORNERS  # in the file, with room for hidden layers, text and hatching
_MOST_LAYERS = 8  # that are each tried as the figure


class _Mark(NamedTuple):
    runs: list[Ring]
    layer: str
    filled: bool
    dashed: bool


def dxf_drawing(data: bytes, name: str) -> Drawing | list[Content]:
    """A drawing to look for figures in, or the pieces themselves if it is a cut file of ours."""
    if b"EOF" not in data[-100:]:
        raise InputError(remark("the DXF is cut short (truncated)"))
    if next(islice(re.finditer(rb"\n *10\r?\n", data), _MOST_POINTS, None), None):
        check_corners(_MOST_POINTS)
    try:
        binary = data.startswith(b"AutoCAD Binary DXF")
        if binary:
            document = Document.load(binary_tags_loader(data))
        else:
            document, _ = recover.read(io.BytesIO(b"\n".join(line.rstrip() for line in data.splitlines())))
        walk = _Walk(document)
        kerf = document.header.custom_vars.get(DXF_KERF)
        width = float(kerf or 0)
    except InputError:
        raise
    except (
        DXFError,
        AttributeError,
        ValueError,
        TypeError,
        LookupError,
        ArithmeticError,
        RecursionError,
        struct.error,
    ) as error:
        raise InputError(
            remark("the DXF is damaged: {cause}", cause=" ".join(str(error).split())[:80])
        ) from None
    marks = [mark for mark in walk.marks if not mark.dashed]
    content = _content(marks, name)
    if not content.polygons:
        content = _content(marks := walk.marks, name)
    if not content.polygons:
        if walk.unread:
            raise InputError(
                remark(
                    "the lines in the DXF enclose nothing; {kind} is not read, so draw its outline",
                    kind=walk.unread,
                )
            )
        raise InputError(remark("the lines in the DXF enclose nothing; close the outline"))
    if kerf is not None:
        return [
            replace(content, polygons=shrunk(content.polygons, width / 2), seams=()) if width > 0 else content
        ]
    content = replace(content, note=walk.unread and f"{walk.unread} in the DXF is not read")
    return Drawing(content, content, partial(_other_readings, marks, walk.marks, name))


def _content(marks: Sequence[_Mark], name: str, note: str = "") -> Content:
    lines = [run for mark in marks if not mark.filled for run in mark.runs]
    polygons = enclosed(lines)
    fills = [polygon for mark in marks if mark.filled for polygon in enclosed(mark.runs)]
    return Content(
        name, polygons=polygons + _not_outlined(fills, polygons), y_up=True, seams=lines, note=note
    )


def _not_outlined(fills: list[Polygon], outlined: list[Polygon]) -> list[Polygon]:
    """A hatch or a face inside an outline, and up against it, only colours it in."""
    if not fills or not outlined:
        return fills
    inside = shapely.union_all([shape_of(polygon) for polygon in outlined])
    edges = shapely.MultiLineString([(*ring, ring[0]) for p in outlined for ring in map(as_ring, p)])
    shapely.prepare([inside, edges])
    return [
        fill
        for fill, shape in zip(fills, map(shape_of, fills), strict=True)
        if not (inside.intersects(shape.point_on_surface()) and edges.dwithin(shape, shape.length / 1000))
    ]


def _other_readings(taken: Sequence[_Mark], marks: Sequence[_Mark], name: str) -> Iterator[Content]:
    closed = [mark for mark in taken if all(run[0] == run[-1] for run in mark.runs)]
    if 0 < len(closed) < len(taken):
        yield _content(closed, name, "the loose lines are taken for guides")
    layers = sorted({mark.layer for mark in marks})
    for layer in layers if 1 < len(layers) <= _MOST_LAYERS else ():
        yield _content([m for m in marks if m.layer == layer], name, f"only the layer {layer[:40]!r} is read")
    if len(taken) < len(marks):
        yield _content(marks, name)


class _Walk:
    """The marks of the model space, or of the paper if that is all there is. Annotations are no marks."""

    def __init__(self, document: Document) -> None:
        self.marks: list[_Mark] = []
        self.unread = ""
        self._layers = {layer.dxf.name.lower(): layer for layer in document.layers}
        self._dashed = {kind.dxf.name.lower() for kind in document.linetypes if kind.pattern_tags.compile()}
        self._entities = self._corners = 0
        for space in map(document.layouts.get, document.layout_names_in_taborder()):
            if not self.marks:
                self._visit(space, Matrix44(), "0", "continuous", 0)

    def _visit(
        self, entities: Iterable[Any], matrix: Matrix44, outer_layer: str, outer_type: str, depth: int
    ) -> None:
        if depth > MOST_NESTING:
            raise InputError(f"the DXF's blocks are nested past the limit of {MOST_NESTING} levels")
        for entity in entities:
            self._count()
            kind = entity.dxftype()
            if kind not in (
                *_LINES,
                *_SOLIDS,
                "INSERT",
                "HATCH",
                "MPOLYGON",
                "SOLID",
                "TRACE",
                "3DFACE",
                "MESH",
            ):
                continue
            name = outer_layer if entity.dxf.layer == "0" else entity.dxf.layer  # as blocks have it
            layer = self._layers.get(name.lower())
            if entity.dxf.invisible or entity.has_xdata(DXF_NOTE) or (layer and layer.is_frozen()):
                continue
            line_type = entity.dxf.linetype.lower()
            line_type = {"byblock": outer_type, "bylayer": layer.dxf.linetype.lower() if layer else ""}.get(
                line_type, line_type
            )
            if kind == "INSERT":  # on a layer that is only off, it still shows what it has on others
                for copy in entity.multi_insert() if entity.mcount > 1 else [entity]:
                    self._count()
                    self._visit(entity.block() or (), copy.matrix44() @ matrix, name, line_type, depth + 1)
            elif layer and layer.is_off():
                continue
            elif kind in _SOLIDS:
                self.unread = _SOLIDS[kind]
            else:
                for paths, filled in _paths(entity):
                    runs = [self._run(one, matrix) for path in paths for one in path.sub_paths() if len(one)]
                    guide = line_type in self._dashed or name.lower() == "defpoints"
                    self.marks += [_Mark(runs, name, filled, guide and not filled)] if runs else []

    def _count(self) -> None:
        self._entities += 1
        if self._entities > MOST_CORNERS:
            raise InputError(f"the DXF has more entities than the limit of {MOST_CORNERS:,}")

    def _run(self, path: Path, matrix: Matrix44) -> Ring:
        run = tuple((point.x, point.y) for point in matrix.transform_vertices(path.approximate(16)))
        self._corners += len(run) - 1
        check_corners(self._corners)
        if not all(math.hypot(*point) < 1e100 for point in run):
            as_ring(run)  # which names the corner
        return run


def _paths(entity: Any) -> Iterator[tuple[Iterable[Path], bool]]:
    """The outlines of each thing that an entity draws, and whether it is filled."""
    kind = entity.dxftype()
    if kind in ("HATCH", "MPOLYGON"):
        yield from_hatch(entity), True
    elif kind in ("SOLID", "TRACE", "3DFACE"):
        yield [from_vertices(entity.wcs_vertices(), close=True)], True
    elif kind == "MESH":
        for face in entity.faces:
            yield [from_vertices([entity.vertices[i] for i in face], close=True)], True
    elif kind == "POLYLINE" and (entity.is_poly_face_mesh or entity.is_polygon_mesh):
        for face in entity.virtual_entities():
            yield from _paths(face)
    else:
        yield [make_path(entity)], False
