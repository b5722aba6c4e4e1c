"""Wording that explanations and proofs share."""

from __future__ import annotations

import re

from tansmith.model.sets import Piece
from tansmith.words import capital


def sentence(words: str) -> str:
    return f"{capital(words)}."


def noun(piece: Piece) -> str:
    """What a player calls it in English: large triangle, square, piece F."""
    if piece.name in ("large", "medium", "small"):
        return f"{piece.name} {'triangle' if len(piece.corners) == 3 else 'piece'}"
    if numbered := re.fullmatch(r"piece(\d+)", piece.name):
        return f"piece {numbered[1]}"
    return piece.name.replace("-", " ") if len(piece.name) > 2 else f"piece {piece.name}"
