import random
from decimal import Decimal
from fractions import Fraction

import pytest

from tansmith.files.text.numbers import number_in
from tansmith.model.surd import ROOT_2, Surd


def decimal(x):
    a, b = (Decimal(part.numerator) / part.denominator for part in (x.a, x.b))
    return a + b * Decimal(2).sqrt()


def test_arithmetic_agrees_with_long_decimals():
    rng = random.Random(1)
    for _ in range(200):
        x, y = (Surd(*(Fraction(rng.randint(-4, 4), rng.randint(1, 3)) for _ in "ab")) for _ in "xy")
        assert abs(decimal(x * y - x + 2) - (decimal(x) * decimal(y) - decimal(x) + 2)) < 1e-20
        assert (x < y) == (decimal(x) < decimal(y))
        assert not y or x / y * y == x
        assert (x * x).sqrt() == abs(x)
        assert number_in(str(x)) == pytest.approx(float(x))


def test_near_misses_are_told_apart():
    assert Fraction(1393, 985) < ROOT_2 < Fraction(665857, 470832)
    assert float(665857 - 470832 * ROOT_2) == pytest.approx(7.509119826e-7, rel=1e-9)
    assert {Surd(3), 3, Surd(Fraction(6, 2))} == {3}


@pytest.mark.parametrize("number", [Surd(3), Surd(-1), ROOT_2, 1 + ROOT_2, 2 + ROOT_2, -3 - 2 * ROOT_2])
def test_some_roots_are_no_such_numbers(number):
    assert number.sqrt() is None
