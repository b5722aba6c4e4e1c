import assert from "node:assert/strict";
import test from "node:test";
import { isDone, newGame, play } from "../../../src/tansmith/web/rules/game.js";
import { areaOf } from "../../../src/tansmith/web/rules/geometry.js";
import { bareCard, figureOf, posesOf, puzzleOf } from "../../../src/tansmith/web/rules/puzzle.js";
import { TANGRAM } from "../../../src/tansmith/web/rules/sets.js";
import {
  awkward,
  liesAt,
  named,
  Player,
  sample,
  seeded,
  shipped,
  swing,
  target,
  targetsOf,
} from "./helpers.js";

/** Drops an answer's pieces in random order, 0.15 off, or less where another spot would be nearer. */
function dropAll(puzzle, spots, targets, random) {
  const player = new Player(puzzle);
  const twin = [random.shuffled([0, 1]), [2], random.shuffled([3, 4]), [5, 6]].flat();
  for (const k of random.shuffled([0, 1, 2, 3, 4, 5, 6])) {
    const [index, to] = [twin[k], targets[k]];
    assert.ok(!isDone(puzzle, player.pieces));
    const { turn } = player.aim(index, to).pieces[index];
    const rivals = spots.filter(
      (spot) =>
        spot.piece === to.piece &&
        spot.flip === to.flip &&
        swing(index, spot.turn, turn) < 23 &&
        !liesAt(index, { ...spot, at: "set" }, to),
    );
    const heading = 2 * Math.PI * random();
    let [dx, dy] = [0.15 * Math.cos(heading), 0.15 * Math.sin(heading)];
    const nearer = (spot) => Math.hypot(to.x + dx - spot.x, to.y + dy - spot.y) < Math.hypot(dx, dy) + 1e-3;
    for (let tries = 0; tries < 40 && rivals.some(nearer); tries++) [dx, dy] = [0.8 * dx, 0.8 * dy];
    player.put(index, to, dx, dy);
    assert.ok(liesAt(index, player.pieces[index], to), `${puzzle.name}: piece ${index} missed its place`);
  }
  assert.ok(isDone(puzzle, player.pieces), puzzle.name);
}

test("every answer of every shipped figure wins, dropped in random order and 0.15 off", (t) => {
  const random = seeded(1);
  assert.equal(shipped.length, 60 + 366);
  for (const figure of [...shipped, ...awkward]) {
    const [puzzle, spots] = [puzzleOf(figure), figure.placements.map(target)];
    for (const answer of figure.answers) dropAll(puzzle, spots, targetsOf(figure, answer), random);
  }
  t.diagnostic(`${shipped.reduce((sum, figure) => sum + figure.answers.length, 0)} answers`);
});

test("a figure known only by one answer gets its outline, and wins in the same way", () => {
  const random = seeded(2);
  for (const figure of [...named, ...awkward]) {
    const saved = figureOf(posesOf(figure), figure.name);
    const puzzle = puzzleOf({ ...saved, outline: undefined });
    const perimeter = (rings) =>
      rings
        .flatMap((ring) => ring.map((p, i) => Math.hypot(p[0] - ring.at(i - 1)[0], p[1] - ring.at(i - 1)[1])))
        .reduce((a, b) => a + b);
    assert.ok(Math.abs(perimeter(puzzle.outline) - perimeter(figure.outline.flat())) < 1e-2, figure.name);
    assert.equal(puzzleOf(saved).frame, puzzle.frame);
    dropAll(
      puzzle,
      puzzle.spots.map((spot) => ({ ...spot, piece: spot.kind })),
      targetsOf(figure),
      random,
    );
    // With one answer the pegs are the same as the grader's, and so must the spots be.
    if (named.includes(figure) && figure.answers.length === 1)
      assert.equal(puzzle.spots.length, figure.grade.spots, figure.name);
  }
});

test("an answer that the figure does not list wins too", () => {
  const square = sample.find((figure) => figure.name === "square");
  const puzzle = puzzleOf(figureOf(posesOf(square)));
  for (const answer of square.answers) {
    const player = new Player(puzzle);
    for (const [i, to] of targetsOf(square, answer).entries()) player.put(i, to, 0.05, -0.05);
    assert.ok(isDone(puzzle, player.pieces));
  }
});

test("a tempting spot draws a piece just as a right one does", () => {
  const random = seeded(3);
  for (const figure of named) {
    const puzzle = puzzleOf(figure);
    const blind = { ...puzzle, answers: [], reasons: new Map() };
    for (const to of figure.placements.map(target)) {
      assert.ok(liesAt(to.piece, new Player(puzzle).put(to.piece, to).pieces[to.piece], to), figure.name);
    }
    // Nor may the order in which the pack lists its spots, right ones first, decide anything.
    const last = figure.placements.length - 1;
    const answers = figure.answers.map((answer) => answer.map((i) => last - i));
    const reversed = puzzleOf({
      ...figure,
      placements: figure.placements.toReversed(),
      answers,
      reasons: [],
    });
    for (let n = 0; n < 6; n++) {
      const [to, dx, dy] = [target(random.pick(figure.placements)), random() - 0.5, random() - 0.5];
      const [first, ...rest] = [puzzle, blind, reversed].map(
        (one) => new Player(one).put(to.piece, to, dx, dy).pieces,
      );
      for (const pieces of rest) assert.deepEqual(pieces, first);
    }
  }
});

