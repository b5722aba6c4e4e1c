// How hard a figure is, as a word and as dots. The grader gives the level, from 1.

import { h } from "./dom.js";

export const LEVELS = ["Very easy", "Easy", "Medium", "Hard", "Very hard"];

/** Empty if there is no such level. @param {number} [level] */
export const levelWord = (level) => LEVELS[(level ?? 0) - 1] ?? "";

/** @param {number} level */
export const pips = (level) =>
  h("span", { class: "pips" }, ...LEVELS.map((_, i) => h("i", { class: i < level && "full" })));
