"""The files of gTans and glPeces. Each sample is a rectangle of 4 by 2 units, worked out on paper."""

import pytest
import shapely

import tansmith
from tansmith import InputError
from tansmith.files.content import Content
from tansmith.reading import load_bytes, read_bytes

GTANS = """1.000000e+00 1.000000e+00 1024
p 0 0 6.666667e-01 6.666667e-01 0
p 0 0 1.333333e+00 1.333333e+00 32768
p 1 0 2.333333e+00 1.000000e+00 40960
p 2 0 3.500000e+00 1.500000e+00 0
p 3 1 3.000000e+00 5.000000e-01 8192
p 4 0 2.666667e+00 1.666667e+00 32768
p 4 0 3.666667e+00 3.333333e-01 49152

"""
GLPECES = (
    "60 4 40 40 1.5708 0 4 80 80 0 1 3 140 60 3.92699 0 1 210 90 0 0 5 180 30 0 1 "
    "2 160 100 4.71239 0 2 220 20 3.14159 0 \n1 2 0\n"
)


def results(text):
    return [one for entry in load_bytes(text.encode(), "mine").entries for one in entry.each(Content.figure)]


@pytest.mark.parametrize(
    ("text", "names", "unit"),
    [
        (f"gTans v1.0 2 \n{GTANS}{GTANS}", ["mine-1", "mine-2"], 1),
        (f"Brick.001\n{GLPECES}7\n{GLPECES}".replace("\n", "\r\n"), ["Brick.001", "7"], 60),
    ],
)
def test_each_record_is_a_figure_with_its_pieces(text, names, unit):
    figures = read_bytes(text.encode(), "mine.figures")
    assert [figure.name for figure in figures] == names
    assert (figures[1].shape ^ shapely.box(0, 0, 4 * unit, 2 * unit)).area < 1e-4 * unit**2
    (pieces,), _ = load_bytes(text.encode(), "mine").all(Content.as_arrangements)
    assert not tansmith.verify(figures[0], pieces)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"gTans v1.0 3\n{GTANS}{GTANS.replace('p 2 0 3.5', 'p 2 0 x')}{GTANS}", "five numbers"),
        (f"gTans v1.0 3\n{GTANS}{GTANS.rpartition('p 4')[0]}{GTANS}", "6 pieces, not seven"),
        (f"a\n{GLPECES}b\n{GLPECES.replace(' 1 210', ' 64 210')}c\n{GLPECES}", "not the seven tans"),
        (f"a\n{GLPECES}b\n1 2 0\nc\n{GLPECES}", "0 pieces, not seven"),
    ],
)
def test_a_bad_record_is_reported_and_the_rest_are_read(text, cause):
    first, bad, last = results(text)
    assert (first.parts, bad.status) == (last.parts, "error")
    assert cause in bad.reason


def test_missing_records_and_other_sets_are_named():
    assert "1 of 5 figures" in results(f"gTans v1.0 5\n{GTANS}")[-1].reason
    with pytest.raises(InputError, match="other pieces than the seven tans"):
        read_bytes(b"a\n58 6 1 2 0 0 6 3 4 0 0 7 5 6 0 1 \n1 1\n", "t5.fig")
