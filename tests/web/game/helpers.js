// What the tests of the rules share. Expected places come from a pack's own numbers, not from the game.

import { readdirSync, readFileSync } from "node:fs";
import { newGame, play } from "../../../src/tansmith/web/rules/game.js";
import { inTray } from "../../../src/tansmith/web/rules/pieces.js";

const DATA = new URL("../../../src/tansmith/data/", import.meta.url);
const read = (url) => JSON.parse(readFileSync(url, "utf8"));
const SET = read(new URL("sets/tangram.json", DATA)).pieces;
const MADE = process.env.MADE_PACKS;
const PERIODS = [360, 360, 360, 360, 360, 90, 180];

const packs = readdirSync(new URL("packs", DATA)).filter((name) => name.endsWith(".json"));
const figuresIn = (names) => names.flatMap((name) => read(new URL(`packs/${name}`, DATA)).figures);
export const named = figuresIn(packs.filter((name) => name !== "daily.json"));
export const shipped = [...named, ...figuresIn(["daily.json"])];
/** Figures with free angles and pieces part-way along edges, which pytest makes and names the folder of. */
export const awkward = MADE ? read(`${MADE}/awkward.json`).figures : [];
const withSet = ({ set, pieces, figures }) =>
  figures.map((figure) => ({ ...figure, set: { name: set, pieces } }));
/** The figures of the other sets' shelves, and those that pytest makes for three more sets. */
export const ofOtherSets = [
  ...readdirSync(new URL("shelves", DATA))
    .filter((name) => name !== "paradoxes.json")
    .map((name) => new URL(`shelves/${name}`, DATA)),
  ...(MADE ? readdirSync(MADE) : []).flatMap((name) => (name.startsWith("set-") ? `${MADE}/${name}` : [])),
].flatMap((file) => withSet(read(file)));
export const sample = read(new URL("../../packs/version-1.json", import.meta.url)).figures;

export function seeded(seed) {
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  random.pick = (list) => list[Math.floor(random() * list.length)];
  random.shuffled = (list) =>
    list
      .map((item) => [random(), item])
      .sort((a, b) => a[0] - b[0])
      .map(([, item]) => item);
  return random;
}

/** The middle, turn and flip of a pack's placement. */
export function target([piece, x, y, turn, flip]) {
  const { corners } = SET[piece];
  const [u, v] = [0, 1].map(
    (axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length,
  );
  const [cos, sin] = [Math.cos((turn * Math.PI) / 180), Math.sin((turn * Math.PI) / 180)];
  const across = flip ? -u : u;
  return { piece, x: x + across * cos - v * sin, y: y + across * sin + v * cos, turn, flip: Boolean(flip) };
}

export const targetsOf = (figure, answer = figure.answers[0]) =>
  answer.map((i) => target(figure.placements[i]));

export function swing(index, a, b) {
  const period = PERIODS[index];
  return Math.abs(a - b - period * Math.round((a - b) / period));
}

export const liesAt = (index, piece, to) =>
  piece.at === "set" &&
  Math.hypot(piece.x - to.x, piece.y - to.y) < 1e-3 &&
  swing(index, piece.turn, to.turn) < 0.1 &&
  piece.flip === to.flip;

/** A player, who has only the game's own moves. */
export class Player {
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.game = newGame(inTray(puzzle.set));
  }

  get pieces() {
    return this.game.pieces;
  }

  move(type, rest = {}) {
    this.game = play(this.puzzle, this.game, { type, ...rest });
    return this;
  }

  /** Flips and turns a piece in the tray, by steps of 45°, until it is nearest to a target's angle. */
  aim(index, to) {
    if (this.pieces[index].flip !== to.flip) this.move("flip", { index });
    for (let turns = 0; turns < 8 && swing(index, this.pieces[index].turn, to.turn) > 22.501; turns++) {
      this.move("turn", { index, by: 1 });
    }
    return this;
  }

  put(index, to, dx = 0, dy = 0) {
    return this.aim(index, to).move("drop", { index, x: to.x + dx, y: to.y + dy });
  }
}
