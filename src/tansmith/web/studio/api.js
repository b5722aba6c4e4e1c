// The server's API, which its page /docs describes.

import { _, languageCode } from "../language.js";
import { TANGRAM } from "../rules/sets.js";
import { capital } from "../rules/words.js";
import { SERVED } from "./host.js";
import { packText, setOfAll } from "./pack-file.js";

/** @import { Ring } from "../rules/geometry.js" */
/** @import { Figure } from "../rules/puzzle.js" */
/** @import { PieceSet } from "../rules/sets.js" */
/** @typedef {{piece: string, corners: Ring}[]} Arrangement */
/** @typedef {{query?: Record<string, string | number | boolean | undefined>, signal?: AbortSignal}} Asking */

/** Throws a plain message unless the server did as asked.
 * @param {string} route @param {Blob | string | object} body A file, or options. @param {Asking} [asking] */
export async function post(route, body, { query = {}, signal } = {}) {
  const given = Object.entries(query).flatMap(([key, value]) =>
    value === undefined ? [] : [[key, String(value)]],
  );
  const isFile = body instanceof Blob || typeof body === "string";
  const response = await fetch(`api/${route}?${new URLSearchParams(given)}`, {
    method: "POST",
    headers: {
      "Content-Type": isFile ? "application/octet-stream" : "application/json",
      "Tansmith-Language": languageCode(),
    },
    body: isFile ? body : JSON.stringify(body),
    signal,
  }).catch(() => {
    throw new Error(
      _("Tansmith is not answering. Start it again with “tansmith play”; your packs are safe."),
    );
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw new Error(
    error
      ? sentence(String(error))
      : _("Tansmith answered with error {status}.", { status: response.status }),
  );
}

/** @type {(route: string, body: Blob | string | object, asking?: Asking) => Promise<any>} */
export const ask = async (route, body, asking) => (await post(route, body, asking)).json();

/** The option that names a set to the server. @param {PieceSet} set */
export const setOption = ({ data }) => (data ? JSON.stringify(data) : "tangram");

/** Another set's figure may have thousands of answers, which nobody should wait for or store. @param {PieceSet} set */
const packing = (set) => set.data && { light: true, timeout: set.crowded ? 2.5 : undefined };

/** The figures that the server packed, with the names that were given. @param {{figures: Figure[]}} pack @param {{name?: string}[]} given @param {PieceSet} set @returns {Figure[]} */
const unpacked = ({ figures }, given, { data }) =>
  figures.map((figure, i) => ({
    ...figure,
    name: given[i].name ?? "",
    ...(data && { set: data }),
    ...(!figure.grade && { unlisted: true }),
  }));

/** Arrangements at any scale as a pack's figures, each with its answers and its grade.
 * @param {{name?: string, pieces: Arrangement, y_up?: boolean}[]} made @param {AbortSignal} [signal] @param {PieceSet} [set] @returns {Promise<Figure[]>} */
export async function figuresOf(made, signal, set = TANGRAM) {
  if (!made.length) return [];
  const lines = made.map(({ pieces, y_up }) => JSON.stringify({ pieces, y_up }));
  const query = { set: setOption(set), ...packing(set) };
  return unpacked(await ask("pack", lines.join("\n"), { query, signal }), made, set);
}

/** Whether the server has nothing to add to a figure. @param {Figure} figure */
export const isSettled = ({ grade, unlisted }) => Boolean(grade?.level || unlisted);

/** Figures of one set with all their answers and grades if the server can be had, and else as they are.
 * @param {Figure[]} figures @param {AbortSignal} [signal] @returns {Promise<Figure[]>} */
export async function graded(figures, signal) {
  if (!SERVED || figures.every(isSettled)) return figures;
  const set = setOfAll(figures);
  return ask("pack", packText({ name: "", figures }), { query: packing(set), signal }).then(
    (pack) => unpacked(pack, figures, set),
    () => figures,
  );
}

/** The server's messages are written for a terminal. @param {string} line */
export const sentence = (line) =>
  _("{sentence}.", { sentence: line.replace(/^[\p{Ll}’]+ /u, capital).replace(/\.$/, "") });
