// Two tabs, or a file and a device, that both have a board of one figure.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { isDone, newGame, play } from "../../../src/tansmith/web/rules/game.js";
import { puzzleOf } from "../../../src/tansmith/web/rules/puzzle.js";
import { canUndoImport, undoImport } from "../../../src/tansmith/web/saving/backup.js";
import { History } from "../../../src/tansmith/web/saving/history.js";
import { Sitting } from "../../../src/tansmith/web/saving/sitting.js";
import { Disk, tab } from "./disk.js";
import { named, Player, seeded, targetsOf } from "./helpers.js";

const FIGURES = named.slice(0, 2).map((figure) => ({ figure, puzzle: puzzleOf(figure) }));
const text = JSON.stringify;
const countSet = (pieces) => pieces.filter(({ at }) => at === "set").length;

/** A figure that is open in a tab. */
class Seat {
  constructor(progress, { figure, puzzle } = FIGURES[0]) {
    Object.assign(this, { progress, figure, puzzle, sitting: new Sitting(progress, puzzle, newGame()) });
  }

  get game() {
    return this.sitting.game;
  }

  get done() {
    return isDone(this.puzzle, this.game.pieces);
  }

  save(game) {
    if (game !== this.game) this.sitting.save(game, isDone(this.puzzle, game.pieces));
    return this;
  }

  move(type, rest) {
    return this.save(play(this.puzzle, this.game, { type, ...rest }));
  }

  put(index) {
    const player = Object.assign(new Player(this.puzzle), { game: this.game });
    return this.save(player.put(index, targetsOf(this.figure)[index]).game);
  }

  set(count) {
    for (let index = 0; index < count; index++) this.put(index);
    return this;
  }
}

const touch = (seat) => seat.move("turn", { index: 6, by: 1 });

test("a tab that has missed the other's moves cannot wipe them", () => {
  const one = new Seat(tab());
  const two = new Seat(tab(one.progress.disk));
  one.set(6);
  touch(two);
  assert.deepEqual([two.game.pieces, new Seat(one.progress).game.pieces], [one.game.pieces, one.game.pieces]);
});

test("of two boards the fuller stays, and the other is one Undo away", async () => {
  for (const [here, there] of [
    [5, 2],
    [2, 5],
  ]) {
    const [mine, theirs] = [here, there].map((count) => new Seat(tab()).put(count).set(count - 1));
    for (const _ of ["once", "twice"]) await mine.progress.import(theirs.progress.exported());
    const seat = new Seat(mine.progress);
    assert.deepEqual([countSet(seat.game.pieces), countSet(seat.move("undo").game.pieces)], [5, 2]);
  }
});

test("hints in a file taint neither an unaided finish nor a fuller unaided board", async () => {
  for (const [count, hints] of [
    [7, 1],
    [7, 7],
    [6, 1],
  ]) {
    const [mine, theirs] = [new Seat(tab()).set(count), new Seat(tab())];
    for (let i = 0; i < hints; i++) theirs.move("hint");
    await mine.progress.import(theirs.progress.exported());
    const { game } = new Seat(mine.progress);
    assert.deepEqual([countSet(game.pieces), game.helped], [count, false]);
  }
});

test("a figure that lies two ways keeps a board for each", () => {
  const progress = tab();
  const turned = { ...FIGURES[0], puzzle: { ...FIGURES[0].puzzle, frame: "another" } };
  new Seat(progress).set(5);
  new Seat(progress, turned).set(2);
  const counts = [FIGURES[0], turned].map((one) => countSet(new Seat(tab(progress.disk), one).game.pieces));
  assert.deepEqual(counts, [5, 2]);
});

test("with storage full, pieces can still be taken back", () => {
  const seat = new Seat(tab()).set(4);
  seat.progress.disk.full = true;
  seat.move("clear").sitting.follow();
  assert.equal(countSet(seat.game.pieces), 0);
});

test("boards of any number of pieces are kept", () => {
  const [progress, puzzle] = [tab(), { id: "twelve", frame: "f" }];
  const blank = { ...newGame(), pieces: Array(12).fill(newGame().pieces[0]) };
  const pieces = blank.pieces.with(11, { ...blank.pieces[0], at: "set", order: 1 });
  new Sitting(progress, puzzle, blank).save({ ...blank, pieces, past: [blank.pieces] }, false);
  assert.deepEqual(new Sitting(tab(progress.disk), puzzle, blank).game.pieces, pieces);
});

