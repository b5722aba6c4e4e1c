// Design: the game's table with no silhouette, beside the figure that the pieces make.

import { store } from "../device.js";
import { newGame } from "../rules/game.js";
import { boxOf } from "../rules/geometry.js";
import { outlineOf } from "../rules/outline.js";
import { setRings } from "../rules/pieces.js";
import { FREE, figureOf, posesOf } from "../rules/puzzle.js";
import { plural } from "../rules/words.js";
import { isPosition } from "../saving/progress.js";
import { Table } from "../table/table.js";
import { h } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { picture } from "../ui/pictures.js";
import { figureActions, figureDialog } from "./actions.js";
import { graded } from "./api.js";
import { SERVED } from "./host.js";
import { figureIn, inCorner } from "./link.js";
import { action, gradeLine, messageOf } from "./widgets.js";

/** @import { Piece } from "../rules/pieces.js" */
/** @import { Figure } from "../rules/puzzle.js" */

const DRAFT = "studio/draft";
const PAUSE = 150; // ms without a move before the server is asked

/** @type {import("./index.js").Room} */
export function designRoom(room, signal, fragment) {
  const [silhouette, verdict] = [
    h("div", { class: "preview" }),
    h("div", { class: "reading", role: "status" }),
  ];
  /** @type {Figure} */
  let figure;
  /** @type {Piece[] | undefined} */
  let shown;
  let [name, asking] = ["", new AbortController()];
  const actions = h(
    "fieldset",
    { "aria-label": "This figure" },
    figureActions(() => figure, { edit: false }),
    action("Done", "tick", () => figureDialog(figure, { edit: false }), "primary compact"),
  );
  const clear = action("Start again", "again", () => table.move({ type: "clear" }), "slim");

  const table = new Table({
    puzzle: FREE,
    pieces: draft(),
    onChange: ({ pieces }) => changed(pieces),
  });
  room.append(
    h("div", { class: "bench" }, table.element),
    h(
      "section",
      { class: "sheet panel", "aria-label": "Your figure" },
      h("h2", {}, "Your figure"),
      silhouette,
      verdict,
      actions,
      clear,
    ),
  );
  signal.addEventListener("abort", () => {
    asking.abort();
    table.close();
  });
  addEventListener("storage", ({ key }) => key?.endsWith(DRAFT) && lay(draft() ?? table.game.pieces), {
    signal,
  });
  show(table.game.pieces);
  if (fragment) take(fragment);

  /** Undo brings back what was on the table. @param {Piece[]} pieces */
  function lay(pieces) {
    table.load({ ...newGame(pieces), past: [...table.game.past, table.game.pieces] });
    table.board.refit();
    show(pieces);
  }

  /** @param {string} link */
  function take(link) {
    history.replaceState(null, "", "#studio/design");
    try {
      const given = figureIn(link);
      name = given.name ?? "";
      lay(centred(posesOf(given)));
      store.write(DRAFT, { pieces: table.game.pieces });
    } catch (error) {
      notify(messageOf(error));
    }
  }

  /** @param {Piece[]} pieces */
  function changed(pieces) {
    if (pieces === shown) return;
    store.write(DRAFT, { pieces });
    show(pieces);
  }

  /** @param {Piece[]} pieces */
  function show(pieces) {
    shown = pieces;
    asking.abort();
    const rings = setRings(FREE.set, pieces);
    const left = pieces.length - rings.length;
    if (!rings.length) name = "";
    silhouette.replaceChildren(...(rings.length ? [picture(outlineOf(rings), [], 4)] : []));
    clear.disabled = pieces.every((piece) => piece.at === "tray");
    actions.toggleAttribute("disabled", left > 0);
    if (pieces.some((piece) => piece.at === "loose"))
      return say("A piece lies on top of another. Move it clear.");
    if (!rings.length) return say("Drag the pieces onto the card. Tap one twice to turn it.");
    if (left) return say(`${plural(left, "more piece")} to place.`);
    figure = figureOf(inCorner(FREE.set, pieces), name);
    if (!SERVED) return say("Ready! Counting its answers needs Tansmith on your computer.");
    say("Counting its answers…");
    asking = new AbortController();
    const stale = asking.signal;
    setTimeout(async () => {
      const [whole] = stale.aborted ? [] : await graded([figure], stale);
      if (stale.aborted) return;
      figure = whole;
      if (whole.grade) verdict.replaceChildren(gradeLine(whole));
      else say("Tansmith could not count its answers, but you can still keep, play and share it.");
    }, PAUSE);
  }

  /** @param {string} text */
  function say(text) {
    verdict.replaceChildren(h("p", { class: "aside" }, text));
  }
}

/** @type {() => Piece[] | undefined} */
const draft = () => store.read(DRAFT, ({ pieces }) => isPosition(pieces))?.pieces;

/** @param {Piece[]} pieces */
function centred(pieces) {
  const { left, top, right, bottom } = boxOf(setRings(FREE.set, pieces).flat());
  const [dx, dy] = [(FREE.box.right - left - right) / 2, (FREE.box.bottom - top - bottom) / 2];
  return pieces.map((piece) => ({ ...piece, x: piece.x + dx, y: piece.y + dy }));
}
