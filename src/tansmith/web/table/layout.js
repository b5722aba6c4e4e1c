// Where things lie on the board, in pixels.

import { boxOf, distance } from "../rules/geometry.js";
import { cornersOf } from "../rules/pieces.js";

/** @import { Box, Point } from "../rules/geometry.js" */
/** @import { Piece, Pose } from "../rules/pieces.js" */
/** @import { Shape } from "../rules/sets.js" */
/**
 * @typedef {object} Layout
 * @property {Shape[]} shapes
 * @property {number[]} spans The room in which each piece can turn.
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
const MOST_LINES = 6;

/** @param {Shape[]} shapes @param {Box} card @param {Box} stage The part of the card for the figure. @param {Box} tray @param {Box} figure @returns {Layout} */
export function layOut(shapes, card, stage, tray, figure) {
  const [width, height] = sizeOf(stage);
  const spans = shapes.map(
    ({ corners }) => Math.max(...corners.flatMap((a) => corners.map((b) => distance(a, b)))) + 0.1,
  );
  // There must be room to turn the longest piece.
  const least = Math.min(3.6, 1.23 * Math.max(...spans));
  const [wide, high] = sizeOf(figure).map((length) => Math.max(length, least) + 2 * MARGIN);
  const unit = Math.max(1, Math.min(width / wide, height / high, LARGEST_UNIT));
  const [[x, y], [u, v]] = [centreOf(stage), centreOf(figure)];
  const packings = plansFor(spans).flatMap((plan) => [0, 1].map((axis) => packed(spans, plan, tray, axis)));
  const { scale, slots } = packings.reduce((best, other) => (other.scale > best.scale + 0.01 ? other : best));
  const trayUnit = Math.min(scale, unit);
  return { shapes, spans, card, tray, unit, origin: [x - u * unit, y - v * unit], trayUnit, slots };
}

/** Ways to share the pieces among lines, in the set's order or the largest first. @type {(spans: number[]) => number[][][]} */
function plansFor(spans) {
  const orders = [[...spans.keys()], [...spans.keys()].sort((a, b) => spans[b] - spans[a])];
  const limits = Array.from({ length: 4 * MOST_LINES }, (_, n) => (1.001 * sum(spans)) / (1 + n / 4));
  return orders.flatMap((order) =>
    limits.map((limit) => {
      /** @type {number[][]} */
      const lines = [];
      for (const index of order) {
        const line = lines.at(-1);
        if (line && sum([...line, index].map((i) => spans[i])) <= limit) line.push(index);
        else lines.push([index]);
      }
      return lines;
    }),
  );
}

/** @type {(layout: Layout, point: Point) => Point} */
export const toUnits = ({ origin, unit }, [x, y]) => [(x - origin[0]) / unit, (y - origin[1]) / unit];
/** @type {(layout: Layout, point: Point) => Point} */
export const toPixels = ({ origin, unit }, [x, y]) => [origin[0] + x * unit, origin[1] + y * unit];
/** @type {(box: Box, point: Point) => boolean} */
export const within = (box, [x, y]) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;

/** Where the middle of a piece goes, for the piece to look centred in its slot. @type {(layout: Layout, index: number, pose: Pose) => Point} */
export function inSlot({ shapes, slots, trayUnit }, index, pose) {
  const [x, y] = centreOf(boxOf(cornersOf(shapes[index], { ...pose, x: 0, y: 0 })));
  return [slots[index][0] - x * trayUnit, slots[index][1] - y * trayUnit];
}

/** A press anywhere in a piece's slot means that piece. @type {(layout: Layout, pieces: Piece[], point: Point) => number | null} */
export function pieceInSlot({ spans, tray, slots, trayUnit }, pieces, point) {
  const shares = pieces.map(({ at }, i) =>
    at === "tray" ? distance(point, slots[i]) / Math.max(FINGER, 0.45 * spans[i] * trayUnit) : Infinity,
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

/** The plan's lines as rows (`axis` 0) or columns (1), spread evenly. @param {number[]} spans @param {number[][]} plan @param {Box} tray @param {number} axis */
function packed(spans, plan, tray, axis) {
  const [start, size] = [[tray.left, tray.top], sizeOf(tray)];
  // Lines may lie closer than the spans, since the pieces are seldom all on end at once.
  const depths = plan.map(
    (line) => (axis || plan.length === 1 ? 1 : 0.8) * Math.max(...line.map((i) => spans[i])),
  );
  const lengths = plan.map((line) => sum(line.map((i) => spans[i])));
  const scale = Math.min(size[axis] / Math.max(...lengths), size[1 - axis] / sum(depths));
  /** @type {(sizes: number[], n: number, side: number) => number} */
  const middle = (sizes, n, side) => {
    const gap = (size[side] - sum(sizes) * scale) / (sizes.length + 1);
    return start[side] + gap * (n + 1) + (sum(sizes.slice(0, n)) + sizes[n] / 2) * scale;
  };
  /** @type {Point[]} */
  const slots = [];
  plan.forEach((line, row) => {
    line.forEach((index, n) => {
      const [along, across] = [
        middle(
          line.map((i) => spans[i]),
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
