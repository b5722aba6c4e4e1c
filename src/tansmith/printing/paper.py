"""Sizes of paper."""

from __future__ import annotations

import re

from tansmith.model.errors import InputError
from tansmith.model.remarks import remark

PAPERS = {
    "a2": (420.0, 594.0),
    "a3": (297.0, 420.0),
    "a4": (210.0, 297.0),
    "a5": (148.0, 210.0),
    "a6": (105.0, 148.0),
    "b4": (250.0, 353.0),
    "b5": (176.0, 250.0),
    "letter": (215.9, 279.4),
    "legal": (215.9, 355.6),
    "tabloid": (279.4, 431.8),
}
SHORTEST, LONGEST = 100, 1200  # millimetres
_UNITS = {"": 1, "mm": 1, "cm": 10, "in": 25.4, '"': 25.4}
_SIDES = re.compile(r'(\d+(?:[.,]\d+)?)(?:mm|cm|in|")?[x×*](\d+(?:[.,]\d+)?)(mm|cm|in|"|)')


def sides_in(size: str) -> tuple[float, float] | None:
    """Width and height in millimetres, from such as a4, a3-landscape, 152x229 or 6x9in."""
    words, landscape, rest = "".join(size.lower().split()).partition("-landscape")
    if words in PAPERS and not rest:
        width, height = PAPERS[words]
    elif (sides := _SIDES.fullmatch(words)) and not rest:
        width, height = (float(side.replace(",", ".")) * _UNITS[sides[3]] for side in sides.group(1, 2))
    else:
        return None
    return (max(width, height), min(width, height)) if landscape else (width, height)


def paper_size(paper: str) -> tuple[float, float]:
    if not (sides := sides_in(paper)):
        raise InputError(
            remark(
                "the paper must be a size such as 152x229 or 6x9in, or one of {names}, not {given}",
                names=", ".join(PAPERS),
                given=repr(paper[:60]),
            )
        )
    width, height = sides
    if not SHORTEST <= min(width, height) <= max(width, height) <= LONGEST:
        raise InputError(
            remark(
                "each side of the paper must be from {least} to {most} mm, not {width} × {height}",
                least=SHORTEST,
                most=LONGEST,
                width=f"{width:g}",
                height=f"{height:g}",
            )
            + remark("; for inches, end it with in") * (max(width, height) < 25)
        )
    return sides
