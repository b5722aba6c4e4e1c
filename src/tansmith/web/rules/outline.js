// The outline of pieces that do not overlap: cut each side at every corner on it, drop the
// stretches that two pieces share, and chain the rest into rings.

import { distance, headingOf, least, liesOn, meet, sidesOf, straightened } from "./geometry.js";

/** @import { Ring, Side } from "./geometry.js" */

/** Outer rings run clockwise, and holes the other way. @type {(polygons: Ring[]) => Ring[]} */
export function outlineOf(polygons) {
  const points = distinct(polygons.flat());
  const stretches = polygons.flatMap(sidesOf).flatMap((side) => {
    const stops = points.filter((p) => liesOn(p, side));
    return sidesOf(stops.sort((p, q) => distance(p, side[0]) - distance(q, side[0]))).slice(0, -1);
  });
  const open = new Set(stretches.filter(([a, b]) => !stretches.some(([c, d]) => a === d && b === c)));
  const rings = [];
  for (const first of open) {
    /** @type {Ring} */
    const ring = [];
    for (let side = first; open.delete(side); side = after(side, [first, ...open])) ring.push(side[0]);
    rings.push(...loopsOf(ring).map(straightened));
  }
  return rings.filter((ring) => ring.length > 2);
}

/** @type {(points: Ring) => Ring} */
export function distinct(points) {
  /** @type {Ring} */
  const kept = [];
  for (const point of points) if (!kept.some((other) => meet(point, other))) kept.push(point);
  return kept;
}

/** Where parts touch at a point, the sharpest right turn keeps to one part. @type {(side: Side, sides: Side[]) => Side} */
function after(side, sides) {
  const bend = (/** @type {Side} */ next) => least(headingOf(next) - headingOf(side));
  return sides.filter((next) => next[0] === side[1]).sort((a, b) => bend(b) - bend(a))[0] ?? side;
}

/** A ring that passes a point twice is a part and a hole that touch there. @type {(ring: Ring) => Ring[]} */
function loopsOf(ring) {
  const end = ring.findIndex((point, i) => ring.indexOf(point) < i);
  if (end < 0) return [ring];
  const start = ring.indexOf(ring[end]);
  return [ring.slice(start, end), ...loopsOf([...ring.slice(0, start), ...ring.slice(end)])];
}
