// The ways in which a pack leaves the studio.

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
      : way(symbol, title, "Not on this site", () =>
          openDialog(title, noServer("This"), h("p", {}, "Download the pack file here, and open it there.")),
        );
  return h(
    "div",
    { class: "ways", role: "group", "aria-label": "Use this pack" },
    way("play", "Play", "One after another", () => location.assign(`#studio/play/${id}/1`)),
    served("pencil", "Worksheet", "A page for a class", worksheetDialog),
    served("book", "Book", "A PDF to print", bookDialog),
    served("globe", "Game site", "To put on the web", siteDialog),
    served("cut", "Cut file", "For a laser or 3D printer", cutDialog),
    served("figures", "Data set", "Pictures and masks", folderDialog),
    way("save", "Pack file", "To keep or pass on", () => {
      const pack = collection.contents(id);
      download(fileName(pack.name, "json"), new Blob([packText(pack)], { type: "application/json" }));
    }),
  );
}

/** @param {string} id */
function siteDialog(id) {
  const own = h("input", { type: "checkbox" });
  const about =
    "The whole game with this pack in it, as a ZIP file. Unzip it and put the folder on any web host. Players need no account, and it works offline once loaded.";
  formDialog(
    "Game site",
    [h("p", { class: "aside" }, about), tick("Include Tansmith's own figures too", own)],
    "Download the site",
    () => fetched("site", id, "zip", { built_in: own.checked }),
  );
}

/** @param {string} id */
function folderDialog(id) {
  const size = h("input", { type: "number", min: 16, max: 2048, value: 512, required: true });
  const scale = h("input", { type: "number", min: 0.01, step: "any", placeholder: "Standard" });
  const apart = h("input", { type: "checkbox" });
  const about =
    "For an experiment or a model: each figure's silhouette, answer and label mask, all at one scale, with a table of measures. It comes as a ZIP file.";
  formDialog(
    "Data set",
    [
      h("p", { class: "aside" }, about),
      pair(field("Width in pixels", size), field("Pixels to a unit", scale)),
      tick("Split into train, validation and test", apart),
    ],
    "Download the data set",
    () =>
      fetched("folder", id, "zip", {
        size: size.value,
        scale: scale.value || undefined,
        splits: apart.checked ? "80,10,10" : undefined,
      }),
  );
}
