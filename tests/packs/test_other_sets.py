"""The shelves of the other sets, and packs of figures that cannot be counted in time."""

import pytest
import shapely
from shapes import same_arrangement

from tansmith import Result, complete_pack, read_pack, verify
from tansmith.census.taking import take_census
from tansmith.files.shipped import built_in_named
from tansmith.model.sets import as_set
from tansmith.printing.real_size import real_set


@pytest.mark.parametrize(("name", "count"), [("chie-no-ita", 16), ("t-puzzle", 10), ("double-tangram", 10)])
def test_a_shelf_has_different_figures_with_true_answers(name, count):
    pack = built_in_named(name)
    assert (pack.pieces, len({entry.figure.id for entry in pack})) == (as_set(name), count)
    assert [fault for e in pack for fault in verify(e.figure, e.answers[-1], pieces=name)] == []


def test_chie_no_ita_has_all_its_convex_figures():
    shapes = [entry.figure.shape for entry in built_in_named("chie-no-ita")]
    assert [shapely.convex_hull(shape).area for shape in shapes] == pytest.approx([8] * 16, abs=1e-4)
    assert take_census("convex", pieces="chie-no-ita", jobs=1).count == len(shapes)


def test_two_sets_have_the_pieces_of_one_at_true_size():
    one, two = (
        [p.area for p in real_set(as_set(name), 100).pieces] for name in ("tangram", "double-tangram")
    )
    assert sum(one) == pytest.approx(100 * 100)
    assert sorted(two) == pytest.approx(sorted(one * 2))


def test_a_figure_with_too_many_answers_is_packed_with_its_own(run, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "tansmith.packs.entries.survey", lambda figure, *_, **__: Result(name=figure.name, status="unknown")
    )
    done = run("pack", "t-puzzle", "--set", "t-puzzle", "--jobs", 1, "-o", tmp_path / "t.json")
    assert (done.status, "hut: its answers were not all counted" in done.err) == (0, True)
    pack = complete_pack(read_pack(tmp_path / "t.json"))
    for entry, given in zip(pack, built_in_named("t-puzzle"), strict=True):
        assert (entry.grade, len(entry.answers)) == (None, 1)
        assert same_arrangement(entry.answers[0], given.answers[0], 1e-4)
