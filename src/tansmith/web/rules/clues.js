// Why a piece goes in a spot. A pack's reasons speak of the bare figure, but a player looks at the gap
// that the set pieces leave, so that comes first where it shows more.

import { _, pgettext } from "../language.js";
import { distance, liesOn, sidesOf } from "./geometry.js";
import { capital, counted, retold, someOf } from "./names.js";

/** @import { Ring, Side } from "./geometry.js" */
/** @import { Spot } from "./pieces.js" */
/** @import { Puzzle } from "./puzzle.js" */

/** The strength is greater for fewer open sides, and then for a larger piece.
 * @type {(puzzle: Puzzle, laid: Spot[], spot: Spot) => {spot: Spot, reason: string | undefined, strength: number}} */
export function clueFor(puzzle, laid, spot) {
  const openSides = (/** @type {Ring[]} */ rings) => {
    const walls = rings.flatMap(sidesOf);
    return sidesOf(spot.ring).filter((side) => !walled(side, walls)).length;
  };
  const open = openSides([...puzzle.outline, ...laid.map(({ ring }) => ring)]);
  const [piece, lined] = [someOf(puzzle.set, spot.kind), spot.ring.length - open];
  // A reason that counts the pieces to place is stale once a twin is set.
  const stale = puzzle.counting.has(spot) && laid.some(({ kind }) => kind === spot.kind);
  const stored = stale ? undefined : puzzle.reasons.get(spot);
  const given = stored && retold(stored);
  const twins = puzzle.set.shapes.filter(({ kind }) => kind === spot.kind).length;
  const told =
    stale && twins === 2 ? _("Only one place is left that is wide enough for {piece}.", { piece }) : given;
  const seen = capital(
    open
      ? pgettext("reason", "{count} sides of {piece} lie along the edge of the gap here.", {
          count: counted(lined),
          piece,
        })
      : _("This gap has just the shape of {piece}.", { piece }),
  );
  if (open > 1)
    return { spot, reason: told ?? (lined > 2 ? seen : undefined), strength: lined > 2 ? -open : -64 };
  return {
    spot,
    reason: open < openSides(puzzle.outline) ? seen : (told ?? seen),
    strength: (open ? 0 : 10) + puzzle.set.shapes[spot.kind].area,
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
