// Collect: the packs on this device, and the figures of one of them in their order.

import { follow } from "../device.js";
import { _, ngettext, together } from "../language.js";
import { keepingAdvice } from "../screens/lasting.js";
import { h } from "../ui/dom.js";
import { figureDialog } from "./actions.js";
import { graded, isSettled } from "./api.js";
import { catchFiles, choose } from "./bringing.js";
import { PACKS } from "./collection.js";
import { handOuts } from "./handing-out.js";
import { atRisk, collection, recall, remember } from "./keeping.js";
import { packIn } from "./pack-file.js";
import { repeatsIn, repeatsNotice } from "./repeats.js";
import { change } from "./undoing.js";
import { action, gradeWords, iconAction, messageOf, nameBox, portrait, problem } from "./widgets.js";

/** @import { Item, Pack } from "./collection.js" */

/** @type {import("./index.js").Room} */
export function collectRoom(room, signal, asked) {
  const [list, risk, faults, sheet] = [
    h("div", { class: "packs" }),
    h("div"),
    h("div"),
    h("div", { class: "pack" }),
  ];
  const twice = h("div");
  /** The keys of the figures that were last compared, and what was found. */
  let compared = { keys: "", found: repeatsIn([], signal) };
  const advice = keepingAdvice();
  /** The pack that was asked for is shown again if Undo brings it back. */
  let [wanted, id, dragged] = ["", "", ""];
  let address = location.hash;
  const start = () => {
    change(_("Started a pack."), () => (wanted = collection.create(_("New pack"))));
    show(wanted);
    sheet.querySelector("input")?.select();
  };
  const buttons = [
    action(_("New pack"), "plus", start),
    action(_("Open a pack file"), "open", () => choose(take, { multiple: true })),
  ];
  room.append(
    h(
      "section",
      { class: "side" },
      h("h2", {}, _("Your packs")),
      list,
      h("div", { class: "row" }, ...buttons),
    ),
    h("div", { class: "found" }, risk, faults, sheet, advice.element),
  );
  catchFiles(room, signal, take);
  follow([PACKS], draw, signal);
  show(asked || recall("last-pack"));

  /** @param {File[]} files */
  async function take(files) {
    faults.replaceChildren();
    for (const file of files) {
      try {
        const { name, figures } = await packIn(file);
        change(_("Opened the pack “{name}”.", { name }), () => {
          wanted = collection.create(name);
          collection.add(wanted, figures);
        });
        show(wanted);
      } catch (error) {
        faults.append(problem(together(messageOf(error), _("Your packs are as they were."))));
      }
    }
  }

  /** Figures that were made with no server, or graded by an older one, get their grades here. @param {string} chosen */
  async function show(chosen) {
    wanted = chosen;
    draw();
    if (id) remember("last-pack", id);
    const items = collection.items(id).filter((item) => !isSettled(item.figure));
    const figures = await graded(
      items.map((item) => item.figure),
      signal,
    );
    if (!figures.some(isSettled)) return;
    for (const [i, { name: _unused, ...figure }] of figures.entries()) collection.amend(items[i].key, figure);
    draw();
  }

  function draw() {
    const active = document.activeElement;
    const focus = active?.getAttribute("data-focus");
    const packs = collection.packs();
    const pack = packs.find((one) => one.id === wanted) ?? packs.at(-1);
    const typing = document.hasFocus() && active instanceof HTMLInputElement && sheet.contains(active);
    const stays = typing && pack?.id === id;
    id = pack?.id ?? "";
    // The address changes before the room is told that it is being left.
    if (!signal.aborted && location.hash === address) {
      address = `#studio/collect${id && `/${id}`}`;
      history.replaceState(null, "", address);
    }
    if (!stays) {
      sheet.replaceChildren(
        ...(pack ? packSheet(pack) : [invitation(_("Packs are where you keep your figures"))]),
      );
    }
    drawList();
    advice.draw();
    const again = [...room.querySelectorAll("button")].find((one) => focus && one.dataset.focus === focus);
    // What was removed leaves the focus on the way to bring it back.
    if (focus) (again ?? document.getElementById("undo"))?.focus({ preventScroll: !again });
  }

  function drawList() {
    risk.replaceChildren(...(collection.atRisk ? [problem(atRisk())] : []));
    list.replaceChildren(
      ...collection.packs().map((pack) =>
        h(
          "button",
          {
            type: "button",
            "aria-pressed": String(pack.id === id),
            "data-focus": pack.id,
            onclick: () => show(pack.id),
          },
          h("span", {}, pack.name || _("Unnamed pack")),
          h("small", {}, ngettext("{n} figure", "{n} figures", pack.count)),
        ),
      ),
    );
  }

  /** @param {Pack} pack */
  function packSheet({ name }) {
    const items = collection.items(id);
    const title = nameBox(name, _("Name of the pack"), _("Name this pack"), (text, run) => {
      name = text;
      change(_("Named a pack “{name}”.", { name }), () => collection.rename(id, name), { run });
    });
    const sort = action(_("Easiest first"), "sort", () =>
      change(_("Put the easiest first in “{name}”.", { name }), () => collection.sort(id)),
    );
    const scrap = action(_("Delete the pack"), "bin", () => {
      wanted = id;
      change(_("Deleted the pack “{name}”.", { name }), () => collection.delete(id));
    });
    [sort.dataset.focus, scrap.dataset.focus] = ["sort", `delete ${id}`];
    sort.hidden = items.filter((item) => item.figure.grade).length < 2;
    warnOfRepeats(items);
    if (!items.length) return [title, invitation(_("This pack is empty")), h("div", { class: "row" }, scrap)];
    return [
      title,
      handOuts(id),
      twice,
      h("ol", { class: "tiles" }, ...items.map(tile)),
      h("div", { class: "row" }, sort, scrap),
    ];
  }

  /** @param {Item[]} items */
  async function warnOfRepeats(items) {
    const keys = items.map((item) => item.key).join();
    if (keys !== compared.keys) {
      const figures = items.map((item) => item.figure);
      compared = { keys, found: repeatsIn(figures, signal) };
      twice.replaceChildren();
    }
    const repeats = await compared.found;
    if (keys !== compared.keys || !repeats.length) return;
    /** @param {Item[]} extra */
    const drop = (extra) => {
      const count = extra.length;
      change(ngettext("Removed {n} duplicate.", "Removed {n} duplicates.", count), () => {
        for (const { key } of extra) collection.remove(key);
      });
    };
    twice.replaceChildren(repeatsNotice(repeats, items, drop));
  }

  /** @param {Item} item @param {number} place @param {Item[]} items */
  function tile({ key, figure }, place, items) {
    const number = place + 1;
    const movers = [-1, 1].map((by) => {
      const label =
        by < 0 ? _("Move figure {number} earlier", { number }) : _("Move figure {number} later", { number });
      const mover = iconAction(label, by < 0 ? "back" : "on", () => move(key, place + by));
      mover.dataset.focus = `${key}${by}`;
      // Still focusable, so that a keyboard that has moved a figure to the end keeps its place.
      mover.setAttribute("aria-disabled", String(!items[place + by]));
      return mover;
    });
    /** @type {(name: string, run: string) => void} */
    const rename = (name, run) => {
      figure = { ...figure, name };
      change(_("Named a figure “{name}”.", { name }), () => collection.amend(key, { name }), { run });
    };
    const bin = iconAction(_("Remove figure {number}", { number }), "bin", () => {
      const { name } = figure;
      change(name ? _("Removed “{name}”.", { name }) : _("Removed figure {number}.", { number }), () =>
        collection.remove(key),
      );
    });
    bin.dataset.focus = `remove ${key}`;
    const face = h(
      "div",
      { draggable: "true", ondragstart: () => (dragged = key), ondragend: () => (dragged = "") },
      h(
        "button",
        {
          class: "tile",
          type: "button",
          "aria-label": _("Open figure {number}: {grade}", { number, grade: gradeWords(figure) }),
          "data-focus": key,
          onclick: () => figureDialog(figure),
        },
        portrait(figure),
        h("span", {}, gradeWords(figure)),
      ),
    );
    return h(
      "li",
      { ondrop: () => dragged && move(dragged, place) },
      face,
      nameBox(figure.name ?? "", _("Name of figure {number}", { number }), _("Name it"), rename),
      h("div", { class: "movers" }, ...movers, bin),
    );
  }

  /** @param {string} key @param {number} place */
  function move(key, place) {
    const number = place + 1;
    change(_("Moved a figure to place {number}.", { number }), () => collection.move(key, place));
  }
}

/** @param {string} title */
const invitation = (title) =>
  h(
    "section",
    { class: "sheet door" },
    h("h2", {}, title),
    h(
      "p",
      {},
      _(
        "Press “Add to a pack” on any figure that you solve, design or discover. Then hand the pack out as a book, a game or a wooden set.",
      ),
    ),
    h("a", { class: "button primary", href: "#studio/design" }, _("Design a figure")),
  );
