// Having the server make a file of a pack, and saving it.

import { h } from "../ui/dom.js";
import { download } from "../ui/files.js";
import { post } from "./api.js";
import { collection } from "./keeping.js";
import { packText } from "./pack-file.js";

/** @import { Asking } from "./api.js" */

export const sizeBox = () =>
  h("input", { type: "number", min: 20, max: 1000, step: "any", value: 120, required: true });

/** @param {string} route @param {string} id @param {string} suffix @param {Asking["query"]} query */
export async function fetched(route, id, suffix, query) {
  const pack = collection.contents(id);
  const response = await post(route, packText(pack), { query });
  const file = await response.blob();
  download(fileName(pack.name, file.type === "application/zip" ? "zip" : suffix), file);
  return response.headers;
}

/** @type {(name: string, suffix: string) => string} */
export const fileName = (name, suffix) =>
  `${
    name
      .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
      .trim()
      .slice(0, 60) || "pack"
  }.${suffix}`;
