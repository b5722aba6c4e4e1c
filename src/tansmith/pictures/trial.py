"""Candidates on trial: which are worth a fit, which of those are sure, and which of those are chosen."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Sequence

import numpy as np
import shapely

from tansmith.model.sets import PieceSet
from tansmith.pictures import numbers as n
from tansmith.pictures.candidates import Candidate, groups_in
from tansmith.pictures.company import Company, Pattern
from tansmith.pictures.gathering import loose_among
from tansmith.pictures.judging import Verdict, judged
from tansmith.pictures.layers import Layer, View
from tansmith.pictures.meeting import adjoin, boxes_meet, clash, frames, is_same, shares
from tansmith.pictures.regions import Region
from tansmith.pictures.survey import Survey
from tansmith.solving.evidence import BARE


class Trial:
    """All that is known of a picture, from the layers that have been looked at."""

    def __init__(self, view: View, piece_set: PieceSet) -> None:
        self.view, self.piece_set = view, piece_set
        self.survey = Survey(piece_set)
        self.company = Company([], [], [], Pattern([], 0))
        self.candidates: dict[frozenset[object], Candidate] = {}
        self.verdicts: dict[Candidate, Verdict] = {}
        self.sure: list[Verdict] = []

    def look(self, view: View, layers: Iterable[Layer], closely: bool = False) -> None:
        survey = self.survey
        held = survey.look(view, layers)
        if closely:
            survey.complete()
        pattern, sets = Pattern(survey.seen, survey.size), [Candidate(view, pieces=s) for s in survey.sets()]
        sets = [each for each in sets if not pattern.holds(each)]
        loose = loose_among(survey.seen, [candidate.solid for candidate in sets])
        known: set[frozenset[Region]] = set()
        self.company = Company(survey.regions.all, survey.groups, loose, pattern)
        self.sure = []  # what stood alone may now have company
        self._judge([self.candidates.setdefault(frozenset(each.pieces), each) for each in sets])
        explained = _within(survey.regions.all, [verdict.candidate for verdict in self.sure])
        for regions in held:
            for each in groups_in(view, [r for r in regions if r not in explained], self.piece_set, known):
                self.candidates.setdefault(frozenset(each.regions), each)
        waiting = sorted(self.candidates.values(), key=_rank)
        self._judge([candidate for candidate in waiting if candidate in self.verdicts])
        self._judge(waiting)
        self._judge(waiting)  # since the figures found give a scale to the plainer ones

    def _judge(self, candidates: list[Candidate]) -> None:
        idle = sum(not (verdict.fits or verdict.candidate.bare) for verdict in self.verdicts.values())
        for candidate in candidates:
            if candidate not in self.verdicts:
                allowed = n.IDLE_FITS + n.FITS_A_FIGURE * len(self.sure)
                allowed *= n.PLAIN_FITS if candidate.stable and candidate.is_plain else 1
                spent = idle > allowed and not (candidate.pieces or candidate.bare or self.peers(candidate))
                if spent or not self._worth_fitting(candidate):
                    continue
                self.verdicts[candidate] = judged(candidate, self.piece_set)
                idle += not (self.verdicts[candidate].fits or candidate.bare)
            verdict = self.verdicts[candidate]
            if verdict.fits and verdict not in self.sure:
                needs = 0 if verdict.best.pieces else self.needs(candidate)
                if not needs or verdict.best.evidence >= needs:
                    self.sure.append(verdict)

    def _worth_fitting(self, candidate: Candidate) -> bool:
        """Not if it is a figure that is already found, or its part or card, or has been tried enough."""
        if candidate.promise < n.LEAST_PROMISE or self._is_clutter(candidate):
            return False
        near = [other for other in self.verdicts.values() if boxes_meet(candidate.box, other.candidate.box)]
        tries = 0
        for other in sorted(near, key=lambda other: other not in self.sure):
            own, its = shares(candidate.solid, other.candidate.solid)
            same = min(own, its) > n.SAME
            tries += same and _tier(other.candidate) == _tier(candidate)
            proven = other in self.sure and other.best.evidence > n.EVIDENCE
            if proven and not same and self._is_card(candidate, other.candidate):
                return False
            if (proven or (same and other in self.sure)) and max(own, its) > 1 / 2:
                better = other.best.fit > n.GOOD if same else own > its
                if other.best.pieces or (
                    better and not candidate.pieces and not frames(other.candidate, candidate)
                ):
                    return False
        may_show_seams = candidate.bare and candidate.stable and not candidate.cut and not tries
        if may_show_seams and candidate.unit > n.LEAST_LOOSE_UNIT and candidate.corners == BARE:
            return not self.company.lies_loose(candidate)
        return tries < n.TRIES and self.needs(candidate) < math.inf

    def _is_card(self, candidate: Candidate, figure: Candidate) -> bool:
        """Whether it is the ground under or round one of a sheet's figures, which has the others' scale."""
        if candidate.pieces or candidate.is_plain or not self.peers(figure):
            return False
        return adjoin(candidate, figure) if self.peers(candidate) else clash(candidate.solid, figure.solid)

    def _is_clutter(self, candidate: Candidate) -> bool:
        """Whether, beside figures that are beyond doubt, it is a speck, or cut off, or a mere chance."""
        areas = [v.candidate.area for v in self.sure if v.best.pieces or v.best.evidence > 2 * n.EVIDENCE]
        if not areas or candidate.pieces or self.peers(candidate):
            return False
        if candidate.area < n.SPECK_BESIDE * min(areas):
            return True
        return not candidate.is_plain and (candidate.cut or not candidate.stable)

    def needs(self, candidate: Candidate) -> float:
        """Less than its company asks, if it has the scale of other figures; none if it is just like them."""
        needs, peers = self.company.needs(candidate), self.peers(candidate)
        if not needs or not peers or (needs == math.inf and self.company.rules_out(candidate)):
            return needs
        if candidate.room < n.TOUCHING:
            return min(needs, 2 * n.EVIDENCE)
        alike = candidate.stable and any(candidate.has_colour_of(peer) for peer in peers)
        lettered = candidate.has_bare_rim and not candidate.bare  # its holes may be writing
        if (
            alike
            and not lettered
            and (candidate.corners > n.PLAIN_CORNERS or self.company.is_blank(candidate))
        ):
            return 0
        vouched = alike or len(peers) > 1  # one figure of another colour may have its size by chance
        return min(needs, n.EVIDENCE) if vouched and not candidate.bare else needs

    def peers(self, candidate: Candidate) -> list[Candidate]:
        """The figures that are beyond doubt and have its scale."""
        if candidate.cut or (candidate.bare and candidate.room < n.TOUCHING):
            return []
        return [
            verdict.candidate
            for verdict in self.sure
            if candidate.has_scale_of(verdict.candidate)
            and not boxes_meet(candidate.box, verdict.candidate.box)
            and (verdict.best.pieces or verdict.best.evidence > self.company.needs(verdict.candidate))
        ]

    def chosen(self) -> list[Verdict]:
        """The best reading of each thing, and of those that overlap the one that explains the most."""
        if len(self.sure) < 2:
            return self.sure
        things: list[Verdict] = []
        for verdict in sorted(self.sure, key=lambda v: (not v.best.pieces, -v.best.fit)):
            if not any(is_same(verdict.candidate, other.candidate) for other in things):
                things.append(verdict)
        cards = [
            card
            for card, on in itertools.permutations(things, 2)
            # What lies on a bare card may pass for its seams, so those count for nothing here.
            if (0 if card.candidate.has_bare_rim else card.best.evidence) < on.best.evidence
            and (frames(card.candidate, on.candidate) or adjoin(card.candidate, on.candidate))
        ]
        chosen: list[Verdict] = []
        for verdict in sorted(
            things, key=lambda v: (not v.best.pieces, not v.best.evidence, -v.candidate.area)
        ):
            shape = verdict.candidate.solid
            if verdict not in cards and not any(clash(shape, other.candidate.solid) for other in chosen):
                chosen.append(verdict)
        return chosen

    def explains_all(self) -> bool:
        """Whether nearly every edge in the picture is the outline of a figure, or a seam of one."""
        readings = [verdict.best for verdict in self.chosen()]
        if not readings or any(r.fit < n.CRISP or (self.view.grain and not r.evidence) for r in readings):
            return False
        outlines, solids = ([r.shape for r in readings if bool(r.pieces) == seen] for seen in (False, True))
        return self.view.holds_only(outlines, solids)


def _within(regions: Sequence[Region], figures: Sequence[Candidate]) -> set[Region]:
    """The regions that are parts of some figures."""
    boxes = np.array([region.box for region in regions]).reshape(-1, 4)
    centres = np.array([region.centre * region.view.step for region in regions])
    inside = np.zeros(len(regions), bool)
    for figure in figures:
        slack = n.NEIGHBOURS * figure.unit
        boxed = ((boxes - figure.box) * (-1, -1, 1, 1) < slack).all(axis=1)
        room = figure.solid.buffer(slack / 2, quad_segs=1)
        inside[boxed] |= shapely.contains_xy(room, centres[boxed].real, centres[boxed].imag)
    return set(itertools.compress(regions, inside))


def _tier(candidate: Candidate) -> tuple[bool, bool]:
    """Sets of pieces come first. A card comes after what is on it, which may spare it a fit."""
    return not candidate.pieces, candidate.has_bare_rim


def _rank(candidate: Candidate) -> tuple[tuple[bool, bool], float]:
    """The order of fitting."""
    size = min(1, math.sqrt(candidate.area / (n.SMALL * candidate.view.area)))
    return _tier(candidate), -candidate.promise * (1 + candidate.stable) * size
