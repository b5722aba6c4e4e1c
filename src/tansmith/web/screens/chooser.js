// All the figures, a pack to a shelf, under today's shape.

import { dailyId, dailyPuzzle } from "../catalogue.js";
import { progress, settings } from "../device.js";
import { streakOf, today } from "../rules/calendar.js";
import { frameOf, ringsOf } from "../rules/puzzle.js";
import { capital, clockTime, plural } from "../rules/words.js";
import { goButton, h, icon } from "../ui/dom.js";
import { laidOut, picture } from "../ui/pictures.js";
import { longDate, menu } from "./shared.js";

/** @import { Catalogue, Listing, Shelf } from "../catalogue.js" */
/** @import { Ring } from "../rules/geometry.js" */
/** @import { Standing } from "../saving/progress.js" */

const SPAN = 4.6; // so that small figures do not look larger than the rest
let scrolled = 0;

/** @param {HTMLElement} root @param {Catalogue} site @returns {() => void} how to clean up */
export function chooserScreen(root, site) {
  const body = h("div", { class: "shelves" });
  const brand = h(
    "div",
    { class: "brand" },
    h("img", { src: "icon.svg", alt: "", width: 40, height: 40 }),
    h("h1", {}, "Tansmith"),
  );
  const studio = site.studio && goButton("Studio", "pencil", "#studio", { class: "button to-studio" });
  root.append(
    h(
      "div",
      { class: "page" },
      h("header", { class: "bar" }, brand, h("div", { class: "row" }, studio, ...menu())),
      body,
    ),
  );
  document.title = "Tansmith";
  fill();
  scrollTo(0, scrolled);

  const listening = new AbortController();
  // Another tab, an import or midnight may change what there is to show.
  for (const type of ["storage", "settings", "imported", "visibilitychange"])
    addEventListener(type, fill, { signal: listening.signal });
  return () => {
    scrolled = scrollY;
    listening.abort();
  };

  function fill() {
    const focused = document.activeElement?.getAttribute("href");
    const graded = site.packs.filter((pack) => !pack.own);
    const shelves = site.packs.map((pack) => shelf(pack, graded.indexOf(pack) + 1, graded.length));
    body.replaceChildren(...(site.daily.count ? [daily()] : []), ...shelves);
    [...body.querySelectorAll("a")]
      .find((link) => link.getAttribute("href") === focused)
      ?.focus({ preventScroll: true });
  }
}

function daily() {
  const now = today();
  const days = progress.days();
  const streak = streakOf(days, now);
  const standing = progress.of(dailyId(now.day));
  const frame = h("span", { class: "frame" });
  // Offline on a first visit there may be no picture; the link says so when it is followed.
  dailyPuzzle(now.day).then(
    (puzzle) => frame.append(portrait(puzzle.outline, puzzle.frame, standing)),
    () => {},
  );
  const week = Array.from({ length: 7 }, (_, i) => {
    const day = now.day - 6 + i;
    const done = days.some((finish) => finish.day === day);
    return h("span", { class: done ? "done" : "", "data-day": longDate(day)[0] }, done && icon("tick"));
  });
  return h(
    "a",
    { class: "today", href: "#today" },
    picture([], laidOut({ 0: [0, 0, 152], 3: [1.5, 1.3, 20], 5: [-0.7, 1.75, 24] }), 4),
    frame,
    h(
      "span",
      { class: "words" },
      h("strong", {}, "Today’s shape"),
      h("span", { class: "date" }, ` ${longDate(now.day)} `),
      h("span", { class: "week", "aria-hidden": "true" }, ...week),
      h("span", { class: "streak" }, streak ? `${streak}-day streak` : "Finish it to start a streak"),
    ),
    picture([], laidOut({ 1: [1.5, 1.7, 200], 2: [0, 0, 335], 4: [-0.8, 1.6, 70], 6: [2, -0.1, 28] }), 4),
    seal(standing),
  );
}

/** @param {Shelf} pack @param {number} level 0 for a pack of the player's own @param {number} levels */
function shelf(pack, level, levels) {
  const standings = pack.figures.map((listing) => progress.of(listing.id));
  const [done, stars] = [
    standings.filter((one) => one.done).length,
    standings.filter((one) => one.star).length,
  ];
  const pips = Array.from({ length: levels }, (_, i) => h("i", { class: i < level ? "full" : "" }));
  return h(
    "section",
    { class: "shelf" },
    h(
      "div",
      { class: "shelf-head" },
      h("h2", {}, pack.name),
      level > 0 &&
        h("span", { class: "pips", role: "img", "aria-label": `Difficulty ${level} of ${levels}` }, ...pips),
      h("p", {}, `${done} of ${pack.figures.length} done`, stars > 0 && ` · ${plural(stars, "star")}`),
    ),
    h(
      "ul",
      { class: "tiles" },
      ...pack.figures.map((listing, i) => h("li", {}, tile(listing, standings[i]))),
    ),
  );
}

/** @param {Listing} listing @param {Standing} standing */
function tile(listing, standing) {
  const outline = ringsOf(listing.outline);
  const best =
    settings.clock && standing.best !== null && h("small", {}, ` Best ${clockTime(standing.best)}`);
  const href = `#play/${encodeURIComponent(listing.slug)}`;
  const name = h("span", { class: "name" }, capital(listing.name));
  return h(
    "a",
    { class: "tile", href },
    portrait(outline, frameOf(outline), standing),
    name,
    best,
    seal(standing),
  );
}

/** The figure with the player's own pieces on it. @param {Ring[]} outline @param {string} frame @param {Standing} standing */
function portrait(outline, frame, { attempt }) {
  const pieces = attempt?.frame === frame ? attempt.pieces : [];
  return picture(
    outline,
    pieces.map((piece) => (piece.at === "set" ? piece : { ...piece, at: "tray" })),
    SPAN,
  );
}

/** @param {Standing} standing */
function seal({ done, star }) {
  const words = h("span", { class: "unseen" }, star ? ", finished with a star" : ", finished");
  return done && h("span", { class: `seal ${star ? "gold" : ""}` }, icon(star ? "star" : "tick"), words);
}
