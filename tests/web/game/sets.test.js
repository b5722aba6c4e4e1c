// Sets other than the tangram, and the slips and tangles of a real hand.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { Finisher } from "../../../src/tansmith/web/rules/completion.js";
import { isDone, newGame } from "../../../src/tansmith/web/rules/game.js";
import { areaOf, bendsOf, depthIn, least } from "../../../src/tansmith/web/rules/geometry.js";
import { guideFor, hintFor } from "../../../src/tansmith/web/rules/hints.js";
import { clash, coincide } from "../../../src/tansmith/web/rules/pieces.js";
import { covers, figureOf, posesOf, puzzleOf } from "../../../src/tansmith/web/rules/puzzle.js";
import { setOf, TANGRAM } from "../../../src/tansmith/web/rules/sets.js";
import { freeSpots } from "../../../src/tansmith/web/rules/spots.js";
import { describeHint, describeMove } from "../../../src/tansmith/web/rules/words.js";
import { figureIn, fragmentOf } from "../../../src/tansmith/web/studio/link.js";
import { ofOtherSets, Player, seeded } from "./helpers.js";

const read = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url)));
const builtIn = (name) => setOf(read(`../../../src/tansmith/data/sets/${name}.json`));
const puzzles = ofOtherSets.map(puzzleOf);
/** The last figure of each set. */
const samples = [...new Map(puzzles.map((puzzle) => [puzzle.set, puzzle])).values()];
const WHOLE = /^[A-Z](?!.*(undefined|NaN|null|false)).*\.$/;

/** Turns and flips a piece in the tray as near as the steps allow, and drops it a little off. */
function put(player, index, to, off = 0, heading = 0) {
  const { shapes, step } = player.puzzle.set;
  if (player.pieces[index].flip !== to.flip) player.move("flip", { index });
  const by = Math.round(least(to.turn - player.pieces[index].turn, shapes[index].period) / step);
  for (let n = 0; n < Math.abs(by); n++) player.move("turn", { index, by: Math.sign(by) });
  player.move("drop", { index, x: to.x + off * Math.cos(heading), y: to.y + off * Math.sin(heading) });
}

test("twins, symmetries and the turning step come from the corners alone", () => {
  const pentominoes = builtIn("pentominoes");
  const those = (test) => pentominoes.shapes.flatMap((shape) => (test(shape) ? shape.name : [])).join("");
  // The known facts: six are chiral, and the twelve have 63 fixed forms.
  assert.equal(
    those((shape) => shape.handed),
    "FLNPYZ",
  );
  assert.equal(
    those((shape) => shape.period < 360),
    "IXZ",
  );
  assert.equal(
    pentominoes.shapes.reduce((sum, { period, handed }) => sum + (period / 90) * (1 + handed), 0),
    63,
  );
  assert.deepEqual([pentominoes.step, TANGRAM.step], [90, 45]);
  assert.equal(builtIn("stomachion").kinds.length, 12);
  assert.equal(builtIn("double-tangram").kinds.length, 5);
  assert.equal(builtIn("tangram"), TANGRAM);
  for (const shape of samples.flatMap(({ set }) => set.shapes)) {
    assert.ok(shape.parts.every((part) => bendsOf(part).every((bend) => bend > 0)));
    assert.ok(
      Math.abs(shape.parts.reduce((sum, part) => sum + areaOf(part), 0) - areaOf(shape.corners)) < 1e-5,
    );
    assert.ok(depthIn([0, 0], [shape.corners]) > 0.05, `${shape.name} is held outside itself`);
  }
});

test("what is no set is refused in plain words", () => {
  const named = (...rings) => ({ name: "", pieces: rings.map((corners) => ({ name: "a", corners })) });
  const ring = (...flat) => flat.flatMap((x, i) => (i % 2 ? [] : [[x, flat[i + 1]]]));
  const [bow, line] = [ring(0, 0, 3, 3, 3, 0, 0, 1), ring(0, 0, 1, 1, 2, 2)];
  for (const bad of [null, "tangram", {}, named(), named([]), named([[0, "a"]]), named(bow), named(line)])
    assert.throws(() => setOf(bad), /This set is damaged/);
  assert.throws(() => setOf(named(...Array(33).fill(ring(0, 0, 1, 0, 0, 1)))), /limit of 32/);
});

test("one silhouette has its own progress with each set", () => {
  const square = ofOtherSets.find((figure) => figure.name === "great square");
  const tangram = read("../../packs/version-1.json").figures.find((figure) => figure.name === "square");
  assert.equal(square.id, tangram.id);
  assert.equal(puzzleOf(tangram).id, tangram.id);
  assert.notEqual(puzzleOf(square).id, tangram.id);
});

test("every figure of another set wins, dropped in random order and a little off", () => {
  const random = seeded(7);
  for (const puzzle of puzzles) {
    const [player, answer] = [new Player(puzzle), random.pick(puzzle.answers)];
    for (const i of random.shuffled([...answer.keys()])) {
      assert.ok(!isDone(puzzle, player.pieces));
      put(player, i, answer[i], 0.06, 7 * random());
      assert.ok(
        coincide(puzzle.set.shapes[i], player.pieces[i], answer[i]),
        `${puzzle.name}: piece ${i} missed`,
      );
    }
    assert.ok(isDone(puzzle, player.pieces), puzzle.name);
  }
});

