// The tangram's story. The book prints the same words.

import { story } from "../catalogue.js";
import { named } from "../language.js";
import { h, svg } from "../ui/dom.js";
import { BOXED, picture } from "../ui/pictures.js";
import { pageBar } from "./shared.js";

/** For each step, on a square of side 4: the paper in hand, and the cut. */
const CUTS = [
  ["M0 0H4V4H0Z", "M0 4 4 0"],
  ["M0 0H4L0 4Z", "M0 0 2 2"],
  ["M4 0V4H0Z", "M2 4 4 2"],
  ["M4 0V2L2 4H0Z", "M2 2 3 3"],
  ["M4 0V2L3 3 2 2Z", "M3 1 4 2"],
  ["M2 2 3 3 2 4H0Z", "M2 2V4"],
];

/** @returns {Promise<(root: HTMLElement) => undefined>} */
export async function storyScreen() {
  const english = await story();
  const told = (/** @type {string} */ text) => named("story", text);
  const title = told(english.title);
  const parts = english.sections.map(({ heading, text, steps }) =>
    h(
      "section",
      {},
      h("h2", {}, told(heading)),
      h("p", {}, ...marked(told(text))),
      steps && h("ol", { class: "tips" }, ...steps.map(told).map(step)),
    ),
  );
  const sheet = h("article", { class: "sheet story" }, picture([], BOXED), ...parts);
  return (root) => {
    document.title = `${title} · Tansmith`;
    root.append(h("div", { class: "page" }, pageBar(title), sheet));
  };
}

/** So that Chinese is drawn and spoken as Chinese. @param {string} text */
const marked = (text) =>
  text.split(/(\p{Script=Han}+)/u).map((part, i) => (i % 2 ? h("span", { lang: "zh" }, part) : part));

/** @param {string} text @param {number} place */
function step(text, place) {
  const [paper, cut] = CUTS[place];
  const drawing = svg(
    "svg",
    { class: "picture cutting", viewBox: "0 0 4 4", "aria-hidden": "true" },
    svg("path", { class: "whole", d: CUTS[0][0] }),
    svg("path", { class: "paper", d: paper }),
    svg("path", { class: "cut", d: cut }),
  );
  return h("li", {}, drawing, h("p", {}, text));
}
