"""`tansmith.prove`: the shortest argument that can be found, and a certificate that has been checked."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import shapely

from tansmith.jobs.clock import Clock
from tansmith.model.errors import TimeLimitError
from tansmith.model.figure import Figure
from tansmith.model.geometry import Point, place_name, unit_of
from tansmith.model.limits import DEFAULT_TIMEOUT
from tansmith.model.result import Result
from tansmith.model.sets import PieceSet, SetLike, as_set
from tansmith.proving import checker, wording
from tansmith.proving.certificate import heading, saved_case, ticking
from tansmith.proving.exactness import (
    ADVICE,
    Exact,
    InexactError,
    Rings,
    exact_figure,
    exact_pieces,
    refusing,
)
from tansmith.proving.position import Position, Ring, Stock, area_of, joined, sides_of
from tansmith.proving.room import NoRoom, no_room
from tansmith.proving.tree import AnsweredError, Case, tree_of
from tansmith.solving.exact import search
from tansmith.solving.fitting import LEAST_FIT, best_fit

_NEAR_MISS = "an arrangement misses by so little that `solve` takes it for an answer"
_HAS_ANSWER = "the figure has an answer"


@dataclass(frozen=True)
class Argument:
    """What a proof's words and picture are made from. The tree is in units."""

    figure: Figure
    piece_set: PieceSet
    tree: Case
    room: NoRoom | None  # told in place of the tree
    origin: complex
    step: complex

    def in_figure(self, z: complex) -> Point:
        z = self.origin + z * self.step
        return z.real, z.imag

    def place(self, z: complex) -> str:
        return place_name(self.in_figure(z), self.figure.unit)


@dataclass(frozen=True, kw_only=True)
class Proof:
    """What proving came to. Only `impossible` and `counted` have a certificate."""

    name: str
    status: Literal["impossible", "counted", "possible", "unknown"]
    reason: str
    count: int | None = None
    distinct: int | None = None
    cases: tuple[str, ...] = ()  # the tree in words, where no simple reason serves
    size: int | None = None  # of the certificate's tree, counting the figure itself as one case
    certificate: dict[str, Any] | None = field(default=None, repr=False)
    argument: Argument | None = field(default=None, repr=False, compare=False)

    def to_json(self) -> dict[str, Any]:
        """The object that `tansmith prove --json` prints."""
        return {
            key: getattr(self, key)
            for key in ("name", "status", "reason", "count", "distinct", "size", "cases")
        }

    def _repr_svg_(self) -> str | None:
        from tansmith.drawing.svg import svg_text
        from tansmith.drawing.themes import theme_of
        from tansmith.proving.picture import proof_scene

        return svg_text(proof_scene(self, theme_of("classic"))) if self.argument else None


def prove(
    figure: Figure,
    *,
    pieces: SetLike = "tangram",
    count: bool = False,
    flips: bool = True,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Proof:
    """A proof that the figure is impossible, or with `count` of how many answers it has.

    InputError refuses a figure that is not known exactly.
    """
    piece_set, clock = as_set(pieces), Clock(timeout)
    result = None if figure.traced else search(figure, piece_set, flips=flips, timeout=timeout)
    answered = bool(result and result.answers)
    tight = bool(result and answered and _is_tight(result, figure))
    with refusing():
        try:
            exact = exact_figure(figure, piece_set)
            exact_pieces(piece_set)
            if exact.doubtful and not tight:
                near = best_fit(figure, piece_set, flips=flips, timeout=clock.left)
                if near.fit >= LEAST_FIT or not near.finished:
                    raise InexactError(
                        f"it may be a figure that has an answer, with its corners rounded; {ADVICE}"
                    )
        except InexactError:
            if count or not answered:
                raise
            return Proof(name=figure.name, status="possible", reason=_HAS_ANSWER)
    try:
        if tight and not count:
            raise AnsweredError
        proof = _proved(figure, exact, piece_set, count, flips, clock)
    except AnsweredError:
        return Proof(name=figure.name, status="possible", reason=_HAS_ANSWER)
    except TimeLimitError as error:
        return Proof(name=figure.name, status="unknown", reason=str(error))
    notes = [figure.note, _NEAR_MISS if answered and proof.status == "impossible" else ""]
    return replace(proof, reason="; ".join(filter(None, [proof.reason, *notes])))


def _is_tight(result: Result, figure: Figure) -> bool:
    """The search forgives a miss as small as the figure's error, and an exact figure has none."""
    pieces = shapely.multilinestrings([shapely.LinearRing(p.corners) for p in result.answers[0]])
    corners = shapely.points([corner for ring in figure.rings for corner in ring])
    return bool(shapely.distance(pieces, corners).max() < 1e-10 * figure.unit)


def _proved(
    figure: Figure, exact: Exact, piece_set: PieceSet, count: bool, flips: bool, clock: Clock
) -> Proof:
    tick = ticking(clock)
    rings, unit = _in_units(exact.rings, False)
    stock = Stock(_in_units(exact_pieces(piece_set), True)[0], flips, tick)
    start = Position(stock, joined((), rings), stock.kinds)
    room = None if start.ends_at_once else no_room(figure, piece_set, clock)
    spare = Clock(None if clock.left is None else clock.left / 3)  # the rest is kept for checking
    tree = tree_of(start, count, lambda: not room and not spare.expired)

    answers, distinct = tree.answers, tree.distinct()
    origin = complex(*map(float, exact.rings[0][0]))
    certificate = heading(exact, piece_set, flips) | {"answers": answers, "distinct": distinct}
    certificate["proof"] = saved_case(tree, origin, unit)
    try:
        checker.check(certificate, tick)
    except ValueError as fault:
        reason = f"the argument that was found does not pass the checker: {fault}"
        return Proof(name=figure.name, status="unknown", reason=reason)

    told = Argument(figure, piece_set, tree, room, complex(*exact.in_figure(origin)), exact.step * unit)
    lines = (
        [wording.case_line(case, piece_set, told.place) for case in tree] if tree.cases and not room else []
    )
    if answers:
        reason = wording.counted(answers, distinct)
    elif room:
        reason = wording.why_no_room(room, piece_set, exact=True)
    else:
        reason = wording.ALL_FAIL if lines else wording.argument(tree, piece_set, told.place)
    return Proof(
        name=figure.name,
        status="counted" if answers else "impossible",
        reason=reason,
        count=answers,
        distinct=distinct,
        cases=tuple(lines),
        size=tree.size,
        certificate=certificate,
        argument=told,
    )


def _in_units(rings: Rings, apart: bool) -> tuple[list[Ring], float]:
    """Measured from the first corner of all, or if they are `apart` from each ring's own; and the unit."""
    near = []
    for ring in rings:
        x0, y0 = (ring if apart else rings[0])[0]
        near.append([complex(float(x - x0), float(y - y0)) for x, y in ring])
    unit = unit_of(math.fsum(area_of(sides_of(tuple(ring))) for ring in near))
    return [tuple(z / unit for z in ring) for ring in near], unit
