// The ways in which a pack leaves the studio.

import { openDialog } from "../ui/dialog.js";
import { h, icon } from "../ui/dom.js";
import { download } from "../ui/files.js";
import { post, sentence } from "./api.js";
import { SERVED } from "./host.js";
import { collection } from "./keeping.js";
import { packText } from "./pack-file.js";
import { field, formDialog, noServer, select, tick } from "./widgets.js";

/** @import { Icon } from "../ui/icons.js" */
/** @import { Asking } from "./api.js" */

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
function bookDialog(id) {
  const paper = select(
    { a4: "A4", letter: "US Letter" },
    /-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4",
  );
  const layout = select(
    {
      true: "True size, to lay pieces on",
      1: "One to a page",
      2: "Two to a page",
      4: "Four to a page",
      6: "Six to a page",
      12: "Twelve to a page",
    },
    "6",
  );
  const hint = select(
    { none: "None: silhouettes", piece: "One piece shown", seams: "All pieces shown" },
    "none",
  );
  const [size, outline] = [sizeBox(), h("input", { type: "checkbox" })];
  const fields = [
    h(
      "p",
      { class: "aside" },
      "With a cover, the rules, a set to cut out and an answer key. The easiest figure comes first.",
    ),
    h("div", { class: "pair" }, field("Paper", paper), field("Help", hint)),
    field("Figures", layout),
    field(
      "Size of your set, in mm",
      size,
      "Put your seven pieces together as a square, and measure its side.",
    ),
    tick("Outlines only, to save ink", outline),
  ];
  formDialog("Book", fields, "Download the book", async () => {
    const per_page = layout.value === "true" ? undefined : layout.value;
    const query = {
      paper: paper.value,
      hint: hint.value,
      size: size.value,
      per_page,
      outline: outline.checked,
    };
    const warnings = JSON.parse((await fetched("book", id, "pdf", query)).get("Tansmith-Warnings") ?? "[]");
    if (warnings.length) {
      const lines = warnings.map((/** @type {string} */ line) =>
        h("li", {}, sentence(line.replace(/[;,][^;,]*--font.*/, ""))),
      );
      openDialog(
        "The book is downloaded, but…",
        h("ul", { class: "warnings" }, ...lines),
        h("p", { class: "aside" }, "Change those names in the pack, and make the book again."),
      );
    }
  });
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

const sizeBox = () =>
  h("input", { type: "number", min: 20, max: 1000, step: "any", value: 120, required: true });

/** @param {string} route @param {string} id @param {string} suffix @param {Asking["query"]} query */
async function fetched(route, id, suffix, query, withFigures = true) {
  const pack = collection.contents(id);
  const response = await post(route, withFigures ? packText(pack) : "", { query });
  download(fileName(pack.name, suffix), await response.blob());
  return response.headers;
}

/** @type {(name: string, suffix: string) => string} */
const fileName = (name, suffix) =>
  `${
    name
      .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
      .trim()
      .slice(0, 60) || "pack"
  }.${suffix}`;
