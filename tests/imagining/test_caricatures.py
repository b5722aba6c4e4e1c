import pytest
import shapely

from tansmith.imagining.caricatures import overdone, takes_on, upright
from tansmith.model.figure import Figure

SPADE = Figure.from_corners([(0, 0), (1, 0), (1, 4), (2, 4), (2, 6), (-1, 6), (-1, 4), (0, 4)])


def size(figure):
    left, top, right, bottom = figure.shape.bounds
    return right - left, bottom - top


@pytest.mark.parametrize(("turn", "wanted"), [(20, (3, 6)), (-45, (3, 6)), (70, (6, 3)), (-75, (6, 3))])
def test_a_symmetric_thing_is_stood_up_or_laid_flat(turn, wanted):
    assert size(upright(SPADE.moved(turn=turn))) == pytest.approx(wanted, abs=0.1)


def test_what_is_upright_or_has_no_symmetry_is_not_turned():
    assert upright(SPADE) is None
    assert (
        upright(Figure.from_corners([(0, 0), (1, 0), (1, 4), (3, 4), (3, 5), (0, 5)]).moved(turn=20)) is None
    )


def test_a_stub_grows_into_a_limb():
    def reach(figure):
        return figure.shape.bounds[2] - figure.shape.centroid.x

    body = shapely.Point(0, 0).buffer(1.55) | shapely.box(0, -0.3, 2.2, 0.3)
    plump = Figure.from_corners(body.exterior.coords[:-1])
    bold = overdone(plump)
    assert bold.area == pytest.approx(8)
    assert reach(bold) > 1.05 * reach(plump) / plump.unit


def test_a_thin_thing_needs_no_other_take():
    assert takes_on(Figure.from_corners([(0, 0), (30, 0), (30, 1), (0, 1)])) == []
