// The ways in which a pack leaves the studio.

import { _ } from "../language.js";
import { openDialog } from "../ui/dialog.js";
import { h, icon } from "../ui/dom.js";
import { download } from "../ui/files.js";
import { cutDialog } from "./cut-dialog.js";
import { fetched, fileName } from "./downloading.js";
import { SERVED } from "./host.js";
import { collection } from "./keeping.js";
import { packText } from "./pack-file.js";
import { bookDialog, worksheetDialog } from "./print-dialogs.js";
import { field, formDialog, noServer, pair, tick } from "./widgets.js";

/** @import { Icon } from "../ui/icons.js" */

/** @param {string} id */
export function handOuts(id) {
  /** @type {(symbol: Icon, title: string, about: string, onclick: () => void) => HTMLElement} */
  const way = (symbol, title, about, onclick) =>
    h(
      "button",
      { type: "button", "data-focus": symbol, onclick },
      icon(symbol),
      h("strong", {}, title),
      h("small", {}, about),
    );
  /** @type {(symbol: Icon, title: string, about: string, dialog: (id: string) => void) => HTMLElement} */
  const served = (symbol, title, about, dialog) =>
    SERVED
      ? way(symbol, title, about, () => dialog(id))
      : way(symbol, title, _("Not on this site"), () =>
          openDialog(title, noServer(), h("p", {}, _("Download the pack file here, and open it there."))),
        );
  return h(
    "div",
    { class: "ways", role: "group", "aria-label": _("Use this pack") },
    way("play", _("Play"), _("One after another"), () => location.assign(`#studio/play/${id}/1`)),
    served("pencil", _("Worksheet"), _("A page for a class"), worksheetDialog),
    served("book", _("Book"), _("A PDF to print"), bookDialog),
    served("globe", _("Game site"), _("To put on the web"), siteDialog),
    served("cut", _("Cut file"), _("For a laser or 3D printer"), cutDialog),
    served("figures", _("Data set"), _("Pictures and masks"), folderDialog),
    way("save", _("Pack file"), _("To keep or pass on"), () => {
      const pack = collection.contents(id);
      download(fileName(pack.name, "json"), new Blob([packText(pack)], { type: "application/json" }));
    }),
  );
}

/** @param {string} id */
function siteDialog(id) {
  const own = h("input", { type: "checkbox" });
  const about = _(
    "The whole game with this pack in it, as a ZIP file. Unzip it and put the folder on any web host. Players need no account, and it works offline once loaded.",
  );
  formDialog(
    _("Game site"),
    [h("p", { class: "aside" }, about), tick(_("Include Tansmith's own figures too"), own)],
    _("Download the site"),
    () => fetched("site", id, "zip", { built_in: own.checked }),
  );
}

/** @param {string} id */
function folderDialog(id) {
  const size = h("input", { type: "number", min: 16, max: 2048, value: 512, required: true });
  const scale = h("input", { type: "number", min: 0.01, step: "any", placeholder: _("Standard") });
  const apart = h("input", { type: "checkbox" });
  const about = _(
    "For an experiment or a model: each figure's silhouette, answer and label mask, all at one scale, with a table of measures. It comes as a ZIP file.",
  );
  formDialog(
    _("Data set"),
    [
      h("p", { class: "aside" }, about),
      pair(field(_("Width in pixels"), size), field(_("Pixels to a unit"), scale)),
      tick(_("Split into train, validation and test"), apart),
    ],
    _("Download the data set"),
    () =>
      fetched("folder", id, "zip", {
        size: size.value,
        scale: scale.value || undefined,
        splits: apart.checked ? "80,10,10" : undefined,
      }),
  );
}
