"""The body of a request, within the limit for a file."""

from __future__ import annotations

import re
from pathlib import PurePosixPath
from typing import Annotated

from fastapi import Query, Request
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tansmith.model.errors import InputError
from tansmith.model.limits import MOST_FILE_BYTES

FILE_BODY = {
    "requestBody": {
        "required": True,
        "description": "The file itself, of any kind that `tansmith solve` reads; or a form with one file.",
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


async def upload(
    request: Request,
    name: Annotated[str, Query(max_length=300, description="The file's name, for unnamed figures.")] = "",
) -> tuple[bytes, str]:
    data, kind = await request.body(), request.headers.get("content-type", "")
    if boundary := re.match(r'multipart/form-data.*boundary="?([^";]+)', kind, re.I):
        for part in data.split(b"\r\n--" + boundary[1].encode("latin-1"), 20):
            head, _, content = part.partition(b"\r\n\r\n")
            if named := re.search(rb'filename="([^"]{0,300})', head):
                return content, name or PurePosixPath(named[1].decode(errors="replace")).name
        raise InputError("the form holds no file")
    return data, name or "figure"


class SizeLimit:
    """Refuses a body as soon as it is known to be too large. Options in JSON have a far lower limit."""

    def __init__(self, app: ASGIApp, options_at: tuple[str, ...]) -> None:
        self._app, self._options_at = app, options_at

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        most = 1_000_000 if scope.get("path") in self._options_at else MOST_FILE_BYTES
        declared = Headers(scope=scope).get("content-length", "") if scope["type"] == "http" else ""
        seen = 0

        def check(size: int) -> None:
            if size > most:
                raise HTTPException(413, f"the upload is larger than the limit of {most // 1_000_000} MB")

        async def counted() -> Message:
            nonlocal seen
            check(int(declared) if declared.isdecimal() else 0)
            message = await receive()
            seen += len(message.get("body", b""))
            check(seen)
            return message

        await self._app(scope, counted, send)
