// A pack's figure, made ready to play.

import {
  areaOf,
  boxOf,
  distance,
  headingOf,
  inside,
  meet,
  minus,
  overlap,
  TOLERANCE,
  turned,
} from "./geometry.js";
import { distinct, outlineOf } from "./outline.js";
import { coincide, cornersOf, PARALLELOGRAM, poseOf, rowOf, SET_AREA, SHAPES, setRings } from "./pieces.js";

/** @import { Box, Ring } from "./geometry.js" */
/** @import { Piece, Pose, Row } from "./pieces.js" */
/**
 * @typedef {object} Figure As a pack file has it.
 * @property {string} [name]
 * @property {string} [id]
 * @property {Ring[][]} [outline]
 * @property {Row[]} placements
 * @property {number[][]} answers
 * @property {{answers: number, tempting: number, difficulty: number, effort?: number, level?: number}} [grade] Older packs lack the last two.
 * @property {[number, string, string][]} [reasons]
 */
/** @typedef {Pose & {kind: number, ring: Ring}} Spot */
/**
 * @typedef {object} Puzzle
 * @property {string} name
 * @property {string} id The same however the figure is named, turned or listed.
 * @property {string} frame Changes if the figure is moved or turned.
 * @property {Ring[]} outline Empty in free design.
 * @property {Box} box
 * @property {Spot[]} spots From top to bottom, so that their order gives nothing away.
 * @property {Spot[][]} answers
 * @property {boolean} graded Whether these are all the answers.
 * @property {Map<Spot, string>} reasons Strongest first.
 * @property {Set<Spot>} counting The spots whose reason counts the places wide enough for a piece.
 */

/** A bare card, for free design. @type {Puzzle} */
export const FREE = {
  name: "",
  id: "",
  frame: "",
  outline: [],
  box: { left: 0, top: 0, right: 7, bottom: 7 },
  spots: [],
  answers: [],
  graded: false,
  reasons: new Map(),
  counting: new Set(),
};

/** @type {(figure: Figure) => Puzzle} */
export function puzzleOf(figure) {
  if (!isFigure(figure)) throw new Error("This figure is damaged: its pieces cannot be read.");
  const listed = figure.placements.map((row) => spotOf(row[0], poseOf(row)));
  const answers = figure.answers.map((answer) =>
    answer.map((i) => listed[i]).sort((a, b) => a.kind - b.kind),
  );
  const outline = figure.outline ? ringsOf(figure.outline) : outlineOf(answers[0].map((spot) => spot.ring));
  if (!answers.every((answer) => answer.every((spot, i) => spot.kind === SHAPES[i].kind))) {
    throw new Error("This figure is damaged: it does not use each piece once.");
  }
  if (!covers(answers[0], outline))
    throw new Error("This figure is damaged: its pieces do not fit together.");
  const spots = figure.grade ? listed : withLikelySpots(listed, outline);
  const frame = frameOf(outline);
  return {
    name: String(figure.name ?? ""),
    id: String(figure.id ?? frame),
    frame,
    outline,
    box: boxOf(outline.flat()),
    spots: [...spots].sort(fromTheTop),
    answers,
    graded: Boolean(figure.grade),
    reasons: new Map(figure.reasons?.map(([i, , text]) => [listed[i], String(text)])),
    counting: new Set(figure.reasons?.filter(([, rule]) => rule === "only-place").map(([i]) => listed[i])),
  };
}

/** Whether the seven lie inside the outline, overlap nowhere and leave none of it bare.
 * @type {(poses: Pose[], outline: Ring[]) => boolean} */
export function covers(poses, outline) {
  const rings = poses.map((pose, i) => cornersOf(i, pose));
  return (
    Math.abs(outline.reduce((sum, ring) => sum + areaOf(ring), 0) - SET_AREA) < 10 * TOLERANCE &&
    rings.every(
      (ring, i) => inside(ring, outline) && !rings.slice(0, i).some((other) => overlap(ring, other)),
    )
  );
}

