// A set of pieces. Its file gives only names and corners. All else that the game needs is worked out
// here: which pieces are twins, their symmetries, their convex parts, and the step by which they turn.

import { _ } from "../language.js";
import {
  areaOf,
  convexParts,
  depthIn,
  digestOf,
  distance,
  headingOf,
  least,
  liesOn,
  meet,
  middleOf,
  minus,
  sidesOf,
  straightened,
  turned,
} from "./geometry.js";

/** @import { Point, Ring } from "./geometry.js" */
/** @import { Pose } from "./pieces.js" */
/** @typedef {{name: string, pieces: {name: string, corners: Ring}[]}} SetData As a pack has it, in units. */
/**
 * @typedef {object} Shape One piece. Twins have the same corners, whichever way the file draws them.
 * @property {number} kind The first piece of the same shape.
 * @property {string} name As the file has it.
 * @property {string} noun What a player calls it.
 * @property {Ring} drawn As the file has it, but clockwise.
 * @property {Ring} corners Clockwise, about its middle.
 * @property {Point} origin Where the file's (0, 0) is, from its middle.
 * @property {Ring[]} parts Convex.
 * @property {number} period A turn by this many degrees changes nothing.
 * @property {boolean} handed Whether flipping changes it.
 * @property {number} area
 * @property {number} rest Its turn in the tray.
 */
/**
 * @typedef {object} PieceSet
 * @property {string} name
 * @property {string} key Tells sets apart by their shapes. The tangram's is empty.
 * @property {SetData | undefined} data What a figure carries as its `set`. The tangram's figures carry none.
 * @property {Shape[]} shapes
 * @property {Shape[]} kinds One of each shape.
 * @property {number} step Degrees to a turn.
 * @property {boolean} regular Whether every corner is a whole number of steps.
 * @property {number} fineness What to multiply a snap's reach by: 1 for the tangram, and less for finer pieces.
 * @property {boolean} crowded Whether chance alone gives its figures more spots than a player could go through.
 */

export const SET_AREA = 8;
export const MOST_PIECES = 32;
const MOST_CORNERS = 64;
const STEPS = [90, 60, 45, 36, 30];
const FEW_CORNERS = 30;
const damaged = () => _("This set is damaged: its pieces cannot be read.");

const [R, H] = [Math.SQRT2, Math.SQRT1_2];
/** @type {(name: string, ...flat: number[]) => SetData["pieces"][0]} */
const piece = (name, ...flat) => ({
  name,
  corners: flat.flatMap((x, i) => (i % 2 ? [] : [[x, flat[i + 1]]])),
});
const [LARGE, SMALL] = [piece("large", 0, 0, 2 * R, 0, R, R), piece("small", 0, 0, R, 0, H, H)];
const SEVEN = built(
  {
    name: "tangram",
    pieces: [
      LARGE,
      LARGE,
      piece("medium", 0, 0, 2, 0, 1, 1),
      SMALL,
      SMALL,
      piece("square", 0, 0, 1, 0, 1, 1, 0, 1),
      piece("parallelogram", 0, 0, R, 0, H, H, -H, H),
    ],
  },
  [180, 0, 180, 180, 0, 0, 0],
);
/** @type {PieceSet} */
export const TANGRAM = { ...SEVEN, key: "", data: undefined };

/** @type {Map<string, PieceSet>} */
const known = new Map();

/** Throws a plain message if the data is no set. @param {SetData} [data] @returns {PieceSet} */
export function setOf(data) {
  if (data === undefined) return TANGRAM;
  const text = JSON.stringify(data);
  const set = known.get(text) ?? built(checked(data));
  known.set(text, set);
  return set.key === SEVEN.key ? TANGRAM : set;
}

/** Two sets may make the same silhouette, and progress on one is none on the other. @type {(set: PieceSet, id: string) => string} */
export const idWith = ({ key }, id) => (key ? `${id}-${key.slice(-8)}` : id);

/** Mirrored if flipped, turned, moved, and clockwise again. @type {(ring: Ring, pose: Pose) => Ring} */
export function posed(ring, { x, y, turn, flip }) {
  const [cos, sin] = turned([1, 0], turn);
  const mirror = flip ? -1 : 1;
  /** @type {Ring} */
  const moved = ring.map(([u, v]) => [x + mirror * u * cos - v * sin, y + mirror * u * sin + v * cos]);
  return flip ? moved.reverse() : moved;
}

/** Each pose that lays one clockwise ring on another, those face up first. @type {(own: Ring, ring: Ring) => Pose[]} */
export function waysToLay(own, ring) {
  if (own.length !== ring.length) return [];
  return [false, true].flatMap((flip) => {
    const [a, b] = posed(own, { x: 0, y: 0, turn: 0, flip });
    return sidesOf(ring).flatMap((side, start) => {
      const turn = headingOf(side) - headingOf([a, b]);
      const [x, y] = minus(side[0], turned(a, turn));
      const pose = { x, y, turn, flip };
      return posed(own, pose).every((p, i) => meet(p, ring[(start + i) % ring.length])) ? [pose] : [];
    });
  });
}

