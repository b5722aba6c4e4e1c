import random
from itertools import combinations

from hypothesis import given, settings, strategies as st
from shapes import random_arrangement, same_arrangement

from tansmith import Arrangement, Figure, count, solve, verify

seeds = st.integers(0, 2**32)
moves = st.fixed_dictionaries(
    {
        "turn": st.floats(0, 360),
        "scale": st.floats(1e-3, 1e4),
        "mirror": st.booleans(),
        "shift": st.tuples(st.floats(-10, 10), st.floats(-10, 10)),
    }
)
ways = st.sampled_from([("end",), ("end", "slide"), ("hang",), ("end", "end", "slide", "hang")])


@settings(max_examples=150)
@given(seeds, ways, moves)
def test_an_arrangement_is_among_the_answers_to_its_outline(seed, ways, move):
    arrangement = random_arrangement(random.Random(seed), ways=ways)
    figure = arrangement.figure()
    result = solve(figure, all=True, exact=True)
    assert result.status == "exact"
    assert sum(same_arrangement(arrangement, answer, 1e-6) for answer in result.answers) == 1
    assert not any(same_arrangement(a, b, 1e-3) for a, b in combinations(result.answers[:12], 2))
    assert verify(figure, result.answers[-1]) == []
    elsewhere = arrangement.moved(**move).figure()
    assert count(figure.moved(**move)) == count(elsewhere) == result.count
    assert count(elsewhere, distinct=True) == result.distinct
    assert elsewhere.id == figure.id


@settings(max_examples=40)
@given(
    seeds, st.sampled_from(["chie-no-ita", "pythagoras", "regulus", "t-puzzle", "pentominoes", "stomachion"])
)
def test_the_same_holds_for_other_sets(seed, pieces):
    arrangement = random_arrangement(random.Random(seed), pieces)
    result = solve(arrangement.figure(), pieces=pieces, all=True, exact=True)
    assert sum(same_arrangement(arrangement, answer, 1e-6) for answer in result.answers) == 1
    assert verify(result.figure, result.answers[0], pieces=pieces) == []


@settings(max_examples=60)
@given(seeds, ways, st.floats(0, 360))
def test_seven_digits_are_enough(seed, ways, turn):
    figure = random_arrangement(random.Random(seed), ways=ways).figure().moved(turn=turn, scale=37)
    saved = [[[(float(f"{x:.7g}"), float(f"{y:.7g}")) for x, y in r] for r in part] for part in figure.parts]
    assert count(Figure.from_polygons(saved)) == count(figure) > 0


@settings(max_examples=40)
@given(seeds, st.integers(1, 7))
def test_completing_finds_just_the_answers_that_keep_the_placed_pieces(seed, kept):
    arrangement = random_arrangement(random.Random(seed), ways=("end",))
    figure, placed = arrangement.figure(), Arrangement(arrangement.placements[:kept])

    def keeps(answer):
        return all(any(same_arrangement([p], [q], 1e-6) for q in answer) for p in placed)

    result = solve(figure, all=True, placed=placed)
    assert result.count == sum(map(keeps, solve(figure, all=True).answers)) > 0
    assert all(keeps(answer) and verify(figure, answer) == [] for answer in result.answers[:4])


@settings(max_examples=40)
@given(seeds)
def test_each_answer_needs_the_parallelogram_one_way_up(seed):
    figure = random_arrangement(random.Random(seed), ways=("end",)).figure()
    unflipped = solve(figure, all=True, exact=True, flips=False)
    assert unflipped.count + count(figure.moved(mirror=True), flips=False) == count(figure)
    assert all(verify(figure, answer, flips=False) == [] for answer in unflipped.answers[:4])
