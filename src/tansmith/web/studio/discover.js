// Discover: a gallery of figures that the server makes up, breeds from favourites, or likens to a picture.

import { store } from "../device.js";
import { cornersOf, SHAPES } from "../rules/pieces.js";
import { posesOf } from "../rules/puzzle.js";
import { h } from "../ui/dom.js";
import { figureDialog } from "./actions.js";
import { ask, figuresOf } from "./api.js";
import { catchFiles, choose } from "./bringing.js";
import { filters, wishes } from "./filters.js";
import { addDialog } from "./keeping.js";
import { checked, checkSize } from "./pack-file.js";
import { symbol } from "./symbols.js";
import { action, busy, gradeWords, messageOf, portrait, problem, switcher } from "./widgets.js";

/** @import { Figure } from "../rules/puzzle.js" */
/** @import { Arrangement } from "./api.js" */
/**
 * @typedef {object} Source
 * @property {string} title
 * @property {string} waiting
 * @property {(seed: number, signal: AbortSignal) => Promise<{figures: {pieces: Arrangement, fit?: number}[]}>} make
 */

const FAVOURITES = "studio/favourite/";
const [BATCH, MOST_PARENTS, SECONDS] = [18, 100, 3];

/** @type {Source} */
const FRESH = {
  title: "New figures",
  waiting: "Making up figures…",
  make: (seed, signal) => ask("generate", { ...wishes(), count: BATCH, seed, timeout: SECONDS }, { signal }),
};

/** @type {Source} */
const BROOD = {
  title: "Bred from your favourites",
  waiting: "Breeding…",
  make(seed, signal) {
    const parents = favourites().slice(0, MOST_PARENTS).map(arrangementOf);
    return ask("evolve", { ...wishes(), parents, count: BATCH, seed, timeout: SECONDS }, { signal });
  },
};

/** @type {(file: File) => Source} */
const like = (file) => ({
  title: `Like ${file.name}`,
  waiting: "Looking for the best likeness. This takes a few seconds…",
  make(seed, signal) {
    checkSize(file);
    return ask("imitate", file, { query: { name: file.name.slice(-300), seed }, signal });
  },
});

/** Kept while the page lasts. @type {{source: Source, shown: {figure: Figure, fit?: number}[], colour: boolean}} */
const gallery = { source: FRESH, shown: [], colour: false };

/** @type {import("./index.js").Room} */
export function discoverRoom(room, signal) {
  const [title, tiles, news, shelf] = [
    h("h2"),
    h("ul", { class: "tiles" }),
    h("div"),
    h("section", { class: "sheet panel favourites" }),
  ];
  const more = action("Show more", "plus", () => load(gallery.source, true));
  const afresh = action("Back to new figures", "back", () => load(FRESH));
  /** @param {File[]} files */
  const imitate = ([file]) => file && load(like(file));
  const look = switcher(
    "Show",
    { silhouettes: "Silhouettes", colour: "Colour" },
    gallery.colour ? "colour" : "silhouettes",
    (chosen) => {
      gallery.colour = chosen === "colour";
      drawTiles();
    },
  );
  let asking = new AbortController();
  signal.addEventListener("abort", () => asking.abort());
  addEventListener("storage", drawShelf, { signal });
  catchFiles(room, signal, imitate);
  room.append(
    h(
      "div",
      { class: "side" },
      filters(() => load(gallery.source === BROOD && favourites().length ? BROOD : FRESH)),
      action("Imitate a picture", "open", () => choose(imitate)),
    ),
    h(
      "section",
      { class: "found" },
      h("div", { class: "heading" }, title, look),
      tiles,
      news,
      h("div", { class: "row" }, more, afresh),
      shelf,
    ),
  );
  if (gallery.shown.length) drawTiles();
  else load(gallery.source);

  /** @param {Source} source */
  async function load(source, adding = false) {
    asking.abort();
    asking = new AbortController();
    const stale = asking.signal;
    Object.assign(gallery, { source, shown: adding ? gallery.shown : [] });
    drawTiles();
    news.replaceChildren(busy(source.waiting));
    try {
      const { figures: made } = await source.make(Math.floor(Math.random() * 2 ** 31), stale);
      const found = (await figuresOf(made, stale)).map((figure, i) => ({ figure, fit: made[i].fit }));
      const fresh = found.filter(({ figure }) => gallery.shown.every((old) => old.figure.id !== figure.id));
      gallery.shown.push(...fresh);
      news.replaceChildren(...(fresh.length ? [] : [problem("Nothing new was found. Try fewer filters.")]));
      drawTiles();
    } catch (error) {
      if (!stale.aborted) news.replaceChildren(problem(messageOf(error)));
    }
  }

  function drawTiles() {
    title.textContent = gallery.source.title;
    [more.hidden, afresh.hidden] = [!gallery.shown.length, gallery.source === FRESH];
    tiles.replaceChildren(
      ...gallery.shown.map(({ figure, fit }, i) => {
        const caption = fit ? `${Math.floor(fit * 100)}% alike` : gradeWords(figure);
        const open = {
          class: "tile",
          type: "button",
          "aria-label": `Figure ${i + 1}: ${caption}`,
          onclick: () => figureDialog(figure),
        };
        const heart = {
          class: "heart",
          type: "button",
          "aria-label": `Favourite figure ${i + 1}`,
          onclick: () => toggle(figure),
        };
        return h(
          "li",
          {},
          h("button", open, portrait(figure, gallery.colour), h("span", {}, caption)),
          h("button", heart, symbol("heart")),
        );
      }),
    );
    drawShelf();
  }

  /** @param {Figure} figure */
  function toggle(figure) {
    if (favourites().some(({ id }) => id === figure.id)) store.remove(FAVOURITES + figure.id);
    else store.write(FAVOURITES + figure.id, { figure });
    drawShelf();
  }

  function drawShelf() {
    const liked = favourites();
    tiles.querySelectorAll(".heart").forEach((heart, i) => {
      heart.setAttribute("aria-pressed", String(liked.some(({ id }) => id === gallery.shown[i].figure.id)));
    });
    shelf.classList.toggle("bare", !liked.length);
    if (!liked.length)
      return shelf.replaceChildren(
        h("p", { class: "aside" }, "Give a heart to the figures you like, and breed new ones from them."),
      );
    const thumbs = liked.map((figure, i) =>
      h(
        "button",
        {
          class: "thumb",
          type: "button",
          title: "Remove from favourites",
          "aria-label": `Remove favourite ${i + 1}`,
          onclick: () => toggle(figure),
        },
        portrait(figure, gallery.colour),
      ),
    );
    const breed = () => {
      load(BROOD);
      title.scrollIntoView({ block: "center" });
    };
    shelf.replaceChildren(
      h("div", { class: "strip", role: "group", "aria-label": "Favourites" }, ...thumbs),
      h(
        "div",
        { class: "row" },
        action("Breed", "heart", breed, "primary"),
        action("Add to a pack", "plus", () => addDialog(liked)),
      ),
    );
  }
}

/** @type {() => Figure[]} */
const favourites = () =>
  store
    .keys(FAVOURITES)
    .flatMap((key) => store.read(key, ({ figure }) => Boolean(checked(figure)))?.figure ?? []);

/** @type {(figure: Figure) => Arrangement} */
const arrangementOf = (figure) =>
  posesOf(figure).map((pose, i) => ({ piece: SHAPES[i].noun.split(" ")[0], corners: cornersOf(i, pose) }));
