"""The studio in real Chromium. Every test also fails on a console error or an outside request."""

import base64
import io
import json
import re
import zipfile

import pypdfium2
import pytest
from pictures.worksheets import laid, worksheet
from playwright.sync_api import expect
from web.browser import PHONE, hosted, serious_faults
from web.playing import win_by_mouse
from web.studio.teacher import (
    NAMES,
    SAMPLE,
    SCRIPT,
    SEND,
    add_to_pack,
    downloaded,
    fits_the_width,
    go,
    lay_square,
    link_of,
    names_in_pack,
    photo_of,
    press,
    stored,
    upload,
    with_sample,
)

import tansmith
from tansmith.files.json.pack import decode_pack


def test_a_worksheet_becomes_a_pack_and_its_cover_is_accounted_for(visit, served):
    page = visit(f"{served}#studio")
    pdf = worksheet("Year 4", [laid("cat", 50, 90), laid("swan", 200, 330)])
    upload(page, "Choose a file", "sheet.pdf", pdf)
    expect(page.get_by_text("sheet.pdf: no figure was found on page 1.")).to_be_visible()
    press(page, "Add all 2 to a pack")
    press(page, "Add")
    go(page, "Collect")
    assert names_in_pack(page) == ["sheet-p2-1", "sheet-p2-2"]


def test_from_a_photo_to_a_book_and_a_win_on_the_exported_site(visit, served, tmp_path):
    photo, answers = photo_of("cat")
    page = visit(f"{served}#studio")
    upload(page, "Choose a file", "photo.jpg", photo)
    expect(page.locator(".grade")).to_contain_text(f"{answers} answer")
    easel, picture = (page.locator(part).first.bounding_box() for part in (".easel", ".tracing image"))
    assert 0.9 * easel["height"] < picture["height"] < easel["height"]
    page.get_by_label("Step by step").check()
    for step in range(1, 8):
        expect(page.locator(".pager > span")).to_have_text(f"Step {step} of 7")
        expect(page.locator(".answers .easel [class^=wood]")).to_have_count(step)
        press(page, "Next")
    assert serious_faults(page) == []
    add_to_pack(page, SCRIPT, "=1+1")

    go(page, "Design")
    lay_square(page)
    expect(page.locator(".reading")).to_contain_text("8 answers")
    assert serious_faults(page) == []
    add_to_pack(page, "=1+1")

    go(page, "Collect")
    page.reload()
    expect(page.get_by_label("Name of the pack")).to_have_value("=1+1")
    assert names_in_pack(page) == [SCRIPT, "=1+1"]
    assert serious_faults(page) == []
    page.get_by_role("button", name="Book").click()
    assert serious_faults(page) == []
    book = pypdfium2.PdfDocument(downloaded(page, "Download the book"))
    words = "".join(leaf.get_textpage().get_text_range() for leaf in book)
    assert "<script>alert(1)" in words
    assert "=1+1" in words
    page.get_by_role("button", name="Open figure 1").click()
    link = link_of(page)
    solved, _ = decode_pack(downloaded(page, "Pack file To keep"))
    page.get_by_role("button", name="Data set").click()
    page.get_by_label("Width in pixels").fill("64")
    data = zipfile.ZipFile(io.BytesIO(downloaded(page, "Download the data set")))
    assert b'"size": 64' in data.read("study.json")
    assert sum(name.startswith("masks/") for name in data.namelist()) == 2
    page.get_by_role("button", name="Game site").click()
    zipfile.ZipFile(io.BytesIO(downloaded(page, "Download the site"))).extractall(tmp_path / "class")

    with hosted(tmp_path) as address:
        pupil = visit(f"{address}class/#figures")
        expect(pupil.locator(".tile .name")).to_have_text([SCRIPT, "=1+1"])
        pupil.goto(f"{address}class/#{link.partition('#')[2]}")
        expect(pupil.locator("h1")).to_have_text(SCRIPT)
        win_by_mouse(pupil, solved)
        expect(pupil.locator(".result")).to_contain_text("Well made!")
        assert pupil.locator("main :is(script, img[src=x])").count() == 0
        pupil.close()


