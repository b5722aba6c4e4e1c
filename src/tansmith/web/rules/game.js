// A game is a value, and a move makes a new one. Undo and saving follow from that.

import { hintFor } from "./hints.js";
import {
  clash,
  coincide,
  inOrder,
  inTray,
  keptWithin,
  nearTurn,
  nextOrder,
  putAway,
  spotOf,
} from "./pieces.js";
import { covers } from "./puzzle.js";
import { TANGRAM } from "./sets.js";
import { aimOf, LONG_REACH, REACH, snap, wishOf } from "./snapping.js";
import { freeSpots } from "./spots.js";

/** @import { Box } from "./geometry.js" */
/** @import { Piece, Pose, Spot } from "./pieces.js" */
/** @import { Puzzle } from "./puzzle.js" */
/**
 * @typedef {object} Game
 * @property {Piece[]} pieces
 * @property {Piece[][]} past
 * @property {Piece[][]} future
 * @property {boolean} guides
 * @property {boolean} helped Outside the history, so that undoing cannot hide it.
 */
/**
 * @typedef {{type: "drop", index: number, x: number, y: number, reach?: number}
 *   | {type: "nudge", index: number, dx: number, dy: number}
 *   | {type: "turn" | "spot", index: number, by: number}
 *   | {type: "flip" | "enter" | "return", index: number}
 *   | {type: "undo" | "redo" | "hint" | "guides" | "clear"}} Move
 */

const MOST_UNDOS = 500;

/** @type {(pieces?: Piece[]) => Game} */
export const newGame = (pieces = inTray(TANGRAM)) => ({
  pieces,
  past: [],
  future: [],
  guides: false,
  helped: false,
});

/** @type {(puzzle: Puzzle, pieces: Piece[]) => boolean} */
export const isDone = (puzzle, pieces) =>
  pieces.every((piece) => piece.at !== "tray") && covers(puzzle.set, pieces, puzzle.outline);

/** The game after a move, which is the same object if the move changes nothing.
 * @param {Puzzle} puzzle @param {Game} game @param {Move} move
 * @param {Box} [card] What the player can see. No piece leaves it.
 * @returns {Game} */
export function play(puzzle, game, move, card = around(puzzle.box)) {
  const { pieces, past, future } = game;
  if (isDone(puzzle, pieces)) return game;
  switch (move.type) {
    case "undo":
      if (!past.length) return game;
      return { ...game, pieces: past[past.length - 1], past: past.slice(0, -1), future: [pieces, ...future] };
    case "redo":
      if (!future.length) return game;
      return { ...game, pieces: future[0], past: [...past, pieces], future: future.slice(1) };
    case "guides":
      return { ...game, guides: !game.guides, helped: true };
    case "clear":
      return pieces.every((piece) => piece.at === "tray") ? game : advanced(game, inTray(puzzle.set));
    case "hint": {
      const hint = hintFor(puzzle, pieces);
      return hint ? { ...advanced(game, hint.pieces), helped: true } : game;
    }
    default: {
      const [old, piece] = [pieces[move.index], moved(puzzle, pieces, move, card)];
      const shape = puzzle.set.shapes[move.index];
      if (piece === old || (piece.at === old.at && piece.turn === old.turn && coincide(shape, piece, old))) {
        return game;
      }
      const stamped = piece.at === "tray" ? piece : { ...piece, order: nextOrder(pieces) };
      const after = pieces.map((other, i) => (i === move.index ? stamped : other));
      return advanced(
        game,
        old.at === "set" ? settled(puzzle, after, move.index, spotOf(shape, old)) : after,
      );
    }
  }
}

/** @type {(box: Box) => Box} */
const around = ({ left, top, right, bottom }) => ({
  left: left - 1,
  top: top - 1,
  right: right + 1,
  bottom: bottom + 1,
});

/** @type {(game: Game, pieces: Piece[]) => Game} */
const advanced = (game, pieces) => ({
  ...game,
  pieces,
  past: [...game.past, game.pieces].slice(-MOST_UNDOS),
  future: [],
});

/** @type {(puzzle: Puzzle, pieces: Piece[], move: Extract<Move, {index: number}>, card: Box) => Piece} */
function moved(puzzle, pieces, move, card) {
  const { index } = move;
  const [piece, shape] = [pieces[index], puzzle.set.shapes[index]];
  const { turn, flip } = piece;
  const [x, y] = piece.aim ?? [piece.x, piece.y];
  /** @type {(pose: Pose, reach?: number) => Piece} */
  const put = (pose, reach) => {
    const seen = keptWithin(shape, pose, card);
    const set = snap(
      puzzle,
      pieces,
      index,
      puzzle.outline.length ? pose : seen,
      reach,
      move.type === "nudge",
    );
    return set ? { ...set, at: "set" } : { ...seen, at: "loose" };
  };
  // Turning keeps the aim, so that a full circle brings a piece back however it snapped on the way.
  /** @type {(pose: Pose) => Piece} */
  const spun = (pose) => (piece.at === "tray" ? { ...pose, at: "tray" } : { ...put(pose), aim: [x, y] });

  switch (move.type) {
    case "drop": {
      const dropped = put({ x: move.x, y: move.y, turn, flip }, move.reach);
      // The card's edge may push a loose piece aside, but it still turns about where it was dropped.
      return dropped.at === "loose" ? { ...dropped, aim: [move.x, move.y] } : dropped;
    }
    case "turn":
      return spun({ x, y, turn: turn + puzzle.set.step * move.by, flip });
    case "flip":
      return shape.handed ? spun({ x, y, turn: -turn, flip: !flip }) : piece;
    case "return":
      return piece.at === "tray" ? piece : putAway(puzzle.set, piece);
    case "enter": {
      const { left, top, right, bottom } = puzzle.box;
      const middle = piece.at === "tray" ? { x: (left + right) / 2, y: (top + bottom) / 2 } : piece;
      return put({ x: middle.x, y: middle.y, turn, flip });
    }
    case "spot": {
      const spots = freeSpots(puzzle, pieces, index);
      const now = piece.at === "set" ? spots.findIndex((spot) => coincide(shape, spot, piece)) : -1;
      const spot = spots.at(now < 0 ? Math.min(move.by, 0) : (now + move.by) % spots.length);
      return spot ? { ...nearTurn(shape, spot, turn), at: "set" } : piece;
    }
    case "nudge": {
      if (piece.at === "tray") return moved(puzzle, pieces, { type: "enter", index }, card);
      // Go further until the piece follows, so that a snap never swallows a key.
      const step = Math.hypot(move.dx, move.dy);
      for (let steps = 1; steps <= 3; steps++) {
        const ahead = { x: piece.x + steps * move.dx, y: piece.y + steps * move.dy, turn, flip };
        const next = put(ahead, 0.9 * step);
        if ((next.x - piece.x) * move.dx + (next.y - piece.y) * move.dy > 0.01 * step) return next;
      }
      return piece;
    }
  }
}

/** A loose piece slips into place once what blocked it has gone.
 * @type {(puzzle: Puzzle, pieces: Piece[], but: number, vacated: Spot) => Piece[]} */
function settled(puzzle, pieces, but, vacated) {
  const after = [...pieces];
  for (const i of inOrder(pieces, "loose").filter((i) => i !== but)) {
    const wish = wishOf(puzzle, i, pieces[i]);
    const reach = (wish && clash(wish, vacated) ? LONG_REACH : REACH / 2) * puzzle.set.fineness;
    const set = snap(puzzle, after, i, aimOf(pieces[i]), reach);
    if (set) after[i] = { ...set, at: "set", order: nextOrder(after) };
  }
  return after;
}
