// Keeping one's work: a file of it, lasting storage, and installing the game. Settings shows this too.

import { announce, store } from "../device.js";
import { dateOf, today } from "../rules/calendar.js";
import { canUndoImport, exported, importFile, undoImport } from "../saving/backup.js";
import { openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { download } from "../ui/files.js";
import { askToKeep, installing, isLasting, makeLasting, restAdvice } from "./lasting.js";

export const open = () => void openDialog("Keep your work", ...keepingParts());

export const keepingParts = () => [...fileParts(), h("h3", {}, "On this device"), ...deviceParts()];

function fileParts() {
  const outcome = h("div", { class: "outcome", role: "status" });
  const file = h("input", {
    type: "file",
    accept: ".json,application/json",
    hidden: true,
    "aria-label": "Progress file",
    onchange: take,
  });
  const bring = button("Import progress", "open", () => file.click());
  const undo = button("Undo the import", "undo", takeBack, { hidden: !canUndoImport(store) });
  return [
    h(
      "p",
      {},
      "The surest way to keep it is a file, which holds your progress, settings and studio. Importing one adds to what is here.",
    ),
    h("div", { class: "row" }, button("Export progress", "save", exportFile), bring, undo, file),
    outcome,
  ];

  async function take() {
    const chosen = file.files?.[0];
    if (!chosen) return;
    try {
      const brought = await importFile(store, chosen);
      askToKeep();
      say(...reportOf(brought));
    } catch (error) {
      say(/** @type {Error} */ (error).message, "Nothing was changed.");
    }
    file.value = "";
  }

  function takeBack() {
    bring.focus();
    say(
      undoImport(store)
        ? "The import is undone."
        : "The import is undone, but for what you have changed since.",
    );
  }

  /** @param {...string} lines */
  function say(...lines) {
    announce();
    undo.hidden = !canUndoImport(store);
    outcome.replaceChildren(...lines.map((line) => h("p", {}, line)));
    outcome.scrollIntoView({ block: "nearest" });
  }
}

/** @param {Awaited<ReturnType<typeof importFile>>} brought */
function reportOf({ figures, packs, differing, changed, saved }) {
  if (!saved) {
    return [
      "The file could not be saved on this device, whose storage is full or blocked.",
      "Its progress will last only until this page closes, so keep the file.",
    ];
  }
  if (!changed && !differing) return ["That file has nothing to add to what is here."];
  return [
    figures === 1 ? "Imported the progress of 1 figure." : `Imported the progress of ${figures} figures.`,
    packs === 1 && "Its pack is in the studio.",
    packs > 1 && `Its ${packs} packs are in the studio.`,
    differing > 0 && "Where its studio work differs, yours stays. The file’s is in the studio’s History.",
  ].flatMap((line) => line || []);
}

function exportFile() {
  const name = `tansmith-progress-${dateOf(today().day)}.json`;
  download(name, new Blob([exported(store)], { type: "application/json" }));
  restAdvice();
}

function deviceParts() {
  const promise = h("p", { role: "status" });
  const ask = button("Ask the browser to keep it", null, async () => show(await makeLasting(), true));
  const install = button("Install the game", null, () => {
    install.hidden = true;
    installing.prompt?.();
  });
  install.hidden = !installing.prompt;
  ask.hidden = true;
  isLasting().then(show);
  return [
    promise,
    h(
      "p",
      {},
      "Safari clears a site after seven days without a visit, unless it is installed. Export your progress, choose Share and then Add to Home Screen or Add to Dock, and import the file there.",
    ),
    h("div", { class: "row" }, ask, install),
  ];

  /** @param {boolean} lasting */
  function show(lasting, asked = false) {
    ask.hidden = lasting || !navigator.storage?.persist;
    if (lasting) promise.textContent = "This browser has promised to keep your work until you clear it.";
    else if (asked) promise.textContent = "The browser said no. Most say yes once the game is installed.";
    else promise.textContent = "This browser has not promised to keep your work.";
  }
}
