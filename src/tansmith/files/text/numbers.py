"""Numbers as people type them: 1.41, 1/2, √2, 2√2, 1 + sqrt(2)/2."""

from __future__ import annotations

import math
import re
import unicodedata

from tansmith.model.errors import InputError

UNCLEAR = "is unclear: write it with a minus sign, or with no brackets"

_TOKEN = re.compile(r"\s*((?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|[-+*/^√()])")
_SIGNS = str.maketrans(dict.fromkeys("−–—‐‑", "-") | dict.fromkeys("×·⋅", "*") | {"⁄": "/", "÷": "/"})
_LONGEST = 100  # characters, which also bounds the nesting


def plain_signs(text: str) -> str:
    """The text with one spelling for each sign."""
    if not text.isascii():
        text = re.sub(
            r"(\d{0,9})([¼-¾⅐-⅞])", lambda m: repr(int(m[1] or 0) + unicodedata.numeric(m[2])), text
        )
        text = unicodedata.normalize("NFKC", text.replace("²", "^2")).translate(_SIGNS)
    return re.sub(r"(?i)(?:math\.|np\.)?sqrt ?|√ ", "√", text).replace("**", "^")


def cell_value(cell: str, line: int) -> float:
    """The number in one cell, where a comma is a decimal point. InputError names the line."""
    if cell[:1] == "(" and re.fullmatch(r"\([\d.,]+\)", cell):  # which to a spreadsheet may be negative
        raise InputError(f"line {line}: {cell[:30]} {UNCLEAR}")
    value = number_in(cell)
    if value is None:
        value = number_in(plain_signs(cell).strip("\"' ").replace(",", "."))
    if value is None:
        raise InputError(
            f"line {line}: {cell[:30]!r} is not a number" if cell else f"line {line} lacks a number"
        )
    return value


def number_in(text: str) -> float | None:
    """The value of a number or a sum, or None if the text is neither."""
    try:
        return None if "_" in text else float(text)
    except ValueError:
        text = text.strip().removeprefix("=")
    if len(text) > _LONGEST or _TOKEN.sub("", text):
        return None
    tokens = ["", *_TOKEN.findall(text)[::-1]]
    try:
        value = _sum(tokens)
    except (ValueError, ArithmeticError):
        return None
    return value if tokens == [""] else None


def _sum(tokens: list[str]) -> float:
    value = _product(tokens)
    while tokens[-1] in ("+", "-"):
        value += _product(tokens)  # which takes the sign
    return value


def _product(tokens: list[str]) -> float:
    value = _factor(tokens)
    while tokens[-1] in ("*", "/", "√", "("):
        sign = tokens.pop() if tokens[-1] in "*/" else "*"
        value = value / _factor(tokens) if sign == "/" else value * _factor(tokens)
    return value


def _factor(tokens: list[str]) -> float:
    token = tokens.pop()
    if token in ("+", "-"):
        return _factor(tokens) * (-1 if token == "-" else 1)
    if token == "√":
        return math.sqrt(_factor(tokens))
    value = _sum(tokens) if token == "(" else float(token)
    if token == "(" and tokens.pop() != ")":
        raise ValueError
    if tokens[-1] == "^":
        tokens.pop()
        return math.pow(value, _factor(tokens))
    return value
