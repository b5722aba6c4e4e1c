// A card for each figure, with the player's progress on it.

import { figureName, hrefOf } from "../catalogue.js";
import { progress, settings } from "../device.js";
import { _, ngettext } from "../language.js";
import { frameOf, ringsOf } from "../rules/puzzle.js";
import { setOf, TANGRAM } from "../rules/sets.js";
import { capital, clockTime } from "../rules/words.js";
import { h, icon } from "../ui/dom.js";
import { levelWord, pips } from "../ui/level.js";
import { picture } from "../ui/pictures.js";

/** @import { Listing } from "../catalogue.js" */
/** @import { Ring } from "../rules/geometry.js" */
/** @import { Standing } from "../saving/progress.js" */

const SPAN = 4.6; // so that small figures do not look larger than the rest

/** @param {Listing[]} listings */
export const tiles = (listings) =>
  h("ul", { class: "tiles" }, ...listings.map((listing) => h("li", {}, tile(listing))));

/** How many are done. @param {Listing[]} listings */
export function tally(listings) {
  const standings = listings.map((listing) => progress.of(listing.id));
  const [done, stars] = [
    standings.filter((one) => one.done).length,
    standings.filter((one) => one.star).length,
  ];
  const finished = _("{done} of {count} done", { done, count: listings.length });
  return stars ? `${finished} · ${ngettext("{n} star", "{n} stars", stars)}` : finished;
}

/** @param {Listing} listing */
function tile(listing) {
  const standing = progress.of(listing.id);
  const outline = ringsOf(listing.outline);
  const best =
    settings.clock &&
    standing.best !== null &&
    h("small", {}, " ", _("Best {time}", { time: clockTime(standing.best) }));
  const word = levelWord(listing.level ?? 0);
  const level =
    word &&
    h("span", { class: "level", role: "img", "aria-label": word, title: word }, pips(listing.level ?? 0));
  const name = h("span", { class: "name" }, capital(figureName(listing)));
  return h(
    "a",
    { class: "tile", href: hrefOf(listing) },
    portrait(outline, frameOf(outline), standing, setOf(listing.set)),
    name,
    level,
    best,
    seal(standing),
  );
}

/** The figure with the player's own pieces on it. @param {Ring[]} outline @param {string} frame @param {Standing} standing */
export function portrait(outline, frame, { attempt }, set = TANGRAM) {
  const pieces =
    attempt?.frame === frame && attempt.pieces.length === set.shapes.length ? attempt.pieces : [];
  return picture(
    outline,
    pieces.map((piece) => (piece.at === "set" ? piece : { ...piece, at: "tray" })),
    SPAN,
    set,
  );
}

/** @param {Standing} standing */
export function seal({ done, star }) {
  const words = h("span", { class: "unseen" }, star ? _(", finished with a star") : _(", finished"));
  return done && h("span", { class: `seal ${star ? "gold" : ""}` }, icon(star ? "star" : "tick"), words);
}
