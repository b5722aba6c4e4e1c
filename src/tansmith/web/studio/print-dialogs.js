// The dialogs that turn a pack into a book or a worksheet.

import { catalogue } from "../catalogue.js";
import { nearest } from "../language.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { sentence } from "./api.js";
import { fetched, sizeBox } from "./downloading.js";
import { action, checkbox, field, formDialog, pair, select, tick } from "./widgets.js";

const PAPERS = {
  a4: "A4",
  letter: "US Letter",
  a3: "A3",
  a5: "A5",
  "6x9in": "6 × 9 inches",
  other: "Another size…",
};
const HELP = { none: "None: silhouettes", piece: "One piece shown", seams: "All pieces shown" };
const MEASURING = "Put your pieces together as a square, and measure its side.";

/** @param {string} id */
export async function bookDialog(id) {
  const { fields, inks, chosen } = await printChoices();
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
  const order = select({ pack: "As in this pack", easiest: "Easiest first" }, "pack");
  const chapters = select({ none: "None", level: "By level", theme: "By theme" }, "none");
  const [hint, size, story] = [select(HELP, "none"), sizeBox(), checkbox(true)];
  const [author, about, copyright] = [100, 600, 300].map((maxlength) => h("input", { maxlength }));
  const [bleed, gutter] = [0, 0].map((value) =>
    h("input", { type: "number", min: 0, max: 25, step: "any", value }),
  );
  const form = [
    h("p", { class: "aside" }, "With a cover, the rules, a set to cut out and an answer key."),
    ...fields,
    pair(field("Figures", layout), field("Help", hint)),
    pair(field("Order", order), field("Chapters", chapters)),
    field("Size of your set, in mm", size, MEASURING),
    ...inks,
    h(
      "details",
      { class: "edition" },
      h("summary", {}, "For a printed edition"),
      h(
        "div",
        { class: "fields" },
        field("Author", author),
        field("About the author", about),
        field("Copyright notice", copyright, "If this is empty: ©, this year and the author."),
        pair(
          field("Bleed, in mm", bleed, "Trimmed off all round. Most printers ask for 3."),
          field("Extra inner margin, in mm", gutter, "Room for the binding."),
        ),
        tick("A page on the story of the tangram", story),
      ),
    ),
  ];
  formDialog("Book", form, "Download the book", async () => {
    const headers = await fetched("book", id, "pdf", {
      ...chosen(),
      hint: hint.value,
      size: size.value,
      per_page: layout.value === "true" ? undefined : layout.value,
      keep_order: order.value === "pack",
      chapters: chapters.value === "none" ? undefined : chapters.value,
      story: story.checked,
      author: author.value,
      about: about.value,
      copyright: copyright.value,
      bleed: bleed.value || 0,
      gutter: gutter.value || 0,
    });
    const warnings = warningsIn(headers);
    if (warnings.length) openDialog("The book is downloaded, but…", ...warnings);
  });
}

/** @param {string} id */
export async function worksheetDialog(id) {
  const { fields, inks, chosen } = await printChoices();
  const kind = select(
    { puzzles: "Puzzles", fractions: "Fractions", area: "Area", cards: "Cards, with answers on the back" },
    "puzzles",
  );
  const hint = select(
    { none: "None", piece: "One piece", seams: "All pieces", all: "A sheet at each level" },
    "none",
  );
  const layout = select(
    { fit: "As large as will fit", cut: "With a set to cut out", true: "True size, to lay pieces on" },
    "fit",
  );
  const size = sizeBox();
  const [laying, sizing] = [field("Figures", layout), field("Size of your set, in mm", size, MEASURING)];
  const show = () => {
    laying.hidden = kind.value !== "puzzles";
    sizing.hidden = size.disabled = laying.hidden || layout.value !== "true";
  };
  kind.onchange = layout.onchange = show;
  show();
  const form = [
    h("p", { class: "aside" }, "With lines for a name and the date. The answer key is a file of its own."),
    pair(field("Kind", kind), field("Help", hint)),
    laying,
    sizing,
    ...fields,
    ...inks,
  ];
  formDialog("Worksheet", form, "Download the worksheet", async () => {
    const query = {
      ...chosen(),
      kind: kind.value,
      hint: hint.value,
      size: sizing.hidden ? undefined : size.value,
      cut_out: !laying.hidden && layout.value === "cut",
    };
    const headers = await fetched("worksheet", id, "worksheet.pdf", query);
    // A browser may drop the second of two downloads that one click starts.
    const key = () => fetched("worksheet", id, "key.pdf", { ...query, key: true });
    openDialog(
      "The worksheet is downloaded",
      ...warningsIn(headers),
      action("Download its key", "save", key, "primary"),
    );
  });
}

/** What both dialogs ask. */
async function printChoices() {
  const { languages } = await catalogue();
  const lang = select(languages, nearest(navigator.languages, Object.keys(languages)));
  const paper = select(PAPERS, /-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4");
  const sides = h("input", { placeholder: "152x229", maxlength: 60 });
  const other = field("Width and height, in mm", sides);
  const show = () => {
    sides.required = paper.value === "other";
    other.hidden = !sides.required;
  };
  paper.onchange = show;
  show();
  const [outline, grey] = [checkbox(false), checkbox(false)];
  return {
    fields: [pair(field("Paper", paper), field("Language", lang)), other],
    inks: [tick("Outlines only, to save ink", outline), tick("Black ink only", grey)],
    chosen: () => ({
      paper: other.hidden ? paper.value : sides.value,
      lang: lang.value,
      outline: outline.checked,
      greyscale: grey.checked,
    }),
  };
}

/** @param {Headers} headers */
const warningsIn = (headers) => warningsOf(JSON.parse(headers.get("Tansmith-Warnings") ?? "[]"));

/** @param {string[]} lines */
export function warningsOf(lines) {
  if (!lines.length) return [];
  const items = lines.map((line) => h("li", {}, sentence(line.replace(/[;,][^;,]*--font.*/, ""))));
  return [
    h("ul", { class: "warnings" }, ...items),
    h("p", { class: "aside" }, "Change those names in the pack, and download it again."),
  ];
}
