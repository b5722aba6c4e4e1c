/** Adds up the time for which it is told to run. */
export class Stopwatch {
  /** @type {number | null} */
  #since = null;
  #before;

  /** @param {number} before Milliseconds that have been spent already. */
  constructor(before) {
    this.#before = before;
  }

  get time() {
    return Math.round(this.#before + (this.#since === null ? 0 : performance.now() - this.#since));
  }

  /** @param {number} time */
  set(time) {
    this.run(this.#since !== null);
    this.#before = time;
  }

  /** @param {boolean} running */
  run(running) {
    this.#before = this.time;
    this.#since = running ? performance.now() : null;
  }
}
