"""How far a census has got, on disk. Shards are tallied in order, so that is one number and one tally."""

from __future__ import annotations

import hashlib
import os
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import msgspec

from tansmith.census.shards import Plan, Tally
from tansmith.files.loading import bytes_in
from tansmith.files.saving import write_whole
from tansmith.model.errors import InputError

# A new version is needed whenever the kernel changes which shard a member is in, or how it is packed.
_FORMAT, _VERSION = "tansmith-census", 1


class _Header(msgspec.Struct):
    format: str
    version: int


class _Run(msgspec.Struct):
    """All that decides the result."""

    family: str
    pieces: list[str]
    shapes: str  # a digest of their corners
    figures: bool
    solve: bool
    sample: int
    seed: int


class _Saved(_Header):
    run: _Run
    shards: Annotated[int, msgspec.Meta(ge=1, le=2**24)]
    done: Annotated[int, msgspec.Meta(ge=0)]
    tally: Tally


def name_for(plan: Plan) -> str:
    """A file name that no other run has."""
    return f"{plan.family}-{_digest((_VERSION, _run_of(plan)))}.json"


def save(path: Path, plan: Plan, done: int, tally: Tally) -> None:
    write_whole(path, msgspec.json.encode(_Saved(_FORMAT, _VERSION, _run_of(plan), plan.shards, done, tally)))


def load(path: Path, plan: Plan) -> tuple[Plan, int, Tally]:
    """The plan as it was split, how many shards are done, and their tally. With no file, none are."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file can raise)
        return plan, 0, Tally()
    try:
        data = bytes_in(str(path.absolute())).removeprefix(b"\xef\xbb\xbf")
    except InputError as error:
        raise InputError(f"cannot read {path}: {error}") from None
    if not data:  # as `mktemp` leaves it
        return plan, 0, Tally()
    try:
        header = msgspec.json.decode(data, type=_Header)
        if header.format == _FORMAT and header.version > _VERSION:
            raise InputError(f"{path} is a checkpoint of a later Tansmith (version {header.version})")
        saved = msgspec.json.decode(data, type=_Saved)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        saved = None
    if saved is not None and saved.format == _FORMAT and saved.run != _run_of(plan):
        fields = [f for f in _Run.__struct_fields__ if getattr(saved.run, f) != getattr(_run_of(plan), f)]
        raise InputError(
            f"{path} is the checkpoint of another run, which differs in: {', '.join(fields)}; "
            "remove it, or name another file"
        )
    if saved is None or saved.format != _FORMAT or not _is_sound(saved, plan):
        raise InputError(f"{path} is no census checkpoint, or is damaged; remove it, or name another file")
    return replace(plan, shards=saved.shards), saved.done, saved.tally


def _is_sound(saved: _Saved, plan: Plan) -> bool:
    tally = saved.tally
    members = [member for _, member in tally.kept] + ([tally.richest[2]] if tally.by_answers else [])
    try:
        for member in members:
            plan.arrangement(member)
    except ValueError:
        return False
    sums = {sum(table.values()) for table in (tally.by_sides, tally.by_answers) if table}
    return saved.done <= saved.shards and sums <= {tally.count} and 0 <= tally.count <= tally.arrangements


def _run_of(plan: Plan) -> _Run:
    names = [piece.name for piece in plan.lattice.pieces.pieces]
    corners = [[(round(x * 140), round(y * 140)) for x, y in ring] for ring in plan.lattice.rings]
    seed = plan.seed % 2**64 if plan.keep else 0
    return _Run(plan.family, names, _digest(corners), plan.figures, plan.solve, plan.keep, seed)


def _digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()[:16]
