"""An arrangement as a recipe. Each piece is tied to a placed one by the plainest step that is true."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from tansmith import _kernel
from tansmith.files.json.saved import Thing
from tansmith.making.recipe import HEADER, read_recipes
from tansmith.model.arrangement import Arrangement
from tansmith.model.errors import IllegalError, InputError
from tansmith.model.geometry import signed_area
from tansmith.model.margins import TOLERANCE, TRUE_SHAPE
from tansmith.model.result import Result
from tansmith.model.sets import SET_NAMES, Piece, PieceSet, SetLike, as_set
from tansmith.model.verifier import match_pieces, verify

_Step = tuple[int, str]  # how roundabout it is, and its words


class _Lying(NamedTuple):
    label: str
    corners: list[complex]  # in the piece's own order
    turn: float
    flipped: bool

    def sides(self) -> Iterator[tuple[int, complex, complex]]:
        return zip(range(len(self.corners)), self.corners, [*self.corners[1:], self.corners[0]], strict=True)

    def words(self, turn: bool = False) -> str:
        return (f" turn {_decimal(self.turn)}" if turn else "") + " flipped" * self.flipped


def recipe_text(arrangements: Iterable[Arrangement], pieces: SetLike = "tangram") -> str:
    """A recipe that builds each arrangement again, the same way up, at the set's own scale."""
    piece_set = as_set(pieces)
    if piece_set.name not in SET_NAMES or piece_set != as_set(piece_set.name):
        raise InputError("a recipe can name only a built-in set; save these figures as .json")
    blocks = [f"{HEADER}\nset {piece_set.name}\n"]
    for arrangement in arrangements:
        name = " ".join(arrangement.name.split())
        heading = f'figure "{name}"' if set(name) & set('#;"') else f"figure {name}".rstrip()
        steps = "\n".join(_steps(_lying(arrangement, piece_set), piece_set))
        try:
            read_recipes(steps, name, piece_set)
        except IllegalError as error:
            raise IllegalError(f"{name!r} is too rough for a recipe, so solve it first ({error})") from None
        blocks.append(f"{heading}\n{steps}\n")
    return "\n".join(blocks)


def first_answer(thing: Thing) -> Arrangement:
    if isinstance(thing, Arrangement):
        return thing
    if isinstance(thing, Result) and thing.answers:
        return replace(thing.answers[0], name=thing.name)
    raise InputError(f"a recipe needs pieces, and {thing.name!r} has none; write it from an answer")


def _lying(arrangement: Arrangement, piece_set: PieceSet) -> list[_Lying]:
    if faults := verify(None, arrangement, pieces=piece_set, partial=True):
        raise IllegalError(f"{arrangement.name!r} cannot be written as a recipe: {faults[0]}")
    areas = {piece.name: piece.area for piece in piece_set.pieces}
    named = all(placement.piece in areas for placement in arrangement)
    own_area = sum(areas[placement.piece] for placement in arrangement) if named else piece_set.area
    scale = math.sqrt(sum(placement.area for placement in arrangement) / own_area)
    found = {}
    for placement, index in zip(arrangement, match_pieces(arrangement, piece_set, scale, True), strict=True):
        assert index is not None  # or the verifier would have said
        points = [complex(x, -y if arrangement.y_up else y) / scale for x, y in placement.corners]
        found[index] = _seated(piece_set.labels[index], piece_set.pieces[index], points, piece_set.unit)
    return [found[index] for index in sorted(found)]


def _seated(label: str, piece: Piece, points: list[complex], unit: float) -> _Lying:
    """Which of the points is which corner; face up, if the piece can lie there so."""
    ring = [(z.real, z.imag) for z in points]
    if signed_area(ring) < 0:
        ring.reverse()
    ways = []
    for flipped, turn, _, first in _kernel.ways_to_lay(piece.corners, ring, TRUE_SHAPE * unit):
        corners = [
            complex(*ring[(first - k if flipped else k - first) % len(ring)]) for k in range(len(ring))
        ]
        degrees = math.degrees(turn)
        whole = abs(degrees - round(degrees)) < 1e-3
        ways.append(_Lying(label, corners, (round(degrees) if whole else degrees) % 360, flipped))
    if not ways:
        raise IllegalError(f"{label} does not have the shape of its piece")
    return min(ways, key=lambda way: points.index(way.corners[0]))


