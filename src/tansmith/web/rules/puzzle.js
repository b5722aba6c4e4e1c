// A pack's figure, made ready to play.

import { _ } from "../language.js";
import { areaOf, boxOf, depthIn, digestOf, middleOf, sidesOf, TOLERANCE } from "./geometry.js";
import { outlineOf } from "./outline.js";
import { clash, liesIn, poseOf, rowOf, setRings, spotOf } from "./pieces.js";
import { idWith, SET_AREA, setOf, TANGRAM } from "./sets.js";
import { spotsOf } from "./spots.js";

/** @import { Box, Ring } from "./geometry.js" */
/** @import { Piece, Pose, Row, Spot } from "./pieces.js" */
/** @import { PieceSet, SetData } from "./sets.js" */
/**
 * @typedef {object} Figure As a pack file has it.
 * @property {string} [name]
 * @property {string} [id]
 * @property {SetData} [set] The tangram, if there is none. A file has it once, for the whole pack.
 * @property {Ring[][]} [outline]
 * @property {Row[]} placements
 * @property {number[][]} answers
 * @property {{answers: number, tempting: number, difficulty: number, effort?: number, level?: number}} [grade] Older packs lack the last two.
 * @property {[number, string, string][]} [reasons]
 * @property {boolean} [unlisted] The studio has asked for all its answers, and they were too many or too slow to find.
 */
/**
 * @typedef {object} Puzzle
 * @property {string} name
 * @property {string} id The same however the figure is named, turned or listed.
 * @property {string} frame Changes if the figure is moved or turned.
 * @property {PieceSet} set
 * @property {Ring[]} outline Empty in free design.
 * @property {Box} box
 * @property {Spot[]} spots From top to bottom, so that their order gives nothing away.
 * @property {Spot[][]} answers
 * @property {boolean} graded Whether these are all the answers.
 * @property {Map<Spot, string>} reasons Strongest first.
 * @property {Set<Spot>} counting The spots whose reason counts the places wide enough for a piece.
 */

/** A bare card, for free design. @type {(set: PieceSet) => Puzzle} */
export const bareCard = (set) => ({
  name: "",
  id: "",
  frame: "",
  set,
  outline: [],
  // Every set has the same area, so finer pieces need a nearer view.
  box: { left: 0, top: 0, right: 7 * Math.max(0.8, set.fineness), bottom: 7 * Math.max(0.8, set.fineness) },
  spots: [],
  answers: [],
  graded: false,
  reasons: new Map(),
  counting: new Set(),
});

/** Throws a plain message unless the figure can be played. @param {Figure} figure */
export function soundParts(figure) {
  const set = setOf(figure?.set);
  if (!isFigure(figure, set)) throw new Error(_("This figure is damaged: its pieces cannot be read."));
  const listed = figure.placements.map((row) => spotOf(set.shapes[row[0]], poseOf(set, row)));
  const answers = figure.answers.map((answer) =>
    seated(
      set,
      answer.map((i) => listed[i]),
    ),
  );
  const outline = figure.outline ? ringsOf(figure.outline) : outlineOf(answers[0].map((spot) => spot.ring));
  if (!covers(set, answers[0], outline))
    throw new Error(_("This figure is damaged: its pieces do not fit together."));
  return { set, listed, answers, outline };
}

/** @type {(figure: Figure) => Puzzle} */
export function puzzleOf(figure) {
  const { set, listed, answers, outline } = soundParts(figure);
  const frame = frameOf(outline);
  return {
    name: String(figure.name ?? ""),
    id: idWith(set, String(figure.id ?? frame)),
    frame,
    set,
    outline,
    box: boxOf(outline.flat()),
    spots: spotsOf(set, outline, listed, answers, Boolean(figure.grade)),
    answers,
    graded: Boolean(figure.grade),
    reasons: new Map(figure.reasons?.map(([i, , text]) => [listed[i], String(text)])),
    counting: new Set(figure.reasons?.filter(([, rule]) => rule === "only-place").map(([i]) => listed[i])),
  };
}

