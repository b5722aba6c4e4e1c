"""Check my pieces, in the game that `tansmith play` serves."""

from checking.tables import photo_of_cat
from playwright.sync_api import expect
from web.browser import PHONE, serious_faults
from web.playing import button
from web.studio.teacher import fits_the_width, upload


def test_a_photo_of_real_pieces_is_marked_until_they_make_the_figure(visit, served):
    page = visit(f"{served}#play/cat", **PHONE)
    assert fits_the_width(page)
    button(page, "Check my pieces").click()
    expect(page.get_by_text("Make the figure with real pieces")).to_be_visible()
    told = page.locator("dialog [role=status]")

    upload(page, "Take a photo", "photo.jpg", photo_of_cat(loose="medium"))
    expect(told).to_contain_text("Six pieces are right and one lies loose.")
    expect(told).to_contain_text("Move the medium triangle next to")
    page.wait_for_function("document.querySelector('dialog img').naturalWidth > 300")
    assert serious_faults(page) == []

    upload(page, "Choose a photo", "notes.txt", b"0,0 4,0 4,4")
    expect(told).to_contain_text("notes.txt: it is no photo")
    assert ["400" in error for error in visit.errors] == [True]
    visit.errors.clear()

    upload(page, "Choose a photo", "photo.jpg", photo_of_cat())
    expect(told).to_contain_text("The pieces make the figure.")


def test_an_exported_site_has_no_camera(visit, site):
    page = visit(f"{site}#play/cat")
    expect(button(page, "Start again")).to_be_visible()
    expect(button(page, "Check my pieces")).to_have_count(0)
