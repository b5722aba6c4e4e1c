// Finishing a position, for a figure that does not list all its answers. Some piece must have a corner
// in the sharpest corner of the gap and a side along its edge, so trying each such way misses nothing.

import { headingOf, inside, least, minus, sidesOf, turned } from "./geometry.js";
import { outlineOf } from "./outline.js";
import { cornersOf, PARALLELOGRAM, SHAPES } from "./pieces.js";
import { spotOf } from "./puzzle.js";

/** @import { Ring, Side } from "./geometry.js" */
/** @import { Piece } from "./pieces.js" */
/** @import { Spot } from "./puzzle.js" */

const MOST_TRIES = 1500;

/** An answer that keeps every set piece, or null. @type {(outline: Ring[], pieces: Piece[]) => Spot[] | null} */
export function completed(outline, pieces) {
  let tries = 0;
  const laid = pieces.flatMap((piece, i) => (piece.at === "set" ? [spotOf(i, piece)] : []));
  const unused = SHAPES.filter((_, i) => pieces[i].at !== "set").map((shape) => shape.kind);
  const rest = fill(without(outline, laid), unused);
  return rest && [...laid, ...rest];

  /** @param {Ring[]} gap @param {number[]} kinds @returns {Spot[] | null} */
  function fill(gap, kinds) {
    if (!kinds.length) return [];
    if (!gap.length || tries++ > MOST_TRIES) return null;
    const edge = sharpest(gap);
    for (const kind of new Set(kinds)) {
      const others = kinds.filter((_, i) => i !== kinds.indexOf(kind));
      for (const spot of spotsAlong(edge, kind).filter(({ ring }) => inside(ring, gap))) {
        const found = fill(without(gap, [spot]), others);
        if (found) return [spot, ...found];
      }
    }
    return null;
  }
}

/** @type {(gap: Ring[], spots: Spot[]) => Ring[]} */
const without = (gap, spots) => outlineOf([...gap, ...spots.map(({ ring }) => [...ring].reverse())]);

/** The side that leaves the sharpest corner. @type {(gap: Ring[]) => Side} */
function sharpest(gap) {
  const corners = gap.map(sidesOf).flatMap((sides) =>
    sides.map((side, i) => ({
      side,
      bend: least(headingOf(side) - headingOf(sides[(i || sides.length) - 1])),
    })),
  );
  return corners.reduce((best, other) => (other.bend > best.bend ? other : best)).side;
}

/** @type {(edge: Side, kind: number) => Spot[]} */
function spotsAlong(edge, kind) {
  return (kind === PARALLELOGRAM ? [false, true] : [false]).flatMap((flip) => {
    const sides = sidesOf(cornersOf(kind, { x: 0, y: 0, turn: 0, flip }));
    return sides.slice(0, (sides.length * SHAPES[kind].period) / 360).map((side) => {
      const turn = headingOf(edge) - headingOf(side);
      const [x, y] = minus(edge[0], turned(side[0], turn));
      return spotOf(kind, { x, y, turn, flip });
    });
  });
}
