// Small still pictures of figures and pieces.

import { boxOf } from "../rules/geometry.js";
import { cornersOf } from "../rules/pieces.js";
import { TANGRAM } from "../rules/sets.js";
import { svg } from "./dom.js";

/** @import { Ring } from "../rules/geometry.js" */
/** @import { Piece } from "../rules/pieces.js" */
/** @import { PieceSet } from "../rules/sets.js" */

const R = Math.SQRT2;

/** The tangram as it lies in its box. @type {Piece[]} */
export const BOXED = [
  [1, 1 / 3, 0],
  [1 / 3, 1, 270],
  [5 / 3, 5 / 3, 315],
  [11 / 6, 1 / 2, 90],
  [1, 4 / 3, 180],
  [3 / 2, 1, 45],
  [3 / 4, 7 / 4, 0],
].map(([x, y, turn]) => ({ x: x * R, y: y * R, turn, flip: false, at: "set" }));

/** @type {(rings: Ring[]) => string} */
export const pathOf = (rings) =>
  rings.map((ring) => `M${ring.map((p) => p.map((n) => n.toFixed(3))).join("L")}Z`).join("");

/** The classes that colour a piece. A theme has seven woods, and every other seven are stained darker. @type {(index: number) => string} */
export const woodOf = (index) => `wood-${index % 7}${index % 14 < 7 ? "" : " stained"}`;

/** A silhouette, with any pieces on it in colour. It is at least `span` units wide and high.
 * @type {(outline: Ring[], pieces?: Piece[], span?: number, set?: PieceSet) => SVGSVGElement} */
export function picture(outline, pieces = [], span = 0, set = TANGRAM) {
  const laid = pieces.flatMap((piece, i) =>
    piece.at === "tray" ? [] : [{ i, ring: cornersOf(set.shapes[i], piece) }],
  );
  const points = [...outline.flat(), ...laid.flatMap(({ ring }) => ring)];
  const { left, top, right, bottom } = boxOf(points.length ? points : [[0, 0]]);
  const [width, height] = [right - left, bottom - top].map((length) => Math.max(length, span) + 0.2);
  const viewBox = [(left + right - width) / 2, (top + bottom - height) / 2, width, height].join(" ");
  return svg(
    "svg",
    { class: "picture", viewBox, "aria-hidden": "true" },
    svg("path", { class: "silhouette", d: pathOf(outline) }),
    ...laid.map(({ i, ring }) => svg("path", { class: woodOf(i), d: pathOf([ring]) })),
  );
}

/** Some of the pieces, each given as x, y and turn. @type {(places: Record<number, number[]>) => Piece[]} */
export const laidOut = (places) =>
  BOXED.map((piece, i) => {
    const [x, y, turn] = places[i] ?? [0, 0, 0];
    return { ...piece, x, y, turn, at: places[i] ? "set" : "tray" };
  });