/** Whether the pieces lie inside the outline, overlap nowhere and leave none of it bare.
 * @type {(set: PieceSet, poses: Pose[], outline: Ring[]) => boolean} */
export function covers(set, poses, outline) {
  const spots = poses.map((pose, i) => spotOf(set.shapes[i], pose));
  return (
    Math.abs(outline.reduce((sum, ring) => sum + areaOf(ring), 0) - SET_AREA) < 10 * TOLERANCE &&
    spots.every((spot, i) => liesIn(spot, outline) && !spots.slice(0, i).some((other) => clash(spot, other)))
  );
}

/** A whole set, laid out, as a pack's figure with one answer. @type {(pieces: Piece[], name?: string, set?: PieceSet) => Figure} */
export function figureOf(pieces, name = "", set = TANGRAM) {
  const rings = outlineOf(setRings(set, pieces));
  const parts = rings.filter((ring) => areaOf(ring) > 0).map((ring) => [ring]);
  for (const hole of rings.filter((ring) => areaOf(ring) < 0)) {
    const around = parts.filter(
      ([ring]) =>
        areaOf(ring) > -areaOf(hole) &&
        sidesOf(hole).some((side) => depthIn(middleOf(side), [ring]) > TOLERANCE),
    );
    around.sort((a, b) => areaOf(a[0]) - areaOf(b[0]))[0]?.push(hole);
  }
  const placements = pieces.map((piece, i) => rowOf(set.shapes[i], piece));
  return {
    name,
    ...(set.data && { set: set.data }),
    outline: parts,
    placements,
    answers: [[...pieces.keys()]],
  };
}

/** The pieces of one of a figure's answers. @type {(figure: Figure, number?: number) => Piece[]} */
export function posesOf(figure, number = 0) {
  const set = setOf(figure.set);
  const rows = figure.answers[number].map((i) => figure.placements[i]);
  const spots = rows.map((row) => spotOf(set.shapes[row[0]], poseOf(set, row)));
  return seated(set, spots).map(({ x, y, turn, flip }) => ({ x, y, turn, flip, at: "set" }));
}

/** An answer's spots in the order of the set's pieces. @type {(set: PieceSet, spots: Spot[]) => Spot[]} */
function seated(set, spots) {
  const left = [...spots];
  return set.shapes.map(({ kind }) => {
    const at = left.findIndex((spot) => spot.kind === kind);
    if (at < 0) throw new Error(_("This figure is damaged: it does not use each piece once."));
    return left.splice(at, 1)[0];
  });
}

/** A pack's outline as rings: outer ones clockwise, holes the other way. @type {(parts: Ring[][]) => Ring[]} */
export const ringsOf = (parts) =>
  parts.flatMap((part) =>
    part.map((ring, i) => (areaOf(ring) > 0 === (i === 0) ? ring : [...ring].reverse())),
  );

/** @param {any} figure @param {PieceSet} set */
function isFigure(figure, { shapes }) {
  /** @type {(list: any, test: (item: any) => boolean, length?: number) => boolean} */
  const all = (list, test, length) =>
    Array.isArray(list) && list.length > 0 && list.length === (length ?? list.length) && list.every(test);
  const isNumber = (/** @type {any} */ n) =>
    typeof n === "boolean" || (Number.isFinite(n) && Math.abs(n) <= 1e6);
  const isRing = (/** @type {any} */ ring) => all(ring, (point) => all(point, isNumber, 2));
  return (
    all(figure?.placements, (row) => all(row, isNumber, 5) && row[0] in shapes) &&
    all(figure.answers, (answer) =>
      all(answer, (i) => Number.isInteger(i) && i in figure.placements, shapes.length),
    ) &&
    (!figure.outline || all(figure.outline, (part) => all(part, isRing))) &&
    (!figure.reasons || (Array.isArray(figure.reasons) && figure.reasons.every(Array.isArray)))
  );
}

/** @param {Ring[]} outline */
export const frameOf = (outline) => digestOf(outline.flat(), true);
