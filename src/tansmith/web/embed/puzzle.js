// The page inside <tansmith-puzzle>. It plays one figure, saves nothing, and tells the outer page what happens.

import { catalogue, figureName, lookUp, puzzleAt, shelfOf } from "../catalogue.js";
import { _ } from "../language.js";
import { englishName } from "../rules/names.js";
import { cornersOf } from "../rules/pieces.js";
import { puzzleOf } from "../rules/puzzle.js";
import { Stopwatch } from "../saving/stopwatch.js";
import { speakAs } from "../speaking.js";
import { celebrate } from "../table/celebration.js";
import { Table } from "../table/table.js";
import { button, h, icon } from "../ui/dom.js";

/** @import { Move } from "../rules/game.js" */
/** @import { Puzzle } from "../rules/puzzle.js" */

const root = /** @type {HTMLElement} */ (document.querySelector("main"));
const options = new URLSearchParams(location.hash.slice(1));
/** @type {(type: string, detail: object) => void} */
const tell = (type, detail) => parent.postMessage({ tansmith: type, detail, title: document.title }, "*");

dress();
addEventListener("settings", dress);
await speakAs(options.get("lang") ?? "");
document.title = _("Puzzle");
try {
  const { puzzle, name } = await puzzleCalled(options.get("figure") ?? "");
  lay({ ...puzzle, name }, puzzle.name);
} catch (error) {
  const message = error instanceof Error ? error.message : String(error);
  root.replaceChildren(h("p", { class: "sheet", role: "alert" }, message));
  tell("error", { message });
}

/** The outer page decides the look, whatever the player has chosen in the game itself. */
function dress() {
  const light = options.get("light") === "dark" ? "dark" : "light";
  Object.assign(document.documentElement.dataset, { theme: options.get("theme") || "workshop", light });
}

/** @param {string} given A name, an id, or an address in the game. @returns {Promise<{puzzle: Puzzle, name: string}>} with the name to show */
async function puzzleCalled(given) {
  const figure = given
    .trim()
    .replace(/^.*#/, "")
    .replace(/^play\//, "");
  if (figure.startsWith("share/")) {
    const puzzle = puzzleOf((await import("../studio/link.js")).figureIn(figure));
    return { puzzle, name: puzzle.name };
  }
  const { packs, library } = await catalogue();
  const [, tag, rest = figure] = /^library\/([^/]*)\/(.*)/.exec(figure) ?? [];
  const word = (new URLSearchParams(`word=${rest}`).get("word") ?? "").toLowerCase(); // decoded, where it can be
  /** @param {import("../catalogue.js").Listing[]} all */
  const among = (all) =>
    all.find(({ slug, id }) => slug === word || id === word) ??
    all.find(({ name }) => name.toLowerCase() === word);
  const theme = library?.shelves.find((one) => one.tag === tag);
  const found = theme
    ? among(await shelfOf(theme))
    : (among(packs.flatMap((pack) => pack.figures)) ?? (library && among(await lookUp(library, word))));
  if (!found) throw new Error(_("There is no figure called “{figure}” on this site.", { figure }));
  return { puzzle: await puzzleAt(found), name: figureName(found) };
}

/** @param {Puzzle} puzzle @param {string} figure Its name for the outer page, which is the same in every language. */
function lay(puzzle, figure) {
  let [watch, moves, hints, inSight] = [new Stopwatch(0), 0, 0, false];
  const table = new Table({ puzzle, help: options.get("help") !== "off", onChange: moved });
  const fresh = table.game;
  const run = () => watch.run(inSight && !document.hidden && !table.board.scene.done);
  const result = h(
    "section",
    { class: "result", "aria-label": _("Result") },
    h("div", { class: "medal gold" }, icon("tick")),
    h("h2", { tabindex: -1 }, _("Well made!")),
    h("div", { class: "row" }, button(_("Play again"), null, begin)),
  );
  root.append(table.element);
  table.board.refit();
  document.addEventListener("visibilitychange", run);
  // A puzzle far down a page is not being worked on yet.
  new IntersectionObserver((changes) => {
    inSight = changes[changes.length - 1].isIntersecting;
    run();
  }).observe(table.board.card);
  begin();

  function begin() {
    [watch, moves, hints] = [new Stopwatch(0), 0, 0];
    result.remove();
    table.load(fresh);
    table.greet();
    run();
    tell("ready", state());
  }

  /** @param {unknown} _game @param {Move} move */
  function moved(_game, move) {
    run();
    moves += 1;
    if (move.type === "hint") hints += 1;
    const now = state();
    tell("move", { ...now, move: move.type, piece: "index" in move ? move.index : null });
    if (!table.board.scene.done) return;
    tell("solved", now);
    table.board.tray.append(result);
    celebrate(table.board, !table.game.helped);
    table.append(_("The figure is finished."));
    result.querySelector("h2")?.focus({ preventScroll: true });
  }

  function state() {
    const { pieces, helped } = table.game;
    return {
      figure,
      set: puzzle.set.name,
      time: watch.time,
      date: Date.now(),
      moves,
      hints,
      helped,
      pieces: pieces.map((piece, i) => ({
        name: englishName(puzzle.set, i),
        at: piece.at,
        corners: piece.at === "tray" ? null : cornersOf(puzzle.set.shapes[i], piece),
      })),
    };
  }
}
