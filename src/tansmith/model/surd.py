"""Exact numbers a + b√2, with a and b rational."""

from __future__ import annotations

import math
from fractions import Fraction
from functools import total_ordering

Rational = int | Fraction


@total_ordering
class Surd:
    """It mixes with int and Fraction, and never with float. Its text can be typed back as a coordinate."""

    __slots__ = ("a", "b")

    def __init__(self, a: Rational = 0, b: Rational = 0) -> None:
        # Whole numbers stay int, which is many times as fast.
        self.a: Rational = a.numerator if a.denominator == 1 else a
        self.b: Rational = b.numerator if b.denominator == 1 else b

    def __add__(self, other: Surd | Rational) -> Surd:
        other = _surd(other)
        return Surd(self.a + other.a, self.b + other.b)

    def __sub__(self, other: Surd | Rational) -> Surd:
        other = _surd(other)
        return Surd(self.a - other.a, self.b - other.b)

    def __mul__(self, other: Surd | Rational) -> Surd:
        other = _surd(other)
        return Surd(self.a * other.a + 2 * self.b * other.b, self.a * other.b + self.b * other.a)

    def __truediv__(self, other: Surd | Rational) -> Surd:
        other = _surd(other)
        top, norm = self * Surd(other.a, -other.b), other.norm
        return Surd(Fraction(top.a, norm), Fraction(top.b, norm))

    __radd__ = __add__
    __rmul__ = __mul__

    def __rsub__(self, other: Rational) -> Surd:
        return Surd(other) - self

    def __rtruediv__(self, other: Rational) -> Surd:
        return Surd(other) / self

    def __neg__(self) -> Surd:
        return Surd(-self.a, -self.b)

    def __abs__(self) -> Surd:
        return self * self.sign

    @property
    def norm(self) -> Rational:
        """Its product with a − b√2."""
        return self.a * self.a - 2 * self.b * self.b

    @property
    def sign(self) -> int:
        larger = self.a if self.norm > 0 else self.b
        return (larger > 0) - (larger < 0)

    def sqrt(self) -> Surd | None:
        """The square root, if that is such a number too."""
        norm = _rational_root(self.norm)
        if norm is None:
            return None
        for own in (norm, -norm):  # the root's norm
            a, b = _rational_root(Fraction(self.a + own, 2)), _rational_root(Fraction(self.a - own, 4))
            if a is not None and b is not None:
                return abs(Surd(a, b if self.b >= 0 else -b))
        return None

    def __lt__(self, other: Surd | Rational) -> bool:
        return (self - other).sign < 0

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Surd):
            return self.a == other.a and self.b == other.b
        return not self.b and self.a == other

    def __hash__(self) -> int:
        return hash((self.a, self.b) if self.b else self.a)

    def __bool__(self) -> bool:
        return bool(self.a or self.b)

    def __float__(self) -> float:
        if self.a * self.b < 0:  # where the terms would cancel, and lose digits
            return self.norm / (self.a - self.b * math.sqrt(2))
        return self.a + self.b * math.sqrt(2)

    def __str__(self) -> str:
        """As in 3, -√2/2 or 1/2+3√2."""
        times = {1: "", -1: "-"}.get(self.b.numerator, self.b.numerator)
        root = f"{times}√2" + (f"/{self.b.denominator}" if self.b.denominator > 1 else "")
        if not (self.a and self.b):
            return root if self.b else str(self.a)
        return f"{self.a}{'+' if self.b > 0 else ''}{root}"

    def __repr__(self) -> str:
        return f"Surd({self.a!r}, {self.b!r})"


ROOT_2 = Surd(0, 1)


def _surd(value: Surd | Rational) -> Surd:
    return value if isinstance(value, Surd) else Surd(value)


def _rational_root(value: Rational) -> Fraction | None:
    root = Fraction(math.isqrt(abs(value.numerator)), math.isqrt(value.denominator))
    return root if root * root == value else None
