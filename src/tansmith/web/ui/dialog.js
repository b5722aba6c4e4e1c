import { _ } from "../language.js";
import { button, h } from "./dom.js";
import { placeNotices } from "./notices.js";

let opened = 0;

/** Opens a sheet over the page, in place of any with that title. The window hears "dialog" when one opens or closes.
 * @param {string} title @param {...Node} content */
export function openDialog(title, ...content) {
  for (const old of document.querySelectorAll("dialog")) if (old.dataset.title === title) old.close();
  const heading = h("h2", { id: `dialog-${++opened}` }, title);
  const close = button(_("Close"), "close", () => dialog.close(), { class: "round" });
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: "sheet", "aria-labelledby": heading.id, "data-title": title },
    h("div", { class: "dialog-head" }, heading, close),
    h("div", { class: "dialog-body", tabindex: 0, role: "group", "aria-labelledby": heading.id }, ...content),
  );
  // A drag between the sheet and the backdrop, as in selecting text, also ends in a click on the backdrop.
  let outside = false;
  dialog.addEventListener("pointerdown", ({ target }) => (outside = target === dialog));
  dialog.addEventListener("pointerup", ({ target }) => (outside &&= target === dialog));
  dialog.addEventListener("click", ({ target }) => outside && target === dialog && dialog.close());
  dialog.addEventListener("close", () => {
    dialog.remove();
    changed();
  });
  document.body.append(dialog);
  dialog.showModal();
  changed();
  return dialog;
}

function changed() {
  placeNotices();
  dispatchEvent(new Event("dialog"));
}
