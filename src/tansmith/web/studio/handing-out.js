// The ways in which a pack leaves the studio.

import { openDialog } from "../ui/dialog.js";
import { h, icon } from "../ui/dom.js";
import { download } from "../ui/files.js";
import { fetched, fileName, sizeBox } from "./downloading.js";
import { SERVED } from "./host.js";
import { collection } from "./keeping.js";
import { packText } from "./pack-file.js";
import { bookDialog, worksheetDialog } from "./print-dialogs.js";
import { field, formDialog, noServer, select, tick } from "./widgets.js";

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
    served("cut", "Cut file", "For a laser cutter", cutDialog),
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
function cutDialog(id) {
  const [size, format] = [sizeBox(), select({ svg: "SVG", dxf: "DXF" }, "svg")];
  const kerf = h("input", { type: "number", min: 0, max: 5, step: "any", value: 0, required: true });
  const [tray, frames] = [true, false].map((checked) => h("input", { type: "checkbox", checked }));
  const fields = [
    h("div", { class: "pair" }, field("Side of the square, in mm", size), field("Kind of file", format)),
    field(
      "Width of the cut (kerf), in mm",
      kerf,
      "With 0, the square is cut apart as it lies. With more, each piece is grown to make up for it.",
    ),
    tick("A tray for the pieces", tray),
    tick("A frame for each figure in this pack", frames),
  ];
  formDialog("Cut file", fields, "Download the cut file", () =>
    fetched(
      "cut",
      id,
      format.value,
      { format: format.value, size: size.value, kerf: kerf.value, tray: tray.checked },
      frames.checked,
    ),
  );
}
