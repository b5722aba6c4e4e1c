// What the studio keeps on the device, and the dialog that adds figures to a pack.

import { store } from "../device.js";
import { _, ngettext } from "../language.js";
import { h } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { graded } from "./api.js";
import { Collection } from "./collection.js";
import { LONGEST_NAME, setOfAll } from "./pack-file.js";
import { repeatsIn } from "./repeats.js";
import { change } from "./undoing.js";
import { field, formDialog, portrait, select } from "./widgets.js";

/** @import { Figure } from "../rules/puzzle.js" */

export const collection = new Collection(store);
export const atRisk = () =>
  _("This browser could not save your latest changes. Download the pack file in Collect to keep them.");

addEventListener("beforeunload", (event) => {
  if (["pack/", "favourite/", "draft"].some((kind) => store.hasUnsaved(`studio/${kind}`)))
    event.preventDefault();
});

/** A small choice that is worth remembering. @param {string} key @returns {string} */
export const recall = (key) =>
  store.read(`studio/${key}`, ({ text }) => typeof text === "string")?.text ?? "";

/** @param {string} key @param {string} text */
export function remember(key, text) {
  if (recall(key) !== text) store.write(`studio/${key}`, { text });
}

/** @param {Figure[]} figures @param {(name: string) => void} [onName] Hears the name that a lone figure is given. */
export function addDialog(figures, onName) {
  const [set, alone] = [setOfAll(figures), figures.length === 1];
  const packs = collection.packs().filter(({ id }) => (collection.setOf(id) ?? set).key === set.key);
  const text = { type: "text", maxlength: LONGEST_NAME, autocomplete: "off" };
  const name = h("input", {
    ...text,
    value: figures[0].name ?? "",
    autofocus: matchMedia("(pointer: fine)").matches,
    onfocus: ({ target }) => target.select(),
    placeholder: _("What does it look like?"),
  });
  name.addEventListener("input", () => onName?.(name.value.trim()));
  const packName = h("input", {
    ...text,
    value: packs.length ? "" : _("My figures"),
    placeholder: _("My figures"),
  });
  const choices = Object.fromEntries([...packs.map((pack) => [pack.id, pack.name]), ["", _("A new pack…")]]);
  const pack = select(
    choices,
    packs.find(({ id }) => id === recall("last-pack"))?.id ?? packs.at(-1)?.id ?? "",
  );
  const naming = field(_("Name of the new pack"), packName);
  const sync = () => naming.toggleAttribute("hidden", pack.value !== "");
  pack.addEventListener("change", sync);
  sync();

  const fields = [
    ...(alone ? [field(_("Name of the figure"), name)] : []),
    ...(packs.length ? [field(_("Pack"), pack)] : []),
    naming,
  ];
  const shown = h(
    "div",
    { class: "portraits spare" },
    ...figures.slice(0, 6).map((figure) => portrait(figure, true)),
  );
  formDialog(
    alone
      ? _("Add to a pack")
      : ngettext("Add {n} figure to a pack", "Add {n} figures to a pack", figures.length),
    [shown, ...fields],
    _("Add"),
    async () => {
      const named = alone ? [{ ...figures[0], name: name.value.trim() }] : figures;
      const whole = await graded(named, AbortSignal.timeout(4000));
      let id = pack.value;
      const title = id ? choices[id] : packName.value.trim() || _("My figures");
      const count = whole.length;
      change(
        ngettext("Added a figure to “{title}”.", "Added {n} figures to “{title}”.", count, { title }),
        () => {
          id ||= collection.create(title);
          collection.add(id, whole);
        },
      );
      remember("last-pack", id);
      if (collection.atRisk) return notify(atRisk());
      const kept = collection.contents(id).figures;
      const total = kept.length;
      notify(
        ngettext("“{title}” now has {n} figure.", "“{title}” now has {n} figures.", total, { title }),
        4,
      );
      repeatsIn(kept, AbortSignal.timeout(10_000)).then((repeats) => {
        if (repeats.some(({ figure }) => figure >= kept.length - whole.length)) {
          notify(
            _("“{title}” now has a figure twice, or nearly. Collect can remove the duplicate.", { title }),
            8,
          );
        }
      });
    },
  );
}
