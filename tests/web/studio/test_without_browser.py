import io
import json
import subprocess
import zipfile
from pathlib import Path
from shutil import which

from shapes import BOXED, same_arrangement
from web.browser import ROOT, need
from web.studio.teacher import SAMPLE

from tansmith.files.json.pack import decode_pack
from tansmith.files.shipped import built_in_packs
from tansmith.model.arrangement import pieces_json
from tansmith.packs.entries import complete_pack
from tansmith.server import tasks

THROUGH_LINKS = """
import { readFileSync } from "node:fs";
import { figureIn, fragmentOf } from "./src/tansmith/web/studio/link.js";
import { packText } from "./src/tansmith/web/studio/pack-file.js";
const figures = process.argv.slice(1).flatMap((path) => JSON.parse(readFileSync(path)).figures);
console.log(packText({ name: "", figures: figures.map(fragmentOf).map(figureIn) }));
"""


def node(*arguments):
    program = need(which("node"), "needs Node.js 20 or later")
    done = subprocess.run([program, *arguments], capture_output=True, cwd=ROOT, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_links_and_saved_packs():
    node("--test", *Path(__file__).parent.glob("*.test.js"))


def test_the_solver_finds_every_answer_in_a_figure_that_went_through_a_link():
    files = sorted((ROOT / "src" / "tansmith" / "data" / "packs").glob("[0-9]-*.json"))
    linked = complete_pack(decode_pack(node("--input-type=module", "-e", THROUGH_LINKS, *files)))
    expected = [(entry.name, entry.grade.answers) for pack in built_in_packs() for entry in pack]
    assert [(entry.name, entry.grade.answers) for entry in linked] == expected


def test_pieces_sent_to_be_packed_stay_the_first_answer():
    for turn in (0, 90, 180):
        given = BOXED.moved(turn=turn)
        left, top, _, _ = given.figure().bounds
        given = given.moved(shift=(-left, -top))
        (entry,) = decode_pack(tasks.pack((json.dumps({"pieces": pieces_json(given)}).encode(), "a")))
        assert same_arrangement(entry.answers[0], given.moved(scale=1 / given.figure().unit), 1e-4)


def test_a_site_holds_the_pack_and_knows_that_it_has_no_server():
    for built_in, packs in ((False, 1), (True, 11)):
        site = zipfile.ZipFile(io.BytesIO(tasks.site((SAMPLE.read_bytes(), "a"), built_in).content))
        assert len(json.loads(site.read("packs/index.json"))["packs"]) == packs
        assert b"SERVED = false" in site.read("studio/host.js")


def test_a_figure_of_a_set_of_ones_own_is_packed_lightly():
    dominoes = json.dumps({"pieces": [{"name": "domino", "corners": [[0, 0], [2, 0], [2, 1], [0, 1]]}] * 15})
    floor = (b"0,0 6,0 6,5 0,5", "floor")
    (whole,), (light,) = (decode_pack(tasks.pack(floor, dominoes, light, None)) for light in (False, True))
    assert whole.grade.answers == 1183  # by Kasteleyn's formula
    assert (len(light.answers), light.grade) == (8, None)
