"""The geometry of one SVG element: lengths, transforms, and shapes flattened to runs of points."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from itertools import islice, pairwise
from typing import Any, NamedTuple

from tansmith.files.content import Frame, check_corners
from tansmith.model.errors import InputError
from tansmith.model.geometry import Point
from tansmith.model.limits import MOST_CORNERS

SHAPES = ("path", "polygon", "polyline", "rect", "circle", "ellipse", "line")
Size = tuple[float, float]

_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_PIXELS = {
    "": 1,
    "px": 1,
    "mm": 96 / 25.4,
    "q": 24 / 25.4,
    "cm": 96 / 2.54,
    "in": 96,
    "pt": 96 / 72,
    "pc": 16,
}
_DEGREES = {"deg": 1, "rad": 180 / math.pi, "turn": 360, "grad": 0.9}
_STEPS = 16  # the most sides for one curve, or for a quarter turn of an arc
_STRAIGHT = 2e-3  # how far a line stored as a curve may bow, as a share of its length


class Ruler(NamedTuple):
    """What relative lengths are measured against."""

    size: Size = (300, 150)  # of the nearest viewport
    page: Size = (300, 150)
    font: float = 16
    root_font: float = 16

    def x(self, text: str | None, default: float = 0) -> float:
        return self.length(text, self.size[0], default)

    def y(self, text: str | None, default: float = 0) -> float:
        return self.length(text, self.size[1], default)

    def length(self, text: str | None, whole: float, default: float = 0) -> float:
        """In user units, where `whole` is 100%."""
        if text is None or text.strip() in ("", "auto", "none"):
            return default
        if terms := re.fullmatch(r"\s*calc\(([^()]*)\)\s*", text):
            return sum(self.length(term, whole) for term in terms[1].replace(" - ", " + -").split(" + "))
        match = re.fullmatch(rf"\s*({_NUMBER})\s*(%|[a-z]*)\s*", text.lower())
        if match and match[2] in _PIXELS:
            return float(match[1]) * _PIXELS[match[2]]
        shares = {"%": whole, "vw": self.page[0], "vh": self.page[1], "vmin": min(self.page)}
        units = {"em": self.font, "ex": self.font / 2, "ch": self.font / 2, "rem": self.root_font}
        units |= {unit: size / 100 for unit, size in (shares | {"vmax": max(self.page)}).items()}
        if not match or match[2] not in units:
            raise InputError(f"{text[:20]!r} in the SVG is not a length")
        return float(match[1]) * units[match[2]]


def numbers_in(text: str, what: str) -> list[float]:
    if rest := re.sub(_NUMBER, " ", text).replace(",", " ").split():
        raise InputError(f"{rest[0][:20]!r} in {what} is not a number")
    return [float(number) for number in re.findall(_NUMBER, text)]


def transform_of(text: str, ruler: Ruler) -> Frame:
    frame = Frame()
    for name, inside in re.findall(r"(\w{4,11})\s*\(([^()]*)\)", text):
        numbers_in(re.sub(r"(?<=[\d.])(%|[a-z]+\b)", " ", inside), "a transform")
        name = name.lower()
        wholes = (1, 1) if name.startswith("scale") else ruler.size[:: -1 if name.endswith("y") else 1]
        values = [
            float(number) * _DEGREES[unit] if unit in _DEGREES else ruler.length(number + unit, wholes[i % 2])
            for i, (number, unit) in enumerate(re.findall(rf"({_NUMBER})(%|[a-z]*)", inside))
        ]
        if not all(map(math.isfinite, values)):
            raise InputError("a transform in the SVG is not finite")
        frame = frame.after(_step(name, values))
    return frame


def _step(name: str, values: list[float]) -> Frame:
    match name, values:
        case "matrix", [_, _, _, _, _, _]:
            return Frame(*values)
        case "matrix3d", [a, b, _, _, c, d, _, _, _, _, _, _, e, f, _, _]:
            return Frame(a, b, c, d, e, f)
        case "translatez", [_]:
            return Frame()
        case "translate" | "translatex" | "translate3d", [x, *rest]:
            return Frame(e=x, f=rest[0] if rest else 0)
        case "translatey", [y]:
            return Frame(f=y)
        case "scale" | "scale3d", [x, *rest]:
            return Frame(a=x, d=rest[0] if rest else x)
        case "scalex" | "scaley", [factor]:
            return Frame(a=factor) if name == "scalex" else Frame(d=factor)
        case "rotate" | "rotatez", [degrees, *centre] if len(centre) in (0, 2):
            x, y = centre or (0, 0)
            cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
            return Frame(cos, sin, -sin, cos, x, y).after(Frame(e=-x, f=-y))
        case "rotatex" | "rotatey", [degrees]:
            return _step("scaley" if name == "rotatex" else "scalex", [math.cos(math.radians(degrees))])
        case "skew" | "skewx" | "skewy", [degrees, *rest]:
            slope, other = (math.tan(math.radians(angle)) for angle in (degrees, rest[0] if rest else 0))
            return Frame(b=slope) if name == "skewy" else Frame(b=other, c=slope)
    raise InputError(f"the SVG's transform {name}() with {len(values)} numbers is malformed")


def runs_of(tag: str, style: Mapping[str, str], ruler: Ruler, fine: float = 0) -> list[list[Point]]:
    """The subpaths of a shape. A closed one ends on its first point. A curve n² times `fine` has n sides."""

    def x(key: str, default: float = 0) -> float:
        return ruler.x(style.get(key), default)

    def y(key: str, default: float = 0) -> float:
        return ruler.y(style.get(key), default)

    if tag == "path":
        return _path(re.sub(r"""^\s*(none$|path\(\s*["'])|["']\s*\)$""", "", style.get("d", "")), fine)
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
        radius = ruler.length(style.get("r"), math.hypot(*ruler.size) / math.sqrt(2))
        across, down = (radius, radius) if tag == "circle" else (x("rx", y("ry")), y("ry", x("rx")))
        return [_oval(x("cx"), y("cy"), across, down)] if across > 0 and down > 0 else []
    text = style.get("points", "")
    _check_count(text, 2)
    values = numbers_in(text, f"a {tag}'s points")
    if len(values) % 2:
        raise InputError(f"a {tag} in the SVG has an odd count of numbers")
    points = list(zip(values[::2], values[1::2], strict=True))
    return [points + points[:1] if tag == "polygon" else points] if points else []


def _oval(x: float, y: float, across: float, down: float) -> list[Point]:
    turns = [math.tau * step / (4 * _STEPS) for step in range(4 * _STEPS)]
    return [(x + across * math.cos(turn), y + down * math.sin(turn)) for turn in [*turns, 0]]


def _check_count(text: str, each: int) -> None:
    """Refuse, without reading them all, more numbers than the limit allows at so many to a corner."""
    if len(text) > MOST_CORNERS:
        numbers = islice(re.finditer(_NUMBER, text), each * (MOST_CORNERS + 2))
        check_corners(sum(1 for _ in numbers) // each - 1)


def _path(data: str, fine: float) -> list[list[Point]]:
    check_corners(sum(map(data.count, "LlHhVvCcSsQqTtAa")) - 1)
    _check_count(data, 7 if any(letter in data for letter in "CcSsQqAa") else 2)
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
    if max((abs(float(number)) for number in re.findall(_NUMBER, data)), default=0) > 1e100:
        raise InputError("a number in an SVG path is not finite, or is past the limit of 1e+100")
    try:
        return _flattened(data, fine)
    except InputError:
        raise
    except (ValueError, TypeError, AttributeError, LookupError, ArithmeticError):
        raise InputError("a path in the SVG is malformed or cut short") from None


def _flattened(data: str, fine: float) -> list[list[Point]]:
    import svgelements

    runs: list[list[Point]] = []
    closed, bends = False, 0
    for segment in svgelements.Path(data):
        # Relative steps add up with noise, which would hide how many decimals were written.
        end = float(f"{segment.end.x:.13g}"), float(f"{segment.end.y:.13g}")
        if isinstance(segment, svgelements.Move):
            runs.append([])
        elif closed:
            runs.append([runs[-1][0]])
        if isinstance(segment, svgelements.Curve):
            turns = abs(segment.sweep) / (math.pi / 2) if isinstance(segment, svgelements.Arc) else 1
            runs[-1] += (inside := _bends(segment, turns, fine))
            check_corners(bends := bends + len(inside))
        runs[-1].append(end)
        closed = isinstance(segment, svgelements.Close)
    return runs


def _bends(curve: Any, turns: float, fine: float) -> list[Point]:
    """The points inside a curve, or none where it is a straight line."""

    def sampled(steps: int) -> list[complex]:
        return [complex(p.x, p.y) for p in (curve.point(k / steps) for k in range(steps + 1))]

    start, *points, end = rough = sampled(3)
    chord = end - start
    if all(abs(((z - start) * chord.conjugate()).imag) < _STRAIGHT * abs(chord) ** 2 for z in points):
        return []
    length = sum(abs(b - a) for a, b in pairwise(rough))
    steps = math.ceil(min(_STEPS * turns, math.sqrt(length * turns / fine) if fine else math.inf))
    return [(z.real, z.imag) for z in (sampled(steps)[1:-1] if steps > 3 else points)]
