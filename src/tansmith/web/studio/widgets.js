// Small parts that the studio's rooms have in common.

import { _, ngettext } from "../language.js";
import { outlineOf } from "../rules/outline.js";
import { setRings } from "../rules/pieces.js";
import { posesOf } from "../rules/puzzle.js";
import { setOf } from "../rules/sets.js";
import { openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { levelWord, pips } from "../ui/level.js";
import { notify } from "../ui/notices.js";
import { BOXED, picture } from "../ui/pictures.js";
import { LONGEST_NAME } from "./pack-file.js";

/** @import { Icon } from "../ui/icons.js" */
/** @import { Figure } from "../rules/puzzle.js" */

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** A button, which gives a notice if its work fails.
 * @param {string} label @param {Icon} symbol @param {() => unknown} work @param {string} [kind] */
export function action(label, symbol, work, kind = "") {
  const onclick = () => (async () => work())().catch((error) => notify(messageOf(error)));
  return button(label, symbol, onclick, { class: `button ${kind}` });
}

/** @param {string} label @param {Icon} symbol @param {() => unknown} onclick */
export const iconAction = (label, symbol, onclick) =>
  button(label, symbol, onclick, { class: "round", title: label });

/** @param {string} text */
export const problem = (text) => h("p", { class: "problem", role: "alert" }, text);

/** @param {string} text */
export const busy = (text) => h("p", { class: "busy", role: "status" }, picture([], BOXED), text);

/** @param {string} label @param {HTMLElement} control @param {string} [help] */
export const field = (label, control, help) =>
  h("label", { class: "field" }, h("span", {}, label), control, help && h("small", {}, help));

/** Saved at each letter, since a tab may close at any time. The letters of one visit to the box share a `run`.
 * @param {string} value @param {string} label @param {string} placeholder @param {(text: string, run: string) => void} save */
export function nameBox(value, label, placeholder, save) {
  let run = "";
  return h("input", {
    type: "text",
    class: "naming",
    value,
    placeholder,
    maxlength: LONGEST_NAME,
    "aria-label": label,
    onfocus: () => (run = String(Math.random())),
    oninput: ({ target }) => save(target.value.trim(), run),
  });
}

/** @param {boolean} checked @returns {HTMLInputElement} */
export const checkbox = (checked) => h("input", { type: "checkbox", checked });

/** @param {...HTMLElement} fields */
export const pair = (...fields) => h("div", { class: "pair" }, ...fields);

/** @param {string} label @param {HTMLInputElement} box */
export const tick = (label, box) => h("label", { class: "toggle" }, h("span", {}, label), box);

/** @param {Record<string, string>} choices Labels by value. @param {string} chosen */
export const select = (choices, chosen) =>
  h(
    "select",
    {},
    ...Object.entries(choices).map(([value, label]) =>
      h("option", { value, selected: value === chosen }, label),
    ),
  );

/** @param {string} label @param {Record<string, string>} choices @param {string} chosen @param {(value: string) => void} changed */
export function switcher(label, choices, chosen, changed) {
  const radios = Object.entries(choices).map(([value, text]) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name: label, checked: value === chosen, onchange: () => changed(value) }),
      text,
    ),
  );
  return h("div", { class: "choices", role: "radiogroup", "aria-label": label }, ...radios);
}

/** A dialog that closes when its work is done, and else says why not.
 * @param {string} title @param {Node[]} fields @param {string} label @param {() => Promise<unknown>} work */
export function formDialog(title, fields, label, work) {
  const [submit, news] = [h("button", { class: "button primary submit" }, label), h("div")];
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    submit.disabled = true;
    news.replaceChildren(busy(_("One moment…")));
    try {
      await work();
      dialog.close();
    } catch (error) {
      news.replaceChildren(problem(messageOf(error)));
      submit.disabled = false;
      submit.focus();
      news.scrollIntoView({ block: "center" }); // in a long form it may lie behind the button
    }
  }
  const dialog = openDialog(title, h("form", { class: "fields", onsubmit }, ...fields, news, submit));
}

/** @param {Figure} figure */
export function portrait(figure, inColour = false) {
  const [set, pieces] = [setOf(figure.set), posesOf(figure)];
  return picture(outlineOf(setRings(set, pieces)), inColour ? pieces : [], 4, set);
}

/** @param {Figure} figure */
export const gradeWords = ({ grade }) =>
  grade
    ? [levelWord(grade.level), ngettext("{n} answer", "{n} answers", grade.answers)]
        .filter(Boolean)
        .join(" · ")
    : _("Not graded");

/** @param {Figure} figure */
export function gradeLine({ grade }) {
  if (!grade) return h("div");
  const word = levelWord(grade.level);
  return h(
    "p",
    { class: "grade" },
    h("strong", {}, ngettext("{n} answer", "{n} answers", grade.answers)),
    " ",
    word && h("span", {}, pips(grade.level ?? 0), h("strong", {}, word)),
  );
}

export function noServer() {
  const [before, after] = _(
    "This needs Tansmith running on your own computer, where it is started with {command}.",
  ).split("{command}");
  return h("p", {}, before, h("code", {}, "tansmith play"), after);
}
