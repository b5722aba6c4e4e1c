// Design: the game's table with no silhouette, beside the figure that the pieces make.

import { follow, store } from "../device.js";
import { _, ngettext } from "../language.js";
import { newGame } from "../rules/game.js";
import { boxOf } from "../rules/geometry.js";
import { outlineOf } from "../rules/outline.js";
import { inTray, setRings } from "../rules/pieces.js";
import { bareCard, figureOf, posesOf } from "../rules/puzzle.js";
import { setOf } from "../rules/sets.js";
import { isBegun } from "../saving/attempts.js";
import { STEPS } from "../saving/history.js";
import { isPosition } from "../saving/progress.js";
import { Table } from "../table/table.js";
import { h } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { picture } from "../ui/pictures.js";
import { figureActions, figureDialog } from "./actions.js";
import { graded } from "./api.js";
import { catchFiles } from "./bringing.js";
import { SERVED } from "./host.js";
import { figureIn, inCorner } from "./link.js";
import { setPicker } from "./set-picker.js";
import { change, historyButton, steps, travel } from "./undoing.js";
import { action, gradeLine, messageOf, nameBox } from "./widgets.js";

/** @import { Piece } from "../rules/pieces.js" */
/** @import { Figure } from "../rules/puzzle.js" */
/** @import { PieceSet, SetData } from "../rules/sets.js" */
/** @typedef {{pieces: Piece[], name?: string, set?: SetData}} Draft */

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
  let asking = new AbortController();
  const visit = String(Math.random());
  const naming = nameBox("", _("Name of your design"), _("Name it"), rename);
  const named = () => ({ ...figure, name: draft().name ?? "" });
  const options = { edit: false, onName: (/** @type {string} */ name) => rename(name, visit) };
  const actions = h(
    "fieldset",
    { "aria-label": _("This figure") },
    figureActions(named, options),
    action(_("Done"), "tick", () => figureDialog(named(), options), "primary compact"),
  );
  const clear = action(
    _("Start again"),
    "again",
    () => replace(_("Cleared the design."), blank(table.puzzle.set)),
    "slim",
  );

  let table = tableFor(draft());
  const picker = setPicker(table.puzzle.set, (set) => {
    const begun = isBegun(table.game.pieces);
    replace(_("Changed the set in Design."), blank(set));
    if (begun) table.show(_("Undo brings back the design that was here."));
  });
  room.append(
    h("div", { class: "bench" }, table.element),
    h(
      "section",
      { class: "sheet panel", "aria-label": _("Your figure") },
      h("h2", {}, _("Your figure")),
      picker.element,
      silhouette,
      naming,
      verdict,
      actions,
      h("div", { class: "row again" }, clear, historyButton()),
    ),
  );
  signal.addEventListener("abort", () => {
    asking.abort();
    table.close();
  });
  follow([DRAFT, STEPS], takeUp, signal);
  catchFiles(room, signal, () =>
    notify(_("Design takes the link of a shared figure. Solve reads pictures and files."), 8),
  );
  takeUp();
  if (fragment) take(fragment);

  /** @param {Draft} design */
  function tableFor({ set, pieces }) {
    return new Table({
      puzzle: bareCard(setOf(set)),
      pieces,
      onChange: ({ pieces }) =>
        change(_("Moved a piece in Design."), () => store.write(DRAFT, { ...draft(), set, pieces }), {
          slight: true,
        }),
      undoing: { go, can: (way) => Boolean(steps.next()[way]) },
    });
  }

  /** The table shows what is saved, whether this tab, another or Undo saved it. */
  function takeUp() {
    const { pieces, set, name = "" } = draft();
    if (setOf(set) !== table.puzzle.set) {
      const old = table;
      old.close();
      table = tableFor({ pieces, set });
      old.element.replaceWith(table.element);
      table.board.refit();
      picker.show(table.puzzle.set);
    }
    if (naming.value.trim() !== name) naming.value = name;
    if (JSON.stringify(pieces) === JSON.stringify(table.game.pieces)) table.draw();
    else {
      table.hand.letGo();
      table.load(newGame(pieces));
      table.board.refit();
    }
    if (table.game.pieces !== shown) show(table.game.pieces);
  }

  /** @param {"undo" | "redo"} way */
  function go(way) {
    const gone = travel(way);
    if (!gone) return;
    table.board.write("");
    if (gone.step.slight) table.say(gone.words);
    else notify(gone.words, 5);
  }

  /** @param {string} link */
  function take(link) {
    history.replaceState(null, "", "#studio/design");
    try {
      const given = figureIn(link);
      const [name, old] = [given.name ?? "", draft().pieces];
      const label = name ? _("Opened “{name}” in Design.", { name }) : _("Opened a figure in Design.");
      replace(label, { pieces: centred(setOf(given.set), posesOf(given)), name, set: given.set });
      if (isBegun(old)) table.show(_("Undo brings back the design that was here."));
    } catch (error) {
      notify(messageOf(error));
    }
  }

  /** @param {string} label @param {Draft} design */
  function replace(label, design) {
    change(label, () => store.write(DRAFT, design));
  }

  /** @param {string} name @param {string} run */
  function rename(name, run) {
    change(_("Named the design “{name}”.", { name }), () => store.write(DRAFT, { ...draft(), name }), {
      run,
    });
  }

  /** @param {Piece[]} pieces */
  function show(pieces) {
    shown = pieces;
    asking.abort();
    const { set } = table.puzzle;
    const rings = setRings(set, pieces);
    const left = pieces.length - rings.length;
    silhouette.replaceChildren(...(rings.length ? [picture(outlineOf(rings), [], 4)] : []));
    clear.disabled = pieces.every((piece) => piece.at === "tray");
    actions.toggleAttribute("disabled", left > 0);
    if (pieces.some((piece) => piece.at === "loose"))
      return say(_("A piece lies on top of another. Move it clear."));
    if (!rings.length) return say(_("Drag the pieces onto the card. Tap one twice to turn it."));
    if (left) return say(ngettext("{n} more piece to place.", "{n} more pieces to place.", left));
    figure = figureOf(inCorner(set, pieces), "", set);
    if (!SERVED) return say(_("Ready! Counting its answers needs Tansmith on your computer."));
    say(_("Counting its answers…"));
    asking = new AbortController();
    const stale = asking.signal;
    setTimeout(async () => {
      const [whole] = stale.aborted ? [] : await graded([figure], stale);
      if (stale.aborted) return;
      figure = whole;
      if (whole.grade) verdict.replaceChildren(gradeLine(whole));
      else say(_("Tansmith could not count its answers, but you can still keep, play and share it."));
    }, PAUSE);
  }

  /** @param {string} text */
  function say(text) {
    verdict.replaceChildren(h("p", { class: "aside" }, text));
  }
}

/** @type {(set: PieceSet) => Draft} */
const blank = (set) => ({ pieces: inTray(set), set: set.data });

/** @type {() => Draft} */
const draft = () => store.read(DRAFT, isDraft) ?? blank(setOf());

/** @type {(record: any) => boolean} */
const isDraft = ({ pieces, set, name = "" }) =>
  isPosition(pieces) && pieces.length === setOf(set).shapes.length && typeof name === "string";

/** @param {PieceSet} set @param {Piece[]} pieces */
function centred(set, pieces) {
  const { box } = bareCard(set);
  const { left, top, right, bottom } = boxOf(setRings(set, pieces).flat());
  const [dx, dy] = [(box.right - left - right) / 2, (box.bottom - top - bottom) / 2];
  return pieces.map((piece) => ({ ...piece, x: piece.x + dx, y: piece.y + dy }));
}
