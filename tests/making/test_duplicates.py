import random

import pytest
from shapely import affinity

from tansmith import Figure
from tansmith.files.shipped import built_in_packs
from tansmith.making.duplicates import NEAR, Known, likeness, repeats

FIGURES = {entry.name: entry.figure for pack in built_in_packs() for entry in pack}


def rectangle(width, height):
    return Figure.from_corners([(0, 0), (width, 0), (width, height), (0, height)])


def redrawn(figure, seed):
    """Elsewhere, with every corner up to 0.03 unit astray."""
    chance = random.Random(seed)
    rough = Figure.from_polygons(
        [
            [(x + chance.uniform(-0.02, 0.02), y + chance.uniform(-0.02, 0.02)) for x, y in ring]
            for ring in part
        ]
        for part in figure.parts
    )
    return rough.moved(turn=chance.uniform(0, 360), scale=37, mirror=seed % 2 == 1, shift=(900, -40))


def test_rectangles_share_what_arithmetic_says():
    # Of area 16 each, an 8 by 2 and a 10 by 1.6 share 8 by 1.6.
    assert likeness(rectangle(8, 2), rectangle(25, 4).moved(turn=31)) == pytest.approx(12.8 / 19.2, abs=0.01)
    assert likeness(rectangle(9, 1), rectangle(1, 9).moved(turn=8, scale=1e4, mirror=True)) == 1


@pytest.mark.parametrize("names", [("cat", "swan"), ("house", "mitten"), ("crown", "stocking")])
def test_it_agrees_with_trying_every_degree(names):
    one, other = (FIGURES[name].shape for name in names)
    one, other = (affinity.translate(s, -s.centroid.x, -s.centroid.y) for s in (one, other))
    faces = one, affinity.scale(one, -1, 1, origin=(0, 0))
    shared = max((affinity.rotate(f, turn, origin=(0, 0)) & other).area for f in faces for turn in range(360))
    assert likeness(*map(FIGURES.get, names)) == pytest.approx(shared / (16 - shared), abs=0.005)


def test_a_rough_copy_finds_its_own_figure_and_no_two_of_the_sixty_are_near():
    figures = list(FIGURES.values())
    known = Known(figures)
    assert [known.nearest(redrawn(figure, seed)).index for seed, figure in enumerate(figures)] == [*range(60)]
    assert not list(repeats(figures))


def test_repeats_name_the_first_of_their_kind():
    cat, swan = FIGURES["cat"], FIGURES["swan"]
    found = dict(repeats([cat, cat, swan, redrawn(swan, 1), cat.moved(turn=5)]))
    assert {place: match.index for place, match in found.items()} == {1: 0, 3: 2, 4: 0}
    assert found[1].likeness == found[4].likeness == 1
    assert NEAR <= found[3].likeness < 1
    assert Known().nearest(cat) is None
