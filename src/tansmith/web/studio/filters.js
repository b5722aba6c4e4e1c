// Discover's filters, in plain words, and the generator's options that they stand for.

import { _ } from "../language.js";
import { h } from "../ui/dom.js";
import { levelWords } from "../ui/level.js";
import { field, select, tick } from "./widgets.js";

const shapes = () => ({
  "": _("Any"),
  "corners<=8": _("Very plain"),
  "corners=9..12": _("Plain"),
  "corners>=15": _("Intricate"),
});
const symmetries = () => ({ "": _("Any"), mirror: _("Mirror"), turn: _("Turning") });
const difficulties = () => ({
  "": _("Any"),
  ...Object.fromEntries(levelWords().map((word, i) => [`level=${i + 1}`, word])),
});

const chosen = { difficulty: "", shape: "", symmetry: "", holes: false, points: false };

export const isUnfiltered = () => !(chosen.difficulty || chosen.shape || chosen.symmetry);

/** The options for the routes `generate` and `evolve`. */
export const wishes = () => ({
  where: ["shortest_side>=0.4", chosen.shape || "corners<=14", chosen.difficulty].filter(Boolean).join(", "),
  symmetry: chosen.symmetry || null,
  holes: chosen.holes,
  points: chosen.points,
});

/** @param {() => void} changed */
export function filters(changed) {
  const lists = {
    difficulty: select(difficulties(), chosen.difficulty),
    shape: select(shapes(), chosen.shape),
    symmetry: select(symmetries(), chosen.symmetry),
  };
  const [holes, points] = [chosen.holes, chosen.points].map((checked) =>
    h("input", { type: "checkbox", checked }),
  );
  const onchange = () => {
    for (const [key, list] of Object.entries(lists)) Object.assign(chosen, { [key]: list.value });
    Object.assign(chosen, { holes: holes.checked, points: points.checked });
    changed();
  };
  return h(
    "details",
    { class: "sheet panel filters", open: matchMedia("(min-width: 52rem)").matches, onchange },
    h("summary", {}, _("Filters")),
    h(
      "div",
      { class: "fields" },
      field(_("Difficulty"), lists.difficulty),
      field(_("Outline"), lists.shape),
      field(_("Symmetry"), lists.symmetry),
      tick(_("May have holes"), holes),
      tick(_("Pieces may touch at a point"), points),
    ),
  );
}
