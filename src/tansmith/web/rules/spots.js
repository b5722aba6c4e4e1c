// The places where a piece looks as if it belongs. None of them tells a right place from a wrong one.

import { cornersIn, gapOf, HAIR, spotAlong, waysOf } from "./gap.js";
import { distance, headingOf, least, minus, TOLERANCE, turned } from "./geometry.js";
import { distinct } from "./outline.js";
import { clash, coincide, cornersOf, flipsOf, liesIn, setSpots, spotOf } from "./pieces.js";

/** @import { Ring, Side } from "./geometry.js" */
/** @import { Piece, Pose, Spot } from "./pieces.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @import { PieceSet } from "./sets.js" */

const MOST_PEGS = 120;

/** A figure's spots, from top to bottom. If the pack does not list them all, the corners of the known answers
 * give the tempting ones, lest snapping betray those answers.
 * @param {PieceSet} set @param {Ring[]} outline @param {Spot[]} listed @param {Spot[][]} answers @param {boolean} whole */
export function spotsOf(set, outline, listed, answers, whole) {
  const tilts = [...new Set(answers.flat().map(({ turn }) => Math.round(least(turn, set.step) * 100) / 100))];
  // Among many corners, chance makes so many slanted spots that they would catch every piece.
  const square = (/** @type {number} */ turn) =>
    !set.crowded || tilts.some((tilt) => Math.abs(least(turn - tilt, set.step)) < HAIR);
  const spots = listed.filter(({ turn }) => square(turn));
  return (whole ? spots : withTempting(set, outline, spots, square)).sort(fromTheTop);
}

/** The spots that the other set pieces leave free for this one. Of a crowded set's, those in a corner of the gap.
 * @type {(puzzle: Puzzle, pieces: Piece[], index: number) => Spot[]} */
export function freeSpots({ set, outline, spots }, pieces, index) {
  const [shape, others] = [set.shapes[index], setSpots(set, pieces, index)];
  const free = (/** @type {Spot} */ spot) =>
    spot.kind === shape.kind && !others.some((other) => clash(spot, other));
  if (!set.crowded) return spots.filter(free);
  const ways = waysOf(shape);
  return cornersIn(gapOf(outline, others))
    .flatMap(({ edge, angle }) =>
      ways.filter((way) => way.angle < angle + HAIR).map((way) => spotAlong(edge, way)),
    )
    .filter((spot) => free(spot) && liesIn(spot, outline))
    .filter((spot, i, all) => all.findIndex((other) => coincide(shape, spot, other)) === i)
    .sort(fromTheTop);
}

/** @type {(a: Pose, b: Pose) => number} */
function fromTheTop(a, b) {
  const gaps = [a.y - b.y, a.x - b.x, a.turn - b.turn, Number(a.flip) - Number(b.flip)];
  return gaps.find((gap) => Math.abs(gap) > TOLERANCE) ?? 0;
}

/** Adds each place in which a piece has two corners on those of known spots.
 * @type {(set: PieceSet, outline: Ring[], known: Spot[], square: (turn: number) => boolean) => Spot[]} */
function withTempting(set, outline, known, square) {
  const spots = [...known];
  const pegs = distinct(known.flatMap((spot) => spot.ring)).slice(0, MOST_PEGS);
  /** @type {(side: Side) => {start: Side[0], length: number, heading: number}} */
  const spanOf = (side) => ({ start: side[0], length: distance(...side), heading: headingOf(side) });
  /** The spans from peg to peg, by their rounded length. @type {ReturnType<typeof spanOf>[][]} */
  const spans = [];
  const shelf = (/** @type {number} */ length) => Math.round(length / TOLERANCE);
  for (const span of pegs.flatMap((p) => pegs.map((q) => spanOf([p, q])))) {
    spans[shelf(span.length)] ??= [];
    spans[shelf(span.length)].push(span);
  }
  for (const shape of set.kinds) {
    const twins = known.filter((spot) => spot.kind === shape.kind);
    for (const flip of flipsOf(shape)) {
      const own = cornersOf(shape, { x: 0, y: 0, turn: 0, flip });
      const tried = new Set();
      for (const { start, length, heading } of own.flatMap((a, i) =>
        own.slice(i + 1).map((b) => spanOf([a, b])),
      )) {
        for (const span of [-1, 0, 1].flatMap((by) => spans[shelf(length) + by] ?? [])) {
          const turn = span.heading - heading;
          if (Math.abs(span.length - length) > TOLERANCE || !square(turn)) continue;
          const [x, y] = minus(span.start, turned(start, turn));
          const key = `${shelf(x)} ${shelf(y)} ${Math.round(least(turn) / HAIR)}`;
          if (tried.has(key)) continue;
          tried.add(key);
          const spot = spotOf(shape, { x, y, turn, flip });
          if (!liesIn(spot, outline) || twins.some((other) => coincide(shape, other, spot))) continue;
          twins.push(spot);
          spots.push(spot);
        }
      }
    }
  }
  return spots;
}
