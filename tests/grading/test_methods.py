import pytest
import shapely
from grading.plain import HAIR, SWAN, extension_lines, gap_after, random_figure, shares
from shapes import BOXED, MOVES, rectangle, same_arrangement

from tansmith import Arrangement, Figure, verify
from tansmith.grading import cut, rules
from tansmith.grading.gap import Gap
from tansmith.jobs.clock import Clock
from tansmith.model.sets import as_set
from tansmith.solving import exact

TANGRAM = as_set("tangram")
METHODS = pytest.mark.parametrize("method", [cut, rules])
APART = TANGRAM.laid_out()


@METHODS
@pytest.mark.parametrize("move", MOVES)
def test_the_swan_is_solved_without_the_search(method, move, monkeypatch):
    monkeypatch.setattr(exact, "_solver", None)
    figure = SWAN.figure().moved(**move)
    result = method.search(figure, TANGRAM, all=True)
    assert (result.status, result.count) == ("exact", None)
    assert same_arrangement(result.answers[0], SWAN.moved(**move), 1e-4 * figure.unit)


@METHODS
@pytest.mark.parametrize("pieces", ["tangram", "chie-no-ita", "t-puzzle"])
def test_every_answer_passes_the_verifier(method, pieces):
    results = [method.search(random_figure(seed, pieces), as_set(pieces)) for seed in range(8)]
    assert {result.status for result in results} in ({"exact"}, {"exact", "unknown"})
    for result in results:
        assert not result.answers or verify(result.figure, result.answers[0], pieces=pieces) == []


@METHODS
def test_stuck_is_unknown_and_never_impossible(method):
    result = method.search(rectangle(90, 1), TANGRAM)
    assert (result.status, result.answers) == ("unknown", ())
    assert result.reason.startswith("stuck at 0 of 7 pieces")


def test_a_figure_with_no_inward_corner_cannot_be_cut():
    assert cut.search(BOXED.figure(), TANGRAM).status == "unknown"


@METHODS
def test_placed_pieces_are_kept(method):
    placed = Arrangement(BOXED.placements[:4])
    (answer,) = method.search(BOXED.figure(), TANGRAM, placed=placed).answers
    assert same_arrangement(answer, BOXED, 1e-6)


@METHODS
def test_flips_can_be_forbidden(method):
    assert method.search(APART.figure(), TANGRAM, flips=False).status == "exact"
    assert method.search(APART.figure().moved(mirror=True), TANGRAM, flips=False).status == "unknown"


@METHODS
def test_time_can_run_out(method):
    assert "time ran out" in method.search(SWAN.figure(), TANGRAM, timeout=1e-9).reason


def test_extension_lines_of_an_l():
    figure = Figure.from_corners([(0, 0), (3, 0), (3, 2), (2, 2), (2, 3), (0, 3)])
    gap = Gap.of(figure, TANGRAM, True, Clock(None))
    lines = sorted(tuple(round(v, 6) for end in gap.in_figure(line) for v in end) for line in gap.lines)
    assert lines == [(2, 2, 0, 2), (2, 2, 2, 0)]


def test_cut_takes_groups_of_whole_cells():
    alone = paired = 0
    for figure in map(random_figure, range(1, 12, 2)):
        gap = Gap.of(figure, TANGRAM, True, Clock(None))
        cuts = shapely.buffer(extension_lines(figure.shape), 50 * HAIR)
        cells = shapely.get_parts(figure.shape - shapely.union_all(cuts))

        def is_group(*moves, gap=gap, cells=cells):
            shape = shapely.union_all([shapely.Polygon(gap.in_figure(m.corners)).buffer(HAIR) for m in moves])
            inside = shapely.area(shapely.intersection(cells, shape))
            return ((inside < 1e-3) | (inside > shapely.area(cells) - 1e-3)).all()

        offered = list(cut.by_cells(gap))
        groups = [move for move in gap.moves if is_group(move)]
        assert set(offered[: len(groups)]) == set(groups)
        for move in offered[len(groups) :]:
            assert any(is_group(move, other) for other in gap.after(move).moves)
        alone, paired = alone + len(groups), paired + len(offered) - len(groups)
    assert alone
    assert paired


def test_rules_take_the_strongest_evidence_first():
    seen = set()
    for figure in map(random_figure, range(8)):
        gap = Gap.of(figure, TANGRAM, True, Clock(None))
        outline = [gap_after(figure, []).boundary]
        strengths = []
        for move in rules.by_rule(gap):
            least, second, *_ = sorted(shares(gap.in_figure(move.corners), outline))
            strengths.append(0 if least > 0.999 else 1 if second > 0.999 and least > 0.01 else 2)
        assert strengths == sorted(strengths)
        seen.update(strengths)
    assert seen == {0, 1, 2}


@pytest.mark.parametrize("method", ["cut", "rules"])
def test_the_solve_command_has_both_methods(method, run):
    swan = " ".join(f"{x},{y}" for x, y in SWAN.figure().moved(shift=(9, 9)).rings[0])
    result = run("solve", "--json", "--method", method, swan, "0,0 90,0 90,1 0,1")
    assert [line["status"] for line in result.lines] == ["exact", "unknown"]
    assert result.status == 1
