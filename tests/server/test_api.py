import asyncio
import io
import json
import mimetypes
import os
import signal
import socket
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import chores
import httpx
import psutil
import pypdfium2
import pytest
from checking.tables import photo_of_cat
from fastapi.testclient import TestClient
from pictures.worksheets import laid, worksheet
from PIL import Image, ImageDraw
from shapes import BOXED

from tansmith import Result, TansmithError, make_pack, read, read_set, write
from tansmith.files.json.pack import decode_pack, encode_pack
from tansmith.model.arrangement import pieces_json
from tansmith.packs.gathering import gather
from tansmith.server import tasks
from tansmith.server.application import create_app
from tansmith.server.listening import listen, server_for
from tansmith.server.site import site_files
from tansmith.server.workers import Workers

SQUARE = b"0,0 4,0 4,4 0,4"
HARD = b"0,0 10,0 10,6.0005 0,6.0005"  # just off the pentominoes' grid, where counting takes far longer
FILES = {"index.html": b"<p>game", "main.js": b"export {}"}


def client_of(base="http://127.0.0.1:8264", **options):
    return TestClient(create_app(FILES, **options), base_url=base)


@pytest.fixture(scope="module")
def client():
    with client_of() as client:
        yield client


def test_remarks_are_in_the_language_of_the_header_and_not_of_what_is_made(client):
    def post(route, content, code=None):
        return client.post(
            f"/api/{route}", content=content, headers={"Tansmith-Language": code} if code else {}
        )

    refusals = [post("book?lang=zh&paper=9000x200", SQUARE, code).json()["error"] for code in ("de", None)]
    assert refusals == [
        "jede Seite des Papiers muss 100 bis 1.200 mm lang sein, nicht 9000 × 200",
        "each side of the paper must be from 100 to 1,200 mm, not 9000 × 200",
    ]
    assert post("solve?name=a.txt", b" ", "es-MX").json()["error"] == "a.txt: el archivo está vacío"
    (thin,) = post("solve?exact=true", b"0,0 40,0 0,1", "zh").json()["results"]
    assert (thin["status"], thin["reason"]) == ("impossible", "板块无法填满 (40, 0) 处 1.432° 的角")
    assert post("pack", SQUARE, "fr").content == post("pack", SQUARE).content
    assert "no language has the code 'xx'" in post("solve", SQUARE, "xx").json()["error"]


def test_solve_grade_and_explain(client):
    (solved,) = client.post("/api/solve?all=true&name=box.txt", content=SQUARE).json()["results"]
    assert (solved["name"], solved["count"], solved["outline"]["type"]) == ("box", 8, "Polygon")
    assert client.post("/api/grade", content=SQUARE).json()["results"][0]["distinct"] == 1
    assert len(client.post("/api/explain", content=SQUARE).json()["results"][0]["steps"]) == 7


def test_a_pdf_is_solved_by_the_page(client):
    pdf = worksheet("Year 4", [laid("cat", 50, 90)], "")
    cover = client.post("/api/solve?pages=1", content=pdf).json()
    assert cover == {"results": [], "pages": 3, "empty_pages": [1]}
    rest = client.post("/api/solve?pages=2-3,4", content=pdf).json()
    assert [(line["status"], line.get("page")) for line in rest["results"]] == [
        ("fitted", 2),
        ("error", None),
    ]
    assert rest["empty_pages"] == [3]


def test_a_photo_is_checked_against_a_named_or_a_typed_figure(client):
    photo = photo_of_cat()
    named = client.post("/api/check?figure=cat", content=photo).json()
    assert (named["ok"], named["picture"][:15]) == (True, "data:image/jpeg")
    assert not client.post("/api/check", params={"figure": SQUARE.decode()}, content=photo).json()["ok"]


