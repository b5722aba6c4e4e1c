// The site's figures. The index has only their names and outlines; a pack is fetched when it is played.

import { dateOf } from "./rules/calendar.js";
import { puzzleOf } from "./rules/puzzle.js";

/** @import { Ring } from "./rules/geometry.js" */
/** @import { Figure, Puzzle } from "./rules/puzzle.js" */
/** @typedef {{name: string, id: string, slug: string, outline: Ring[][], file: string, place: number}} Listing */
/** @typedef {{name: string, own: boolean, figures: Listing[]}} Shelf */
/** @typedef {{packs: Shelf[], daily: {files: string[], count: number, each: number}, studio: boolean}} Catalogue */

/** @type {Map<string, Promise<any>>} */
const fetched = new Map();

/** @returns {Promise<Catalogue>} */
export const catalogue = () => json("packs/index.json");

/** @param {{file: string, place: number}} listing @returns {Promise<Puzzle>} */
export async function puzzleAt({ file, place }) {
  /** @type {Figure[]} */
  const figures = (await json(file)).figures;
  return puzzleOf(figures[place]);
}

/** The bank comes round again in time, so a day's progress is kept under its date. @param {number} day */
export const dailyId = (day) => `daily-${dateOf(day)}`;

/** @param {number} day @returns {Promise<Puzzle>} */
export async function dailyPuzzle(day) {
  const { files, count, each } = (await catalogue()).daily;
  if (!count) throw new Error("This site has no daily shapes.");
  const number = ((day % count) + count) % count;
  const puzzle = await puzzleAt({ file: files[Math.floor(number / each)], place: number % each });
  return { ...puzzle, name: "Today’s shape", id: dailyId(day) };
}

/** @param {string} path */
function json(path) {
  const failed = () => {
    fetched.delete(path);
    throw new Error("The figures could not be loaded. Check the connection and try again.");
  };
  const content =
    fetched.get(path) ??
    fetch(new URL(path, import.meta.url))
      .then((reply) => reply.json())
      .catch(failed);
  fetched.set(path, content);
  return content;
}
