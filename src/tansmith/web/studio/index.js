// The studio's addresses: #studio/ROOM for its four rooms, #studio/play/PACK/NUMBER, and share links.

import { _, N_ } from "../language.js";
import { menu } from "../screens/shared.js";
import { goButton, h, icon } from "../ui/dom.js";
import { collectRoom } from "./collect.js";
import { designRoom } from "./design.js";
import { discoverRoom } from "./discover.js";
import { SERVED } from "./host.js";
import { playPacked, playShared } from "./playing.js";
import { solveRoom } from "./solve.js";
import { undoBar } from "./undoing.js";
import { noServer } from "./widgets.js";

/** @import { Icon } from "../ui/icons.js" */
/** @typedef {(room: HTMLElement, signal: AbortSignal, rest: string) => void} Room The signal fires on leaving. */

/** @type {Record<string, {title: string, symbol: Icon, room: Room, needsServer?: boolean}>} */
const ROOMS = {
  solve: { title: N_("Solve"), symbol: "camera", room: solveRoom, needsServer: true },
  design: { title: N_("Design"), symbol: "pencil", room: designRoom },
  discover: {
    title: N_("Discover"),
    symbol: "sparkle",
    room: discoverRoom,
    needsServer: true,
  },
  collect: { title: N_("Collect"), symbol: "stack", room: collectRoom },
};

/** @type {(name: string) => Promise<unknown>} */
const styled = (name) =>
  new Promise((done) => {
    const href = new URL(`styles/${name}.css`, import.meta.url).href;
    document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done }));
  });
await Promise.all([...Object.keys(ROOMS), "frame", "parts"].map(styled));

/** Where a game that was started in the studio goes back to. */
let lastRoom = "";

/** @param {HTMLElement} root @param {string} hash @returns {Promise<(() => void) | undefined>} what cleans up */
export async function open(root, hash) {
  const [first, asked, ...rest] = hash.split("/");
  if (first.startsWith("share")) return playShared(root, hash, lastRoom);
  if (asked === "play") return playPacked(root, rest[0], Number(rest[1]));

  const name = Object.hasOwn(ROOMS, asked) ? asked : SERVED ? "solve" : "design";
  const { title, room, needsServer } = ROOMS[name];
  const [leaving, body] = [new AbortController(), h("div", { class: `room ${name}-room` })];
  lastRoom = `#studio/${name}`;
  document.title = _("{title} · Tansmith studio", { title: _(title) });
  // Design's table has its own buttons for the same history.
  const undoing = name !== "design" && undoBar(leaving.signal);
  root.replaceChildren(h("div", { class: "studio" }, header(name), body, undoing));
  // A file dropped wide of its mark would else replace the page.
  for (const type of ["dragover", "drop"]) {
    addEventListener(type, (event) => event.preventDefault(), { signal: leaving.signal });
  }
  if (needsServer && !SERVED) body.append(serverNote());
  else room(body, leaving.signal, rest.join("/"));
  return () => leaving.abort();
}

const serverNote = () =>
  h(
    "section",
    { class: "sheet door" },
    h("h2", {}, _("Not on this site")),
    noServer(),
    h("p", {}, _("You can still design, collect and share figures here.")),
    h("a", { class: "button primary", href: "#studio/design" }, _("Design a figure")),
  );

/** @param {string} current */
function header(current) {
  const links = Object.entries(ROOMS).map(([name, { title, symbol }]) =>
    h("a", { href: `#studio/${name}`, "aria-current": name === current && "page" }, icon(symbol), _(title)),
  );
  return h(
    "header",
    { class: "studio-bar" },
    h(
      "div",
      { class: "row" },
      goButton(_("Game"), "back", "#figures", { class: "button slim", title: _("Back to the game") }),
      h("h1", {}, _("Studio")),
    ),
    h("nav", { "aria-label": _("Studio") }, ...links),
    h("div", { class: "row" }, ...menu()),
  );
}