def test_a_picture_in_a_form(client):
    picture, file = Image.new("L", (300, 300), 255), io.BytesIO()
    ImageDraw.Draw(picture).polygon([(30, 30), (270, 30), (270, 270)], fill=0)
    picture.save(file, "PNG")
    reply = client.post("/api/solve?all=true", files={"file": ("roof.png", file.getvalue())})
    (solved,) = reply.json()["results"]
    assert (solved["name"], solved["count"]) == ("roof", 12)
    assert solved["backdrop"]["url"].startswith("data:image/jpeg")


def test_imagine(client):
    (swan,) = client.post("/api/imagine", json={"word": "Swan", "count": 1}).json()["figures"]
    assert (swan["name"], swan["id"]) == ("Swan", read("swan")[0].id)
    refused = client.post("/api/imagine", json={"word": "girraffe"})
    assert refused.is_client_error
    assert "try giraffe" in refused.json()["error"]


def test_generate_evolve_and_imitate(client):
    def ids(path, **body):
        return [figure["id"] for figure in client.post(path, **body).json()["figures"]]

    options = {"count": 5, "seed": 3, "where": "corners<=14"}
    assert len(set(ids("/api/generate", json=options))) == 5
    assert ids("/api/generate", json=options) == ids("/api/generate", json=options)
    assert len(ids("/api/evolve", json={"count": 3, "parents": [pieces_json(BOXED)]})) == 3
    assert ids("/api/imitate?timeout=0.3&count=1", content=b"0,0 5,0 4,3 1,3")


def test_a_pack_becomes_a_book_and_a_cut_file(client):
    pack = client.post("/api/pack", params={"name": "=1+1 \U0010fffd"}, content=SQUARE).content
    assert decode_pack(pack)[0].grade.answers == 8
    book = client.post("/api/book?paper=letter&size=80", content=pack)
    assert "=1+1" in pypdfium2.PdfDocument(book.content)[3].get_textpage().get_text_bounded()
    assert "U+10FFFD" in json.loads(book.headers["Tansmith-Warnings"])[0]
    assert client.post("/api/cut").text.count("<path") == 6
    assert client.post("/api/cut", content=pack).text.count("<path") == 10


def test_a_pack_brings_its_own_set(client):
    pieces = read_set("t-puzzle")
    pack = encode_pack(make_pack([pieces.box], pieces=pieces))
    for route in ("solve", "grade", "explain"):
        assert client.post(f"/api/{route}", content=pack).json()["results"][0]["status"] == "exact"
    assert "made for the set 't-puzzle'" in client.post("/api/book?set=regulus", content=pack).json()["error"]


def test_a_figure_with_too_many_answers_to_count_is_still_printed_and_framed(monkeypatch):
    monkeypatch.setattr("tansmith.packs.entries.survey", lambda *_, **__: Result(name="", status="unknown"))
    assert len(pypdfium2.PdfDocument(tasks.book((SQUARE, "box")).content)) == 6
    assert b"box</title>" in tasks.cut((SQUARE, "box")).content


def test_a_frame_has_its_name_in_the_language_that_is_asked_for():
    pack = encode_pack(gather(["cat"])), "pack"
    assert b"<title>the frame of gato</title>" in tasks.cut(pack, size=80, lang="es").content


def test_several_sheets_are_shown_and_then_come_in_a_zip_file():
    options = {"bed": "150x160", "tray": True}
    preview = json.loads(tasks.cut((SQUARE, "box"), preview=True, **options))
    names = zipfile.ZipFile(io.BytesIO(tasks.cut((SQUARE, "box"), "dxf", **options).content)).namelist()
    assert (preview["count"], preview["sheets"][0]["width"]) == (5, 150)
    assert names == [f"set-{k}.dxf" for k in range(1, 6)]


def test_names_past_those_that_the_warnings_list_are_counted(client):
    lines = (json.dumps({"name": f"\U0010fffd {n}", "pieces": pieces_json(BOXED)}) for n in range(8))
    reply = client.post("/api/book", content="\n".join(lines))
    *listed, rest = json.loads(reply.headers["Tansmith-Warnings"])
    assert len(listed) == 5
    assert "3 more" in rest


