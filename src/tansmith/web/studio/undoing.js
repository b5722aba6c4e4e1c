// The studio's one history of undo: its bar, its keys and its list.

import { announce, follow, store } from "../device.js";
import { _ } from "../language.js";
import { History, STEPS } from "../saving/history.js";
import { askToKeep } from "../screens/lasting.js";
import { openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { action, formDialog, iconAction } from "./widgets.js";

/** @import { Step } from "../saving/history.js" */

export const steps = new History(store);

/** Every change to someone's work goes through here, so that it can be undone.
 * @param {string} label What was done, as a sentence. @param {() => void} work @param {Pick<Step, "slight" | "run">} [kind] */
export function change(label, work, kind) {
  steps.record(label, work, kind);
  announce();
  if (!kind?.slight) askToKeep();
}

/** @param {"undo" | "redo"} way @returns {{step: Step, words: string} | undefined} */
export function travel(way) {
  const step = steps.go(way);
  if (!step) return;
  announce();
  return {
    step,
    words:
      way === "undo"
        ? _("Undone: {label}", { label: step.label })
        : _("Redone: {label}", { label: step.label }),
  };
}

/** Says what was done last, and undoes it. It shows once there is a history. @param {AbortSignal} signal */
export function undoBar(signal) {
  const said = h("p", { role: "status" });
  /** @param {"undo" | "redo"} way */
  const go = (way) => {
    const words = travel(way)?.words;
    if (words) said.textContent = words;
  };
  const undo = button(_("Undo"), "undo", () => go("undo"), { id: "undo", "aria-keyshortcuts": "Control+Z" });
  const redo = iconAction(_("Redo"), "redo", () => go("redo"));
  const bar = h("section", { class: "undo", "aria-label": _("Changes") }, said, undo, redo, historyButton());
  /** @param {KeyboardEvent} event */
  const pressed = (event) => {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
    // A box of text has its own undo.
    if (document.querySelector("dialog[open], input:is([type=text], [type=search]):focus")) return;
    event.preventDefault();
    go(key === "y" || event.shiftKey ? "redo" : "undo");
  };
  addEventListener("keydown", pressed, { signal });
  follow([STEPS], draw, signal);
  draw();
  return bar;

  function draw() {
    const next = steps.next();
    bar.hidden = !store.keys(STEPS).length;
    // Not `disabled`, which would drop the focus at the last step.
    undo.setAttribute("aria-disabled", String(!next.undo));
    redo.setAttribute("aria-disabled", String(!next.redo));
    const words = next.redo ? _("Undone: {label}", { label: next.redo.label }) : (next.undo?.label ?? "");
    if (said.textContent !== words) said.textContent = words;
  }
}

export const historyButton = () => iconAction(_("History"), "history", historyDialog);

function historyDialog() {
  const listed = steps.steps().filter((step) => !step.slight);
  /** @param {Step} step */
  const line = (step) => {
    const [done, { label }] = [step.state === "done", step];
    const revisit = () => {
      steps.revisit(step, done ? _("Took back: {label}", { label }) : _("Brought back: {label}", { label }));
      announce();
      dialog.close();
    };
    const way = done ? action(_("Take back"), "undo", revisit) : action(_("Bring back"), "redo", revisit);
    way.setAttribute(
      "aria-label",
      done ? _("Take back: {label}", { label }) : _("Bring back: {label}", { label }),
    );
    return h("li", { class: step.state }, h("span", {}, label), way);
  };
  const dialog = openDialog(
    _("History"),
    ...(listed.length
      ? [
          h(
            "p",
            { class: "aside" },
            _("The newest comes first. Taking one back leaves the others, and can be undone too."),
          ),
          h("ol", { class: "steps" }, ...listed.reverse().map(line)),
          h("div", { class: "row" }, action(_("Clear the history"), "bin", forgetDialog)),
        ]
      : [h("p", {}, _("What you add, change or remove in the studio will be listed here."))]),
  );

  function forgetDialog() {
    const warning = _("This frees storage, but what you have removed or replaced will be gone for good.");
    formDialog(_("Clear the history?"), [h("p", {}, warning)], _("Clear it for good"), async () => {
      steps.forget();
      announce();
      dialog.close();
    });
  }
}
