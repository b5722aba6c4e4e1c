// What can be done with any figure, wherever it came from.

import { _ } from "../language.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { addDialog } from "./keeping.js";
import { fragmentOf } from "./link.js";
import { shareDialog } from "./sharing.js";
import { action, gradeLine, portrait } from "./widgets.js";

/** @import { Figure } from "../rules/puzzle.js" */
/** @typedef {{edit?: boolean, onName?: (name: string) => void, more?: HTMLElement[]}} Options */

/** @param {() => Figure} current @param {Options} [options] */
export function figureActions(current, { edit = true, onName, more = [] } = {}) {
  /** @type {(prefix: string) => () => void} */
  const go = (prefix) => () => location.assign(`#${prefix}${fragmentOf(current())}`);
  return h(
    "div",
    { class: "row deeds" },
    action(_("Add to a pack"), "plus", () => addDialog([current()], onName), "primary"),
    action(_("Play"), "play", go("")),
    action(_("Share"), "share", () => shareDialog(current(), onName)),
    ...(edit ? [action(_("Change"), "pencil", go("studio/design/"))] : []),
    ...more,
  );
}

/** @param {Figure} figure @param {Options} [options] */
export function figureDialog(figure, options) {
  const actions = figureActions(() => figure, options);
  const dialog = openDialog(
    figure.name || _("What could it be?"),
    h("div", { class: "portraits large" }, portrait(figure), portrait(figure, true)),
    gradeLine(figure),
    actions,
  );
  actions.addEventListener("click", () => dialog.close(), { capture: true });
}
