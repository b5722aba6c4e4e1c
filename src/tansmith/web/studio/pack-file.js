// The pack file, which docs/packs.md describes.

import { soundParts } from "../rules/puzzle.js";
import { jsonIn } from "../saving/json-file.js";

/** @import { Figure } from "../rules/puzzle.js" */
/** @typedef {{name: string, figures: Figure[]}} Contents */

const FORMAT = "tansmith-pack";
const VERSION = 1;
export const LONGEST_NAME = 100;
export const MOST_FIGURES = 1000;
const MOST_BYTES = 100e6;

/** With a line for each figure. @param {Contents} pack */
export function packText({ name, figures }) {
  const head = JSON.stringify({ format: FORMAT, version: VERSION, name, set: "tangram" });
  /** @type {(key: string, value: unknown) => unknown} */
  const tidy = (_, value) => (typeof value === "number" ? Number(value.toFixed(6)) : value);
  return `${head.slice(0, -1)},"figures":[\n${figures.map((figure) => JSON.stringify(figure, tidy)).join(",\n")}\n]}\n`;
}

/** Throws a plain message unless every figure is whole. @param {File} file @returns {Promise<Contents>} */
export async function packIn(file) {
  checkSize(file);
  const pack = await jsonIn(file).catch(() => {
    throw new Error(`${file.name} is not a pack file, or only part of one: its JSON cannot be read.`);
  });
  if (pack?.format !== FORMAT)
    throw new Error(`${file.name} is not a pack file. Solve reads figures of other kinds.`);
  if (pack.version > VERSION) throw new Error(`${file.name} needs a newer Tansmith.`);
  if (pack.version !== VERSION || !Array.isArray(pack.figures))
    throw new Error(`${file.name} is damaged: it lacks its version number or its figures.`);
  if ((pack.set ?? "tangram") !== "tangram") {
    throw new Error(`${file.name} is for another set of pieces. The studio works with the tangram.`);
  }
  if (pack.figures.length > MOST_FIGURES) {
    throw new Error(
      `${file.name} has ${pack.figures.length} figures, past the studio's limit of ${MOST_FIGURES}.`,
    );
  }
  const figures = pack.figures.map((/** @type {Figure} */ figure, /** @type {number} */ i) => {
    try {
      // A generated figure goes by its id, which is no name to show a pupil.
      return checked(/^[0-9a-f]{16}$/.test(figure?.name ?? "") ? { ...figure, name: "" } : figure);
    } catch (error) {
      throw new Error(`${file.name}, figure ${i + 1}: ${/** @type {Error} */ (error).message}`);
    }
  });
  return { name: (typeof pack.name === "string" && pack.name) || file.name.replace(/\.json$/i, ""), figures };
}

/** @param {File} file */
export function checkSize({ name, size }) {
  if (!size) throw new Error(`${name} is empty.`);
  if (size > MOST_BYTES) throw new Error(`${name} is larger than the limit of ${MOST_BYTES / 1e6} MB.`);
}

/** The figure with a name, if it can be played. @param {Figure} figure @returns {Figure} */
export function checked(figure) {
  soundParts(figure);
  const { name = "", grade } = figure;
  if (typeof name !== "string" || (grade && ![grade.answers, grade.difficulty].every(Number.isFinite))) {
    throw new Error("This figure is damaged: its name or grade cannot be read.");
  }
  return { ...figure, name };
}