@pytest.mark.parametrize("task", [tasks.solve, tasks.imitate, tasks.pack, tasks.book, tasks.cut, tasks.site])
@pytest.mark.parametrize(
    "text",
    [
        "POLYGON((0 0, 1 1))\n" * 1001,
        '{"type": "Polygon", "coordinates": [[[0, 0]]]}\n' * 1001,
        json.dumps({"format": "tansmith-pack", "version": 1, "figures": [{}] * 1001}),
        "\ufeff" + json.dumps({"format": "tansmith-pack", "version": 1, "figures": [{}] * 1001}),
        "name,x,y\n" + "".join(f"f{k},0,0\n" * 3 for k in range(1001)) + '"' + "x" * 200_000,
        "x1,y1,x2,y2\n" + "0,0,0,0\n" * 1001 + '"' + "x" * 200_000,
        "figure a\nsquare\n" * 1002 + "no such piece",
    ],
    ids=["wkt", "lines", "pack", "pack with a BOM", "table", "wide table", "recipes"],
)
def test_too_many_figures_are_refused_before_any_is_read(task, text):
    # Each figure is bad, or else the file's end is, so reading on would give another message.
    with pytest.raises(TansmithError, match="more figures than the limit of 1,000 "):
        task((text.encode(), "many"))


def test_the_limit_of_figures_holds_for_a_drawing(monkeypatch, tmp_path):
    monkeypatch.setattr(tasks, "MOST_FIGURES", 1)
    write(tmp_path / "two.svg", [BOXED, BOXED])
    with pytest.raises(TansmithError, match="more figures than the limit of 1 "):
        tasks.grade(((tmp_path / "two.svg").read_bytes(), "two"))


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/api/solve", {"content": b""}, 400, "empty"),
        ("/api/solve", {"content": b"\x89PNG\r\n\x1a\n\0\0"}, 400, "figure: "),
        ("/api/solve?set=/etc/passwd", {"content": SQUARE}, 400, "no built-in set"),
        ("/api/solve?timeout=99", {"content": SQUARE}, 400, "timeout: "),
        ("/api/solve", {"content": b"x", "headers": {"Content-Length": "100000001"}}, 413, "100 MB"),
        ("/api/generate", {"content": iter([b" " * 600_000] * 2)}, 413, "1 MB"),
        ("/api/generate", {"json": {"count": 101}}, 400, "count: "),
        ("/api/generate", {"json": {"where": "legs=4"}}, 400, "legs"),
        ("/api/book", {"content": b'{"format": "tansmith-pack", "version": 1, "figur'}, 400, "short"),
        ("/api/book", {"content": b"0,0 9,0 9,1"}, 422, "has no answer"),
        ("/api/pack", {"content": b"0,0 9,0 9,1"}, 422, "cannot go in"),
        ("/api/generate", {"data": {"count": 2}}, 400, "Content-Type: application/json"),
    ],
)
def test_a_bad_request_gets_one_clear_line(client, path, body, status, cause):
    reply = client.post(path, **body)
    assert reply.status_code == status
    assert cause in reply.json()["error"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8264", "Origin": "http://localhost:8264"}, 200),
        ({"Host": "[::1]:8264"}, 200),
        ({"Host": "elsewhere.example"}, 403),
        ({"Host": "localhost.elsewhere.example"}, 403),
        ({"Host": "192.0.2.1"}, 403),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "http://127.0.0.1:9"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_foreign_hosts_and_origins_are_refused(client, headers, status):
    assert client.get("/", headers=headers).status_code == status
    assert client.post("/api/grade", content=SQUARE, headers=headers).status_code == status


def test_on_a_network_addresses_are_welcome_but_foreign_names_are_not():
    client = client_of(host="0.0.0.0")
    assert client.get("/", headers={"Host": "192.0.2.1:8264"}).status_code == 200
    assert client.get("/", headers={"Host": "elsewhere.example"}).status_code == 403


def test_files_and_the_openapi_page(client):
    script = client.get("/main.js")
    assert (script.text, script.headers["content-type"][:15]) == ("export {}", "text/javascript")
    assert client.get("/main.js", headers={"If-None-Match": script.headers["etag"]}).status_code == 304
    assert client.get("/%2e%2e/pyproject.toml").status_code == 404
    page = client.get("/docs").text
    assert all(f"POST {path}" in page for path in client.get("/openapi.json").json()["paths"])
    assert "<script" not in page


def test_a_hard_figure_is_cut_off_and_holds_nothing_up():
    with client_of(seconds=4) as client, ThreadPoolExecutor(1) as pool:
        hard = pool.submit(client.post, "/api/solve?set=pentominoes&all=true", content=HARD)
        assert client.get("/").text == "<p>game"
        assert not hard.done()
        assert (hard.result().status_code, hard.result().json()["error"][:12]) == (504, "time ran out")
        assert client.post("/api/solve", content=SQUARE).status_code == 200


def test_the_type_of_a_file_is_not_the_system_s_guess(monkeypatch):
    mimetypes.init()
    known = {".svg": "image/svg+xml", ".html": "text/html", ".json": "application/json"}
    for suffix in known:
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    files = site_files()
    client = TestClient(create_app(files), base_url="http://127.0.0.1")
    examples = {os.path.splitext(path)[1]: path for path in files}  # noqa: PTH122
    kinds = {s: client.get(f"/{path}").headers["content-type"].split(";")[0] for s, path in examples.items()}
    assert known.items() <= kinds.items()
    assert "application/octet-stream" not in kinds.values()


def test_abandoned_requests_give_up_their_workers_and_their_turns(tmp_path, monkeypatch):
    monkeypatch.setattr("tansmith.server.workers.cores", lambda: 0)  # so two workers
    run = Workers.run
    wait = partial(chores.sign_in_and_wait, tmp_path)
    monkeypatch.setattr(Workers, "run", lambda self, _call, gone: run(self, wait, gone))

    def until(condition):
        deadline = time.monotonic() + 30  # half of what the chore takes
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)

    server = server_for(FILES, "127.0.0.1")
    with listen("127.0.0.1", 0) as listener, ThreadPoolExecutor(1) as thread:
        thread.submit(server.run, [listener])
        try:
            clients = [socket.create_connection(listener.getsockname()) for _ in range(4)]
            for one in clients:
                one.sendall(b"POST /api/solve HTTP/1.1\r\nHost: localhost\r\nContent-Length: 0\r\n\r\n")
            until(lambda: len(list(tmp_path.iterdir())) == 2)
            for one in reversed(clients):
                one.close()
            until(lambda: not any(psutil.pid_exists(int(path.name)) for path in tmp_path.iterdir()))
            monkeypatch.setattr(Workers, "run", run)
            url = f"http://127.0.0.1:{listener.getsockname()[1]}/api/solve"
            assert httpx.post(url, content=SQUARE, timeout=30, trust_env=False).status_code == 200
        finally:
            server.should_exit = True


def test_a_dead_worker_is_replaced_unless_the_work_itself_kills_it():
    async def scene(workers):
        def run(item):
            return workers.run(partial(chores.echo, item), asyncio.Event().wait())

        _, pid = await run(1)
        os.kill(pid, signal.SIGKILL)
        assert (await run(2))[0] == 2
        with pytest.raises(TansmithError, match="a worker process died"):
            await run("die")

    workers = Workers()
    try:
        asyncio.run(scene(workers))
    finally:
        workers.stop()


def test_a_taken_port_gets_another_or_a_message(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(TansmithError, match=f"port {port} is taken"):
            listen("127.0.0.1", port)
        monkeypatch.setattr("tansmith.server.listening.USUAL_PORT", port)
        with listen("127.0.0.1", None) as other:
            assert other.getsockname()[1] != port
