// A right piece dropped on a wrong one, and other tangles.

import assert from "node:assert/strict";
import test from "node:test";
import { depthIn } from "../../../src/tansmith/web/rules/geometry.js";
import { hintFor } from "../../../src/tansmith/web/rules/hints.js";
import { clash, cornersOf, spotOf } from "../../../src/tansmith/web/rules/pieces.js";
import { puzzleOf } from "../../../src/tansmith/web/rules/puzzle.js";
import { TANGRAM } from "../../../src/tansmith/web/rules/sets.js";
import { asShown } from "../../../src/tansmith/web/rules/stacking.js";
import { adviceAfter, describeMove } from "../../../src/tansmith/web/rules/words.js";
import { liesAt, named, Player, seeded, target, targetsOf } from "./helpers.js";

const NOUNS = [
  "large triangle",
  "large triangle",
  "medium triangle",
  "small triangle",
  "small triangle",
  "square",
  "parallelogram",
];
const ground = (to) => spotOf(TANGRAM.shapes[to.piece], to);

/** One piece is set in a tempting spot and two rightly. Then one that the first blocks is dropped on its right place, a little off. */
function* tangles(figure, random) {
  const [puzzle, right] = [puzzleOf(figure), targetsOf(figure)];
  for (const [row, placement] of figure.placements.entries()) {
    if (figure.answers.some((answer) => answer.includes(row))) continue;
    const wrong = target(placement);
    const others = [...right.keys()].filter((i) => i !== wrong.piece);
    const index = random.pick(others.filter((i) => clash(ground(right[i]), ground(wrong))));
    if (index === undefined) continue;
    const kept = others.filter((i) => !clash(ground(right[i]), ground(wrong))).slice(0, 2);
    const player = new Player(puzzle).put(wrong.piece, wrong);
    for (const i of kept) player.put(i, right[i]);
    const heading = 7 * random();
    player.put(index, right[index], 0.1 * Math.cos(heading), 0.1 * Math.sin(heading));
    if (player.pieces[index].at === "loose") yield { player, index, blocker: wrong.piece, kept, right };
  }
}

test("the note names the piece in the way, a hint takes it back, and the dropped piece slips in", (t) => {
  const random = seeded(11);
  const figures = named.filter((_, i) => process.env.EVERY_FIGURE || i % 6 === 0);
  const counts = { all: 0, named: 0, mended: 0, both: 0 };
  for (const { player, index, blocker, kept, right } of figures.flatMap((one) => [...tangles(one, random)])) {
    const note = adviceAfter(player.puzzle, { type: "drop", index }, player.pieces);
    const { pieces } = player.move("hint");
    const named = note.includes(NOUNS[blocker]) && !note.includes("sticks out");
    const mended =
      pieces[blocker].at === "tray" && [index, ...kept].every((i) => liesAt(i, pieces[i], right[i]));
    for (const [key, yes] of Object.entries({ all: true, named, mended, both: named && mended }))
      counts[key] += yes;
  }
  t.diagnostic(JSON.stringify(counts));
  assert.ok(counts.all > 100 && counts.both === counts.all, JSON.stringify(counts));
});

test("taking the piece in the way back by hand lets the dropped one slip in too", () => {
  const random = seeded(12);
  const cases = [
    ...tangles(
      named.find(({ name }) => name === "fox"),
      random,
    ),
  ];
  assert.ok(cases.length);
  for (const { player, index, blocker, right } of cases)
    assert.ok(liesAt(index, player.move("return", { index: blocker }).pieces[index], right[index]));
});

test("where two answers tie, a hint takes back the piece that was set later", () => {
  let ties = 0;
  for (const figure of named.filter(({ answers }) => answers.length > 1)) {
    const puzzle = puzzleOf(figure);
    const rows = [...new Set(figure.answers.flat())];
    const apart = (a, b) => !figure.answers.some((answer) => answer.includes(a) && answer.includes(b));
    const rivals = rows
      .flatMap((a) =>
        rows.flatMap((b) => (apart(a, b) ? [[a, b].map((row) => target(figure.placements[row]))] : [])),
      )
      .filter(([a, b]) => a.piece !== b.piece && !clash(ground(a), ground(b)));
    for (const [first, later] of rivals.slice(0, 8)) {
      const player = new Player(puzzle).put(first.piece, first).put(later.piece, later);
      assert.deepEqual(hintFor(puzzle, player.pieces).returned, [later.piece], figure.name);
      ties++;
    }
  }
  assert.ok(ties > 50);
});

test("however pieces are heaped, part of each is in sight", () => {
  const [random, card] = [seeded(13), { left: -2, top: -2, right: 7, bottom: 7 }];
  const grid = Array.from({ length: 90 * 90 }, (_, n) => [(n % 90) / 10 - 2, Math.floor(n / 90) / 10 - 2]);
  for (let n = 0; n < 6; n++) {
    const order = random.shuffled([0, 1, 2, 3, 4, 5, 6]);
    const heap = order.map((rank) => ({
      x: 2,
      y: 2,
      turn: 45 * n,
      flip: false,
      at: rank ? "loose" : "set",
      order: rank,
    }));
    const rings = asShown(TANGRAM, heap, card).map((piece, i) => cornersOf(TANGRAM.shapes[i], piece));
    for (const [i, ring] of rings.entries()) {
      const above = rings.filter((_, j) => order[j] > order[i]);
      const seen = grid.filter(
        (p) =>
          Math.hypot(p[0] - ring[0][0], p[1] - ring[0][1]) < 3 &&
          depthIn(p, [ring]) > 0 &&
          above.every((other) => depthIn(p, [other]) < 0),
      );
      assert.ok(seen.length >= 4, `heap ${n}: piece ${i} is hidden`);
    }
  }
});

test("guides are told in words, for each piece that is not yet on them", () => {
  const figure = named.find(({ name }) => name === "cat");
  const player = new Player(puzzleOf(figure)).put(5, targetsOf(figure)[5]);
  const said = (type, rest) =>
    describeMove(player.puzzle, player.game, { type, ...rest }, player.move(type, rest).game);
  const guides = said("guides");
  assert.equal(
    guides.match(/The guide for the [a-z ]+ is [a-z ]+, [\d.]+ across and [\d.]+ down\./g).length,
    6,
  );
  assert.doesNotMatch(guides, /square/);
  player.aim(0, targetsOf(figure)[0]);
  assert.match(said("drop", { index: 0, ...targetsOf(figure)[0] }), /It is on its guide\./);
});
