// Finishing a position, for a figure that does not list all its answers. The search fills the corner
// of the gap that has the fewest ways left, and trying each of those misses nothing. Three things keep
// it quick: what a way leaves of an angle or an edge must be a sum of the set's own; pieces that share
// one of some scattered probes overlap; and a gap that has failed once is not tried again.

import { cornersIn, gapOf, HAIR, spotAlong, waysOf, without } from "./gap.js";
import { boxOf, depthIn, distance, sidesOf, TOLERANCE } from "./geometry.js";
import { clash, liesIn } from "./pieces.js";

/** @import { Corner, Edge, Way } from "./gap.js" */
/** @import { Point, Ring } from "./geometry.js" */
/** @import { Spot } from "./pieces.js" */
/** @import { PieceSet } from "./sets.js" */
/** @typedef {{spot: Spot, mask: Int32Array}} Option */

const WORDS = 6; // of 32 probes each
const MOST_SUMS = 600;
const MOST_KEPT = 50_000; // edges and failures, before they are forgotten

export class Finisher {
  /** What is known of each edge, by where it starts and heads. Null is a way that sticks out.
   * @type {Map<string, {mark: number, options: Map<Way, Option | null>}>} */
  #edges = new Map();
  /** @type {Set<string>} */
  #failed = new Set();
  #work = 0;
  #set;
  #outline;
  #ways;
  #probes;
  #isAngle;
  #isLength;

