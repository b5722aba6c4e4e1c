"""Build an arrangement by connecting pieces. Side k of a piece runs from its corner k to the next.

Every step brings a point of the new piece to a point of a placed one, and then chooses how far it is turned.
Points are complex numbers here, with y down, so a positive angle is clockwise on the page.
"""

from __future__ import annotations

import cmath
import math
import re
from dataclasses import KW_ONLY, dataclass, field, replace
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from tansmith.model.arrangement import Arrangement, Placement
from tansmith.model.errors import IllegalError, InputError
from tansmith.model.figure import Figure
from tansmith.model.geometry import Point
from tansmith.model.margins import TOLERANCE
from tansmith.model.sets import PieceSet, SetLike, as_set

At = Literal["start", "middle", "end"]
Length = float | str  # a share of the side, or words such as "small 1" or "1/2 medium 0 - small 1"

_NUMBER = re.compile(r"[+-]?(\d{1,20}/\d{1,20}|(\d{1,20}\.?\d{0,20}|\.\d{1,20})%?)")


@dataclass(frozen=True)
class Builder:
    """An arrangement in the making. Each step returns a new builder, and refuses an overlap."""

    pieces: SetLike = "tangram"
    _: KW_ONLY
    name: str = ""
    _placed: tuple[tuple[int, _Shape], ...] = field(default=(), repr=False)

    def place(self, piece: str, *, turn: float = 0, flip: bool = False, at: Point = (0, 0)) -> Builder:
        """Put a piece down with its corner 0 at a point, turned clockwise by degrees."""
        index, shape = self._take(piece, flip)
        return self._with(index, shape.moved(shape.corners[0], complex(*at), _turn(turn)))

    def join(
        self,
        piece: str,
        side: int,
        on: str,
        on_side: int,
        *,
        at: At = "start",
        slide: Length = 0,
        flip: bool = False,
    ) -> Builder:
        """Lay a side of a new piece along a side of a placed one, level with that side's start or end.

        `slide` then moves it towards the other end.
        """
        (index, shape), host = self._take(piece, flip), self._find(on)
        (a, b), (start, end) = shape.side(side), host.side(on_side)
        if shape.flipped == host.flipped:
            a, b = b, a
        own, room = abs(b - a), abs(end - start)
        offset = self._offset(at, slide, room, room - own)
        if not self._near - own < offset < room - self._near:
            raise IllegalError(f"{shape.label} slides off side {on_side} of {host.label}")
        along = (end - start) / room
        return self._with(index, shape.moved(a, start + offset * along, along * own / (b - a)))

    def hang(
        self,
        piece: str,
        on: str,
        *,
        corner: int | None = None,
        side: int | None = None,
        on_corner: int | None = None,
        on_side: int | None = None,
        at: At | None = None,
        slide: Length = 0,
        angle: float | None = None,
        turn: float | None = None,
        flip: bool = False,
    ) -> Builder:
        """Touch a placed piece at one point: corner to corner, corner to side, or side to corner.

        On a side the point is the middle, unless `at` or `slide` moves it. The piece hangs straight out,
        unless `angle` gives the gap in degrees between it and the placed side that runs on from the point,
        or `turn` says how it lies on the page, as in `place`.
        """
        (index, shape), host = self._take(piece, flip), self._find(on)
        if (corner is None) == (side is None) or (on_corner is None) == (on_side is None):
            raise InputError("to hang a piece, name one corner or one side of each of the two pieces")
        if corner is None and on_corner is None:
            raise InputError("a side on a side is a join, which takes no angle or turn")
        if side is None and on_side is None and (at or slide):
            raise InputError("a corner on a corner cannot slide")
        if angle is not None and turn is not None:
            raise InputError("give an angle or a turn, not both")
        own = self._wedge(shape, corner, side, at, slide)
        base = self._wedge(host, on_corner, on_side, at, slide)
        if turn is not None:
            return self._with(index, shape.moved(own.point, base.point, _turn(turn)))
        gap = (360 - own.degrees - base.degrees) / 2 if angle is None else angle
        facing = own.back if shape.flipped == host.flipped else own.ahead
        wanted = base.ahead * _turn(gap if host.flipped else -gap)
        return self._with(index, shape.moved(own.point, base.point, wanted / facing))

    def turned(self, degrees: float) -> Builder:
        """All that is placed, turned clockwise about the origin."""
        return replace(self, _placed=tuple((i, s.moved(0, 0, _turn(degrees))) for i, s in self._placed))

    def mirrored(self) -> Builder:
        """All that is placed, mirrored left to right."""
        return replace(self, _placed=tuple((i, s.flip().moved(0, 0, -1)) for i, s in self._placed))

    @property
    def unused(self) -> tuple[str, ...]:
        """The labels of the pieces that are still to be placed."""
        used = dict(self._placed)
        return tuple(label for i, label in enumerate(self._set.labels) if i not in used)

    def arrangement(self) -> Arrangement:
        """The pieces placed so far, in the order of the set."""
        placements = (Placement(self._set.pieces[i].name, s.ring) for i, s in sorted(self._placed))
        return Arrangement(tuple(placements), name=self.name)

    def figure(self) -> Figure:
        return self.arrangement().figure()

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return self.arrangement().__geo_interface__

    def _repr_svg_(self) -> str:
        return self.arrangement()._repr_svg_()

    @property
    def _set(self) -> PieceSet:
        return as_set(self.pieces)

    @property
    def _near(self) -> float:
        return TOLERANCE * self._set.unit

    def _named(self, word: str) -> list[int]:
        """The pieces that a label or a name may mean. Case counts only where it tells pieces apart."""
        names = list(zip(self._set.labels, (piece.name for piece in self._set.pieces), strict=True))
        found = [i for i, pair in enumerate(names) if word in pair] or [
            i for i, pair in enumerate(names) if str(word).casefold() in map(str.casefold, pair)
        ]
        if not found:
            raise InputError(f"no piece is called {word!r}; the set has {', '.join(self._set.labels)}")
        return found

    def _take(self, piece: str, flip: bool) -> tuple[int, _Shape]:
        free = [i for i in self._named(piece) if i not in dict(self._placed)]
        if not free:
            raise InputError(f"{piece} is already placed")
        return free[0], self._shape(free[0]).flip() if flip else self._shape(free[0])

    def _shape(self, index: int) -> _Shape:
        corners = tuple(complex(*corner) for corner in self._set.pieces[index].corners)
        return _Shape(self._set.labels[index], corners, False)

    def _find(self, piece: str) -> _Shape:
        named = self._named(piece)
        found = [shape for i, shape in self._placed if i in named]
        if not found:
            raise InputError(f"{piece} is not placed yet")
        if len(found) > 1:
            raise InputError(f"say which {piece}: {' or '.join(shape.label for shape in found)}")
        return found[0]

    def _with(self, index: int, shape: _Shape) -> Builder:
        from shapely import Polygon

        if not all(cmath.isfinite(z) and abs(z) < 1e6 * self._set.unit for z in shape.corners):
            raise InputError(f"{shape.label} would be out of reach; check its numbers")
        core = Polygon(shape.ring).buffer(-self._near, join_style="mitre")
        if hit := [other.label for _, other in self._placed if core.intersects(Polygon(other.ring))]:
            raise IllegalError(f"{shape.label} would overlap {' and '.join(hit)}")
        return replace(self, _placed=(*self._placed, (index, shape)))

    def _wedge(
        self, shape: _Shape, corner: int | None, side: int | None, at: At | None, slide: Length
    ) -> _Wedge:
        if side is None:
            assert corner is not None
            point, after = shape.side(corner, "corner")
            back, ahead = _direction(shape.corners[corner - 1] - point), _direction(after - point)
            inside = math.degrees(cmath.phase(ahead / back if shape.flipped else back / ahead)) % 360
            return _Wedge(point, ahead, back, inside)
        start, end = shape.side(side)
        room, along = abs(end - start), _direction(end - start)
        offset = self._offset(at or ("start" if slide else "middle"), slide, room, room)
        if not -self._near < offset < room + self._near:
            raise IllegalError(f"the point slides off side {side} of {shape.label}")
        return _Wedge(start + offset * along, along, -along, 180)

    def _offset(self, at: At, slide: Length, whole: float, spare: float) -> float:
        """How far from the start of a side something begins, if it leaves `spare` of the side uncovered."""
        if at not in ("start", "middle", "end"):
            raise InputError(f"a piece goes at the start, middle or end of a side, not at {at!r}")
        distance = self._length(slide, whole) if isinstance(slide, str) else slide * whole
        return {"start": distance, "middle": spare / 2 + distance, "end": spare - distance}[at]

    def _length(self, text: str, whole: float) -> float:
        total = 0.0
        spaced = re.sub(r"(?<!\S)-|(?<=[\d%])-|\+", r" \g<0> ", text)  # a name may hold a hyphen
        for sign, term in re.findall(r"(?:^|\s)([+-])\s(.*?)(?=\s[+-]\s|$)", _signed(spaced)):
            words = [word for word in term.split() if word.casefold() not in ("of", "side")]
            share = number(words[0]) if len(words) in (1, 3) else 1.0
            if share is None or not 0 < len(words) < 4 or (len(words) > 1 and not _is_index(words[-1])):
                raise InputError(f"{text!r} is not a length; write a share (1/2) or a piece's side (small 1)")
            length = whole
            if len(words) > 1:
                start, end = self._shape(self._named(words[-2])[0]).side(int(words[-1]))
                length = abs(end - start)
            total += share * length * (-1 if sign == "-" else 1)
        return total