test("a piece in a notch of another is no overlap, and a piece across it is", () => {
  for (const { set, answers, outline } of samples) {
    assert.ok(covers(set, answers[0], outline));
    for (const [i, spot] of answers[0].entries())
      assert.ok(!covers(set, answers[0].with(i, { ...spot, x: spot.x + 0.01 }), outline));
  }
});

test("the spot key alone wins with every set", () => {
  for (const puzzle of samples) {
    const [player, [answer]] = [new Player(puzzle), puzzle.answers];
    for (const _ of answer) {
      const step = (i) =>
        freeSpots(puzzle, player.pieces, i).findIndex((spot) =>
          coincide(puzzle.set.shapes[i], spot, answer[i]),
        );
      const index = player.pieces.findIndex(({ at }, i) => at === "tray" && step(i) >= 0);
      for (let n = step(index); n >= 0; n--) player.move("spot", { index, by: 1 });
    }
    assert.ok(isDone(puzzle, player.pieces), puzzle.name);
  }
});

test("from any position, a hint for each piece finishes the figure, and all is said in whole words", () => {
  const random = seeded(8);
  for (const puzzle of samples) {
    const player = new Player(puzzle);
    for (let n = 0; n < 10; n++) {
      const [x, y] = [random() * puzzle.box.right, random() * puzzle.box.bottom];
      const type = random.pick(["spot", "spot", "spot", "drop", "turn", "flip", "nudge"]);
      const move = { type, index: random.pick([...player.pieces.keys()]), x, y, by: 1, dx: 0.1, dy: 0 };
      assert.match(describeMove(puzzle, player.game, move, player.move(type, move).game), WHOLE);
    }
    assert.ok(covers(puzzle.set, guideFor(puzzle, player.pieces), puzzle.outline));
    for (const _ of player.pieces) {
      if (!isDone(puzzle, player.pieces))
        assert.match(describeHint(puzzle, hintFor(puzzle, player.pieces)), WHOLE);
      player.move("hint");
    }
    assert.ok(isDone(puzzle, player.pieces), puzzle.name);
  }
});

test("a hint keeps pieces that lead to an answer that was not shipped", () => {
  for (const puzzle of samples.filter(({ graded }) => !graded)) {
    // Each is a rectangle, so half a turn gives another answer.
    const { right, bottom } = puzzle.box;
    const half = puzzle.answers[0].map(({ x, y, turn, flip }) => ({
      x: right - x,
      y: bottom - y,
      turn: turn + 180,
      flip,
    }));
    const player = new Player(puzzle);
    for (const i of [0, 2, 4, 6, 8]) put(player, i, half[i]);
    const hint = hintFor(puzzle, player.pieces);
    assert.deepEqual([hint.returned, hint.sure], [[], true], puzzle.name);
    assert.equal(hint.pieces.filter(({ at }) => at === "set").length, 6);
  }
});

test("the game's search agrees with the solver on which pairs of spots can be finished", () => {
  const [random, seen] = [seeded(9), new Set()];
  for (const puzzle of puzzles.filter(({ graded }) => graded)) {
    const finisher = new Finisher(puzzle.set, puzzle.outline);
    for (let n = 0; n < 8; n++) {
      const pair = [
        random.pick(random.pick(puzzle.answers)),
        random.pick(n % 2 ? puzzle.spots : puzzle.answers[0]),
      ];
      if (pair[0].kind === pair[1].kind || clash(...pair)) continue;
      const { answer, sure } = finisher.finish(pair, 1e5);
      const possible = puzzle.answers.some((one) => pair.every((spot) => one.includes(spot)));
      assert.deepEqual([Boolean(answer), sure], [possible, true], puzzle.name);
      seen.add(possible);
    }
  }
  assert.equal(seen.size, 2);
});

test("a search that gives up does not call a piece wrong", () => {
  const puzzle = puzzles.find(({ name }) => name === "great square");
  assert.deepEqual(new Finisher(puzzle.set, puzzle.outline).finish([], 3), { answer: null, sure: false });
  const hint = { ...hintFor(puzzle, new Player(puzzle).pieces), index: 0, returned: [5], sure: false };
  assert.match(describeHint(puzzle, hint), /^No way to finish was found with the first square there/);
});

test("a link carries its set, and a design gives back its pieces", () => {
  for (const figure of new Map(ofOtherSets.map((one) => [one.set.name, one])).values()) {
    const [set, fragment] = [setOf(figure.set), fragmentOf(figure)];
    const back = figureIn(fragment);
    assert.match(fragment, /^share\/2\/[0-9A-Za-z]{1,300}$/);
    assert.deepEqual([back.name, back.set], [figure.name, set.data]);
    assert.ok(isDone(puzzleOf(figure), newGame(posesOf(back)).pieces));
    assert.ok(isDone(puzzleOf(figureOf(posesOf(figure), "", set)), posesOf(figure)));
    assert.throws(() => figureIn(fragment.slice(0, -9)), /link is damaged/);
  }
});
