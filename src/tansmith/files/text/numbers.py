"""Numbers as people type them: 1.41, 1/2, √2, 2√2, 1 + sqrt(2)/2."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar

from tansmith.model.errors import InputError
from tansmith.model.remarks import remark

if TYPE_CHECKING:
    from tansmith.model.surd import Surd

N = TypeVar("N", float, "Surd")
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
            remark("line {line}: {cell} is not a number", line=str(line), cell=repr(cell[:30]))
            if cell
            else f"line {line} lacks a number"
        )
    return value


class Typed(float):
    """A sum of whole numbers and roots, which keeps its text so that its exact value can be had."""

    text: str

    def exact(self) -> Surd | None:
        """None if it is not a number a + b√2."""
        from tansmith.model.surd import Surd

        def root(value: Surd) -> Surd:
            if (found := value.sqrt()) is None:
                raise ValueError
            return found

        def power(base: Surd, times: Surd) -> Surd:
            if times not in range(_LONGEST // len(str(base))):
                raise ValueError
            return math.prod([base] * int(times.a), start=Surd(1))

        return _Sum(self.text, lambda digits: Surd(int(digits)), root, power).value()


def number_in(text: str) -> float | None:
    """The value of a number or a sum, or None if the text is neither."""
    try:
        return None if "_" in text else float(text)
    except ValueError:
        text = text.strip().removeprefix("=")
    if len(text) > _LONGEST or _TOKEN.sub("", text):
        return None
    value = _Sum(text, float, math.sqrt, math.pow).value()
    if value is None or re.search("[.eE]", text):  # a decimal may have been rounded
        return value
    typed = Typed(value)
    typed.text = text
    return typed


class _Sum(Generic[N]):
    """A sum, worked out in one kind of number."""

    def __init__(
        self, text: str, number: Callable[[str], N], root: Callable[[N], N], power: Callable[[N, N], N]
    ) -> None:
        self.tokens = ["", *_TOKEN.findall(text)[::-1]]
        self.number: Callable[[str], N] = number
        self.root: Callable[[N], N] = root
        self.power: Callable[[N, N], N] = power

    def value(self) -> N | None:
        try:
            value = self.sum()
        except (ValueError, ArithmeticError):
            return None
        return value if self.tokens == [""] else None

    def sum(self) -> N:
        value = self.product()
        while self.tokens[-1] in ("+", "-"):
            value += self.product()  # which takes the sign
        return value

    def product(self) -> N:
        value = self.factor()
        while self.tokens[-1] in ("*", "/", "√", "("):
            sign = self.tokens.pop() if self.tokens[-1] in "*/" else "*"
            value = value / self.factor() if sign == "/" else value * self.factor()
        return value

    def factor(self) -> N:
        token = self.tokens.pop()
        if token in ("+", "-"):
            return self.factor() * (-1 if token == "-" else 1)
        if token == "√":
            return self.root(self.factor())
        value = self.sum() if token == "(" else self.number(token)
        if token == "(" and self.tokens.pop() != ")":
            raise ValueError
        if self.tokens[-1] == "^":
            self.tokens.pop()
            return self.power(value, self.factor())
        return value