def _steps(waiting: list[_Lying], piece_set: PieceSet) -> Iterator[str]:
    if not waiting:
        raise InputError("an arrangement of no pieces cannot be written as a recipe")
    last = waiting.pop(0)
    yield last.label + last.words(turn=bool(last.turn))
    origin, near = last.corners[0], TOLERANCE * piece_set.unit
    lengths: dict[float, str] = {}
    for piece in piece_set.pieces:
        for k, corner in enumerate(piece.corners):
            length = math.dist(corner, piece.corners[(k + 1) % len(piece.corners)])
            lengths.setdefault(round(length, 9), f"{piece.name} {k}")
    best: dict[str, _Step] = {}
    for loose in waiting:
        at = loose.corners[0] - origin
        best[loose.label] = 9, f"{loose.label} at {_decimal(at.real)} {_decimal(at.imag)}{loose.words(True)}"
    while waiting:
        for loose in waiting:
            ties = [best[loose.label], *_ties(loose, last, lengths, near)]
            best[loose.label] = min(ties, key=lambda step: step[0])
        last = min(waiting, key=lambda loose: best[loose.label][0])
        waiting.remove(last)
        yield best[last.label][1]


def _ties(new: _Lying, host: _Lying, lengths: dict[float, str], near: float) -> Iterator[_Step]:
    def along(point: complex, start: complex, end: complex) -> float | None:
        local = (point - start) * abs(end - start) / (end - start)
        return local.real if abs(local.imag) < near else None

    def where(offset: float, whole: float, spare: float, usual: str) -> _Step:
        for at, there in (("start", 0), ("end", spare), ("middle", spare / 2)):
            if abs(offset - there) < near:
                return 0, "" if at == usual else f" at {at}"
        ahead, back = _length(offset, whole, lengths, near), _length(spare - offset, whole, lengths, near)
        return (
            (ahead[0], f" slide {ahead[1]}") if ahead[0] <= back[0] else (back[0], f" at end slide {back[1]}")
        )

    for (i, a, b), (j, start, end) in product(new.sides(), host.sides()):
        own, room = abs(b - a), abs(end - start)
        first, second, under = along(a, start, end), along(b, start, end), along(start, a, b)
        if first is not None and second is not None and near - own < min(first, second) < room - near:
            cost, words = where(min(first, second), room, room - own, "start")
            yield cost, f"{new.label} {i} on {host.label} {j}{words}{new.words()}"
        elif abs(a - start) < near:
            yield 4, f"{new.label} corner {i} on {host.label} corner {j}{new.words(True)}"
        elif first is not None and near < first < room - near:
            cost, words = where(first, room, room, "middle")
            yield 5 + cost, f"{new.label} corner {i} on {host.label} side {j}{words}{new.words(True)}"
        elif under is not None and near < under < own - near:
            cost, words = where(under, own, own, "middle")
            yield 5 + cost, f"{new.label} side {i} on {host.label} corner {j}{words}{new.words(True)}"


def _length(distance: float, whole: float, lengths: dict[float, str], near: float) -> _Step:
    share = Fraction(distance / whole).limit_denominator(10)
    if abs(share * whole - distance) < near / 10:
        return 1, str(share)
    for length, words in lengths.items():
        share = Fraction(distance / length).limit_denominator(10)
        if abs(share * length - distance) < near / 10:
            return 1, words if share == 1 else f"{share} {words}"
    for (longer, first), (shorter, second) in product(lengths.items(), repeat=2):
        if abs(longer - shorter - distance) < near / 10:
            return 2, f"{first} - {second}"
    return 3, _decimal(distance / whole)


def _decimal(value: float) -> str:
    return f"{round(value, 9) + 0.0:.9f}".rstrip("0").rstrip(".")
