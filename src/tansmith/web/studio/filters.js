// Discover's filters, in plain words, and the generator's options that they stand for.

import { h } from "../ui/dom.js";
import { LEVELS } from "../ui/level.js";
import { field, select, tick } from "./widgets.js";

const SHAPES = {
  "": "Any",
  "corners<=8": "Very plain",
  "corners=9..12": "Plain",
  "corners>=15": "Intricate",
};
const SYMMETRIES = { "": "Any", mirror: "Mirror", turn: "Turning" };
const DIFFICULTIES = { "": "Any", ...Object.fromEntries(LEVELS.map((word, i) => [`level=${i + 1}`, word])) };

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
    difficulty: select(DIFFICULTIES, chosen.difficulty),
    shape: select(SHAPES, chosen.shape),
    symmetry: select(SYMMETRIES, chosen.symmetry),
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
    h("summary", {}, "Filters"),
    h(
      "div",
      { class: "fields" },
      field("Difficulty", lists.difficulty),
      field("Outline", lists.shape),
      field("Symmetry", lists.symmetry),
      tick("May have holes", holes),
      tick("Pieces may touch at a point", points),
    ),
  );
}
