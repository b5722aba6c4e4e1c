// What the screens have in common.

import { loaded } from "../catalogue.js";
import { _, language } from "../language.js";
import { button, goButton, h } from "../ui/dom.js";
import { notify } from "../ui/notices.js";

/** @param {number} day @param {Intl.DateTimeFormatOptions} parts */
export const dateWords = (day, parts) =>
  new Date(day * 86_400_000).toLocaleDateString(language(), { ...parts, timeZone: "UTC" });

/** @param {number} day */
export const longDate = (day) => dateWords(day, { weekday: "long", day: "numeric", month: "long" });

/** Opens the dialog of a module that is still loading.
 * @template {unknown[]} A @param {Promise<{open: (...given: A) => void}>} loading @param {A} given */
export const openLater = (loading, ...given) =>
  loaded(loading).then(
    ({ open }) => document.querySelector("dialog[open]") || open(...given),
    (error) => notify(error.message),
  );

/** The buttons at the right of every bar. */
export const menu = () => [
  button(_("How to play"), "help", () => openLater(import("./how-to-play.js")), {
    class: "button slim",
    title: _("How to play"),
  }),
  button(_("Settings"), "settings", () => openLater(import("./settings.js")), {
    class: "button slim",
    title: _("Settings"),
  }),
];

/** The bar of a page that is reached from the chooser. @param {string} title */
export const pageBar = (title) =>
  h(
    "header",
    { class: "bar" },
    goButton(_("Figures"), "figures", "#figures", { class: "button slim", title: _("Figures") }),
    h("h1", {}, title),
    h("div", { class: "row" }, ...menu()),
  );

/** Draws links again, and gives the focus back to the one that had it. @param {Element} within @param {() => void} draw */
export function keepingFocus(within, draw) {
  const focused = document.activeElement?.getAttribute("href");
  draw();
  [...within.querySelectorAll("a")]
    .find((link) => link.getAttribute("href") === focused)
    ?.focus({ preventScroll: true });
}
