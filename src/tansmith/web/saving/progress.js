// What the player has done. Every write merges with what is on the device, so a star is never lost.

import { dateOf } from "../rules/calendar.js";
import { holdsWork, isOver, joined, liesAlike, trimmed } from "./attempts.js";

/** @import { Finish } from "../rules/calendar.js" */
/** @import { Attempt } from "./attempts.js" */
/** @import { Store } from "./store.js" */
/**
 * `aside` holds unfinished tries where the figure lies another way, as it may in another pack.
 * @typedef {{done: boolean, star: boolean, best: number | null, attempt: Attempt | null, aside?: Attempt[]}} Standing
 */

const FIGURES = "figure/";
/** @type {Standing} */
const UNTRIED = { done: false, star: false, best: null, attempt: null };

export class Progress {
  #store;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  /** Those of the figures that have been tried. */
  ids() {
    return this.#store.keys(FIGURES).map((key) => key.slice(FIGURES.length));
  }

  /** @param {string} id @returns {Standing} */
  of(id) {
    return this.#store.read(FIGURES + id, isStanding) ?? UNTRIED;
  }

  /** @param {string} id @param {Attempt} attempt @param {boolean} done
   * @param {Attempt} [rival] A saved try that this one did not come from. @returns {Standing} */
  save(id, attempt, done, rival) {
    const old = this.of(id);
    // Another tab may have had help, or have gone on to a later round.
    const other = old.attempt && old.attempt.round >= attempt.round ? old.attempt : attempt;
    const mine = trimmed({ ...attempt, round: other.round, helped: attempt.helped || other.helped });
    const latest = rival ? joined({ ...mine, round: attempt.round }, rival) : mine;
    const result = { done, star: done && !mine.helped, best: done ? attempt.time : null, attempt: null };
    const others = triesOf(old).filter((one) => !liesAlike(one, latest));
    const standing = standingOf(old, result, [{ ...latest, round: mine.round }, ...others]);
    this.#write(id, standing);
    return standing;
  }

  /** Notes the time spent, and leaves any saved position as it is. @param {string} id @param {Attempt} attempt */
  saveTime(id, attempt) {
    const old = this.of(id);
    if (attempt.time < 1000 || isOver(attempt)) return;
    if (!old.attempt) return this.#write(id, { ...old, attempt: trimmed(attempt) });
    const { round, time } = old.attempt;
    if (isOver(old.attempt) || round !== attempt.round || attempt.time <= time) return;
    this.#write(id, { ...old, attempt: { ...old.attempt, time: attempt.time } });
  }

  /** Takes in what was done elsewhere. @param {string} id @param {Standing} standing */
  add(id, standing) {
    this.#write(id, merged(this.of(id), standing));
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

  /** @param {string} id @param {Standing} standing */
  #write(id, standing) {
    this.#store.write(FIGURES + id, standing, (mine, saved) =>
      isStanding(saved) ? merged(mine, saved) : mine,
    );
  }
}

/** @type {(standing: Standing) => Attempt[]} */
const triesOf = ({ attempt, aside = [] }) => (attempt ? [attempt, ...aside] : aside);

/** @type {(mine: Standing, theirs: Standing) => Standing} */
function merged(mine, theirs) {
  const tries = triesOf(mine);
  for (const other of triesOf(theirs)) {
    const at = tries.findIndex((one) => liesAlike(one, other));
    if (at < 0) tries.push(other);
    else tries[at] = joined(tries[at], other);
  }
  return standingOf(mine, theirs, tries);
}

/** The better of two results, with some tries. @type {(a: Standing, b: Standing, tries: Attempt[]) => Standing} */
function standingOf(a, b, [attempt = null, ...others]) {
  const star = a.star || b.star;
  // A time made with help does not stand against one made without.
  const times = [a, b].flatMap((one) => (one.best !== null && one.star === star ? [one.best] : []));
  const aside = others.filter(holdsWork);
  const best = times.length ? Math.min(...times) : null;
  return { done: a.done || b.done, star, best, attempt, ...(aside.length ? { aside } : {}) };
}

/** @type {(list: any, test: (item: any) => boolean) => boolean} */
export const isList = (list, test) => Array.isArray(list) && list.every(test);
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
  isList([one.past, one.future], (list) =>
    isList(list, (board) => isPosition(board) && board.length === one.pieces.length),
  ) &&
  isList([one.guides, one.helped], isFlag) &&
  isList([one.round, one.time, one.saved], isCount);
/** @type {(one: any) => boolean} */
export const isStanding = (one) =>
  isList([one?.done, one?.star], isFlag) &&
  (one.best === null || isCount(one.best)) &&
  (one.attempt === null || isAttempt(one.attempt)) &&
  isList(one.aside ?? [], isAttempt);
/** @type {(one: any) => boolean} */
export const isFinish = (one) =>
  Number.isInteger(one?.day) && Math.abs(one.day) < 1e6 && isList([one.time, one.zone], Number.isFinite);
