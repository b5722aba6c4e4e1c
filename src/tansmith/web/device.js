// What this device remembers: progress and settings.

import { Progress } from "./saving/progress.js";
import { Store } from "./saving/store.js";
import { notify } from "./ui/notices.js";

export const store = new Store(() => localStorage, notify);
export const progress = new Progress(store);

const DEFAULTS = { theme: "workshop", light: "auto", sound: false, clock: false };
const night = matchMedia("(prefers-color-scheme: dark)");

export const settings = { ...DEFAULTS };

/** @param {Partial<typeof DEFAULTS>} change */
export function changeSettings(change) {
  store.write("settings", { ...savedSettings(), ...change });
  applySettings();
}

/** @returns {typeof DEFAULTS} */
function savedSettings() {
  const isValid = (/** @type {any} */ saved) =>
    Object.entries(DEFAULTS).every(([key, value]) => !(key in saved) || typeof saved[key] === typeof value);
  return { ...DEFAULTS, ...store.read("settings", isValid) };
}

function applySettings() {
  Object.assign(settings, savedSettings());
  const dark = settings.light === "auto" ? night.matches : settings.light === "dark";
  Object.assign(document.documentElement.dataset, { theme: settings.theme, light: dark ? "dark" : "light" });
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", dark ? "#211812" : "#ead9bd");
  dispatchEvent(new Event("settings"));
}

applySettings();
night.addEventListener("change", applySettings);
addEventListener("storage", (event) => event.key?.endsWith("/settings") && applySettings());
