// One tab's turn at a figure. It saves each move, and follows what other tabs and imports save.

import { isOver, liesAlike } from "./attempts.js";
import { Stopwatch } from "./stopwatch.js";

/** @import { Game } from "../rules/game.js" */
/** @import { Attempt } from "./attempts.js" */
/** @import { Progress, Standing } from "./progress.js" */

export class Sitting {
  /** What the table should show. */
  game;
  #watch = new Stopwatch(0);
  #round = 0;
  /** The saved try that `game` came from or went to. @type {string | undefined} */
  #seen;
  #progress;
  #puzzle;
  #blank;

  /** @param {Progress} progress @param {{id: string, frame: string}} puzzle @param {Game} blank A new game. */
  constructor(progress, puzzle, blank) {
    this.#progress = progress;
    this.#puzzle = puzzle;
    this.#blank = blank;
    this.game = blank;
    this.follow();
  }

  get time() {
    return this.#watch.time;
  }

  /** Starts or stops the clock, and saves its time. @param {boolean} running */
  run(running) {
    this.#watch.run(running);
    this.#progress.saveTime(this.#puzzle.id, this.#attempt());
  }

  /** Afterwards `game` may differ from the one given, if another tab has played unnoticed.
   * @param {Game} game @param {boolean} done @returns {Standing} */
  save(game, done) {
    const saved = this.#saved();
    const rival = markOf(saved) === this.#seen ? undefined : saved;
    this.game = game;
    if (done) this.#watch.run(false);
    const standing = this.#progress.save(this.#puzzle.id, this.#attempt(), done, rival);
    const kept = /** @type {Attempt} */ (standing.attempt);
    this.#seen = markOf(kept);
    if (rival) this.#take(kept);
    else this.#round = kept.round;
    if (kept.helped !== this.game.helped) this.game = { ...this.game, helped: kept.helped };
    return standing;
  }

  /** A fresh try, after a finish. */
  playAgain() {
    this.#round += 1;
    this.#watch.set(0);
    return this.save(this.#blank, false);
  }

  /** Takes up what is saved. @returns {boolean} whether `game` has changed */
  follow() {
    const saved = this.#saved();
    const changed = markOf(saved) !== this.#seen;
    this.#seen = markOf(saved);
    if (changed) this.#take(saved ?? this.#afresh());
    else if (saved && saved.time > this.time) this.#watch.set(saved.time);
    return changed;
  }

  /** @param {Attempt} attempt */
  #take(attempt) {
    const { round, time, frame: _, saved: __, ...game } = attempt;
    this.#watch.set(round === this.#round && !isOver(attempt) ? Math.max(time, this.time) : time);
    this.#round = round;
    this.game = game;
  }

  /** Help that was had where the figure lies another way still counts. @returns {Attempt} */
  #afresh() {
    const { attempt } = this.#progress.of(this.#puzzle.id);
    const blank = { ...this.#blank, frame: this.#puzzle.frame, round: 0, time: 0, saved: 0 };
    if (!attempt) return blank;
    const { helped, round, time } = attempt;
    return isOver(attempt) ? { ...blank, round: round + 1 } : { ...blank, helped, round, time };
  }

  /** @returns {Attempt} */
  #attempt() {
    return {
      ...this.game,
      round: this.#round,
      frame: this.#puzzle.frame,
      time: this.time,
      saved: Date.now(),
    };
  }

  #saved() {
    const { attempt, aside = [] } = this.#progress.of(this.#puzzle.id);
    const here = { frame: this.#puzzle.frame, pieces: this.#blank.pieces };
    return [attempt ?? [], aside].flat().find((one) => liesAlike(one, here));
  }
}

/** Changes with all but the clock. @type {(attempt?: Attempt) => string} */
const markOf = (attempt) => JSON.stringify({ ...attempt, time: 0, saved: 0 });
