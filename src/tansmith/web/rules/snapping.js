// Where a piece comes to rest. It is drawn to the nearest free spot, right or tempting alike, or else to
// the corners and sides of the outline and of its neighbours. It may swing by half a step to get
// there, so whole steps reach every angle. Nothing here looks at the answers.

import { cross, depthIn, distance, dot, footOn, headingOf, least, meet, minus, sidesOf } from "./geometry.js";
import { clash, cornersOf, liesIn, nearTurn, setSpots, spotOf } from "./pieces.js";

/** @import { Point, Ring, Side } from "./geometry.js" */
/** @import { Piece, Pose, Spot } from "./pieces.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @import { PieceSet, Shape } from "./sets.js" */
/** @typedef {{pose: Pose, cost: number}} Offer */

/** How far a dropped piece of the tangram is drawn, in units: as a rule, and at most. */
export const REACH = 0.42;
export const LONG_REACH = 0.55;
// Added to the distance, so that the firmer hold wins when two are about as near.
const HANDICAP = { corner: 0.16, wedge: 0.18, side: 0.34, point: 0.44, degree: 0.001, oddDegree: 0.006 };

/** The pose in which the piece would be set, or null if it fits nowhere near. With `straight`, a mere
 * side does not push it off at a slant, which would undo the work of the arrow keys.
 * @type {(puzzle: Puzzle, pieces: Piece[], index: number, pose: Pose, reach?: number, straight?: boolean) => Pose | null} */
export function snap(puzzle, pieces, index, pose, reach = REACH * puzzle.set.fineness, straight = false) {
  const { set, outline } = puzzle;
  const [shape, others] = [set.shapes[index], setSpots(set, pieces, index)];
  const spot = spotOffers(puzzle, shape, pose, reach).find((offer) => clear(spotOf(shape, offer.pose)));
  if (spot && spot.cost <= HANDICAP.corner * set.fineness) return spot.pose;
  // A piece with a corner far outside the figure is spared the search.
  const far = (/** @type {Point} */ corner) => depthIn(corner, outline) < -reach - 0.3;
  if (!spot && outline.length && cornersOf(shape, pose).some(far)) return null;
  const offers = edgeOffers(
    set,
    [...outline, ...others.map(({ ring }) => ring)],
    shape,
    pose,
    reach,
    straight,
  );
  const better = offers.find((offer) => offer.cost < (spot?.cost ?? Infinity) && fits(offer.pose));
  return (better ?? spot)?.pose ?? (fits(pose) ? pose : null);

  /** @param {Spot} ground */
  function clear(ground) {
    return !others.some((other) => clash(ground, other));
  }
  /** @param {Pose} tried */
  function fits(tried) {
    const ground = spotOf(shape, tried);
    return clear(ground) && (!outline.length || liesIn(ground, outline));
  }
}

/** A piece where it was dropped, before the card's edge pushed it. @type {(piece: Piece) => Pose} */
export const aimOf = ({ x, y, turn, flip, aim = [x, y] }) => ({ x: aim[0], y: aim[1], turn, flip });

/** Where a loose piece would have gone with no other in its way, if anywhere. @type {(puzzle: Puzzle, index: number, piece: Piece) => Spot | null} */
export function wishOf(puzzle, index, piece) {
  const pose = snap(puzzle, [], index, aimOf(piece), LONG_REACH * puzzle.set.fineness);
  return pose && spotOf(puzzle.set.shapes[index], pose);
}

/** Whether a loose piece lies near enough to a spot of its kind to slip in. @type {(set: PieceSet, spot: Spot, piece: Piece) => boolean} */
export const drawnTo = (set, spot, piece) =>
  offerOf(set, spot, aimOf(piece), LONG_REACH * set.fineness) !== null;

/** @type {(puzzle: Puzzle, shape: Shape, pose: Pose, reach: number) => Offer[]} */
const spotOffers = ({ set, spots }, { kind }, pose, reach) =>
  spots
    .flatMap((spot) => (spot.kind === kind && offerOf(set, spot, pose, reach)) || [])
    .sort((a, b) => a.cost - b.cost);

/** @type {(set: PieceSet, spot: Spot, pose: Pose, reach: number) => Offer | null} */
function offerOf(set, spot, pose, reach) {
  const way = distance([pose.x, pose.y], [spot.x, spot.y]);
  if (way > reach || spot.flip !== pose.flip) return null;
  const near = nearTurn(set.shapes[spot.kind], spot, pose.turn);
  const swing = Math.abs(near.turn - pose.turn);
  // The swing only parts spots that have the same middle.
  return swing <= set.step / 2 + 0.1 ? { pose: near, cost: way + swing * 1e-5 } : null;
}

