"""The main jobs, in each browser that BROWSERS names: Chromium, unless `make browsers` names the others."""

import os

import pypdfium2
import pytest
from web.browser import DESKTOP, chromium, served  # noqa: F401 (fixtures)
from web.browsers import windows
from web.playing import NAMES, plan_in
from web.studio.teacher import photo_of

from tansmith.files.json.pack import decode_pack
from tansmith.files.shipped import built_in_packs

SET = "return document.querySelectorAll('[data-at=set]').length === given"


@pytest.fixture(scope="module", params=os.environ.get("BROWSERS", "chromium").split())
def window(request, tmp_path_factory):
    if request.param == "chromium":
        with request.getfixturevalue("chromium").new_context(**DESKTOP, reduced_motion="reduce") as context:
            yield windows.PlaywrightWindow(context.new_page())
    else:
        with getattr(windows, request.param)(tmp_path_factory.mktemp(request.param)) as window:
            yield window


def test_winning_by_dragging_with_a_reload_half_way(window, served):  # noqa: F811
    entry = built_in_packs()[0][0]
    window.open(f"{served}#play/{entry.figure.id}")
    for index in range(7):
        if index == 4:
            window.reload()
            window.until(SET, 4)
        window.press(NAMES[index])
        box = window.run("return document.querySelector('.silhouette').getBoundingClientRect().toJSON()")
        flip, turns, x, y = list(plan_in(box, entry))[index]
        window.type("f" * flip + "e" * turns)
        window.drag(window.middle_of(NAMES[index]), (x + 3, y - 2))
        window.until(SET, index + 1)
    window.shows("Well made!")
    window.press("Figures")
    window.shows("finished with a star")
    window.check()


def test_hints_finish_a_figure_and_are_remembered(window, served):  # noqa: F811
    window.open(f"{served}#play/cat")
    window.press("Hint")
    window.until(SET, 1)
    window.reload()
    window.type("z")
    window.until(SET, 0)
    window.type("h" * 7)
    window.shows("Finish without help to earn a star")
    window.check()


def test_solving_a_picture_collecting_it_and_downloading(window, served, tmp_path):  # noqa: F811
    photo, answers = photo_of("cat")
    (tmp_path / "photo.jpg").write_bytes(photo)
    window.open(f"{served}#studio/solve")
    window.press("Choose a file")
    window.upload(tmp_path / "photo.jpg")
    window.until(
        "return document.querySelector('.grade')?.textContent.startsWith(given)", f"{answers} answer"
    )
    window.press("Add to a pack")
    window.until("return document.activeElement.closest('dialog') !== null")
    window.run("document.querySelector('dialog input').select()")
    window.type("Tabby")
    window.press("Add")
    window.shows("now has 1 figure")
    window.open(f"{served}#studio/collect")
    (entry,) = decode_pack(window.download("Pack file"))
    assert (entry.name, entry.grade.answers) == ("Tabby", answers)
    window.press("Book")
    book = pypdfium2.PdfDocument(window.download("Download the book"))
    assert "Tabby" in "".join(page.get_textpage().get_text_range() for page in book)
    window.check()
