// The pack file, which docs/packs.md describes.

import { _ } from "../language.js";
import { soundParts } from "../rules/puzzle.js";
import { setOf } from "../rules/sets.js";
import { jsonIn } from "../saving/json-file.js";

/** @import { Figure } from "../rules/puzzle.js" */
/** @import { PieceSet } from "../rules/sets.js" */
/** @typedef {{name: string, figures: Figure[]}} Contents */

const FORMAT = "tansmith-pack";
const VERSION = 1;
export const LONGEST_NAME = 100;
export const MOST_FIGURES = 1000;
const MOST_BYTES = 100e6;

/** With a line for each figure. @param {Contents} pack */
export function packText({ name, figures }) {
  const { name: set, data } = setOfAll(figures);
  const head = JSON.stringify({ format: FORMAT, version: VERSION, name, set, pieces: data?.pieces });
  /** @type {(key: string, value: unknown) => unknown} */
  const tidy = (_unused, value) => (typeof value === "number" ? Number(value.toFixed(6)) : value);
  return `${head.slice(0, -1)},"figures":[\n${figures.map(({ set: _set, unlisted: _unused, ...figure }) => JSON.stringify(figure, tidy)).join(",\n")}\n]}\n`;
}

/** Throws a plain message unless every figure is whole. @param {File} file @returns {Promise<Contents>} */
export async function packIn(file) {
  checkSize(file);
  const pack = await jsonIn(file).catch(() => {
    throw new Error(
      _("{name} is not a pack file, or only part of one: its JSON cannot be read.", { name: file.name }),
    );
  });
  if (pack?.format !== FORMAT)
    throw new Error(_("{name} is not a pack file. Solve reads figures of other kinds.", { name: file.name }));
  if (pack.version > VERSION) throw new Error(_("{name} needs a newer Tansmith.", { name: file.name }));
  if (pack.version !== VERSION || !Array.isArray(pack.figures))
    throw new Error(_("{name} is damaged: it lacks its version number or its figures.", { name: file.name }));
  const { data } = await setOfPack(pack).catch((error) => {
    throw new Error(`${file.name}: ${error.message}`);
  });
  if (pack.figures.length > MOST_FIGURES) {
    throw new Error(
      _("{name} has {count} figures, past the studio's limit of {limit}.", {
        name: file.name,
        count: pack.figures.length,
        limit: MOST_FIGURES,
      }),
    );
  }
  const figures = pack.figures.map((/** @type {Figure} */ figure, /** @type {number} */ i) => {
    try {
      // A generated figure goes by its id, which is no name to show a pupil.
      const name = /^[0-9a-f]{16}$/.test(figure?.name ?? "") ? "" : figure?.name;
      const { set: _unused, ...own } = { ...figure, name };
      return checked(data ? { ...own, set: data } : own);
    } catch (error) {
      throw new Error(
        _("{name}, figure {number}: {trouble}", {
          name: file.name,
          number: i + 1,
          trouble: /** @type {Error} */ (error).message,
        }),
      );
    }
  });
  return { name: (typeof pack.name === "string" && pack.name) || file.name.replace(/\.json$/i, ""), figures };
}

/** The one set that a pack's figures share. @param {Figure[]} figures */
export function setOfAll(figures) {
  const set = setOf(figures[0]?.set);
  if (figures.some((figure) => setOf(figure.set).key !== set.key))
    throw new Error(_("A pack holds the figures of one set of pieces only. Put these in another pack."));
  return set;
}

/** A pack lists its pieces, or else names a built-in set. @param {any} pack @returns {Promise<PieceSet>} */
export async function setOfPack({ set: name = "tangram", pieces }) {
  if (pieces || name === "tangram") return setOf(pieces ? { name, pieces } : undefined);
  const set = (await builtInSets()).find((one) => one.name === name);
  if (!set)
    throw new Error(
      _("No built-in set is called “{name}”, and the pack does not list its pieces.", { name }),
    );
  return set;
}

/** @returns {Promise<PieceSet[]>} */
export const builtInSets = async () =>
  (await (await fetch(new URL("../packs/sets.json", import.meta.url))).json()).sets.map(setOf);

/** @param {File} file */
export function checkSize({ name, size }) {
  if (!size) throw new Error(_("{name} is empty.", { name }));
  if (size > MOST_BYTES)
    throw new Error(_("{name} is larger than the limit of {limit} MB.", { name, limit: MOST_BYTES / 1e6 }));
}

/** The figure with a name, if it can be played. @param {Figure} figure @returns {Figure} */
export function checked(figure) {
  soundParts(figure);
  const { name = "", grade } = figure;
  if (typeof name !== "string" || (grade && ![grade.answers, grade.difficulty].every(Number.isFinite))) {
    throw new Error(_("This figure is damaged: its name or grade cannot be read."));
  }
  return { ...figure, name };
}
