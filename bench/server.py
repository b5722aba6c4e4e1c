"""The game's page while twenty clients solve pictures on loopback, beside the same page on an idle server."""

from __future__ import annotations

import json
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from PIL import Image

import tansmith
from bench.harness import TANSMITH, report
from tansmith.files.shipped import built_in_packs
from tansmith.server.site import site_files

CLIENTS, EACH = 20, 15
_CONNECTIONS = 6  # as a browser keeps to one server


def main(arguments: list[str]) -> None:
    pictures = _pictures()
    command = [*TANSMITH, "play", "--no-browser", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            _measure(urlsplit(json.loads(server.stdout.readline())["url"]).netloc, pictures)
        finally:
            server.terminate()


def _pictures() -> list[bytes]:
    """The built-in figures as 400 px JPEGs, which have to be traced and fitted."""
    pictures = []
    with tempfile.TemporaryDirectory() as folder:
        png, jpeg = Path(folder) / "figure.png", Path(folder) / "figure.jpg"
        for entry in (entry for pack in built_in_packs() for entry in pack):
            tansmith.write(png, entry.figure, size=400, captions=False)
            Image.open(png).convert("RGB").save(jpeg)
            pictures.append(jpeg.read_bytes())
    return pictures


def _measure(address: str, pictures: list[bytes]) -> None:
    paths = [
        path for path in site_files() if path.endswith((".html", ".js", ".css")) and "studio" not in path
    ]

    def fetch(some: list[str]) -> None:
        connection = HTTPConnection(address, timeout=60)
        for path in some:
            connection.request("GET", f"/{path}", headers={"Accept-Encoding": "gzip"})
            reply = connection.getresponse()
            if not reply.read() or reply.status != 200:
                raise RuntimeError(f"{path} gave {reply.status}")

    def load_page() -> float:
        start = time.perf_counter()
        with ThreadPoolExecutor(_CONNECTIONS) as pool:
            list(pool.map(fetch, [paths[i::_CONNECTIONS] for i in range(_CONNECTIONS)]))
        return time.perf_counter() - start

    def errors_of(client: int) -> int:
        connection, errors = HTTPConnection(address, timeout=120), 0
        for turn in range(EACH):
            connection.request(
                "POST", "/api/solve?all=true", pictures[(client * EACH + turn) % len(pictures)]
            )
            reply = connection.getresponse()
            body = json.load(reply)
            errors += reply.status != 200 or not body["results"][0]["answers"]
        return errors

    idle = statistics.median(load_page() for _ in range(9))
    report(f"baseline: the page and its {len(paths) - 1} scripts and styles, idle", f"{idle * 1e3:.0f} ms")
    start, loads = time.perf_counter(), []
    with ThreadPoolExecutor(CLIENTS) as pool:
        clients = [pool.submit(errors_of, client) for client in range(CLIENTS)]
        while not all(client.done() for client in clients):
            loads.append(load_page())
            time.sleep(0.2)
    errors, rate = sum(client.result() for client in clients), CLIENTS * EACH / (time.perf_counter() - start)
    what = f"{CLIENTS} clients, {CLIENTS * EACH} pictures, {rate:.0f} a second"
    report(what, f"{errors} errors", "none", not errors)
    measured = f"{statistics.median(loads) * 1e3:.0f} ms, worst {max(loads) * 1e3:.0f} ms"
    report(f"the same page meanwhile, {len(loads)} loads", measured, "under 200 ms", max(loads) < 0.2)


if __name__ == "__main__":
    main(sys.argv[1:])
