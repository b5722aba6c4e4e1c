"""What to tell someone about the pieces on their table. All corners are in the photo's coordinates."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import shapely

from tansmith.checking.matching import SLIP, Match, best_match
from tansmith.checking.table import Table, ring_of, table_of, turns_onto
from tansmith.grading.wording import number
from tansmith.model.arrangement import Arrangement, Placement, labels_of
from tansmith.model.geometry import Ring
from tansmith.model.sets import PieceSet
from tansmith.model.verifier import Fault
from tansmith.words.everyday import noun

State = Literal["right", "misplaced", "loose"]
_LOOSE = 0.35  # units from every other piece


class Judged(NamedTuple):
    seen: Placement
    state: State


class Hint(NamedTuple):
    place: Placement
    moves: Placement | None  # the piece to put there, if it is in the photo
    message: str


@dataclass(frozen=True)
class Verdict:
    summary: str
    faults: tuple[Fault, ...]
    pieces: tuple[Judged, ...]
    figure: Arrangement  # the answer that keeps the right pieces, as it would lie
    hint: Hint | None = None

    @property
    def ok(self) -> bool:
        return not self.faults

    def to_json(self) -> dict[str, Any]:
        """The object that `tansmith check --json` prints for a photo."""
        hint = self.hint
        return {
            "name": self.figure.name,
            "ok": self.ok,
            "faults": [fault.to_json() for fault in self.faults],
            "summary": self.summary,
            "pieces": [{"piece": p.piece, "corners": p.corners, "state": state} for p, state in self.pieces],
            "hint": hint
            and {"piece": hint.place.piece, "corners": hint.place.corners, "message": hint.message},
        }


def verdict_on(
    seen: Sequence[Placement], answers: Sequence[Arrangement], piece_set: PieceSet, slip: float = SLIP
) -> Verdict:
    """`seen` are the outlines of some or all of the set's pieces, and `answers` are all of the figure's."""
    table = table_of(seen, piece_set)
    match = best_match(table.pieces, answers, slip)
    spots = {pair.spot for pair in match.kept}
    # A piece or two may agree with the figure by chance, but not side by side.
    begun = len(spots) == len(piece_set.pieces) or any({*pair} <= spots for pair in match.answer.contacts)
    right = {pair.piece for pair in match.kept if begun}
    shapes = [shapely.Polygon(ring_of(piece.centre + piece.spokes)) for piece in table.pieces]
    apart = [sum(shape.dwithin(other, _LOOSE) for other in shapes) == 1 for shape in shapes]
    pieces = tuple(
        Judged(one, "right" if k in right else "loose" if apart[k] else "misplaced")
        for k, one in enumerate(seen)
    )

    nouns = {piece.name: noun(piece) for piece in piece_set.pieces}
    faults = []
    for (one, state), label in zip(pieces, labels_of([one.piece for one in seen]), strict=True):
        if state != "right":
            ((x, y),) = shapely.Polygon(one.corners).centroid.coords
            words = (
                f"{_called(one.piece, piece_set)} {'lies loose' if state == 'loose' else 'is out of place'}"
            )
            faults.append(Fault(state, f"{words} near ({x:.0f}, {y:.0f})", (label,), (x, y)))
    unseen = Counter(piece.name for piece in piece_set.pieces) - Counter(one.piece for one in seen)
    faults += [
        Fault("missing", f"a piece cannot be seen: {nouns[name]}", (name,)) for name in unseen.elements()
    ]

    names = dict(zip(match.answer.spots, (p.piece for p in answers[match.answer.number]), strict=True))
    places = {spot: Placement(name, _in_photo(table, match, spot)) for spot, name in names.items()}
    figure = Arrangement(tuple(places.values()), name=answers[0].name)
    hint = _hint(table, match, places, piece_set) if faults else None
    return Verdict(_summary(pieces, unseen.total()), tuple(faults), pieces, figure, hint)


def _in_photo(table: Table, match: Match, spot: int) -> Ring:
    return ring_of(table.slant.to_photo(match.place_of(spot)))


def _summary(pieces: Sequence[Judged], unseen: int) -> str:
    counts, all_seen = Counter(piece.state for piece in pieces), len(pieces)
    if counts["right"] == all_seen and not unseen:
        return "the pieces make the figure"
    parts = [
        f"{number(count)} {(one if count == 1 else several)}"
        for count, one, several in (
            (counts["right"], "is right", "are right"),
            (counts["misplaced"], "is out of place", "are out of place"),
            (counts["loose"], "lies loose", "lie loose"),
            (unseen, "cannot be seen", "cannot be seen"),
        )
        if count
    ]
    count, _, rest = " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]])).partition(" ")
    return f"{count} {'piece' if count == 'one' else 'pieces'} {rest}"


def _hint(table: Table, match: Match, places: dict[int, Placement], piece_set: PieceSet) -> Hint:
    """The largest empty spot that adjoins a piece that stays, along a seam if there is one."""
    kept = {pair.spot: pair.piece for pair in match.kept}
    _, _, spot, beside = max(
        (contact.seam, round(shapely.Polygon(ring_of(match.answer.spots[a])).area, 3), a, b)
        for (a, b), contact in match.answer.contacts.items()
        if a not in kept and b in kept
    )
    place, ring = places[spot], match.place_of(spot) / abs(match.turn)
    free = [p for k, p in enumerate(table.pieces) if p.seen.piece == place.piece and k not in kept.values()]
    moves = min(free, key=lambda piece: abs(piece.centre - match.place_of(spot).mean()), default=None)
    name, other = _called(place.piece, piece_set), _called(places[beside].piece, piece_set)
    other = "another" if name == other else other
    if moves and not any(turns_onto(ring - ring.mean(), moves.spokes)):
        return Hint(place, moves.seen, f"turn {name} over, and put it next to {other}")
    return Hint(place, moves and moves.seen, f"{'move' if moves else 'put'} {name} next to {other}")


def _called(name: str, piece_set: PieceSet) -> str:
    first, *others = (piece for piece in piece_set.pieces if piece.name == name)
    words = noun(first)
    return words if words.startswith("piece ") else f"a {words}" if others else f"the {words}"
