import { button, h } from "./dom.js";

/** Shows a line until it is dismissed. @param {string} text */
export function notify(text) {
  const shelf = document.getElementById("notices");
  const notice = h("div", { class: "notice" }, h("p", {}, text));
  notice.append(button("Dismiss", "close", () => notice.remove(), { class: "round" }));
  for (const old of [...(shelf?.children ?? [])]) if (old.firstChild?.textContent === text) old.remove();
  shelf?.append(notice);
}
