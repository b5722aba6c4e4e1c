"""Serves each task as a route of the JSON API, with the task's own arguments as its options."""

import inspect
import json
from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from tansmith.server import options, tasks
from tansmith.server.uploads import FILE_BODY
from tansmith.words import ENGLISH, remarking_in

OPTIONS_AT = ("/api/generate", "/api/evolve", "/api/imagine")  # every other route takes a file
# The system's table is never asked: on Windows it is the registry, where any program may have changed it.
KINDS = {
    "": "text/plain",
    ".3mf": "model/3mf",
    ".css": "text/css",
    ".dxf": "image/vnd.dxf",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".pdf": "application/pdf",
    ".png": "image/png",
    ".stl": "model/stl",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
    ".zip": "application/zip",
}


class Problem(BaseModel):
    error: str = Field(description="One line that names the cause.")


router = APIRouter(responses={"4XX": {"model": Problem}, "5XX": {"model": Problem}})


def kind_of(name: str) -> str:
    return KINDS.get(PurePosixPath(name).suffix, "application/octet-stream")


def _serve(task: Callable[..., bytes | tasks.Download], *suffixes: str) -> None:
    """`suffixes` are those of the files that it gives, if it does not give JSON."""

    async def route(request: Request, **given: Any) -> Response:
        code = request.headers.get("Tansmith-Language", ENGLISH)
        call = partial(tasks.for_reader_of, code, partial(task, **given))
        with remarking_in(code):
            # The body has been read, so all that is left to receive is that the client has gone.
            reply = await request.app.state.workers.run(call, request.receive())
        if isinstance(reply, bytes):
            return Response(reply, media_type=KINDS[".json"])
        headers = {"Content-Disposition": f'attachment; filename="{reply.name}"'}
        if reply.warnings is not None:
            headers["Tansmith-Warnings"] = json.dumps(reply.warnings)
        return Response(reply.content, 200, headers, kind_of(reply.name))

    own = inspect.signature(task, eval_str=True, locals={"options": options}).parameters.values()
    vars(route)["__signature__"] = inspect.Signature([inspect.signature(route).parameters["request"], *own])
    path, more = f"/api/{task.__name__}", dict[str, Any]()
    if suffixes:
        more = {"response_class": Response, "responses": {200: {"content": {KINDS[s]: {} for s in suffixes}}}}
    body = None if path in OPTIONS_AT else FILE_BODY
    router.post(path, name=task.__name__, description=inspect.getdoc(task), openapi_extra=body, **more)(route)


_serve(tasks.check)
for task in tasks.solve, tasks.grade, tasks.explain, tasks.generate, tasks.evolve, tasks.imitate, tasks.pack:
    _serve(task)
_serve(tasks.duplicates)
_serve(tasks.pieces)
_serve(tasks.imagine)
_serve(tasks.book, ".pdf")
_serve(tasks.worksheet, ".pdf")
_serve(tasks.cut, ".svg", ".dxf", ".stl", ".3mf", ".zip", ".json")
_serve(tasks.site, ".zip")
_serve(tasks.folder, ".zip")


@router.get("/studio/host.js", include_in_schema=False)
async def host() -> Response:
    """Tells the game that it has a server. In an exported site, the file of this name says it has none."""
    return Response("export const SERVED = true;\n", 200, {"Cache-Control": "no-cache"}, "text/javascript")
