"""Figures bred towards a goal. The genetic algorithm is in kernel/making/evolution.cpp."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from tansmith import _kernel
from tansmith.making.filters import GRADES, Symmetry, Where, filter_of, weights_of
from tansmith.making.generator import Made, Rules, arrangement_of, kit_of, numbers_of
from tansmith.making.measures import MEASURES
from tansmith.model.arrangement import Arrangement, pieces_json
from tansmith.model.errors import IllegalError, InputError
from tansmith.model.figure import Figure
from tansmith.model.geometry import Ring
from tansmith.model.remarks import remark
from tansmith.model.sets import PieceSet, SetLike, as_set

Fitness = Where | Mapping[str, float] | Callable[[Arrangement], float]

DEFAULT_SECONDS = 8.0
POPULATION = 50
UNLIKE = 0.85  # the likeness under which a figure is more than another with a small piece moved
_MOST_RESULTS = 200  # the kernel remembers no more
_STRIDE = 0.03  # seconds between looks at the clock


@dataclass(frozen=True)
class Evolved:
    """One of the best figures. Against a picture it lies in the picture's coordinates, as an answer would."""

    arrangement: Arrangement  # named by its figure's id
    fitness: float
    fit: float | None = None  # intersection over union with the picture

    def to_json(self) -> dict[str, Any]:
        line = {"id": self.arrangement.name, "fitness": self.fitness, "fit": self.fit}
        return (
            line
            | {"pieces": pieces_json(self.arrangement)}
            | ({"y_up": True} if self.arrangement.y_up else {})
        )

    def _repr_svg_(self) -> str:
        return self.arrangement._repr_svg_()


