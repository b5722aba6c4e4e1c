import assert from "node:assert/strict";
import test from "node:test";
import { clueFor } from "../../../src/tansmith/web/rules/clues.js";
import { isDone, play } from "../../../src/tansmith/web/rules/game.js";
import { guideFor, hintFor } from "../../../src/tansmith/web/rules/hints.js";
import { cornersOf } from "../../../src/tansmith/web/rules/pieces.js";
import { figureOf, posesOf, puzzleOf } from "../../../src/tansmith/web/rules/puzzle.js";
import { describeFigure, describeHint, describeMove } from "../../../src/tansmith/web/rules/words.js";
import { awkward, liesAt, named, Player, sample, seeded, shipped, target, targetsOf } from "./helpers.js";

const [swan, square] = sample;

function fumble(player, random, moves) {
  const { left, top, right, bottom } = player.puzzle.box;
  for (let n = 0; n < moves; n++) {
    const type = random.pick([
      "drop",
      "drop",
      "spot",
      "spot",
      "spot",
      "turn",
      "flip",
      "nudge",
      "enter",
      "return",
      "undo",
      "redo",
    ]);
    const [x, y] = [left + random() * (right - left), top + random() * (bottom - top)];
    const move = { type, index: Math.floor(7 * random()), x, y, by: random.pick([1, -1]), dx: 0.25, dy: 0 };
    const before = player.game;
    assert.match(
      describeMove(player.puzzle, before, move, player.move(type, move).game),
      /^[A-Z](?!.*(undefined|NaN)).*\.$/,
    );
  }
}

test("from any position, seven hints at most finish the figure", () => {
  const random = seeded(4);
  const ungraded = named.map((figure) => figureOf(posesOf(figure)));
  for (const figure of [...shipped, ...awkward, ...ungraded]) {
    const player = new Player(puzzleOf(figure));
    fumble(player, random, Math.floor(24 * random()));
    for (let n = 0; n < 7; n++) player.move("hint");
    assert.ok(isDone(player.puzzle, player.pieces), figure.name);
  }
});

test("a hint and the guides keep pieces that belong to some answer, and the hint sets one more", () => {
  const random = seeded(5);
  for (const figure of named) {
    const targets = targetsOf(figure, random.pick(figure.answers));
    const player = new Player(puzzleOf(figure));
    const laid = random.shuffled([0, 1, 2, 3, 4, 5, 6]).slice(0, Math.floor(7 * random()));
    for (const i of laid) player.put(i, targets[i]);
    const guide = guideFor(player.puzzle, player.pieces);
    assert.equal(guide.length, 7);
    assert.ok(hintFor(player.puzzle, player.pieces).reason);
    player.move("hint");
    for (const i of laid) {
      assert.ok(liesAt(i, player.pieces[i], targets[i]));
      assert.ok(guide.some((spot) => liesAt(i, player.pieces[i], spot)));
    }
    assert.equal(player.pieces.filter((piece) => piece.at === "set").length, laid.length + 1);
  }
});

test("a piece in the way returns to the tray, and the hint says so", () => {
  for (const figure of named.filter((one) => one.grade.tempting)) {
    const to = target(figure.placements.at(-1));
    const player = new Player(puzzleOf(figure)).put(to.piece, to);
    assert.match(
      describeHint(player.puzzle, hintFor(player.puzzle, player.pieces)),
      /was in the way, so it is back in the tray/,
    );
    assert.equal(player.move("hint").pieces[to.piece].at, "tray");
    assert.equal(player.pieces.filter((piece) => piece.at === "set").length, 1);
  }
});

test("many pieces in the way are counted, not listed", () => {
  const puzzle = puzzleOf(swan);
  const hint = { ...hintFor(puzzle, new Player(puzzle).pieces), index: 0, returned: [1, 2, 5, 6] };
  assert.match(describeHint(puzzle, hint), /^Four pieces were in the way, so they are back in the tray\./);
});

test("a hint speaks of the gap that the set pieces leave", () => {
  const cat = named.find((figure) => figure.name === "cat");
  const targets = targetsOf(cat);
  const reasonWithout = (...missing) => {
    const player = new Player(puzzleOf(cat));
    for (const [i, to] of targets.entries()) if (!missing.includes(i)) player.put(i, to);
    return hintFor(player.puzzle, player.pieces).reason;
  };
  // The head is the square between two ears, and the body is the three larger triangles.
  assert.equal(reasonWithout(5, 0, 1, 2), "This gap has just the shape of the square.");
  assert.equal(reasonWithout(5, 3), "Three sides of the square lie along the edge of the gap here.");
  assert.equal(reasonWithout(6, 5, 3), "This part has just the shape of the parallelogram.");
});