/** @type {(set: PieceSet, rings: Ring[], shape: Shape, pose: Pose, reach: number, straight: boolean) => Offer[]} */
function edgeOffers({ step, regular, fineness }, rings, shape, pose, reach, straight) {
  const own = sidesOf(cornersOf(shape, pose));
  /** @type {Side[]} */
  const walls = [];
  /** The swings that would line the piece up with a wall. @type {number[]} */
  const lining = [];
  for (const wall of rings.flatMap(sidesOf)) {
    const near = own.filter((side) => gapBetween(side, wall) < 1.5 * reach);
    if (near.length) walls.push(wall);
    lining.push(...near.map((side) => least(headingOf(wall) - headingOf(side), regular ? step : 180)));
  }
  const swings = [0];
  for (const swing of lining) {
    if (Math.abs(swing) < step / 2 + 0.1 && swings.every((other) => Math.abs(other - swing) > 0.01))
      swings.push(swing);
  }
  /** @type {Offer[]} */
  const offers = [];
  for (const swing of swings) {
    const turn = pose.turn + swing;
    const askew = lining.every((other) => Math.abs(other - swing) > 0.01);
    // Odd angles line up with something at almost any swing, so for them a swing is dearer.
    const extra = Math.abs(swing) * HANDICAP[regular ? "degree" : "oddDegree"] + (askew ? 0.1 : 0);
    for (const [[dx, dy], handicap] of shifts(cornersOf(shape, { ...pose, turn }), walls, reach)) {
      if (straight && handicap >= HANDICAP.side && Math.abs(dx * dy) > 1e-6) continue;
      const way = Math.sqrt(dx * dx + dy * dy);
      const moved = { x: pose.x + dx, y: pose.y + dy, turn, flip: pose.flip };
      if (way <= reach) offers.push({ pose: moved, cost: way + (handicap + extra) * fineness });
    }
  }
  return offers.sort((a, b) => a.cost - b.cost);
}

/** Ways to bring a corner to a corner, a side along a wall, both at once into a wedge, or a point to a side.
 * @param {Ring} ring @param {Side[]} walls @param {number} reach @returns {Generator<[Point, number]>} */
function* shifts(ring, walls, reach) {
  /** @type {{normal: Point, gap: number, flush: boolean}[]} */
  const stops = [];
  /** @type {(side: Side, shift: Point, flush: boolean) => void} */
  const stop = ([a, b], shift, flush) => {
    if (dot(shift, shift) > reach ** 2) return;
    /** @type {Point} */
    const normal = [(a[1] - b[1]) / distance(a, b), (b[0] - a[0]) / distance(a, b)];
    const gap = dot(shift, normal);
    const known = stops.some(
      (old) => old.flush === flush && meet(old.normal, normal) && Math.abs(old.gap - gap) < 1e-5,
    );
    if (!known) stops.push({ normal, gap, flush });
  };
  for (const wall of walls) {
    for (const side of sidesOf(ring)) {
      yield [minus(wall[0], side[0]), HANDICAP.corner];
      const flush = Math.abs(least(headingOf(wall) - headingOf(side), 180)) < 0.02;
      for (const end of flush ? side : [side[0]]) stop(wall, minus(footOn(end, wall), end), flush);
      stop(side, minus(wall[0], footOn(wall[0], side)), flush);
    }
  }
  for (const [i, one] of stops.entries()) {
    yield [[one.normal[0] * one.gap, one.normal[1] * one.gap], one.flush ? HANDICAP.side : HANDICAP.point];
    for (const other of stops.slice(0, i)) {
      const sine = cross(one.normal, other.normal);
      if (Math.abs(sine) < 0.1 || !(one.flush || other.flush)) continue;
      const dx = (one.gap * other.normal[1] - other.gap * one.normal[1]) / sine;
      const dy = (other.gap * one.normal[0] - one.gap * other.normal[0]) / sine;
      yield [[dx, dy], one.flush && other.flush ? HANDICAP.wedge : HANDICAP.side];
    }
  }
}

/** The least distance from an end of either side to the other. @type {(one: Side, other: Side) => number} */
function gapBetween(one, other) {
  const gaps = [
    ...one.map((p) => distance(p, footOn(p, other))),
    ...other.map((p) => distance(p, footOn(p, one))),
  ];
  return Math.min(...gaps);
}
