// Keeping one's work: a file of it, lasting storage, and installing the game. Settings shows this too.

import { announce, store } from "../device.js";
import { _, ngettext } from "../language.js";
import { dateOf, today } from "../rules/calendar.js";
import { canUndoImport, exported, importFile, undoImport } from "../saving/backup.js";
import { openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { download } from "../ui/files.js";
import { askToKeep, installing, isLasting, makeLasting, restAdvice } from "./lasting.js";

export const open = () => void openDialog(_("Keep your work"), ...keepingParts());

export const keepingParts = () => [...fileParts(), h("h3", {}, _("On this device")), ...deviceParts()];

function fileParts() {
  const outcome = h("div", { class: "outcome", role: "status" });
  const file = h("input", {
    type: "file",
    accept: ".json,application/json",
    hidden: true,
    "aria-label": _("Progress file"),
    onchange: take,
  });
  const bring = button(_("Import progress"), "open", () => file.click());
  const undo = button(_("Undo the import"), "undo", takeBack, { hidden: !canUndoImport(store) });
  return [
    h(
      "p",
      {},
      _(
        "The surest way to keep it is a file, which holds your progress, settings and studio. Importing one adds to what is here.",
      ),
    ),
    h("div", { class: "row" }, button(_("Export progress"), "save", exportFile), bring, undo, file),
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
      say(/** @type {Error} */ (error).message, _("Nothing was changed."));
    }
    file.value = "";
  }

  function takeBack() {
    bring.focus();
    say(
      undoImport(store)
        ? _("The import is undone.")
        : _("The import is undone, but for what you have changed since."),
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
      _("The file could not be saved on this device, whose storage is full or blocked."),
      _("Its progress will last only until this page closes, so keep the file."),
    ];
  }
  if (!changed && !differing) return [_("That file has nothing to add to what is here.")];
  return [
    ngettext("Imported the progress of {n} figure.", "Imported the progress of {n} figures.", figures),
    packs > 0 && ngettext("Its pack is in the studio.", "Its {n} packs are in the studio.", packs),
    differing > 0 && _("Where its studio work differs, yours stays. The file’s is in the studio’s History."),
  ].flatMap((line) => line || []);
}

function exportFile() {
  const name = `tansmith-progress-${dateOf(today().day)}.json`;
  download(name, new Blob([exported(store)], { type: "application/json" }));
  restAdvice();
}

function deviceParts() {
  const promise = h("p", { role: "status" });
  const ask = button(_("Ask the browser to keep it"), null, async () => show(await makeLasting(), true));
  const install = button(_("Install the game"), null, () => {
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
      _(
        "Safari clears a site after seven days without a visit, unless it is installed. Export your progress, choose Share and then Add to Home Screen or Add to Dock, and import the file there.",
      ),
    ),
    h("div", { class: "row" }, ask, install),
  ];

  /** @param {boolean} lasting */
  function show(lasting, asked = false) {
    ask.hidden = lasting || !navigator.storage?.persist;
    if (lasting) promise.textContent = _("This browser has promised to keep your work until you clear it.");
    else if (asked) promise.textContent = _("The browser said no. Most say yes once the game is installed.");
    else promise.textContent = _("This browser has not promised to keep your work.");
  }
}
