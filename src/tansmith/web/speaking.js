// Choosing the page's language. English needs no catalogue, and no other is fetched until it is chosen.

import { catalogue, wordsOf } from "./catalogue.js";
import { ENGLISH, language, nearest, speak } from "./language.js";

let turns = 0;

/** @param {string} choice A language's code. With any other, such as "auto", the browser's choice holds.
 * @returns {Promise<boolean>} false if it could not be loaded, and the language stays as it was */
export async function speakAs(choice) {
  const turn = ++turns;
  const wanted = [choice, ...navigator.languages].filter((tag) => tag && tag !== "auto");
  const words = await catalogueFor(wanted).catch(() => null);
  if (turn !== turns) return true;
  speak(words ?? undefined);
  document.documentElement.lang = language();
  return words !== null;
}

/** @param {string[]} wanted */
async function catalogueFor(wanted) {
  if (/^en\b/i.test(wanted[0] ?? "en")) return ENGLISH;
  const code = nearest(wanted, Object.keys((await catalogue()).languages));
  return code === "en" ? ENGLISH : wordsOf(code);
}
