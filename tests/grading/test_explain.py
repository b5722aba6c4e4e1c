"""Every claim that a reason makes is read from its words, and checked apart from the code that made it."""

import math
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import count

import pytest
from grading import plain
from grading.plain import SWAN, baseline, random_figure
from shapes import BOXED, MOVES, same_arrangement

from tansmith import Arrangement, Figure, IllegalError, read, solve, verify
from tansmith.grading.evidence import KINDS
from tansmith.grading.explanation import explain
from tansmith.grading.gap import Gap
from tansmith.jobs.clock import Clock
from tansmith.model.sets import as_set
from tansmith.packs.entries import make_pack

NAMES = [piece.name for piece in as_set("tangram").pieces]
NUMBERS = dict(zip(["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], count(1)))
FIGURES = [SWAN.figure(), BOXED.figure().moved(scale=math.sqrt(0.5)), *map(random_figure, range(14))]


class Claim:
    def __init__(self, figure, before, placement, text, step=None):
        self.figure, self.before, self.placement, self.text, self.step = figure, before, placement, text, step
        self.gap = plain.gap_after(figure, before)
        self.unused = Counter(NAMES) - Counter(p.piece for p in before)
        self.corners = baseline.points(placement.corners)

    def on_outline(self):
        return sorted(plain.shares(self.placement.corners, [self.gap.boundary]))

    def on_lines(self):
        return sorted(
            plain.shares(self.placement.corners, [self.gap.boundary, *plain.extension_lines(self.gap)])
        )

    def answers(self, *more):
        return solve(self.figure, all=True, placed=Arrangement((*self.before, *more))).answers

    def fits(self, degrees):
        """For each corner of that angle where the piece stands, what fits along each of its two sides."""
        for before, here, after, angle in plain.corners_of(self.gap):
            if (
                abs(math.degrees(angle) - int(degrees)) < 0.6
                and min(abs(here - z) for z in self.corners) < 1e-3
            ):
                ends = [(z.real, z.imag) for z in (here, before, after)]
                yield [plain.fits_along(self.gap, self.unused, ends[0], to) for to in ends[1:]]

    def is_among(self, fits):
        return any(all(min(abs(a - b) for b in self.corners) < 1e-3 for a in fit.corners) for fit in fits)


@cache
def step_claims():
    return [
        Claim(figure, told.arrangement(k).placements, step.placement, step.reason, step)
        for figure in FIGURES
        for told in [explain(figure)]
        for k, step in enumerate(told.steps)
    ]


@cache
def claims():
    hints = [Claim(e.figure, (), r.placement, r.text) for e in make_pack(FIGURES[::2]) for r in e.reasons]
    return step_claims() + hints


def saying(pattern):
    found = [(claim, match) for claim in claims() if (match := re.search(pattern, claim.text))]
    assert found, f"no figure brings out the claim {pattern!r}"
    return found


def whole(shares):
    return sum(share > 0.995 for share in shares)


def test_the_figures_bring_out_every_kind_of_reason():
    hints = {reason.kind for entry in make_pack(FIGURES[::2]) for reason in entry.reasons}
    assert hints | {claim.step.kind for claim in step_claims()} == set(KINDS)


def test_each_reason_names_its_piece():
    for claim in claims():
        assert claim.placement.piece in claim.text.lower()
        if "the other" in claim.text.split(".")[0]:
            assert claim.unused[claim.placement.piece] == 1


def test_a_part_that_has_the_shape_of_a_piece():
    for claim, match in saying("(This part|What is left) has just the shape"):
        assert whole(claim.on_outline()) == len(claim.corners)
        assert (match[1] == "What is left") == (len(claim.before) == 6)


def test_sides_along_the_outline():
    for claim, match in saying(
        r"(\w+) sides of .* lie along the (?:outline|edge of the gap) here(, and so)?"
    ):
        shares = claim.on_outline()
        assert whole(shares) == NUMBERS[match[1].lower()] == len(shares) - 1
        assert (shares[0] > 0.01) == bool(match[2])


def test_extension_lines():
    for claim, _ in saying("cuts off just the shape"):
        assert whole(claim.on_outline()) + 1 == whole(claim.on_lines()) == len(claim.corners)
    for claim, _ in saying("mark out"):
        assert whole(claim.on_lines()) == len(claim.corners)
    for claim, match in saying(r"(\w+) sides of .* or would if its sides were longer"):
        assert whole(claim.on_lines()) >= NUMBERS[match[1].lower()]


def test_only_so_many_places_are_wide_enough():
    found = saying(r"Only (\w+) places? (?:is|are) wide enough")
    # The earliest steps leave the most room to be wrong in.
    for claim, match in sorted(found, key=lambda pair: len(pair[0].before))[:14:2]:
        places = [claim.corners]
        for corners in plain.room_for(claim.gap, claim.placement.piece):
            if not any(all(min(abs(a - b) for b in place) < 0.21 for a in corners) for place in places):
                places.append(corners)
        assert len(places) == NUMBERS[match[1]] == claim.unused[claim.placement.piece]


def test_room_to_slide_is_more_than_one_place():
    # The square's only spots in this strip would be at its ends, but it fits all the way along.
    gap = Gap.of(Figure.from_corners([(0, 0), (8, 0), (8, 1), (0, 1)]), as_set("tangram"), True, Clock(None))
    ends = [gap.in_units([(x, 0), (x + 1, 0), (x + 1, 1), (x, 1)]) for x in (0, 7)]
    assert not gap.region.has_room_only_in(gap.kinds[NAMES.index("square")], ends, None)
    assert gap.region.has_room_only_in(gap.kinds[NAMES.index("large")], [], None)


def test_only_one_piece_fits_a_corner():
    for claim, match in saying(r"Only .* fits the (\d+)° corner"):
        assert any(all(len(f) == 1 and claim.is_among(f) for f in both) for both in claim.fits(match[1]))
    for claim, match in saying(r"Along one side of the (\d+)° corner .* only"):
        assert any(len(f) == 1 and claim.is_among(f) for both in claim.fits(match[1]) for f in both)


def test_the_other_ways_are_dead_ends():
    for claim, match in saying(r"the (\w+) other ways? to lay a piece along one side of the (\d+)° corner"):
        rivals = 1 if match[1] == "only" else NUMBERS.get(match[1]) or int(match[1])
        fits = plain.fits_along(claim.gap, claim.unused, *claim.step.side)
        assert claim.is_among(fits)
        assert len(fits) == rivals + 1
        assert list(claim.fits(match[2]))
        used = [baseline.points(p.corners) for answer in claim.answers() for p in answer]
        assert sum(any(map(fit.lies_on, used)) for fit in fits) == 1


def test_a_piece_that_leaves_room_for_the_rest():
    for claim, _ in saying("leaves room for all the rest"):
        assert claim.answers(claim.placement)


def test_a_choice_is_called_a_choice_and_nothing_else_is():
    for claim in step_claims():
        before, after = len(claim.answers()), len(claim.answers(claim.placement))
        assert (claim.step.forced, claim.step.answers_left) == (before == after, after)
        assert (f"This is a choice: {after} of the {before} answers" in claim.text) == (after < before)
        assert after == before or not re.search("forced|[Oo]nly (?!by)", claim.text)
    for claim, _ in saying("differ only by turning or mirroring"):
        assert solve(claim.figure, all=True).distinct == 1


@pytest.mark.parametrize(("y_up", "place"), [(False, "at the top left"), (True, "at the bottom left")])
def test_places_are_named_as_the_figure_is_drawn(y_up, place):
    steps = explain(replace(as_set("tangram").laid_out().figure(), y_up=y_up)).steps
    leftmost = min((s for s in steps if s.placement.piece == "large"), key=lambda s: s.placement.corners)
    assert place in leftmost.action


@pytest.mark.parametrize("move", MOVES)
@pytest.mark.parametrize("pieces", ["tangram", "pythagoras", "t-puzzle"])
def test_the_steps_make_an_answer(pieces, move):
    figure = random_figure(5, pieces).moved(**move)
    told = explain(figure, pieces=pieces)
    assert verify(figure, told.arrangement(), pieces=pieces) == []


def test_the_command(run, tmp_path):
    sheet = tmp_path / "steps.svg"
    result = run("explain", "--json", "0,0 4,0 4,4 0,4", "-o", sheet)
    (line,) = result.lines
    assert (result.status, line["count"], len(line["steps"])) == (0, 8, 7)
    assert "7. Put" in sheet.read_text()
    assert [figure.id for figure in read(sheet)] == [BOXED.figure().id]
    words = run("explain", "--show", "0,0 4,0 4,4 0,4").out
    assert all(step["reason"] in words for step in line["steps"])
    assert "step 7" in words


def test_the_command_without_an_answer(run, tmp_path):
    result = run("explain", "0,0 90,0 90,1 0,1")
    assert result.status == 1
    assert "impossible" in result.out
    result = run("explain", tmp_path / "missing.png", "-o", tmp_path / "steps.svg")
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert not (tmp_path / "steps.svg").exists()


def test_the_answer_that_is_asked_for_is_the_one_explained():
    square = BOXED.figure()
    for answer in solve(square, all=True).answers:
        steps = explain(square, answer=answer).steps
        assert same_arrangement(Arrangement(tuple(step.placement for step in steps)), answer, 1e-4)
        assert "choice" in steps[0].reason
    with pytest.raises(IllegalError, match="not an answer"):
        explain(square, answer=BOXED.moved(turn=10))
