// Tries at a figure, and how two of them become one. The board with more on it stays on the table, and
// the other is one Undo away. No clock decides, since clocks are wrong and a late touch is not late work.

/** @import { Game } from "../rules/game.js" */
/** @import { Piece } from "../rules/pieces.js" */
/**
 * One try at a figure. A new round starts only after a finish.
 * @typedef {Game & {round: number, frame: string, time: number, saved: number}} Attempt
 */

const SAVED_UNDOS = 30;

/** @type {(pieces: Piece[]) => boolean} */
export const isBegun = (pieces) => pieces.some((piece) => piece.at !== "tray");

/** @type {(attempt: Attempt) => boolean} */
export const isOver = ({ pieces }) => pieces.every((piece) => piece.at === "set");

/** Whether there is anything to come back to, if only by Undo. @type {(attempt: Attempt) => boolean} */
export const holdsWork = (attempt) => !isOver(attempt) && boardsOf(attempt).some(isBegun);

/** A figure keeps its id when it is turned, but its boards do not carry over.
 * @type {(a: {frame: string, pieces: Piece[]}, b: {frame: string, pieces: Piece[]}) => boolean} */
export const liesAlike = (a, b) => a.frame === b.frame && a.pieces.length === b.pieces.length;

/** As much of it as is saved. @type {(attempt: Attempt) => Attempt} */
export const trimmed = (attempt) => ({
  ...attempt,
  past: isOver(attempt) ? [] : attempt.past.slice(-SAVED_UNDOS),
  future: isOver(attempt) ? [] : attempt.future.slice(0, SAVED_UNDOS),
});

/** Two tries that lie alike. `theirs` comes from a file or another tab.
 * @type {(mine: Attempt, theirs: Attempt) => Attempt} */
export function joined(mine, theirs) {
  const round = Math.max(mine.round, theirs.round);
  if (isOver(mine) || isOver(theirs)) return { ...(givesWay(mine, theirs) ? theirs : mine), round };
  if (weightOf(theirs) > weightOf(mine) || (holdsWork(theirs) && !holdsWork(mine))) {
    const past = holdsWork(mine) ? [...theirs.past, ...mine.past, mine.pieces] : theirs.past;
    const future = holdsWork(mine) ? mine.future : theirs.future;
    const [helped, time] = [mine.helped || theirs.helped, Math.max(mine.time, theirs.time)];
    return trimmed({ ...theirs, past, future, helped, time, round });
  }
  const known = boardsOf(mine).some((board) => JSON.stringify(board) === JSON.stringify(theirs.pieces));
  // A lesser board with hints on it would cost the star.
  const wanted = isBegun(theirs.pieces) && !known && (mine.helped || !theirs.helped);
  return trimmed({ ...mine, past: wanted ? [...mine.past, theirs.pieces] : mine.past, round });
}

/** Where one or both are finished. A finish is taken whole, with no help but its own.
 * @type {(mine: Attempt, theirs: Attempt) => boolean} */
function givesWay(mine, theirs) {
  if (!isOver(mine)) return !holdsWork(mine) && mine.round <= theirs.round;
  return isOver(theirs) ? mine.helped && !theirs.helped : holdsWork(theirs) && theirs.round > mine.round;
}

/** @type {(attempt: Attempt) => Piece[][]} */
const boardsOf = ({ pieces, past, future }) => [...past, pieces, ...future];

/** Set pieces count first, and then loose ones. @type {(attempt: Attempt) => number} */
const weightOf = ({ pieces }) =>
  pieces.reduce((sum, { at }) => sum + { set: pieces.length, loose: 1, tray: 0 }[at], 0);
