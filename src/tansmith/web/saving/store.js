// Records on the device. Each has a key of its own, so that a tab writes only what it changed and
// damage to one costs no other. What cannot be saved is kept in memory, and play goes on.

import { N_ } from "../language.js";

/** @typedef {(mine: any, saved: any) => object} Merge */

const VERSION = 1;
export const PREFIX = "tansmith/";

export const NOTICES = {
  blocked: N_(
    "This browser blocks storage, so progress will last only until the page closes. You can export it in Settings.",
  ),
  full: N_("Storage on this device is full, so progress is not being saved. You can export it in Settings."),
  damaged: N_("Some saved data was damaged. It has been set aside, and the rest is safe."),
  newer: N_(
    "Some saved data is from a newer Tansmith. It is left as it is, and changes to it are not saved.",
  ),
};

export class Store {
  /** @type {Map<string, string>} */
  #unsaved = new Map();
  /** How an unsaved record takes in the saved one, if that is no longer its base. @type {Map<string, {merge: Merge, base: string | null}>} */
  #merges = new Map();
  /** What records were, while changes are being noted. @type {Map<string, any> | undefined} */
  #before;
  /** Keys whose saved value could not be read, and must not be replaced. @type {Set<string>} */
  #held = new Set();
  /** @type {Set<string>} */
  #told = new Set();
  /** @type {Storage | undefined} */
  #storage;
  #notify;

  /** @param {() => Storage} open @param {(notice: string) => void} notify */
  constructor(open, notify) {
    this.#notify = notify;
    try {
      open().getItem(PREFIX);
      this.#storage = open();
    } catch {
      this.#tell("blocked");
    }
  }

  /** @param {string} key @param {(record: any) => boolean} [isValid] @returns {any} null if there is none */
  read(key, isValid = () => true) {
    const text = this.#waiting(key) ?? this.#saved(key);
    if (text === null) return null;
    try {
      const { version, ...record } = JSON.parse(text);
      if (version === VERSION && isValid(record)) return record;
      if (Number.isInteger(version) && version > VERSION) {
        this.#held.add(key);
        this.#tell("newer");
        return null;
      }
    } catch {
      // Set aside below.
    }
    this.#setAside(key, text);
    return null;
  }

  /** Read the key first, so that damaged data is noticed.
   * @param {string} key @param {object} record
   * @param {Merge} [merge] For when it must wait for room, since another tab may save there meanwhile.
   * @returns {boolean} whether it is on the device */
  write(key, record, merge) {
    const text = JSON.stringify({ ...record, version: VERSION });
    this.#note(key);
    this.#unsaved.set(key, text);
    if (merge) this.#merges.set(key, { merge, base: this.#saved(key) });
    else this.#merges.delete(key);
    if (!this.#storage || this.#held.has(key)) return false;
    try {
      this.#flush(key, text);
      for (const other of this.#unsaved.keys()) {
        if (!this.#held.has(other)) this.#flush(other, this.#waiting(other) ?? "");
      }
    } catch (error) {
      this.#tell(error instanceof Error && error.name === "SecurityError" ? "blocked" : "full");
    }
    return !this.#unsaved.has(key);
  }

  /** @param {string} key */
  remove(key) {
    this.#note(key);
    this.#unsaved.delete(key);
    if (!this.#held.has(key)) this.#storage?.removeItem(PREFIX + key);
  }

  /** Writes a record, or with null removes it. @param {string} key @param {object | null} record */
  put(key, record) {
    if (record) this.write(key, record);
    else this.remove(key);
  }

  /** Whether closing the page would lose a record. */
  hasUnsaved(prefix = "") {
    return [...this.#unsaved.keys()].some((key) => key.startsWith(prefix));
  }

  /** Does some work, and gives the records that it changed.
   * @param {() => void} work @returns {{key: string, before: any, after: any}[]} */
  changesBy(work) {
    const noted = new Map();
    this.#before = noted;
    try {
      work();
    } finally {
      this.#before = undefined;
    }
    return [...noted]
      .map(([key, before]) => ({ key, before, after: this.read(key) }))
      .filter(({ before, after }) => JSON.stringify(before) !== JSON.stringify(after));
  }

  /** @param {string} prefix */
  keys(prefix) {
    const storage = this.#storage;
    const saved = Array.from({ length: storage?.length ?? 0 }, (_, i) => storage?.key(i) ?? "");
    const ours = saved.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    return [...new Set([...ours, ...this.#unsaved.keys()])].filter((key) => key.startsWith(prefix)).sort();
  }

  /** @param {string} key */
  #saved(key) {
    return this.#storage?.getItem(PREFIX + key) ?? null;
  }

  /** @param {string} key */
  #note(key) {
    if (this.#before && !this.#before.has(key)) this.#before.set(key, this.read(key));
  }

  /** The text of an unsaved record, merged with what another tab has saved meanwhile. @param {string} key */
  #waiting(key) {
    const [text, { merge, base } = {}] = [this.#unsaved.get(key), this.#merges.get(key)];
    if (text === undefined || !merge || base === this.#saved(key)) return text;
    try {
      const saved = JSON.parse(this.#saved(key) ?? "");
      if (saved.version !== VERSION) return text;
      return JSON.stringify({ ...merge(JSON.parse(text), saved), version: VERSION });
    } catch {
      return text;
    }
  }

  /** @param {string} key @param {string} text */
  #flush(key, text) {
    this.#storage?.setItem(PREFIX + key, text);
    this.#unsaved.delete(key);
  }

  /** @param {string} key @param {string} text */
  #setAside(key, text) {
    if (this.#unsaved.delete(key)) return;
    try {
      this.#storage?.setItem(`tansmith-damaged/${key}/${Date.now()}`, text);
      this.#storage?.removeItem(PREFIX + key);
      this.#held.delete(key);
    } catch {
      this.#held.add(key);
    }
    this.#tell("damaged");
  }

  /** @param {keyof typeof NOTICES} trouble */
  #tell(trouble) {
    if (!this.#told.has(trouble)) this.#notify(NOTICES[trouble]);
    this.#told.add(trouble);
  }
}
