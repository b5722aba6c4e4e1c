import { _ } from "../language.js";
import { button, h } from "./dom.js";

const shelf = document.getElementById("notices");

/** Shows a line until it is dismissed, or for a while. @param {string} text @param {number} [seconds] */
export function notify(text, seconds) {
  const notice = h("div", { class: "notice" }, h("p", {}, text));
  notice.append(button(_("Dismiss"), "close", () => notice.remove(), { class: "round" }));
  for (const old of [...(shelf?.children ?? [])]) if (old.firstChild?.textContent === text) old.remove();
  shelf?.append(notice);
  if (seconds) setTimeout(() => notice.remove(), 1000 * seconds);
}

/** An open dialog hides all else, from screen readers too, so the notices go into it. */
export function placeNotices() {
  const head = [...document.querySelectorAll("dialog[open] > .dialog-head")].at(-1);
  if (shelf && head) head.after(shelf);
  else if (shelf) document.body.append(shelf);
}
