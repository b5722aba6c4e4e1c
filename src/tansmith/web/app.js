// The router: the address's fragment names the screen.

import { catalogue, dailyId, dailyPuzzle, hrefOf, puzzleAt, shelfOf } from "./catalogue.js";
import { progress, store } from "./device.js";
import { streakOf, today } from "./rules/calendar.js";
import { capital } from "./rules/words.js";
import { chooserScreen } from "./screens/chooser.js";
import { playScreen } from "./screens/play.js";
import { longDate } from "./screens/shared.js";
import { button, goButton, h } from "./ui/dom.js";

/** @import { Catalogue, Listing } from "./catalogue.js" */
/** @typedef {(root: HTMLElement) => (() => void) | undefined | Promise<(() => void) | undefined>} Screen Draws itself, and may return how to clean up. */

const root = /** @type {HTMLElement} */ (document.querySelector("main"));
const isSlug = (/** @type {any} */ saved) => typeof saved.slug === "string";
/** @type {(() => void) | undefined} */
let leave;
let visits = 0;
let dayShown = 0;

addEventListener("hashchange", route);
addEventListener("visibilitychange", () => location.hash === "#today" && isStale(dayShown) && route());
await route();
keepForOffline();

async function route() {
  const visit = ++visits;
  const screen = await screenFor(location.hash.slice(1)).catch(troubleScreen);
  if (visit !== visits) return;
  leave?.();
  leave = undefined;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  root.replaceChildren();
  scrollTo(0, 0);
  try {
    const cleanUp = await screen(root);
    if (visit === visits) leave = cleanUp;
    else cleanUp?.();
  } catch (error) {
    if (visit === visits) troubleScreen(error)(root);
  }
  if (visit > 1 && !root.contains(document.activeElement)) root.focus({ preventScroll: true });
}

/** @param {string} hash @returns {Promise<Screen>} */
async function screenFor(hash) {
  if (/^(studio|share)/.test(hash)) {
    const studio = await import(new URL("studio/index.js", import.meta.url).href);
    return (root) => studio.open(root, hash);
  }
  const site = await catalogue();
  const all = site.packs.flatMap((pack) => pack.figures);
  if (hash === "figures" || (!hash && !all.length)) return (root) => chooserScreen(root, site);
  if (hash === "today") return dailyScreen(all);

  const [, tag, name] = hash.match(/^library\/([^/]*)\/(.*)/) ?? [];
  if (tag) return libraryScreen(site, tag, decodeURIComponent(name));

  const last = store.read("last", isSlug);
  const slug = hash ? decodeURIComponent(hash.replace(/^play\//, "")) : last?.slug;
  let listing =
    all.find((one) => one.slug === slug || one.id === slug) ??
    all.find((one) => slug && one.name.toLowerCase() === slug.toLowerCase());
  if (!hash) {
    // A pack of one's own that has never been opened is what the visit is for.
    const fresh = site.packs.find(
      (pack) => pack.own && pack.figures.every((one) => !progress.of(one.id).attempt),
    );
    if (!fresh && last?.daily && site.daily.count) {
      history.replaceState(null, "", "#today");
      return dailyScreen(all);
    }
    // A shelf that has gone, or cannot be had offline, gives way to the packs.
    const resumed = !fresh && last?.tag && (await libraryScreen(site, last.tag, last.slug).catch(() => null));
    if (resumed) {
      history.replaceState(null, "", hrefOf(last));
      return resumed;
    }
    listing = fresh?.figures[0] ?? listing ?? nextAfter(all) ?? all[0];
    history.replaceState(null, "", hrefOf(listing));
  }
  const found = listing;
  const pack = site.packs.find((pack) => found && pack.figures.includes(found));
  if (!found || !pack) throw new Error("There is no such figure here.");
  return figureScreen(found, pack, all);
}

/** @param {Catalogue} site @param {string} tag @param {string} slug @returns {Promise<Screen>} */
async function libraryScreen(site, tag, slug) {
  const theme = site.library?.shelves.find((one) => one.tag === tag);
  const figures = theme ? await shelfOf(theme) : [];
  const found = figures.find((one) => one.slug === slug.toLowerCase() || one.id === slug);
  if (!found) throw new Error("There is no such figure here.");
  return figureScreen(found, { name: capital(tag), figures }, figures);
}

/** @param {Listing} found @param {{name: string, figures: Listing[]}} pack @param {Listing[]} all Those that may come next. @returns {Promise<Screen>} */
async function figureScreen(found, pack, all) {
  const puzzle = await puzzleAt(found);
  const next = nextAfter(all, found);
  store.write("last", { slug: found.slug, tag: found.tag });
  return (root) =>
    playScreen(root, puzzle, {
      shelf: `${pack.name} · ${pack.figures.indexOf(found) + 1} of ${pack.figures.length}`,
      next: next && { href: hrefOf(next), label: "Next figure" },
    });
}

/** @param {Listing[]} all @returns {Promise<Screen>} */
async function dailyScreen(all) {
  const { day } = today();
  dayShown = day;
  const puzzle = await dailyPuzzle(day);
  const next = nextAfter(all);
  store.write("last", { slug: "", ...store.read("last", isSlug), daily: true });
  return (root) =>
    playScreen(root, puzzle, {
      shelf: longDate(day),
      next: next && { href: hrefOf(next), label: "Next figure" },
      onDone: () => progress.finishDay({ ...today(), day }),
      remark: () => `${streakOf(progress.days(), today())}-day streak`,
    });
}

/** A shape left open gives way to a new day's, but yesterday's may be finished if it was begun. @param {number} day */
function isStale(day) {
  const { done, attempt } = progress.of(dailyId(day));
  const begun = !done && attempt?.pieces.some((piece) => piece.at !== "tray");
  const age = today().day - day;
  return age !== 0 && !(begun && Math.abs(age) === 1);
}

/** The next figure that is not done yet, or else simply the next. @param {Listing[]} all @param {Listing} [current] */
function nextAfter(all, current) {
  const at = current ? all.indexOf(current) : -1;
  const order = [...all.slice(at + 1), ...all.slice(0, Math.max(at, 0))];
  return order.find((one) => !progress.of(one.id).done) ?? order.at(0);
}

/** @param {unknown} error @returns {Screen} */
function troubleScreen(error) {
  const text =
    error instanceof URIError
      ? "This link is damaged."
      : error instanceof Error
        ? error.message
        : String(error);
  const ways = [
    goButton("Figures", "figures", "#figures", { class: "button primary" }),
    button("Try again", null, () => location.reload()),
  ];
  const sheet = h(
    "div",
    { class: "sheet trouble" },
    h("h1", {}, "A piece is missing"),
    h("p", { role: "alert" }, text),
    h("div", { class: "row" }, ...ways),
  );
  return (root) => void root.replaceChildren(sheet);
}

/** Only after the first screen is up, since the worker fetches all but the library. */
function keepForOffline() {
  // Without a worker, as on plain http from another machine, the game still plays online.
  setTimeout(() => navigator.serviceWorker?.register("worker.js").catch(() => {}), 300);
}
