"""Marking a batch: every attempt gets a line, and so does every figure that has none."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

from tansmith.answering import solve
from tansmith.checking.scoring import Score, score
from tansmith.files.content import Frame
from tansmith.files.json.attempts import Attempt
from tansmith.model.figure import Figure
from tansmith.model.result import Result
from tansmith.model.sets import PieceSet

Line = dict[str, Any]
_OTHER_SCALE = 9  # times the figure's area, or that share of it


class Question(NamedTuple):
    number: int  # in its file or folder, from 1
    figure: Figure
    picture: str = ""  # the name of its file in a folder
    to_pixels: Frame | None = None
    split: str = ""


class Paired(NamedTuple):
    question: Question
    attempts: list[Attempt]


def paired(
    questions: Sequence[Question], attempts: Sequence[Attempt]
) -> tuple[list[Paired], list[tuple[Attempt, str]]]:
    """Each question with its attempts, and the attempts that belong to none, with the reason."""
    pairs, strays = [Paired(question, []) for question in questions], []
    called: dict[str, list[int]] = {}
    for number, question in enumerate(questions):
        for key in {question.figure.id, question.figure.name, question.picture} - {""}:
            called.setdefault(key, []).append(number)
    in_order = len(attempts) == len(questions) and not any(attempt.keys for attempt in attempts)
    for number, attempt in enumerate(attempts):
        if attempt.keys:
            known = [set(called[key]) for key in map(_bare, attempt.keys) if key in called]
            meant = set.intersection(*known) if known else set()
        else:
            meant = {number} if in_order else {0} if len(questions) == 1 else set()
        if len(meant) == 1:
            pairs[meant.pop()].attempts.append(attempt)
        elif not attempt.keys:
            strays.append((attempt, next(iter(attempt.faults), 'it has no "id", "file_name" or "name"')))
        else:
            many = "more than one" if known else "no"
            strays.append((attempt, f"{many} figure is called {' or '.join(map(repr, attempt.keys))[:200]}"))
    return pairs, strays


def _bare(key: str) -> str:
    """An id without a table's prefix, and a picture without its folders."""
    if key.endswith(".png"):
        return key.replace("\\", "/").rpartition("/")[2]
    return key.removeprefix("id-") if len(key) == len("id-") + 16 else key


def stray_line(attempt: Attempt, reason: str) -> Line:
    return {"line": attempt.place, "status": "unmatched", "reason": reason}


@dataclass(frozen=True)
class Marker:
    piece_set: PieceSet
    pixels: bool
    near: float
    flips: bool
    timeout: float | None

    def lines(self, pair: Paired) -> list[Line]:
        figure = pair.question.figure
        truth = None
        if any(attempt.pieces for attempt in pair.attempts):
            truth = solve(figure, pieces=self.piece_set, all=True, flips=self.flips, timeout=self.timeout)
        attempts = pair.attempts or [Attempt(0, (), faults=("no answer was given",))]
        return [
            {"number": pair.question.number, "id": figure.id, "name": figure.name}
            | {"line": attempt.place or None, "attempt": number}
            | self._marks(pair.question, truth, attempt)
            for number, attempt in enumerate(attempts, 1)
        ]

    def _marks(self, question: Question, truth: Result | None, attempt: Attempt) -> Line:
        labels, rings, notes = self.piece_set.labels, attempt.pieces, list(attempt.faults)
        marks, status = Score(), "malformed" if attempt.place else "missing"
        if rings and truth:
            if self.pixels and question.to_pixels:
                rings = tuple(map(question.to_pixels.inverse().ring, rings))
            marks, status = score(question.figure, truth.answers, rings), "marked"
            notes += self._doubts(marks, truth, len(rings))
        distances = dict(zip(labels, marks.distances or [None] * len(labels), strict=True))
        right = sum(far is not None and far <= self.near for far in distances.values())
        return {
            "status": status,
            "solved": right == len(labels) == len(rings) and not attempt.faults,
            **{name: round(getattr(marks, name), 6) for name in ("iou", "covered", "outside", "overlap")},
            "pieces": len(rings),
            "right": right,
            "distances": {label: far and round(far, 6) for label, far in distances.items()},
            "reason": "; ".join(notes) or None,
        }

    def _doubts(self, marks: Score, truth: Result, pieces: int) -> Iterable[str]:
        if pieces != (wanted := len(self.piece_set.pieces)):
            yield f"the set has {wanted} pieces, and the answer {pieces}"
        size = (marks.covered + marks.outside + marks.overlap) * wanted / pieces
        if size > _OTHER_SCALE and not self.pixels:
            yield "the pieces are far too large: if they are in a folder's pixels, add --pixels"
        elif size < 1 / _OTHER_SCALE and self.pixels:
            yield "the pieces are far too small: if they are in units, leave out --pixels"
        if not truth.answers:
            yield f"no true answer is known to measure from: {truth.reason or truth.status}"
        elif truth.count != len(truth.answers):
            yield f"only {len(truth.answers):,} of the true answers were tried, so distances may be too long"


def summary_of(lines: Sequence[Line], piece_set: PieceSet) -> Line:
    """Only a figure's first attempt counts, so that guessing often gains nothing."""
    firsts = [line for line in lines if line.get("attempt") == 1]
    marked = [line for line in firsts if line["status"] == "marked"]
    statuses = Counter(line["status"] for line in firsts)
    laid = [far for line in marked for far in line["distances"].values() if far is not None]
    ever = {line["number"] for line in lines if line.get("solved")}
    return {
        "figures": len(firsts),
        **{status: statuses[status] for status in ("marked", "malformed", "missing")},
        "unmatched": sum(line["status"] == "unmatched" for line in lines),
        "further_attempts": sum(line.get("attempt", 0) > 1 for line in lines),
        "solved": _mean([line["solved"] for line in firsts]),
        "solved_by_any": round(len(ever) / len(firsts), 6),
        "right": _mean([line["right"] / len(piece_set.pieces) for line in firsts]),
        "iou": _mean([line["iou"] for line in firsts]),
        "overlap": _mean([line["overlap"] for line in marked]),
        "distance": _mean(laid),
    }


def _mean(values: Sequence[float]) -> float | None:
    return round(fmean(values), 6) if values else None
