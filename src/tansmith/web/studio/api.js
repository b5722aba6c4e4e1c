// The server's API, which its page /docs describes.

import { SERVED } from "./host.js";
import { packText } from "./pack-file.js";

/** @import { Ring } from "../rules/geometry.js" */
/** @import { Figure } from "../rules/puzzle.js" */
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
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? body : JSON.stringify(body),
    signal,
  }).catch(() => {
    throw new Error("Tansmith is not answering. Start it again with “tansmith play”; your packs are safe.");
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw new Error(error ? sentence(String(error)) : `Tansmith answered with error ${response.status}.`);
}

/** @type {(route: string, body: Blob | string | object, asking?: Asking) => Promise<any>} */
export const ask = async (route, body, asking) => (await post(route, body, asking)).json();

/** Arrangements at any scale as a pack's figures, each with all its answers and its grade.
 * @param {{name?: string, pieces: Arrangement, y_up?: boolean}[]} made @param {AbortSignal} [signal] @returns {Promise<Figure[]>} */
export async function figuresOf(made, signal) {
  if (!made.length) return [];
  const lines = made.map(({ pieces, y_up }) => JSON.stringify({ pieces, y_up }));
  /** @type {{figures: Figure[]}} */
  const { figures } = await ask("pack", lines.join("\n"), { signal });
  return figures.map((figure, i) => ({ ...figure, name: made[i].name ?? "" }));
}

/** The figures with all their answers and grades if the server can be had, and else as they are.
 * @param {Figure[]} figures @param {AbortSignal} [signal] @returns {Promise<Figure[]>} */
export async function graded(figures, signal) {
  if (!SERVED || figures.every((figure) => figure.grade?.level)) return figures;
  const pack = await ask("pack", packText({ name: "", figures }), { signal }).catch(() => ({ figures }));
  return figures.map(({ name }, i) => ({ ...pack.figures[i], name }));
}

/** The server's messages are written for a terminal. @param {string} line */
export const sentence = (line) =>
  line.replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1)).replace(/\.?$/, ".");
