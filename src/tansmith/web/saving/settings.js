export const DEFAULTS = { theme: "workshop", light: "auto", sound: false, clock: false, language: "auto" };

/** @type {(saved: any) => boolean} */
export const isSettings = (saved) =>
  Object.entries(DEFAULTS).every(([key, value]) => !(key in saved) || typeof saved[key] === typeof value);
