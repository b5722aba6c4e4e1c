// The gap: what is still bare of a figure, as the edges round it. Some piece must have a corner in
// each convex corner of the gap, and a side along the edge that leaves it.

import { bendsOf, distance, headingOf, minus, sidesOf, TOLERANCE, turned } from "./geometry.js";
import { cornersOf, flipsOf, spotOf } from "./pieces.js";

/** @import { Point, Ring, Side } from "./geometry.js" */
/** @import { Spot } from "./pieces.js" */
/** @import { Shape } from "./sets.js" */
/** @typedef {{from: Point, to: Point, length: number, heading: number, along: Point}} Edge The gap is on its right. */
/** @typedef {{edge: Edge, angle: number, closed: boolean}} Corner It is closed if its edge ends in another convex corner, so that no piece can reach past. */
/** @typedef {{shape: Shape, flip: boolean, side: Side, angle: number, length: number}} Way A corner of a piece, and the side that leaves it. */

/** Angles that differ by less are equal, in degrees. */
export const HAIR = 0.05;

/** @type {(outline: Ring[], laid: Spot[]) => Edge[]} */
export const gapOf = (outline, laid) => laid.reduce(without, outline.flatMap(sidesOf).map(edgeOf));

/** Each side of the piece joins the gap backwards, and cancels what it runs along. @type {(gap: Edge[], spot: Spot) => Edge[]} */
export function without(gap, { ring }) {
  let edges = gap;
  for (const [a, b] of sidesOf(ring)) {
    const side = edgeOf([b, a]);
    const [[x, y], [u, v]] = [side.from, side.along];
    const onLine = (/** @type {Point} */ p) => Math.abs((p[0] - x) * v - (p[1] - y) * u) < TOLERANCE;
    /** @type {(point: Point, change: number) => {point: Point, change: number, far: number}} */
    const stop = (point, change) => ({ point, change, far: (point[0] - x) * u + (point[1] - y) * v });
    const [stops, next] = [[stop(b, 1), stop(a, -1)], /** @type {Edge[]} */ ([])];
    for (const edge of edges) {
      if (onLine(edge.from) && onLine(edge.to)) stops.push(stop(edge.from, 1), stop(edge.to, -1));
      else next.push(edge);
    }
    stops.sort((p, q) => p.far - q.far);
    let [start, before, count] = [b, 0, 0];
    stops.forEach(({ point, change, far }, i) => {
      count += change;
      if (count === before || stops[i + 1]?.far - far < TOLERANCE) return;
      if (before) next.push(edgeOf(before > 0 ? [start, point] : [point, start]));
      [start, before] = [point, count];
    });
    edges = next;
  }
  return edges;
}

/** The convex corners, sharpest first. @type {(gap: Edge[]) => Corner[]} */
export function cornersIn(gap) {
  const found = [];
  for (const edge of gap) {
    const [x, y] = edge.from;
    let [angle, before] = [180 - HAIR, /** @type {Edge | null} */ (null)];
    for (const other of gap) {
      if (Math.abs(other.to[0] - x) > TOLERANCE || Math.abs(other.to[1] - y) > TOLERANCE) continue;
      const opening = (other.heading + 540 - edge.heading) % 360;
      if (opening < angle) [angle, before] = [opening, other];
    }
    if (before) found.push({ edge, angle, before });
  }
  const closed = new Set(found.map(({ before }) => before));
  return found
    .map(({ edge, angle }) => ({ edge, angle, closed: closed.has(edge) }))
    .sort((a, b) => a.angle - b.angle);
}

/** Each different way to put a piece in a corner. @type {(shape: Shape) => Way[]} */
export const waysOf = (shape) =>
  flipsOf(shape).flatMap((flip) => {
    const ring = cornersOf(shape, { x: 0, y: 0, turn: 0, flip });
    const bends = bendsOf(ring);
    return sidesOf(ring)
      .slice(0, Math.round((ring.length * shape.period) / 360))
      .map((side, i) => ({ shape, flip, side, angle: 180 - bends[i], length: distance(...side) }))
      .filter(({ angle }) => angle < 180);
  });

/** @type {(edge: Edge, way: Way) => Spot} */
export function spotAlong(edge, { shape, flip, side }) {
  const turn = edge.heading - headingOf(side);
  const [x, y] = minus(edge.from, turned(side[0], turn));
  return spotOf(shape, { x, y, turn, flip });
}

/** @type {(side: Side) => Edge} */
function edgeOf([from, to]) {
  const length = distance(from, to);
  const [dx, dy] = minus(to, from);
  return { from, to, length, heading: headingOf([from, to]), along: [dx / length, dy / length] };
}
