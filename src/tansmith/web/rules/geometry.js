// Plane geometry, in units with y down.

/** @typedef {[number, number]} Point */
/** @typedef {Point[]} Ring */
/** @typedef {[Point, Point]} Side */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

/** Lengths that differ by less are equal: far above a pack's rounding, far below any near miss. */
export const TOLERANCE = 1e-3;

/** @type {(a: Point, b: Point) => Point} */
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
/** @type {(a: Point, b: Point) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1];
/** @type {(a: Point, b: Point) => number} */
export const cross = (a, b) => a[0] * b[1] - a[1] * b[0];
/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);
/** @type {(a: Point, b: Point) => boolean} */
export const meet = (a, b) => distance(a, b) < TOLERANCE;
/** @type {(ring: Ring) => Side[]} */
export const sidesOf = (ring) => ring.map((point, i) => [point, ring[(i + 1) % ring.length]]);
/** @type {(side: Side) => number} */
export const headingOf = ([a, b]) => (Math.atan2(b[1] - a[1], b[0] - a[0]) * 180) / Math.PI;
/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** The angle of least size that equals this one, for something that repeats every `period` degrees.
 * @type {(degrees: number, period?: number) => number} */
export const least = (degrees, period = 360) => degrees - period * Math.round(degrees / period);

/** @type {(point: Point, degrees: number) => Point} */
export function turned([x, y], degrees) {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return [x * cos - y * sin, x * sin + y * cos];
}

/** Positive for a ring that runs clockwise on the page. @param {Ring} ring */
export function areaOf(ring) {
  let twice = 0;
  for (let i = 0; i < ring.length; i++) twice += cross(ring[i], ring[(i + 1) % ring.length]);
  return twice / 2;
}

/** @type {(points: Point[]) => Point} */
export function middleOf(points) {
  const sum = points.reduce((a, b) => [a[0] + b[0], a[1] + b[1]], [0, 0]);
  return [sum[0] / points.length, sum[1] / points.length];
}

/** @type {(points: Point[]) => Box} */
export function boxOf(points) {
  const [xs, ys] = [points.map((p) => p[0]), points.map((p) => p[1])];
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

/** The point of a side that is nearest to another. @type {(point: Point, side: Side) => Point} */
export function footOn(point, [a, b]) {
  const along = minus(b, a);
  const share = clamp(dot(minus(point, a), along) / dot(along, along), 0, 1);
  return [a[0] + along[0] * share, a[1] + along[1] * share];
}

/** @type {(point: Point, side: Side) => boolean} */
export const liesOn = (point, side) => meet(point, footOn(point, side));

/** Whether two convex clockwise rings share more than their edges: no side of either parts them.
 * @type {(one: Ring, other: Ring) => boolean} */
export const overlap = (one, other) => !partedBy(one, other) && !partedBy(other, one);

/** Whether a convex clockwise ring lies within an outline, whose holes run anticlockwise.
 * @type {(ring: Ring, outline: Ring[]) => boolean} */
export function inside(ring, outline) {
  const [x, y] = middleOf(ring);
  const keep = 1 - 3 * TOLERANCE;
  /** @type {Ring} */
  const core = ring.map((p) => [x + (p[0] - x) * keep, y + (p[1] - y) * keep]);
  const sides = sidesOf(core);
  const shared = outline.reduce((sum, part) => sum + areaOf(sides.reduce(cutBy, part)), 0);
  return areaOf(core) - shared < TOLERANCE ** 2;
}

/** @type {(one: Ring, other: Ring) => boolean} */
function partedBy(one, other) {
  return one.some((a, i) => {
    const b = one[(i + 1) % one.length];
    const most = TOLERANCE * distance(a, b);
    return other.every((p) => (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]) < most);
  });
}

/** The part of a ring on the inner side of a line. @type {(ring: Ring, line: Side) => Ring} */
function cutBy(ring, [a, b]) {
  const depths = ring.map((p) => (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]));
  /** @type {Ring} */
  const kept = [];
  ring.forEach((p, i) => {
    const j = (i + 1) % ring.length;
    if (depths[i] >= 0) kept.push(p);
    if (depths[i] >= 0 !== depths[j] >= 0) {
      const share = depths[i] / (depths[i] - depths[j]);
      kept.push([p[0] + (ring[j][0] - p[0]) * share, p[1] + (ring[j][1] - p[1]) * share]);
    }
  });
  return kept;
}

/** How far a clockwise ring bends at each corner, in degrees: negative at a notch. @type {(ring: Ring) => number[]} */
export const bendsOf = (ring) =>
  sidesOf(ring).map((side, i, sides) => least(headingOf(side) - headingOf(sides[(i || sides.length) - 1])));

/** Without repeated corners, or corners where it runs straight on. @type {(ring: Ring) => Ring} */
export const straightened = (ring) =>
  ring
    .filter((p, i) => !meet(p, ring[(i + 1) % ring.length]))
    .filter((p, i, all) => !liesOn(p, [all[(i || all.length) - 1], all[(i + 1) % all.length]]));

/** How deep a point lies in some rings: negative outside them. @type {(point: Point, rings: Ring[]) => number} */
export function depthIn(point, rings) {
  const [x, y] = point;
  let [depth, sign] = [Infinity, -1];
  for (const side of rings.flatMap(sidesOf)) {
    const [a, b] = side;
    if (a[1] > y !== b[1] > y && x < a[0] + ((y - a[1]) * (b[0] - a[0])) / (b[1] - a[1])) sign = -sign;
    depth = Math.min(depth, distance(point, footOn(point, side)));
  }
  return sign * depth;
}

/** A clockwise ring, cut at each notch by carrying a side on until it meets another. @type {(ring: Ring) => Ring[]} */
export function convexParts(ring) {
  const notch = bendsOf(ring).findIndex((bend) => bend < 0);
  if (notch < 0) return [ring];
  const points = [...ring.slice(notch), ...ring.slice(0, notch)];
  const [start, ray] = [points[0], minus(points[0], points[points.length - 1])];
  const hits = sidesOf(points).flatMap(([a, b], at) => {
    const far = cross(minus(a, start), minus(b, a)) / cross(ray, minus(b, a));
    /** @type {Point} */
    const end = [start[0] + far * ray[0], start[1] + far * ray[1]];
    const across = cross(ray, minus(b, a)) > TOLERANCE ** 2 && far > 0 && !meet(start, end);
    return across && liesOn(end, [a, b]) ? [{ at, far, end }] : [];
  });
  const { at, end } = hits.reduce((best, hit) => (hit.far < best.far ? hit : best));
  const halves = [
    [...points.slice(0, at + 1), end],
    [start, end, ...points.slice(at + 1)],
  ];
  return halves.map(straightened).flatMap((half) => (half.length > 2 ? convexParts(half) : []));
}

/** A short name for some points, to a thousandth of a unit. @type {(points: Point[], sorted?: boolean) => string} */
export function digestOf(points, sorted = false) {
  const text = points.map((point) => point.map((n) => Math.round(n * 1000)));
  let hash = 0xcbf29ce484222325n; // FNV-1a
  for (const letter of (sorted ? text.sort() : text).join()) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(letter.charCodeAt(0))) * 0x100000001b3n);
  }
  return hash.toString(16).padStart(16, "0");
}
