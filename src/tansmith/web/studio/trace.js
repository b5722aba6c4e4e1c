// What the server read, drawn over the picture that it came from.

import { _ } from "../language.js";
import { boxOf } from "../rules/geometry.js";
import { svg } from "../ui/dom.js";
import { pathOf } from "../ui/pictures.js";

/** @import { Ring } from "../rules/geometry.js" */
/** @import { Arrangement } from "./api.js" */
/**
 * @typedef {object} Result One of those that the route `solve` gives.
 * @property {string} name
 * @property {"exact" | "fitted" | "impossible" | "unknown" | "error"} status
 * @property {number | null} fit
 * @property {Arrangement[]} answers
 * @property {string} [reason]
 * @property {{fit: number, pieces: Arrangement}} [closest]
 * @property {{type: "Polygon", coordinates: Ring[]} | {type: "MultiPolygon", coordinates: Ring[][]}} outline
 * @property {boolean} y_up
 * @property {{url: string, bounds: [number, number, number, number]}} [backdrop]
 */

const SPAN = 400; // of the drawing, since a file's own numbers may be of any size

/** @param {Result} result */
export function traceOf({ outline, backdrop, closest, y_up }) {
  const rings = outline.type === "Polygon" ? outline.coordinates : outline.coordinates.flat();
  const [left, top, right, bottom] = backdrop?.bounds ?? Object.values(boxOf(rings.flat()));
  const scale = SPAN / Math.max(right - left, bottom - top);
  const [width, height, margin] = [(right - left) * scale, (bottom - top) * scale, backdrop ? 0 : 20];
  /** @type {(rings: Ring[]) => string} */
  const path = (rings) =>
    pathOf(
      rings.map((ring) => ring.map(([x, y]) => [(x - left) * scale, (y_up ? bottom - y : y - top) * scale])),
    );
  const viewBox = [-margin, -margin, width + 2 * margin, height + 2 * margin].join(" ");
  return svg(
    "svg",
    {
      viewBox,
      class: "tracing",
      role: "img",
      "aria-label": backdrop ? _("The outline, traced over the picture") : _("The outline"),
    },
    ...(backdrop
      ? [
          svg("image", { href: backdrop.url, width, height, preserveAspectRatio: "none" }),
          svg("path", { class: "traced-halo", d: path(rings) }),
          svg("path", { class: "traced", d: path(rings) }),
        ]
      : [svg("path", { class: "silhouette", d: path(rings) })]),
    ...(closest
      ? [svg("path", { class: "closest", d: path(closest.pieces.map((piece) => piece.corners)) })]
      : []),
  );
}
