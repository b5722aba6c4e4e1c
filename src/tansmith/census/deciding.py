"""Families so small that every candidate can be derived, and the exact search asked about each."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from functools import partial

from tansmith.census.lattice import Lattice, lies_on_grid
from tansmith.census.result import Census
from tansmith.jobs.executor import ordered_map
from tansmith.model.arrangement import Arrangement
from tansmith.model.errors import InputError
from tansmith.model.figure import Figure
from tansmith.model.sets import PieceSet
from tansmith.solving.exact import search

DECIDED = ("convex", "polygons")


def decided(
    family: str, lattice: Lattice, sides: int | None, jobs: int | None, scheduler: str | None
) -> Census:
    """The census, with an answer of every member as its sample."""
    if sides is None:
        from tansmith.census import convex

        shapes = convex.candidates(lattice)
    else:
        from tansmith.census import polygons

        shapes = polygons.candidates(lattice, sides)
    figures = {figure.id: replace(figure, name=figure.id) for figure in shapes}
    answers = ordered_map(partial(_answer, lattice.pieces), figures.values(), jobs=jobs, scheduler=scheduler)
    members = tuple(answer for answer in answers if answer is not None)
    rings = [figures[member.name].rings[0] for member in members]
    census = Census(
        family=family,
        pieces=lattice.pieces,
        count=len(members),
        candidates=len(figures),
        by_sides=dict(Counter(map(len, rings))),
        sample=members,
    )
    if sides is None:
        return census
    on_grid = sum(lies_on_grid(ring, lattice) for ring in rings) if lattice.is_grid else None
    return replace(census, convex=sum(map(polygons.is_convex, rings)), on_grid=on_grid)


def _answer(pieces: PieceSet, candidate: Figure) -> Arrangement | None:
    result = search(candidate, pieces, timeout=None)
    if result.status == "unknown" or result.healed:
        raise InputError(f"{pieces.name} has no census: its pieces make a candidate too nearly to tell")
    return next(iter(result.answers), None)
