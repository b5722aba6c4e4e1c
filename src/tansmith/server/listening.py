"""Opening a port, and serving on it."""

from __future__ import annotations

import errno
import os
import socket
from collections.abc import Mapping

import uvicorn

from tansmith.model.errors import TansmithError
from tansmith.server.application import create_app

# Browsers keep progress and packs by port, so the same one is used whenever it is free.
USUAL_PORT = 8264
_TRIES = 20


def listen(host: str, port: int | None) -> socket.socket:
    """A listening socket: on the port asked for, or else on the first free one from the usual port up."""
    for candidate in [port] if port is not None else [*range(USUAL_PORT, USUAL_PORT + _TRIES), 0]:
        try:
            listener = socket.create_server(
                (host, candidate), family=socket.AF_INET6 if ":" in host else socket.AF_INET
            )
            # Connections inherit this. Without it, each small file waits 40 ms for an acknowledgement.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
        except (OSError, TypeError) as error:
            number = getattr(error, "errno", None)
            if number != errno.EADDRINUSE:
                cause = os.strerror(number).lower() if number and number > 0 else "there is no such address"
                raise TansmithError(f"cannot listen on {host}, port {candidate}: {cause}") from None
    raise TansmithError(f"port {port} is taken; choose another with --port, or leave that out")


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def server_for(files: Mapping[str, bytes], host: str) -> uvicorn.Server:
    """Its `run([listener])` serves until Ctrl-C."""
    return uvicorn.Server(
        uvicorn.Config(create_app(files, host), log_level="error", timeout_graceful_shutdown=1)
    )