test("near misses do not win", () => {
  for (const figure of [...named, ...awkward]) {
    const [puzzle, right] = [puzzleOf(figure), posesOf(figure)];
    assert.ok(isDone(puzzle, right));
    right.forEach((piece, i) => {
      const misses = [
        { x: piece.x + 0.01 },
        { y: piece.y - 0.01 },
        { turn: piece.turn + 1 },
        { turn: piece.turn + 45 },
        { at: "tray" },
      ];
      if (i === 6) misses.push({ flip: !piece.flip });
      if (i === 1 || i === 4) misses.push(right[i - 1]);
      for (const miss of misses)
        assert.ok(!isDone(puzzle, right.with(i, { ...piece, ...miss })), figure.name);
    });
  }
});

test("six right pieces and a last one dropped the wrong way do not win", () => {
  for (const figure of named) {
    const [puzzle, targets] = [puzzleOf(figure), targetsOf(figure)];
    const player = new Player(puzzle);
    for (let i = 0; i < 6; i++) player.put(i, targets[i]);
    player.put(6, { ...targets[6], flip: !targets[6].flip });
    assert.equal(player.pieces[6].at, "loose");
    assert.ok(!isDone(puzzle, player.pieces));
  }
});

test("the spot key alone reaches an answer, at any angle", () => {
  for (const figure of [...named, ...awkward]) {
    const player = new Player(puzzleOf(figure));
    targetsOf(figure).forEach((to, index) => {
      for (let n = 0; n < figure.placements.length && !liesAt(index, player.pieces[index], to); n++) {
        player.move("spot", { index, by: index % 2 ? 1 : -1 });
      }
    });
    assert.ok(isDone(player.puzzle, player.pieces), figure.name);
  }
});

test("the arrows alone reach an answer", () => {
  for (const figure of [...named, ...awkward]) {
    const player = new Player(puzzleOf(figure));
    targetsOf(figure).forEach((to, index) => {
      player.aim(index, to).move("enter", { index });
      for (let n = 0; n < 60 && !liesAt(index, player.pieces[index], to); n++) {
        const [dx, dy] = [to.x - player.pieces[index].x, to.y - player.pieces[index].y];
        const step = n < 30 ? 0.25 : 0.05;
        const way = Math.abs(dx) > Math.abs(dy) ? [Math.sign(dx), 0] : [0, Math.sign(dy)];
        player.move("nudge", { index, dx: step * way[0], dy: step * way[1] });
      }
      assert.ok(liesAt(index, player.pieces[index], to), `${figure.name}: piece ${index} is out of reach`);
    });
    assert.ok(isDone(player.puzzle, player.pieces), figure.name);
  }
});

test("with no silhouette, pieces snap to their neighbours: corner to corner, along a side, at a free angle", () => {
  const square = { x: 3, y: 3, turn: 0, flip: false, at: "set" };
  const after = (turn, x, y) => {
    const pieces = newGame().pieces.with(5, { ...square, turn });
    return play(bareCard(TANGRAM), newGame(pieces), { type: "drop", index: 4, x, y }).pieces[4];
  };
  // The small triangle's long side is uppermost, and its middle is a third of its height below that.
  const [half, depth] = [Math.SQRT1_2, Math.SQRT1_2 / 3];
  assert.ok(
    liesAt(4, after(0, 2.5 + half + 0.08, 3.5 + depth + 0.1), { ...square, x: 2.5 + half, y: 3.5 + depth }),
  );
  assert.ok(liesAt(4, after(0, 3.7, 3.5 + depth - 0.1), { ...square, x: 3.7, y: 3.5 + depth }));
  assert.ok(Math.abs(after(17, 2.8, 3.8).turn - 17) < 1e-6);
  assert.equal(after(0, 3, 3).at, "loose");
});

test("a design keeps its holes", () => {
  for (const figure of [...shipped, ...awkward].filter((one) =>
    one.outline.some((part) => part.length > 1),
  )) {
    const { outline } = figureOf(posesOf(figure));
    const areas = (parts) =>
      parts
        .map((part) =>
          part
            .map((ring) => Math.abs(areaOf(ring)).toFixed(2))
            .sort()
            .join(),
        )
        .sort();
    assert.deepEqual(areas(outline), areas(figure.outline), figure.name);
  }
});

test("a damaged figure is refused in plain words", () => {
  const [swan] = sample;
  const twice = { ...swan, answers: [swan.answers[0].with(1, swan.answers[0][0])] };
  for (const bad of [
    null,
    {},
    { ...swan, answers: [[0]] },
    { ...swan, placements: [["a"]] },
    twice,
    { ...swan, outline: sample[1].outline },
  ]) {
    assert.throws(() => puzzleOf(bad), /This figure is damaged/);
  }
});