test("undoing an import puts back all but what was played since", async () => {
  const theirs = tab();
  for (const one of FIGURES) new Seat(theirs, one).set(5);
  theirs.store.write("settings", { clock: true });
  const { progress } = new Seat(tab()).set(2);
  const before = new Map(progress.disk.items);
  await progress.import(theirs.exported());
  assert.equal(undoImport(tab(progress.disk).store), true);
  assert.deepEqual([progress.disk.items, canUndoImport(progress.store)], [before, false]);

  await progress.import(theirs.exported());
  new Seat(progress, FIGURES[1]).set(7);
  assert.equal(undoImport(progress.store), false);
  assert.deepEqual(
    [countSet(new Seat(progress).game.pieces), progress.of(FIGURES[1].puzzle.id).star],
    [2, true],
  );
});

test("a version 2 file comes back whole, and other versions of studio work stay within reach", async () => {
  const sample = readFileSync(new URL("progress-version-2.json", import.meta.url), "utf8");
  for (const content of [sample, Buffer.from(`\ufeff${sample}`, "utf16le")]) {
    const progress = tab();
    await progress.import(content);
    assert.deepEqual(JSON.parse(progress.exported()), JSON.parse(sample));
  }
  const { store, import: take } = tab();
  store.write("studio/pack/a", { name: "Mine" });
  assert.equal((await take(sample)).differing, 1);
  assert.equal(store.read("studio/pack/a").name, "Mine");
  const history = new History(store);
  history.revisit(history.steps()[0], "Brought back");
  assert.equal(store.read("studio/pack/a").name, "Pets");
});

test("random play in two tabs that miss each other's news, with imports and full storage, loses nothing", async (t) => {
  let met = 0;
  for (let seed = 1; seed <= 3; seed++) {
    const random = seeded(seed);
    const [disk, away] = [new Disk(), tab()];
    const open = (progress) => new Seat(progress, random.pick(FIGURES));
    const seats = [open(tab(disk)), open(tab(disk))];
    const [files, stars, finishes] = [[away.exported()], new Set(), new Set()];
    const saved = () => FIGURES.map((one) => new Seat(tab(disk), one));
    const playIn = (seat) => {
      const index = Math.floor(random() * 7);
      if (seat.done) return seat.sitting.playAgain();
      if (random() < 0.7) return seat.put(seat.game.pieces.findIndex(({ at }) => at !== "set"));
      return seat.move(random.pick(["turn", "return", "spot", "undo", "redo", "hint", "clear"]), {
        index,
        by: 1,
      });
    };
    for (let step = 0; step < 120; step++) {
      t.mock.method(Date, "now", () => Math.floor(random() * 2e12));
      const [which, before] = [Math.floor(random() * 2), saved()];
      const seat = seats[which];
      const deed = random.pick("play play play play follow reload full export import away".split(" "));
      if (deed === "play") playIn(seat);
      if (deed === "follow") seat.sitting.follow();
      if (deed === "reload") seats[which] = open(tab(disk));
      if (deed === "export") files.push(seat.progress.exported());
      if (deed === "import") await seat.progress.import(random.pick(files));
      if (deed === "away") {
        for (let i = 0; i < 3; i++) playIn(open(away));
        files.push(away.exported());
      }
      if (deed === "full") {
        disk.full = true;
        playIn(seat);
        disk.full = false;
        seat.progress.store.write("last", { slug: "" });
      }
      t.mock.restoreAll();

      for (const [i, now] of saved().entries()) {
        const [{ id }, was, where] = [now.puzzle, before[i], `seed ${seed}, step ${step}, ${deed}`];
        const { star, done } = now.progress.of(id);
        assert.ok((star || !stars.has(id)) && (done || !finishes.has(id)), where);
        if (star) stars.add(id);
        if (done) finishes.add(id);
        // Only finishing it, here and now, puts an unfinished board out of reach.
        if (was.done || !countSet(was.game.pieces) || (now.done && ["play", "full"].includes(deed))) continue;
        const reach = [now.game.pieces, ...now.game.past, ...now.game.future].map(text);
        const hinted = was.game.helped && !now.game.helped;
        assert.ok(hinted === false && reach.includes(text(was.game.pieces)), where);
        if (deed === "import") assert.ok(countSet(now.game.pieces) >= countSet(was.game.pieces), where);
        met += Number(deed === "import" && text(now.game) !== text(was.game));
      }
    }
    assert.deepEqual(
      seats.flatMap(({ progress }) => progress.notices.filter((one) => /damaged/.test(one))),
      [],
    );
  }
  assert.ok(met > 3, "imports must really meet unfinished boards");
});
