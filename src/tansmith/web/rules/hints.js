// Hints and guides. Both follow the answer that is closest to the position: it keeps the most set pieces,
// then has the most loose ones where they were dropped, and then keeps those that were set first.

import { clueFor } from "./clues.js";
import { Finisher } from "./completion.js";
import { clash, coincide, inOrder, nearTurn, nextOrder, putAway, spotOf } from "./pieces.js";
import { drawnTo, wishOf } from "./snapping.js";

/** @import { Piece, Spot } from "./pieces.js" */
/** @import { Puzzle } from "./puzzle.js" */
/**
 * @typedef {object} Hint
 * @property {number} index The piece that it sets.
 * @property {number[]} returned The pieces that were in the way.
 * @property {boolean} slipped Whether the piece was already lying loose there.
 * @property {boolean} sure False if a way to finish with the returned pieces may exist, but was not found.
 * @property {string | undefined} reason
 * @property {boolean} choice Whether an answer is known that keeps the other pieces and does without it.
 * @property {Piece[]} pieces The position afterwards.
 */
/** @typedef {{answers: Spot[][], holders: Map<Spot, number>, sure: boolean}} Closest The holders are the pieces on the first answer's spots. */

/** For the search that would keep every set piece, and for each that makes do with fewer. */
const WORK = { all: 20_000, fewer: 1500 };

/** The answers that play has turned up, so that one hint never loses the thread of the last.
 * @type {WeakMap<Puzzle, {finisher: Finisher, found: Spot[][]}>} */
const explored = new WeakMap();
/** @type {WeakMap<Piece[], Closest & {puzzle: Puzzle}>} */
const judged = new WeakMap();

/** The place of each piece in the closest answer. @type {(puzzle: Puzzle, pieces: Piece[]) => Spot[]} */
export function guideFor(puzzle, pieces) {
  const { answers, holders } = closest(puzzle, pieces);
  if (!answers.length) return [];
  const bare = answers[0].filter((spot) => !holders.has(spot));
  return puzzle.set.shapes.map(
    ({ kind }, i) =>
      answers[0].find((spot) => holders.get(spot) === i) ??
      bare.splice(
        bare.findIndex((spot) => spot.kind === kind),
        1,
      )[0],
  );
}

/** @type {(puzzle: Puzzle, pieces: Piece[]) => Hint | null} */
export function hintFor(puzzle, pieces) {
  const { set } = puzzle;
  const { answers, holders, sure } = closest(puzzle, pieces);
  if (!answers.length) return null;
  const kept = [...holders].filter(([, i]) => pieces[i].at === "set").map(([spot]) => spot);
  const slipping = [...holders].filter(([, i]) => pieces[i].at === "loose");
  const spare = [...pieces.keys()].filter((i) => ![...holders.values()].includes(i));
  // A piece that was in the way is seen to go back to the tray, unless no other is left to set.
  const idle = spare.filter((i) => pieces[i].at !== "set");
  const handFor = (/** @type {Spot} */ spot) =>
    holders.get(spot) ?? (idle.length ? idle : spare).find((i) => set.shapes[i].kind === spot.kind);
  /** @type {(a: Spot, b: Spot) => boolean} */
  const same = (a, b) => a.kind === b.kind && coincide(set.shapes[a.kind], a, b);
  const open = slipping.length
    ? slipping.map(([spot]) => spot)
    : [...new Set([...puzzle.reasons.keys(), ...answers[0]])].filter(
        (spot) => answers.some((answer) => answer.includes(spot)) && !kept.some((other) => same(spot, other)),
      );
  const clues = open.map((spot) => clueFor(puzzle, kept, spot));
  // On a bare figure, the pack's own order is the better judge.
  if (kept.length || !puzzle.reasons.size) clues.sort((a, b) => b.strength - a.strength);
  const { spot, reason } = clues.find(({ spot }) => handFor(spot) !== undefined) ?? {};
  const index = spot && handFor(spot);
  if (!spot || index === undefined) return null;

  const places = new Map([[index, spot], ...slipping.map(([place, i]) => /** @type {const} */ ([i, place]))]);
  const covering = (/** @type {number} */ i) => i !== index && clash(spotOf(set.shapes[i], pieces[i]), spot);
  const returned = spare.filter((i) => pieces[i].at === "set" || (pieces[i].at === "loose" && covering(i)));
  const has = (/** @type {Spot[]} */ answer, /** @type {Spot} */ one) =>
    answer.some((other) => same(one, other));
  return {
    index,
    returned,
    slipped: slipping.length > 0,
    sure,
    reason,
    choice: puzzle.answers.some((answer) => !has(answer, spot) && kept.every((one) => has(answer, one))),
    pieces: pieces.map((piece, i) => {
      const place = places.get(i);
      if (place)
        return { ...nearTurn(set.shapes[i], place, piece.turn), at: "set", order: nextOrder(pieces) };
      return returned.includes(i) ? putAway(set, piece) : piece;
    }),
  };
}

