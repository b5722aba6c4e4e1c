"""Taking a census: counting a family, sampling it, or listing it. The methods are in docs/census.md."""

from __future__ import annotations

import hashlib
import os
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from tansmith.census import checkpoint as checkpoints, convex
from tansmith.census.lattice import Lattice, lattice_of
from tansmith.census.result import Census, named
from tansmith.census.shards import EVERY, Plan, Tally
from tansmith.jobs.executor import ordered_map
from tansmith.model.arrangement import Arrangement
from tansmith.model.errors import InputError
from tansmith.model.sets import SetLike, as_set

FAMILIES = ("convex", "grid", "snug", "connected")
MOST_SAMPLED = 100_000
_SAVE_SECONDS = 1


def take_census(
    family: str,
    *,
    pieces: SetLike = "tangram",
    only: Iterable[str] | None = None,
    figures: bool = False,
    solve: bool = False,
    sample: int = 0,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: Callable[[float], None] | None = None,
) -> Census:
    """Count `convex`, `grid`, `snug` or `connected`, for a set or `only` some of its pieces, by name.

    `figures` counts the silhouettes of `connected`; `solve` takes the exact solver through every figure of
    `grid` or `snug`. `sample` members are drawn uniformly, none twice. The work resumes from `checkpoint`
    and is saved there; if that is a folder, the census has a file in it until it ends. `progress` is
    called with the share that is done.
    """
    if not 0 <= sample <= MOST_SAMPLED:
        raise InputError(f"a sample must have from 0 to {MOST_SAMPLED:,} members, not {sample:,}")
    plan = replace(_plan(family, pieces, only, figures, solve), keep=sample, seed=seed)
    if family == "convex":
        return _convex_census(plan, jobs, scheduler)
    path = None if checkpoint is None else Path(checkpoint)
    tally = tally_of(plan.split(), jobs=jobs, scheduler=scheduler, checkpoint=path, progress=progress)
    on_grid = family != "connected"
    return Census(
        family=family,
        pieces=plan.lattice.pieces,
        count=tally.count,
        arrangements=tally.arrangements if plan.figures else None,
        by_sides=tally.by_sides if on_grid else None,
        by_answers=tally.by_answers if on_grid else None,
        most_answers=named(plan.arrangement(tally.richest[2])) if tally.by_answers else None,
        disagreements=tally.disagreements if plan.solve else None,
        collision_chance=float(f"{tally.rivals / 2**64:.1e}") if plan.figures else None,
        sample=tuple(named(plan.arrangement(member)) for _, member in tally.kept),
    )


def census_members(
    family: str, *, pieces: SetLike = "tangram", only: Iterable[str] | None = None, figures: bool = False
) -> Iterator[Arrangement]:
    """Every member of a family in turn, named by its figure's id. A figure comes as one of its answers."""
    plan = _plan(family, pieces, only, figures, False)
    if family == "convex":
        return iter(_convex_members(plan.lattice, 1, None)[1])
    plan = replace(plan, keep=EVERY).split()
    return (named(plan.arrangement(m)) for shard in range(plan.shards) for _, m in plan.run(shard).kept)


def tally_of(
    plan: Plan,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    checkpoint: Path | None = None,
    progress: Callable[[float], None] | None = None,
) -> Tally:
    """Run the shards that the checkpoint lacks."""
    passing = checkpoint is not None and os.path.isdir(checkpoint)  # noqa: PTH112 (Path.is_dir can raise)
    path = checkpoint / checkpoints.name_for(plan) if checkpoint and passing else checkpoint
    plan, done, tally = checkpoints.load(path, plan) if path else (plan, 0, Tally())
    if path and not passing and done < plan.shards:
        checkpoints.save(path, plan, done, tally)  # a full disk should show before the work, not after
    saved_at = time.monotonic()
    with closing(ordered_map(plan.run, range(done, plan.shards), jobs=jobs, scheduler=scheduler)) as found:
        for part in found:
            done, tally = done + 1, tally.plus(part, plan.keep)
            due = not passing if done == plan.shards else time.monotonic() - saved_at > _SAVE_SECONDS
            if path and due:
                checkpoints.save(path, plan, done, tally)
                saved_at = time.monotonic()
            if progress:
                progress(done / plan.shards)
    if path and passing:
        path.unlink(missing_ok=True)
    return tally


def _plan(family: str, pieces: SetLike, only: Iterable[str] | None, figures: bool, solve: bool) -> Plan:
    if family not in FAMILIES:
        raise InputError(f"no family is called {family!r}; choose from {', '.join(FAMILIES)}")
    if solve and family == "connected":
        raise InputError("only the figures of grid and snug can be solved one by one")
    return Plan(family, lattice_of(as_set(pieces), only), figures or family != "connected", solve)


def _convex_census(plan: Plan, jobs: int | None, scheduler: str | None) -> Census:
    sides, members = _convex_members(plan.lattice, jobs, scheduler)
    drawn = sorted(members, key=lambda member: hashlib.sha256(f"{plan.seed} {member.name}".encode()).digest())
    return Census(
        family="convex",
        pieces=plan.lattice.pieces,
        count=len(members),
        candidates=len(sides),
        by_sides=dict(Counter(sides[member.name] for member in members)),
        sample=tuple(member for member in members if member in drawn[: plan.keep]),
    )


def _convex_members(
    lattice: Lattice, jobs: int | None, scheduler: str | None
) -> tuple[dict[str, int], list[Arrangement]]:
    """The sides of each candidate by its id, and an answer of each that has one."""
    figures = [replace(figure, name=figure.id) for figure in convex.candidates(lattice)]
    answers = ordered_map(partial(convex.decided, lattice.pieces), figures, jobs=jobs, scheduler=scheduler)
    return {figure.name: len(figure.rings[0]) for figure in figures}, [a for a in answers if a is not None]