/** Seven set pieces as a pack's figure, with one answer. @type {(pieces: Piece[], name?: string) => Figure} */
export function figureOf(pieces, name = "") {
  const rings = outlineOf(setRings(pieces));
  const parts = rings.filter((ring) => areaOf(ring) > 0).map((ring) => [ring]);
  for (const hole of rings.filter((ring) => areaOf(ring) < 0)) {
    const [left, right] = [boxOf(hole).left, boxOf(hole).right];
    const around = parts.filter(([ring]) => boxOf(ring).left <= left && right <= boxOf(ring).right);
    // Seven pieces are too few for two parts that are each large enough to hold a hole in the same span.
    around.sort((a, b) => areaOf(b[0]) - areaOf(a[0]))[0]?.push(hole);
  }
  const placements = pieces.map((piece, i) => rowOf(i, piece));
  return { name, outline: parts, placements, answers: [pieces.map((_, i) => i)] };
}

/** The pieces of one of a figure's answers. @type {(figure: Figure, number?: number) => Piece[]} */
export const posesOf = (figure, number = 0) =>
  figure.answers[number]
    .map((i) => figure.placements[i])
    .sort((a, b) => a[0] - b[0])
    .map((row) => ({ ...poseOf(row), at: "set" }));

/** A pack's outline as rings: outer ones clockwise, holes the other way. @type {(parts: Ring[][]) => Ring[]} */
export const ringsOf = (parts) =>
  parts.flatMap((part) =>
    part.map((ring, i) => (areaOf(ring) > 0 === (i === 0) ? ring : [...ring].reverse())),
  );

/** @type {(index: number, pose: Pose) => Spot} */
export const spotOf = (index, { x, y, turn, flip }) => ({
  x,
  y,
  turn,
  flip,
  kind: SHAPES[index].kind,
  ring: cornersOf(index, { x, y, turn, flip }),
});

/** @type {(a: Pose, b: Pose) => number} */
function fromTheTop(a, b) {
  const gaps = [a.y - b.y, a.x - b.x, a.turn - b.turn, Number(a.flip) - Number(b.flip)];
  return gaps.find((gap) => Math.abs(gap) > TOLERANCE) ?? 0;
}

/** Adds the tempting spots that the known answers' pegs give, lest snapping betray those answers.
 * @type {(known: Spot[], outline: Ring[]) => Spot[]} */
function withLikelySpots(known, outline) {
  const spots = [...known];
  const pegs = distinct(known.flatMap((spot) => spot.ring));
  const pairs = pegs.flatMap((p) => pegs.flatMap((q) => (meet(p, q) ? [] : [[p, q]])));
  for (const kind of new Set(SHAPES.map((shape) => shape.kind))) {
    for (const flip of kind === PARALLELOGRAM ? [false, true] : [false]) {
      const own = cornersOf(kind, { x: 0, y: 0, turn: 0, flip });
      for (const [a, b] of own.flatMap((a, i) => own.slice(i + 1).map((b) => [a, b]))) {
        for (const [p, q] of pairs) {
          if (Math.abs(distance(p, q) - distance(a, b)) > TOLERANCE) continue;
          const turn = headingOf([p, q]) - headingOf([a, b]);
          const [x, y] = minus(p, turned(a, turn));
          const spot = spotOf(kind, { x, y, turn, flip });
          const old = spots.some((other) => other.kind === kind && coincide(kind, other, spot));
          if (!old && inside(spot.ring, outline)) spots.push(spot);
        }
      }
    }
  }
  return spots;
}

/** @param {any} figure */
function isFigure(figure) {
  /** @type {(list: any, test: (item: any) => boolean, length?: number) => boolean} */
  const all = (list, test, length) =>
    Array.isArray(list) && list.length > 0 && list.length === (length ?? list.length) && list.every(test);
  const isNumber = (/** @type {any} */ n) =>
    typeof n === "boolean" || (Number.isFinite(n) && Math.abs(n) <= 1e6);
  const isRing = (/** @type {any} */ ring) => all(ring, (point) => all(point, isNumber, 2));
  return (
    all(figure?.placements, (row) => all(row, isNumber, 5) && row[0] in SHAPES) &&
    all(figure.answers, (answer) => all(answer, (i) => Number.isInteger(i) && i in figure.placements, 7)) &&
    (!figure.outline || all(figure.outline, (part) => all(part, isRing))) &&
    (!figure.reasons || (Array.isArray(figure.reasons) && figure.reasons.every(Array.isArray)))
  );
}

/** @param {Ring[]} outline */
export function frameOf(outline) {
  const text = outline.flat().map((point) => point.map((n) => Math.round(n * 1000)));
  let hash = 0xcbf29ce484222325n; // FNV-1a
  for (const letter of text.sort().join()) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(letter.charCodeAt(0))) * 0x100000001b3n);
  }
  return hash.toString(16).padStart(16, "0");
}
