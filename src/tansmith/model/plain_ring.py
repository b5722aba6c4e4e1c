"""Most outlines are one clean ring, and loading shapely to weld them takes far longer than solving them."""

from __future__ import annotations

from itertools import pairwise

from tansmith.model.geometry import TOLERANCE, Ring, signed_area, unit_of

_MOST_PLAIN = 40  # corners; the test takes their square in time


def is_plain(ring: Ring) -> bool:
    """Whether a short ring clearly needs no tidying: it bends at each corner, and never comes near itself."""
    if len(ring) > _MOST_PLAIN:
        return False
    near = 2 * TOLERANCE * unit_of(abs(signed_area(ring)))
    points = [complex(*corner) for corner in ring]
    for i in range(len(points)):
        start, end, *others = points[i:] + points[:i]
        length = abs(end - start)
        # The other corners, with this side on the x axis.
        seen = [(point - start) * (length / (end - start)) for point in others]
        if length <= near or min(abs(seen[0].imag), abs(seen[-1].imag)) <= near * (1 + abs(seen[0]) / length):
            return False
        if any(abs(z.imag) <= near and -near <= z.real <= length + near for z in seen):
            return False
        for a, b in pairwise(seen):
            if a.imag * b.imag < 0 and 0 < a.real + (b.real - a.real) * a.imag / (a.imag - b.imag) < length:
                return False
    return near > 0
