"""The verifier: what is wrong with an arrangement. It shares no code with the search."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tansmith.model.arrangement import Arrangement
from tansmith.model.figure import Figure
from tansmith.model.geometry import Point, Ring, place_name, signed_area
from tansmith.model.margins import SLACK, forgiven
from tansmith.model.sets import PieceSet, SetLike, as_set

FaultKind = Literal[
    "missing", "extra", "misshapen", "flipped", "overlap", "outside", "gap", "misplaced", "loose"
]


@dataclass(frozen=True)
class Fault:
    """One thing wrong. `pieces` are labels such as large1, and `area` is in square units."""

    kind: FaultKind
    message: str
    pieces: tuple[str, ...] = ()
    at: Point | None = None
    area: float | None = None

    def to_json(self) -> dict[str, Any]:
        return dict(vars(self))

    def __str__(self) -> str:
        return self.message


def verify(
    figure: Figure | None,
    arrangement: Arrangement,
    *,
    pieces: SetLike = "tangram",
    flips: bool = True,
    partial: bool = False,
    tolerance: float | None = None,
) -> list[Fault]:
    """All that keeps the arrangement from being an answer to the figure; nothing if it is one.

    With no figure, only the pieces and their overlaps are checked. With `partial`, pieces and places may
    still be empty. Slivers thinner than `tolerance`, in units, are forgiven: by default, three times the
    figure's error.
    """
    if tolerance is None:
        tolerance = forgiven(figure.error / figure.unit if figure else 0)
    piece_set = as_set(pieces)
    scale = _scale(figure, arrangement, piece_set)
    unit = scale * piece_set.unit
    near = tolerance * unit
    shapes = _shapes(arrangement)
    cores = _grown(shapes, -near)
    labels = labels_in(arrangement, piece_set, scale, tolerance)

    def fault(kind: FaultKind, words: str, names: tuple[str, ...], where: BaseGeometry) -> Fault:
        ((x, y),) = where.representative_point().coords
        area = where.area / unit**2
        message = f"{words} near {place_name((x, y), unit)}, over {area:.3g} square units"
        return Fault(kind, message, names, (x, y), area)

    faults = list(_piece_faults(arrangement, labels, piece_set, scale, near, flips, partial))
    for i, j in np.argwhere(shapely.intersects(cores[:, None], cores)).tolist():
        if i < j:
            names = labels[i], labels[j]
            faults.append(
                fault("overlap", f"{names[0]} and {names[1]} overlap", names, shapes[i] & shapes[j])
            )
    if figure is None:
        return faults
    room = _grown(figure.shape, near / 2)  # which closes a crack that is only a sliver
    shapely.prepare(room)
    cores = _grown(shapes, -near / 2)
    for i in np.flatnonzero(~(shapely.is_empty(cores) | shapely.covers(room, cores))).tolist():
        faults.append(fault("outside", f"{labels[i]} sticks out", (labels[i],), shapes[i] - figure.shape))
    if not partial:
        # Growing the pieces closes hairlines; growing what is left gives a gap its true size back.
        bare = figure.shape - shapely.union_all(_grown(shapes, near))
        for gap in sorted(shapely.get_parts(bare), key=lambda part: -part.area):
            if gap.area > near * near:
                faults.append(fault("gap", "there is a gap", (), _grown(gap, near) & figure.shape))
    return faults


def match_pieces(
    arrangement: Arrangement, piece_set: PieceSet, scale: float, flips: bool, tolerance: float = SLACK
) -> list[int | None]:
    """For each placement, the place in the set of the piece that it is, or None. Shape decides, then name."""
    return _matches(arrangement, piece_set, scale, tolerance * scale * piece_set.unit, flips)


def labels_in(arrangement: Arrangement, piece_set: PieceSet, scale: float, tolerance: float) -> list[str]:
    """What to call each placement: by its own name, else by the piece that it is, else by its number."""
    if all(placement.piece for placement in arrangement):
        return list(arrangement.labels)
    matches = match_pieces(arrangement, piece_set, scale, True, tolerance)
    return [
        label if placement.piece else f"piece {number}" if match is None else piece_set.labels[match]
        for number, (placement, label, match) in enumerate(
            zip(arrangement, arrangement.labels, matches, strict=True), 1
        )
    ]


def _shapes(arrangement: Arrangement) -> Any:
    """As one array, since each call of shapely costs more than the work on a piece."""
    corners = np.reshape([corner for placement in arrangement for corner in placement.corners], (-1, 2))
    owners = [i for i, placement in enumerate(arrangement) for _ in placement.corners]
    rings = np.full(len(arrangement), shapely.LinearRing())
    return shapely.make_valid(shapely.polygons(shapely.linearrings(corners, indices=owners, out=rings)))


def _grown(shapes: Any, by: float) -> Any:
    return shapely.buffer(shapes, by, join_style="mitre")


def _scale(figure: Figure | None, arrangement: Arrangement, piece_set: PieceSet) -> float:
    if figure is not None:
        return math.sqrt(figure.area / piece_set.area)
    # The median, so that one misshapen piece does not put the blame on all the others.
    areas = {piece.name: piece.area for piece in piece_set.pieces}
    ratios = sorted(p.area / areas[p.piece] for p in arrangement if p.piece in areas)
    ratio = ratios[len(ratios) // 2] if ratios else sum(p.area for p in arrangement) / piece_set.area
    return math.sqrt(ratio) or 1.0


def _matches(
    arrangement: Arrangement, piece_set: PieceSet, scale: float, near: float, flips: bool
) -> list[int | None]:
    free = list(range(len(piece_set.pieces)))
    matches: list[int | None] = []
    for placement in arrangement:
        free.sort(key=lambda i: (piece_set.pieces[i].name != placement.piece, i))
        fitting = (
            i for i in free if _congruent(placement.corners, piece_set.pieces[i].corners, scale, near, flips)
        )
        matches.append(match := next(fitting, None))
        if match is not None:
            free.remove(match)
    return matches


def _piece_faults(
    arrangement: Arrangement,
    labels: Sequence[str],
    piece_set: PieceSet,
    scale: float,
    near: float,
    flips: bool,
    partial: bool,
) -> Iterator[Fault]:
    matches = _matches(arrangement, piece_set, scale, near, flips)
    unused = [piece for i, piece in enumerate(piece_set.pieces) if i not in matches]
    for placement, label, match in zip(arrangement, labels, matches, strict=True):
        if match is not None:
            continue
        alike = [p for p in piece_set.pieces if _congruent(placement.corners, p.corners, scale, near, True)]
        meant = next((p for p in unused if p in alike or p.name == placement.piece), None)
        if meant is not None:
            unused.remove(meant)
        if meant in alike:
            yield Fault("flipped", f"{label} is flipped, and flips are not allowed", (label,))
        elif alike and meant is None:
            yield Fault("extra", f"{label} is one {alike[0].name} more than the set has", (label,))
        else:
            what = f"the {meant.name} piece" if meant else "any piece of the set"
            yield Fault("misshapen", f"{label} does not have the shape and size of {what}", (label,))
    if not partial:
        for piece in unused:
            yield Fault("missing", f"a piece is missing: {piece.name}", (piece.name,))


def _congruent(corners: Ring, piece: Ring, scale: float, near: float, flips: bool) -> bool:
    """Whether some turn, and perhaps a flip, lays the scaled piece on the corners."""
    if len(corners) > len(piece):
        plain = shapely.LinearRing(corners).simplify(near)
        corners = tuple((x, y) for x, y in plain.coords[:-1])
    if len(corners) != len(piece):
        return False
    placed = _centred(corners if signed_area(corners) > 0 else corners[::-1], 1)
    face_up = _centred(piece, scale)
    faces = [face_up, [z.conjugate() for z in reversed(face_up)]] if flips else [face_up]
    for face in faces:
        for start in range(len(face)):
            pairs = list(zip(placed, face[start:] + face[:start], strict=True))
            turn = sum(a * b.conjugate() for a, b in pairs)
            if turn and all(abs(a - b * turn / abs(turn)) <= near for a, b in pairs):
                return True
    return False


def _centred(ring: Ring, scale: float) -> list[complex]:
    points = [complex(x, y) * scale for x, y in ring]
    middle = sum(points) / len(points)
    return [point - middle for point in points]
