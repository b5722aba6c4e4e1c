"""All work on a figure answers the clock and Ctrl-C, even with the most pieces and corners allowed."""

import cmath
import os
import random
import signal
import threading
import time
from functools import cache, partial

import pytest
from shapes import rectangle

from tansmith import Figure, PieceSet, explain, grade, solve

STUCK = 4  # seconds of CPU; a loop that does not look at the clock takes ten times that here


@cache
def stars(count):
    rng = random.Random(count)

    def star():
        points = (
            cmath.rect((0.6 + k % 2 / 2) * rng.uniform(0.9, 1.1), k * cmath.tau / 64) for k in range(64)
        )
        return [(z.real, z.imag) for z in points]

    return PieceSet.from_polygons((f"star{i}", star()) for i in range(count))


def apart(pieces, shake=0.0):
    rng = random.Random(0)
    return Figure.from_polygons(
        [[(x + shake * rng.random(), y) for x, y in p.corners]] for p in pieces.laid_out()
    )


@pytest.mark.parametrize(
    "work", [solve, partial(solve, method="cut"), partial(solve, method="rules"), grade, explain]
)
def test_star_shaped_pieces_stop_on_time(work):
    start = time.process_time()
    result = work(apart(stars(32)), pieces=stars(32), timeout=0.1)
    assert (result.status, time.process_time() - start < STUCK) == ("unknown", True)
    assert "time ran out" in result.reason


@pytest.mark.parametrize("count", [7, 32])
def test_so_does_fitting_them(count):
    start = time.process_time()
    for figure in rectangle(4, 4), apart(stars(count), 0.02):
        assert solve(figure, pieces=stars(count), timeout=0.15).status == "unknown"
    assert time.process_time() - start < STUCK


@pytest.mark.parametrize("method", ["search", "cut"])
def test_ctrl_c_stops_them(method):
    figure, start = apart(stars(32), 0.02), time.process_time()
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        solve(figure, pieces=stars(32), method=method, timeout=None)
    assert time.process_time() - start < STUCK
