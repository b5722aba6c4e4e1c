// The dialog that turns a pack into files for a laser cutter or a 3D printer, and shows their sheets first.

import { _, languageCode, ngettext } from "../language.js";
import { h } from "../ui/dom.js";
import { ask } from "./api.js";
import { fetched, sizeBox } from "./downloading.js";
import { collection } from "./keeping.js";
import { packText } from "./pack-file.js";
import { warningsOf } from "./print-dialogs.js";
import { busy, checkbox, field, formDialog, messageOf, pair, problem, select, tick } from "./widgets.js";

/** @typedef {{count: number, sheets: {width: number, height: number, svg: string}[], warnings: string[]}} Preview */

/** @param {string} id */
export function cutDialog(id) {
  const format = select(
    { svg: _("SVG, to cut"), dxf: _("DXF, to cut"), stl: _("STL, to print"), "3mf": _("3MF, to print") },
    "svg",
  );
  const [size, bed] = [sizeBox(), h("input", { value: "600x400", maxlength: 60 })];
  /** @type {(value: number, min: number, max: number) => HTMLInputElement} */
  const length = (value, min, max) =>
    h("input", { type: "number", min, max, step: "any", value, required: true });
  const [kerf, thickness, clearance] = [length(0, 0, 5), length(6, 0.2, 100), length(0.2, 0, 5)];
  const [tray, frames, cards] = [true, true, false].map(checkbox);
  const forCutting = [
    field(
      _("Width of the cut (kerf), in mm"),
      kerf,
      _("With 0, the square is cut apart as it lies. With more, each piece is grown to make up for it."),
    ),
    tick(_("An engraved card for each figure"), cards),
  ];
  const forPrinting = pair(
    field(_("Thickness, in mm"), thickness),
    field(_("Room in the tray, in mm"), clearance),
  );
  const sheets = h("div", { class: "sheets", "aria-live": "polite" });
  const isSolid = () => ["stl", "3mf"].includes(format.value);
  const query = () => ({
    format: format.value,
    size: size.value,
    bed: bed.value.trim() || undefined,
    tray: tray.checked,
    frames: frames.checked,
    lang: languageCode(),
    ...(isSolid()
      ? { thickness: thickness.value, clearance: clearance.value }
      : { kerf: kerf.value, cards: cards.checked }),
  });

  let asking = new AbortController();
  async function show() {
    forPrinting.hidden = thickness.disabled = clearance.disabled = !isSolid();
    for (const one of forCutting) one.hidden = kerf.disabled = isSolid();
    asking.abort();
    asking = new AbortController();
    const { signal } = asking;
    // The old sheets stay meanwhile, or the button below would jump from under a finger.
    if (!sheets.firstChild) sheets.append(busy(_("Laying out the sheets…")));
    const shown = await ask("cut", packText(collection.contents(id)), {
      query: { ...query(), preview: true },
      signal,
    }).then(sheetsOf, (error) => [problem(messageOf(error))]);
    if (!signal.aborted) sheets.replaceChildren(...shown);
  }
  for (const one of [format, size, bed, kerf, thickness, clearance, tray, frames, cards]) one.onchange = show;
  show();
  const fields = [
    pair(field(_("Kind of file"), format), field(_("Side of the square, in mm"), size)),
    field(_("The machine's bed, in mm"), bed, _("Width x height. Leave it empty for one sheet of any size.")),
    tick(_("A tray for the pieces"), tray),
    tick(_("A frame for each figure in this pack"), frames),
    ...forCutting.reverse(),
    forPrinting,
    sheets,
  ];
  formDialog(_("Cut file"), fields, _("Download the cut file"), () =>
    fetched("cut", id, format.value, query()),
  );
}

/** @param {Preview} preview */
function sheetsOf({ count, sheets, warnings }) {
  const size = `${Math.round(sheets[0].width)} × ${Math.round(sheets[0].height)}`;
  const pictures = sheets.map(({ svg }, k) =>
    h(
      "li",
      {},
      h("img", {
        alt: _("Sheet {number}", { number: k + 1 }),
        src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
      }),
    ),
  );
  return [
    h(
      "strong",
      {},
      ngettext("One sheet of {size} mm", "{n} sheets of {size} mm, in a ZIP file", count, { size }),
    ),
    h("ol", {}, ...pictures),
    ...warningsOf(warnings),
  ];
}
