// The packs saved on this device. Each figure is a record of its own, and each change starts from what is
// stored now, so two tabs never undo each other's work and damage to one figure costs no other.

import { _ } from "../language.js";
import { checked, MOST_FIGURES, setOfAll } from "./pack-file.js";

/** @import { Figure } from "../rules/puzzle.js" */
/** @import { Store } from "../saving/store.js" */
/** @import { Contents } from "./pack-file.js" */
/** @typedef {{key: string, order: number, figure: Figure}} Item */
/** @typedef {{id: string, name: string, count: number}} Pack */

export const PACKS = "studio/pack/";

export class Collection {
  #store;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  /** Whether closing the page would lose something. */
  get atRisk() {
    return this.#store.hasUnsaved(PACKS);
  }

  /** Oldest first. Figures whose pack was damaged, or deleted in another tab, still make a pack. @returns {Pack[]} */
  packs() {
    const keys = this.#store.keys(PACKS);
    return [...new Set(keys.map((key) => key.split("/")[2]))].map((id) => ({
      id,
      name: this.#head(id)?.name ?? _("Recovered figures"),
      count: keys.filter((key) => key.startsWith(`${PACKS}${id}/`)).length,
    }));
  }

  /** @param {string} id @returns {Item[]} */
  items(id) {
    const items = this.#store.keys(`${PACKS}${id}/`).flatMap((key) => this.#item(key) ?? []);
    return items.sort((a, b) => a.order - b.order);
  }

  /** @param {string} id @returns {Contents} */
  contents(id) {
    return { name: this.#head(id)?.name ?? "", figures: this.items(id).map((item) => item.figure) };
  }

  /** The set of a pack's figures, if it has any. @param {string} id */
  setOf(id) {
    const [key] = this.#store.keys(`${PACKS}${id}/`);
    const item = key && this.#item(key);
    return item ? setOfAll([item.figure]) : null;
  }

  /** @param {string} name @returns {string} its id */
  create(name) {
    const id = newId();
    this.#store.write(PACKS + id, { name });
    return id;
  }

  /** @param {string} id @param {string} name */
  rename(id, name) {
    this.#head(id);
    this.#store.write(PACKS + id, { name });
  }

  /** @param {string} id @param {Figure[]} figures */
  add(id, figures) {
    const items = this.items(id);
    if (items.length + figures.length > MOST_FIGURES) {
      throw new Error(_("A pack holds up to {limit} figures. Start a new one.", { limit: MOST_FIGURES }));
    }
    setOfAll([...items.map((item) => item.figure), ...figures]);
    let order = items.at(-1)?.order ?? 0;
    for (const figure of figures) this.#store.write(`${PACKS}${id}/${newId()}`, { order: ++order, figure });
  }

  /** @param {string} key @param {Partial<Figure>} changes */
  amend(key, changes) {
    const item = this.#item(key);
    if (item) this.#store.write(key, { order: item.order, figure: { ...item.figure, ...changes } });
  }

  /** Puts a figure at a place in its pack, counted from 0. @param {string} key @param {number} place */
  move(key, place) {
    const items = this.items(key.split("/")[2]);
    const from = items.findIndex((item) => item.key === key);
    if (from < 0 || place < 0) return;
    items.splice(place, 0, ...items.splice(from, 1));
    this.#number(items);
  }

  /** Easiest first; figures with no grade go last. @param {string} id */
  sort(id) {
    /** @type {(key: "effort" | "difficulty") => (a: Item, b: Item) => number} */
    const by = (key) => (a, b) => (a.figure.grade?.[key] ?? 1e9) - (b.figure.grade?.[key] ?? 1e9);
    this.#number(this.items(id).sort(by("difficulty")).sort(by("effort")));
  }

  /** @param {string} key */
  remove(key) {
    this.#store.remove(key);
  }

  /** @param {string} id */
  delete(id) {
    for (const key of [...this.#store.keys(`${PACKS}${id}/`), PACKS + id]) this.#store.remove(key);
  }

  /** @param {string} id @returns {{name: string} | null} */
  #head(id) {
    return this.#store.read(PACKS + id, (record) => typeof record.name === "string");
  }

  /** @param {string} key @returns {Item | null} */
  #item(key) {
    const record = this.#store.read(
      key,
      ({ order, figure }) => Number.isFinite(order) && Boolean(checked(figure)),
    );
    return record && { ...record, key };
  }

  /** @param {Item[]} items */
  #number(items) {
    items.forEach(({ key, order, figure }, i) => {
      if (order !== i + 1) this.#store.write(key, { order: i + 1, figure });
    });
  }
}

/** Ids sort by age. */
const newId = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 8);
