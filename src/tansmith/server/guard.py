"""Refuses requests that another web site has led a browser to make."""

from __future__ import annotations

import ipaddress
import json
import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send


def refusal(reason: str, status: int) -> Response:
    return Response(json.dumps({"error": reason}), status, media_type="application/json")


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host == "localhost"


class Guard:
    """Host gives away a site that points its own name at this machine, and Origin one that posts here."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app, self._open = app, not is_loopback(host)
        machine = socket.gethostname().lower()
        self._names = {host.lower(), machine, f"{machine.partition('.')[0]}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        reason = None if scope["type"] == "lifespan" else self._objection(Headers(scope=scope))
        app = refusal(reason, 403) if reason else self._app
        await app(scope, receive, send)

    def _objection(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._is_ours(host):
            return "this server does not answer to that Host; use the address that `tansmith play` printed"
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            return "requests from the Origin of another site are refused"
        return None

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        if set(host) & set("@/?#\\"):
            return False
        # No site can take a bare address for its name, so on a network any of them will do.
        return is_loopback(name) or (self._open and (name in self._names or _address(name) is not None))


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
