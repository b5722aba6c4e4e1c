"""Writing a certificate, and telling whether one is about a given figure."""

from __future__ import annotations

import json
import math
import os
import re
from collections import Counter
from collections.abc import Callable
from typing import Any

from tansmith.files.loading import as_utf8, bytes_in, unpacked
from tansmith.jobs.clock import Clock
from tansmith.model.errors import IllegalError, InputError, TimeLimitError
from tansmith.model.figure import Figure
from tansmith.model.limits import DEFAULT_TIMEOUT, MOST_PIECE_CORNERS, MOST_PIECES
from tansmith.model.sets import PieceSet, SetLike, as_set
from tansmith.proving import checker
from tansmith.proving.exactness import MOST_CORNERS, Exact, as_text, exact_figure, exact_pieces, refusing
from tansmith.proving.tree import Case

FORMAT, VERSION = "tansmith-proof", 1


def heading(exact: Exact, piece_set: PieceSet, flips: bool) -> dict[str, Any]:
    """What a certificate is about."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "figure": as_text(exact.rings),
        "pieces": as_text(exact_pieces(piece_set)),
        "flips": "allowed" if flips else "forbidden",
    }


def saved_case(case: Case, origin: complex, unit: float) -> dict[str, Any]:
    """A tree in units, as pointers in the figure's own coordinates."""
    digits = 8 - math.floor(math.log10(unit))

    def pointers(points: tuple[complex, ...]) -> list[list[float]]:
        places = (origin + z * unit for z in points)
        return [[round(z.real, digits) + 0.0, round(z.imag, digits) + 0.0] for z in places]

    saved: dict[str, Any] = {"piece": pointers(case.moves[-1].ring)} if case.moves else {}
    if case.ending:
        return saved | {"step": case.ending.kind, "at": pointers(case.ending.at)}
    if case.opening:
        cases = [saved_case(one, origin, unit) for one in case.cases]
        return saved | {"step": "cases", "at": pointers(case.opening.at), "cases": cases}
    return saved | (
        {"step": "same", "at": [], "as": case.same_as} if case.same_as else {"step": "answer", "at": []}
    )


def certificate_text(certificate: dict[str, Any]) -> str:
    """With a line for each key of the heading, and for each case."""
    lines = (
        f"{json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in certificate.items()
    )
    return "{\n" + re.sub(r' ?(\{"piece")', r"\n  \1", ",\n".join(lines)) + "\n}\n"


def ticking(clock: Clock) -> Callable[[], None]:
    def tick() -> None:
        if clock.expired:
            raise TimeLimitError(clock.excuse)

    return tick


def check_proof(
    figure: Figure,
    certificate: dict[str, Any] | str | os.PathLike[str],
    *,
    pieces: SetLike = "tangram",
    flips: bool = True,
    timeout: float | None = DEFAULT_TIMEOUT,
) -> tuple[int, int]:
    """How many answers a certificate, or a file of one, proves this figure to have, and how many distinct.

    So (0, 0) means impossible. IllegalError says if it proves nothing about this figure and these pieces.
    """
    saved = certificate if isinstance(certificate, dict) else read_certificate(certificate)
    piece_set, tick = as_set(pieces), ticking(Clock(timeout))
    with refusing():
        own = heading(exact_figure(figure, piece_set), piece_set, flips)
    try:
        _check_size(saved)
        asked, other = checker.Checker(own, tick), checker.Checker(saved, tick)
        if other.faces != asked.faces:
            raise ValueError("it has another rule on turning pieces over")
        if _shape(other.figure, other) != _shape(asked.figure, asked):
            raise ValueError("it is about another figure")
        if _set(saved, other) != _set(own, asked):
            raise ValueError("it is about other pieces")
        return checker.check(saved, tick)
    except ValueError as fault:
        raise IllegalError(str(fault)) from None
    except (LookupError, TypeError, ArithmeticError):
        raise IllegalError("its figure, pieces or rule on flips cannot be read") from None


def read_certificate(path: str | os.PathLike[str]) -> dict[str, Any]:
    try:
        saved = json.loads(as_utf8(unpacked(bytes_in(os.fspath(path)))))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except (ValueError, RecursionError):
        raise InputError(f"{path}: this is no certificate: it is not JSON, or it is cut short") from None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise InputError(f'{path}: this is no certificate: it does not say "format": "{FORMAT}"')
    if saved.get("version") != VERSION:
        raise InputError(f"{path}: this Tansmith reads only certificates of version {VERSION}")
    return saved


def _check_size(saved: dict[str, Any]) -> None:
    pieces = saved["pieces"]
    if (
        sum(map(len, saved["figure"])) > MOST_CORNERS
        or len(pieces) > MOST_PIECES
        or any(len(ring) > MOST_PIECE_CORNERS for ring in pieces)
    ):
        raise ValueError("its figure or its set is past the limits")


def _shape(walls: checker.Walls, puzzle: checker.Checker) -> object:
    return checker.views(walls, walls, puzzle.faces)


def _set(saved: dict[str, Any], puzzle: checker.Checker) -> object:
    """Each piece's shape and its share of the area. Those are numbers a + b√2, whatever the scale."""
    pieces = [checker.sides(ring) for ring in checker.read(saved["pieces"], 1)]
    total = sum(map(checker.area, pieces))
    return Counter((_shape(piece, puzzle), checker.divide(checker.area(piece), total)) for piece in pieces)
