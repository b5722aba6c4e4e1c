// Where things lie on the board, in pixels.

import { boxOf, distance } from "../rules/geometry.js";
import { cornersOf, SHAPES } from "../rules/pieces.js";

/** @import { Box, Point } from "../rules/geometry.js" */
/** @import { Piece, Pose } from "../rules/pieces.js" */
/**
 * @typedef {object} Layout
 * @property {Box} card
 * @property {Box} tray
 * @property {number} unit Pixels to a unit on the card.
 * @property {Point} origin Where the figure's (0, 0) is.
 * @property {number} trayUnit
 * @property {Point[]} slots
 */

const MARGIN = 0.3;
const FINGER = 30; // the least radius of something to tap
const LARGEST_UNIT = 210;
/** The room in which each piece can turn. */
const SPANS = SHAPES.map(
  ({ corners }) => Math.max(...corners.flatMap((a) => corners.map((b) => distance(a, b)))) + 0.1,
);
const PLANS = [
  [[0, 1, 2, 3, 4, 5, 6]],
  [
    [0, 1, 2],
    [3, 4, 5, 6],
  ],
  [
    [0, 1],
    [2, 3, 4],
    [5, 6],
  ],
  [
    [0, 1],
    [2, 6],
    [3, 4, 5],
  ],
];

/** @param {Box} card @param {Box} stage The part of the card for the figure. @param {Box} tray @param {Box} figure @returns {Layout} */
export function layOut(card, stage, tray, figure) {
  const [width, height] = sizeOf(stage);
  const [wide, high] = sizeOf(figure).map((length) => Math.max(length, 3.6) + 2 * MARGIN);
  const unit = Math.max(1, Math.min(width / wide, height / high, LARGEST_UNIT));
  const [[x, y], [u, v]] = [centreOf(stage), centreOf(figure)];
  const packings = PLANS.flatMap((plan) => [packed(plan, tray, 0), packed(plan, tray, 1)]);
  const { scale, slots } = packings.reduce((best, other) => (other.scale > best.scale + 0.01 ? other : best));
  return { card, tray, unit, origin: [x - u * unit, y - v * unit], trayUnit: Math.min(scale, unit), slots };
}

/** @type {(layout: Layout, point: Point) => Point} */
export const toUnits = ({ origin, unit }, [x, y]) => [(x - origin[0]) / unit, (y - origin[1]) / unit];
/** @type {(layout: Layout, point: Point) => Point} */
export const toPixels = ({ origin, unit }, [x, y]) => [origin[0] + x * unit, origin[1] + y * unit];
/** @type {(box: Box, point: Point) => boolean} */
export const within = (box, [x, y]) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;

/** Where the middle of a piece goes, for the piece to look centred in its slot. @type {(layout: Layout, index: number, pose: Pose) => Point} */
export function inSlot({ slots, trayUnit }, index, pose) {
  const [x, y] = centreOf(boxOf(cornersOf(index, { ...pose, x: 0, y: 0 })));
  return [slots[index][0] - x * trayUnit, slots[index][1] - y * trayUnit];
}

/** A press anywhere in a piece's slot means that piece. @type {(layout: Layout, pieces: Piece[], point: Point) => number | null} */
export function pieceInSlot({ tray, slots, trayUnit }, pieces, point) {
  const shares = pieces.map(({ at }, i) =>
    at === "tray" ? distance(point, slots[i]) / Math.max(FINGER, 0.45 * SPANS[i] * trayUnit) : Infinity,
  );
  const nearest = Math.min(...shares);
  return nearest < 1 && within(tray, point) ? shares.indexOf(nearest) : null;
}

/** @type {(box: Box) => Point} */
const sizeOf = (box) => [box.right - box.left, box.bottom - box.top];
/** @type {(box: Box) => Point} */
const centreOf = (box) => [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
/** @type {(numbers: number[]) => number} */
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** The plan's lines as rows (`axis` 0) or columns (1), spread evenly. @param {number[][]} plan @param {Box} tray @param {number} axis */
function packed(plan, tray, axis) {
  const [start, size] = [[tray.left, tray.top], sizeOf(tray)];
  // Lines may lie closer than the spans, since the pieces are seldom all on end at once.
  const depths = plan.map(
    (line) => (axis || plan.length === 1 ? 1 : 0.8) * Math.max(...line.map((i) => SPANS[i])),
  );
  const lengths = plan.map((line) => sum(line.map((i) => SPANS[i])));
  const scale = Math.min(size[axis] / Math.max(...lengths), size[1 - axis] / sum(depths));
  /** @type {(spans: number[], n: number, side: number) => number} */
  const middle = (spans, n, side) => {
    const gap = (size[side] - sum(spans) * scale) / (spans.length + 1);
    return start[side] + gap * (n + 1) + (sum(spans.slice(0, n)) + spans[n] / 2) * scale;
  };
  /** @type {Point[]} */
  const slots = [];
  plan.forEach((line, row) => {
    line.forEach((index, n) => {
      const [along, across] = [
        middle(
          line.map((i) => SPANS[i]),
          n,
          axis,
        ),
        middle(depths, row, 1 - axis),
      ];
      slots[index] = axis ? [across, along] : [along, across];
    });
  });
  return { scale, slots };
}