  /** @param {PieceSet} set @param {Ring[]} outline */
  constructor(set, outline) {
    this.#set = set;
    this.#outline = outline;
    this.#ways = set.kinds.flatMap(waysOf).sort((a, b) => b.shape.area - a.shape.area);
    this.#probes = probesIn(outline);
    this.#isAngle = sumsOf(
      this.#ways.map((way) => way.angle),
      180,
      HAIR,
    );
    const sides = set.kinds.flatMap((shape) => sidesOf(shape.corners));
    this.#isLength = sumsOf(
      sides.map((side) => distance(...side)),
      8,
      2 * TOLERANCE,
    );
  }

  /** An answer that keeps the pieces laid, if one is found. `sure` is false if the work ran out first.
   * Work is counted, not timed, so that a hint is the same on every device.
   * @param {Spot[]} laid @param {number} work @returns {{answer: Spot[] | null, sure: boolean}} */
  finish(laid, work) {
    if (this.#edges.size + this.#failed.size > MOST_KEPT)
      for (const kept of [this.#edges, this.#failed]) kept.clear();
    this.#work = work;
    const left = this.#set.shapes.map(() => 0);
    for (const { kind } of this.#set.shapes) left[kind]++;
    for (const { kind } of laid) left[kind]--;
    const taken = laid.map((spot) => this.#maskOf(spot)).reduce(joined, new Int32Array(WORDS));
    const answer = this.#fill(gapOf(this.#outline, laid), laid, left, taken);
    return { answer, sure: Boolean(answer) || this.#work > 0 };
  }

  /** @param {Edge[]} gap @param {Spot[]} laid @param {number[]} left How many of each kind. @param {Int32Array} taken @returns {Spot[] | null} */
  #fill(gap, laid, left, taken) {
    if (laid.length === left.length) return laid;
    const state = `${gap.reduce((sum, edge) => sum + this.#about(edge).mark, 0)} ${left}`;
    if (this.#failed.has(state) || --this.#work <= 0) return null;
    const ways = this.#ways.filter((way) => left[way.shape.kind]);
    /** @type {Option[] | undefined} */
    let fewest;
    for (const corner of cornersIn(gap)) {
      fewest = this.#optionsAt(corner, ways, taken, fewest?.length ?? Infinity) ?? fewest;
      if (!fewest?.length) break;
    }
    for (const { spot, mask } of fewest ?? []) {
      if (laid.some((other) => clash(spot, other))) continue;
      left[spot.kind]--;
      const answer = this.#fill(without(gap, spot), [...laid, spot], left, joined(taken, mask));
      left[spot.kind]++;
      if (answer || this.#work <= 0) return answer;
    }
    this.#failed.add(state);
    return null;
  }

  /** Null if there are `limit` or more. @param {Corner} corner @param {Way[]} ways @param {Int32Array} taken @param {number} limit */
  #optionsAt({ edge, angle, closed }, ways, taken, limit) {
    const { options } = this.#about(edge);
    const found = [];
    for (const way of ways) {
      if (!this.#isAngle(angle - way.angle) || (closed && !this.#isLength(edge.length - way.length)))
        continue;
      let option = options.get(way);
      if (option === undefined) {
        const spot = spotAlong(edge, way);
        option = liesIn(spot, this.#outline) ? { spot, mask: this.#maskOf(spot) } : null;
        options.set(way, option);
        this.#work -= 0.25;
      }
      if (option && apart(option.mask, taken) && found.push(option) >= limit) return null;
    }
    return found;
  }

  /** @param {Edge} edge */
  #about({ from: [x, y], heading }) {
    const key = `${Math.round(x * 4001)} ${Math.round(y * 4001)} ${Math.round(heading * 97)}`;
    let known = this.#edges.get(key);
    if (!known) {
      // The marks of a gap's edges add up to a number that no other gap is likely to have.
      const mark = Math.floor(Math.abs(Math.sin(this.#edges.size + 1) * 2 ** 52) % 2 ** 44);
      known = { mark, options: new Map() };
      this.#edges.set(key, known);
    }
    return known;
  }

  /** @param {Spot} spot */
  #maskOf({ parts, box }) {
    const mask = new Int32Array(WORDS);
    this.#probes.forEach(([x, y], i) => {
      if (x < box.left || x > box.right || y < box.top || y > box.bottom) return;
      const within = (/** @type {Ring} */ part) =>
        part.every((a, k) => {
          const b = part[(k + 1) % part.length];
          return (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]) > 5 * TOLERANCE;
        });
      if (parts.some(within)) mask[i >> 5] |= 1 << (i & 31);
    });
    return mask;
  }
}

/** @type {(one: Int32Array, other: Int32Array) => Int32Array<ArrayBuffer>} */
const joined = (one, other) => one.map((word, i) => word | other[i]);

/** @param {Int32Array} one @param {Int32Array} other */
function apart(one, other) {
  for (let i = 0; i < WORDS; i++) if (one[i] & other[i]) return false;
  return true;
}

/** Points spread evenly over the figure, by steps that never repeat. @type {(outline: Ring[]) => Point[]} */
function probesIn(outline) {
  const { left, top, right, bottom } = boxOf(outline.flat());
  /** @type {Point[]} */
  const probes = [];
  for (let n = 1; probes.length < 32 * WORDS && n < 1000 * WORDS; n++) {
    /** @type {Point} */
    const point = [
      left + ((n * 0.754877666) % 1) * (right - left),
      top + ((n * 0.569840291) % 1) * (bottom - top),
    ];
    if (depthIn(point, outline) > 0) probes.push(point);
  }
  return probes;
}

/** Tells whether a number may be a sum of these values. Past the sums that it has room for, any may.
 * @type {(values: number[], most: number, near: number) => (number: number) => boolean} */
function sumsOf(values, most, near) {
  let [sums, known] = [[0], most];
  for (const value of values) {
    for (const sum of sums) if (sum + value <= known) sums.push(sum + value);
    sums = sums.sort((a, b) => a - b).filter((sum, i) => !i || sum - sums[i - 1] > near / 100);
    if (sums.length > MOST_SUMS) [known] = sums.splice(MOST_SUMS);
  }
  const table = new Uint8Array(Math.ceil(known / near) + 2);
  for (const sum of sums) table.fill(1, Math.max(0, Math.round(sum / near) - 1), Math.round(sum / near) + 2);
  return (number) =>
    number > -near && (number > known - near || table[Math.round(Math.abs(number) / near)] === 1);
}
