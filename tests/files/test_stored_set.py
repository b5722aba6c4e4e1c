from pathlib import Path

import tansmith


def test_a_set_of_version_1_opens_whole():
    pieces = tansmith.read_set(Path(__file__).parent / "set-version-1.json")
    assert pieces.labels == ("triangle", "pentagon", "short-trapezoid", "long-trapezoid")
    assert tansmith.count(pieces.box, pieces=pieces, distinct=True) == 1
