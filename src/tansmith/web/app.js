// The router: the address's fragment names the screen.

import { catalogue, figureName, hrefOf, loaded, packName, puzzleAt, shelfOf } from "./catalogue.js";
import { progress, settings, store } from "./device.js";
import { _, languageCode, named } from "./language.js";
import { dayOf, today } from "./rules/calendar.js";
import { capital } from "./rules/words.js";
import { chooserScreen } from "./screens/chooser.js";
import { dayAfter, dayScreen, hrefOfDay } from "./screens/days.js";
import { playScreen } from "./screens/play.js";
import { openLater } from "./screens/shared.js";
import { speakAs } from "./speaking.js";
import { button, goButton, h } from "./ui/dom.js";
import { notify } from "./ui/notices.js";
import { guardDoubleTaps } from "./ui/taps.js";

/** @import { Catalogue, Listing } from "./catalogue.js" */
/** @typedef {(root: HTMLElement) => (() => void) | undefined | Promise<(() => void) | undefined>} Screen Draws itself, and may return how to clean up. */

const root = /** @type {HTMLElement} */ (document.querySelector("main"));
const isSlug = (/** @type {any} */ saved) => typeof saved.slug === "string";
/** @type {(() => void) | undefined} */
let leave;
let visits = 0;
let chosen = settings.language;

await speakAs(chosen);
addEventListener("settings", () => settings.language === chosen || changeLanguage());
addEventListener("languagechange", changeLanguage);
addEventListener("hashchange", route);
addEventListener("visibilitychange", () => {
  if (!document.hidden && location.hash === "#today" && history.state?.day !== today().day) route();
});
guardDoubleTaps();
await route();
keepForOffline();

/** The screen is drawn again, with no reload, which would lose what could not be saved. */
async function changeLanguage() {
  const before = languageCode();
  chosen = settings.language;
  if (!(await speakAs(chosen)))
    notify(_("That language could not be loaded. Check the connection and reload the page."));
  if (languageCode() === before) return;
  const menu = () =>
    /** @type {HTMLElement | null} */ (document.querySelector("dialog[open] [name=language]"));
  const choosing = menu();
  await route();
  if (choosing) await openLater(import("./screens/settings.js"));
  menu()?.focus();
  keepForOffline();
}

