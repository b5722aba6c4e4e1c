// What the player has done. Every write merges with what is on the device, so a star is never lost.

import { dateOf } from "../rules/calendar.js";
import { VERSION } from "./store.js";

/** @import { Finish } from "../rules/calendar.js" */
/** @import { Game } from "../rules/game.js" */
/** @import { Store } from "./store.js" */
/**
 * One try at a figure. A new round starts only after a finish.
 * @typedef {Game & {round: number, frame: string, time: number, saved: number}} Attempt
 */
/** @typedef {{done: boolean, star: boolean, best: number | null, attempt: Attempt | null}} Standing */

const FORMAT = "tansmith-progress";
const SAVED_UNDOS = 30;
/** @type {Standing} */
const UNTRIED = { done: false, star: false, best: null, attempt: null };

export class Progress {
  #store;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  /** @param {string} id @returns {Standing} */
  of(id) {
    return this.#store.read(`figure/${id}`, isStanding) ?? UNTRIED;
  }

  /** @param {string} id @param {Attempt} attempt @param {boolean} done @returns {Standing} */
  save(id, attempt, done) {
    const old = this.of(id);
    // Another tab may have had help, or have gone on to a later round. This position is the latest even so.
    const other = old.attempt && old.attempt.round >= attempt.round ? old.attempt : attempt;
    const [round, helped] = [other.round, attempt.helped || other.helped];
    const [past, future] = done
      ? [[], []]
      : [attempt.past.slice(-SAVED_UNDOS), attempt.future.slice(0, SAVED_UNDOS)];
    const mine = { done, star: done && !helped, best: done ? attempt.time : null, attempt: null };
    const standing = { ...merged(old, mine), attempt: { ...attempt, past, future, round, helped } };
    this.#write(id, standing);
    return standing;
  }

  /** Notes the time spent, and leaves any saved position as it is. @param {string} id @param {Attempt} attempt */
  saveTime(id, attempt) {
    const old = this.of(id);
    const kept = old.attempt ?? attempt;
    const over = old.done && kept.pieces.every((piece) => piece.at === "set");
    if (over || kept.round !== attempt.round || attempt.time < Math.max(1000, kept.time)) return;
    this.#write(id, { ...old, attempt: { ...kept, time: attempt.time } });
  }

  /** @returns {Finish[]} */
  days() {
    return this.#store.keys("day/").flatMap((key) => this.#store.read(key, isFinish) ?? []);
  }

  /** @param {Finish} finish */
  finishDay({ day, time, zone }) {
    const key = `day/${dateOf(day)}`;
    if (!this.#store.read(key, isFinish)) this.#store.write(key, { day, time, zone });
  }

  exported() {
    const ids = this.#store.keys("figure/").map((key) => key.slice("figure/".length));
    const figures = Object.fromEntries(ids.map((id) => [id, this.of(id)]));
    return JSON.stringify({ format: FORMAT, version: VERSION, figures, days: this.days() });
  }

  /** Adds a file's progress to the device's, or throws and changes nothing. @param {string} text @returns {number} how many figures it had */
  import(text) {
    let file;
    try {
      file = JSON.parse(text.trim());
    } catch {
      throw new Error("That is not a progress file, or not a whole one.");
    }
    if (file?.format !== FORMAT) throw new Error("That is not a Tansmith progress file.");
    if (file.version > VERSION) throw new Error("That progress file is from a newer Tansmith.");
    const figures = Object.entries(file.figures instanceof Object ? file.figures : [null]);
    if (
      file.version !== VERSION ||
      !figures.every(([, s]) => isStanding(s)) ||
      !isList(file.days, isFinish)
    ) {
      throw new Error("That progress file is damaged.");
    }
    for (const [id, standing] of figures) this.#write(id, merged(this.of(id), standing));
    for (const finish of file.days) this.finishDay(finish);
    return figures.length;
  }

  /** @param {string} id @param {Standing} standing */
  #write(id, standing) {
    this.#store.write(`figure/${id}`, standing, (mine, saved) =>
      isStanding(saved) ? merged(mine, saved) : mine,
    );
  }
}

/** @type {(a: Standing, b: Standing) => Standing} */
function merged(a, b) {
  const star = a.star || b.star;
  // A time made with help does not stand against one made without.
  const times = [a, b].flatMap((one) => (one.best !== null && one.star === star ? [one.best] : []));
  const attempts = [a, b]
    .flatMap((one) => one.attempt ?? [])
    .sort((x, y) => y.round - x.round || y.saved - x.saved);
  const helped = attempts.some((one) => one.helped && one.round === attempts[0].round);
  return {
    done: a.done || b.done,
    star,
    best: times.length ? Math.min(...times) : null,
    attempt: attempts.length ? { ...attempts[0], helped } : null,
  };
}

/** @type {(list: any, test: (item: any) => boolean) => boolean} */
const isList = (list, test) => Array.isArray(list) && list.every(test);
/** @type {(value: any) => boolean} */
const isFlag = (value) => typeof value === "boolean";
/** @type {(value: any) => boolean} */
const isCount = (value) => Number.isFinite(value) && value >= 0;
/** @type {(piece: any) => boolean} */
const isPiece = (piece) =>
  ["tray", "loose", "set"].includes(piece?.at) &&
  isFlag(piece.flip) &&
  isList([piece.x, piece.y, piece.turn], Number.isFinite) &&
  (piece.aim === undefined || (isList(piece.aim, Number.isFinite) && piece.aim.length === 2));
/** @type {(pieces: any) => boolean} */
export const isPosition = (pieces) => isList(pieces, isPiece) && pieces.length > 0;
/** @type {(one: any) => boolean} */
const isAttempt = (one) =>
  isPosition(one?.pieces) &&
  isList([one.past, one.future], (list) => isList(list, isPosition)) &&
  isList([one.guides, one.helped], isFlag) &&
  isList([one.round, one.time, one.saved], isCount);
/** @type {(one: any) => boolean} */
const isStanding = (one) =>
  isList([one?.done, one?.star], isFlag) &&
  (one.best === null || isCount(one.best)) &&
  (one.attempt === null || isAttempt(one.attempt));
/** @type {(one: any) => boolean} */
const isFinish = (one) =>
  Number.isInteger(one?.day) && Math.abs(one.day) < 1e6 && isList([one.time, one.zone], Number.isFinite);
