// What the screens have in common.

import { button } from "../ui/dom.js";
import { notify } from "../ui/notices.js";

/** @param {number} day */
export const longDate = (day) =>
  new Date(day * 86_400_000).toLocaleDateString("en-GB", {
    weekday: "long",
    day: "numeric",
    month: "long",
    timeZone: "UTC",
  });

export const failed = () => notify("That could not be loaded. Check the connection and reload the page.");

/** The buttons at the right of every bar. */
export const menu = () => [
  button("How to play", "help", () => import("./how-to-play.js").then(({ open }) => open(), failed), {
    class: "button slim",
    title: "How to play",
  }),
  button("Settings", "settings", () => import("./settings.js").then(({ open }) => open(), failed), {
    class: "button slim",
    title: "Settings",
  }),
];
