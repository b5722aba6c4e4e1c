// The seven pieces, and the ways to say where one lies.

import { boxOf, clamp, least, meet, middleOf, minus, turned } from "./geometry.js";

/** @import { Box, Point, Ring } from "./geometry.js" */
/** @typedef {{x: number, y: number, turn: number, flip: boolean}} Pose Mirrored if flipped, turned, and its middle put at x, y. */
/**
 * A set piece is inside the figure and clear of the other set ones; a loose one lies anywhere on the card.
 * `aim` is the point about which it is being turned, which snapping or the card's edge may have drawn it from.
 * @typedef {Pose & {at: "tray" | "loose" | "set", aim?: Point}} Piece
 */
/** @typedef {[number, number, number, number, number]} Row A pack's placement: piece, x, y, turn, flip. */

const R = Math.SQRT2;
const H = Math.SQRT1_2;

/** @type {(kind: number, noun: string, period: number, ...flat: number[]) => {kind: number, noun: string, period: number, origin: Point, corners: Ring}} */
function shape(kind, noun, period, ...flat) {
  /** @type {Ring} */
  const ring = flat.flatMap((x, i) => (i % 2 ? [] : [[x, flat[i + 1]]]));
  const middle = middleOf(ring);
  return { kind, noun, period, origin: minus([0, 0], middle), corners: ring.map((p) => minus(p, middle)) };
}

const LARGE = shape(0, "large triangle", 360, 0, 0, 2 * R, 0, R, R);
const SMALL = shape(3, "small triangle", 360, 0, 0, R, 0, H, H);

/** In the set's order. `kind` is the first piece of the same shape; a turn by `period` changes nothing. */
export const SHAPES = [
  LARGE,
  LARGE,
  shape(2, "medium triangle", 360, 0, 0, 2, 0, 1, 1),
  SMALL,
  SMALL,
  shape(5, "square", 90, 0, 0, 1, 0, 1, 1, 0, 1),
  shape(6, "parallelogram", 180, 0, 0, R, 0, H, H, -H, H),
];
export const PARALLELOGRAM = 6;
export const SET_AREA = 8;

/** Clockwise on the page. @type {(index: number, pose: Pose) => Ring} */
export function cornersOf(index, { x, y, turn, flip }) {
  const [cos, sin] = turned([1, 0], turn);
  const mirror = flip ? -1 : 1;
  /** @type {Ring} */
  const ring = SHAPES[index].corners.map(([u, v]) => [
    x + mirror * u * cos - v * sin,
    y + mirror * u * sin + v * cos,
  ]);
  return flip ? ring.reverse() : ring;
}

/** Whether a piece covers the same ground in both poses. @type {(index: number, a: Pose, b: Pose) => boolean} */
export const coincide = (index, a, b) =>
  meet([a.x, a.y], [b.x, b.y]) &&
  a.flip === b.flip &&
  Math.abs(least(a.turn - b.turn, SHAPES[index].period)) < 0.05;

/** The same pose, written with the turn that is nearest to another. @type {(index: number, pose: Pose, turn: number) => Pose} */
export const nearTurn = (index, { x, y, turn, flip }, near) => ({
  x,
  y,
  turn: near + least(turn - near, SHAPES[index].period),
  flip,
});

/** @type {(row: Row) => Pose} */
export function poseOf([index, x, y, turn, flip]) {
  const [u, v] = SHAPES[index].origin;
  const [dx, dy] = turned([flip ? -u : u, v], turn);
  // The other pieces are their own mirror images.
  return { x: x - dx, y: y - dy, turn, flip: Boolean(flip) && index === PARALLELOGRAM };
}

/** @type {(index: number, pose: Pose) => Row} */
export function rowOf(index, { x, y, turn, flip }) {
  const [u, v] = SHAPES[index].origin;
  const [dx, dy] = turned([flip ? -u : u, v], turn);
  return [SHAPES[index].kind, x + dx, y + dy, ((turn % 360) + 360) % 360, Number(flip)];
}

/** The nearest pose that is wholly within a box. @template {Pose} P @param {number} index @param {P} pose @param {Box} box @returns {P} */
export function keptWithin(index, pose, box) {
  const own = boxOf(cornersOf(index, { ...pose, x: 0, y: 0 }));
  const x = clamp(pose.x, box.left - own.left, box.right - own.right);
  return { ...pose, x, y: clamp(pose.y, box.top - own.top, box.bottom - own.bottom) };
}

/** @type {() => Piece[]} */
export const inTray = () =>
  [180, 0, 180, 180, 0, 0, 0].map((turn) => ({ x: 0, y: 0, turn, flip: false, at: "tray" }));

/** The corners of each set piece but one. @type {(pieces: Piece[], but?: number) => Ring[]} */
export const setRings = (pieces, but) =>
  pieces.flatMap((piece, i) => (piece.at === "set" && i !== but ? [cornersOf(i, piece)] : []));
