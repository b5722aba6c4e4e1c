// Where a piece comes to rest. It is drawn to the nearest free spot, right or tempting alike, or else to
// the corners and sides of the outline and of its neighbours. It may swing by half a step to get
// there, so steps of 45° reach every angle. Nothing here looks at the answers.

import {
  cross,
  distance,
  dot,
  footOn,
  headingOf,
  inside,
  least,
  meet,
  minus,
  overlap,
  sidesOf,
} from "./geometry.js";
import { cornersOf, nearTurn, SHAPES, setRings } from "./pieces.js";

/** @import { Point, Ring, Side } from "./geometry.js" */
/** @import { Piece, Pose } from "./pieces.js" */
/** @import { Puzzle, Spot } from "./puzzle.js" */
/** @typedef {{pose: Pose, cost: number}} Offer */

/** How far a dropped piece is drawn, in units. */
export const REACH = 0.42;
const SWING = 22.6;
// Added to the distance, so that the firmer hold wins when two are about as near.
const HANDICAP = { corner: 0.16, wedge: 0.18, side: 0.34, point: 0.44, degree: 0.001 };

/** The pose in which the piece would be set, or null if it fits nowhere near. With `straight`, a mere
 * side does not push it off at a slant, which would undo the work of the arrow keys.
 * @type {(puzzle: Puzzle, pieces: Piece[], index: number, pose: Pose, reach?: number, straight?: boolean) => Pose | null} */
export function snap(puzzle, pieces, index, pose, reach = REACH, straight = false) {
  const others = setRings(pieces, index);
  const spot = spotOffers(puzzle, index, pose, reach).find((offer) => clear(offer.pose));
  if (spot && spot.cost <= HANDICAP.corner) return spot.pose;
  if (!spot && puzzle.outline.length && !nearlyInside(index, pose, puzzle.outline, reach)) return null;
  const offers = edgeOffers([...puzzle.outline, ...others], index, pose, reach, straight);
  const better = offers.find((offer) => offer.cost < (spot?.cost ?? Infinity) && fits(offer.pose));
  return (better ?? spot)?.pose ?? (fits(pose) ? pose : null);

  /** @param {Pose} tried */
  function clear(tried) {
    const ring = cornersOf(index, tried);
    return !others.some((other) => overlap(ring, other));
  }
  /** @param {Pose} tried */
  function fits(tried) {
    return clear(tried) && (!puzzle.outline.length || inside(cornersOf(index, tried), puzzle.outline));
  }
}

/** The spots that the other set pieces leave free for this one. @type {(puzzle: Puzzle, pieces: Piece[], index: number) => Spot[]} */
export function freeSpots(puzzle, pieces, index) {
  const others = setRings(pieces, index);
  return puzzle.spots.filter(
    (spot) => spot.kind === SHAPES[index].kind && !others.some((other) => overlap(spot.ring, other)),
  );
}

/** @type {(puzzle: Puzzle, index: number, pose: Pose, reach: number) => Offer[]} */
function spotOffers(puzzle, index, pose, reach) {
  const offers = [];
  for (const spot of puzzle.spots) {
    if (spot.kind !== SHAPES[index].kind || spot.flip !== pose.flip) continue;
    const near = nearTurn(index, spot, pose.turn);
    const [way, swing] = [distance([pose.x, pose.y], [spot.x, spot.y]), Math.abs(near.turn - pose.turn)];
    // The swing only parts spots that have the same middle.
    if (way <= reach && swing <= SWING) offers.push({ pose: near, cost: way + swing * 1e-5 });
  }
  return offers.sort((a, b) => a.cost - b.cost);
}

/** @type {(rings: Ring[], index: number, pose: Pose, reach: number, straight: boolean) => Offer[]} */
function edgeOffers(rings, index, pose, reach, straight) {
  const own = sidesOf(cornersOf(index, pose));
  const walls = rings
    .flatMap(sidesOf)
    .filter((wall) => own.some((side) => gapBetween(side, wall) < 1.5 * reach));
  const swings = [0];
  for (const wall of walls) {
    const swing = least(headingOf(wall) - pose.turn, 45);
    if (swings.every((other) => Math.abs(other - swing) > 0.01)) swings.push(swing);
  }
  /** @type {Offer[]} */
  const offers = [];
  for (const swing of swings) {
    const turn = pose.turn + swing;
    const askew = walls.every((wall) => Math.abs(least(headingOf(wall) - turn, 45)) > 0.01);
    const extra = Math.abs(swing) * HANDICAP.degree + (askew ? 0.1 : 0);
    for (const [[dx, dy], handicap] of shifts(cornersOf(index, { ...pose, turn }), walls, reach)) {
      if (straight && handicap >= HANDICAP.side && Math.abs(dx * dy) > 1e-6) continue;
      const way = Math.sqrt(dx * dx + dy * dy);
      const moved = { x: pose.x + dx, y: pose.y + dy, turn, flip: pose.flip };
      if (way <= reach) offers.push({ pose: moved, cost: way + handicap + extra });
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

/** Spares the search for a piece with a corner far outside the figure.
 * @type {(index: number, pose: Pose, outline: Ring[], reach: number) => boolean} */
function nearlyInside(index, pose, outline, reach) {
  const walls = outline.flatMap(sidesOf);
  return cornersOf(index, pose).every((corner) => {
    const [x, y] = corner;
    const crossed = walls.filter(
      ([a, b]) => a[1] > y !== b[1] > y && x < a[0] + ((y - a[1]) * (b[0] - a[0])) / (b[1] - a[1]),
    );
    return (
      crossed.length % 2 === 1 || walls.some((wall) => distance(corner, footOn(corner, wall)) < reach + 0.3)
    );
  });
}

/** The least distance from an end of either side to the other. @type {(one: Side, other: Side) => number} */
function gapBetween(one, other) {
  const gaps = [
    ...one.map((p) => distance(p, footOn(p, other))),
    ...other.map((p) => distance(p, footOn(p, one))),
  ];
  return Math.min(...gaps);
}
