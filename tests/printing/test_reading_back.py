"""Cut files as sets, and what books and frames take."""

import pytest
from shapes import rectangle

import tansmith
from tansmith.packs import gathering


@pytest.mark.parametrize("suffix", [".svg", ".dxf"])
@pytest.mark.parametrize("options", [[], ["--tray"], ["--kerf", 1, "--tray"]])
@pytest.mark.parametrize("name", ["tangram", "t-puzzle"])
def test_a_cut_file_is_a_set(run, tmp_path, name, options, suffix):
    run("cut", "--set", name, "--size", 120, *options, "-o", path := tmp_path / f"set{suffix}")
    known, read = tansmith.read_set(name), tansmith.read_set(path)
    left, top, right, bottom = known.box.bounds
    scale = 120 / max(right - left, bottom - top)
    areas = sorted(piece.area * scale**2 for piece in known.pieces)
    assert sorted(piece.area for piece in read.pieces) == pytest.approx(areas, rel=1e-5)
    assert tansmith.count(known.box, pieces=read) == tansmith.count(known.box, pieces=known)


def test_frames_for_built_in_figures_suit_ones_own_tangram(run, tmp_path):
    run("cut", "-o", mine := tmp_path / "mine.svg")
    assert run("cut", "--set", mine, "--frame", "cat", "-o", tmp_path / "frame.svg").status == 0


def test_another_set_of_the_same_name_is_refused(run, tmp_path):
    run("sets", "regulus", "-o", path := tmp_path / "set.json")
    path.write_text(path.read_text().replace("regulus", "tangram"))
    assert "another of that name" in run("book", "cat", "--set", path, "-o", tmp_path / "b.pdf").err


def test_a_figure_with_too_many_answers_to_count_is_still_printed(monkeypatch):
    monkeypatch.setattr(
        "tansmith.packs.entries.survey", lambda *_, **__: tansmith.Result(name="", status="unknown")
    )
    pack = gathering.gather(["POLYGON((0 0, 8 0, 8 4, 0 4, 0 0))"])
    assert pack[0].grade is None
    assert not tansmith.verify(rectangle(4, 2), pack[0].answers[0])
    assert tansmith.make_book(pack).pages == 6


def test_a_built_in_pack_is_taken_by_name():
    pack = gathering.gather(["doorstep"])
    assert (pack.name, len(pack)) == ("Doorstep", 10)