test("a hint does not count a piece that is already set among those to place", () => {
  const counted = shipped.filter((one) => one.reasons.some(([, , text]) => text.includes("two to place")));
  assert.ok(counted.length);
  for (const figure of counted) {
    const puzzle = puzzleOf(figure);
    for (const spot of puzzle.answers[0].slice(0, 2)) {
      const twin = puzzle.answers[0].find((other) => other !== spot);
      assert.doesNotMatch(clueFor(puzzle, [twin], spot).reason, /two to place/);
    }
  }
});

test("a hint says when it is a choice", () => {
  const player = new Player(puzzleOf(square));
  assert.match(describeHint(player.puzzle, hintFor(player.puzzle, player.pieces)), /choice/);
  const lone = puzzleOf(swan);
  assert.doesNotMatch(describeHint(lone, hintFor(lone, new Player(lone).pieces)), /choice/);
});

test("on an ungraded figure, a hint follows the player towards an answer that is not listed", () => {
  const puzzle = puzzleOf(figureOf(posesOf(square)));
  for (const answer of square.answers) {
    const player = new Player(puzzle);
    for (const [i, to] of targetsOf(square, answer).entries()) if (i !== 3 && i !== 5) player.put(i, to);
    assert.deepEqual(hintFor(puzzle, player.pieces).returned, []);
  }
});

test("undo and redo retrace the moves, and neither they nor clearing hide help", () => {
  const player = new Player(puzzleOf(swan));
  const start = player.pieces;
  const hinted = player.move("hint").pieces;
  assert.deepEqual(player.move("undo").move("undo").pieces, start);
  assert.ok(player.game.helped);
  assert.deepEqual(player.move("redo").move("redo").pieces, hinted);
  assert.ok(player.move("clear").game.helped);
  assert.ok(new Player(player.puzzle).move("guides").move("guides").game.helped);
});

test("a piece dropped the wrong way round, against the card's edge, sets when it is turned", () => {
  let pushed = 0;
  for (const figure of named) {
    const puzzle = puzzleOf(figure);
    const [to] = targetsOf(figure);
    const tight = (game, type, rest) => play(puzzle, game, { type, index: 0, ...rest }, puzzle.box);
    let game = tight(new Player(puzzle).aim(0, to).move("turn", { index: 0, by: -1 }).game, "drop", {
      x: to.x,
      y: to.y,
    });
    const { at, x, y } = game.pieces[0];
    if (at !== "loose") continue;
    if (Math.hypot(x - to.x, y - to.y) > 0.42) pushed++;
    game = tight(game, "turn", { by: 1 });
    assert.ok(liesAt(0, game.pieces[0], to), figure.name);
  }
  assert.ok(pushed);
});

test("eight turns, or two flips, bring a set piece back", () => {
  for (const figure of [swan, ...awkward]) {
    targetsOf(figure).forEach((to, index) => {
      const player = new Player(puzzleOf(figure)).put(index, to);
      for (let n = 0; n < 8; n++) player.move("turn", { index, by: 1 });
      assert.ok(liesAt(index, player.pieces[index], to), figure.name);
      assert.ok(liesAt(index, player.move("flip", { index }).move("flip", { index }).pieces[index], to));
    });
  }
});

test("no drop or arrow takes a piece off the card", () => {
  const player = new Player(puzzleOf(swan));
  const card = { left: -2, top: -1, right: 7, bottom: 6 };
  let game = play(player.puzzle, player.game, { type: "drop", index: 0, x: 900, y: -900 }, card);
  for (let n = 0; n < 60; n++)
    game = play(player.puzzle, game, { type: "nudge", index: 6, dx: -0.25, dy: 0 }, card);
  for (const [x, y] of [0, 6].flatMap((i) => cornersOf(player.puzzle.set.shapes[i], game.pieces[i]))) {
    assert.ok(x > -2.001 && x < 7.001 && y > -1.001 && y < 6.001);
  }
});

test("a loose piece slips into place when what blocked it is taken away", () => {
  const [to] = targetsOf(square);
  const player = new Player(puzzleOf(square)).put(0, to).put(1, to, 0.05, 0.05);
  assert.equal(player.pieces[1].at, "loose");
  assert.ok(liesAt(1, player.move("return", { index: 0 }).pieces[1], to));
});

test("the figure is described", () => {
  assert.equal(
    describeFigure(puzzleOf(square)),
    "Square: 2.8 wide and 2.8 high, in sides of the square piece, with 4 corners.",
  );
  assert.match(describeFigure(puzzleOf(swan)), /13 corners\. It has sharp points at the top left/);
});
