import { button, h } from "./dom.js";

/** Shows a line until it is dismissed, or for a while. @param {string} text @param {number} [seconds] */
export function notify(text, seconds) {
  const shelf = document.getElementById("notices");
  const notice = h("div", { class: "notice" }, h("p", {}, text));
  notice.append(button("Dismiss", "close", () => notice.remove(), { class: "round" }));
  for (const old of [...(shelf?.children ?? [])]) if (old.firstChild?.textContent === text) old.remove();
  shelf?.append(notice);
  if (seconds) setTimeout(() => notice.remove(), 1000 * seconds);
}
