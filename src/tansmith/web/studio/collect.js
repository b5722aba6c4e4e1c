// Collect: the packs on this device, and the figures of one of them in their order.

import { plural } from "../rules/words.js";
import { h } from "../ui/dom.js";
import { figureDialog } from "./actions.js";
import { graded } from "./api.js";
import { catchFiles, choose } from "./bringing.js";
import { handOuts } from "./handing-out.js";
import { AT_RISK, collection, recall, remember } from "./keeping.js";
import { LONGEST_NAME, packIn } from "./pack-file.js";
import { repeatsIn, repeatsNotice } from "./repeats.js";
import { action, gradeWords, iconAction, messageOf, portrait, problem } from "./widgets.js";

/** @import { Item, Pack } from "./collection.js" */

/** @type {import("./index.js").Room} */
export function collectRoom(room, signal, asked) {
  const [list, news, risk, faults, sheet] = [
    h("div", { class: "packs" }),
    h("div", { class: "news" }),
    h("div"),
    h("div"),
    h("div", { class: "pack" }),
  ];
  const twice = h("div");
  /** The keys of the figures that were last compared, and what was found. */
  let compared = { keys: "", found: repeatsIn([], signal) };
  let [id, dragged] = [asked || recall("last-pack"), ""];
  const start = () => {
    show(collection.create("New pack"));
    sheet.querySelector("input")?.select();
  };
  const buttons = [
    action("New pack", "plus", start),
    action("Open a pack file", "open", () => choose(take, { multiple: true })),
  ];
  room.append(
    h("section", { class: "side" }, h("h2", {}, "Your packs"), list, h("div", { class: "row" }, ...buttons)),
    h("div", { class: "found" }, risk, faults, sheet, news),
  );
  catchFiles(room, signal, take);
  addEventListener("storage", (event) => event.key?.includes("/pack/") !== false && !typing() && draw(), {
    signal,
  });
  document.addEventListener("close", () => !typing() && draw(), { signal, capture: true });
  show(id);

  /** @param {File[]} files */
  async function take(files) {
    faults.replaceChildren();
    for (const file of files) {
      try {
        const { name, figures } = await packIn(file);
        const made = collection.create(name);
        collection.add(made, figures);
        show(made);
      } catch (error) {
        faults.append(problem(`${messageOf(error)} Your packs are as they were.`));
      }
    }
  }

  /** Figures that were made with no server, or graded by an older one, get their grades here. @param {string} chosen */
  async function show(chosen) {
    id = chosen;
    draw();
    if (id) remember("last-pack", id);
    const items = collection.items(id).filter((item) => !item.figure.grade?.level);
    const figures = await graded(
      items.map((item) => item.figure),
      signal,
    );
    if (!figures.some((figure) => figure.grade?.level)) return;
    for (const [i, { name: _, ...figure }] of figures.entries()) collection.amend(items[i].key, figure);
    if (!typing()) draw();
  }

  function typing() {
    return (
      document.hasFocus() &&
      document.activeElement instanceof HTMLInputElement &&
      sheet.contains(document.activeElement)
    );
  }

  function draw() {
    const focus = document.activeElement?.getAttribute("data-focus");
    const packs = collection.packs();
    const pack = packs.find((one) => one.id === id) ?? packs.at(-1);
    id = pack?.id ?? "";
    if (!signal.aborted) history.replaceState(null, "", `#studio/collect${id && `/${id}`}`);
    sheet.replaceChildren(
      ...(pack ? packSheet(pack) : [invitation("Packs are where you keep your figures")]),
    );
    drawList();
    [...room.querySelectorAll("button")].find((one) => focus && one.dataset.focus === focus)?.focus();
  }

  function drawList() {
    risk.replaceChildren(...(collection.atRisk ? [problem(AT_RISK)] : []));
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
          h("span", {}, pack.name || "Unnamed pack"),
          h("small", {}, plural(pack.count, "figure")),
        ),
      ),
    );
  }

  /** @param {Pack} pack */
  function packSheet({ name }) {
    const items = collection.items(id);
    const title = nameBox(name, "Name of the pack", "Name this pack", (text) => collection.rename(id, text));
    const sort = action("Easiest first", "sort", () => change(() => collection.sort(id)));
    const scrap = action("Delete the pack", "bin", () => removed(`“${name}”`, collection.delete(id)));
    sort.dataset.focus = "sort";
    sort.hidden = items.filter((item) => item.figure.grade).length < 2;
    warnOfRepeats(items);
    if (!items.length) return [title, invitation("This pack is empty"), h("div", { class: "row" }, scrap)];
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
      const undos = extra.map((item) => collection.remove(item.key));
      removed(plural(extra.length, "duplicate"), () => undos.map((undo) => undo()));
    };
    twice.replaceChildren(repeatsNotice(repeats, items, drop));
  }

  /** @param {Item} item @param {number} place @param {Item[]} items */
  function tile({ key, figure }, place, items) {
    const which = `figure ${place + 1}`;
    const movers = [-1, 1].map((by) => {
      const mover = iconAction(`Move ${which} ${by < 0 ? "earlier" : "later"}`, by < 0 ? "back" : "on", () =>
        change(() => collection.move(key, place + by)),
      );
      mover.dataset.focus = `${key}${by}`;
      // Still focusable, so that a keyboard that has moved a figure to the end keeps its place.
      mover.setAttribute("aria-disabled", String(!items[place + by]));
      return mover;
    });
    const rename = (/** @type {string} */ name) => {
      figure = { ...figure, name };
      collection.amend(key, { name });
    };
    const face = h(
      "div",
      { draggable: "true", ondragstart: () => (dragged = key), ondragend: () => (dragged = "") },
      h(
        "button",
        {
          class: "tile",
          type: "button",
          "aria-label": `Open ${which}: ${gradeWords(figure)}`,
          "data-focus": key,
          onclick: () => figureDialog(figure),
        },
        portrait(figure),
        h("span", {}, gradeWords(figure)),
      ),
    );
    return h(
      "li",
      { ondrop: () => dragged && change(() => collection.move(dragged, place)) },
      face,
      nameBox(figure.name ?? "", `Name of ${which}`, "Name it", rename),
      h(
        "div",
        { class: "movers" },
        ...movers,
        iconAction(`Remove ${which}`, "bin", () =>
          removed(`“${figure.name || which}”`, collection.remove(key)),
        ),
      ),
    );
  }

  /** Saved at each letter, since a tab may close at any time.
   * @param {string} value @param {string} label @param {string} placeholder @param {(text: string) => void} save */
  function nameBox(value, label, placeholder, save) {
    const box = h("input", {
      type: "text",
      class: "naming",
      value,
      placeholder,
      maxlength: LONGEST_NAME,
      "aria-label": label,
    });
    box.addEventListener("input", () => {
      save(box.value.trim());
      drawList();
    });
    return box;
  }

  /** @param {() => void} work */
  function change(work) {
    work();
    draw();
  }

  /** @param {string} what @param {() => void} restore */
  function removed(what, restore) {
    const from = id;
    const undo = action("Undo", "undo", () => {
      restore();
      news.replaceChildren();
      show(from);
    });
    const close = iconAction("Dismiss", "close", () => news.replaceChildren());
    draw();
    news.replaceChildren(
      h("div", { class: "undo", role: "status" }, h("span", {}, `Removed ${what}.`), undo, close),
    );
    undo.focus();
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
      "Press “Add to a pack” on any figure that you solve, design or discover. Then hand the pack out as a book, a game or a wooden set.",
    ),
    h("a", { class: "button primary", href: "#studio/design" }, "Design a figure"),
  );
