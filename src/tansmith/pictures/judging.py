"""Judges a candidate by fitting the set to each way of reading it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial

import numpy as np
import shapely
from numpy.typing import NDArray

from tansmith.model.figure import Figure
from tansmith.model.geometry import Ring, unit_of
from tansmith.model.sets import PieceSet
from tansmith.model.sighting import Sighting
from tansmith.pictures import numbers as n
from tansmith.pictures.candidates import Candidate
from tansmith.pictures.completing import Edges
from tansmith.pictures.polygons import Points, Shape, grown, parts_of, polygon_of, union
from tansmith.solving.evidence import evidence, is_another_shape
from tansmith.solving.exact import first_answers
from tansmith.solving.fitting import LEAST_FIT, best_fit


@dataclass(eq=False)
class Reading:
    shape: Shape
    pieces: tuple[Ring, ...] = ()
    fit: float = 0
    needs: float = 0  # the evidence that a full fit must still bring
    weigh: Callable[[], float] = float

    @cached_property
    def evidence(self) -> float:
        """Weighed only if it is asked for, as it is not for a figure alone."""
        return self.weigh()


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
    plain = verdict.fits and candidate.has_bare_rim
    pieces = _along_seams(verdict.best.shape, candidate, piece_set) if plain else ()
    if pieces and (reading := _tried(verdict.best.shape, pieces, piece_set)).fit >= LEAST_FIT:
        verdict.readings.insert(0, reading)
    return verdict


def _along_seams(shape: Shape, candidate: Candidate, piece_set: PieceSet) -> tuple[Ring, ...]:
    """The one answer to a bare shape whose seams show, though too faintly to part it into pieces."""
    view, unit = candidate.view, candidate.unit
    if not view.grain and not len(view.marks_in(shape.buffer(-n.NEIGHBOURS * unit))):
        return ()
    edges, inside = Edges(view, shape, unit, 0), shape.buffer(-n.NEIGHBOURS * unit)
    if edges.share_in(inside) < n.SEAM_SHARE:
        return ()
    fit = best_fit(Figure(parts_of(shape), traced=True), piece_set, counting=True)
    if fit.arrangement is None or fit.fit < LEAST_FIT:
        return ()
    answers = first_answers(fit.arrangement.figure(), piece_set)[: n.MOST_ANSWERS]
    if len(answers) < 2:
        return ()
    slant = np.array(fit.perspective or np.eye(3))
    supports = [edges.support([_seen(p.corners, slant) for p in answer], inside) for answer in answers]
    best = int(np.argmax(supports))
    if supports[best] < max(n.SEAM_SUPPORT, np.median(supports) + n.SEAM_LEAD):
        return ()
    if supports[best] < n.CLEAR_SEAMS:
        seams = union(polygon_of(_seen(p.corners, slant).tolist()).boundary for p in answers[best])
        marks = view.marks_in(inside)
        near = shapely.dwithin(seams, shapely.points(marks.real, marks.imag), n.TOUCHING * unit)
        if (~near).sum() > n.STRAY_MARKS * len(marks) + unit / view.step:
            return ()  # it is a card, and some lines of what is drawn on it happen to lie where seams could
    return tuple(placement.corners for placement in answers[best])


def _seen(corners: Ring, perspective: NDArray[np.float64]) -> Points:
    x, y, w = perspective @ np.array([(*corner, 1) for corner in corners]).T
    return np.asarray((x + 1j * y) / w)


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
        return Reading(shape, pieces, fit.fit)
    if not pieces and is_another_shape(figure, fit):
        return Reading(shape, pieces)
    return Reading(shape, pieces, fit.fit, weigh=partial(evidence, figure, fit))
