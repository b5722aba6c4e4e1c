"""A set from a picture of its pieces, lying apart or together with their seams showing."""

from __future__ import annotations

import logging
import math
from dataclasses import replace

import numpy as np
import shapely
from shapely import Polygon

from tansmith.files.sets.grid_set import on_its_grid
from tansmith.files.sets.true_set import as_built_in
from tansmith.model.errors import InputError
from tansmith.model.geometry import unit_of
from tansmith.model.remarks import remark
from tansmith.model.sets import SET_NAMES, PieceSet, as_set
from tansmith.pictures import numbers as n
from tansmith.pictures.decoding import Picture
from tansmith.pictures.inventory import pieces_of
from tansmith.pictures.layers import Pixels, View
from tansmith.pictures.polygons import Points, polygon_of, polygons_in, union, valid
from tansmith.pictures.regions import Regions
from tansmith.pictures.tracing import painted

_LOG = logging.getLogger("tansmith")

# In units.
_TRACED = 0.05  # how far a traced corner or length may be out
_WOBBLE = 0.025  # and a traced side from straight
_TIP = 0.18  # a shorter side is a worn or blurred corner
_SEAM = 0.1  # pieces that are farther apart were laid so
_CHANCE = 1e-5  # that a grid shows where there is none; pixels cannot make it as unlikely as digits can
_STAIRS = 1.5  # pixels
_BEND = 0.06  # radians: sides that turn by less are one
_SPECK = 1 / 25  # of the largest piece


def set_in(picture: Picture, name: str) -> PieceSet:
    """Its pieces are made true where that can be done, and otherwise the log says that they are rough."""
    shapes = _shapes(View(picture.pixels, picture.matte))
    if len(shapes) < 2:
        raise InputError(
            remark(
                "no set of pieces can be made out: show them from straight above on a plain ground, "
                "apart or with clear seams"
            )
        )
    unit = unit_of(sum(shape.area for shape in shapes))
    seam = _seam(shapes, unit)
    readings = []
    for growth in (seam / 2, 0) if seam < _SEAM * unit else (0, seam / 2):
        rings = ([(z.real, z.imag) for z in _corners(shape, unit, growth)] for shape in shapes)
        traced = PieceSet.from_polygons(((f"piece{k}", ring) for k, ring in enumerate(rings, 1)), name=name)
        if (
            true := as_built_in(traced, _TRACED, named=False) or on_its_grid(traced, _TRACED, _CHANCE)
        ) is not traced:
            return true
        readings.append(traced)
    # Shadows, wear or a slanted view may hide the shapes from the tracing, but not from a search for them.
    for known in (known for known in map(as_set, SET_NAMES) if len(known.pieces) == len(shapes)):
        if any(len(seen.pieces) == len(shapes) for seen in pieces_of(picture, known)):
            _LOG.warning("%s: its pieces are taken for the set %r, which they are close to", name, known.name)
            return replace(known, name=name)
    words = "%s: its %d pieces are only as true as the picture, so answers may be missed; see `tansmith sets`"
    _LOG.warning(words, name, len(shapes))
    return readings[0]


def _shapes(view: View) -> list[Polygon]:
    """Smaller regions are taken first, since a larger one that covers them is several pieces, or a page."""
    regions, least = Regions(), n.LEAST_POLYGON * view.edges.size
    regions.add(view, view.others())
    plain = (r for r in regions.all if r.stable and r.net > least and r.straight and not r.is_ground)
    found: list[tuple[Polygon, Pixels]] = []
    for region in sorted(plain, key=lambda region: region.outer / math.log(region.layers + n.STABLE**2)):
        # Its own contour errs evenly on all sides, which the seams' width then makes good.
        inner = valid(Polygon(region.contour[:, 0] + 0.5)).buffer(0.5 + region.layer.inset, quad_segs=2)
        whole = max(polygons_in(inner), key=lambda part: part.area, default=Polygon())
        shape = shapely.transform(Polygon(whole.exterior), lambda points: points * view.step)
        if all((shape & other).area < n.OVERLAP * min(other.area, shape.area) for other, _ in found):
            found.append((shape, region.colour))
    least = _SPECK * max((shape.area for shape, _ in found), default=0)
    large = [(shape, colour) for shape, colour in found if shape.area > least]
    kept = painted([shape for shape, _ in large], [colour for _, colour in large], view.full)
    return sorted((large[k][0] for k in kept), key=lambda shape: -shape.area)


def _seam(shapes: list[Polygon], unit: float) -> float:
    """The usual width of the gaps between pieces that lie side by side."""
    gaps = []
    for shape in shapes:
        points = shapely.points(shapely.get_coordinates(shape.segmentize(_TIP * unit)))
        gaps.append(shapely.distance(points, union(other for other in shapes if other is not shape)))
    near = [gap for gap in np.concatenate(gaps) if gap < n.WIDEST_SEAM * unit]
    return float(np.median(near or [0]))


def _corners(shape: Polygon, unit: float, growth: float) -> Points:
    """Where its long sides cross once they are moved outwards."""
    coarse = shapely.orient_polygons(shape.simplify(max(_WOBBLE * unit, _STAIRS)))
    ring = shapely.get_coordinates(coarse) @ (1, 1j)
    points = shapely.get_coordinates(shape.segmentize(1)) @ (1, 1j)
    lines = []
    for start, run in zip(ring, np.diff(ring), strict=False):
        along = (points - start) / run
        own = points[(abs(along.real - 0.5) < 0.35) & (abs(along.imag * run) < _TIP * unit / 2)]
        if abs(run) > _TIP * unit and len(own) > 2:
            way = np.sqrt(np.mean(((own - own.mean()) / run) ** 2)) * run
            lines.append((own.mean() - 1j * growth * way / abs(way), way / abs(way)))
    starts, ways = np.array(lines, complex).reshape(-1, 2).T
    before, way = np.roll(starts, 1), np.roll(ways, 1)
    sines = (way.conj() * ways).imag
    turns = abs(sines) > _BEND
    corners = (before + way * ((starts - before).conj() * ways).imag / np.where(turns, sines, 1))[turns]
    sharp = len(corners) > 2 and abs(corners[:, None] - ring).min(axis=1).max() < unit
    # Or else it has curves, or sides too short to tell from tips.
    return np.asarray(corners if sharp and polygon_of(corners.tolist()).is_valid else ring[:-1])
