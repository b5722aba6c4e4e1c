// Share links: `#share/VERSION/CODE`. CODE is one number in base 62 (no punctuation for a chat program to
// trim), whose bits from the lowest up are a checksum of the rest, the pieces, and the name in UTF-8.
// A piece is its index, its turn and its place. Most turns are whole steps of 45° from the last, and most
// pieces have a corner on an earlier corner, which takes a few bits and loses no accuracy.
// Version 1 is for the tangram. Version 2 has the set itself before the pieces, so it opens on any site.

import { _ } from "../language.js";
import { boxOf, distance, least, minus } from "../rules/geometry.js";
import { cornersOf, setRings } from "../rules/pieces.js";
import { figureOf, posesOf } from "../rules/puzzle.js";
import { setOf } from "../rules/sets.js";
import { checked, LONGEST_NAME } from "./pack-file.js";

/** @import { Point } from "../rules/geometry.js" */
/** @import { Piece } from "../rules/pieces.js" */
/** @import { Figure } from "../rules/puzzle.js" */
/** @import { PieceSet, SetData } from "../rules/sets.js" */
/** @typedef {(value: number | boolean, bits?: number) => void} Put */
/** @typedef {(bits?: number) => number} Take */

const NEWEST = 2;
const DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const CHECKSUM = 16777213n; // the largest prime of 24 bits
const BITS = {
  checksum: 24,
  tilt: 19,
  step: 3,
  place: 25,
  text: 9,
  pieces: 6,
  corners: 7,
  numbers: 13,
  width: 6,
};
const GRAIN = 2 ** -17; // of a unit
const TILT_GRAIN = 45 / 2 ** BITS.tilt;
const NO_SHIFT = 2 ** (BITS.place - 1);
const LONGEST_CODE = 40_000;
const damaged = () => _("This link is damaged, or only part of it was copied. Ask for it again.");

/** The fragment, without its "#". @param {Figure} figure */
export function fragmentOf(figure) {
  let [number, length, tilt] = [0n, 0n, 0];
  /** @type {Put} */
  const put = (value, bits = 1) => {
    number |= BigInt(value) << length;
    length += BigInt(bits);
  };
  const [set, given] = [setOf(figure.set), posesOf(figure)];
  const [{ shapes }, widths] = [set, widthsFor(set)];
  if (set.data) putSet(put, set.data);
  const poses = given.map((pose) => ({ ...pose, x: pose.x - given[0].x, y: pose.y - given[0].y }));
  /** Corners as the reader will have them, so that no error builds up. @type {Point[]} */
  const pegs = [];
  const left = new Set(poses.keys());
  /** @type {(index: number) => number[] | undefined} */
  const joinOf = (index) =>
    cornersOf(shapes[index], poses[index])
      .map((corner, own) => [own, pegs.findIndex((peg) => distance(peg, corner) < 2 * GRAIN)])
      .find(([, earlier]) => earlier >= 0);

  while (left.size) {
    const index = [...left].find(joinOf) ?? [...left][0];
    const { x, y, turn, flip } = poses[index];
    left.delete(index);
    put(index, widths.index);
    const tilted = Math.abs(least(turn - tilt, 45)) > TILT_GRAIN;
    put(tilted);
    if (tilted) {
      const grains = wrapped(Math.round(turn / TILT_GRAIN), 2 ** BITS.tilt);
      tilt = grains * TILT_GRAIN;
      put(grains, BITS.tilt);
    }
    const step = wrapped(Math.round((turn - tilt) / 45), 8);
    put(step, BITS.step);
    if (shapes[index].handed) put(flip);
    const pose = { x: 0, y: 0, turn: tilt + 45 * step, flip };
    const join = joinOf(index);
    if (pegs.length) put(Boolean(join));
    if (join) {
      put(join[0], widths.own);
      put(join[1], widths.earlier);
      [pose.x, pose.y] = minus(pegs[join[1]], cornersOf(shapes[index], pose)[join[0]]);
    } else if (pegs.length) {
      const grains = [x, y].map((value) => Math.round(value / GRAIN));
      if (grains.some((n) => Math.abs(n) >= NO_SHIFT))
        throw new Error(_("Its parts are too far apart for a link."));
      for (const n of grains) put(n + NO_SHIFT, BITS.place);
      [pose.x, pose.y] = grains.map((n) => n * GRAIN);
    }
    pegs.push(...cornersOf(shapes[index], pose));
  }
  for (const byte of bytesOf(figure.name ?? "")) put(byte, 8);

  let code = "";
  for (let rest = (number << BigInt(BITS.checksum)) | (number % CHECKSUM); rest; rest /= 62n) {
    code = DIGITS[Number(rest % 62n)] + code;
  }
  return `share/${set.data ? 2 : 1}/${code}`;
}

