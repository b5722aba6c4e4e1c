"""`export` and `play`."""

import json
import signal
import subprocess
import sys
from dataclasses import replace
from urllib.request import urlopen

import pytest
from shapes import BOXED
from web.browser import ROOT, hosted
from web.playing import button, places, win_by_hints

from tansmith.files.json.pack import write_pack
from tansmith.files.sets.set_file import set_json
from tansmith.files.shipped import built_in_packs
from tansmith.model.sets import PieceSet
from tansmith.packs.entries import make_pack
from tansmith.server.site import site_files

SAMPLE = ROOT / "tests" / "packs" / "version-1.json"


def index_of(files):
    return json.loads(files["packs/index.json"])


def test_the_exported_site_plays_offline_under_a_sub_path(run, visit, tmp_path):
    assert run("export", tmp_path / "school" / "year 4").status == 0
    with hosted(tmp_path) as url:
        page = visit(f"{url}school/year 4/", service_workers="allow")
        page.wait_for_function("navigator.serviceWorker.controller")
    page.context.set_offline(True)
    page.reload()
    win_by_hints(page)
    button(page, "Figures").click()
    page.locator(".tile").nth(59).click()
    win_by_hints(page)
    page = visit(f"{url}school/year 4/index.html#today", beside=page)
    button(page, "How to play").click()
    page.get_by_text("Large triangles first").wait_for()


def test_progress_survives_a_pack_that_is_rebuilt_and_names_stay_text(run, visit, tmp_path):
    name = "<img src=x onerror=alert(1)>"
    box, other = replace(BOXED, name=name), built_in_packs()[0][0].answers[0]

    def export(*figures):
        write_pack(make_pack(figures, name=name), tmp_path / "own.json")
        assert run("export", tmp_path / "site", tmp_path / "own.json", "--no-built-in").status == 0

    export(box, other)
    with hosted(tmp_path / "site") as url:
        page = visit(url)
        assert page.get_by_role("heading").inner_text() == name
        win_by_hints(page)
        page.close()
        export(other, replace(box.moved(turn=30), name="renamed"))
        page = visit(f"{url}#figures", beside=page)
        assert page.get_by_role("heading", level=2).inner_text() == name
        page.get_by_role("link", name="Renamed").filter(has_text="finished").click()
        page.wait_for_selector(".board")
        assert places(page) == ["tray"] * 7
    assert len(list((tmp_path / "site" / "packs").iterdir())) == 3  # the index, the sets and one of figures


def test_own_packs_come_first_and_are_completed(run, tmp_path):
    assert run("export", tmp_path, SAMPLE, SAMPLE, "--json").lines[0]["folder"] == str(tmp_path)
    index = json.loads((tmp_path / "packs" / "index.json").read_bytes())
    assert [pack["own"] for pack in index["packs"]] == [True] * 2 + [False] * 10
    slugs = [figure["slug"] for pack in index["packs"] for figure in pack["figures"]]
    assert len(set(slugs)) == 66 + 36 + 20
    figures = json.loads((tmp_path / index["packs"][0]["figures"][0]["file"]).read_bytes())["figures"]
    assert all(figure["reasons"] for figure in figures)


def test_the_site_is_the_same_each_time():
    assert site_files() == site_files()
    assert index_of(site_files())["daily"]["count"] == 366


def test_figures_of_another_set_are_exported_with_it_and_very_many_answers_are_left_out(run, tmp_path):
    dominoes = PieceSet.from_polygons([("domino", [(0, 0), (2, 0), (2, 1), (0, 1)])] * 15, name="dominoes")
    (tmp_path / "set.json").write_text(set_json(dominoes))
    (tmp_path / "floor.txt").write_text("0,0 6,0 6,5 0,5")  # 1,183 answers, by Kasteleyn's formula
    folder = tmp_path / "site"
    done = run("export", folder, tmp_path / "floor.txt", "--set", tmp_path / "set.json", "--no-built-in")
    assert done.status == 0
    (shelf,) = json.loads((folder / "packs" / "index.json").read_bytes())["packs"]
    assert (shelf["set"]["name"], len(shelf["set"]["pieces"])) == ("dominoes", 15)
    (figure,) = json.loads((folder / shelf["figures"][0]["file"]).read_bytes())["figures"]
    assert (len(figure["answers"]), "grade" in figure) == (8, False)


@pytest.mark.parametrize("taken", ["site/index.html", "site"])
def test_export_spares_what_is_not_its_own(run, tmp_path, taken):
    (tmp_path / taken).parent.mkdir(exist_ok=True)
    (tmp_path / taken).write_text("mine")
    assert run("export", tmp_path / "site").status == 2
    assert (tmp_path / taken).read_text() == "mine"


def test_play_serves_the_game_until_ctrl_c():
    command = [sys.executable, "-m", "tansmith", "play", SAMPLE, "--port", "0", "--no-browser", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
        try:
            url = json.loads(server.stdout.readline())["url"]
            with urlopen(f"{url}packs/index.json") as reply:
                assert json.load(reply)["packs"][0]["name"] == "Sample"
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.wait(30), server.stderr.read()) == (0, b"")
