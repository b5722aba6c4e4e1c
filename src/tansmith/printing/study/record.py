"""What a folder says of itself, in study.json and metadata.jsonl, and reading that back."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any

import msgspec

from tansmith.files.content import Frame
from tansmith.files.json.pack import decode_set, set_in_units
from tansmith.model.arrangement import Arrangement, Placement
from tansmith.model.errors import InputError, cause_of
from tansmith.model.sets import PieceSet
from tansmith.printing.study.plan import SPLITS, Plan

if TYPE_CHECKING:
    from tansmith.checking.batch import Question

RECORD, METADATA = "study.json", "metadata.jsonl"
_FORMAT, _VERSION = "tansmith-study", 1


class _Version(msgspec.Struct):
    version: int


class _Record(msgspec.Struct):
    figures: int
    set: dict[str, Any]


class _Row(msgspec.Struct):
    file_name: str
    number: int
    id: str
    split: str
    transform: tuple[tuple[float, float, float], tuple[float, float, float]]
    pieces: tuple[Placement, ...]
    name: str | None = None


def record_text(plan: Plan, counts: dict[str, int]) -> str:
    members = {
        "format": _FORMAT,
        "version": _VERSION,
        "figures": sum(counts.values()),
        "size": plan.size,
        "scale": plan.scale,
        "labels": ["background", *plan.piece_set.labels],
        "splits": {
            s: {"share": share, "figures": counts[s]} for s, share in zip(SPLITS, plan.shares, strict=True)
        },
        "set": set_in_units(plan.piece_set),
    }
    return "{" + ",\n ".join(json.dumps({key: value})[1:-1] for key, value in members.items()) + "}\n"


def matrix_of(frame: Frame) -> list[list[float]]:
    return [list(frame[0::2]), list(frame[1::2])]


def read_study(folder: Path) -> tuple[PieceSet, list[Question]]:
    """The set, and the figures in their order. A folder that has lost some is refused."""
    path = folder / RECORD
    questions: list[Question] = []
    try:
        if (version := msgspec.json.decode(data := path.read_bytes(), type=_Version).version) > _VERSION:
            raise InputError(f"it has format version {version}, and needs a newer release of Tansmith")
        record = msgspec.json.decode(data, type=_Record)
        piece_set = decode_set(json.dumps(record.set))
        for path in filter(Path.exists, (folder / split / METADATA for split in ("", *SPLITS))):
            questions += _questions(path)
    except OSError as error:
        raise InputError(f"{path}: {cause_of(error)}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except ValueError as error:
        raise InputError(f"{path}: it is damaged: {str(error).replace('`', '')}") from None
    if len(questions) != record.figures:
        raise InputError(f"{folder}: {METADATA} lists {len(questions):,} of its {record.figures:,} figures")
    return piece_set, sorted(questions, key=lambda question: question.number)


def _questions(path: Path) -> Iterator[Question]:
    from tansmith.checking.batch import Question

    with path.open(encoding="utf-8-sig") as lines:
        for row in (msgspec.json.decode(line, type=_Row) for line in lines if line.strip()):
            (a, c, e), (b, d, f) = row.transform
            if not (frame := Frame(a, b, c, d, e, f)).determinant:
                raise InputError(f"the transform of figure {row.number:,} has no inverse")
            figure = Arrangement(row.pieces, name=row.name or row.id).figure()
            yield Question(row.number, figure, PurePosixPath(row.file_name).name, frame, row.split)
