"""Finds the figures in a picture: propose, see pieces, judge by fitting, choose, and account for the rest.

The plainest layer is tried first, and the others only if edges are left that it does not explain.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely

from tansmith.model.geometry import unit_of
from tansmith.model.remarks import remark
from tansmith.model.sets import PieceSet
from tansmith.pictures import numbers as n
from tansmith.pictures.candidates import Candidate, groups_in
from tansmith.pictures.company import Company, Pattern
from tansmith.pictures.gathering import Group, loose_among
from tansmith.pictures.judging import Reading, Verdict, judged, spread
from tansmith.pictures.layers import Layer, View
from tansmith.pictures.meeting import adjoin, boxes_meet, clash, frames, is_same, shares
from tansmith.pictures.polygons import Shape, union
from tansmith.pictures.regions import Region
from tansmith.pictures.survey import Survey
from tansmith.pictures.unclosed import unclosed
from tansmith.solving.evidence import BARE
from tansmith.solving.fitting import LEAST_FIT


@dataclass(frozen=True)
class Found:
    readings: list[Reading]  # the likeliest first
    refusal: str | None = None  # why it is no figure to fit
    plain: bool = False  # no seams show in it


class Finder:
    def __init__(self, view: View, piece_set: PieceSet) -> None:
        self.view, self.piece_set = view, piece_set
        self.survey = Survey(piece_set)
        self.company = Company([], [], [], Pattern([], 0))
        self.candidates: dict[frozenset[object], Candidate] = {}
        self.verdicts: dict[Candidate, Verdict] = {}
        self.sure: list[Verdict] = []

    def found(self) -> list[Found]:
        self._look(self.view, self.view.plainest())
        if self._explains_all():
            return [Found([verdict.best], plain=not verdict.best.pieces) for verdict in self._chosen()]
        self._look(self.view, self.view.others(), closely=True)
        if not self.sure and not any(not candidate.bare for candidate in self._likely([])):
            afar = self.view.from_afar()
            self._look(afar, afar.plainest())
        chosen = self._chosen()
        loose = loose_among(self.survey.seen, [verdict.candidate.solid for verdict in chosen])
        chosen = [verdict for verdict in chosen if not _completes(verdict.candidate, loose)]
        figures, rest = [Found([verdict.best]) for verdict in chosen], list(self._rest(chosen, loose))
        if loose:
            if loose := loose_among(self.survey.seen, [each.readings[0].shape for each in figures + rest]):
                rest.append(self._as_pieces(loose))
            else:  # they were only the heads and tails of what did not fit
                rest = list(self._rest(chosen, []))
        rest += map(
            self._as_pieces, self._half_seen(chosen, [each.readings[0].shape for each in figures + rest])
        )
        return figures + rest + self._unclosed(chosen, rest) or self._boldest()

    def _as_pieces(self, loose: Group) -> Found:
        pieces = self.piece_set.pieces
        names = ", ".join(sorted(pieces[piece.kind.places[0]].name for piece in loose))
        refusal = f"{len(loose)} of the {len(pieces)} pieces show, and they make no figure: {names}"
        return Found([Reading(union(piece.shape for piece in loose))], refusal)

    def _half_seen(self, chosen: list[Verdict], reported: list[Shape]) -> Iterator[Group]:
        """Most of a set, at the scale of the figures and clear of all that is reported."""
        tree = shapely.STRtree(reported)
        for group in self.survey.groups:
            if (
                2 * len(group) > self.survey.size
                and not tree.query([p.shape for p in group], "intersects").size
            ):
                area = Candidate(self.view, pieces=group).area
                if any(1 / n.PEERS < area / verdict.candidate.area < n.PEERS for verdict in chosen):
                    yield group

    def _unclosed(self, chosen: list[Verdict], rest: list[Found]) -> list[Found]:
        """Among line drawings, those that would be figures but for a missing side."""
        if not any(region.cells for verdict in chosen for region in verdict.candidate.regions):
            return []
        figures = [verdict.best.shape for verdict in chosen]
        hulls = unclosed(self.view, figures, figures + [each.readings[0].shape for each in rest])
        return [
            Found([Reading(hull)], remark("its outline is not closed: draw the missing side"))
            for hull in hulls
        ]

    def _look(self, view: View, layers: Iterable[Layer], closely: bool = False) -> None:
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
                allowed *= n.PLAIN_FITS if candidate.stable and _is_plain(candidate) else 1
                spent = (
                    idle > allowed and not (candidate.pieces or candidate.bare) and not self._peers(candidate)
                )
                if spent or not self._worth_fitting(candidate):
                    continue
                self.verdicts[candidate] = judged(candidate, self.piece_set)
                idle += not (self.verdicts[candidate].fits or candidate.bare)
            verdict = self.verdicts[candidate]
            if verdict.fits and verdict not in self.sure:
                needs = 0 if verdict.best.pieces else self._needs(candidate)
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
            tries += same and _rank(other.candidate)[:2] == _rank(candidate)[:2]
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
        return tries < n.TRIES and self._needs(candidate) < math.inf

    def _is_card(self, candidate: Candidate, figure: Candidate) -> bool:
        """Whether it is the ground under or round one of a sheet's figures, which has the others' scale."""
        if candidate.pieces or _is_plain(candidate) or not self._peers(figure):
            return False
        return adjoin(candidate, figure) if self._peers(candidate) else clash(candidate.solid, figure.solid)

    def _is_clutter(self, candidate: Candidate) -> bool:
        """Whether, beside figures that are beyond doubt, it is a speck, or cut off, or a mere chance."""
        areas = [v.candidate.area for v in self.sure if v.best.pieces or v.best.evidence > 2 * n.EVIDENCE]
        if not areas or candidate.pieces or self._peers(candidate):
            return False
        if candidate.area < n.SPECK_BESIDE * min(areas):
            return True
        return not _is_plain(candidate) and (candidate.cut or not candidate.stable)

    def _needs(self, candidate: Candidate) -> float:
        """Less than its company asks, if it has the scale of other figures; none if it is just like them."""
        needs, peers = self.company.needs(candidate), self._peers(candidate)
        if not needs or not peers or self.company.rules_out(candidate):
            return needs
        if candidate.room < n.TOUCHING:
            return min(needs, 2 * n.EVIDENCE)
        alike = candidate.stable and any(_same_colour(candidate, peer) for peer in peers)
        if alike and (candidate.corners > n.PLAIN_CORNERS or self.company.is_blank(candidate)):
            return 0
        return needs if candidate.bare else min(needs, n.EVIDENCE)

    def _peers(self, candidate: Candidate) -> list[Candidate]:
        """The figures that are beyond doubt and have its scale."""
        if candidate.cut or (candidate.bare and candidate.room < n.TOUCHING):
            return []
        return [
            verdict.candidate
            for verdict in self.sure
            if 1 / n.PEERS < candidate.area / verdict.candidate.area < n.PEERS
            and not boxes_meet(candidate.box, verdict.candidate.box)
            and (verdict.best.pieces or verdict.best.evidence > self.company.needs(verdict.candidate))
        ]

    def _chosen(self) -> list[Verdict]:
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

    def _explains_all(self) -> bool:
        """Whether nearly every edge in the picture is the outline of a figure, or a seam of one."""
        readings = [verdict.best for verdict in self._chosen()]
        if not readings or any(r.fit < n.CRISP or (self.view.grain and not r.evidence) for r in readings):
            return False
        outlines, solids = ([r.shape for r in readings if bool(r.pieces) == seen] for seen in (False, True))
        return self.view.holds_only(outlines, solids)

    def _likely(self, taken: list[Shape]) -> list[Candidate]:
        """What looks like a figure, and is clear of those taken."""
        tree, company = shapely.STRtree(taken), self.company
        return [
            candidate
            for candidate in self.candidates.values()
            if candidate.promise > n.LEAST_PROMISE and candidate.gap < n.DETACHED
            if candidate.stable or self._peers(candidate)
            if not candidate.view.blur or _is_plain(candidate)
            if not any(clash(candidate.solid, taken[k]) for k in tree.query(candidate.solid))
            if not (candidate.cut and (candidate.is_margin or company.rivals(candidate)))
            if not company.lies_loose(candidate)
            if candidate.pieces or company.share_of_whole(candidate) > n.LEAST_OF_WHOLE
            if not candidate.bare or (candidate.room > n.TOUCHING and company.is_blank(candidate))
        ]

    def _rest(self, chosen: list[Verdict], loose: Group) -> Iterator[Found]:
        """What did not fit at a glance. A full fit may yet answer it, and else it is reported."""
        figures = [verdict.candidate for verdict in chosen]
        taken = [figure.solid for figure in figures]
        largest = max((figure.area for figure in figures), default=math.inf) * n.PEERS

        def likeness(candidate: Candidate) -> tuple[bool, bool, float]:
            size = candidate.area / max(1, candidate.area / largest) ** 2
            return bool(candidate.pieces), not candidate.bare, candidate.promise * size

        for candidate in sorted(self._likely(taken), key=likeness, reverse=True):
            if any(clash(candidate.solid, other) for other in taken):
                continue
            if loose and not (candidate.pieces or self._stands_out(candidate, loose)):
                continue
            if not (self._belongs(candidate, figures) if figures else self._is_no_letter(candidate)):
                continue
            verdict = self.verdicts.get(candidate) or judged(candidate, self.piece_set)
            if verdict.readings:
                taken.append(candidate.solid)
                figures = figures or [candidate]
                yield Found(self._readings(verdict))

    def _belongs(self, candidate: Candidate, figures: list[Candidate]) -> bool:
        """Whether what does not fit is enough like the figures, or came near enough, to be reported too."""
        areas = [figure.area for figure in figures]
        if candidate.area < min(areas) / n.LIKE_PEERS:
            return bool(candidate.pieces)
        boxy = (candidate.bare or candidate.is_few_boxes) and not self._peers(candidate)
        if boxy and self.view.grain and all(figure.pieces for figure in figures):
            return False  # in a photo of real pieces, it is a phone or a note
        alike = candidate.area < max(areas) * n.LIKE_PEERS and any(
            _same_colour(candidate, f) for f in figures
        )
        tried = self.verdicts[candidate].readings if candidate in self.verdicts else []
        near = candidate.corners > n.MANY_CORNERS and any(reading.fit > n.HOPEFUL for reading in tried)
        return near or ((alike or _is_plain(candidate)) and self._has_room(candidate))

    def _has_room(self, candidate: Candidate) -> bool:
        """For something like the widest piece, as a word has not."""
        shapes = [part.shape for part in candidate.regions or candidate.pieces]
        radii = shapely.length(shapely.maximum_inscribed_circle(shapes, n.FINEST * candidate.unit))
        return bool(radii.max() > n.ROOM * candidate.unit * max(kind.inradius for kind in self.survey.kinds))

    def _is_no_letter(self, candidate: Candidate) -> bool:
        least = n.LETTER if _is_plain(candidate) else n.SMALL
        alone = not self.company.rivals(candidate)
        return alone or bool(candidate.pieces) or candidate.area > least * candidate.view.area

    def _stands_out(self, candidate: Candidate, loose: Group) -> bool:
        """Whether it is worth reporting beside pieces that lie loose, as the figure on a card is."""
        large = candidate.area > max(piece.shape.area for piece in loose) / n.LIKE_PEERS
        return large and _is_plain(candidate) and self._needs(candidate) < math.inf

    def _readings(self, verdict: Verdict) -> list[Reading]:
        """Its likeliest reading, and the best others: as other layers show it, or with its ink spread."""
        own = verdict.candidate
        same = [v for v in self.verdicts.values() if v is not verdict and is_same(own, v.candidate)]
        first, *others = (
            replace(r, needs=self._needs(v.candidate)) for v in (verdict, *same) for r in v.readings
        )
        if not verdict.fits:
            needs = first.needs + n.SPREAD_EVIDENCE
            others += (replace(reading, needs=needs) for reading in spread(first.shape, self.piece_set))
        others = sorted((r for r in others if r.fit > n.HOPEFUL), key=lambda reading: -reading.fit)
        readings = [first, *others[: n.ALTERNATIVES]]
        if (
            others
            and own.view.grain  # a clean picture's ink has not spread
            and n.NEAR < first.fit < LEAST_FIT <= others[0].fit
            and others[0].evidence > others[0].needs
        ):
            readings[:2] = others[0], first  # which spares a long search in vain
        return readings

    def _boldest(self) -> list[Found]:
        """The largest thing in a picture of few things, whatever its shape, with the parts near it."""
        things = [r for r in self.survey.regions.first if not r.is_margin and not r.shape.is_empty]
        if not things or things[0].area < n.LEAST_FIGURE:
            return []
        body, unit = things[0].shape, unit_of(things[0].area)
        parts = [r for r in things if r.area > n.LABEL * unit**2 and body.dwithin(r.shape, n.DETACHED * unit)]
        boldest = Candidate(things[0].view, parts)
        if self.company.rivals(boldest) >= len(self.piece_set.pieces) or not self._is_no_letter(boldest):
            return []
        shapes = itertools.islice(boldest.readings(), 1)
        return [Found([Reading(shape, needs=self._needs(boldest))]) for shape, _ in shapes]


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


def _rank(candidate: Candidate) -> tuple[bool, bool, float]:
    """The order of fitting. A card comes after what is on it, which may spare it a fit."""
    size = min(1, math.sqrt(candidate.area / (n.SMALL * candidate.view.area)))
    return not candidate.pieces, candidate.has_bare_rim, -candidate.promise * (1 + candidate.stable) * size


def _is_plain(candidate: Candidate) -> bool:
    """Whether it looks like a figure with nothing to compare it to."""
    return candidate.promise > n.PLAIN_PROMISE and candidate.corners > n.PLAIN_CORNERS


def _completes(candidate: Candidate, loose: Group) -> bool:
    """Whether it is the pieces that some loose ones lack, in a shape that the whole set can make too."""
    if not loose or candidate.pieces:
        return False
    lacking = sum(p.unit**2 for p in loose) / len(loose) / unit_of(1) ** 2 - sum(p.shape.area for p in loose)
    alike = all(abs(piece.colour - candidate.colour).max() < n.PEER_COLOUR for piece in loose)
    return alike and lacking / n.PEERS < candidate.area < lacking * n.PEERS


def _same_colour(one: Candidate, other: Candidate) -> bool:
    return bool(abs(one.colour - other.colour).max() < n.PEER_COLOUR)
