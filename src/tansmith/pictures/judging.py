"""Judges a candidate by fitting the set to each way of reading it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from tansmith.model.figure import Figure
from tansmith.model.geometry import Ring, unit_of
from tansmith.model.sets import PieceSet
from tansmith.model.sighting import Sighting
from tansmith.pictures import numbers as n
from tansmith.pictures.candidates import Candidate
from tansmith.pictures.polygons import Shape, grown, parts_of
from tansmith.solving.evidence import evidence, is_another_shape, matching_corners
from tansmith.solving.fitting import LEAST_FIT, best_fit


@dataclass(eq=False)
class Reading:
    shape: Shape
    pieces: tuple[Ring, ...] = ()
    fit: float = 0
    evidence: float = 0
    needs: float = 0  # the evidence that a full fit must still bring


@dataclass(eq=False)
class Verdict:
    candidate: Candidate
    readings: list[Reading] = field(
        default_factory=list
    )  # if one fits it is the first; else the likeliest is

    @property
    def fits(self) -> bool:
        return bool(self.readings) and self.readings[0].fit >= LEAST_FIT

    @property
    def best(self) -> Reading:
        return self.readings[0]


def judged(candidate: Candidate, piece_set: PieceSet) -> Verdict:
    verdict = Verdict(candidate)
    for shape, pieces in candidate.readings():
        if shape.area < n.LEAST_FIGURE:
            continue
        reading = _tried(shape, pieces, piece_set)
        better = reading.fit >= LEAST_FIT and not (
            verdict.fits and 1 - reading.fit > (1 - verdict.best.fit) / 2
        )
        verdict.readings.insert(0 if better else len(verdict.readings), reading)
        if verdict.best.fit > n.GOOD or (verdict.fits and pieces):
            break
    return verdict


def spread(shape: Shape, piece_set: PieceSet) -> Iterator[Reading]:
    """A shape as it was if its ink has spread, or worn away."""
    for share in n.SPREADS:
        moved = grown(shape, share * unit_of(shape.area))
        if moved.area > n.LEAST_FIGURE:
            yield _tried(moved, (), piece_set)


def _tried(shape: Shape, pieces: tuple[Ring, ...], piece_set: PieceSet) -> Reading:
    figure = Figure(parts_of(shape), traced=True, sighting=Sighting(piece_set=piece_set, pieces=pieces))
    fit = best_fit(figure, piece_set, quick=True)
    if fit.fit < LEAST_FIT:
        return Reading(shape, pieces, fit.fit, 0)
    if not pieces and is_another_shape(figure, fit):
        return Reading(shape, pieces, 0, 0)
    corners = sum(map(len, pieces)) or matching_corners(figure, fit)
    return Reading(shape, pieces, fit.fit, evidence(figure, fit, corners))
