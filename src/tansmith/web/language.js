// What the game says, in the current language. It shares its catalogues, and these names, with the Python.

/** @typedef {{language: string, forms: string, messages: Record<string, string | string[]>}} Catalogue `forms` has the plural form of each number under 200. */
/** @typedef {Record<string, string | number>} Blanks */

/** @type {Catalogue} */
export const ENGLISH = { language: "en", forms: "10".padEnd(200, "1"), messages: {} };
let current = ENGLISH;

/** @param {Catalogue} catalogue */
export function speak(catalogue) {
  current = catalogue;
}

/** As `lang` and `Intl` take it. */
export const language = () => (current === ENGLISH ? "en-GB" : current.language.replace("_", "-"));

/** The first of the reader's languages that the site has. @param {readonly string[]} wanted @param {string[]} codes */
export function nearest(wanted, codes) {
  const tries = wanted.flatMap((tag) => [tag.replace("-", "_"), tag.split("-")[0].toLowerCase()]);
  return tries.find((code) => codes.includes(code)) ?? "en";
}

/** @param {string} code @returns {Promise<Catalogue>} */
export const catalogueOf = async (code) =>
  code === "en" ? ENGLISH : (await fetch(new URL(`words/${code}.json`, import.meta.url))).json();

/** @param {string} message @param {Blanks} blanks */
export const _ = (message, blanks = {}) => filled(found(message) ?? message, blanks);

/** @param {string} context @param {string} message @param {Blanks} blanks */
export const pgettext = (context, message, blanks = {}) => filled(named(context, message), blanks);

/** The blank {n} is filled with the number. @param {string} one @param {string} many @param {number} n @param {Blanks} blanks */
export function ngettext(one, many, n, blanks = {}) {
  const form = Number(current.forms[n < 200 ? n : 100 + (n % 100)]);
  return filled(found(one, form) ?? (n === 1 ? one : many), { n: number(n), ...blanks });
}

/** The name of a built-in "figure", "tag" or "pack". @param {string} kind @param {string} name */
export const named = (kind, name) => found(`${kind}\x04${name}`) ?? name;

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
