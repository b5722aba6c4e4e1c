// Check my pieces: a photo of real pieces goes to the server, and comes back marked.

import { _, languageCode } from "../language.js";
import { capital } from "../rules/words.js";
import { ask, setOption } from "../studio/api.js";
import { choose, photograph } from "../studio/bringing.js";
import { messageOf } from "../studio/widgets.js";
import { openDialog } from "../ui/dialog.js";
import { button, h, icon } from "../ui/dom.js";

/** @import { Puzzle } from "../rules/puzzle.js" */
/** @typedef {{ok: boolean, summary: string, hint: {message: string} | null, picture: string}} Verdict */

const advice = () =>
  _(
    "Make the figure with real pieces on a plain table. Photograph it from above, with all the pieces in view and no hand over them. It may face any way.",
  );

/** @param {Puzzle} puzzle */
export function open(puzzle) {
  sheet(puzzle, h("p", {}, advice()));
}

/** @param {Puzzle} puzzle @param {HTMLElement} content */
function sheet(puzzle, content) {
  /** @type {(way: (take: (files: File[]) => void) => unknown) => () => void} */
  const by = (way) => () => {
    dialog.close();
    way(([file]) => file && check(puzzle, file));
  };
  const ways = h(
    "div",
    { class: "row photo-ways" },
    button(_("Take a photo"), "camera", by(photograph), { class: "button primary" }),
    button(
      _("Choose a photo"),
      "open",
      by((take) => choose(take, { accept: "image/*,.heic" })),
    ),
  );
  const dialog = openDialog(_("Check my pieces"), content, ways);
  return dialog;
}

/** @param {Puzzle} puzzle @param {File} file */
async function check(puzzle, file) {
  const news = h("div", { class: "checked", role: "status" }, h("p", {}, _("Looking at your pieces…")));
  const asking = new AbortController();
  sheet(puzzle, news).addEventListener("close", () => asking.abort());
  const pieces = puzzle.answers[0].map(({ ring }) => ({ corners: ring }));
  const query = {
    figure: JSON.stringify({ pieces }),
    set: setOption(puzzle.set),
    name: file.name.slice(-300),
    lang: languageCode(),
  };
  try {
    news.replaceChildren(...told(await ask("check", file, { query, signal: asking.signal })));
  } catch (error) {
    news.replaceChildren(h("h3", {}, _("That photo could not be checked")), h("p", {}, messageOf(error)));
  }
}

/** @param {Verdict} verdict */
const told = ({ ok, summary, hint, picture }) => [
  h("h3", {}, ok && icon("tick"), ok ? _("Well made!") : _("Not yet")),
  h("p", {}, _("{sentence}.", { sentence: capital(summary) })),
  h("img", {
    src: picture,
    alt: _("Your photo, with a tick on each right piece and a cross on each to move"),
  }),
  ...(hint
    ? [
        h(
          "p",
          { class: "next-move" },
          icon("hint"),
          _("{move}, on the blue place.", { move: capital(hint.message) }),
        ),
      ]
    : []),
];