async function route() {
  const visit = ++visits;
  const screen = await screenFor(location.hash.slice(1)).catch(troubleScreen);
  if (visit !== visits) return;
  const focused = document.activeElement?.id;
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
  if (visit === 1 || root.contains(document.activeElement)) return;
  root.focus({ preventScroll: true });
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** @param {string} hash @returns {Promise<Screen>} */
async function screenFor(hash) {
  if (/^(studio|share)/.test(hash)) {
    const studio = await loaded(import(new URL("studio/index.js", import.meta.url).href));
    return (root) => studio.open(root, hash);
  }
  const site = await catalogue();
  const all = site.packs.flatMap((pack) => pack.figures);
  if (hash === "figures" || (!hash && !all.length)) return (root) => chooserScreen(root, site);
  if (hash === "story") return (await loaded(import("./screens/story.js"))).storyScreen();
  if (hash === "today") return todayScreen(history.state?.day, all);
  const [kind, date = ""] = hash.split("/");
  if (kind === "day") {
    const day = dayOf(date);
    if (day === null) throw new Error(_("There is no such date."));
    return dayScreen(day, wayTo(nextAfter(all)));
  }
  if (kind === "calendar" && site.daily.count) {
    const { calendarScreen } = await loaded(import("./screens/calendar.js"));
    return (root) => calendarScreen(root, date);
  }

  const [, tag, name] = hash.match(/^library\/([^/]*)\/(.*)/) ?? [];
  if (tag) return libraryScreen(site, tag, decodeURIComponent(name));

  const last = store.read("last", isSlug);
  const slug = hash ? decodeURIComponent(hash.replace(/^play\//, "")) : last?.slug;
  let found =
    all.find((one) => one.slug === slug || one.id === slug) ??
    all.find((one) => slug && one.name.toLowerCase() === slug.toLowerCase());
  if (!hash) {
    // A pack of one's own that has never been opened is what the visit is for.
    const fresh = site.packs.find(
      (pack) => pack.own && pack.figures.every((one) => !progress.of(one.id).attempt),
    );
    if (!fresh && last?.daily && site.daily.count) return todayScreen(last.day, all);
    // A shelf that has gone, or cannot be had offline, gives way to the packs.
    const resumed = !fresh && last?.tag && (await libraryScreen(site, last.tag, last.slug).catch(() => null));
    if (resumed) return at(hrefOf(last), resumed);
    found = fresh?.figures[0] ?? found ?? nextAfter(all) ?? all[0];
  }
  const pack = site.packs.find((pack) => found && pack.figures.includes(found));
  if (!found || !pack) throw new Error(_("There is no such figure here."));
  const screen = await figureScreen(found, { name: packName(pack), figures: pack.figures }, all);
  return hash ? screen : at(hrefOf(found), screen);
}

/** A screen that puts its address right. It does so only when it is shown, lest it undo a later visit.
 * @param {string} href @param {Screen} screen @param {object | null} state @returns {Screen} */
function at(href, screen, state = null) {
  return (root) => {
    history.replaceState(state, "", href);
    return screen(root);
  };
}

/** @param {Catalogue} site @param {string} tag @param {string} slug @returns {Promise<Screen>} */
async function libraryScreen(site, tag, slug) {
  const theme = site.library?.shelves.find((one) => one.tag === tag);
  const figures = theme ? await shelfOf(theme) : [];
  const found = figures.find((one) => one.slug === slug.toLowerCase() || one.id === slug);
  if (!found) throw new Error(_("There is no such figure here."));
  return figureScreen(found, { name: capital(named("tag", tag)), figures }, figures);
}

/** @param {Listing} found @param {{name: string, figures: Listing[]}} pack @param {Listing[]} all Those that may come next. @returns {Promise<Screen>} */
async function figureScreen(found, pack, all) {
  const puzzle = { ...(await puzzleAt(found)), name: figureName(found) };
  return (root) => {
    store.write("last", { slug: found.slug, tag: found.tag });
    return playScreen(root, puzzle, {
      shelf: _("{name} · {number} of {count}", {
        name: pack.name,
        number: pack.figures.indexOf(found) + 1,
        count: pack.figures.length,
      }),
      next: wayTo(nextAfter(all, found)),
    });
  };
}

/** The page's state remembers the day through a reload. @param {unknown} left The day that was open. @param {Listing[]} all */
async function todayScreen(left, all) {
  const day = dayAfter(left);
  const screen = await dayScreen(day, wayTo(nextAfter(all)));
  return day === today().day ? at("#today", screen, { day }) : at(hrefOfDay(day), screen);
}

/** @param {Listing} [next] */
function wayTo(next) {
  return next && { href: hrefOf(next), label: _("Next figure") };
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
      ? _("This link is damaged.")
      : error instanceof Error
        ? error.message
        : String(error);
  const ways = [
    goButton(_("Figures"), "figures", "#figures", { class: "button primary" }),
    button(_("Try again"), null, () => location.reload()),
  ];
  const sheet = h(
    "div",
    { class: "sheet trouble" },
    h("h1", {}, _("A piece is missing")),
    h("p", { role: "alert" }, text),
    h("div", { class: "row" }, ...ways),
  );
  return (root) => void root.replaceChildren(sheet);
}

/** Only after the first screen is up, since the worker fetches all but the library and the other languages. */
function keepForOffline() {
  const script = languageCode() === "en" ? "worker.js" : `worker.js?words=${languageCode()}`;
  // Without a worker, as on plain http from another machine, the game still plays online.
  setTimeout(() => navigator.serviceWorker?.register(script).catch(() => {}), 300);
}
