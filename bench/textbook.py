"""The baseline, in plain Python: take a piece, try it in every position, subtract it, recurse.

A position has a corner of the piece in a corner of what is left, and a side along its edge. A piece may
touch no such corner yet, so one last branch rules all its present positions out and takes the next piece.
Nothing is shared with the kernel. The pieces must be convex.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator

from tansmith import Figure, PieceSet

Ring = list[complex]
Side = tuple[complex, complex]
NEAR = 1e-4


def count(figure: Figure, piece_set: PieceSet) -> int:
    sides = [side for ring in figure.rings for side in _sides([complex(*p) / figure.unit for p in ring])]
    ordered = sorted(piece_set.pieces, key=lambda piece: (-piece.area, piece.name))
    poses = {p.name: _poses([complex(*c) / piece_set.unit for c in p.corners]) for p in ordered}
    return _count(sides, [piece.name for piece in ordered], poses, [])


def _count(sides: list[Side], left: list[str], poses: dict[str, list[Ring]], barred: list[Ring]) -> int:
    if not left:
        return 1
    corners = _corners(sides)

    def positions(name: str, corner: Side) -> Iterator[Ring]:
        start, end = corner
        for pose in poses[name]:
            ring = [start + z * (end - start) / abs(end - start) for z in pose]
            if not _among(ring, barred) and _inside(ring, sides):
                yield ring

    if not all(any(ring for name in left for ring in positions(name, corner)) for corner in corners):
        return 0
    for name in left:
        rest, tried, total = list(left), list(barred), 0
        rest.remove(name)
        for ring in (ring for corner in corners for ring in positions(name, corner)):
            if not _among(ring, tried):
                total += _count(_subtracted(sides, ring), rest, poses, tried)
                tried.append(ring)
        if len(tried) > len(barred):
            return total + _count(sides, left, poses, tried)
    return 0


def _sides(ring: Ring) -> list[Side]:
    return list(zip(ring, ring[1:] + ring[:1], strict=True))


def _seen_from(side: Side, point: complex) -> complex:
    """The point as distance along the side, and height to its left."""
    a, b = side
    return (point - a) * abs(b - a) / (b - a)


def _poses(piece: Ring) -> list[Ring]:
    poses: list[Ring] = []
    for face in (piece, [z.conjugate() for z in reversed(piece)]):
        for side in _sides(face):
            pose = [_seen_from(side, z) for z in face]
            if not _among(pose, poses):
                poses.append(pose)
    return poses


def _among(ring: Ring, rings: list[Ring]) -> bool:
    middle = sum(ring)
    return any(
        abs(sum(other) - middle) < 40 * NEAR and all(min(abs(z - w) for w in other) < 10 * NEAR for z in ring)
        for other in rings
    )


def _corners(sides: list[Side]) -> list[Side]:
    """The sides that leave a convex corner."""
    return [
        (b, c)
        for b, c in sides
        if any(
            abs(end - b) < NEAR and 0 < cmath.phase((a - b) / (c - b)) < math.pi - 0.01 for a, end in sides
        )
    ]


def _inside(ring: Ring, sides: list[Side]) -> bool:
    edges = _sides(ring)
    for side in sides:
        heights = [_seen_from(side, z).imag for z in ring]
        if min(heights) < -NEAR and max(heights) > NEAR:
            depth = min(max(_seen_from(edge, end).imag for end in side) for edge in edges)
            if depth > NEAR:
                return False
    return True


def _subtracted(sides: list[Side], ring: Ring) -> list[Side]:
    """Cut every side at each corner that lies on it; then sides that run both ways cancel."""
    every = sides + _sides(ring[::-1])
    kept: list[Side] = []
    for side in every:
        length, stops = abs(side[1] - side[0]), list(side)
        for point, _ in every:
            seen = _seen_from(side, point)
            if abs(seen.imag) < NEAR and 0 < seen.real < length and all(abs(point - s) > NEAR for s in stops):
                stops.append(point)
        stops.sort(key=lambda point: abs(point - side[0]))
        for a, b in _sides(stops)[:-1]:
            back = next((s for s in kept if abs(s[0] - b) < NEAR and abs(s[1] - a) < NEAR), None)
            if back:
                kept.remove(back)
            else:
                kept.append((a, b))
    return kept
