"""Explanations, grades and the library in other languages, and the reasons that packs store."""

import json
import re
import shutil
import subprocess
from dataclasses import replace
from functools import partial
from itertools import pairwise

import pytest
from shapes import BOXED

from tansmith.files import library
from tansmith.files.shipped import built_in_named, shown_name
from tansmith.grading.evidence import evidence_for, moves_of
from tansmith.grading.gap import Gap
from tansmith.grading.spots import survey
from tansmith.jobs.clock import Clock
from tansmith.jobs.pools import local_pool
from tansmith.model.sets import as_set
from tansmith.packs.entries import make_pack
from tansmith.words import _, in_this_language, languages, named, speaking
from tansmith.words.extraction import PACKAGE
from tansmith.words.pieces import piece_words
from tansmith.words.web import web_catalogue

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")


def test_an_explanation_changes_only_its_words(run):
    (english,), (german,) = (run("explain", "cat", "--json", "--lang", code).lines for code in ("en", "de"))
    assert (english["name"], german["name"]) == ("cat", "Katze")
    for one, other in zip(english["steps"], german["steps"], strict=True):
        assert one.pop("action").startswith("Put ")
        assert re.fullmatch(r"[A-Z][a-zM ]+ liegt (das|ein) .*", other.pop("action"))
        assert " the " not in other.pop("reason")
        del one["reason"]
        assert one == other


def test_a_grade_has_the_languages_own_decimal_mark(run):
    assert re.match(r"chat: [^,]+, difficulté \d,\d\n", run("grade", "chat", "--lang", "fr").out)


def test_the_language_goes_to_a_worker():
    with speaking("es"), local_pool(1) as pool:
        assert pool.submit(partial(in_this_language(_), "Answers"))() == "Soluciones"


@pytest.mark.parametrize(
    ("code", "word", "wanted"),
    [
        ("es", "GATOS", {"gato", "gato tumbado"}),
        ("es", "cat", {"gato"}),
        ("fr", "elephant", {"éléphant"}),
        ("de", "vogel", {"Eule"}),
        ("zh", "猫", {"猫", "走路的猫"}),
    ],
)
def test_the_library_is_searched_in_the_language(run, code, word, wanted):
    assert wanted <= {line["name"] for line in run("library", word, "--lang", code, "--json").lines}


def test_names_that_are_numbered_or_someones_own():
    cat = built_in_named("cat")[0].figure
    with speaking("es"):
        assert [named("figure", name) for name in ("pentagon 02", "Room 12", "7")] == [
            "pentágono 02",
            "Room 12",
            "7",
        ]
        assert (shown_name(cat), shown_name(replace(cat, name="dog"))) == ("gato", "dog")
        assert [piece_words("the", "wing"), piece_words("", "piece F")] == ["la pieza wing", "la pieza F"]


@pytest.mark.parametrize("code", languages()[1:])
def test_no_two_figures_of_the_library_share_a_name(code):
    with speaking(code):
        names = sorted(map(library.shown, library.listings()))
    assert [name for name, after in pairwise(names) if name == after] == []


def test_a_pack_is_the_same_in_whichever_language_it_is_made():
    with speaking("zh"):
        (chinese,) = make_pack([BOXED])
    assert chinese.reasons == make_pack([BOXED])[0].reasons != ()


def retold(code, reasons):
    web = (PACKAGE / "web").as_uri()
    script = f"""
        import {{ speak }} from "{web}/language.js";
        import {{ retold }} from "{web}/rules/names.js";
        speak({json.dumps(web_catalogue(code))});
        console.log(JSON.stringify({json.dumps(reasons)}.map(retold)));"""
    done = subprocess.run(
        ["node", "--input-type=module"], input=script.encode(), capture_output=True, check=True
    )
    return json.loads(done.stdout)


@needs_node
def test_the_game_retells_every_stored_reason():
    packs = [json.loads(path.read_bytes()) for path in PACKAGE.glob("data/*/*.json")]
    figures = [figure for pack in packs for figure in pack.get("figures", ())]
    stored = sorted({reason[2] for figure in figures for reason in figure.get("reasons", ())})
    *told, unknown = retold("zh", [*stored, "My own reason."])
    assert len(told) > 50
    assert ([text for text in told if re.search("[A-Za-z]", text)], unknown) == ([], "My own reason.")


@needs_node
def test_the_game_retells_a_reason_as_python_says_it():
    said, clock = {"en": [], "de": []}, Clock(None)
    for name in ("cat", "mouse", "swan", "rocket"):
        found = survey(built_in_named(name)[0].figure, as_set("tangram"), clock)
        gap = Gap.of(found.figure, found.piece_set, True, clock)
        moves = moves_of(found, gap)
        for code, texts in said.items():
            with speaking(code):
                texts += [one.text for one in evidence_for(gap, moves[: found.table.used], moves)]
    assert retold("de", said["en"]) == said["de"] != said["en"]
