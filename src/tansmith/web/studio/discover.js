// Discover: a gallery of figures that the server makes up, breeds from favourites, or likens to a word or a picture.

import { follow, store } from "../device.js";
import { _, named } from "../language.js";
import { cornersOf } from "../rules/pieces.js";
import { posesOf } from "../rules/puzzle.js";
import { TANGRAM } from "../rules/sets.js";
import { h, icon } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { figureDialog } from "./actions.js";
import { ask, figuresOf } from "./api.js";
import { catchFiles, choose } from "./bringing.js";
import { filters, isUnfiltered, wishes } from "./filters.js";
import { addDialog } from "./keeping.js";
import { checked, checkSize } from "./pack-file.js";
import { change } from "./undoing.js";
import { action, busy, field, gradeWords, messageOf, portrait, problem, switcher } from "./widgets.js";

/** @import { Figure } from "../rules/puzzle.js" */
/** @import { Arrangement } from "./api.js" */
/**
 * @typedef {object} Source
 * @property {() => string} title
 * @property {() => string} waiting
 * @property {number} [rounds] How many times to ask, so that rare figures show as they are found.
 * @property {(seed: number, signal: AbortSignal, round: number) => Promise<{figures: {pieces: Arrangement, name?: string, fit?: number}[]}>} make
 */

const FAVOURITES = "studio/favourite/";
const MOST_LEFT = 8;
const [HANDFUL, BROOD_SIZE, MOST_PARENTS, SECONDS, IMAGINED] = [5, 20, 100, 3, 8];

/** @type {Source} */
const FRESH = {
  title: () => _("New figures"),
  waiting: () => _("Making up figures…"),
  rounds: 4,
  make(seed, signal, round) {
    // Chance hardly ever makes a symmetric figure, and they are the handsomest.
    const lean = round === 0 && isUnfiltered() ? { symmetry: "mirror", where: "corners=9..18" } : {};
    return ask("generate", { ...wishes(), ...lean, count: HANDFUL, seed, timeout: SECONDS }, { signal });
  },
};

/** @type {Source} */
const BROOD = {
  title: () => _("Bred from your favourites"),
  waiting: () => _("Breeding…"),
  make(seed, signal) {
    const parents = favourites().slice(0, MOST_PARENTS).map(arrangementOf);
    return ask("evolve", { ...wishes(), parents, count: BROOD_SIZE, seed, timeout: SECONDS }, { signal });
  },
};

/** @type {(file: File) => Source} */
const like = (file) => ({
  title: () => _("Like {name}", { name: file.name }),
  waiting: () => _("Looking for the best likeness. This takes a few seconds…"),
  make(seed, signal) {
    checkSize(file);
    return ask("imitate", file, { query: { name: file.name.slice(-300), seed }, signal });
  },
});

/** @type {(word: string) => Source} */
const imagined = (word) => ({
  title: () => _("Figures of “{word}”", { word }),
  waiting: () => _("Imagining. This takes a few seconds…"),
  make: (seed, signal) => ask("imagine", { word, count: IMAGINED, seed }, { signal }),
});

/** @typedef {{source: Source, shown: {figure: Figure, fit?: number}[]}} Showing */

/** Kept while the page lasts, with the galleries that were left for it. @type {Showing & {colour: boolean, left: Showing[]}} */
const gallery = { source: FRESH, shown: [], colour: false, left: [] };

/** What was asked for stays within reach, unlike what chance gave. @param {Showing} next */
function turnTo(next) {
  const { source, shown, left } = gallery;
  const leaving = source === FRESH || (source === BROOD && !shown.length) ? [] : [{ source, shown }];
  const others = left.filter((one) => one !== next && !(leaving.length && one.source === source));
  Object.assign(gallery, next, { left: [...leaving, ...others].slice(0, MOST_LEFT) });
}

/** Goes to Discover, to imitate a file. @param {File} file */
export function imitateNext(file) {
  turnTo({ source: like(file), shown: [] });
  location.assign("#studio/discover");
}

