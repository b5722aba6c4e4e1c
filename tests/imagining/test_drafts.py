import math

import pytest
import shapely

import tansmith
from tansmith.files import library
from tansmith.imagining.choosing import spread
from tansmith.imagining.drafts import imitations
from tansmith.model.arrangement import Arrangement, Placement
from tansmith.model.figure import Figure
from tansmith.model.geometry import sides_of
from tansmith.model.sets import as_set

ARROW = Figure.from_corners([(30, 100), (30, 50), (0, 50), (45, 0), (90, 50), (60, 50), (60, 100)])
RING = Figure.from_polygons([[[(0, 0), (9, 0), (9, 9), (0, 9)], [(3, 3), (6, 3), (6, 6), (3, 6)]]])


def drafts_of(silhouette, pieces="tangram", flips=True, copying=True, effort=1500):
    run, *_ = imitations(silhouette, as_set(pieces), flips, 0, copying)
    return run.drafts(effort, 8)


def shared(one, other):
    return one.intersection(other).area / other.area


@pytest.mark.parametrize(
    ("pieces", "flips"), [("tangram", True), ("tangram", False), ("chie-no-ita", True), ("t-puzzle", True)]
)
def test_drafts_and_their_variants_are_legal(pieces, flips):
    drafts = drafts_of(ARROW, pieces, flips, effort=300)
    variants = drafts[0].imitation.variants(drafts[0].pieces, 8)
    assert {one.id for one in variants} - {drafts[0].id}
    names = [piece.name for piece in as_set(pieces).pieces]
    for draft in drafts + variants:
        arrangement = Arrangement(tuple(map(Placement, names, draft.pieces)))
        assert tansmith.verify(arrangement.figure(), arrangement, pieces=pieces, flips=flips) == []
        assert arrangement.figure().id == f"{draft.id:016x}"


def test_a_sketch_is_upright_on_its_picture_and_keeps_its_symmetry():
    best, *_ = drafts_of(ARROW, effort=4000)
    for (x0, y0), (x1, y1) in (side for ring in best.pieces for side in sides_of(ring)):
        assert math.sin(4 * math.atan2(y1 - y0, x1 - x0)) == pytest.approx(0, abs=1e-6)
    assert shared(best.shape, ARROW.shape) > 0.85
    assert shared(best.shape, shapely.affinity.scale(best.shape, -1, 1)) > 0.999


def test_a_sketch_keeps_a_hole():
    best, *_ = drafts_of(RING)
    assert not best.shape.contains(shapely.Point(4.5, 4.5))
    assert len(best.shape.buffer(0.01).interiors) == 1


def test_a_figure_of_the_set_is_followed_but_not_copied():
    (entry,) = library.pack_of(library.called("swan")[:1])
    swan = entry.answers[0].figure()
    assert shared(drafts_of(swan)[0].shape, swan.shape) > 0.95
    fresh = drafts_of(swan, copying=False)
    retouched = fresh[0].imitation.variants([piece.corners for piece in entry.answers[0]], 8)
    assert len(retouched) > 1
    for one in fresh + retouched:
        assert 0.6 < (one.shape & swan.shape).area / (one.shape | swan.shape).area < 0.85


def test_one_silhouette_does_not_give_all_the_first_results():
    (a, b, c, d, *_), (e, f, *_) = drafts_of(ARROW, effort=600), drafts_of(RING, effort=600)
    assert list(spread([a, b, c, d, e, f], lambda one: one is not b, 2)) == [a, c, e, f, d]
