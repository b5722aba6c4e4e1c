"""Ten silhouettes that are not tangrams, drawn from discs, ovals and strokes, for evolution to imitate."""

from __future__ import annotations

from shapely import LineString, Point, Polygon, affinity, box, union_all
from shapely.geometry.base import BaseGeometry

from tansmith.model.figure import Figure
from tansmith.model.welding import parts_of


def targets() -> list[Figure]:
    """Each is about 100 across, with y down."""
    shapes = {
        "cat": _soft(
            _oval(50, 72, 21, 28),
            _oval(48, 88, 25, 12),
            _oval(44, 31, 19, 16),
            _shape(25, 30, 25, 2, 44, 18),
            _shape(63, 30, 63, 2, 44, 18),
            _stroke(9, 66, 94, 86, 92, 97, 80, 100, 66),
        ),
        "rabbit": _soft(
            _oval(58, 74, 29, 24),
            _oval(29, 49, 18, 13, -15),
            _oval(36, 20, 6, 22, 5),
            _oval(52, 25, 6, 22, 40),
            _oval(37, 70, 12, 20),
            _stroke(9, 26, 94, 70, 94),
            _oval(89, 86, 8, 8),
        ),
        "dog": _soft(
            _stroke(28, 38, 50, 78, 50),
            _stroke(19, 36, 46, 27, 24),
            _stroke(14, 26, 23, 6, 28),
            _shape(22, 18, 35, 2, 37, 24),
            _stroke(12, 34, 55, 31, 84),
            _stroke(12, 82, 55, 88, 84),
            _stroke(8, 86, 42, 98, 32, 102, 20),
        ),
        "duck": _soft(
            _oval(58, 62, 36, 20),
            _stroke(14, 32, 56, 30, 24),
            _oval(28, 17, 13, 11),
            _shape(18, 12, -1, 24, 22, 25),
            _shape(70, 48, 106, 34, 92, 68),
        ),
        "fish": _soft(
            _oval(40, 40, 40, 20),
            _shape(68, 40, 106, 14, 98, 40, 106, 66),
            _shape(28, 24, 54, 4, 58, 26),
            _shape(36, 56, 54, 72, 54, 54),
        ),
        "bird": _soft(
            _oval(50, 60, 30, 11, -10),
            _oval(80, 52, 10, 9),
            _shape(86, 47, 102, 53, 86, 58),
            _shape(42, 58, 26, 32, 18, 0, 56, 24, 68, 54),
            _shape(30, 58, -4, 60, 6, 82, 32, 68),
            _shape(44, 66, 40, 100, 60, 82, 66, 62),
        ),
        "fir": _soft(
            _shape(50, 0, 72, 32, 28, 32),
            _shape(50, 14, 82, 60, 18, 60),
            _shape(50, 36, 92, 88, 8, 88),
            box(41, 86, 59, 106),
        ),
        "heart": _soft(
            _oval(28, 28, 25, 27, -20), _oval(72, 28, 25, 27, 20), _shape(10, 46, 50, 20, 90, 46, 50, 94)
        ),
        "letter A": _soft(
            _shape(38, 0, 62, 0, 100, 100, 76, 100, 50, 24, 24, 100, 0, 100), box(24, 62, 76, 81)
        ),
        "letter K": _soft(
            box(0, 0, 22, 100), _shape(22, 42, 58, 0, 84, 0, 22, 72), _shape(26, 52, 43, 38, 88, 100, 61, 100)
        ),
    }
    return [Figure(parts_of(shape), name=name) for name, shape in shapes.items()]


def _soft(*shapes: BaseGeometry) -> BaseGeometry:
    return union_all(shapes).buffer(1.5).buffer(-2.5).buffer(1).simplify(0.05)


def _oval(x: float, y: float, across: float, down: float, turn: float = 0) -> BaseGeometry:
    return affinity.rotate(affinity.scale(Point(x, y).buffer(1), across, down), turn)


def _shape(*numbers: float) -> BaseGeometry:
    return Polygon(list(zip(numbers[::2], numbers[1::2], strict=True)))


def _stroke(width: float, *numbers: float) -> BaseGeometry:
    return LineString(list(zip(numbers[::2], numbers[1::2], strict=True))).buffer(width / 2)
