// Finding figures of the library by what a player types.

/** @typedef {{id: string, name: string, also: string[], tags: string[]}} Words */

/** @type {(text: string) => string[]} */
const wordsIn = (text) =>
  text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** Whether what was typed is the word or its plural. A letter has none. @type {(typed: string, word: string) => boolean} */
const is = (typed, word) =>
  typed === word || (word.length > 1 && [`${word}s`, `${word}es`, `${word.slice(0, -1)}ies`].includes(typed));

/** A Chinese word may start anywhere. @param {string} typed */
const isUnspaced = (typed) => /\p{Script=Han}/u.test(typed);

/** The figures that have every word typed, or its start, in a name or a tag. Exact names come first.
 * @param {Words[]} figures @param {string} text */
export function search(figures, text) {
  const typed = wordsIn(text);
  /** @param {string[]} names */
  const holds = (...names) => {
    const words = names.flatMap(wordsIn);
    return typed.every((one) =>
      words.some((word) => word.startsWith(one) || is(one, word) || (isUnspaced(one) && word.includes(one))),
    );
  };
  /** @param {Words} figure */
  const rank = ({ name, also, tags }) =>
    [
      is(typed.join(" "), wordsIn(name).join(" ")),
      holds(name),
      holds(name, ...also),
      holds(name, ...also, ...tags),
    ].indexOf(true);
  return typed.length ? figures.filter((one) => rank(one) >= 0).sort((a, b) => rank(a) - rank(b)) : [];
}
