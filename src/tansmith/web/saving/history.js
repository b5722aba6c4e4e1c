// A lasting history of undo over the store's records, which all tabs share. A step holds what its records
// were. Undoing it swaps that with what they are, so the step then holds the way forward, and neither
// way can lose anything.

/** @import { Store } from "./store.js" */
/**
 * The other state of a record: all of it (null for none), or the fields that differ.
 * @typedef {{key: string, whole?: object | null, fields?: Record<string, unknown>}} Change
 */
/**
 * @typedef {object} Step
 * @property {string} key
 * @property {string} label
 * @property {Change[]} changes
 * @property {"done" | "undone" | "passed"} state A passed step was undone, and then something else was done.
 * @property {boolean} [slight] One of many small moves, which must not crowd out the other steps.
 * @property {string} [run] Steps running with the same mark are one, as the letters of a name are.
 */

export const STEPS = "studio/history/";
const MOST = { slight: 100, other: 200 }; // a step's key ends in its kind

export class History {
  #store;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  /** Oldest first. @returns {Step[]} */
  steps() {
    return this.#store.keys(STEPS).flatMap((key) => this.#read(key));
  }

  /** The steps that Undo and Redo would take. */
  next() {
    const steps = this.#latest();
    return {
      undo: steps.findLast(({ state }) => state === "done"),
      redo: steps.find(({ state }) => state === "undone"),
    };
  }

  /** Does some work as one step. @param {string} label @param {() => void} work @param {Pick<Step, "slight" | "run">} [kind] */
  record(label, work, kind = {}) {
    const changes = this.#changesBy(work);
    if (!changes.length) return;
    const steps = this.#latest();
    const last = steps.at(-1);
    if (kind.run && last?.run === kind.run && last.state === "done") return this.#write({ ...last, label });
    for (const step of steps.filter(({ state }) => state === "undone")) {
      if (step.slight) this.#store.remove(step.key);
      else this.#write({ ...step, state: "passed" });
    }
    this.#add({ label, changes, state: "done", ...kind });
  }

  /** Keeps other versions of some records within reach, without taking them. @param {string} label @param {Change[]} changes */
  offer(label, changes) {
    const known = this.steps().some((step) => JSON.stringify(step.changes) === JSON.stringify(changes));
    if (!known) this.#add({ label, changes, state: "passed" });
  }

  /** @param {"undo" | "redo"} way @returns {Step | undefined} the step that was taken */
  go(way) {
    const step = this.next()[way];
    if (!step) return;
    const changes = this.#changesBy(() => this.#apply(step.changes));
    this.#write({ ...step, changes, state: way === "undo" ? "undone" : "done" });
    return step;
  }

  /** Undoes or redoes any step, out of its turn. That is a new step. @param {Step} step @param {string} label */
  revisit(step, label) {
    this.record(label, () => this.#apply(step.changes));
  }

  forget() {
    for (const key of this.#store.keys(STEPS)) this.#store.remove(key);
  }

  /** @param {Omit<Step, "key">} step */
  #add(step) {
    // Counted, since the clock may go back. The rest keeps apart two tabs that count at once.
    const number = Number.parseInt(this.#store.keys(STEPS).at(-1)?.slice(STEPS.length) ?? "", 10) || 0;
    const [tab, kind] = [Math.random().toString(36).slice(2, 6), step.slight ? "slight" : "other"];
    this.#write({ ...step, key: `${STEPS}${String(number + 1).padStart(9, "0")}-${tab}-${kind}` });
    const alike = this.#store.keys(STEPS).filter((key) => key.endsWith(kind));
    for (const key of alike.slice(0, -(step.slight ? MOST.slight : MOST.other))) this.#store.remove(key);
  }

  /** From the last that is done. The rest are not read, since one may hold a whole pack. */
  #latest() {
    const steps = [];
    for (const key of this.#store.keys(STEPS).reverse()) {
      steps.unshift(...this.#read(key));
      if (steps[0]?.state === "done") break;
    }
    return steps;
  }

  /** @param {string} key @returns {Step[]} none if it is damaged */
  #read(key) {
    const step = this.#store.read(key, isStep);
    return step ? [{ ...step, key }] : [];
  }

  /** @param {() => void} work @returns {Change[]} */
  #changesBy(work) {
    return this.#store.changesBy(work).map(({ key, before, after }) => {
      if (!before || !after) return { key, whole: before };
      const names = Object.keys({ ...before, ...after });
      const changed = names.filter((name) => JSON.stringify(before[name]) !== JSON.stringify(after[name]));
      // A board means nothing apart from its set, which a later step may change.
      if (changed.includes("pieces")) return { key, whole: before };
      return { key, fields: Object.fromEntries(changed.map((name) => [name, before[name] ?? null])) };
    });
  }

  /** @param {Change[]} changes */
  #apply(changes) {
    for (const { key, whole, fields } of changes) {
      const now = this.#store.read(key);
      const kept = Object.entries({ ...now, ...fields }).filter(([, value]) => value !== null);
      this.#store.put(key, fields ? now && Object.fromEntries(kept) : (whole ?? null));
    }
  }

  /** @param {Step} step */
  #write({ key, ...step }) {
    this.#store.write(key, step);
  }
}

/** @type {(step: any) => boolean} */
const isStep = ({ label, state, changes }) =>
  typeof label === "string" &&
  ["done", "undone", "passed"].includes(state) &&
  changes.every((/** @type {any} */ change) => typeof change.key === "string");