def test_solving_a_sheet_pasted_text_and_bad_files(visit, served):
    page = visit(f"{served}#studio/solve", **PHONE)
    assert serious_faults(page) == []
    page.evaluate(SEND, ["drop", base64.b64encode(photo_of("house", "sheet", 4)[0]).decode(), "sheet.png"])
    expect(page.get_by_text(re.compile(r"^(\d+) figures found, \1 solved"))).to_be_visible()
    count = page.locator(".thumb").count()
    press(page, f"Add all {count} to a pack")
    press(page, "Add")
    expect(page.get_by_text(f"now has {count} figures")).to_be_visible()
    assert fits_the_width(page)
    saved = stored(page)

    page.evaluate(SEND, ["paste", "0,0 4,0 4,4 0,4", ""])
    pictures = set()
    for number in range(1, 9):
        expect(page.locator(".pager > span")).to_have_text(f"Answer {number} of 8")
        pictures.add(page.locator(".answers .easel").inner_html())
        press(page, "Next")
    assert len(pictures) == 8
    page.evaluate(SEND, ["paste", "0,0 80,0 80,1 0,1", ""])
    expect(page.get_by_text("These pieces cannot make this figure")).to_be_visible()

    upload(page, "Choose a file", "torn.png", b"\x89PNG\r\n\x1a\n" + bytes(40))
    expect(page.locator(".problem")).to_contain_text("torn.png")
    assert stored(page) == saved
    assert "400" in visit.errors.pop()  # Chromium's own line for a refused request


def test_a_photo_from_the_camera(visit, served):
    camera = """navigator.mediaDevices.getUserMedia = async () => {
        const pen = document.createElement("canvas").getContext("2d");
        window.stream = pen.canvas.captureStream();
        setInterval(() => {
            pen.fillStyle = "white", pen.fillRect(0, 0, 300, 150);
            pen.fillStyle = "black", pen.fillRect(100, 25, 100, 100);
        }, 100);
        return stream;
    }"""
    page = visit(f"{served}#studio/solve", before=camera)
    press(page, "Take a photo")
    page.wait_for_function("document.querySelector('video')?.currentTime > 0")
    press(page, "Take it")
    expect(page.locator(".grade")).to_contain_text("8 answers")
    assert not page.evaluate("stream.active")


def test_discovering_breeding_and_imitating(visit, served):
    page = visit(f"{served}#studio/discover", color_scheme="dark")
    tiles = page.locator(".tiles .tile")
    page.get_by_label("Difficulty").select_option(label="Easy")
    expect(tiles).to_have_text([re.compile("^Easy")] * 20)
    assert page.locator(".tiles .wood-0").count() == 0
    page.get_by_label("Colour").check()
    assert page.locator(".tiles .wood-0").count() == 20
    for number in (1, 2):
        press(page, f"Favourite figure {number}")
    assert serious_faults(page) == []
    page.reload()
    expect(page.locator(".favourites .thumb")).to_have_count(2)
    press(page, "Breed")
    expect(page.locator("h2")).to_have_text("Bred from your favourites")
    expect(tiles.first).to_be_visible()

    page.route("**/api/imitate*", lambda route: route.continue_(url=f"{route.request.url}&timeout=0.5"))
    upload(page, "Imitate a picture", "hill.txt", b"0,0 5,0 4,3 1,3")
    expect(tiles.first).to_have_text(re.compile(r"\d\d% alike"))
    tiles.first.click()
    press(page, "Play")
    expect(page.locator(".play")).to_be_visible()
    press(page, "Studio")
    expect(page.locator("h2")).to_have_text("Like hill.txt")


def test_duplicates_are_pointed_out_and_removed_only_when_asked(visit, served, exported):
    pack = json.loads(SAMPLE.read_text())
    first, *others = pack["figures"]
    pack["figures"] = [first, *others, first | {"name": "again"}]
    for address in served, exported:
        page = visit(f"{address}#studio/collect")
        upload(page, "Open a pack file", "twice.json", json.dumps(pack).encode())
        expect(page.locator(".repeats")).to_contain_text("Figure 4 (“again”) is the same as figure 1")
        # The pack is older than levels: only a server can add them.
        expect(page.locator(".tile").first).to_have_text(
            "Medium · 1 answer" if address == served else "1 answer"
        )
        press(page, "Remove 1 duplicate")
        assert (names_in_pack(page), page.locator(".repeats").count()) == (NAMES, 0)
        press(page, "Undo")
        expect(page.locator(".repeats")).to_be_visible()
        assert names_in_pack(page) == [*NAMES, "again"]


