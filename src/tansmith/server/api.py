"""The routes of the JSON API. Their docstrings and options are what its OpenAPI page shows."""

import json
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from tansmith.model.limits import DEFAULT_TIMEOUT, MOST_PIECE_CORNERS, MOST_PIECES
from tansmith.model.sets import SET_NAMES
from tansmith.server import tasks
from tansmith.server.uploads import FILE_BODY, Upload, upload


async def _worker(request: Request) -> Callable[..., Awaitable[Any]]:
    # The body has been read by then, so all that is left to receive is that the client has gone.
    return lambda task, *given: request.app.state.workers.run(partial(task, *given), request.receive())


File = Annotated[Upload, Depends(upload)]
Work = Annotated[Callable[..., Awaitable[Any]], Depends(_worker)]
Set = Annotated[str, Query(alias="set", description=f"One of {', '.join(SET_NAMES)}.")]
PackSet = Annotated[
    str | None,
    Query(alias="set", description=f"One of {', '.join(SET_NAMES)}. By default a pack's own, else tangram."),
]
Seconds = Annotated[float, Query(gt=0, le=DEFAULT_TIMEOUT, description="Seconds for each figure.")]
Exact = Annotated[bool, Query(description="Do not fit pieces to a rough figure.")]
Flips = Annotated[bool, Query(description="Whether pieces may be turned over.")]


class Problem(BaseModel):
    error: str = Field(description="One line that names the cause.")


class Piece(BaseModel):
    piece: str
    corners: list[tuple[float, float]] = Field(max_length=MOST_PIECE_CORNERS)


class Making(BaseModel):
    model_config = ConfigDict(extra="forbid")

    count: int = Field(12, ge=1, le=100, description="How many figures.")
    seed: int = Field(0, description="A seed always gives the same figures.")
    pieces: str = Field("tangram", alias="set", description="A built-in set.")
    where: str = Field("", max_length=1000, description="Conditions, such as corners<=12, difficulty=3..5.")
    symmetry: Literal["mirror", "turn", "any"] | None = None
    holes: bool = Field(True, description="Allow holes.")
    points: bool = Field(False, description="Allow pieces that touch only at a point.")
    grid: bool = Field(False, description="Keep all pieces on one grid.")
    timeout: float = Field(5, gt=0, le=DEFAULT_TIMEOUT, description="Seconds to look for a new figure.")


class Breeding(Making):
    parents: list[Annotated[list[Piece], Field(max_length=MOST_PIECES)]] = Field(
        [], max_length=100, description="Arrangements to breed from, each a list of {piece, corners}."
    )
    fitness: dict[str, float] = Field({}, description="A weight for each measure that should be high or low.")


router = APIRouter(responses={"4XX": {"model": Problem}, "5XX": {"model": Problem}})
OPTIONS_AT = ("/api/generate", "/api/evolve")  # every other route takes a file
_MOST_WARNINGS = 5  # they travel in a header, which must stay short


def _json(content: bytes) -> Response:
    return Response(content, media_type="application/json")


def _gives(*kinds: str) -> dict[str, Any]:
    return {"response_class": Response, "responses": {200: {"content": {kind: {} for kind in kinds}}}}


def _download(content: bytes, kind: str, name: str, **headers: str) -> Response:
    return Response(content, 200, {"Content-Disposition": f'attachment; filename="{name}"', **headers}, kind)


@router.get("/studio/host.js", include_in_schema=False)
async def host() -> Response:
    """Tells the studio that it has a server. In an exported site, the file of this name says it has none."""
    return Response("export const SERVED = true;\n", 200, {"Cache-Control": "no-cache"}, "text/javascript")


@router.post("/api/solve", openapi_extra=FILE_BODY)
async def solve(
    file: File,
    run: Work,
    all: Annotated[bool, Query(description="Find every answer, and count them.")] = False,
    pieces: PackSet = None,
    exact: Exact = False,
    flips: Flips = True,
    timeout: Seconds = DEFAULT_TIMEOUT,
) -> Response:
    """Gives {"results": [...]}: for each figure, what `tansmith solve --json` prints, with its `outline` as
    GeoJSON and `y_up`. A fitted figure also has its `healed` outline, and a picture its `backdrop`."""
    options = {"all": all, "pieces": pieces, "exact": exact, "flips": flips, "timeout": timeout}
    return _json(await run(tasks.solve, file.data, file.name, options))


@router.post("/api/grade", openapi_extra=FILE_BODY)
async def grade(
    file: File, run: Work, pieces: PackSet = None, timeout: Seconds = DEFAULT_TIMEOUT
) -> Response:
    """Gives {"results": [...]}: for each figure, what `tansmith grade --json` prints."""
    return _json(await run(tasks.grade, file.data, file.name, {"pieces": pieces, "timeout": timeout}))


