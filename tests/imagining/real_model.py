"""`make test-model` runs this. It needs the imagine extra, and downloads the model."""

import tansmith
from tansmith.imagining import imagine as imagining
from tansmith.imagining.judges import MODEL, judge_of, things


def test_the_model_names_drawn_figures_and_chooses_for_imagine(run, monkeypatch):
    names = ["swan", "rabbit", "sailboat", "camel", "fish", "candle"]
    drawn = [[piece.corners for piece in tansmith.imagine(name, count=1)[0]] for name in names]
    judge = judge_of(MODEL)
    odds = judge.odds(drawn, names)[:, -len(names) :]
    assert sum(odds.argmax(axis=1) == range(len(names))) >= 5  # chance would give one

    monkeypatch.setattr(imagining, "_FINALISTS", 6)
    monkeypatch.setattr(imagining, "_MODEL_CHILDREN", 8000)
    monkeypatch.setattr(imagining, "_MODEL_BROOD", 2)
    seen, odds_of = [], judge.odds
    monkeypatch.setattr(judge, "odds", lambda figures, words: seen.extend(figures) or odds_of(figures, words))
    done = run("imagine", "giraffe", "--new", "-n", 2, "--json")
    assert (done.status, [line["name"] for line in done.lines]) == (0, ["giraffe"] * 2)
    assert len(seen) > 6
    first = [piece["corners"] for piece in done.lines[0]["pieces"]]
    assert judge.chances([first], "giraffe")[0] > max(judge.chances(drawn, "giraffe"))
    (row,) = judge.odds([first], ())
    assert sum(row > row[things().index("giraffe")]) < 5  # of more than 300 things
