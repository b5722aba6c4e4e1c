"""Finds the rest of a set along the picture's edges, once some of its pieces have given the scale.

A piece makes no region where a seam is faint, a shadow crosses it or a finger lies on it. So each piece
that is missing is tried at every place and turn, and scored by how much of its outline runs along edges.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray

from tansmith.pictures import numbers as n
from tansmith.pictures.gathering import Group, Neighbours
from tansmith.pictures.layers import View
from tansmith.pictures.pieces import Kind, Seen, scale_of, taken_as
from tansmith.pictures.polygons import Corners, Points, union
from tansmith.pictures.tracing import ground_round, is_gap, is_ground, painted, snapped

_ALONG = np.linspace(*n.EDGE_ALONG)


def completed(group: Group, kinds: Sequence[Kind]) -> Group:
    """The same pieces, and as many more of their set as lie with them."""
    view = group[0].view
    kept = painted([piece.shape for piece in group], [piece.colour for piece in group], view.full)
    group = [group[k] for k in kept]
    if len(group) < n.LEAST_ANCHORS:
        return group
    unit, margin = scale_of(group)
    whole, tried = union(piece.shape for piece in group), list(group)
    edges, ground = Edges(view, whole, unit, n.FIELD_REACH), ground_round(whole, view.full)
    drawn = 2 * sum(is_ground(piece.colour, ground) for piece in group) > len(group)
    paints = [piece.colour for piece in group]
    for kind in kinds:
        if sum(piece.kind is kind for piece in group) < len(kind.places):
            for support, corners in edges.places(kind, unit - margin / kind.inradius):
                outline = snapped(corners, view.full, 0, max(n.SNAP, n.TOUCHING * unit / 2), n.FACE_EDGE)
                found = taken_as([kind], view, outline, (1 - support) / n.MISS_COST, None)
                tried += (piece for piece in found if drawn or not is_gap(piece.colour, ground, paints))
    members, _ = Neighbours(tried, n.DETACHED).grown(frozenset(range(len(group))))
    pieces = [tried[k] for k in sorted(members)]
    plain = [piece for piece in pieces if piece.region or edges.bound(piece, [])]
    if 2 * len(plain) <= sum(len(kind.places) for kind in kinds):
        return plain
    return [piece for piece in pieces if piece in plain or edges.bound(piece, pieces)]  # a seam need not show


class Edges:
    """Round some pieces, how surely an edge runs through each place in each direction, from 0 to 1."""

    def __init__(self, view: View, taken: shapely.Geometry, unit: float, reach: float) -> None:
        self.unit, reach = unit, reach * unit
        box = np.add(shapely.bounds(taken), (-reach, -reach, reach, reach)) / view.step
        left, top, right, bottom = np.clip(box, 0, view.edges.shape[::-1] * 2).astype(int).tolist()
        self.origin, self.step = complex(left, top) * view.step, unit / n.FIELD_UNIT
        pixels, shrink = view.pixels[top:bottom, left:right], view.step / self.step
        if (times := n.FIELD_DETAIL * shrink) < 1:
            pixels = cv2.resize(pixels, None, fx=times, fy=times, interpolation=cv2.INTER_AREA)
            shrink = 1 / n.FIELD_DETAIL
        # A slope's square is the same on both sides of a thin line, and cancels in grain.
        across, down = (cv2.Sobel(pixels, cv2.CV_32F, *way, scale=1 / 4) for way in ((1, 0), (0, 1)))
        squares = [cv2.transform(p, np.ones((1, 3))) for p in (across**2 - down**2, 2 * across * down)]
        x, y = (cv2.resize(p, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA) for p in squares)
        strength = np.hypot(x, y)
        sure = strength / (strength + max(n.FAINTEST**2, n.ABOVE_GRAIN**2 * float(np.median(strength))))
        x, y = x / (strength + 1e-6), y / (strength + 1e-6)
        self.pad = n.FIELD_MARGIN * n.FIELD_UNIT
        self.planes = np.zeros((n.WAYS, x.shape[0] + 2 * self.pad, x.shape[1] + 2 * self.pad), np.float32)
        for k in range(n.WAYS):
            way = cmath.rect(1, math.tau * k / n.WAYS)
            along = sure * np.maximum(-(x * way.real + y * way.imag), 0) ** n.SHARPNESS
            self.planes[k, self.pad : -self.pad, self.pad : -self.pad] = cv2.dilate(along, np.ones((2, 2)))
        self.free = np.ones(x.shape, np.uint8)
        for part in shapely.get_parts(shapely.buffer(taken, n.NEIGHBOURS * unit / 2, quad_segs=1)):
            ring = self._cells(shapely.get_coordinates(part.exterior) @ (1, 1j))
            cv2.fillPoly(self.free, [np.column_stack([ring.real, ring.imag]).astype(np.int32)], (0,))

    def _cells(self, places: Points) -> Points:
        return np.asarray(np.round((places - self.origin) / self.step))

    def places(self, kind: Kind, unit: float) -> Iterator[tuple[float, Corners]]:
        """The best places for a piece, each with the share of its outline that runs along edges."""
        rows, columns = len(self.free), len(self.free[0])
        poses = _poses(kind) * unit
        best, which = np.zeros((rows, columns), np.float32), np.zeros((rows, columns), int)
        for k, pose in enumerate(poses):
            places, ways = _samples(pose)
            cells = np.round(places / self.step).ravel()
            cells = np.clip(cells.view(float), -self.pad, self.pad).astype(int).reshape(-1, 2) + self.pad
            score = np.zeros_like(best)
            for (x, y), way in zip(cells.tolist(), ways.ravel().tolist(), strict=True):
                score += self.planes[way, y : y + rows, x : x + columns]
            which[score > best] = k
            np.maximum(best, score, out=best)
        best *= self.free / np.float32(len(cells))
        y, x = np.nonzero((best > n.SUPPORT) & (best == cv2.dilate(best, np.ones((3, 3)))))
        for k in np.argsort(-best[y, x])[: n.PLACES]:
            centre = self.origin + complex(x[k], y[k]) * self.step
            yield float(best[y[k], x[k]]), (poses[which[y[k], x[k]]] + centre).tolist()

    def bound(self, piece: Seen, pieces: Group) -> bool:
        """Whether edges bound a piece wherever no other lies against it."""
        places, ways = _samples(np.array(piece.outline))
        others = shapely.union_all([other.shape for other in pieces if other is not piece])
        hidden = shapely.dwithin(others, shapely.points(places.real, places.imag), n.TOUCHING * self.unit)
        support = self._at(places, ways)
        sides = np.where(hidden, 1, support).mean(axis=1)
        shown = support[~hidden].mean() if not hidden.all() else 1
        return bool(shown > n.OUTLINE_SUPPORT and sides.min() > n.SIDE_SUPPORT)

    def support(self, pieces: Sequence[Points], inside: shapely.Geometry) -> float:
        """How surely edges run along those sides of some pieces that lie inside a shape."""
        samples = [_samples(corners) for corners in pieces]
        places = np.concatenate([along.ravel() for along, _ in samples])
        ways = np.concatenate([way.ravel() for _, way in samples])
        support = self._at(places, ways)[shapely.contains_xy(inside, places.real, places.imag)]
        return float(support.mean()) if support.size else 0

    def share_in(self, inside: shapely.Geometry) -> float:
        """The share of a shape that has edges as sure as a seam, running any way."""
        rows, columns = np.indices(self.planes.shape[1:]) - self.pad
        places = self.origin + (columns + 1j * rows) * self.step
        sure = self.planes.max(axis=0)[shapely.contains_xy(inside, places.real, places.imag)]
        return float((sure > n.SEAM_SUPPORT).mean()) if sure.size else 0

    def _at(self, places: Points, ways: NDArray[np.int_]) -> NDArray[np.float32]:
        cells, (_, rows, columns) = self._cells(places) + self.pad * (1 + 1j), self.planes.shape
        y, x = np.clip(cells.imag, 0, rows - 1).astype(int), np.clip(cells.real, 0, columns - 1).astype(int)
        return np.asarray(self.planes[ways, y, x])


def _samples(corners: Points) -> tuple[Points, NDArray[np.int_]]:
    """Places along each side, and the direction of each."""
    runs = np.roll(corners, -1) - corners
    ways = np.round(np.angle(runs) / math.pi * n.WAYS).astype(int) % n.WAYS
    return corners[:, None] + runs[:, None] * _ALONG, np.repeat(ways[:, None], len(_ALONG), axis=1)


def _poses(kind: Kind) -> Points:
    """A piece at each turn on each face, less those that its symmetry repeats."""
    face = np.array(kind.corners)
    poses: dict[frozenset[complex], Points] = {}
    for corners in (face, face.conj()[::-1]):
        for k in range(n.TURNS):
            pose = corners * cmath.rect(1, math.tau * k / n.TURNS)
            poses.setdefault(frozenset(pose.round(3).tolist()), pose)
    return np.array(list(poses.values()))
