import { button, h } from "./dom.js";

/** Opens a sheet over the page. @param {string} title @param {...Node} content */
export function openDialog(title, ...content) {
  const heading = h("h2", { id: "dialog-title" }, title);
  const close = button("Close", "close", () => dialog.close(), { class: "round" });
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: "sheet", "aria-labelledby": heading.id, onclose: () => dialog.remove() },
    h("div", { class: "dialog-head" }, heading, close),
    h("div", { class: "dialog-body", tabindex: 0, role: "group", "aria-labelledby": heading.id }, ...content),
  );
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
