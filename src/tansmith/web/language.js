// What the game says, in the current language. It shares its catalogues, and these names, with the Python.

/** @typedef {{language: string, forms: string, messages: Record<string, string | string[]>}} Catalogue `forms` has the plural form of each number under 200. */
/** @typedef {Record<string, string | number>} Blanks */

/** @type {Catalogue} */
export const ENGLISH = { language: "en", forms: "10".padEnd(200, "1"), messages: {} };
let current = ENGLISH;

/** @type {(value?: unknown) => void} */
let begin;
/** For words that are ready before the language is. */
export const spoken = new Promise((resolve) => (begin = resolve));

/** With no catalogue, it settles on the one in use. */
export function speak(catalogue = current) {
  current = catalogue;
  begin();
}

/** The code of the catalogue in use. */
export const languageCode = () => current.language;

/** As `lang` and `Intl` take it. */
export const language = () => (current === ENGLISH ? "en-GB" : current.language.replace("_", "-"));

/** The first of the reader's languages that the site has. @param {readonly string[]} wanted @param {string[]} codes */
export function nearest(wanted, codes) {
  const tries = wanted.flatMap((tag) => [tag.replace("-", "_"), tag.split("-")[0].toLowerCase()]);
  return tries.find((code) => codes.includes(code)) ?? "en";
}

/** @param {string} message @param {Blanks} blanks */
export const _ = (message, blanks = {}) => filled(found(message) ?? message, blanks);

/** Marks a message that `_` is given later. @param {string} message */
export const N_ = (message) => message;

/** @param {string} context @param {string} message @param {Blanks} blanks */
export const pgettext = (context, message, blanks = {}) =>
  filled(lookup(context, message) ?? message, blanks);

/** The blank {n} is filled with the number. @param {string} one @param {string} many @param {number} n @param {Blanks} blanks */
export function ngettext(one, many, n, blanks = {}) {
  const form = Number(current.forms[n < 200 ? n : 100 + (n % 100)]);
  return filled(found(one, form) ?? (n === 1 ? one : many), { n: number(n), ...blanks });
}

/** The translation of a message that is no literal, if it has one. @param {string} context @param {string} message */
export const lookup = (context, message) => found(`${context}\x04${message}`);

/** The name of a built-in "figure", "tag" or "pack". One that ends in a number is translated through the rest.
 * @param {string} kind @param {string} name */
export function named(kind, name) {
  const stem = name.replace(/ \d+$/, "");
  return lookup(kind, name) ?? (lookup(kind, stem) ?? stem) + name.slice(stem.length);
}

/** Which message of a context an English sentence was made from, and what filled its blanks.
 * @param {string} context @param {string} text */
export function sourceOf(context, text) {
  for (const key of Object.keys(current.messages).filter((key) => key.startsWith(`${context}\x04`))) {
    const message = key.slice(context.length + 1);
    const parts = message.split(/\{(\w+)\}/);
    const pattern = parts.map((part, i) => (i % 2 ? "(.+?)" : part.replace(/[^\w ]/g, "\\$&")));
    const match = new RegExp(`^${pattern.join("")}$`).exec(text);
    if (match)
      return {
        message,
        blanks: Object.fromEntries(match.slice(1).map((value, i) => [parts[2 * i + 1], value])),
      };
  }
}

/** A Chinese full stop has its own room. @param {...(string | false | 0 | undefined)} sentences */
export const together = (...sentences) => sentences.filter(Boolean).join(" ").replaceAll("。 ", "。");

/** @param {number} value */
export const number = (value) => value.toLocaleString(language());

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat(language()).format(items);

/** @param {string} key @returns {string | undefined} */
function found(key, form = 0) {
  return Object.hasOwn(current.messages, key) ? [current.messages[key]].flat()[form] : undefined;
}

/** @param {string} text @param {Blanks} blanks */
function filled(text, blanks) {
  return text.replace(/\{(\w+)\}/g, (blank, name) => String(blanks[name] ?? blank));
}
