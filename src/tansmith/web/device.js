// What this device remembers: progress and settings.

import { _, spoken } from "./language.js";
import { today } from "./rules/calendar.js";
import { Progress } from "./saving/progress.js";
import { DEFAULTS, isSettings } from "./saving/settings.js";
import { PREFIX, Store } from "./saving/store.js";
import { notify } from "./ui/notices.js";

export const store = new Store(
  () => localStorage,
  (notice) => spoken.then(() => notify(_(notice))),
);
export const progress = new Progress(store);

const night = matchMedia("(prefers-color-scheme: dark)");

export const settings = { ...DEFAULTS };

/** @param {Partial<typeof DEFAULTS>} change */
export function changeSettings(change) {
  store.write("settings", { ...savedSettings(), ...change });
  applySettings();
}

/** Calls back when records under these keys may have changed behind a screen's back: by another tab, by what
 * is announced, or while the page slept. @param {string[]} prefixes @param {() => void} changed @param {AbortSignal} [signal] */
export function follow(prefixes, changed, signal) {
  let timer = 0;
  /** @param {StorageEvent} event */
  const stored = ({ key }) => {
    if (key !== null && !prefixes.some((prefix) => key.startsWith(PREFIX + prefix))) return;
    // An import is many records.
    clearTimeout(timer);
    timer = setTimeout(() => signal?.aborted || changed());
  };
  addEventListener("storage", stored, { signal });
  addEventListener("announced", () => changed(), { signal });
  addEventListener("visibilitychange", () => document.hidden || changed(), { signal });
}

/** Tells this tab's screens that records have changed. */
export const announce = () => dispatchEvent(new Event("announced"));

/** The date is watched, since no timer foresees sleep or a flight. @param {() => void} changed @param {AbortSignal} signal */
export function onNewDay(changed, signal) {
  let { day } = today();
  const timer = setInterval(() => {
    if (day === today().day) return;
    ({ day } = today());
    changed();
  }, 1000);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** @returns {typeof DEFAULTS} */
const savedSettings = () => ({ ...DEFAULTS, ...store.read("settings", isSettings) });

function applySettings() {
  Object.assign(settings, savedSettings());
  const dark = settings.light === "auto" ? night.matches : settings.light === "dark";
  Object.assign(document.documentElement.dataset, { theme: settings.theme, light: dark ? "dark" : "light" });
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", dark ? "#211812" : "#ead9bd");
  dispatchEvent(new Event("settings"));
}

applySettings();
night.addEventListener("change", applySettings);
follow(["settings"], () => JSON.stringify(savedSettings()) === JSON.stringify(settings) || applySettings());
