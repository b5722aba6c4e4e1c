"""A figure: a silhouette that knows nothing of seams."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol

from tansmith import _kernel
from tansmith.model.errors import InputError
from tansmith.model.geometry import (
    Bounds,
    Matrix,
    Part,
    Point,
    Ring,
    RingLike,
    Side,
    as_ring,
    bounds_of,
    closed,
    moved,
    signed_area,
    unit_of,
)
from tansmith.model.limits import MOST_CORNERS
from tansmith.model.remarks import remark
from tansmith.model.sighting import NO_SIGHTING, Sighting
from tansmith.model.sketch import INK, sketch

if TYPE_CHECKING:
    from shapely import MultiPolygon


class Backdrop(Protocol):
    """The part of a picture that a figure was traced from, for drawing a fit over."""

    @property
    def jpeg(self) -> bytes: ...  # upright, and perhaps with fewer pixels than its bounds span
    @property
    def bounds(self) -> Bounds: ...  # where it lies in the figure's coordinates


@dataclass(frozen=True, repr=False)
class Figure:
    """Any number of parts, with holes, perhaps touching at points.

    Make one with `from_corners` or `from_polygons`, which check and tidy what they are given. The plain
    constructor trusts its parts: valid polygons, outer rings of positive signed area, holes of negative.
    """

    parts: tuple[Part, ...]
    _: KW_ONLY
    name: str = ""
    y_up: bool = False  # as in GeoJSON and WKT; it changes only how the figure is drawn
    traced: bool = False  # from a picture, so it is in pixels and never called impossible
    # How far a corner may lie from where it was meant to be. A ten-thousandth of a unit is always allowed.
    error: float = field(default=0, compare=False)
    backdrop: Backdrop | None = field(default=None, compare=False)
    # Other ways to read an ambiguous picture, likeliest first: a cell of a line drawing may be a hole.
    alternatives: tuple[Figure, ...] = field(default=(), compare=False)
    page: int | None = field(default=None, compare=False)  # of its PDF or TIFF, from 1
    # From its corners to the file's pixels, where those are not square.
    stretch: Matrix | None = field(default=None, compare=False)
    note: str = field(default="", compare=False)  # what its reader left out of the file, for `reason`
    sighting: Sighting = field(default=NO_SIGHTING, compare=False)
    # The polygons that it was joined from, with their numbers untouched. Only exact work looks at them.
    given: Sequence[Sequence[RingLike]] = field(default=(), compare=False)

    @classmethod
    def from_corners(
        cls, corners: RingLike, *, holes: Iterable[RingLike] = (), name: str = "", y_up: bool = False
    ) -> Figure:
        """The figure inside one ring of corners, in either winding, less any holes."""
        return cls.from_polygons([[corners, *holes]], name=name, y_up=y_up)

    @classmethod
    def from_polygons(
        cls, polygons: Iterable[Iterable[RingLike]], *, name: str = "", y_up: bool = False
    ) -> Figure:
        """The union of polygons, each an outer ring and then its holes. They may touch or overlap."""
        try:
            listed = [[list(ring) for ring in polygon] for polygon in polygons]
        except TypeError:
            raise InputError(
                "each polygon must be a list of rings, and each ring a list of corners"
            ) from None
        corners = sum(len(ring) for polygon in listed for ring in polygon)
        if corners > MOST_CORNERS + sum(map(len, listed)):  # a ring may repeat its first corner
            raise InputError(f"the outline has {corners:,} corners, past the limit of {MOST_CORNERS:,}")
        if not (listed := [polygon for polygon in listed if polygon]):
            raise InputError(remark("the outline is empty"))
        try:
            parts, done, near, error = _kernel.weld(listed)
        except (TypeError, ValueError):  # `as_ring` names the fault, or finds the pairs in looser corners
            parts, done, near, error = _kernel.weld([list(map(as_ring, polygon)) for polygon in listed])
        if not done:
            from tansmith.model.welding import union_of

            parts = union_of(parts, near)
        return cls(parts, name=name, y_up=y_up, error=error, given=listed)

    @cached_property
    def rings(self) -> tuple[Ring, ...]:
        return tuple(ring for part in self.parts for ring in part)

    @cached_property
    def area(self) -> float:
        return sum(map(signed_area, self.rings))

    @property
    def unit(self) -> float:
        """The side of the tangram's square piece at this figure's scale."""
        return unit_of(self.area)

    @property
    def bounds(self) -> Bounds:
        return bounds_of(self.rings)

    @cached_property
    def sides(self) -> tuple[Side, ...]:
        """The straight runs of the outline, each from one corner of the inside to the next."""
        return tuple(_kernel.sides(self.rings))

    @cached_property
    def id(self) -> str:
        """Sixteen hexadecimal digits that ignore place, angle, scale and mirroring."""
        return f"{_kernel.figure_id(self.rings):016x}"

    @cached_property
    def shape(self) -> MultiPolygon:
        """The figure as a shapely geometry."""
        import shapely

        return shapely.MultiPolygon([shapely.Polygon(part[0], part[1:]) for part in self.parts])

    def moved(
        self, *, turn: float = 0, scale: float = 1, mirror: bool = False, shift: Point = (0, 0)
    ) -> Figure:
        """A copy mirrored left to right, turned by degrees and scaled about the origin, then shifted."""
        order = -1 if mirror else 1
        parts = (tuple(moved(ring, turn, scale, mirror, shift)[::order] for ring in p) for p in self.parts)
        seen = self.sighting
        if seen.pieces or seen.seams:
            seams, *pieces = (moved(ring, turn, scale, mirror, shift) for ring in (seen.seams, *seen.pieces))
            seen = seen._replace(seams=seams, pieces=tuple(pieces))
        error = self.error * abs(scale)
        return replace(
            self, parts=tuple(parts), error=error, backdrop=None, alternatives=(), sighting=seen, given=()
        )

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        polygons = [[closed(ring) for ring in part] for part in self.parts]
        if len(polygons) == 1:
            return {"type": "Polygon", "coordinates": polygons[0]}
        return {"type": "MultiPolygon", "coordinates": polygons}

    def _repr_svg_(self) -> str:
        return sketch([(self.rings, INK)], self.y_up)

    def __repr__(self) -> str:
        return f"<Figure {self.name!r} with {sum(map(len, self.rings))} corners>"
