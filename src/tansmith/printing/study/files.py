"""The files of a folder, made figure by figure."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple, Protocol

import msgspec

from tansmith.files.content import Frame
from tansmith.files.json.saved import Record, saved_ends, saved_figure
from tansmith.grading.difficulty import graded_numbers
from tansmith.jobs.executor import ordered_map
from tansmith.making.generator import arrangement_in
from tansmith.making.measures import measures_of
from tansmith.model.arrangement import Arrangement, pieces_json
from tansmith.model.errors import IllegalError, TimeLimitError
from tansmith.model.figure import Figure
from tansmith.model.sets import PieceSet
from tansmith.printing.study.pictures import pictures_of
from tansmith.printing.study.plan import SPLITS, Plan
from tansmith.printing.study.record import METADATA, RECORD, matrix_of, record_text
from tansmith.printing.study.table import TABLE_FORMAT, UTF8_MARK, head_text, row_text

Given = Arrangement | str  # or its line from the generator, which is quicker to send to a worker

_GRADES = ("answers", "distinct", "spots", "tempting", "difficulty")
_BATCH, _BATCH_PIXELS = 32, 2_000_000
_MOST_GRADED_PIECES = 8  # with more, a grade may take seconds


class Figures(Protocol):
    """They are gone through more than once, and need not all be in memory."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Given]: ...


class _Material(NamedTuple):
    split: str
    columns: list[str]
    saved: bytes
    files: dict[str, bytes]


def study_files(
    plan: Plan, figures: Figures, jobs: int | None = 1, reached: Callable[[int], None] | None = None
) -> Generator[tuple[str, bytes], None, None]:
    """Paths with their content. A path that comes again goes on where it stopped."""
    plan.check_room(map(_arrangement, figures))
    names = {one.name for one in figures if isinstance(one, Arrangement) and one.name != one.figure().id}
    mark = "" if all(map(str.isascii, names)) else UTF8_MARK
    work = partial(_materials, plan, len(str(len(figures))), bool(names))
    counts, (opening, closing_text) = dict.fromkeys(SPLITS, 0), saved_ends()
    numbered, most = enumerate(figures, 1), max(1, min(_BATCH, _BATCH_PIXELS // plan.size**2))
    with closing(ordered_map(work, iter(lambda: list(islice(numbered, most)), []), jobs=jobs)) as made:
        for number, one in enumerate(chain.from_iterable(made), 1):
            if number == 1:
                yield "measures.csv", (mark + head_text(one.columns)).encode()
            yield "figures.json", (opening if number == 1 else ",\n").encode() + one.saved
            yield from one.files.items()
            counts[one.split] += 1
            if reached:
                reached(number)
    yield "figures.json", closing_text.encode()
    yield RECORD, record_text(plan, counts).encode()


def _arrangement(given: Given) -> Arrangement:
    return arrangement_in(given) if isinstance(given, str) else given


def _materials(plan: Plan, digits: int, named: bool, batch: list[tuple[int, Given]]) -> list[_Material]:
    """Each step runs over the whole batch, which keeps its code in the processor's cache."""
    arrangements = [_in_order(_arrangement(given), plan.piece_set) for _, given in batch]
    figures = [one.figure() for one in arrangements]
    grades = [_grades(figure, plan.piece_set) for figure in figures]
    measures = map(measures_of, figures, arrangements)
    numbers = [one.to_json() | grade for one, grade in zip(measures, grades, strict=True)]
    frames = list(map(plan.frame_of, arrangements))
    pictures = list(map(partial(pictures_of, plan), arrangements, figures, frames))
    each = zip((number for number, _ in batch), arrangements, figures, frames, numbers, pictures, strict=True)
    return [_material(plan, digits, named, *one) for one in each]


def _material(
    plan: Plan,
    digits: int,
    named: bool,
    number: int,
    arrangement: Arrangement,
    figure: Figure,
    frame: Frame,
    measures: dict[str, Any],
    pictures: dict[str, bytes],
) -> _Material:
    split = plan.split_of(figure.id)
    home = f"{split}/" if plan.apart else ""
    paths = {kind: f"{kind}s/{number:0{digits}}-{figure.id}.png" for kind in pictures}
    head, name = {"number": number, "id": figure.id}, {"name": arrangement.name} if named else {}
    row = {
        **head,
        **{kind: home + paths[kind] for kind in ("silhouette", "answer")},
        **measures,
        "mask": home + paths["mask"],
        "split": split,
        **name,
    }
    line = {
        "file_name": paths["silhouette"],
        **{f"{kind}_file_name": paths[kind] for kind in ("answer", "mask")},
        **head,
        **name,
        "split": split,
        "transform": matrix_of(frame),
        "pieces": pieces_json(arrangement),
    }
    files = {home + paths[kind]: picture for kind, picture in pictures.items()} | {
        "measures.csv": row_text(row, TABLE_FORMAT).encode(),
        home + METADATA: msgspec.json.encode(line) + b"\n",
    }
    saved = msgspec.json.encode(saved_figure(Record(arrangement.name, figure, (arrangement,))))
    return _Material(split, list(row), saved, files)


def _in_order(arrangement: Arrangement, piece_set: PieceSet) -> Arrangement:
    """A piece's place in the set is its value in every mask."""
    if all(laid.piece == piece.name for laid, piece in zip(arrangement, piece_set.pieces, strict=True)):
        return arrangement
    own = dict(zip(arrangement.labels, arrangement, strict=True))
    return replace(arrangement, placements=tuple(own[label] for label in piece_set.labels))


def _grades(figure: Figure, piece_set: PieceSet) -> dict[str, Any]:
    if len(piece_set.pieces) > _MOST_GRADED_PIECES:
        return {}
    try:
        return graded_numbers(figure, _GRADES, piece_set)
    except (IllegalError, TimeLimitError):
        return dict.fromkeys(_GRADES)