/** @type {(puzzle: Puzzle, pieces: Piece[]) => Closest} */
function closest(puzzle, pieces) {
  const old = judged.get(pieces);
  if (old?.puzzle === puzzle) return old;
  const sure = puzzle.graded || !puzzle.answers.length || explore(puzzle, pieces);
  const best = { ...ranked(puzzle, pieces), sure, puzzle };
  judged.set(pieces, best);
  return best;
}

/** The known answers that are closest. @param {Puzzle} puzzle @param {Piece[]} pieces */
function ranked(puzzle, pieces) {
  const { set } = puzzle;
  const [laid, loose] = [inOrder(pieces, "set"), inOrder(pieces, "loose").reverse()];
  /** @type {{answers: Spot[][], holders: Map<Spot, number>, score: number[]}} */
  let best = { answers: [], holders: new Map(), score: [-1] };
  for (const answer of [...(explored.get(puzzle)?.found ?? []), ...puzzle.answers]) {
    /** @type {Map<Spot, number>} */
    const holders = new Map();
    const holds = (/** @type {number} */ i) => {
      const [shape, piece] = [set.shapes[i], pieces[i]];
      const on = (/** @type {Spot} */ spot) =>
        piece.at === "set" ? coincide(shape, spot, piece) : drawnTo(set, spot, piece);
      const spot = answer.find((one) => one.kind === shape.kind && !holders.has(one) && on(one));
      if (spot) holders.set(spot, i);
      return Number(Boolean(spot));
    };
    const keeps = laid.map(holds);
    const score = [holders.size, loose.filter(holds).length, ...keeps];
    const lead = score.map((n, k) => n - best.score[k]).find(Boolean) ?? 0;
    if (lead > 0) best = { answers: [answer], holders, score };
    else if (!lead) best.answers.push(answer);
  }
  return best;
}

/** Looks for a closer answer than those that are known, since the player may be on the way to one.
 * @param {Puzzle} puzzle @param {Piece[]} pieces @returns {boolean} whether it settled if the set pieces can all stay */
function explore(puzzle, pieces) {
  const { set, outline } = puzzle;
  const memory = explored.get(puzzle) ?? { finisher: new Finisher(set, outline), found: [] };
  explored.set(puzzle, memory);
  const laid = inOrder(pieces, "set").map((i) => spotOf(set.shapes[i], pieces[i]));
  /** @type {(spots: Spot[], work?: number) => {answer: Spot[] | null, sure: boolean}} */
  const finish = (spots, work = WORK.fewer) => {
    const keeps = (/** @type {Spot[]} */ answer) =>
      spots.every((one) =>
        answer.some((spot) => spot.kind === one.kind && coincide(set.shapes[one.kind], spot, one)),
      );
    const known = [...memory.found, ...puzzle.answers].find(keeps);
    if (known) return { answer: known, sure: true };
    const outcome = memory.finisher.finish(spots, work);
    if (outcome.answer) memory.found.push(outcome.answer);
    return outcome;
  };

  const { answer, sure } = finish(laid, WORK.all);
  const last = inOrder(pieces, "loose").at(-1);
  const wish = last !== undefined && wishOf(puzzle, last, pieces[last]);
  if (wish) finish([...laid.filter((spot) => !clash(spot, wish)), wish]);
  if (answer) return true;
  const butOne = laid.map((spot) => laid.filter((other) => other !== spot)).reverse();
  if (!butOne.some((spots) => finish(spots).answer)) {
    /** @type {Spot[]} */
    const kept = [];
    for (const spot of laid) if (finish([...kept, spot]).answer) kept.push(spot);
  }
  return sure;
}
