"""What every reader makes: entries, each parsed when it is wanted into the content of one figure."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar

from tansmith.model.arrangement import Arrangement, Placement
from tansmith.model.errors import IllegalError, InputError
from tansmith.model.figure import Figure
from tansmith.model.geometry import Bounds, Point, Ring, RingLike, as_ring, signed_area
from tansmith.model.limits import MOST_CORNERS, MOST_PIECES
from tansmith.model.pack import Pack
from tansmith.model.remarks import remark
from tansmith.model.result import Result
from tansmith.model.sets import PieceSet

Polygon = Sequence[RingLike]  # an outer ring and its holes, not yet checked
T = TypeVar("T")

_most_figures: ContextVar[int | None] = ContextVar("most_figures", default=None)


class Frame(NamedTuple):
    """An affine map, in the order of SVG's matrix()."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    @property
    def determinant(self) -> float:
        return self.a * self.d - self.b * self.c

    def point(self, point: Point) -> Point:
        x, y = point
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def ring(self, ring: Sequence[Point]) -> Ring:
        a, b, c, d, e, f = self
        return tuple([(a * x + c * y + e, b * x + d * y + f) for x, y in ring])

    def after(self, first: Frame) -> Frame:
        linear = Frame(*self[:4])
        return Frame(*linear.point(first[0:2]), *linear.point(first[2:4]), *self.point(first[4:6]))

    def inverse(self) -> Frame:
        linear = Frame(*(value / self.determinant for value in (self.d, -self.b, -self.c, self.a)))
        return Frame(*linear[:4], *linear.point((-self.e, -self.f)))

    def arrangement(self, arrangement: Arrangement) -> Arrangement:
        placements = tuple(Placement(p.piece, self.ring(p.corners)) for p in arrangement)
        return replace(arrangement, placements=placements, y_up=arrangement.y_up != (self.determinant < 0))


@dataclass(frozen=True)
class Content:
    """One figure as its file holds it: an outline, loose polygons or arrangements."""

    name: str
    outline: Figure | None = None
    polygons: Sequence[Polygon] = ()
    arrangements: Sequence[Arrangement] = ()
    y_up: bool = False
    loose: bool = False  # the polygons are bare rings, of which one inside another is a hole in the figure
    labels: Sequence[str] = ()  # what the file calls each polygon
    seams: Sequence[Ring] = ()  # lines drawn over a lone polygon, which may cut it into pieces
    frame: Frame | None = None  # from one of our sheets back to the coordinates that it was drawn from
    box: Figure | None = None  # where the content is a set, the shape that it is put away in
    colours: Sequence[Sequence[float] | None] = ()  # of each polygon, where they were painted in this order
    whole: Content | None = None  # all of the drawing that this figure was picked from
    note: str = ""  # what was left out of it

    def only(self, places: Sequence[int]) -> Content:
        """With some of its polygons."""
        labels, colours = self.labels, self.colours
        return replace(
            self,
            polygons=[self.polygons[i] for i in places],
            labels=labels and [labels[i] for i in places],
            colours=colours and [colours[i] for i in places],
        )

    def figure(self) -> Figure:
        figure = self._figure()
        return replace(figure, note=self.note) if self.note else figure

    def _figure(self) -> Figure:
        if self.outline is not None:
            return self.outline
        if self.box is not None:  # a set's pieces may lie anywhere
            return self.box
        if self.arrangements and not self.polygons:
            return replace(self.arrangements[0].figure(), name=self.name)
        polygons = nested([polygon[0] for polygon in self.polygons]) if self.loose else self.polygons
        figure = Figure.from_polygons(polygons, name=self.name, y_up=self.y_up)
        return replace(figure, given=self.polygons) if self.loose else figure

    def checked(self) -> Content:
        """With its figure built."""
        return replace(self, outline=self.figure())

    def as_arrangements(self) -> list[Arrangement]:
        """The arrangements, or else the polygons taken as pieces."""
        if self.arrangements:
            return list(self.arrangements)
        polygons = self.polygons or self.figure().parts
        labels = self.labels
        if self.seams and len(polygons) == 1:
            from tansmith.files.linework import cut_along

            polygons, labels = cut_along(tuple(map(as_ring, polygons[0])), self.seams), ()
        if any(len(polygon) != 1 for polygon in polygons):
            raise InputError(remark("it holds an outline with a hole, not pieces"))
        labels = labels or [""] * len(polygons)
        pieces = [(label, polygon[0]) for label, polygon in zip(labels, polygons, strict=True)]
        return [arrangement_of(pieces, self.name, self.y_up)]

    def original(self) -> Content:
        """In the coordinates that it had before Tansmith drew it on a sheet."""
        if self.frame is None:
            return self
        polygons = [[self.frame.ring(ring) for ring in part] for part in self.figure().parts]
        y_up = self.frame.determinant < 0
        arrangements = [self.frame.arrangement(one) for one in self.arrangements]
        return Content(self.name, None, polygons, arrangements, y_up)


