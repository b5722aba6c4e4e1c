// What pieces and small numbers are called. A piece's phrase is made in English and translated whole, since
// its article and endings depend on its noun.

import { languageCode, lookup, named, pgettext, sourceOf } from "../language.js";

/** @import { PieceSet } from "./sets.js" */

const COUNTS = "no one two three four five six seven eight nine ten eleven twelve thirteen fourteen".split(
  " ",
);
const ORDINALS = ["first", "second", "third", "fourth"];

const inEnglish = () => languageCode() === "en";

/** @type {(count: number) => string} */
export const counted = (count) =>
  (inEnglish() ? COUNTS[count] : lookup("count", COUNTS[count])) ?? String(count);
/** @type {(words: string) => string} */
export const capital = (words) => words.replace(/^./u, (letter) => letter.toUpperCase());

/** Second large triangle, square, piece F: the same in every language, for programs. @type {(set: PieceSet, index: number) => string} */
export function englishName(set, index) {
  const { noun, number, namesakes } = rankOf(set, index);
  if (namesakes === 1) return noun;
  return namesakes > ORDINALS.length || isMark(noun)
    ? `${noun} number ${number}`
    : `${ORDINALS[number - 1]} ${noun}`;
}

/** @type {(set: PieceSet, index: number) => string} */
export const nameOf = (set, index) => (inEnglish() ? englishName(set, index) : numbered(set, index, ""));

/** The second large triangle, the square, piece F. @type {(set: PieceSet, index: number) => string} */
export function theOf(set, index) {
  if (!inEnglish()) return numbered(set, index, "the ");
  const name = englishName(set, index);
  return isMark(name) ? name : `the ${name}`;
}

/** Any piece of one shape: a large triangle, the square, piece F. @type {(set: PieceSet, index: number) => string} */
export function someOf(set, index) {
  const { noun, namesakes } = rankOf(set, index);
  if (isMark(noun) || namesakes === 1) return theOf(set, index);
  return pieceWords(`${/^[aeiou]/i.test(noun) ? "an" : "a"} ${noun}`);
}

/** A pack's reason, which is stored in English, in the current language. One that is not known stays as it is.
 * @param {string} reason */
export function retold(reason) {
  const source = sourceOf("reason", reason);
  if (!source) return reason;
  const { piece = "", count = "", where = "" } = source.blanks;
  const told = pgettext("reason", source.message, {
    ...source.blanks,
    piece: pieceWords(piece.replace(/^./, (letter) => letter.toLowerCase())),
    count: named("count", count.toLowerCase()),
    where: named("place", where),
  });
  return capital(told);
}

/** An English phrase, such as "a large triangle", in the current language. A user's own name stays. @param {string} phrase */
function pieceWords(phrase) {
  if (inEnglish()) return phrase;
  const noun = phrase.replace(/^(the|an?) /, "");
  const known = lookup("piece", phrase) ?? lookup("piece", `the ${noun}`);
  return known ?? pgettext("piece", "piece {name}", { name: noun.replace(/^piece /, "") });
}

/** A number need not agree with its noun, as "second" would. @type {(set: PieceSet, index: number, article: string) => string} */
function numbered(set, index, article) {
  const { noun, number, namesakes } = rankOf(set, index);
  const piece = pieceWords(article + noun);
  return namesakes === 1 ? piece : pgettext("piece", "{piece} number {number}", { piece, number });
}

/** @param {PieceSet} set @param {number} index */
function rankOf({ shapes }, index) {
  const { noun } = shapes[index];
  const namesakes = [...shapes.keys()].filter((i) => shapes[i].noun === noun);
  return { noun, number: namesakes.indexOf(index) + 1, namesakes: namesakes.length };
}

/** @type {(name: string) => boolean} */
const isMark = (name) => /^piece | number \d+$/.test(name);
