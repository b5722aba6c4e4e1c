"""GeoJSON: a feature is a figure, and features with a "piece" property are together one arrangement."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from typing import Any

from tansmith.files.content import Content, Polygon, arrangement_of
from tansmith.files.json.saved import VERSION, Record, name_in
from tansmith.model.errors import InputError
from tansmith.model.geometry import RingLike


def content_of(value: dict[str, Any], name: str) -> Content:
    """A geometry or a feature."""
    properties = _properties(value)
    name = name_in(properties) or name_in(value) or name
    return Content(name, polygons=polygons_of(value), y_up=properties.get("y_up") is not False)


def figure_key(feature: Any) -> str | None:
    """What the pieces of one figure share, or None where the feature is no piece."""
    properties = _properties(feature)
    return None if properties.get("piece") is None else str(properties.get("figure"))


def pieces_content(features: list[dict[str, Any]], name: str) -> Content:
    answers: dict[str, list[tuple[str, RingLike]]] = {}
    for feature in features:
        properties = _properties(feature)
        for polygon in polygons_of(feature):
            if len(polygon) != 1:
                raise InputError(f"the piece {properties['piece']} must be one polygon with no holes")
            answers.setdefault(str(properties.get("answer")), []).append(
                (str(properties["piece"]), polygon[0])
            )
    first = _properties(features[0])
    names = {name_in(_properties(feature)) for feature in features}
    own = names.pop() if len(names) == 1 else ""
    name = own or (first["figure"] if isinstance(first.get("figure"), str) else name)
    y_up = first.get("y_up") is not False
    return Content(name, arrangements=[arrangement_of(a, name, y_up) for a in answers.values()], y_up=y_up)


def polygons_of(geometry: Any) -> list[Polygon]:
    """The polygons of a geometry. A closed line counts as one, since drawing tools often save that."""
    if not isinstance(geometry, dict):
        raise InputError("the feature has no geometry")
    if "geometry" in geometry:
        return polygons_of(geometry["geometry"])
    kind = str(geometry.get("type"))
    if kind.lower() == "geometrycollection":
        members = _list(geometry.get("geometries"))
        areas = [member for member in members if "polygon" in str(_get(member, "type")).lower()]
        inner = [member for member in members if _get(member, "geometries")]
        return [polygon for member in areas + inner or members for polygon in polygons_of(member)]
    coordinates = _list(geometry.get("coordinates"))
    if kind.lower() == "multipolygon":
        return [_polygon(polygon) for polygon in coordinates]
    if kind.lower() == "polygon":
        return [_polygon(coordinates)]
    lines = {"linestring": [coordinates], "linearring": [coordinates], "multilinestring": coordinates}
    rings = [_list(line) for line in lines.get(kind.lower(), [])]
    if not rings or any(not ring or ring[0] != ring[-1] for ring in rings):
        raise InputError(f"{'an open' if rings else 'a'} {kind[:40]} has no area; a figure is a Polygon")
    return [[ring] for ring in rings]


def geojson_text(records: Iterable[Record]) -> str:
    """A feature for each piece of each answer, or for the outline of a figure that has none."""
    features = (
        json.dumps({"type": "Feature", "properties": properties, "geometry": geometry})
        for number, record in enumerate(records, 1)
        for properties, geometry in _features(record, number)
    )
    head = f'{{"type": "FeatureCollection", "format": "tansmith", "version": {VERSION}, "features": [\n'
    return head + ",\n".join(features) + "\n]}\n"


def _features(record: Record, number: int) -> Iterator[tuple[dict[str, Any], dict[str, Any] | None]]:
    shared: dict[str, Any] = {"name": record.name} | ({} if record.y_up else {"y_up": False})
    if not record.answers and record.figure is not None:
        yield shared, record.figure.__geo_interface__
    for answer_number, answer in enumerate(record.answers, 1):
        for placement in answer:
            place = {"figure": number, "answer": answer_number, "piece": placement.piece}
            yield shared | place, placement.__geo_interface__


def _polygon(rings: Any) -> Polygon:
    rings = _list(rings)
    first = rings[0] if rings else None
    forgot_brackets = isinstance(first, list) and first and isinstance(first[0], int | float)
    return [rings] if forgot_brackets else [_list(ring) for ring in rings]


def _list(value: Any) -> list[Any]:
    if not isinstance(value, list):
        raise InputError("the geometry's coordinates must be lists of corners")
    return value


def _get(value: Any, key: str) -> Any:
    return value.get(key) if isinstance(value, dict) else None


def _properties(feature: Any) -> dict[str, Any]:
    properties = _get(feature, "properties")
    return properties if isinstance(properties, dict) else {}
