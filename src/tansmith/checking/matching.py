"""Lays a figure's answers over the pieces on a table, and finds the one that keeps the most of them.

Any piece, taken to lie on any spot of its shape, says how the figure is turned and where it is. The pieces
that roughly agree are then judged strictly, and the worst is dropped until all pass. The strict test is
local, since real pieces drift apart and a long figure bends: neighbours must meet as they do in the answer.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np
import shapely

from tansmith.checking.table import Lying, Points, points_of, ring_of, turns_onto
from tansmith.model.arrangement import Arrangement
from tansmith.model.geometry import unit_of

# How true real pieces must lie, in units. The least step between two usual places of a piece is 0.29.
SLIP = 0.2  # past a neighbour
_GAP = 0.3  # away from it
_DRIFT = 0.3  # from its place in the whole figure
_ASKEW = math.radians(14)  # against its neighbour, or the whole figure
_SPREAD = (0.97, 1.2)  # the size of a figure with its seams open, against the true one

_TOUCHING = 0.02
_ROUGHLY = 1.5  # times those, for a piece to be worth judging
_MOST_TRIES = 300


class Pairing(NamedTuple):
    piece: int  # on the table
    spot: int
    turn: complex  # from the spot to the piece


class Contact(NamedTuple):
    at: complex
    along: complex  # the direction of slipping, as against parting
    seam: bool  # or only a point


@dataclass(frozen=True, eq=False)
class Answer:
    """In units, and perhaps mirrored. Spots are numbered across all the answers."""

    number: int
    spots: dict[int, Points]

    @cached_property
    def contacts(self) -> dict[tuple[int, int], Contact]:
        """Where spots touch, and where each detached part comes nearest to the rest."""
        shapes = {spot: shapely.Polygon(ring_of(ring)) for spot, ring in self.spots.items()}
        parts, found = {spot: {spot} for spot in shapes}, {}
        for gap, a, b in sorted((shapes[a].distance(shapes[b]), a, b) for a, b in combinations(shapes, 2)):
            if gap < _TOUCHING or parts[a] is not parts[b]:
                near = shapes[a] & shapes[b].buffer(gap + _TOUCHING, quad_segs=2)
                points = shapely.get_coordinates(near or shapely.shortest_line(shapes[a], shapes[b])) @ (
                    1,
                    1j,
                )
                start, end = max(combinations(points, 2), key=lambda ends: abs(ends[1] - ends[0]))
                seam = gap < _TOUCHING and abs(end - start) > SLIP
                way = end - start if seam else 1j * (self.spots[a].mean() - self.spots[b].mean()) or 1
                found[a, b] = found[b, a] = Contact((start + end) / 2, way / abs(way), seam)
                parts |= dict.fromkeys(joined := parts[a] | parts[b], joined)
        return found


@dataclass(frozen=True)
class Match:
    """An answer laid on the table, and the pieces that lie on it."""

    answer: Answer
    kept: list[Pairing]
    turn: complex  # and spread
    shift: complex

    def place_of(self, spot: int) -> Points:
        return self.turn * self.answer.spots[spot] + self.shift


def best_match(pieces: Sequence[Lying], answers: Sequence[Arrangement], slip: float = SLIP) -> Match:
    """A match that keeps only one piece says nothing, since any piece lies on some spot."""
    unit = unit_of(sum(placement.area for placement in answers[0]))
    numbers: dict[frozenset[tuple[float, float]], int] = {}
    rings: dict[int, Points] = {}
    members = []
    for answer in answers:
        members.append(row := list[int]())
        for placement in answer:
            key = frozenset((round(x / unit, 2), round(y / unit, 2)) for x, y in placement.corners)
            row.append(spot := numbers.setdefault(key, len(numbers)))
            if spot not in rings:
                rings[spot] = points_of(placement.corners) / unit
    faces = [rings, {spot: ring.conj()[::-1] for spot, ring in rings.items()}]
    tries = [(face, *one) for face in faces for one in _agreeing(pieces, face, members)]
    laid: dict[tuple[int, int], Answer] = {}
    areas = [shapely.Polygon(ring_of(piece.spokes)).area for piece in pieces]

    def worth(match: Match) -> tuple[int, float, float]:
        """Among equals, the figure that lies nearest to the pieces."""
        middle = np.concatenate([*map(match.place_of, match.answer.spots)]).mean()
        far = abs(middle - np.mean([piece.centre for piece in pieces]))
        return len(match.kept), round(sum(areas[pair.piece] for pair in match.kept), 3), -far

    best = None
    tries.sort(key=lambda one: (-len(one[2]), -sum(areas[pair.piece] for pair in one[2])))
    for face, number, pairs in tries[:_MOST_TRIES]:
        if best and len(pairs) < len(best.kept):
            break
        own = laid.setdefault(
            (id(face), number), Answer(number, {spot: face[spot] for spot in members[number]})
        )
        match = _judged(pieces, own, list(pairs), slip / SLIP)
        best = max(best or match, match, key=worth)
    assert best is not None
    return best


def _agreeing(
    pieces: Sequence[Lying], rings: dict[int, Points], members: list[list[int]]
) -> Iterator[tuple[int, tuple[Pairing, ...]]]:
    """Answers, each with pairings that roughly agree on where it lies."""
    pairs = [
        Pairing(k, spot, turn)
        for spot, ring in rings.items()
        for k, piece in enumerate(pieces)
        for turn in turns_onto(ring - ring.mean(), piece.spokes)
    ]
    holds = np.zeros((len(members), len(rings)), bool)
    np.put_along_axis(holds, np.array(members), True, axis=1)
    spots, turns = np.array([pair.spot for pair in pairs]), np.array([pair.turn for pair in pairs])
    there = np.array([pieces[pair.piece].centre for pair in pairs])
    here = np.array([rings[pair.spot].mean() for pair in pairs])
    given = set()
    for k, seed in enumerate(pairs):
        way = (here - here[k]) * np.exp(1j * np.angle(turns + seed.turn))
        off = abs(there - there[k] - way) / (_DRIFT + (_SPREAD[1] - 1) * abs(way))
        near = np.flatnonzero((off < _ROUGHLY) & (abs(np.angle(turns / seed.turn)) < _ROUGHLY * _ASKEW))
        near = near[np.argsort(off[near], kind="stable")]
        counts = holds[:, spots[near]].sum(axis=1) * holds[:, seed.spot]
        for number in np.argsort(-counts, kind="stable")[:8].tolist():
            chosen: list[Pairing] = []
            for pair in (pairs[j] for j in near[holds[number, spots[near]]]):
                if all(pair.piece != other.piece and pair.spot != other.spot for other in chosen):
                    chosen.append(pair)
            if counts[number] and (key := (number, frozenset(chosen))) not in given:
                given.add(key)
                yield number, tuple(chosen)


def _judged(pieces: Sequence[Lying], answer: Answer, kept: list[Pairing], lenience: float) -> Match:
    dropped = []
    match, strains = _strained(pieces, answer, kept)
    while max(map(max, strains)) > lenience:
        blame = [(sum(strain > lenience for strain in own) / len(own), own[0]) for own in strains]
        dropped.append(worst := match.kept[blame.index(max(blame))])
        match, strains = _strained(pieces, answer, [pair for pair in match.kept if pair != worst])
    for pair in dropped[:-1]:  # it may have been blamed for a neighbour's fault
        larger, strains = _strained(pieces, answer, [*match.kept, pair])
        match = larger if max(map(max, strains)) <= lenience else match
    return match


def _strained(
    pieces: Sequence[Lying], answer: Answer, kept: list[Pairing]
) -> tuple[Match, list[list[float]]]:
    """The answer laid on these pieces, and each one's strains, which are 1 at the limit."""
    here = np.array([answer.spots[pair.spot].mean() for pair in kept])
    there = np.array([pieces[pair.piece].centre for pair in kept])
    turns = np.array([pair.turn for pair in kept])
    # Least squares over the centres and the pieces' own turns.
    offsets = here - here.mean()
    turn = complex((np.vdot(offsets, there) + turns.sum() / 2) / (np.vdot(offsets, offsets) + len(kept) / 2))
    spread, turn = min(max(abs(turn), _SPREAD[0]), _SPREAD[1]), turn / abs(turn)
    shift = there.mean() - spread * turn * here.mean()
    drifts = abs(there - spread * turn * here - shift)

    strains = np.maximum(drifts / _DRIFT, abs(np.angle(turns / turn)) / _ASKEW)[:, None].tolist()
    for a, b in combinations(range(len(kept)), 2):
        if contact := answer.contacts.get((kept[a].spot, kept[b].spot)):
            one, other = (there[k] + spread * turns[k] * (contact.at - here[k]) for k in (a, b))
            apart = (one - other) / turn / contact.along
            strain = math.hypot(apart.real / SLIP, apart.imag / _GAP)
            for k in a, b:
                strains[k].append(max(strain, abs(cmath.phase(turns[a] / turns[b])) / _ASKEW))
    for own, drift in zip(strains, drifts, strict=True):
        own += [] if own[1:] else [drift / SLIP]  # with no neighbour to be true to
    return Match(answer, kept, spread * turn, shift), strains
