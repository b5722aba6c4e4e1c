import pytest


@pytest.mark.parametrize("words", [["-1,-1 1,-1 1,1 -1,1"], ["-1,-1", "1,-1", "1,1", "-1,1"]])
def test_corners_may_start_with_a_minus_and_go_unquoted(run, words):
    assert [line["count"] for line in run("solve", *words, "--all", "--json").lines] == [8]
