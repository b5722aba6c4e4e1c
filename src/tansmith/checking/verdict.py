"""What to tell someone about the pieces on their table. All corners are in the photo's coordinates."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

import shapely

from tansmith.checking.matching import SLIP, Match, best_match
from tansmith.checking.table import Table, ring_of, table_of, turns_onto
from tansmith.grading.wording import counted
from tansmith.model.arrangement import Arrangement, Placement, labels_of
from tansmith.model.geometry import Ring
from tansmith.model.sets import PieceSet
from tansmith.model.verifier import Fault
from tansmith.words import _, listed, ngettext
from tansmith.words.everyday import noun
from tansmith.words.pieces import piece_words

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

    nouns = {piece.name: piece_words("", noun(piece)) for piece in piece_set.pieces}
    faults = []
    for (one, state), label in zip(pieces, labels_of([one.piece for one in seen]), strict=True):
        if state != "right":
            ((x, y),) = shapely.Polygon(one.corners).centroid.coords
            blanks = {"piece": _called(one.piece, piece_set), "point": f"({x:.0f}, {y:.0f})"}
            words = (
                _("{piece} lies loose near {point}", **blanks)
                if state == "loose"
                else _("{piece} is out of place near {point}", **blanks)
            )
            faults.append(Fault(state, words, (label,), (x, y)))
    unseen = Counter(piece.name for piece in piece_set.pieces) - Counter(one.piece for one in seen)
    faults += [
        Fault("missing", _("a piece cannot be seen: {name}", name=nouns[name]), (name,))
        for name in unseen.elements()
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
        return _("the pieces make the figure")
    found = [(state, counts[state]) for state in get_args(State) if counts[state]] + [
        ("unseen", unseen)
    ] * bool(unseen)
    return listed([_tally(state, count, first=not place) for place, (state, count) in enumerate(found)])


def _tally(state: str, count: int, first: bool) -> str:
    """Only the first part of a summary says "pieces"."""
    n = counted(count)
    if state == "right":
        return ngettext("one piece is right", "{n} pieces are right", count, n=n)
    if state == "misplaced":
        return (
            ngettext("one piece is out of place", "{n} pieces are out of place", count, n=n)
            if first
            else ngettext("one is out of place", "{n} are out of place", count, n=n)
        )
    if state == "loose":
        return (
            ngettext("one piece lies loose", "{n} pieces lie loose", count, n=n)
            if first
            else ngettext("one lies loose", "{n} lie loose", count, n=n)
        )
    return (
        ngettext("one piece cannot be seen", "{n} pieces cannot be seen", count, n=n)
        if first
        else ngettext("one cannot be seen", "{n} cannot be seen", count, n=n)
    )


def _hint(table: Table, match: Match, places: dict[int, Placement], piece_set: PieceSet) -> Hint:
    """The largest empty spot that adjoins a piece that stays, along a seam if there is one."""
    kept = {pair.spot: pair.piece for pair in match.kept}
    spot, beside = max(
        (contact.seam, round(shapely.Polygon(ring_of(match.answer.spots[a])).area, 3), a, b)
        for (a, b), contact in match.answer.contacts.items()
        if a not in kept and b in kept
    )[2:]
    place, ring = places[spot], match.place_of(spot) / abs(match.turn)
    free = [p for k, p in enumerate(table.pieces) if p.seen.piece == place.piece and k not in kept.values()]
    moves = min(free, key=lambda piece: abs(piece.centre - match.place_of(spot).mean()), default=None)
    name, other = _called(place.piece, piece_set), _called(places[beside].piece, piece_set)
    blanks = {"piece": name, "other": _("another") if name == other else other}
    if not moves:
        return Hint(place, None, _("put {piece} next to {other}", **blanks))
    if not any(turns_onto(ring - ring.mean(), moves.spokes)):
        return Hint(place, moves.seen, _("turn {piece} over, and put it next to {other}", **blanks))
    return Hint(place, moves.seen, _("move {piece} next to {other}", **blanks))


def _called(name: str, piece_set: PieceSet) -> str:
    first, *others = (piece for piece in piece_set.pieces if piece.name == name)
    words = noun(first)
    return piece_words("" if words.startswith("piece ") else "a" if others else "the", words)
