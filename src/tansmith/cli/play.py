from __future__ import annotations

from contextlib import suppress
from typing import Annotated

import typer

from tansmith.cli._options import Json, PackSet
from tansmith.cli._output import print_json, say
from tansmith.cli._site import BuiltIn, Packs, site_of


def command(
    packs: Packs = None,
    built_in: BuiltIn = True,
    piece_set: PackSet = None,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen; 0.0.0.0 lets other devices in.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, metavar="N", help="[default: 8264, or the next that is free]"),
    ] = None,
    browser: Annotated[bool, typer.Option("--browser/--no-browser", help="Whether to open the game.")] = True,
    as_json: Json = False,
) -> None:
    """Play the game in your browser."""
    import threading
    import webbrowser

    from tansmith.server.listening import address_of, listen, server_for

    server = server_for(site_of(packs, built_in, piece_set), host)
    with listen(host, port) as listener:
        url = address_of(listener)
        if as_json:
            print_json({"url": url})
        else:
            say(f"The game is at {url} (Ctrl-C stops it)")
        if browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.run([listener])
