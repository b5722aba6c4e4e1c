"""The baseline, in plain Python: take a piece, try it in every position, subtract it, recurse.

A position has a corner of the piece in a corner of what is left, and a side along its edge. A piece may
touch no such corner yet, so one last branch rules all its present positions out and takes the next piece.
Nothing is shared with the kernel. The pieces must be convex.
"""

from __future__ import annotations

import cmath
import math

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
    positions: dict[str, list[Ring]] = {name: [] for name in left}
    for corner in _corners(sides):
        start, along = corner[0], (corner[1] - corner[0]) / abs(corner[1] - corner[0])
        seen = [((a - start) / along, (b - start) / along) for a, b in sides]
        walls = [(a, b) for a, b in seen if max(a.imag, b.imag) > NEAR]
        filled = False
        for name, found in positions.items():
            for pose in poses[name]:
                if _inside(pose, walls) and not _among(ring := [start + z * along for z in pose], barred):
                    filled = True
                    if not _among(ring, found):
                        found.append(ring)
        if not filled:
            return 0
    total, tried = 0, list(barred)
    for name, found in positions.items():
        rest = list(left)
        rest.remove(name)
        for ring in found:
            total += _count(_subtracted(sides, ring), rest, poses, tried)
            tried.append(ring)
    return total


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
    edges = [(a, abs(b - a) / (b - a)) for a, b in _sides(ring)]
    for p, q in sides:
        for a, level in edges:
            if ((p - a) * level).imag <= NEAR and ((q - a) * level).imag <= NEAR:
                break
        else:
            heights = [_seen_from((p, q), z).imag for z in ring]
            if min(heights) < -NEAR and max(heights) > NEAR:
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
