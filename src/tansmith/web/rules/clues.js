// Why a piece goes in a spot. A pack's reasons speak of the bare figure, but a player looks at the gap
// that the set pieces leave, so that comes first where it shows more.

import { areaOf, distance, liesOn, sidesOf } from "./geometry.js";
import { SHAPES } from "./pieces.js";

/** @import { Ring, Side } from "./geometry.js" */
/** @import { Puzzle, Spot } from "./puzzle.js" */

/** The strength is greater for fewer open sides, and then for a larger piece.
 * @type {(puzzle: Puzzle, laid: Ring[], spot: Spot) => {spot: Spot, reason: string | undefined, strength: number}} */
export function clueFor(puzzle, laid, spot) {
  const openSides = (/** @type {Ring[]} */ rings) => {
    const walls = rings.flatMap(sidesOf);
    return sidesOf(spot.ring).filter((side) => !walled(side, walls)).length;
  };
  const [open, bare] = [openSides([...puzzle.outline, ...laid]), openSides(puzzle.outline)];
  const { noun } = SHAPES[spot.kind];
  const twinned = SHAPES.filter(({ kind }) => kind === spot.kind).length > 1;
  const piece = `${twinned ? "a" : "the"} ${noun}`;
  // A reason that counts the pieces to place is stale once a twin is set.
  const stale =
    twinned &&
    laid.some((ring) => ring.length === 3 && Math.abs(areaOf(ring) - areaOf(spot.ring)) < 0.01) &&
    puzzle.counting.has(spot);
  const given = stale ? `Only one place is left that is wide enough for ${piece}.` : puzzle.reasons.get(spot);
  if (open > 1) return { spot, reason: given, strength: 0 };
  const seen = open
    ? `${spot.ring.length > 3 ? "Three" : "Two"} sides of ${piece} lie along the edge of the gap here.`
    : `This gap has just the shape of ${piece}.`;
  return {
    spot,
    reason: open < bare ? seen : (given ?? seen),
    strength: (open ? 0 : 10) + areaOf(spot.ring),
  };
}

/** Whether walls run along the whole of a side. @type {(side: Side, walls: Side[]) => boolean} */
function walled(side, walls) {
  const stops = [...side, ...walls.flat().filter((point) => liesOn(point, side))];
  stops.sort((p, q) => distance(p, side[0]) - distance(q, side[0]));
  return sidesOf(stops)
    .slice(0, -1)
    .every(
      (stretch) =>
        distance(...stretch) < 0.01 || walls.some((wall) => stretch.every((end) => liesOn(end, wall))),
    );
}