def test_a_word_is_imagined(visit, served):
    page = visit(f"{served}#studio/discover", **PHONE)
    page.get_by_label("A figure of any word").fill("<b>girraffe")
    press(page, "Imagine")
    expect(page.locator(".found")).to_contain_text("'<b>girraffe'; try giraffe", timeout=90_000)
    assert "400" in visit.errors.pop()
    page.route(  # the first is the library's, which needs no search
        "**/api/imagine*",
        lambda route: route.continue_(post_data=route.request.post_data_json | {"count": 1}),
    )
    page.get_by_label("A figure of any word").fill("giraffe")
    page.keyboard.press("Enter")
    expect(page.locator("h2")).to_have_text("Figures of “giraffe”")
    expect(page.locator(".tiles .tile")).to_have_count(1, timeout=90_000)
    assert serious_faults(page) == []
    page.locator(".tiles .tile").first.click()
    expect(page.get_by_role("dialog")).to_contain_text("giraffe")


def test_book_options_warnings_and_the_cut_file(visit, served):
    page = with_sample(visit(f"{served}#studio/collect", **PHONE))
    page.get_by_label("Name of figure 1").fill("\U0010fffd " + "w" * 50)
    page.get_by_role("button", name="Book").click()
    page.get_by_label("Paper").select_option("letter")
    page.get_by_text("For a printed edition").click()
    page.get_by_label("Author", exact=True).fill("Room 4")
    book = pypdfium2.PdfDocument(downloaded(page, "Download the book"))
    assert [round(side) for side in book[0].get_size()] == [612, 792]
    assert f"2. {NAMES[1]}" in book[4].get_textpage().get_text_bounded()
    assert book.get_metadata_value("Author") == "Room 4"
    expect(page.locator("dialog")).to_contain_text("U+10FFFD")
    warning = page.locator("dialog li").bounding_box()
    assert warning["x"] + warning["width"] <= page.viewport_size["width"]
    press(page, "Close")
    page.get_by_role("button", name="Cut file").click()
    expect(page.locator(".sheets")).to_contain_text("sheets of 600 × 400 mm")
    page.get_by_label("The machine's bed").fill("")
    page.keyboard.press("Tab")
    expect(page.locator(".sheets img")).to_have_count(1)
    assert NAMES[1] in downloaded(page, "Download the cut file").decode()


def test_a_worksheet_and_its_key(visit, served):
    page = with_sample(visit(f"{served}#studio/collect", **PHONE))
    page.get_by_role("button", name="Worksheet").click()
    page.get_by_label("Kind").select_option("fractions")
    page.get_by_label("Language").select_option("es")
    page.get_by_label("Paper").select_option("other")
    page.get_by_label("Width and height").fill("254x254")
    assert (serious_faults(page), fits_the_width(page)) == ([], True)
    (sheet,) = pypdfium2.PdfDocument(downloaded(page, "Download the worksheet"))
    (key,) = pypdfium2.PdfDocument(downloaded(page, "Download its key"))
    assert sheet.get_size() == (720, 720)
    assert "Nombre" in sheet.get_textpage().get_text_bounded()
    assert "Soluciones" in key.get_textpage().get_text_bounded()


