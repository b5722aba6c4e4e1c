// Choosing the set to design or solve with: a built-in one, or one's own from a file.

import { store } from "../device.js";
import { _ } from "../language.js";
import { setOf, TANGRAM } from "../rules/sets.js";
import { jsonIn } from "../saving/json-file.js";
import { h } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { ask } from "./api.js";
import { choose } from "./bringing.js";
import { SERVED } from "./host.js";
import { builtInSets, checkSize, setOfPack } from "./pack-file.js";
import { field, messageOf } from "./widgets.js";

/** @import { PieceSet } from "../rules/sets.js" */

const OWN = "studio/set/";
/** @type {() => Record<string, string>} */
const titles = () => ({
  tangram: _("Tangram"),
  "double-tangram": _("Two tangram sets"),
  "chie-no-ita": _("Chie no Ita"),
  pythagoras: _("Pythagoras"),
  regulus: _("Regulus"),
  stomachion: _("Stomachion"),
  pentominoes: _("Pentominoes"),
  "t-puzzle": _("T puzzle"),
});

/** `show` changes what it shows, without telling `onChange`. @param {PieceSet} first @param {(set: PieceSet) => void} onChange */
export function setPicker(first, onChange) {
  const menu = h("select", { "aria-label": _("Pieces") });
  let [known, sets, current] = [[TANGRAM], [first], first];

  /** @param {PieceSet} set */
  function show(set) {
    current = set;
    const all = [...known, ...ownSets(), set];
    sets = all.filter(({ key }, i) => all.findIndex((other) => other.key === key) === i);
    const titleOf = (/** @type {PieceSet} */ one) => (known.includes(one) && titles()[one.name]) || one.name;
    menu.replaceChildren(
      ...sets.map((one) => h("option", { selected: one.key === set.key }, titleOf(one))),
      h("option", {}, _("A set of your own, from a file…")),
    );
  }

  /** @param {PieceSet} set */
  function take(set) {
    const changed = set.key !== current.key;
    show(set);
    if (changed) onChange(set);
  }

  menu.addEventListener("change", () => {
    const set = sets[menu.selectedIndex];
    if (set) return take(set);
    show(current);
    choose(([file]) => file && kept(file).then(take, (error) => notify(messageOf(error))));
  });
  show(first);
  // Without them, as when the site is out of reach, the menu makes do with the tangram and the sets on this device.
  builtInSets().then(
    (all) => {
      known = all;
      show(current);
    },
    () => {},
  );
  return { element: h("div", { class: "picker" }, field(_("Pieces"), menu)), show };
}

/** @returns {PieceSet[]} */
const ownSets = () =>
  store.keys(OWN).flatMap((key) => {
    const record = store.read(key, ({ set }) => Boolean(set && setOf(set)));
    return record ? setOf(record.set) : [];
  });

/** The set in a file, which is then kept on the device. @param {File} file */
async function kept(file) {
  checkSize(file);
  const query = { name: file.name.slice(-300) };
  const set = SERVED ? setOf(await ask("pieces", file, { query })) : await setIn(file);
  if (set.data) store.write(OWN + set.key, { set: set.data });
  return set;
}

/** With no server, only a set file or a pack can be read. @param {File} file */
async function setIn(file) {
  const [{ name }, saved] = [file, await jsonIn(file).catch(() => null)];
  if (saved?.version > 1) throw new Error(_("{name} needs a newer Tansmith.", { name }));
  if (saved?.format === "tansmith-pack") return setOfPack(saved);
  if (saved?.format === "tansmith-set") return setOf({ name: saved.name ?? name, pieces: saved.pieces });
  throw new Error(
    _("{name} is not a whole set file or pack. Reading a drawing needs Tansmith on your computer.", { name }),
  );
}
