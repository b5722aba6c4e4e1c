// How hard a figure is, as a word and as dots. The grader gives the level, from 1.

import { _ } from "../language.js";
import { h } from "./dom.js";

export const levelWords = () => [_("Very easy"), _("Easy"), _("Medium"), _("Hard"), _("Very hard")];

/** Empty if there is no such level. @param {number} [level] */
export const levelWord = (level) => levelWords()[(level ?? 0) - 1] ?? "";

/** @param {number} level */
export const pips = (level) =>
  h("span", { class: "pips" }, ...levelWords().map((_unused, i) => h("i", { class: i < level && "full" })));
