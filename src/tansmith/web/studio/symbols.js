import { svg } from "../ui/dom.js";
import { ICONS } from "../ui/icons.js";

/** @type {Record<string, string>} */
const ALL = {
  ...ICONS,
  on: "m9.5 5 7 7-7 7",
  plus: "M12 5v14M5 12h14",
  play: "M7 4.5v15L19.5 12z",
  share:
    "M10 14a4 4 0 0 0 5.7 0l3.5-3.5a4 4 0 0 0-5.7-5.7l-1 1M14 10a4 4 0 0 0-5.7 0l-3.5 3.5a4 4 0 0 0 5.7 5.7l1-1",
  camera: "M3 8h4l2-3h6l2 3h4v11.5H3zm9 1.8a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7",
  sparkle: "m10 6 2 5.5 5.5 2-5.5 2-2 5.5-2-5.5-5.5-2 5.5-2zm8.5-3v5M16 5.5h5",
  heart: "M12 20C6 15.5 3.5 12.5 3.5 9A4.5 4.5 0 0 1 12 7a4.5 4.5 0 0 1 8.5 2c0 3.5-2.5 6.5-8.5 11",
  stack: "M3.5 9.5h17V20h-17zM6 6.5h12M8.5 3.5h7",
  book: "M12 6.5C10 5 7 4.5 3 4.5v14c4 0 7 .5 9 2 2-1.5 5-2 9-2v-14c-4 0-7 .5-9 2v14",
  globe: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18c-5 4.5-5 13.5 0 18 5-4.5 5-13.5 0-18M3 12h18",
  cut: "M6 3.5a2.8 2.8 0 1 0 0 5.6 2.8 2.8 0 0 0 0-5.6m0 11.4a2.8 2.8 0 1 0 0 5.6 2.8 2.8 0 0 0 0-5.6M8.3 8 21 18M8.3 16 21 6",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13m-8 4v5m4-5v5",
  sort: "M4 6h6M4 12h11M4 18h16",
};

/** @param {string} name */
export const symbol = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ALL[name] }));
