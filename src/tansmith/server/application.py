"""The web application: the game's files, the API, and the guards in front of both."""

from __future__ import annotations

import gzip
import hashlib
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from functools import cache
from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from tansmith.model.errors import IllegalError, InputError, TansmithError, TimeLimitError
from tansmith.server.api import OPTIONS_AT, kind_of, router
from tansmith.server.api_page import api_page
from tansmith.server.guard import Guard, refusal
from tansmith.server.uploads import SizeLimit
from tansmith.server.workers import REQUEST_SECONDS, BusyError, Workers

_STATUSES = {InputError: 400, IllegalError: 422, TimeLimitError: 504, BusyError: 503}
_ABOUT = (
    "Solve, grade, generate and print tangrams. Whatever goes wrong is answered with an error status and "
    '{"error": "one line that names the cause"}.'
)


def create_app(
    files: Mapping[str, bytes], host: str = "127.0.0.1", seconds: float = REQUEST_SECONDS
) -> FastAPI:
    """Serves `files` by their paths. `host` is where it will listen, and `seconds` limits a request."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        app.state.workers = Workers(seconds)
        try:
            yield
        finally:
            app.state.workers.stop()

    app = FastAPI(
        title="Tansmith API",
        description=_ABOUT,
        version=version("tansmith"),
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
    )
    app.include_router(router)
    app.add_middleware(SizeLimit, options_at=OPTIONS_AT)
    app.add_middleware(Guard, host=host)
    for kind in (TansmithError, HTTPException, RequestValidationError, ClientDisconnect, Exception):
        app.add_exception_handler(kind, _refused)

    @app.get("/docs", include_in_schema=False)
    async def docs(request: Request) -> Response:
        return HTMLResponse(api_page(app.openapi(), str(request.base_url).rstrip("/")))

    @cache
    def packed(path: str) -> tuple[bytes, str]:
        return gzip.compress(files[path], 6), f'W/"{hashlib.sha256(files[path]).hexdigest()[:20]}"'

    @app.api_route("/{path:path}", methods=["GET", "HEAD"], include_in_schema=False)
    async def file(path: str, request: Request) -> Response:
        path = path or "index.html"
        if path not in files:
            raise HTTPException(
                404, "there is no such page; the API's routes take POST, and are listed at /docs"
            )
        zipped, tag = packed(path)
        headers = {"ETag": tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if request.headers.get("if-none-match") == tag:
            return Response(None, 304, headers)
        if "gzip" in request.headers.get("accept-encoding", ""):
            return Response(zipped, 200, headers | {"Content-Encoding": "gzip"}, kind_of(path))
        return Response(files[path], 200, headers, kind_of(path))

    return app


async def _refused(_request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return refusal(error.detail, error.status_code)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        place = ".".join(str(step) for step in first["loc"][1:])
        if not place:
            return refusal("the body must be a JSON object, sent as Content-Type: application/json", 400)
        return refusal(f"{'the body' if first['type'] == 'json_invalid' else place}: {first['msg']}", 400)
    if isinstance(error, TansmithError):
        return refusal(str(error), next((s for kind, s in _STATUSES.items() if isinstance(error, kind)), 500))
    return refusal("Tansmith itself failed; the terminal that runs it has the details", 500)
