"""Taking a census: counting a family, sampling it, or listing it. The methods are in docs/census.md."""

from __future__ import annotations

import hashlib
import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from tansmith.census import checkpoint as checkpoints
from tansmith.census.deciding import DECIDED, decided
from tansmith.census.lattice import lattice_of
from tansmith.census.result import Census, named
from tansmith.census.shards import EVERY, Plan, Tally
from tansmith.jobs.executor import ordered_map
from tansmith.model.arrangement import Arrangement
from tansmith.model.errors import InputError
from tansmith.model.sets import SetLike, as_set

FAMILIES = ("convex", "grid", "snug", "connected", "polygons")
MOST_SAMPLED = 100_000
_SAVE_SECONDS = 1


def take_census(
    family: str,
    *,
    pieces: SetLike = "tangram",
    only: Iterable[str] | None = None,
    figures: bool = False,
    sides: int | None = None,
    solve: bool = False,
    sample: int = 0,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: Callable[[float], None] | None = None,
) -> Census:
    """Count `convex`, `grid`, `snug`, `connected`, or `polygons` of so many `sides`.

    The pieces are a set, or `only` some of its pieces, by name.
    `figures` counts the silhouettes of `connected`; `solve` takes the exact solver through every figure of
    `grid` or `snug`. `sample` members are drawn uniformly, none twice. The work resumes from `checkpoint`
    and is saved there; if that is a folder, the census has a file in it until it ends. `progress` is
    called with the share that is done.
    """
    if not 0 <= sample <= MOST_SAMPLED:
        raise InputError(f"a sample must have from 0 to {MOST_SAMPLED:,} members, not {sample:,}")
    plan = replace(_plan(family, pieces, only, figures, sides, solve), keep=sample, seed=seed)
    if family in DECIDED:
        census = decided(family, plan.lattice, sides, jobs, scheduler)
        drawn = sorted(census.sample, key=lambda one: hashlib.sha256(f"{seed} {one.name}".encode()).digest())
        return replace(census, sample=tuple(one for one in census.sample if one in drawn[:sample]))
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
    family: str,
    *,
    pieces: SetLike = "tangram",
    only: Iterable[str] | None = None,
    figures: bool = False,
    sides: int | None = None,
) -> Iterator[Arrangement]:
    """Every member of a family in turn, named by its figure's id. A figure comes as one of its answers."""
    plan = _plan(family, pieces, only, figures, sides, False)
    if family in DECIDED:
        return iter(decided(family, plan.lattice, sides, 1, None).sample)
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


def _plan(
    family: str, pieces: SetLike, only: Iterable[str] | None, figures: bool, sides: int | None, solve: bool
) -> Plan:
    if family not in FAMILIES:
        raise InputError(f"no family is called {family!r}; choose from {', '.join(FAMILIES)}")
    if (sides is None) == (family == "polygons"):
        raise InputError("polygons needs a number of sides (3, 4 or 5), and no other family takes one")
    if solve and family == "connected":
        raise InputError("only the figures of grid and snug can be solved one by one")
    return Plan(family, lattice_of(as_set(pieces), only), figures or family != "connected", solve)
