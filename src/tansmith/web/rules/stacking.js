// How loose pieces are shown. The later lies on top, and slides aside if it would hide another.
// Only the picture changes: the rules still have each piece where it was dropped.

import { depthIn, middleOf, turned } from "./geometry.js";
import { cornersOf, inOrder, keptWithin, spotOf } from "./pieces.js";

/** @import { Box, Point, Ring } from "./geometry.js" */
/** @import { Piece } from "./pieces.js" */
/** @import { PieceSet } from "./sets.js" */

/** Shifts, the shortest first. @type {Point[]} */
const ASIDE = Array.from({ length: 160 }, (_, n) => turned([0.14 * Math.ceil(n / 8), 0], 45 * n - 22.5));

/** @type {(set: PieceSet, pieces: Piece[], card: Box) => Piece[]} */
export function asShown(set, pieces, card) {
  const shown = [...pieces];
  /** For each piece below, those of its marks that can still be seen. */
  let showing = inOrder(pieces, "set").map((i) => marksOf(i));
  for (const i of inOrder(pieces, "loose")) {
    const shape = set.shapes[i];
    const base = keptWithin(shape, pieces[i], card);
    const shifted = (/** @type {Point} */ [dx, dy]) =>
      keptWithin(shape, { ...base, x: base.x + dx, y: base.y + dy }, card);
    const seenPast = (/** @type {Piece} */ piece) => {
      const cover = [cornersOf(shape, piece)];
      return showing.map((marks) => marks.filter((mark) => depthIn(mark, cover) < -0.08));
    };
    shown[i] = shifted(
      ASIDE.find((shift) => seenPast(shifted(shift)).every((marks) => marks.length)) ?? [0, 0],
    );
    showing = [...seenPast(shown[i]).filter((marks) => marks.length), marksOf(i)];
  }
  return shown;

  /** Points well inside a piece, of which one in sight gives enough of it to see and to tap. @param {number} index @returns {Ring} */
  function marksOf(index) {
    return spotOf(set.shapes[index], shown[index]).parts.flatMap((part) =>
      part.map((corner) => middleOf([corner, middleOf(part)])),
    );
  }
}
