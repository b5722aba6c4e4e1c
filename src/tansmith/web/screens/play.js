// Playing one figure: the table, with saving, the clock and the finish.

import { follow, progress, settings } from "../device.js";
import { _, ngettext, together } from "../language.js";
import { newGame } from "../rules/game.js";
import { inTray } from "../rules/pieces.js";
import { capital, clockTime } from "../rules/words.js";
import { Sitting } from "../saving/sitting.js";
import { SERVED } from "../studio/host.js";
import { celebrate } from "../table/celebration.js";
import { Table } from "../table/table.js";
import { button, goButton, h, icon } from "../ui/dom.js";
import { askToKeep } from "./lasting.js";
import { menu, openLater } from "./shared.js";

/** @import { Puzzle } from "../rules/puzzle.js" */
/** @import { Standing } from "../saving/progress.js" */
/** @typedef {{href: string, label: string}} Way */
/**
 * @typedef {object} Setting
 * @property {string} [shelf] The line under the name.
 * @property {Way} [back]
 * @property {Way} [next]
 * @property {() => void} [onDone]
 * @property {() => string} [remark] More to say of a finished figure.
 */

/** @param {HTMLElement} root @param {Puzzle} puzzle @param {Setting} [setting] @returns {() => void} how to clean up */
export function playScreen(root, puzzle, { shelf = "", back: given, next, onDone, remark } = {}) {
  const back = given ?? { href: "#figures", label: _("Figures") };
  const sitting = new Sitting(progress, puzzle, newGame(inTray(puzzle.set)));
  const name = capital(puzzle.name || _("A figure"));
  const table = new Table({ puzzle, game: sitting.game, onChange: changed });
  const done = () => Boolean(table.board.scene.done);
  const clock = h("span", { class: "clock", role: "timer", "aria-label": _("Time") });
  const badge = h("span", { class: "badge" });
  const result = h("section", { class: "result", "aria-label": _("Result") });
  const clear = button(
    _("Start again"),
    "again",
    () => (done() ? playAgain() : table.move({ type: "clear" })),
    {
      class: "button slim",
      title: _("Start again"),
    },
  );
  const openCamera = () => openLater(import("./camera.js"), puzzle);
  const camera =
    SERVED &&
    button(_("Check my pieces"), "camera", openCamera, { class: "button slim", title: _("Check my pieces") });
  const title = h("div", { class: "title" }, h("div", {}, h("h1", {}, name), badge), h("p", {}, shelf));
  const leave = goButton(back.label, given ? "back" : "figures", back.href, {
    class: "button slim",
    title: back.label,
  });
  table.board.tray.append(result);
  table.board.card.append(clock);
  root.append(
    h(
      "div",
      { class: "play" },
      h(
        "header",
        { class: "bar" },
        h("nav", {}, leave, camera),
        title,
        h("div", { class: "row" }, clear, ...menu()),
      ),
      table.element,
    ),
  );
  document.title = `${name} · Tansmith`;
  table.board.refit();
  table.board.deal();
  showStanding(progress.of(puzzle.id));
  table.greet();

  const ticker = setInterval(showClock, 250);
  const listening = new AbortController();
  const { signal } = listening;
  document.addEventListener("visibilitychange", pause, { signal });
  addEventListener("dialog", pause, { signal });
  addEventListener("pagehide", pause, { signal });
  addEventListener("settings", () => showStanding(progress.of(puzzle.id)), { signal });
  follow([`figure/${puzzle.id}`], takeUp, signal);
  pause();
  performance.mark("playable");
  return () => {
    pause();
    clearInterval(ticker);
    listening.abort();
    table.close();
  };

  function pause() {
    sitting.run(!done() && !document.hidden && !document.querySelector("dialog[open]"));
  }

  function changed() {
    const { pieces } = table.game;
    const finished = done();
    const standing = sitting.save(table.game, finished);
    // Help taken in another tab counts here too.
    if (sitting.game.pieces === pieces) table.game = sitting.game;
    else lay();
    if (!finished) return;
    askToKeep();
    onDone?.();
    showStanding(standing);
    celebrate(table.board, !table.game.helped);
    const verdict = result.querySelector("p")?.textContent ?? "";
    table.append(together(_("{name} is finished. {verdict}.", { name, verdict }), remark?.()));
    // Not the button itself, which one Enter too many would press.
    result.querySelector("h2")?.focus({ preventScroll: true });
  }

  function takeUp() {
    if (sitting.follow()) lay();
    else if (!done()) showStanding(progress.of(puzzle.id));
  }

  function lay() {
    table.hand.letGo();
    table.load(sitting.game);
    table.board.write("");
    pause();
    showStanding(progress.of(puzzle.id));
  }

  function playAgain() {
    sitting.playAgain();
    lay();
    table.greet();
    root.focus({ preventScroll: true });
  }

  function showClock() {
    const text = settings.clock ? clockTime(sitting.time) : "";
    if (clock.textContent !== text) clock.textContent = text;
    if (clock.hidden === settings.clock) clock.hidden = !settings.clock;
  }

  /** @param {Standing} standing */
  function showStanding({ star, done: ever, best }) {
    showClock();
    badge.replaceChildren(
      ...(ever
        ? [
            icon(star ? "star" : "tick"),
            h("span", { class: "unseen" }, star ? _("Star earned") : _("Finished")),
          ]
        : []),
    );
    result.hidden = !done();
    if (!done()) return result.replaceChildren();
    const earned = !table.game.helped;
    const times =
      settings.clock &&
      best !== null &&
      _("{time}, best {best}", { time: clockTime(sitting.time), best: clockTime(best) });
    const answers =
      puzzle.graded &&
      (puzzle.answers.length > 1
        ? ngettext("One of {n} answer", "One of {n} answers", puzzle.answers.length)
        : _("The only answer"));
    const verdict = earned
      ? _("No help, so you earn a star")
      : star
        ? _("With help this time, and your star stays")
        : _("Finish without help to earn a star");
    const way = next ?? back;
    result.replaceChildren(
      h("div", { class: `medal ${earned ? "gold" : ""}` }, icon(earned ? "star" : "tick")),
      h(
        "div",
        { class: "verdict" },
        h("h2", { tabindex: -1 }, earned ? _("Well made!") : _("Finished!")),
        h("p", {}, verdict),
        h("p", { class: "facts" }, [remark?.() ?? answers, times].filter(Boolean).join(" · ")),
      ),
      h(
        "div",
        { class: "row" },
        goButton(way.label, null, way.href, { class: "button primary" }),
        button(_("Play again"), null, playAgain),
      ),
    );
  }
}
