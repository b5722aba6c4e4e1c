// The dialogs that turn a pack into a book or a worksheet.

import { catalogue } from "../catalogue.js";
import { _, languageCode, pgettext } from "../language.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { sentence } from "./api.js";
import { fetched, sizeBox } from "./downloading.js";
import { action, checkbox, field, formDialog, pair, select, tick } from "./widgets.js";

const papers = () => ({
  a4: "A4",
  letter: _("US Letter"),
  a3: "A3",
  a5: "A5",
  "6x9in": _("6 × 9 inches"),
  other: _("Another size…"),
});
const helps = () => ({
  none: _("None: silhouettes"),
  piece: _("One piece shown"),
  seams: _("All pieces shown"),
});
const measuring = () => _("Put your pieces together as a square, and measure its side.");

/** @param {string} id */
export async function bookDialog(id) {
  const { fields, inks, chosen } = await printChoices();
  const layout = select(
    {
      true: _("True size, to lay pieces on"),
      1: _("One to a page"),
      2: _("Two to a page"),
      4: _("Four to a page"),
      6: _("Six to a page"),
      12: _("Twelve to a page"),
    },
    "6",
  );
  const order = select({ pack: _("As in this pack"), easiest: _("Easiest first") }, "pack");
  const chapters = select(
    { none: pgettext("chapters", "None"), level: _("By level"), theme: _("By theme") },
    "none",
  );
  const [hint, size, story] = [select(helps(), "none"), sizeBox(), checkbox(true)];
  const [author, about, copyright] = [100, 600, 300].map((maxlength) => h("input", { maxlength }));
  const [bleed, gutter] = [0, 0].map((value) =>
    h("input", { type: "number", min: 0, max: 25, step: "any", value }),
  );
  const form = [
    h("p", { class: "aside" }, _("With a cover, the rules, a set to cut out and an answer key.")),
    ...fields,
    pair(field(_("Figures"), layout), field(_("Help"), hint)),
    pair(field(_("Order"), order), field(_("Chapters"), chapters)),
    field(_("Size of your set, in mm"), size, measuring()),
    ...inks,
    h(
      "details",
      { class: "edition" },
      h("summary", {}, _("For a printed edition")),
      h(
        "div",
        { class: "fields" },
        field(_("Author"), author),
        field(_("About the author"), about),
        field(_("Copyright notice"), copyright, _("If this is empty: ©, this year and the author.")),
        pair(
          field(_("Bleed, in mm"), bleed, _("Trimmed off all round. Most printers ask for 3.")),
          field(_("Extra inner margin, in mm"), gutter, _("Room for the binding.")),
        ),
        tick(_("A page on the story of the tangram"), story),
      ),
    ),
  ];
  formDialog(_("Book"), form, _("Download the book"), async () => {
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
    if (warnings.length) openDialog(_("The book is downloaded, but…"), ...warnings);
  });
}

/** @param {string} id */
export async function worksheetDialog(id) {
  const { fields, inks, chosen } = await printChoices();
  const kind = select(
    {
      puzzles: _("Puzzles"),
      fractions: _("Fractions"),
      area: _("Area"),
      cards: _("Cards, with answers on the back"),
    },
    "puzzles",
  );
  const hint = select(
    { none: _("None"), piece: _("One piece"), seams: _("All pieces"), all: _("A sheet at each level") },
    "none",
  );
  const layout = select(
    {
      fit: _("As large as will fit"),
      cut: _("With a set to cut out"),
      true: _("True size, to lay pieces on"),
    },
    "fit",
  );
  const size = sizeBox();
  const [laying, sizing] = [
    field(_("Figures"), layout),
    field(_("Size of your set, in mm"), size, measuring()),
  ];
  const show = () => {
    laying.hidden = kind.value !== "puzzles";
    sizing.hidden = size.disabled = laying.hidden || layout.value !== "true";
  };
  kind.onchange = layout.onchange = show;
  show();
  const form = [
    h("p", { class: "aside" }, _("With lines for a name and the date. The answer key is a file of its own.")),
    pair(field(_("Kind"), kind), field(_("Help"), hint)),
    laying,
    sizing,
    ...fields,
    ...inks,
  ];
  formDialog(_("Worksheet"), form, _("Download the worksheet"), async () => {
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
      _("The worksheet is downloaded"),
      ...warningsIn(headers),
      action(_("Download its key"), "save", key, "primary"),
    );
  });
}

/** What both dialogs ask. */
async function printChoices() {
  const { languages } = await catalogue();
  const lang = select(languages, languageCode());
  const paper = select(papers(), /-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4");
  const sides = h("input", { placeholder: "152x229", maxlength: 60 });
  const other = field(_("Width and height, in mm"), sides);
  const show = () => {
    sides.required = paper.value === "other";
    other.hidden = !sides.required;
  };
  paper.onchange = show;
  show();
  const [outline, grey] = [checkbox(false), checkbox(false)];
  return {
    fields: [pair(field(_("Paper"), paper), field(_("Language"), lang)), other],
    inks: [tick(_("Outlines only, to save ink"), outline), tick(_("Black ink only"), grey)],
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
  const items = lines.map((line) => h("li", {}, sentence(line.replace(/\s?[;；][^;；]*--font.*/, ""))));
  return [
    h("ul", { class: "warnings" }, ...items),
    h("p", { class: "aside" }, _("Change those names in the pack, and download it again.")),
  ];
}