def evolve(
    fitness: Fitness = (),
    *,
    like: Figure | None = None,
    parents: Iterable[Arrangement | Figure] = (),
    avoid: Iterable[Arrangement | Figure] = (),
    count: int = 5,
    seed: int = 0,
    pieces: SetLike = "tangram",
    where: Where = (),
    symmetry: Symmetry | None = None,
    holes: bool = True,
    points: bool = False,
    slides: bool | None = None,
    grid: bool = False,
    flips: bool = True,
    population: int = POPULATION,
    generations: int | None = None,
    timeout: float | None = DEFAULT_SECONDS,
    progress: Callable[[float, Evolved | None], None] | None = None,
) -> list[Evolved]:
    """Up to `count` figures that are unlike each other, the fittest first; none if none met the conditions.

    `fitness` is weights of measures, or a function that is higher for better arrangements. It is added to
    the likeness to `like`. With neither, the result is children of the `parents`. None is much like
    a figure in `avoid`. A seed gives the same figures unless `timeout` cuts the run short.
    `progress` is told the share done and the best so far.
    """
    started = time.monotonic()
    piece_set = as_set(pieces)
    names = [piece.name for piece in piece_set.pieces]
    wanted = filter_of(where, holes, symmetry, piece_set)
    weights = {} if callable(fitness) else weights_of(fitness)
    stock = [_rings_of(parent, piece_set, flips) for parent in parents]
    aimed = bool(callable(fitness) or weights or like)
    if not aimed and not stock:
        raise InputError("evolution needs a goal: a fitness, a picture to be like, or parents to breed from")
    _check_range("the number of figures", count, 1, _MOST_RESULTS)
    _check_range("the population", population, 2, 10_000)
    if timeout is not None and not timeout > 0:
        raise InputError(f"the time limit must be more than 0 seconds, not {timeout:g}")
    if generations is None:
        slow = callable(fitness) or weights.keys() & GRADES or wanted.graded
        generations = 50 if slow else 1500 if like else 1000 if aimed or wanted else 20
    _check_range("the number of generations", generations, 1, 10**9)

    slides = like is not None if slides is None else slides
    copies = _copies(like, piece_set, (flips, points, slides, grid), timeout) if like else []
    points = points or any(not kit_of(piece_set, (flips, False, True, False)).obeyed_by(d) for d in copies)
    for rings in stock:  # children may do whatever their parents do
        points = points or not kit_of(piece_set, (flips, False, True, False)).obeyed_by(rings)
        slides = slides or not kit_of(piece_set, (flips, True, False, False)).obeyed_by(rings)
    if grid and not all(map(kit_of(piece_set, (flips, points, slides, grid)).obeyed_by, stock)):
        raise InputError(remark("a parent does not lie on the grid, so its children cannot keep to it"))
    y_up = like is not None and like.y_up
    hardness = {name: weights.pop(name) for name in GRADES if name in weights}
    asked = {*hardness, *(name for name, _, _ in wanted.graded)}
    grades: dict[int, dict[str, float]] = {}

    def judge(made: Made) -> tuple[float, float]:
        shortfall = value = 0.0
        if asked:
            if made[0] not in grades:
                grades[made[0]] = numbers_of(arrangement_of(made, names), asked, piece_set)
            shortfall = wanted.shortfall(grades[made[0]])
            value = sum(weight * grades[made[0]][name] for name, weight in hardness.items())
        if callable(fitness) and not shortfall:
            value += _checked(fitness(arrangement_of(made, names, y_up)))
        return (1, 0) if value == -math.inf else (shortfall, value)

    def evolved(made: Made, value: float) -> Evolved:
        arrangement = arrangement_of(made, names, y_up)
        return Evolved(arrangement, value if aimed else 0.0, _fit(arrangement, like) if like else None)

    evolution = _kernel.Evolution(
        kit_of(piece_set, (flips, points, slides, grid)),
        [weights.get(name, 0) for name in MEASURES],
        like.rings if like else (),
        judge if callable(fitness) or asked else None,
        aimed,
        wanted.limits,
        wanted.symmetric,
        stock,
        copies,
        seed % 2**64,
        population,
    )
    done, total, stride, share = 0, generations * population, 1, 0.0
    while share < 1:
        before = time.monotonic()
        evolution.breed(children := min(stride, total - done))
        done, now = done + children, time.monotonic()
        stride = 2 * stride if now - before < _STRIDE else max(1, stride // 2)
        share = min(1, max(done / total, (now - started) / timeout if timeout else 0))
        if progress:
            progress(share, next((evolved(*found) for found in evolution.best(1)), None))
    clear, drawn = _clear_of(avoid), count
    while True:
        kept = [one for found in evolution.best(drawn) if clear((one := evolved(*found)).arrangement)]
        if len(kept) >= count or drawn == _MOST_RESULTS:
            return kept[:count]
        drawn = min(2 * drawn, _MOST_RESULTS)


def _clear_of(collection: Iterable[Arrangement | Figure]) -> Callable[[Arrangement], bool]:
    """A test of whether an arrangement is plainly another figure than each of these."""
    figures = [one if isinstance(one, Figure) else one.figure() for one in collection]
    if not figures:
        return lambda _: True
    from tansmith.making.duplicates import Known

    known = Known(figures)
    return lambda arrangement: known.nearest(arrangement.figure(), UNLIKE) is None


def _copies(picture: Figure, piece_set: PieceSet, rules: Rules, timeout: float | None) -> list[list[Ring]]:
    """The picture's own answer, if it is a figure of the set: breeding seldom hits on it exactly."""
    from tansmith.answering import solve

    flips, _, slides, grid = rules
    if grid:
        return []
    result = solve(picture, pieces=piece_set, flips=flips, timeout=timeout and timeout / 2)
    answers = [[placement.corners for placement in answer] for answer in result.answers[:1]]
    return [one for one in answers if slides or kit_of(piece_set, (flips, True, False, False)).obeyed_by(one)]


def _check_range(what: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise InputError(f"{what} must be from {least} to {most:,}, not {value:,}")


def _checked(value: Any) -> float:
    if not hasattr(value, "__float__") or not float(value) < math.inf:
        raise InputError(f"the fitness function must return a number, not {value!r:.40}")
    return float(value)


def _fit(arrangement: Arrangement, picture: Figure) -> float:
    from shapely import Polygon

    shared = sum(picture.shape.intersection(Polygon(p.corners)).area for p in arrangement)
    return round(shared / (sum(p.area for p in arrangement) + picture.area - shared), 6)


def _rings_of(parent: Arrangement | Figure, piece_set: PieceSet, flips: bool) -> list[Ring]:
    """The parent's pieces in the order of the set, with y down."""
    from tansmith.answering import solve
    from tansmith.model.verifier import match_pieces, verify

    if isinstance(parent, Figure):
        result = solve(parent, pieces=piece_set, flips=flips)
        if not result.answers:
            raise InputError(f"cannot breed from {parent.name!r}, which has no answer: {result.reason}")
        parent = result.answers[0]
    if faults := verify(None, parent, pieces=piece_set, flips=flips):
        raise IllegalError(f"cannot breed from {parent.name!r}: {faults[0]}")
    scale = math.sqrt(sum(placement.area for placement in parent) / piece_set.area)
    upright = parent.moved(turn=180, mirror=True) if parent.y_up and flips else parent
    places = match_pieces(upright, piece_set, scale, flips)
    return [upright[places.index(index)].corners for index in range(len(places))]
