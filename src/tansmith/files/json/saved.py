"""Our own JSON: saved figures, the lines that commands print, sets, and plain lists of corners."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tansmith.files.content import Content, Polygon, arrangement_of
from tansmith.model.arrangement import Arrangement, pieces_json
from tansmith.model.errors import InputError
from tansmith.model.figure import Figure
from tansmith.model.geometry import RingLike
from tansmith.model.remarks import remark
from tansmith.model.result import Result

FORMAT, VERSION = "tansmith", 1
Thing = Result | Figure | Arrangement

PIECE_KEYS = ("pieces", "answer", "placements", "steps")
_RING_KEYS = ("corners", "points", "vertices", "polygon")


@dataclass(frozen=True)
class Record:
    """What is written for one thing."""

    name: str
    figure: Figure | None  # None where the answers give it
    answers: tuple[Arrangement, ...]
    result: Result | None = None

    @classmethod
    def of(cls, thing: Thing) -> Record:
        if isinstance(thing, Figure):
            return cls(thing.name, thing, ())
        if isinstance(thing, Arrangement):
            return cls(thing.name, None, (thing,))
        if not isinstance(thing, Result):
            raise InputError(
                f"only results, figures and arrangements can be written, not {type(thing).__name__}"
            )
        return cls(thing.name, thing.healed or thing.figure, thing.answers, thing)

    @property
    def y_up(self) -> bool:
        return self.answers[0].y_up if self.answers else self.figure is not None and self.figure.y_up


def saved_text(records: Iterable[Record]) -> str:
    figures, errors = [], []
    for record in records:
        if record.figure is None and not record.answers and record.result:
            errors.append({"name": record.name, "reason": record.result.reason})
        else:
            figures.append(json.dumps(saved_figure(record), allow_nan=False))
    opening, closing = saved_ends(errors)
    return opening + ",\n".join(figures) + closing


def saved_ends(errors: Sequence[object] = ()) -> tuple[str, str]:
    """What comes before the figures' lines, and after them."""
    head = {"format": FORMAT, "version": VERSION} | ({"errors": errors} if errors else {})
    return json.dumps(head)[:-1] + ', "figures": [\n', "\n]}\n"


def saved_figure(record: Record) -> dict[str, Any]:
    saved: dict[str, Any] = record.result.to_json() if record.result else {"name": record.name}
    saved.pop("answers", None)
    saved["y_up"] = record.y_up
    figure = record.figure or (record.answers[0].figure() if record.answers else None)
    if figure is not None:
        saved |= {"traced": True} if figure.traced else {}
        saved["outline"] = figure.parts
    return saved | {"answers": [pieces_json(answer) for answer in record.answers]}


def content_of(value: Any, name: str) -> Content:
    """Any JSON value but GeoJSON."""
    if isinstance(value, list):
        if value and is_piece_or_corner(value[0]) and "x" not in value[0]:
            return content_of({"pieces": value}, name)
        return Content(name, polygons=_polygons(value), loose=_depth(value) == 3)
    if not isinstance(value, dict):
        raise InputError(remark("the JSON holds no figure"))
    name, y_up = name_in(value) or name, value.get("y_up") is True
    answers = value.get("answers") if isinstance(value.get("answers"), list) else None
    answers = answers or [value[key] for key in PIECE_KEYS if value.get(key) is not None][:1]
    answers = [] if value.get("steps") == [] else answers
    arrangements = [arrangement_of(pieces_in(answer), name, y_up) for answer in answers]
    outline = next((value[key] for key in ("outline", *_RING_KEYS) if isinstance(value.get(key), list)), None)
    if outline is None and not arrangements:
        if "difficulty" in value:
            raise InputError(f"it holds the grade of {name}, and not the figure")
        if "status" in value:
            raise InputError(f"{name} has no answer to read: {value.get('reason') or value['status']}")
        raise InputError(
            remark("the JSON holds no figure: it has no coordinates, outline, corners or pieces")
        )
    polygons = [] if outline is None else _polygons(outline)
    content = Content(
        name, polygons=polygons, arrangements=arrangements, y_up=y_up, loose=_depth(outline) == 3
    )
    if value.get("traced") is True:
        return replace(content, outline=replace(content.figure(), traced=True))
    if "pieces" in value and _depth(value.get("box")) == 2:
        return replace(content, box=Figure.from_corners(value["box"], name=name))
    return content


def is_piece_or_corner(value: Any) -> bool:
    return isinstance(value, dict) and ("piece" in value or "x" in value)


def name_in(members: dict[str, Any]) -> str:
    lowered = {key.lower(): value for key, value in members.items()}
    for key in ("name", "title", "label", "id"):
        value = lowered.get(key)
        if isinstance(value, str) and value.strip():
            return value.encode(errors="replace").decode()  # JSON can spell half a character
        if key == "name" and isinstance(value, int | float):
            return str(value)
    return ""


def pieces_in(pieces: Any) -> list[tuple[str, RingLike]]:
    if isinstance(pieces, dict):
        return [(name, _ring(corners)) for name, corners in pieces.items()]
    if not isinstance(pieces, list):
        raise InputError("the pieces must be a list")
    listed: list[tuple[str, RingLike]] = []
    for piece in pieces:
        if isinstance(piece, dict):
            corners = next((piece[key] for key in _RING_KEYS if key in piece), None)
            copies = piece.get("count", 1)
            if not isinstance(copies, int) or not 0 < copies < 1000:
                raise InputError("the count of a piece must be a small whole number")
            listed += [(str(piece.get("piece") or name_in(piece)), _ring(corners))] * copies
        else:
            listed.append(("", _ring(piece)))
    return listed


def _polygons(value: list[Any]) -> list[Polygon]:
    """A ring, a list of rings, or a list of polygons."""
    depth = _depth(value)
    if depth <= 2:
        return [[_ring(value)]]
    if depth == 3:
        return [[_ring(ring)] for ring in value]
    if not all(isinstance(polygon, list) for polygon in value):
        raise InputError("each polygon must be a list of rings")
    return [[_ring(ring) for ring in polygon] for polygon in value]


def _depth(value: Any) -> int:
    if isinstance(value, list):
        return 1 + (_depth(value[0]) if value else 0)
    return int(isinstance(value, dict))


def _ring(corners: Any) -> RingLike:
    if not isinstance(corners, list):
        raise InputError("each ring or piece must be a list of corners")
    ring: list[Any] = [
        [corner.get("x"), corner.get("y")] if isinstance(corner, dict) else corner for corner in corners
    ]
    if not all(isinstance(corner, list) for corner in ring):
        raise InputError("each corner must be a pair of numbers")
    return ring
