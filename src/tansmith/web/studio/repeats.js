// Figures that come twice in a pack.

import { _, ngettext } from "../language.js";
import { puzzleOf } from "../rules/puzzle.js";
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
  const called = (place) => {
    const { name } = items[place].figure;
    return name ? _("{number} (“{name}”)", { number: place + 1, name }) : place + 1;
  };
  const lines = repeats.map(({ figure, of, likeness }) =>
    h(
      "li",
      {},
      portrait(items[figure].figure),
      portrait(items[of].figure),
      likeness < 1
        ? _("Figure {one} is nearly the same as figure {other}.", { one: called(figure), other: called(of) })
        : _("Figure {one} is the same as figure {other}.", { one: called(figure), other: called(of) }),
    ),
  );
  const all = repeats.map(({ figure }) => items[figure]);
  return h(
    "div",
    { class: "problem repeats", role: "status" },
    h("ul", {}, ...lines),
    action(ngettext("Remove {n} duplicate", "Remove {n} duplicates", all.length), "bin", () => drop(all)),
  );
}
