// Figures that come twice in a pack.

import { puzzleOf } from "../rules/puzzle.js";
import { plural } from "../rules/words.js";
import { h } from "../ui/dom.js";
import { ask } from "./api.js";
import { SERVED } from "./host.js";
import { packText } from "./pack-file.js";
import { action, portrait } from "./widgets.js";

/** @import { Figure } from "../rules/puzzle.js" */
/** @import { Item } from "./collection.js" */
/** @typedef {{figure: number, of: number, likeness: number}} Repeat Places are counted from 0. */

/** Without the server, only plain copies are found.
 * @param {Figure[]} figures @param {AbortSignal} signal @returns {Promise<Repeat[]>} */
export async function repeatsIn(figures, signal) {
  if (figures.length < 2) return [];
  const asked = SERVED && ask("duplicates", packText({ name: "", figures }), { signal }).catch(() => null);
  const found = await asked;
  if (found) return found.duplicates;
  const ids = figures.map((figure) => figure.id ?? puzzleOf(figure).id);
  return ids.flatMap((id, figure) =>
    ids.indexOf(id) < figure ? { figure, of: ids.indexOf(id), likeness: 1 } : [],
  );
}

/** @param {Repeat[]} repeats @param {Item[]} items @param {(items: Item[]) => void} drop */
export function repeatsNotice(repeats, items, drop) {
  /** @param {number} place */
  const called = (place) =>
    `${place + 1}${items[place].figure.name ? `, “${items[place].figure.name}”,` : ""}`;
  const lines = repeats.map(({ figure, of, likeness }) =>
    h(
      "li",
      {},
      portrait(items[figure].figure),
      portrait(items[of].figure),
      `Figure ${called(figure)} is ${likeness < 1 ? "nearly " : ""}the same as figure ${called(of).replace(/,$/, "")}.`,
    ),
  );
  const all = repeats.map(({ figure }) => items[figure]);
  return h(
    "div",
    { class: "problem repeats", role: "status" },
    h("ul", {}, ...lines),
    action(`Remove ${plural(all.length, "duplicate")}`, "bin", () => drop(all)),
  );
}