@dataclass(frozen=True)
class VectorFile:
    data: bytes
    pieces: PieceSet | None = None  # that its figures are made of, if not the tangram


@dataclass(frozen=True)
class Drawing:
    """What an SVG or a DXF shows: one figure or a sheet of them, perhaps among other things."""

    whole: Content  # taken as one figure
    shown: Content  # with what is likely to be lettering, too
    others: Callable[[], Iterable[Content]]  # other ways to read it, each with a note that says so
    page: Bounds | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    """A share of a file that is not yet parsed. It can be pickled, and so sent to a worker."""

    parse: Callable[[Any, str], Sequence[Content]]
    data: Any
    name: str  # for a figure that has none of its own
    source: str = ""  # where it is, for messages
    page: int | None = None  # of a PDF or TIFF

    def contents(self) -> Sequence[Content]:
        return self.parse(self.data, self.name)

    def each(self, work: Callable[[Content], T]) -> list[T | Result]:
        """What `work` makes of each figure, with an `error` result in the place of each that is bad."""
        try:
            return [self._tried(work, content) for content in self.contents()]
        except InputError as error:
            return [Result(name=self.name, status="error", reason=self.explain(error), page=self.page)]

    def explain(self, error: Exception) -> str:
        return f"{self.source}: {error}" if self.source else str(error)

    def _tried(self, work: Callable[[Content], T], content: Content) -> T | Result:
        try:
            return work(content)
        except (IllegalError, InputError) as error:
            return Result(name=content.name, status="error", reason=self.explain(error), page=self.page)


def entries_of(held: list[Entry] | Pack) -> list[Entry]:
    if isinstance(held, Pack):
        return [Entry(ready, Content(e.name, e.figure, arrangements=e.answers), e.name) for e in held]
    return held


def ready(content: Content, _name: str) -> list[Content]:
    """The parser of an entry that needs no more parsing."""
    return [content]


def refuse(reason: str, _name: str) -> list[Content]:
    """The parser of an entry that is known to be bad."""
    raise InputError(reason)


def arrangement_of(pieces: Sequence[tuple[str, RingLike]], name: str, y_up: bool) -> Arrangement:
    if not pieces:
        raise InputError("the arrangement has no pieces")
    if len(pieces) > MOST_PIECES:
        raise InputError(
            remark(
                "there are {count} pieces, past the limit of {most}",
                count=len(pieces),
                most=MOST_PIECES,
            )
        )
    placements = tuple(_placement(piece, corners) for piece, corners in pieces)
    check_corners(sum(len(placement.corners) for placement in placements))
    return Arrangement(placements, name=name, y_up=y_up)


def _placement(piece: str, corners: RingLike) -> Placement:
    try:
        return Placement(piece, as_ring(corners))
    except InputError as error:
        raise InputError(f"piece {piece[:30]!r}: {error}" if piece else str(error)) from None


def check_corners(corners: int) -> None:
    if corners > MOST_CORNERS:
        raise InputError(remark("the outline has more corners than the limit of {most}", most=MOST_CORNERS))


@contextmanager
def figures_limited_to(most: int) -> Iterator[None]:
    """Files have no such limit, but a request has. Within this, a reader stops as soon as it is passed."""
    token = _most_figures.set(most)
    try:
        yield
    finally:
        _most_figures.reset(token)


def check_figures(figures: int) -> None:
    if (most := _most_figures.get()) is not None and figures > most:
        raise InputError(remark("there are more figures than the limit of {most} for a request", most=most))


def nested(rings: Sequence[RingLike]) -> list[Polygon]:
    """Bare rings as polygons: one inside another is its hole, and those that only touch or overlap join."""
    if len(rings) == 1:
        return [rings]
    import numpy as np
    import shapely

    from tansmith.model.welding import check_nesting

    checked = [as_ring(ring) for ring in rings]
    check_corners(sum(map(len, checked)))
    shapes = shapely.make_valid([shapely.Polygon(ring) for ring in checked])
    check_nesting(list(shapes))
    areas = np.array([abs(signed_area(ring)) for ring in checked])
    tree = shapely.STRtree(shapes)
    polygons: dict[int, list[RingLike]] = {}
    for i in np.argsort(-areas, kind="stable").tolist():
        near = tree.query(point := shapes[i].representative_point())
        near = near[areas[near] > 1.001 * areas[i]]
        around = (
            j
            for j in near[np.argsort(areas[near])]
            if shapes[j].contains(point) and (shapes[i] & shapes[j]).area > 0.99 * areas[i]
        )
        parent = int(next(around, -1))
        if parent in polygons:
            polygons[parent].append(checked[i])
        else:
            polygons[i] = [checked[i]]
    # Rings that fill the one round them are its pieces, not its holes.
    return [
        [ring] if sum(abs(signed_area(as_ring(hole))) for hole in holes) > 0.98 * areas[i] else [ring, *holes]
        for i, (ring, *holes) in sorted(polygons.items())
    ]