/** The figure in a fragment. Throws a plain message if there is none. @param {string} fragment @returns {Figure} */
export function figureIn(fragment) {
  // The end of a sentence is often copied along with a link.
  const [, version, code] = /^share\/(\d+)\/(.*?)[.,;!)/]*$/.exec(fragment.slice(0, LONGEST_CODE)) ?? [];
  if (Number(version) > NEWEST)
    throw new Error(_("This link was made by a newer Tansmith than this site runs."));
  if (!Number(version) || !/^[0-9A-Za-z]+$/.test(code)) throw new Error(damaged());
  let number = [...code].reduce((sum, digit) => sum * 62n + BigInt(DIGITS.indexOf(digit)), 0n);
  const take = (bits = 1) => {
    const value = Number(BigInt.asUintN(bits, number));
    number >>= BigInt(bits);
    return value;
  };
  if (take(BITS.checksum) !== Number(number % CHECKSUM)) throw new Error(damaged());
  try {
    const set = setOf(Number(version) === 2 ? takeSet(take) : undefined);
    const pieces = piecesFrom(take, set);
    const bytes = [];
    while (number) bytes.push(take(8));
    return checked(figureOf(inCorner(set, pieces), textOf(bytes), set));
  } catch {
    throw new Error(damaged());
  }
}

/** The same pieces, with the corner of their box at the origin, as a pack has them. @param {PieceSet} set @param {Piece[]} pieces */
export function inCorner(set, pieces) {
  const { left, top } = boxOf(setRings(set, pieces).flat());
  return pieces.map((piece) => ({ ...piece, x: piece.x - left, y: piece.y - top }));
}

/** @param {Take} take @param {PieceSet} set */
function piecesFrom(take, set) {
  const [{ shapes }, widths] = [set, widthsFor(set)];
  /** @type {Piece[]} */
  const pieces = [];
  /** @type {Point[]} */
  const pegs = [];
  let tilt = 0;
  for (const _ of shapes) {
    const index = take(widths.index);
    if (take()) tilt = take(BITS.tilt) * TILT_GRAIN;
    const turn = tilt + 45 * take(BITS.step);
    /** @type {Piece} */
    const piece = { x: 0, y: 0, turn, flip: shapes[index].handed && Boolean(take()), at: "set" };
    if (pegs.length && take()) {
      const own = cornersOf(shapes[index], piece)[take(widths.own)];
      [piece.x, piece.y] = minus(pegs[take(widths.earlier)], own);
    } else if (pegs.length) {
      [piece.x, piece.y] = [take(BITS.place), take(BITS.place)].map((n) => (n - NO_SHIFT) * GRAIN);
    }
    pegs.push(...cornersOf(shapes[index], piece));
    pieces[index] = piece;
  }
  return pieces;
}

/** Its name, each different number once in millionths, and then the pieces, of which a repeat is only a pointer.
 * @type {(put: Put, data: SetData) => void} */
function putSet(put, { name, pieces }) {
  const putText = (/** @type {string} */ text) => {
    put(bytesOf(text).length, BITS.text);
    for (const byte of bytesOf(text)) put(byte, 8);
  };
  const numbers = [...new Set(pieces.flatMap(({ corners }) => corners.flat()))];
  const sizes = numbers.map((n) => Math.round(Math.abs(n) * 1e6));
  const width = bitsFor(Math.max(...sizes) + 1);
  putText(name);
  put(numbers.length, BITS.numbers);
  put(width, BITS.width);
  numbers.forEach((n, i) => {
    put(n < 0);
    put(sizes[i], width);
  });
  put(pieces.length, BITS.pieces);
  const texts = pieces.map((piece) => JSON.stringify(piece));
  pieces.forEach(({ name, corners }, i) => {
    const first = texts.indexOf(texts[i]);
    put(first, bitsFor(i + 1));
    if (first < i) return;
    putText(name);
    put(corners.length, BITS.corners);
    for (const n of corners.flat()) put(numbers.indexOf(n), bitsFor(numbers.length));
  });
}

/** @type {(take: Take) => SetData} */
function takeSet(take) {
  const takeText = () => textOf(Array.from({ length: take(BITS.text) }, () => take(8)));
  const [name, length, width] = [takeText(), take(BITS.numbers), take(BITS.width)];
  const numbers = Array.from({ length }, () => ((take() ? -1 : 1) * take(width)) / 1e6);
  /** @type {() => Point} */
  const corner = () => [numbers[take(bitsFor(length))], numbers[take(bitsFor(length))]];
  /** @type {SetData["pieces"]} */
  const pieces = [];
  for (let left = take(BITS.pieces); left; left--) {
    const earlier = pieces[take(bitsFor(pieces.length + 1))];
    pieces.push(earlier ?? { name: takeText(), corners: Array.from({ length: take(BITS.corners) }, corner) });
  }
  return { name, pieces };
}

/** The bits that name a piece, one of its corners, and any corner of the set. @param {PieceSet} set */
function widthsFor({ shapes }) {
  const counts = shapes.map(({ corners }) => corners.length);
  const all = counts.reduce((a, b) => a + b);
  return { index: bitsFor(shapes.length), own: bitsFor(Math.max(...counts)), earlier: bitsFor(all) };
}

/** @type {(choices: number) => number} */
const bitsFor = (choices) => (choices > 1 ? (choices - 1).toString(2).length : 0);
/** @type {(text: string) => Uint8Array} */
const bytesOf = (text) => new TextEncoder().encode([...text].slice(0, LONGEST_NAME).join(""));
/** @type {(bytes: number[]) => string} */
const textOf = (bytes) => new TextDecoder().decode(Uint8Array.from(bytes));
/** @type {(value: number, period: number) => number} */
const wrapped = (value, period) => ((value % period) + period) % period;