/** @type {import("./index.js").Room} */
export function discoverRoom(room, signal) {
  const [title, tiles, news, shelf] = [
    h("h2"),
    h("ul", { class: "tiles" }),
    h("div"),
    h("section", { class: "sheet panel favourites" }),
  ];
  const more = action(_("Show more"), "plus", () => load(gallery.source, true));
  const earlier = h("div", { class: "row earlier", role: "group", "aria-label": _("Earlier galleries") });
  const afresh = action(_("Back to new figures"), "back", () => load(FRESH));
  /** @param {File[]} files */
  const imitate = ([file]) => file && load(like(file));
  const look = switcher(
    _("Show"),
    { silhouettes: _("Silhouettes"), colour: _("Colour") },
    gallery.colour ? "colour" : "silhouettes",
    (chosen) => {
      gallery.colour = chosen === "colour";
      drawTiles();
    },
  );
  let asking = new AbortController();
  signal.addEventListener("abort", () => asking.abort());
  follow([FAVOURITES], drawShelf, signal);
  catchFiles(room, signal, imitate);
  room.append(
    h(
      "div",
      { class: "side" },
      wordBox((word) => load(imagined(word))),
      filters(refilter),
      action(_("Imitate a picture"), "open", () => choose(imitate)),
    ),
    h(
      "section",
      { class: "found" },
      h("div", { class: "heading" }, title, look),
      earlier,
      tiles,
      news,
      h("div", { class: "row" }, more, afresh),
      shelf,
    ),
  );
  if (gallery.shown.length) drawTiles();
  else load(gallery.source, true);

  function refilter() {
    if (gallery.source === BROOD && favourites().length) load(BROOD);
    else if (gallery.source === BROOD || gallery.source === FRESH) load(FRESH);
    else notify(_("Filters apply to new and bred figures. These stay as they are."), 6);
  }

  /** @param {Showing} showing */
  function goBack(showing) {
    asking.abort();
    news.replaceChildren();
    turnTo(showing);
    drawTiles();
    if (!showing.shown.length) load(showing.source, true);
  }

  /** @param {Source} source */
  async function load(source, adding = false) {
    asking.abort();
    asking = new AbortController();
    const stale = asking.signal;
    if (!adding) turnTo({ source, shown: [] });
    drawTiles(gallery.shown.length);
    news.replaceChildren(busy(source.waiting()));
    const before = gallery.shown.length;
    let trouble = _("Nothing new was found. Try again, or with fewer filters.");
    try {
      for (let round = 0; round < (source.rounds ?? 1); round++) {
        const { figures: made } = await source.make(Math.floor(Math.random() * 2 ** 31), stale, round);
        const found = (await figuresOf(made, stale)).map((figure, i) => ({ figure, fit: made[i].fit }));
        found.sort((a, b) => (b.fit ?? 0) - (a.fit ?? 0));
        gallery.shown.push(
          ...found.filter(({ figure }) => gallery.shown.every((old) => old.figure.id !== figure.id)),
        );
        drawTiles(tiles.childElementCount);
        if (made.length < HANDFUL) break;
      }
    } catch (error) {
      trouble = messageOf(error);
    }
    if (stale.aborted) return;
    news.replaceChildren(...(gallery.shown.length > before ? [] : [problem(trouble)]));
  }

  /** @param {number} kept How many tiles stay as they are, since one may have the focus. */
  function drawTiles(kept = 0) {
    title.textContent = gallery.source.title();
    afresh.hidden = gallery.source === FRESH;
    earlier.replaceChildren(
      ...gallery.left.map((one) => action(one.source.title(), "back", () => goBack(one))),
    );
    if (!kept) tiles.replaceChildren();
    tiles.append(
      ...gallery.shown.slice(kept).map(({ figure, fit }, n) => {
        const i = kept + n;
        const caption = fit ? _("{percent}% alike", { percent: Math.floor(fit * 100) }) : gradeWords(figure);
        const open = {
          class: "tile",
          type: "button",
          "aria-label": _("Figure {number}: {caption}", { number: i + 1, caption }),
          onclick: () => figureDialog(figure),
        };
        const heart = {
          class: "heart",
          type: "button",
          "aria-label": _("Favourite figure {number}", { number: i + 1 }),
          onclick: () => toggle(figure),
        };
        return h(
          "li",
          {},
          h("button", open, portrait(figure, gallery.colour), h("span", {}, caption)),
          h("button", heart, icon("heart")),
        );
      }),
    );
    drawShelf();
  }

  /** @param {Figure} figure */
  function toggle(figure) {
    const liked = favourites().some(({ id }) => id === figure.id);
    change(liked ? _("Removed a favourite.") : _("Added a favourite."), () =>
      store.put(FAVOURITES + figure.id, liked ? null : { figure }),
    );
  }

  function drawShelf() {
    const liked = favourites();
    tiles.querySelectorAll(".heart").forEach((heart, i) => {
      heart.setAttribute("aria-pressed", String(liked.some(({ id }) => id === gallery.shown[i].figure.id)));
    });
    shelf.classList.toggle("bare", !liked.length);
    if (!liked.length)
      return shelf.replaceChildren(
        h("p", { class: "aside" }, _("Give a heart to the figures you like, and breed new ones from them.")),
      );
    const thumbs = liked.map((figure, i) =>
      h(
        "button",
        {
          class: "thumb",
          type: "button",
          "aria-label": _("Open favourite {number}", { number: i + 1 }),
          onclick: () =>
            figureDialog(figure, {
              more: [action(_("Remove from favourites"), "bin", () => toggle(figure))],
            }),
        },
        portrait(figure, gallery.colour),
      ),
    );
    const breed = () => {
      load(BROOD);
      title.scrollIntoView({ block: "center" });
    };
    shelf.replaceChildren(
      h("div", { class: "strip", role: "group", "aria-label": _("Favourites") }, ...thumbs),
      h(
        "div",
        { class: "row" },
        action(_("Breed"), "heart", breed, "primary"),
        action(_("Add to a pack"), "plus", () => addDialog(liked)),
      ),
    );
  }
}

/** @param {(word: string) => void} wanted */
function wordBox(wanted) {
  const word = h("input", {
    type: "text",
    maxlength: 100,
    placeholder: named("figure", "giraffe"),
    enterkeyhint: "go",
  });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    if (word.value.trim()) wanted(word.value.trim());
    else word.focus();
  };
  return h(
    "form",
    { class: "sheet panel", onsubmit },
    field(_("A figure of any word"), word),
    h("button", { class: "button primary", type: "submit" }, _("Imagine")),
  );
}

/** @type {() => Figure[]} */
const favourites = () =>
  store
    .keys(FAVOURITES)
    .flatMap((key) => store.read(key, ({ figure }) => Boolean(checked(figure)))?.figure ?? []);

/** @type {(figure: Figure) => Arrangement} */
const arrangementOf = (figure) =>
  posesOf(figure).map((pose, i) => ({
    piece: TANGRAM.shapes[i].name,
    corners: cornersOf(TANGRAM.shapes[i], pose),
  }));