def number(word: str) -> float | None:
    """The value of 0.5, 1/2 or 50%; None for any other word."""
    if not _NUMBER.fullmatch(word):
        return None
    try:
        return float(Fraction(word.removesuffix("%"))) / (100 if word.endswith("%") else 1)
    except ZeroDivisionError:
        return None


def _is_index(word: str) -> bool:
    return word.isdecimal() and len(word) < 5


def _signed(text: str) -> str:
    return text.strip() + " " if text.strip()[:1] in ("+", "-") else f"+ {text.strip()}"


class _Shape(NamedTuple):
    label: str
    corners: tuple[complex, ...]
    flipped: bool

    @property
    def ring(self) -> tuple[Point, ...]:
        return tuple((z.real + 0.0, z.imag + 0.0) for z in self.corners)

    def side(self, k: int, what: str = "side") -> tuple[complex, complex]:
        count = len(self.corners)
        if not (isinstance(k, int) and 0 <= k < count):
            raise InputError(f"{self.label} has no {what} {k}; its {what}s are 0 to {count - 1}")
        return self.corners[k], self.corners[(k + 1) % count]

    def flip(self) -> _Shape:
        return _Shape(self.label, tuple(z.conjugate() for z in self.corners), not self.flipped)

    def moved(self, point: complex, to: complex, turn: complex) -> _Shape:
        return self._replace(corners=tuple(to + (z - point) * turn for z in self.corners))


class _Wedge(NamedTuple):
    """A piece as it is at one point of its outline."""

    point: complex
    ahead: complex  # the directions of the outline from the point
    back: complex
    degrees: float


def _direction(z: complex) -> complex:
    return z / abs(z)


def _turn(degrees: float) -> complex:
    if not math.isfinite(degrees):
        raise InputError(f"an angle of {degrees} degrees is not a turn")
    quarters, rest = divmod(degrees, 90)  # so that right angles are exact
    return (1, 1j, -1, -1j)[int(quarters) % 4] * cmath.rect(1, math.radians(rest))
