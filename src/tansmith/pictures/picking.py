"""The figures among the polygons of a vector drawing, with their coordinates as they were written.

Polygons that touch make a blot. Blots are joined nearest first into ever larger groups, and each group is
judged by fitting, from the largest down. A bare triangle or box proves nothing, since any card, banner or
single piece is one: it counts only at the scale of other figures, or where it stands alone. What is left
that holds other things is a card or a frame; it is peeled off, and the search runs again.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import shapely

from tansmith.files.content import Content
from tansmith.files.linework import is_round, shape_of
from tansmith.model.errors import InputError
from tansmith.model.figure import Figure
from tansmith.model.geometry import as_ring, signed_area
from tansmith.model.welding import parts_of
from tansmith.pictures.blots import Blot, Group, blots_of, groups_of, holes_of, in_reading_order, is_convex
from tansmith.pictures.polygons import Shape
from tansmith.pictures.proofs import Proof, Prover
from tansmith.solving.exact import is_exact

_SAME_SCALE = 0.12  # how far the areas of figures drawn at one scale may differ
_LOOKS_LIKE = 0.3  # of the usual figure's area: a smaller shape may be a piece or two
_TRIFLE = 1 / 30  # of a card, or of the largest figure: smaller shapes are labels unless they prove exact
_UNLIKE = 0.06  # between colours, each of whose parts runs from 0 to 1
_MOST_BLOTS, _MOST_PEELS = 5000, 4


@dataclass(frozen=True)
class Picked:
    figures: list[Content]  # in reading order; none if the drawing is best taken whole
    proofs: list[Proof]
    left_out: list[Shape]
    exact: int  # how many of the figures have an exact answer

    @property
    def score(self) -> tuple[int, int, int]:
        return self.proofs.count(Proof.FULL), sum(proof >= Proof.BARE for proof in self.proofs), self.exact


class Picker:
    def __init__(self, content: Content, prover: Prover, known: float = 0) -> None:
        """`known` is the area of a shape elsewhere in the drawing that may well be a figure."""
        self._content, self._prover = content, prover
        self._shapes = [shape_of(polygon) for polygon in content.polygons]
        self._proofs: dict[tuple[tuple[int, ...], bool], Proof] = {}
        self._cards: dict[Blot, list[int]] = {}  # the polygons of each blot that show others within them
        self._answered: set[tuple[int, ...]] = set()
        self._known = known
        self._largest = 0.0  # the area of the largest figure or blot in hand
        self._blots = blots_of(self._shapes, range(len(self._shapes)))

    @property
    def is_simple(self) -> bool:
        """Whether it is one blot that is no card, so that there is nothing to choose."""
        return len(self._blots) == 1 and not self._containers(self._blots[0])

    @property
    def has_solids(self) -> bool:
        return any(map(self._prover.is_solid, self._blots))

    def without_marks(self) -> Content | None:
        """Less the bars and round shapes, in case they touch a figure."""
        kept = [i for i, shape in enumerate(self._shapes) if self._prover.is_solid(Blot((i,), shape))]
        return self._content.only(kept) if 0 < len(kept) < len(self._shapes) else None

    def picked(self) -> Picked:
        found: list[Group] = []
        rest = self._blots
        for _ in range(_MOST_PEELS):
            rest = self._take(rest, found, lambda group: self._proof(group) >= Proof.PLAIN)
            if (peeled := self._peeled(rest, found)) is None:
                break
            rest = peeled
        rest = self._take(rest, found, lambda group: self._proof(group) >= Proof.PLAIN)
        if not any(self._proof(group) == Proof.FULL for group in found):
            rest += [blot for group in found for blot in group.blots]
            found = self._unproved(rest, found)
            rest = _without(rest, found)
        else:
            least = _LOOKS_LIKE * min(group.area for group in found if self._proof(group) == Proof.FULL)
            rest += [blot for group in found if group.area < least for blot in group.blots]
            found = [group for group in found if group.area >= least]
        if len(found) > 1 or (found and self._proof(found[0]) == Proof.FULL):
            rest = self._take_likely(rest, found)
        found = in_reading_order(found, self._content.y_up)
        figures = [self._content_of(group) for group in found]
        proofs = [self._proof(group) for group in found]
        return Picked(figures, proofs, [blot.shape for blot in rest], sum(map(self._is_exact, found)))

    def _unproved(self, blots: list[Blot], plain: list[Group]) -> list[Group]:
        """The figures where none proves itself: one alone, or several that vouch for each other."""
        roots = self._groups(blots)
        if not roots:
            return []
        main = roots[0]
        bars = sum(
            b.area for b in blots if is_convex(b.outer) and not b.is_round and not self._prover.is_solid(b)
        )
        total = sum(blot.area for blot in blots)
        total = max(total - bars, total / 3)
        whole = min(blot.area for blot in main.blots) > self._prover.smallest * main.area
        if whole and main.area > total / 2 and self._proof(main) >= Proof.BARE:
            return [main]
        if alike := self._alike(blots, roots) or (plain if len(plain) > 1 else []):
            return alike
        # A rough fit is too weak a reason to leave much out.
        if whole and main.area > 0.85 * total and self._is_drawn_with_care(main):
            return [main]  # though perhaps to be impossible

        def is_rough(group: Group) -> bool:
            return group.area > 0.85 * total and self._proof(group) > Proof.NONE

        tests: list[Callable[[Group], bool]] = [
            lambda group: group.area > 2 / 3 * total and self._is_exact(group),
            lambda group: whole and group.members == main.members and is_rough(group),
            lambda group: group.area > 2 / 3 * total and self._proof(group) >= Proof.BARE,
            is_rough,
        ]
        alone: list[Group] = []
        for test in tests:
            if not alone:
                self._take(blots, alone, test)
        return alone

    def _alike(self, blots: list[Blot], roots: list[Group]) -> list[Group]:
        """Different shapes of one area, that are nearly all there is: a sheet of plain or rough figures."""
        largest = max(blot.area for root in roots for blot in root.blots)
        alike: list[Group] = []
        self._take(blots, alike, lambda group: not group.halves and _same_scale(group.area, largest))
        lengths = [group.blots[0].outer.length for group in alike]
        if max(lengths) < 1.01 * min(lengths) or sum(g.area for g in alike) < 0.8 * sum(
            g.area for g in roots
        ):
            return []
        intricate = len(alike) > 2 and not any(is_convex(group.blots[0].outer) for group in alike)
        if all(map(self._proof, alike)) or (intricate and not self._is_drawn_with_care(roots[0])):
            return alike
        return []

    def _is_exact(self, group: Group) -> bool:
        return self._proof(group) >= Proof.BARE and group.members in self._answered

    def _is_drawn_with_care(self, group: Group) -> bool:
        """Whether its areas, angles and sides are all sums of the pieces' own."""
        figure = self._figure(group)
        return figure is not None and is_exact(figure, self._prover.set)

    def _take_likely(self, blots: list[Blot], found: list[Group]) -> list[Blot]:
        """Beside known figures, what has their scale or looks like one is a figure, fit or not."""
        areas = sorted(group.area for group in found)
        usual = areas[len(areas) // 2]

        def at_scale(group: Group) -> bool:
            if not any(_same_scale(group.area, area) for area in areas):
                return False
            if not group.is_bare or self._proof(group) >= Proof.BARE:
                return True
            return not group.halves and self._proof(group) == Proof.NONE  # a rough box is a banner

        def intricate(group: Group) -> bool:
            if group.area < _LOOKS_LIKE * usual or group.area > areas[-1] / _LOOKS_LIKE:
                return False
            return not group.is_bare and (not group.halves or self._proof(group) == Proof.ROUGH)

        blots = self._take(blots, found, at_scale)
        return self._take(blots, found, intricate)

    def _take(self, blots: list[Blot], found: list[Group], wanted: Callable[[Group], bool]) -> list[Blot]:
        """Add the largest groups that are wanted to those found, and return the other blots."""
        taken = []
        waiting = self._groups(blots)[::-1]
        self._largest = max((blot.area for group in waiting for blot in group.blots), default=0)
        self._largest = max([self._largest, self._known, *(group.area for group in found)])
        while waiting:
            group = waiting.pop()
            if len(group.blots) <= len(self._prover.set.pieces) + 1 and wanted(group):
                taken.append(group)
            else:
                waiting += group.halves
        found += taken
        return _without(blots, taken)

    def _groups(self, blots: Sequence[Blot]) -> list[Group]:
        largest = sorted(blots, key=lambda blot: -blot.area)[:_MOST_BLOTS]
        return groups_of(list(filter(self._prover.is_solid, largest)), self._prover.smallest)

    def _containers(self, blot: Blot) -> list[int]:
        """If it may be a card or a frame, those of its polygons that show something within them."""
        if blot not in self._cards:
            members = blot.members if is_convex(blot.outer) else ()
            shown_on = self._shown_on(members)
            self._cards[blot] = [
                i
                for i in members
                if i in shown_on or any(self._is_open(hole, blot) for hole in holes_of(self._shapes[i]))
            ]
        return self._cards[blot]

    def _is_open(self, hole: shapely.Polygon, blot: Blot) -> bool:
        return hole.area > _TRIFLE**2 * blot.area and not blot.shape.contains(hole.point_on_surface())

    def _shown_on(self, members: Sequence[int]) -> set[int]:
        """The polygons under one that stands out from the topmost of them, as a gradient's steps do not."""
        shapes, colours = [self._shapes[i] for i in members], dict(enumerate(self._content.colours))
        round_each, tree = defaultdict(list), shapely.STRtree(shapes)
        for i, shape in zip(members, shapes, strict=True):
            for k in tree.query(shape, "contains_properly").tolist():
                round_each[members[k]].append(i)
        found: set[int] = set()
        for upper, round_it in round_each.items():
            under = [i for i in round_it if i < upper]
            own, ground = colours.get(upper), colours.get(max(under or round_it))
            if own is None or ground is None:
                found.update(round_it)
            elif math.dist(own, ground) > _UNLIKE:
                found.update(under)
        return found

    def _peeled(self, blots: list[Blot], found: list[Group]) -> list[Blot] | None:
        """The blots with each card put away, and what it holds in its place. None if there is no card."""
        others = [*blots, *(blot for group in found for blot in group.blots)]
        tree = shapely.STRtree([blot.shape.point_on_surface() for blot in others])
        unclaimed = set(blots)
        gone: set[Blot] = set()
        new: list[Blot] = []
        unsure = []
        for blot in blots[:_MOST_BLOTS]:
            if blot in gone or not (containers := self._containers(blot)):
                continue
            self._cards[blot] = []  # it is put away now, or is no card
            within = [others[k] for k in tree.query(blot.outer, "contains") if others[k] is not blot]
            if blot.is_line:
                if sum(one.area for one in within) > _TRIFLE * blot.area or not unclaimed.issuperset(within):
                    gone.add(blot)
                    continue
                if len(holes_of(blot.shape)) > 1 or within:
                    continue
            members = [i for i in blot.members if i not in containers]
            islands = shapely.union_all([one.shape for one in within])
            for hole in (hole for i in containers for hole in holes_of(self._shapes[i])):
                members += range(
                    len(self._shapes), len(self._shapes) + len(parts := parts_of(hole - islands))
                )
                self._shapes += map(shape_of, parts)
            if self._are_held(inner := blots_of(self._shapes, members), blot):
                gone |= {blot, *within}
                new += inner
            elif self._groups(inner):
                unsure.append((blot, within, inner))
        sizes = [blot.outer.area for blot in gone if blot.outer.area > _TRIFLE * self._largest]
        for blot, within, inner in unsure:  # among cards of its size, it is one too
            if blot not in gone and any(_same_scale(blot.outer.area, size) for size in sizes):
                gone |= {blot, *within}
                new += inner
        return [blot for blot in blots if blot not in gone] + new if gone else None

    def _are_held(self, inner: list[Blot], card: Blot) -> bool:
        """Whether these are what a card holds, and not the holes or labels of a figure."""
        groups = self._groups(inner)[:3]
        largest, self._largest = self._largest, max((blot.area for blot in inner), default=0)
        proved = any(self._proof(group) == Proof.FULL for group in groups)
        self._largest = largest
        if proved or card.is_line or not any(group.area > _TRIFLE * card.area for group in groups):
            return proved
        if not holes_of(card.shape):
            return True
        whole = Group((card,))
        least = Proof.BARE if any(map(self._is_exact, groups)) else Proof.ROUGH
        return not self._is_drawn_with_care(whole) and self._proof(whole) < least

    def _content_of(self, group: Group) -> Content:
        content, given = self._content, len(self._content.polygons)
        if group.members == tuple(range(given)):
            return content
        own = content.only([i for i in group.members if i < given])
        holes = [parts_of(self._shapes[i])[0] for i in group.members if i >= given]
        if holes:
            own = replace(own, polygons=[*own.polygons, *holes], labels=(), colours=())
        return replace(own, seams=(), arrangements=())

    def _figure(self, group: Group) -> Figure | None:
        try:
            return self._content_of(group).figure()
        except InputError:
            return None

    def _proof(self, group: Group) -> Proof:
        large = group.area > _TRIFLE * self._largest and not any(map(self._containers, group.blots))
        key = group.members, large or (group.members, True) in self._proofs
        if key not in self._proofs:
            self._proofs[key] = self._judged(group, with_fitting=large)
        return self._proofs[key]

    def _is_worth_fitting(self, group: Group) -> bool:
        """Not if each of its blots is a figure already, or it is a few boxes and triangles."""
        if not group.halves:
            return True
        if group.is_bare:
            return len({round(math.log(blot.outer.area), 1) for blot in group.blots}) > 1
        # A few pieces can have the outline of a whole tangram at a smaller scale.
        return any(self._proof(Group((blot,))) < Proof.FULL for blot in group.blots)

    def _judged(self, group: Group, with_fitting: bool) -> Proof:
        if not self._prover.may_fit(group) or not (figure := self._figure(group)):
            return Proof.NONE
        answer = self._prover.exact(figure)
        fit = float(answer is not None)
        self._answered |= {group.members} if fit else set()
        if answer is None and with_fitting and self._is_worth_fitting(group):
            answer, fit = self._prover.fitted(figure)
        return self._prover.proof(answer, fit, [self._shapes[i].area for i in group.members])


def _without(blots: Sequence[Blot], groups: Sequence[Group]) -> list[Blot]:
    taken = {blot for group in groups for blot in group.blots}
    return [blot for blot in blots if blot not in taken]


def _same_scale(area: float, other: float) -> bool:
    return abs(area - other) < _SAME_SCALE * other


def largest_likely(contents: Sequence[Content]) -> float:
    """The area of the largest polygon that is neither a box nor round, or of the largest such hole."""
    rings = [as_ring(ring) for content in contents for polygon in content.polygons for ring in polygon]
    rings.sort(key=lambda ring: -abs(signed_area(ring)))
    shapes = (shape_of([ring]) for ring in rings if not is_round(ring))
    return next((s.area for s in shapes if 0 < s.area < 0.9 * shapely.oriented_envelope(s).area), 0.0)
