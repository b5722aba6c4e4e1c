// The site's figures. The index has only their names and outlines; a pack is fetched when it is played.
// Of the library it has only the themes; a shelf is fetched when it is opened.

import { store } from "./device.js";
import { _, named } from "./language.js";
import { dateOf } from "./rules/calendar.js";
import { puzzleOf } from "./rules/puzzle.js";
import { search } from "./rules/search.js";
import { idWith, setOf } from "./rules/sets.js";

/** @import { Ring } from "./rules/geometry.js" */
/** @import { Figure, Puzzle } from "./rules/puzzle.js" */
/** @import { SetData } from "./rules/sets.js" */
/** @typedef {{name: string, id: string, slug: string, outline: Ring[][], level: number | null, file: string, place: number, tag?: string, set?: SetData, typed?: boolean}} Listing A figure of the library has the tag of its shelf. */
/** @typedef {{tag: string, count: number, cover: Ring[][], file: string}} Theme */
/** @typedef {{shelves: Theme[], words: string}} Library */
/** @typedef {{name: string, own: boolean, set?: SetData, figures: Listing[]}} Shelf */
/** @typedef {{packs: Shelf[], daily: {files: string[], count: number, each: number}, library: Library | null, studio: boolean, languages: Record<string, string>}} Catalogue */

const changedSite = () => _("This site has changed since the page was opened. Reload the page.");

/** @type {Map<string, Promise<any>>} */
const fetched = new Map();

const INDEX = "packs/index.json";

/** @returns {Promise<Catalogue>} */
export async function catalogue() {
  /** @type {Catalogue} */
  const site = await json(INDEX);
  /** A listing's id is the one that its progress is kept under. @type {(shelf: Shelf) => Listing[]} */
  const listings = ({ set, figures }) =>
    set ? figures.map((one) => ({ ...one, set, id: idWith(setOf(set), one.id) })) : figures;
  return { ...site, packs: site.packs.map((shelf) => ({ ...shelf, figures: listings(shelf) })) };
}

/** @returns {Promise<{title: string, sections: {heading: string, text: string, steps?: string[]}[]}>} */
export const story = () => json("story.json");

/** @param {string} code @returns {Promise<import("./language.js").Catalogue>} */
export const wordsOf = (code) => json(`words/${code}.json`);

/** A built-in name is translated, and what someone typed stays as typed. @param {Listing} listing */
export const figureName = ({ name, typed }) => (typed ? name : named("figure", name));

/** @param {Shelf} pack */
export const packName = ({ name, own }) => (own ? name || _("Your figures") : named("pack", name));

/** A module that is loaded when it is needed. @template T @param {Promise<T>} loading @returns {Promise<T>} */
export const loaded = (loading) =>
  loading.catch(async () => {
    if (await freshIndex()) throw new Error(changedSite());
    throw new Error(_("That could not be loaded. Check the connection and reload the page."));
  });

/** @param {{file: string, place: number, set?: SetData}} listing @returns {Promise<Puzzle>} */
export async function puzzleAt({ file, place, set }) {
  /** @type {Figure[]} */
  const figures = (await json(file)).figures;
  return puzzleOf({ ...figures[place], set });
}

/** @param {Listing} listing */
export const hrefOf = ({ tag, slug }) => `#${tag ? `library/${tag}` : "play"}/${encodeURIComponent(slug)}`;

/** @param {Theme} theme @returns {Promise<Listing[]>} */
export const shelfOf = async ({ tag, file }) =>
  (await json(file)).figures.map((/** @type {Listing} */ listing) => ({ ...listing, tag }));

/** The library's figures for some words. Only the shelves that hold them are fetched.
 * @param {Library} library @param {string} words @returns {Promise<Listing[]>} */
export async function lookUp(library, words) {
  /** @type {import("./rules/search.js").Words[]} */
  const english = (await json(library.words)).figures;
  const both = english.map(({ id, name, also, tags }) => ({
    id,
    name: named("figure", name),
    also: [name, ...also],
    tags: [...tags, ...tags.map((tag) => named("tag", tag))],
  }));
  const found = search(both, words);
  const themes = library.shelves.filter(({ tag }) => found.some(({ tags }) => tags[0] === tag));
  const listings = (await Promise.all(themes.map(shelfOf))).flat();
  return found.flatMap(({ id, tags }) => listings.filter((one) => one.id === id && one.tag === tags[0]));
}

/** The worker keeps what passes through it. @param {Listing[]} listings */
export function keepShelf(listings) {
  if (navigator.serviceWorker?.controller) for (const { file } of listings) json(file).catch(() => {});
}

/** The bank comes round again in time, so a day's progress is kept under its date. @param {number} day */
export const dailyId = (day) => `daily-${dateOf(day)}`;

/** @param {number} day @returns {Promise<Puzzle>} */
export async function dailyPuzzle(day) {
  const { files, count, each } = (await catalogue()).daily;
  if (!count) throw new Error(_("This site has no daily shapes."));
  const number = ((day % count) + count) % count;
  const puzzle = await puzzleAt({ file: files[Math.floor(number / each)], place: number % each });
  return { ...puzzle, id: dailyId(day) };
}

/** @param {string} path */
function json(path) {
  const content = fetched.get(path) ?? load(path);
  fetched.set(path, content);
  content.catch(() => fetched.delete(path));
  return content;
}

/** @param {string} path @returns {Promise<any>} */
async function load(path) {
  const reply = await request(path);
  if (!reply) throw new Error(_("The figures could not be loaded. Check the connection and try again."));
  const content = reply.ok && (await reply.json().catch(() => null));
  if (content) return content;
  // A new export removes the files that the old index names.
  const index = path !== INDEX && (await freshIndex());
  if (!index || JSON.stringify(index) === JSON.stringify(await json(INDEX))) {
    throw new Error(_("The figures could not be loaded: this site did not send their file whole."));
  }
  if (store.hasUnsaved()) throw new Error(changedSite());
  location.reload();
  return new Promise(() => {});
}

const freshIndex = async () => (await request(INDEX))?.json().catch(() => null);

/** Null if the site is out of reach. Only the index changes under its name. @param {string} path */
const request = (path) =>
  fetch(new URL(path, import.meta.url), { cache: path === INDEX ? "no-cache" : "default" }).catch(() => null);
