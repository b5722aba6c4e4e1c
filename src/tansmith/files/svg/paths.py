"""The geometry of one SVG element: lengths, transforms, and shapes flattened to runs of points."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from typing import Any

from tansmith.files.content import Frame, check_corners
from tansmith.model.errors import InputError
from tansmith.model.geometry import Point

SHAPES = ("path", "polygon", "polyline", "rect", "circle", "ellipse", "line")
Size = tuple[float, float]

_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_PIXELS = {"": 1, "px": 1, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96, "pt": 96 / 72, "pc": 16, "em": 16}
_DEGREES = {"rad": 180 / math.pi, "turn": 360, "grad": 0.9}
_STEPS = 16  # sides for one curve, or for a quarter turn of an arc
_STRAIGHT = 2e-3  # how far a line stored as a curve may bow, as a share of its length


def numbers_in(text: str, what: str) -> list[float]:
    if rest := re.sub(_NUMBER, " ", text).replace(",", " ").split():
        raise InputError(f"{rest[0][:20]!r} in {what} is not a number")
    return [float(number) for number in re.findall(_NUMBER, text)]


def length_of(text: str | None, whole: float, default: float = 0) -> float:
    """A length in user units, where `whole` is 100%."""
    if text is None or text.strip() in ("", "auto"):
        return default
    match = re.fullmatch(rf"\s*({_NUMBER})\s*(%|[a-z]*)\s*", text)
    if not match or (match[2] != "%" and match[2] not in _PIXELS):
        raise InputError(f"{text[:20]!r} in the SVG is not a length")
    return float(match[1]) * (whole / 100 if match[2] == "%" else _PIXELS[match[2]])


def transform_of(text: str) -> Frame:
    frame = Frame()
    for name, inside in re.findall(r"(\w{4,10})\s*\(([^()]*)\)", text):
        numbers_in(re.sub(r"(?<=[\d.])(px|mm|cm|in|pt|deg|g?rad|turn)\b", " ", inside), "a transform")
        units = re.findall(rf"({_NUMBER})([a-z]*)", inside)
        values = [float(number) * (_DEGREES | _PIXELS).get(unit, 1) for number, unit in units]
        if not all(map(math.isfinite, values)):
            raise InputError("a transform in the SVG is not finite")
        frame = frame.after(_step(name.lower(), values))
    return frame


def _step(name: str, values: list[float]) -> Frame:
    match name, values:
        case "matrix", [_, _, _, _, _, _]:
            return Frame(*values)
        case "translate" | "translatex", [x, *rest]:
            return Frame(e=x, f=rest[0] if rest else 0)
        case "translatey", [y]:
            return Frame(f=y)
        case "scale", [x, *rest]:
            return Frame(a=x, d=rest[0] if rest else x)
        case "scalex" | "scaley", [factor]:
            return Frame(a=factor) if name == "scalex" else Frame(d=factor)
        case "rotate", [degrees, *centre] if len(centre) in (0, 2):
            x, y = centre or (0, 0)
            cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
            return Frame(cos, sin, -sin, cos, x, y).after(Frame(e=-x, f=-y))
        case "skewx" | "skewy", [degrees]:
            slope = math.tan(math.radians(degrees))
            return Frame(c=slope) if name == "skewx" else Frame(b=slope)
    raise InputError(f"the SVG's transform {name}() with {len(values)} numbers is malformed")


def runs_of(tag: str, style: Mapping[str, str], size: Size) -> list[list[Point]]:
    """The subpaths of a shape. A closed one ends on its first point."""

    def x(key: str, default: float = 0) -> float:
        return length_of(style.get(key), size[0], default)

    def y(key: str, default: float = 0) -> float:
        return length_of(style.get(key), size[1], default)

    if tag == "path":
        return _path(style.get("d", ""))
    if tag == "line":
        return [[(x("x1"), y("y1")), (x("x2"), y("y2"))]]
    if tag == "rect":
        left, top, width, height = x("x"), y("y"), x("width"), y("height")
        right, bottom = left + width, top + height
        box = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
        across, down = min(x("rx", y("ry")), width / 2), min(y("ry", x("rx")), height / 2)
        # Corners that are only softened are still corners.
        if min(across, down) > 0.1 * min(width, height):
            box = [
                (px + (width - 2 * across) * (quarter in (0, 3)), py + (height - 2 * down) * (quarter < 2))
                for quarter in range(4)
                for px, py in _oval(left + across, top + down, across, down)[quarter * _STEPS :][: _STEPS + 1]
            ]
            box.append(box[0])
        return [box] if width > 0 and height > 0 else []
    if tag in ("circle", "ellipse"):
        across, down = (x("r"), x("r")) if tag == "circle" else (x("rx", y("ry")), y("ry", x("rx")))
        return [_oval(x("cx"), y("cy"), across, down)] if across > 0 and down > 0 else []
    text = style.get("points", "")
    check_corners(len(text) // 200)
    values = numbers_in(text, f"a {tag}'s points")
    if len(values) % 2:
        raise InputError(f"a {tag} in the SVG has an odd count of numbers")
    points = list(zip(values[::2], values[1::2], strict=True))
    return [points + points[:1] if tag == "polygon" else points] if points else []


def _oval(x: float, y: float, across: float, down: float) -> list[Point]:
    turns = [math.tau * step / (4 * _STEPS) for step in range(4 * _STEPS)]
    return [(x + across * math.cos(turn), y + down * math.sin(turn)) for turn in [*turns, 0]]


def _path(data: str) -> list[list[Point]]:
    if bad := re.search(r"(?i)nan|inf\w*|[^-+.,\s\dmlhvcsqtaze]", data):
        raise InputError(f"{bad[0]!r} in an SVG path is not a number or a command")
    # Plain lines, which nearly all figures are, need no library and are read many times faster.
    if (
        re.fullmatch(r"[-+.,\s\deEMLZz]*", data)
        and data.lstrip()[:1] == "M"
        and not re.search(r"[Zz]\s*[^\sM]", data)
    ):
        runs = []
        for run in data.split("M")[1:]:
            values = numbers_in(re.sub("[LZz]", " ", run), "a path")
            if len(values) % 2:
                raise InputError("a path in the SVG is malformed or cut short")
            points = list(zip(values[::2], values[1::2], strict=True))
            runs.append(points + points[:1] if "z" in run.lower() else points)
        return [run for run in runs if run]
    check_corners(sum(map(data.count, "LlHhVvCcSsQqTtAa")) - 1)
    values = [abs(float(number)) for number in re.findall(_NUMBER, data)]
    check_corners(len(values) // (7 if re.search("[CcSsQqAa]", data) else 2) - 1)
    if max(values, default=0) > 1e100:
        raise InputError("a number in an SVG path is not finite, or is past the limit of 1e+100")
    try:
        return _flattened(data)
    except (ValueError, TypeError, AttributeError, LookupError, ArithmeticError):
        raise InputError("a path in the SVG is malformed or cut short") from None


def _flattened(data: str) -> list[list[Point]]:
    import svgelements

    runs: list[list[Point]] = []
    closed = False
    for segment in svgelements.Path(data):
        end = float(segment.end.x), float(segment.end.y)
        if isinstance(segment, svgelements.Move):
            runs.append([])
        elif closed:
            runs.append([runs[-1][0]])
        if isinstance(segment, svgelements.Curve):
            turns = abs(segment.sweep) / (math.pi / 2) if isinstance(segment, svgelements.Arc) else 1
            runs[-1] += _bends(segment, max(2, math.ceil(_STEPS * turns)))
        runs[-1].append(end)
        closed = isinstance(segment, svgelements.Close)
    return runs


def _bends(curve: Any, steps: int) -> list[Point]:
    """The points inside a curve, or none where it is a straight line."""
    start, *points, end = (complex(p.x, p.y) for p in (curve.point(k / steps) for k in range(steps + 1)))
    chord = end - start
    if all(abs(((z - start) * chord.conjugate()).imag) < _STRAIGHT * abs(chord) ** 2 for z in points):
        return []
    return [(z.real, z.imag) for z in points]