/** @param {SetData} data @param {number[]} [rests] @returns {PieceSet} */
function built(data, rests) {
  const rings = data.pieces.map(({ corners }) =>
    straightened(areaOf(corners) > 0 ? corners : [...corners].reverse()),
  );
  const slants = rings.flatMap((ring) =>
    sidesOf(ring).map((side, _unused, [first]) => headingOf(side) - headingOf(first)),
  );
  const whole = STEPS.find((step) => slants.every((slant) => Math.abs(least(slant, step)) < 0.01));
  const step = whole ?? 45;
  const shapes = rings.map((drawn, i) => {
    const kind = rings.findIndex((ring) => waysToLay(ring, drawn).length);
    const { name } = data.pieces[i];
    // A dissection is often drawn assembled, and the tray must not give that away.
    const rest = rests?.[i] ?? (step * Math.round(90 / step) * (i + 1)) % 360;
    return { kind, name, noun: nounOf(name, drawn), drawn, rest, ...formOf(rings[kind]) };
  });
  const lengths = rings.flatMap(sidesOf).map((side) => distance(...side));
  const usual = lengths.sort((a, b) => a - b)[lengths.length >> 1];
  return {
    name: data.name,
    key: digestOf(rings.flat()),
    data,
    shapes,
    kinds: shapes.filter(({ kind }, i) => kind === i),
    step,
    regular: whole !== undefined,
    fineness: Math.min(1, Math.sqrt(usual / 1.4)),
    crowded: lengths.length > FEW_CORNERS,
  };
}

/** @param {Ring} ring */
function formOf(ring) {
  const ways = waysToLay(ring, ring);
  const [parts, period] = [convexParts(ring), 360 / ways.filter(({ flip }) => !flip).length];
  const middle = parts.length > 1 && period === 360 ? heartOf(ring, parts) : middleOf(ring);
  const about = (/** @type {Ring} */ points) => points.map((point) => minus(point, middle));
  return {
    corners: about(ring),
    origin: minus([0, 0], middle),
    parts: parts.map(about),
    period,
    handed: !ways.some(({ flip }) => flip),
    area: areaOf(ring),
  };
}

/** A piece is held by its middle, so that of a U must be in the wood. Saved positions and links depend on this choice.
 * @type {(ring: Ring, parts: Ring[]) => Point} */
function heartOf(ring, parts) {
  const mean = middleOf(ring);
  const merit = (/** @type {Point} */ point) => depthIn(point, [ring]) - 0.2 * distance(point, mean);
  return parts
    .map(middleOf)
    .reduce((best, point) => (merit(point) > merit(best) + 1e-4 ? point : best), mean);
}

/** The same words as a pack's reasons use. @type {(name: string, ring: Ring) => string} */
function nounOf(name, ring) {
  if (["large", "medium", "small"].includes(name))
    return `${name} ${ring.length === 3 ? "triangle" : "piece"}`;
  const mark = /^piece(\d+)$/.exec(name)?.[1] ?? ([...name].length > 2 ? null : name);
  return mark === null ? name.replaceAll("-", " ") : `piece ${mark}`;
}

/** The data in units, and with nothing else. @param {any} data @returns {SetData} */
function checked(data) {
  const isPoint = (/** @type {any} */ p) => Array.isArray(p) && p.length === 2 && p.every(Number.isFinite);
  const isPiece = (/** @type {any} */ one) =>
    typeof one?.name === "string" && Array.isArray(one.corners) && one.corners.every(isPoint);
  if (
    typeof data?.name !== "string" ||
    !Array.isArray(data.pieces) ||
    !data.pieces.length ||
    !data.pieces.every(isPiece)
  )
    throw new Error(damaged());
  /** @type {SetData} */
  const { name, pieces } = data;
  if (pieces.length > MOST_PIECES)
    throw new Error(_("This set has more pieces than the limit of {limit}.", { limit: MOST_PIECES }));
  if (pieces.some(({ corners }) => corners.length > MOST_CORNERS))
    throw new Error(
      _("A piece of this set has more corners than the limit of {limit}.", { limit: MOST_CORNERS }),
    );
  const scale = Math.sqrt(SET_AREA / pieces.reduce((sum, { corners }) => sum + Math.abs(areaOf(corners)), 0));
  const inUnits = (/** @type {number} */ n) =>
    Number((Math.abs(scale - 1) < 1e-5 ? n : n * scale).toFixed(6));
  /** @type {SetData["pieces"]} */
  const sized = pieces.map(({ name, corners }) => ({
    name,
    corners: corners.map(([x, y]) => [inUnits(x), inUnits(y)]),
  }));
  if (!sized.every(({ corners }) => isSimple(straightened(corners)))) throw new Error(damaged());
  return { name, pieces: sized };
}

/** Whether it has an inside, and no side touches another but at their corner. @param {Ring} ring */
function isSimple(ring) {
  const sides = sidesOf(ring);
  /** @type {(one: Ring, other: Ring) => boolean} */
  const straddles = ([a, b], [c, d]) => areaOf([a, b, c]) * areaOf([a, b, d]) < 0;
  const crossed = sides.some((one) =>
    sides.some(
      (other) => straddles(one, other) && straddles(other, one) && !one.some((p) => other.includes(p)),
    ),
  );
  const pinched = ring.some((p) => sides.some((side) => !side.includes(p) && liesOn(p, side)));
  return Math.abs(areaOf(ring)) > 1e-4 && !crossed && !pinched;
}
