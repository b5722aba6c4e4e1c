// What pieces and small numbers are called.

/** @import { PieceSet } from "./sets.js" */

const COUNTS = "no one two three four five six seven eight nine ten eleven twelve thirteen fourteen".split(
  " ",
);

/** @type {(count: number) => string} */
export const counted = (count) => COUNTS[count] ?? String(count);
/** @type {(words: string) => string} */
export const capital = (words) => words.replace(/^./u, (letter) => letter.toUpperCase());
/** @type {(items: string[]) => string} */
export const listOf = (items) => new Intl.ListFormat("en-GB").format(items);

/** Second large triangle, square, piece F. @type {(set: PieceSet, index: number) => string} */
export function nameOf({ shapes }, index) {
  const { noun } = shapes[index];
  const namesakes = [...shapes.keys()].filter((i) => shapes[i].noun === noun);
  const number = namesakes.indexOf(index) + 1;
  if (namesakes.length === 1) return noun;
  if (namesakes.length > 4 || isMark(noun)) return `${noun} number ${number}`;
  return [`first ${noun}`, `second ${noun}`, `third ${noun}`, `fourth ${noun}`][number - 1];
}

/** The second large triangle, the square, piece F. @type {(set: PieceSet, index: number) => string} */
export function theOf(set, index) {
  const name = nameOf(set, index);
  return isMark(name) ? name : `the ${name}`;
}

/** Any piece of one shape: a large triangle, the square, piece F. @type {(set: PieceSet, index: number) => string} */
export function someOf(set, index) {
  const { noun } = set.shapes[index];
  if (isMark(noun) || nameOf(set, index) === noun) return theOf(set, index);
  return /^[aeiou]/i.test(noun) ? `an ${noun}` : `a ${noun}`;
}

/** @type {(name: string) => boolean} */
const isMark = (name) => /^piece | number \d+$/.test(name);
