"""The words of a proof. Each is a whole clause, which `sentence` makes a sentence."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable

from tansmith.model.sets import PieceSet
from tansmith.model.surd import Surd
from tansmith.proving.exactness import surd_near
from tansmith.proving.position import Ending, Opening
from tansmith.proving.room import NoRoom
from tansmith.proving.tree import Case
from tansmith.words.everyday import noun, sentence

Namer = Callable[[complex], str]  # a corner's coordinates, or its letter in a picture
ALL_FAIL = "every case ends in a contradiction"
ONE_TRY = "The picture shows one try."
HOW_TO_READ = (
    "Grey is still empty. Each case adds one piece, and the cases at a corner are all the ways to fill it."
)


def why_no_room(reason: NoRoom, piece_set: PieceSet, exact: bool = False) -> str:
    piece, other = (noun(piece_set.pieces[reason.pieces[i]]) for i in (0, -1))
    if reason.kind == "width":
        width, needed = (_length(value, exact) for value in reason.widths)
        return _too_narrow(piece, width, needed, whole=True)
    if reason.kind == "nowhere":
        return f"the {piece} fits nowhere in the figure, however it is turned"
    if piece == other:
        return f"wherever one {piece} lies, there is no room for another"
    return f"wherever the {piece} lies, there is no room for the {other}"


def counted(count: int, distinct: int) -> str:
    if count == 1:
        return "the figure has exactly one answer"
    if distinct == 1:
        return f"the figure has exactly {count:,} answers, which differ only by turning or mirroring it"
    return f"the figure has exactly {count:,} answers, {distinct:,} of them distinct"


def headline(name: str, count: int, distinct: int) -> str:
    if count == 1:
        return f"{name}: exactly one answer"
    return f"{name}: exactly {count:,} answers, {distinct:,} distinct" if count else f"{name}: impossible"


def more_cases(count: int) -> str:
    return (
        "One more case is in the certificate."
        if count == 1
        else f"{count:,} more cases are in the certificate."
    )


def legend(piece_set: PieceSet) -> str:
    if piece_set.name == "tangram":
        return "A coloured frame is a dead end. The side of the square piece is 1 unit."
    return "A coloured frame is a dead end. All the pieces together cover 8 square units."


def remaining(case: Case, piece_set: PieceSet) -> str:
    counts = Counter(noun(piece_set.pieces[kind]) for kind in case.position.left)
    pieces = ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in counts.items())
    return f"Remaining: {pieces}."


def title(case: Case, piece_set: PieceSet) -> str:
    if not case.moves:
        return "The figure"
    piece = noun(piece_set.pieces[case.moves[-1].kind])
    return f"Case {case.name}: {piece}"


def argument(case: Case, piece_set: PieceSet, place: Namer) -> str:
    """How a case ends, or how it branches."""
    if case.ending:
        return _ending(case.ending, piece_set, place, whole=not case.moves)
    if case.opening:
        return _branch(case.opening, place, whole=not case.moves)
    if case.same_as:
        return f"what is left has the same shape and pieces as in case {case.same_as}, so it fails too"
    return "this is an answer"


def case_line(case: Case, piece_set: PieceSet, place: Namer) -> str:
    said = sentence(argument(case, piece_set, place))
    if not case.moves:
        return said
    piece, corners = noun(piece_set.pieces[case.moves[-1].kind]), " ".join(map(place, case.moves[-1].ring))
    return f"Case {case.name}: the {piece} at {corners}. {said}"


def _ending(ending: Ending, piece_set: PieceSet, place: Namer, whole: bool) -> str:
    at = place(ending.at[0])
    if ending.kind == "width":
        needed = _length(ending.needed)
        return _too_narrow(noun(piece_set.pieces[ending.piece]), _length(ending.value), needed, whole)
    if ending.kind == "angle":
        angle = _degrees(ending.value)
        if whole:
            return f"no corners of the pieces add up to the angle of {angle} at {at}"
        return f"no corners of the remaining pieces add up to the angle of {angle} at {at}"
    if ending.kind == "area":
        area = _amount(ending.value)
        if whole:
            return f"the part at {at} has an area of {area}, and no pieces add up to that"
        return f"the gap at {at} has an area of {area}, and no remaining pieces add up to that"
    to, length = place(ending.at[1]), _length(ending.value)
    if whole:
        return f"the side from {at} to {to} is {length} long, and no sides of the pieces add up to that"
    return f"the edge from {at} to {to} is {length} long, and no sides of the remaining pieces add up to that"


def _branch(opening: Opening, place: Namer, whole: bool) -> str:
    (at, to), ways = map(place, opening.at), len(opening.moves)
    if ways > 1:
        return (
            f"some piece must lie in the corner at {at}, along the edge towards {to}, in one of {ways} ways"
        )
    if ways:
        return (
            f"some piece must lie in the corner at {at}, along the edge towards {to}, and only one way fits"
        )
    if whole:
        return f"no piece fits into the corner at {at}, along the edge towards {to}"
    return f"no remaining piece fits into the corner at {at}, along the edge towards {to}"


def _too_narrow(piece: str, width: str, needed: str, whole: bool) -> str:
    if whole:
        return f"the figure is only {width} wide, and the {piece} needs {needed}, however it is turned"
    return f"what is left is only {width} wide, and the {piece} needs {needed}, however it is turned"


def _amount(value: float, exact: bool = True) -> str:
    surd = surd_near(value, 1e-11) if exact else None
    if surd is not None:
        return str(surd) if surd.a >= 0 or not surd.b else f"{Surd(0, surd.b)}{surd.a}"  # √2-1, not -1+√2
    return f"about {value:.6g}" if exact else f"{value:.4g}"


def _length(value: float, exact: bool = True) -> str:
    amount = _amount(value, exact)
    return "1 unit" if amount == "1" else f"{amount} units"


def _degrees(angle: float) -> str:
    return f"{math.degrees(angle):.6g}°"
