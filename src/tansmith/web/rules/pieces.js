// The ways to say where a piece lies.

import { boxOf, clamp, inside, least, meet, overlap, TOLERANCE, turned } from "./geometry.js";
import { posed, waysToLay } from "./sets.js";

/** @import { Box, Point, Ring } from "./geometry.js" */
/** @import { PieceSet, Shape } from "./sets.js" */
/** @typedef {{x: number, y: number, turn: number, flip: boolean}} Pose Mirrored if flipped, turned, and its middle put at x, y. Only a handed piece is ever flipped. */
/**
 * A set piece is inside the figure and clear of the other set ones; a loose one lies anywhere on the card.
 * `aim` is the point about which it is being turned, which snapping or the card's edge may have drawn it from.
 * `order` is greater for a piece that was put down later.
 * @typedef {Pose & {at: "tray" | "loose" | "set", aim?: Point, order?: number}} Piece
 */
/** @typedef {Pose & {kind: number, ring: Ring, parts: Ring[], box: Box}} Spot The ground that a piece covers in a pose. */
/** @typedef {[number, number, number, number, number]} Row A pack's placement: piece, x, y, turn, flip. */

/** Clockwise on the page. @type {(shape: Shape, pose: Pose) => Ring} */
export const cornersOf = (shape, pose) => posed(shape.corners, pose);

/** @type {(shape: Shape, pose: Pose) => Spot} */
export function spotOf(shape, pose) {
  const { x, y, turn, flip } = pose;
  const ring = cornersOf(shape, pose);
  const parts = shape.parts.length > 1 ? shape.parts.map((part) => posed(part, pose)) : [ring];
  return { x, y, turn, flip, kind: shape.kind, ring, parts, box: boxOf(ring) };
}

/** Whether two spots share more than their edges. @type {(one: Spot, other: Spot) => boolean} */
export const clash = (one, other) =>
  Math.min(one.box.right, other.box.right) - Math.max(one.box.left, other.box.left) > TOLERANCE &&
  Math.min(one.box.bottom, other.box.bottom) - Math.max(one.box.top, other.box.top) > TOLERANCE &&
  one.parts.some((part) => other.parts.some((rival) => overlap(part, rival)));

/** @type {(spot: Spot, outline: Ring[]) => boolean} */
export const liesIn = (spot, outline) => spot.parts.every((part) => inside(part, outline));

/** Whether a piece covers the same ground in both poses. @type {(shape: Shape, a: Pose, b: Pose) => boolean} */
export const coincide = (shape, a, b) =>
  meet([a.x, a.y], [b.x, b.y]) && a.flip === b.flip && Math.abs(least(a.turn - b.turn, shape.period)) < 0.05;

/** The same pose, written with the turn that is nearest to another. @type {(shape: Shape, pose: Pose, turn: number) => Pose} */
export const nearTurn = (shape, { x, y, turn, flip }, near) => ({
  x,
  y,
  turn: near + least(turn - near, shape.period),
  flip,
});

/** @type {(shape: Shape) => boolean[]} */
export const flipsOf = (shape) => (shape.handed ? [false, true] : [false]);

/** @type {(set: PieceSet, row: Row) => Pose} */
export function poseOf(set, [index, x, y, turn, flipped]) {
  const [shape, flip] = [set.shapes[index], Boolean(flipped)];
  if (shape.kind !== index || (flip && !shape.handed))
    return waysToLay(shape.corners, posed(shape.drawn, { x, y, turn, flip }))[0];
  const [u, v] = shape.origin;
  const [dx, dy] = turned([flip ? -u : u, v], turn);
  return { x: x - dx, y: y - dy, turn, flip };
}

/** @type {(shape: Shape, pose: Pose) => Row} */
export function rowOf({ kind, origin: [u, v] }, { x, y, turn, flip }) {
  const [dx, dy] = turned([flip ? -u : u, v], turn);
  return [kind, x + dx, y + dy, ((turn % 360) + 360) % 360, Number(flip)];
}

/** The nearest pose that is wholly within a box. @template {Pose} P @param {Shape} shape @param {P} pose @param {Box} box @returns {P} */
export function keptWithin(shape, pose, box) {
  const own = boxOf(cornersOf(shape, { ...pose, x: 0, y: 0 }));
  const x = clamp(pose.x, box.left - own.left, box.right - own.right);
  return { ...pose, x, y: clamp(pose.y, box.top - own.top, box.bottom - own.bottom) };
}

/** @type {(set: PieceSet) => Piece[]} */
export const inTray = (set) =>
  set.shapes.map(({ rest }) => ({ x: 0, y: 0, turn: rest, flip: false, at: "tray" }));

/** @type {(set: PieceSet, piece: Piece) => Piece} */
export const putAway = ({ step }, { turn, flip }) => ({
  x: 0,
  y: 0,
  turn: step * Math.round(turn / step),
  flip,
  at: "tray",
});

/** The indices of the pieces in some state, in the order in which they were put down. @type {(pieces: Piece[], at: Piece["at"]) => number[]} */
export const inOrder = (pieces, at) =>
  [...pieces.keys()]
    .filter((i) => pieces[i].at === at)
    .sort((a, b) => (pieces[a].order ?? 0) - (pieces[b].order ?? 0));

/** The order of the next piece to be put down. @type {(pieces: Piece[]) => number} */
export const nextOrder = (pieces) => 1 + Math.max(...pieces.map(({ order = 0 }) => order));

/** The ground of each set piece but one. @type {(set: PieceSet, pieces: Piece[], but?: number) => Spot[]} */
export const setSpots = (set, pieces, but) =>
  pieces.flatMap((piece, i) => (piece.at === "set" && i !== but ? [spotOf(set.shapes[i], piece)] : []));

/** @type {(set: PieceSet, pieces: Piece[]) => Ring[]} */
export const setRings = (set, pieces) => setSpots(set, pieces).map((spot) => spot.ring);
