// Hints and guides. Both follow an answer that keeps as many of the set pieces as any can.

import { clueFor } from "./clues.js";
import { completed } from "./completion.js";
import { overlap } from "./geometry.js";
import { coincide, cornersOf, nearTurn, SHAPES } from "./pieces.js";

/** @import { Piece } from "./pieces.js" */
/** @import { Puzzle, Spot } from "./puzzle.js" */
/**
 * @typedef {object} Hint
 * @property {number} index The piece that it sets.
 * @property {number[]} returned The pieces that were in the way.
 * @property {string | undefined} reason
 * @property {boolean} forced Whether every answer that keeps the other pieces has it.
 * @property {Piece[]} pieces The position afterwards.
 */

/** @type {(puzzle: Puzzle, pieces: Piece[]) => Spot[]} */
export const guideFor = (puzzle, pieces) => closestAnswers(puzzle, pieces)[0] ?? [];

/** @type {(puzzle: Puzzle, pieces: Piece[]) => Hint | null} */
export function hintFor(puzzle, pieces) {
  const closest = closestAnswers(puzzle, pieces);
  if (!closest.length) return null;
  const kept = keptBy(closest[0], pieces);
  const answers = closest.filter((answer) => keptBy(answer, pieces).join() === kept.join());
  const laid = kept.map((i) => cornersOf(i, pieces[i]));
  const clues = [...new Set([...puzzle.reasons.keys(), ...answers[0]])]
    .filter(
      (spot) =>
        answers.some((answer) => answer.includes(spot)) && !kept.some((i) => holds(spot, i, pieces[i])),
    )
    .map((spot) => clueFor(puzzle, laid, spot));
  // On a bare figure, the pack's own order is the better judge.
  if (laid.length || !puzzle.reasons.size) clues.sort((a, b) => b.strength - a.strength);
  const spare = SHAPES.map((_, i) => i).filter((i) => !kept.includes(i));
  // A piece that was in the way is seen to go back to the tray, unless no other is left to set.
  const idle = spare.filter((i) => pieces[i].at !== "set");
  const hands = idle.length ? idle : spare;
  const { spot, reason } = clues.find(({ spot }) => hands.some((i) => SHAPES[i].kind === spot.kind)) ?? {};
  const index = hands.find((i) => SHAPES[i].kind === spot?.kind);
  if (!spot || index === undefined) return null;

  const covering = (/** @type {number} */ i) => i !== index && overlap(cornersOf(i, pieces[i]), spot.ring);
  const returned = spare.filter((i) => pieces[i].at === "set" || (pieces[i].at === "loose" && covering(i)));
  return {
    index,
    returned,
    reason,
    forced: puzzle.graded && answers.every((answer) => answer.includes(spot)),
    pieces: pieces.map((piece, i) => {
      if (i === index) return { ...nearTurn(i, spot, piece.turn), at: "set" };
      return returned.includes(i) ? putAway(piece) : piece;
    }),
  };
}

/** @type {(piece: Piece) => Piece} */
export const putAway = ({ turn, flip }) => ({
  x: 0,
  y: 0,
  turn: 45 * Math.round(turn / 45),
  flip,
  at: "tray",
});

/** @type {(spot: Spot, index: number, piece: Piece) => boolean} */
const holds = (spot, index, piece) =>
  piece.at === "set" && spot.kind === SHAPES[index].kind && coincide(index, spot, piece);

/** @type {(answer: Spot[], pieces: Piece[]) => number[]} */
const keptBy = (answer, pieces) =>
  pieces.flatMap((piece, i) => (answer.some((spot) => holds(spot, i, piece)) ? [i] : []));

/** @type {(puzzle: Puzzle, pieces: Piece[]) => Spot[][]} */
function closestAnswers(puzzle, pieces) {
  const counts = puzzle.answers.map((answer) => keptBy(answer, pieces).length);
  const most = counts.reduce((a, b) => Math.max(a, b), 0);
  if (!puzzle.graded && most < pieces.filter((piece) => piece.at === "set").length) {
    // The player may be on the way to an answer that is not listed.
    const own = completed(puzzle.outline, pieces);
    if (own) return [own];
  }
  return puzzle.answers.filter((_, i) => counts[i] === most);
}