@router.post("/api/explain", openapi_extra=FILE_BODY)
async def explain(
    file: File, run: Work, pieces: PackSet = None, timeout: Seconds = DEFAULT_TIMEOUT
) -> Response:
    """Gives {"results": [...]}: for each figure, what `tansmith explain --json` prints."""
    return _json(await run(tasks.explain, file.data, file.name, {"pieces": pieces, "timeout": timeout}))


@router.post("/api/generate")
async def generate(making: Making, run: Work) -> Response:
    """Gives {"figures": [{"id", "pieces"}]}: new random arrangements, fewer than asked if they are rare."""
    return _json(await run(tasks.generate, making.model_dump()))


@router.post("/api/evolve")
async def evolve(breeding: Breeding, run: Work) -> Response:
    """Gives {"figures": [{"id", "pieces"}]}: children of the parents, or the fittest figures found."""
    options = breeding.model_dump()
    return _json(await run(tasks.evolve, options.pop("parents"), options))


@router.post("/api/imitate", openapi_extra=FILE_BODY)
async def imitate(
    file: File,
    run: Work,
    count: Annotated[int, Query(ge=1, le=100)] = 6,
    seed: int = 0,
    pieces: Set = "tangram",
    timeout: Seconds = 6,
) -> Response:
    """Gives {"figures": [{"id", "pieces", "fit"}]}: arrangements like any silhouette, with y down."""
    options = {"count": count, "seed": seed, "pieces": pieces, "timeout": timeout}
    return _json(await run(tasks.imitate, file.data, file.name, options))


@router.post("/api/pack", openapi_extra=FILE_BODY)
async def pack(file: File, run: Work, pieces: Set = "tangram") -> Response:
    """Gives a pack file of the figures, or of a pack's own, with every answer, spot, reason and grade."""
    return _json(await run(tasks.pack, file.data, file.name, pieces))


@router.post("/api/book", openapi_extra=FILE_BODY, **_gives("application/pdf"))
async def book(
    file: File,
    run: Work,
    title: Annotated[str | None, Query(max_length=300)] = None,
    paper: Literal["a4", "letter"] = "a4",
    size: Annotated[float | None, Query(description="The assembled set's side in mm, for true size.")] = None,
    per_page: int | None = None,
    hint: Literal["none", "piece", "seams"] = "none",
    outline: Annotated[bool, Query(description="Lines only, to save ink.")] = False,
    pieces: PackSet = None,
) -> Response:
    """Gives the PDF book of a pack or of figures. The header Tansmith-Warnings is a JSON list of lines."""
    options = {
        "title": title,
        "paper": paper,
        "size": size,
        "per_page": per_page,
        "hint": hint,
        "outline": outline,
    }
    pdf, warnings = await run(tasks.book, file.data, file.name, pieces, options)
    lines = list(warnings[:_MOST_WARNINGS])
    if more := len(warnings) - len(lines):
        lines.append(f"no font has all the glyphs for {more:,} more of the names")
    return _download(pdf, "application/pdf", "book.pdf", **{"Tansmith-Warnings": json.dumps(lines)})


@router.post("/api/cut", openapi_extra=FILE_BODY, **_gives("image/svg+xml", "image/vnd.dxf"))
async def cut(
    file: File,
    run: Work,
    kind: Annotated[Literal["svg", "dxf"], Query(alias="format")] = "svg",
    size: Annotated[float, Query(description="The assembled set's side in mm.")] = 120,
    kerf: Annotated[float, Query(description="The beam's width in mm.")] = 0,
    tray: bool = False,
    pieces: PackSet = None,
) -> Response:
    """Gives a laser cutter's file for the set, with a frame for each figure in the body, if any."""
    options = {"size": size, "kerf": kerf, "tray": tray}
    content = await run(tasks.cut, file.data, file.name, pieces, kind, options)
    return _download(content, "image/svg+xml" if kind == "svg" else "image/vnd.dxf", f"set.{kind}")


@router.post("/api/site", openapi_extra=FILE_BODY, **_gives("application/zip"))
async def site(
    file: File,
    run: Work,
    built_in: Annotated[bool, Query(description="Keep the game's own figures too.")] = False,
) -> Response:
    """Gives the game with a pack or figures in it, as the static site of `tansmith export` in a ZIP file."""
    content = await run(tasks.site, file.data, file.name, built_in)
    return _download(content, "application/zip", "site.zip")
