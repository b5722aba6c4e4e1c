import pytest
from shapes import BOXED, MOVES, rectangle

from tansmith import Arrangement, Placement, verify


def changed(index, placement):
    placements = list(BOXED)
    placements[index : index + 1] = [placement] if placement else []
    return Arrangement(tuple(placements))


def shifted(index, dx, dy):
    return changed(index, Arrangement((BOXED[index],)).moved(shift=(dx, dy))[0])


@pytest.fixture(params=MOVES)
def faults(request):
    move = request.param
    return lambda arrangement, **options: verify(
        rectangle(4, 4).moved(**move), arrangement.moved(**move), **options
    )


def test_an_answer_has_no_faults(faults):
    assert faults(BOXED) == []
    assert faults(shifted(2, 1e-5, -1e-5)) == []


def test_a_missing_piece_leaves_a_gap_of_its_size(faults):
    missing, gap = faults(changed(5, None))
    assert (missing.kind, missing.pieces) == ("missing", ("square",))
    assert (gap.kind, gap.area) == ("gap", pytest.approx(1, abs=1e-3))
    assert faults(changed(5, None), partial=True) == []


def test_the_gap_is_located():
    _, gap = verify(rectangle(4, 4), changed(5, None))
    assert gap.at == pytest.approx((3, 2), abs=0.5)


def test_the_two_pieces_that_overlap_are_named(faults):
    found = faults(shifted(2, -0.01, -0.01))
    assert ("medium", "parallelogram") in [f.pieces for f in found if f.kind == "overlap"]
    assert {f.kind for f in found} == {"overlap", "gap"}


def test_the_piece_that_sticks_out_is_named(faults):
    outside, gap = faults(shifted(2, 0.01, 0.01))
    assert (outside.kind, outside.pieces, gap.kind) == ("outside", ("medium",), "gap")


def test_a_misshapen_piece_is_named_once(faults):
    found = faults(changed(3, Placement("small", ((4, 0), (4, 2), (3.2, 1)))))
    assert [(f.kind, f.pieces) for f in found] == [("misshapen", ("small1",)), ("gap", ())]


def test_a_spare_piece(faults):
    assert [f.kind for f in faults(Arrangement((*BOXED, BOXED[5])))] == ["extra", "overlap"]


def test_pieces_are_known_by_shape_whatever_their_names(faults):
    assert faults(Arrangement(tuple(Placement("", p.corners[::-1]) for p in BOXED))) == []


def test_a_flip_is_a_fault_only_where_forbidden():
    found = [verify(None, a, flips=False) for a in (BOXED, BOXED.moved(mirror=True))]
    assert sorted([f.kind for f in faults] for faults in found) == [[], ["flipped"]]


def test_a_wider_tolerance_forgives_a_rough_hand(faults):
    assert faults(shifted(2, 0.01, 0.01), tolerance=0.02) == []