def test_an_exported_site_designs_collects_and_shares_with_no_server(visit, exported):
    page = visit(f"{exported}#studio", **PHONE)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    lay_square(page, touch=True)
    page.reload()
    expect(page.locator(".reading")).to_contain_text("needs Tansmith")
    assert (serious_faults(page), fits_the_width(page)) == ([], True)
    press(page, "Done")
    add_to_pack(page, "box", "Mine")
    press(page, "Done")
    link = link_of(page)
    for room in ("Solve", "Discover"):
        go(page, room)
        expect(page.locator(".door")).to_contain_text("needs Tansmith running")
    go(page, "Collect")
    assert (serious_faults(page), fits_the_width(page)) == ([], True)
    (entry,) = decode_pack(downloaded(page, "Pack file To keep"))
    assert (entry.name, tansmith.count(entry.figure)) == ("box", 8)
    page.get_by_role("button", name="Book").click()
    expect(page.locator("dialog")).to_contain_text("needs Tansmith running")

    saved = stored(page)
    page.goto(link[:-3])
    expect(page.get_by_text("This link is damaged")).to_be_visible()
    page.goto(link)
    expect(page.locator(".play")).to_be_visible()
    assert stored(page) == saved
    assert [url for url in requests if "/api/" in url] == []


def test_designing_by_keyboard_alone(visit, exported):
    page = visit(f"{exported}#studio/design")
    for number, way in enumerate(["Up", "Down", "Left", "Right", "Up", "Down", "Left"]):
        page.keyboard.press(str(number + 1))
        page.keyboard.press("Enter")
        for _ in range(8 if number < 4 else 2):
            page.keyboard.press(f"Arrow{way}")
        for _ in range(30):
            if not page.locator(".piece[data-at=loose]").count():
                break
            page.keyboard.press("ArrowLeft")
            page.keyboard.press("ArrowUp")
    expect(page.get_by_role("button", name="Share")).to_be_enabled()
    page.keyboard.press("Backspace")
    expect(page.locator(".reading")).to_have_text("1 more piece to place.")


def test_ordering_undoing_playing_and_two_tabs(visit, exported):
    page = with_sample(visit(f"{exported}#studio/collect"))
    other = visit(page.url, beside=page)
    other.get_by_label("Name of figure 1").fill("renamed")
    expect(page.get_by_label("Name of figure 1")).to_have_value("renamed")
    press(page, "Move figure 1 later")
    page.keyboard.press("Enter")
    press(page, "Remove figure 1")
    assert names_in_pack(page) == [NAMES[2], "renamed"]
    press(page, "Undo")
    press(page, "Delete the pack")
    press(page, "Undo")
    page.locator(".tile").nth(0).drag_to(page.locator(".tile").nth(1))
    other.reload()
    expect(other.get_by_label("Name of figure 3")).to_have_value("renamed")
    assert names_in_pack(other) == [NAMES[2], NAMES[1], "renamed"]

    saved = stored(page)
    upload(page, "Open a pack file", "torn.json", SAMPLE.read_bytes()[:900])
    expect(page.locator(".problem")).to_contain_text("torn.json is not a pack file, or only part of one")
    assert stored(page) == saved
    page.get_by_role("button", name="One after another").click()
    expect(page.locator(".title")).to_contain_text("1 of 3")


@pytest.mark.parametrize(
    "trouble",
    [
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('') } })",
    ],
    ids=["full", "blocked"],
)
def test_a_pack_that_cannot_be_saved_can_still_be_downloaded(visit, exported, trouble):
    page = with_sample(visit(f"{exported}#studio/collect", before=trouble))
    expect(page.locator(".problem")).to_contain_text("could not save")
    assert [entry.name for entry in decode_pack(downloaded(page, "Pack file To keep"))] == NAMES


def test_a_refusal_is_in_the_studios_language_and_in_view_on_a_phone(visit, served):
    page = visit(f"{served}#studio/collect", locale="fr", **PHONE)
    upload(page, "Ouvrir un recueil", "sample.json", SAMPLE.read_bytes())
    page.get_by_role("button", name="Un PDF à imprimer").click()
    page.get_by_label("Langue").select_option("de")
    page.get_by_label("Papier").select_option("other")
    page.get_by_label("Largeur et hauteur").fill("6x9")
    press(page, "Télécharger le livre")
    refusal = page.get_by_text("Chaque côté du papier doit mesurer")
    expect(refusal).to_be_in_viewport(ratio=1)
    box, below = refusal.bounding_box(), page.locator(".submit").bounding_box()
    assert box["y"] + box["height"] <= below["y"]
    assert len(visit.errors) == 1  # the browser logs the refusal
    visit.errors.clear()
