import csv
from itertools import combinations

import pytest

import tansmith
from tansmith.files import library
from tansmith.files.shipped import built_in_packs
from tansmith.imagining import imagine as imagining, judges
from tansmith.making.duplicates import likeness


@pytest.fixture(autouse=True)
def brief(monkeypatch):
    """A short search, as the plain install makes it."""
    monkeypatch.setattr(imagining, "_CHILDREN", 1000)
    monkeypatch.setattr(imagining, "_KEPT", 6)
    monkeypatch.setattr(imagining, "_BROOD", 10)
    monkeypatch.setattr(imagining, "_RETOUCHED", 10)
    monkeypatch.setattr(imagining, "_ROUNDS", 1)
    monkeypatch.setattr(imagining, "_PARENTS", 3)
    monkeypatch.setattr(judges, "has_model", lambda: False)


@pytest.mark.parametrize(("pieces", "flips"), [("tangram", False), ("stomachion", True)])
def test_figures_are_legal_unlike_and_at_the_size_of_the_set(pieces, flips):
    found = tansmith.imagine("giraffe", count=3, new=True, pieces=pieces, flips=flips)
    assert [one.name for one in found] == ["giraffe"] * 3
    for one in found:
        assert tansmith.verify(one.figure(), one, pieces=pieces, flips=flips) == []
        assert one.figure().area == pytest.approx(tansmith.read_set(pieces).area)
    assert all(likeness(a.figure(), b.figure()) < 0.85 for a, b in combinations(found, 2))


def test_the_library_comes_first_unless_new_ones_are_asked_for(run):
    own = [listing.id for listing in library.called("swan")]
    assert run("imagine", "swans", "-n", 1, "--json").lines[0]["id"] == own[0]
    new = run("imagine", "swan", "--new", "--json").lines
    assert [list(line) for line in new] == [["name", "id", "pieces"]] * 4
    assert not {line["id"] for line in new} & set(own)


def test_a_seed_repeats_and_a_collection_is_avoided(run, tmp_path):
    words = ["imagine", "llama", "--new", "-n", 1, "--json"]
    (first,) = run(*words, "-o", tmp_path / "had.json").lines
    assert run(*words).lines == [first]
    run(*words, "--avoid", tmp_path / "had.json", "-o", tmp_path / "next.json")
    assert likeness(*tansmith.read(tmp_path / "had.json"), *tansmith.read(tmp_path / "next.json")) < 0.85


def test_a_list_of_words_becomes_a_graded_pack(run, tmp_path):
    (tmp_path / "words.txt").write_text("# for Friday\r\nswan\r\n\r\nswans, girraffe\r\n", "utf-16")
    outputs = ["-o", tmp_path / "pack.json", "--folder", tmp_path / "study"]
    done = run("imagine", tmp_path / "words.txt", "cat", "-n", 1, "--jobs", 1, *outputs)
    assert done.status == 1
    assert "no silhouette is known for 'girraffe'; try giraffe" in done.err
    pack = tansmith.read_pack(tmp_path / "pack.json")
    assert [entry.figure.name for entry in pack] == ["swan", "swans", "cat"]
    assert len({entry.figure.id for entry in pack}) == 3
    assert all(entry.grade.answers for entry in pack)
    with (tmp_path / "study" / "measures.csv").open() as table:
        assert [row["name"] for row in csv.DictReader(table)] == ["swan", "swans", "cat"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["imagine", "missing.txt"], "missing.txt: no such file"),
        (["imagine", " "], "no word"),
        (["imagine", "cat", "--model", "somewhere"], "imagine extra"),
        (["imagine", "cat", "-o", "cat.doc"], "cat.doc"),
        (["generate", "--looks-like", "girraffe"], "try giraffe"),
        (["generate", "--model", "somewhere"], "--caption"),
    ],
)
def test_bad_requests_get_one_line(run, words, message):
    done = run(*words)
    assert (done.status, done.err.count("\n")) == (2, 1)
    assert message in done.err


def test_the_small_judge_tells_drawn_figures_from_random_ones():
    """These figures are not among its examples."""
    drawn = [entry for pack in built_in_packs() for entry in pack if entry.figure.name in judges.things()]
    crowd = [[piece.corners for piece in one] for one in tansmith.generate(20, seed=5)]
    beaten = []
    for entry in drawn:
        figures = [[piece.corners for piece in entry.answers[0]], *crowd]
        own, *others = judges.Judge().chances(figures, entry.figure.name)
        beaten += [own > other for other in others]
    assert len(drawn) > 20
    assert sum(beaten) > 0.85 * len(beaten)  # chance would give a half


def test_what_was_distilled_names_drawn_figures_either_way_round():
    """Neither they nor drafts of them were labelled."""
    drawn = [entry for pack in built_in_packs() for entry in pack if entry.figure.name in judges.things()]
    columns = [judges.things().index(entry.figure.name) for entry in drawn]
    seen = judges.both_ways([[piece.corners for piece in entry.answers[0]] for entry in drawn])
    odds = judges.distilled_odds(seen, judges._learnt())[:, columns]
    places = (odds > odds.diagonal()[:, None]).sum(axis=1)
    assert sum(places < 5) > len(drawn) / 2  # chance would give five in all
    assert judges.distilled_odds(seen[::-1], judges._learnt())[:, columns] == pytest.approx(odds, abs=1e-3)


def test_generate_sorts_and_captions_the_same_figures(run, tmp_path):
    words = ["generate", "-n", 30, "--seed", 2, "--json"]
    plain = [line["id"] for line in run(*words).lines]
    birds = run(*words, "--looks-like", "ducks").lines
    assert [line["id"] for line in birds] != plain
    assert sorted(line["id"] for line in birds) == sorted(plain)
    assert [line["chance"] for line in birds] == sorted((line["chance"] for line in birds), reverse=True)
    named = run(*words, "--caption", "-o", tmp_path / "named.json").lines
    assert [line["id"] for line in named] == plain
    assert {line["name"] for line in named} <= set(judges.things())
    assert [figure.name for figure in tansmith.read(tmp_path / "named.json")] == [
        line["name"] for line in named
    ]
