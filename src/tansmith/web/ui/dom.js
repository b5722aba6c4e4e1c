// Making elements. Strings always become text, never markup.

import { ICONS } from "./icons.js";

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/** @template {keyof HTMLElementTagNameMap} T @param {T} tag @param {Attributes} [attributes] @param {...Child} children */
export const h = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

/** @template {keyof SVGElementTagNameMap} T @param {T} tag @param {Attributes} [attributes] @param {...Child} children */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {keyof typeof ICONS} name */
export const icon = (name) =>
  svg(
    "svg",
    { class: `icon icon-${name}`, viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );

/** @param {string} label @param {keyof typeof ICONS | null} name @param {(event: MouseEvent) => unknown} onclick @param {Attributes} [attributes] */
export const button = (label, name, onclick, attributes = {}) =>
  h(
    "button",
    { type: "button", class: "button", onclick, ...attributes },
    name && icon(name),
    h("span", {}, label),
  );

/** A button that goes to another screen. @param {string} label @param {keyof typeof ICONS | null} name @param {string} href @param {Attributes} [attributes] */
export const goButton = (label, name, href, attributes = {}) =>
  button(label, name, () => location.assign(href), attributes);

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {Child[]} children @returns {E} */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value || value === 0 || value === "") element.setAttribute(name, String(value));
  }
  element.append(...children.flatMap((child) => child || []));
  return element;
}
