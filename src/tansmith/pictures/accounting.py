"""Accounts for all that looks like a figure: those that are chosen, and then whatever is left over."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import shapely

from tansmith.model.geometry import unit_of
from tansmith.model.remarks import remark
from tansmith.pictures import numbers as n
from tansmith.pictures.candidates import Candidate
from tansmith.pictures.gathering import Group, loose_among
from tansmith.pictures.judging import Reading, Verdict, judged, spread
from tansmith.pictures.meeting import clash, is_same
from tansmith.pictures.polygons import Shape, union
from tansmith.pictures.trial import Trial
from tansmith.pictures.unclosed import unclosed
from tansmith.solving.fitting import LEAST_FIT


@dataclass(frozen=True)
class Found:
    readings: list[Reading]  # the likeliest first
    refusal: str | None = None  # why it is no figure to fit
    plain: bool = False  # no seams show in it


class Account:
    def __init__(self, trial: Trial) -> None:
        self.trial, self.view, self.piece_set, self.survey = trial, trial.view, trial.piece_set, trial.survey

    def found(self) -> list[Found]:
        chosen = self.trial.chosen()
        loose = loose_among(self.survey.seen, [verdict.candidate.solid for verdict in chosen])
        chosen = [verdict for verdict in chosen if not _completes(verdict.candidate, loose)]
        figures, rest = [Found([verdict.best]) for verdict in chosen], list(self._rest(chosen, loose))
        if loose:
            if loose := loose_among(self.survey.seen, _shapes(figures + rest)):
                rest.append(self._as_pieces(loose))
            else:  # they were only the heads and tails of what did not fit
                rest = list(self._rest(chosen, []))
        rest += map(self._as_pieces, self._half_seen(chosen, _shapes(figures + rest)))
        return figures + rest + self._unclosed(chosen, rest) or self._boldest()

    def _as_pieces(self, loose: Group) -> Found:
        pieces = self.piece_set.pieces
        names = ", ".join(sorted(pieces[piece.kind.places[0]].name for piece in loose))
        refusal = remark(
            "{count} of the {all} pieces show, and they make no figure: {names}",
            count=len(loose),
            all=len(pieces),
            names=names,
        )
        return Found([Reading(union(piece.shape for piece in loose))], refusal)

    def _half_seen(self, chosen: list[Verdict], reported: list[Shape]) -> Iterator[Group]:
        """Most of a set, at the scale of the figures and clear of all that is reported."""
        tree = shapely.STRtree(reported)
        for group in self.survey.groups:
            shown = [piece.shape for piece in group if piece.region]
            if 2 * len(shown) > self.survey.size and not tree.query(shown, "intersects").size:
                whole = Candidate(self.view, pieces=group)
                if any(whole.has_scale_of(verdict.candidate) for verdict in chosen):
                    yield group

    def _unclosed(self, chosen: list[Verdict], rest: list[Found]) -> list[Found]:
        """Among line drawings, those that would be figures but for a missing side."""
        if not any(region.cells for verdict in chosen for region in verdict.candidate.regions):
            return []
        figures = [verdict.best.shape for verdict in chosen]
        hulls = unclosed(self.view, figures, figures + _shapes(rest))
        return [
            Found([Reading(hull)], remark("its outline is not closed: draw the missing side"))
            for hull in hulls
        ]

    def likely(self, taken: list[Shape]) -> list[Candidate]:
        """What looks like a figure, and is clear of those taken."""
        tree, company = shapely.STRtree(taken), self.trial.company
        return [
            candidate
            for candidate in self.trial.candidates.values()
            if candidate.promise > n.LEAST_PROMISE and candidate.gap < n.DETACHED
            if candidate.stable or self.trial.peers(candidate)
            if not candidate.view.blur or candidate.is_plain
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

        for candidate in sorted(self.likely(taken), key=likeness, reverse=True):
            if any(clash(candidate.solid, other) for other in taken):
                continue
            if loose and not (candidate.pieces or self._stands_out(candidate, loose)):
                continue
            if not (self._belongs(candidate, figures) if figures else self._is_no_letter(candidate)):
                continue
            verdict = self.trial.verdicts.get(candidate) or judged(candidate, self.piece_set)
            if verdict.readings:
                taken.append(candidate.solid)
                figures = figures or [candidate]
                yield Found(self._readings(verdict))

    def _belongs(self, candidate: Candidate, figures: list[Candidate]) -> bool:
        """Whether what does not fit is enough like the figures, or came near enough, to be reported too."""
        areas = [figure.area for figure in figures]
        if candidate.area < min(areas) / n.LIKE_PEERS:
            return bool(candidate.pieces)
        boxy = (candidate.bare or candidate.is_few_boxes) and not self.trial.peers(candidate)
        if boxy and self.view.grain and all(figure.pieces for figure in figures):
            return False  # in a photo of real pieces, it is a phone or a note
        alike = candidate.area < max(areas) * n.LIKE_PEERS and any(
            candidate.has_colour_of(f) for f in figures
        )
        tried = self.trial.verdicts[candidate].readings if candidate in self.trial.verdicts else []
        near = candidate.corners > n.MANY_CORNERS and any(reading.fit > n.HOPEFUL for reading in tried)
        return near or ((alike or candidate.is_plain) and self._has_room(candidate))

    def _has_room(self, candidate: Candidate) -> bool:
        """For something like the widest piece, as a word has not."""
        shapes = [part.shape for part in candidate.regions or candidate.pieces]
        radii = shapely.length(shapely.maximum_inscribed_circle(shapes, n.ROOM_DETAIL * candidate.unit))
        return bool(radii.max() > n.ROOM * candidate.unit * max(kind.inradius for kind in self.survey.kinds))

    def _is_no_letter(self, candidate: Candidate) -> bool:
        least = n.LETTER if candidate.is_plain else n.SMALL
        alone = not self.trial.company.rivals(candidate)
        return alone or bool(candidate.pieces) or candidate.area > least * candidate.view.area

    def _stands_out(self, candidate: Candidate, loose: Group) -> bool:
        """Whether it is worth reporting beside pieces that lie loose, as the figure on a card is."""
        large = candidate.area > max(piece.shape.area for piece in loose) / n.LIKE_PEERS
        return large and candidate.is_plain and self.trial.needs(candidate) < math.inf

    def _readings(self, verdict: Verdict) -> list[Reading]:
        """Its likeliest reading, and the best others: as other layers show it, or with its ink spread."""
        own = verdict.candidate
        same = [v for v in self.trial.verdicts.values() if v is not verdict and is_same(own, v.candidate)]
        first, *others = (
            replace(r, needs=self.trial.needs(v.candidate)) for v in (verdict, *same) for r in v.readings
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
        if self.trial.company.rivals(boldest) >= len(self.piece_set.pieces) or not self._is_no_letter(
            boldest
        ):
            return []
        shapes = itertools.islice(boldest.readings(), 1)
        return [Found([Reading(shape, needs=self.trial.needs(boldest))]) for shape, _ in shapes]


def _shapes(found: list[Found]) -> list[Shape]:
    return [each.readings[0].shape for each in found]


def _completes(candidate: Candidate, loose: Group) -> bool:
    """Whether it is the pieces that some loose ones lack, in a shape that the whole set can make too."""
    if not loose or candidate.pieces:
        return False
    lacking = sum(p.unit**2 for p in loose) / len(loose) / unit_of(1) ** 2 - sum(p.shape.area for p in loose)
    alike = all(abs(piece.colour - candidate.colour).max() < n.PEER_COLOUR for piece in loose)
    return alike and lacking / n.PEERS < candidate.area < lacking * n.PEERS
