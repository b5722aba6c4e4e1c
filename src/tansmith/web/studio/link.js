// Share links: `#share/1/CODE`, where 1 is the version. CODE is one number in base 62 (no punctuation for
// a chat program to trim), whose bits from the lowest up are a checksum of the rest, seven pieces, and the
// name in UTF-8. A piece is its index, its turn and its place. Most turns are whole steps of 45° from the
// last, and most pieces have a corner on an earlier corner, which takes a few bits and loses no accuracy.

import { boxOf, distance, least, minus } from "../rules/geometry.js";
import { cornersOf, PARALLELOGRAM, SHAPES } from "../rules/pieces.js";
import { figureOf, posesOf } from "../rules/puzzle.js";
import { checked, LONGEST_NAME } from "./pack-file.js";

/** @import { Point } from "../rules/geometry.js" */
/** @import { Piece } from "../rules/pieces.js" */
/** @import { Figure } from "../rules/puzzle.js" */

const VERSION = 1;
const DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const CHECKSUM = 16777213n; // the largest prime of 24 bits
const BITS = { checksum: 24, index: 3, tilt: 19, step: 3, own: 2, earlier: 5, place: 25 };
const GRAIN = 2 ** -17; // of a unit
const TILT_GRAIN = 45 / 2 ** BITS.tilt;
const NO_SHIFT = 2 ** (BITS.place - 1);
const LONGEST_CODE = 2000;
const DAMAGED = "This link is damaged, or only part of it was copied. Ask for it again.";

/** The fragment, without its "#". @param {Figure} figure */
export function fragmentOf(figure) {
  let [number, length, tilt] = [0n, 0n, 0];
  /** @type {(value: number | boolean, bits?: number) => void} */
  const put = (value, bits = 1) => {
    number |= BigInt(value) << length;
    length += BigInt(bits);
  };
  const given = posesOf(figure);
  const poses = given.map((pose) => ({ ...pose, x: pose.x - given[0].x, y: pose.y - given[0].y }));
  /** Corners as the reader will have them, so that no error builds up. @type {Point[]} */
  const pegs = [];
  const left = new Set(poses.keys());
  /** @type {(index: number) => number[] | undefined} */
  const joinOf = (index) =>
    cornersOf(index, poses[index])
      .map((corner, own) => [own, pegs.findIndex((peg) => distance(peg, corner) < 2 * GRAIN)])
      .find(([, earlier]) => earlier >= 0);

  while (left.size) {
    const index = [...left].find(joinOf) ?? [...left][0];
    const { x, y, turn, flip } = poses[index];
    left.delete(index);
    put(index, BITS.index);
    const tilted = Math.abs(least(turn - tilt, 45)) > TILT_GRAIN;
    put(tilted);
    if (tilted) {
      const grains = wrapped(Math.round(turn / TILT_GRAIN), 2 ** BITS.tilt);
      tilt = grains * TILT_GRAIN;
      put(grains, BITS.tilt);
    }
    const step = wrapped(Math.round((turn - tilt) / 45), 8);
    put(step, BITS.step);
    if (index === PARALLELOGRAM) put(flip);
    const pose = { x: 0, y: 0, turn: tilt + 45 * step, flip };
    const join = joinOf(index);
    if (pegs.length) put(Boolean(join));
    if (join) {
      put(join[0], BITS.own);
      put(join[1], BITS.earlier);
      [pose.x, pose.y] = minus(pegs[join[1]], cornersOf(index, pose)[join[0]]);
    } else if (pegs.length) {
      const grains = [x, y].map((value) => Math.round(value / GRAIN));
      if (grains.some((n) => Math.abs(n) >= NO_SHIFT))
        throw new Error("Its parts are too far apart for a link.");
      for (const n of grains) put(n + NO_SHIFT, BITS.place);
      [pose.x, pose.y] = grains.map((n) => n * GRAIN);
    }
    pegs.push(...cornersOf(index, pose));
  }
  const name = [...(figure.name ?? "")].slice(0, LONGEST_NAME).join("");
  for (const byte of new TextEncoder().encode(name)) put(byte, 8);

  let code = "";
  for (let rest = (number << BigInt(BITS.checksum)) | (number % CHECKSUM); rest; rest /= 62n) {
    code = DIGITS[Number(rest % 62n)] + code;
  }
  return `share/${VERSION}/${code}`;
}

/** The figure in a fragment. Throws a plain message if there is none. @param {string} fragment @returns {Figure} */
export function figureIn(fragment) {
  // The end of a sentence is often copied along with a link.
  const [, version, code] = /^share\/(\d+)\/(.*?)[.,;!)/]*$/.exec(fragment.slice(0, LONGEST_CODE)) ?? [];
  if (Number(version) > VERSION)
    throw new Error("This link was made by a newer Tansmith than this site runs.");
  if (Number(version) !== VERSION || !/^[0-9A-Za-z]+$/.test(code)) throw new Error(DAMAGED);
  let number = [...code].reduce((sum, digit) => sum * 62n + BigInt(DIGITS.indexOf(digit)), 0n);
  const take = (bits = 1) => {
    const value = Number(BigInt.asUintN(bits, number));
    number >>= BigInt(bits);
    return value;
  };
  if (take(BITS.checksum) !== Number(number % CHECKSUM)) throw new Error(DAMAGED);
  try {
    const pieces = piecesFrom(take);
    const bytes = [];
    while (number) bytes.push(take(8));
    return checked(figureOf(inCorner(pieces), new TextDecoder().decode(Uint8Array.from(bytes))));
  } catch {
    throw new Error(DAMAGED);
  }
}

/** The same pieces, with the corner of their box at the origin, as a pack has them. @param {Piece[]} pieces */
export function inCorner(pieces) {
  const { left, top } = boxOf(pieces.flatMap((piece, i) => cornersOf(i, piece)));
  return pieces.map((piece) => ({ ...piece, x: piece.x - left, y: piece.y - top }));
}

/** @param {(bits?: number) => number} take */
function piecesFrom(take) {
  /** @type {Piece[]} */
  const pieces = [];
  /** @type {Point[]} */
  const pegs = [];
  let tilt = 0;
  for (const _ of SHAPES) {
    const index = take(BITS.index);
    if (take()) tilt = take(BITS.tilt) * TILT_GRAIN;
    const turn = tilt + 45 * take(BITS.step);
    /** @type {Piece} */
    const piece = { x: 0, y: 0, turn, flip: index === PARALLELOGRAM && Boolean(take()), at: "set" };
    if (pegs.length && take()) {
      const own = cornersOf(index, piece)[take(BITS.own)];
      [piece.x, piece.y] = minus(pegs[take(BITS.earlier)], own);
    } else if (pegs.length) {
      [piece.x, piece.y] = [take(BITS.place), take(BITS.place)].map((n) => (n - NO_SHIFT) * GRAIN);
    }
    pegs.push(...cornersOf(index, piece));
    pieces[index] = piece;
  }
  return pieces;
}

/** @type {(value: number, period: number) => number} */
const wrapped = (value, period) => ((value % period) + period) % period;
