// Solve: a file goes in, and each figure in it comes back traced and answered.

import { _, ngettext, together } from "../language.js";
import { areaOf, headingOf, least, turned } from "../rules/geometry.js";
import { TANGRAM } from "../rules/sets.js";
import { h, icon } from "../ui/dom.js";
import { figureActions } from "./actions.js";
import { answersCard } from "./answers.js";
import { ask, figuresOf, sentence, setOption } from "./api.js";
import { catchFiles, choose, photograph } from "./bringing.js";
import { imitateNext } from "./discover.js";
import { EXAMPLE, examplePicture } from "./example.js";
import { addDialog } from "./keeping.js";
import { checkSize } from "./pack-file.js";
import { setPicker } from "./set-picker.js";
import { traceOf } from "./trace.js";
import { action, busy, gradeLine, messageOf, portrait, problem } from "./widgets.js";

/** @import { Figure } from "../rules/puzzle.js" */
/** @import { PieceSet } from "../rules/sets.js" */
/** @import { Arrangement } from "./api.js" */
/** @import { Result } from "./trace.js" */
/** @typedef {{result: Result, figure?: Figure, file?: File, set: PieceSet}} Solved The file is kept if this is its only figure. */

const SLIGHT = 8; // degrees

/** Kept while the page lasts, so that it is still there after a game. @type {{solved: Solved[], chosen: number, set: PieceSet, files: File[]}} */
const last = { solved: [], chosen: 0, set: TANGRAM, files: [] };

/** @type {import("./index.js").Room} */
export function solveRoom(room, signal) {
  const [news, findings] = [h("div"), h("div", { class: "findings" })];
  const ways = () => [
    action(
      _("Choose a file"),
      "open",
      () => choose(take, { multiple: true }),
      last.solved.length ? "" : "primary",
    ),
    action(_("Take a photo"), "camera", () => photograph(take)),
  ];
  const example = action(_("Try an example"), "sparkle", async () => {
    last.set = TANGRAM;
    picker.show(TANGRAM);
    take([await examplePicture()]);
  });
  const picker = setPicker(last.set, (set) => {
    last.set = set;
    if (last.files.length) take(last.files);
  });
  let asking = new AbortController();
  signal.addEventListener("abort", () => asking.abort());
  catchFiles(room, signal, take);
  room.append(picker.element, news, findings);
  if (last.solved.length) show();
  else findings.append(door([...ways(), example]));

  /** @param {File[]} files */
  async function take(files) {
    last.files = files;
    asking.abort();
    asking = new AbortController();
    const stale = asking.signal;
    /** @type {Solved[]} */
    const solved = [];
    const problems = [];
    scrollTo(0, 0);
    for (const file of files) {
      const empty = [];
      // A page at a time, so that a long file shows progress, and a bad page spoils no other.
      for (let page = 1, pages = 1; page <= pages; page++) {
        const { name } = file;
        news.replaceChildren(
          busy(
            page > 1
              ? _("Solving {name}, page {page} of {pages}…", { name, page, pages })
              : _("Solving {name}…", { name }),
          ),
        );
        try {
          const found = await solve(file, page, last.set, stale);
          pages = found.pages;
          solved.push(...found.solved);
          empty.push(...found.empty);
          problems.push(...found.faults.map(problem));
        } catch (error) {
          problems.push(problem(messageOf(error)));
        }
        if (stale.aborted) return;
      }
      if (empty.length) {
        const blanks = { name: file.name, pages: empty.join(", ") };
        const words =
          empty.length > 1
            ? _("{name}: no figure was found on pages {pages}.", blanks)
            : _("{name}: no figure was found on page {pages}.", blanks);
        problems.push(h("p", { class: "aside", role: "status" }, words));
      }
    }
    news.replaceChildren(...problems);
    if (!solved.length) return;
    Object.assign(last, { solved, chosen: 0 });
    show();
    findings.querySelector("h2")?.focus();
  }

  function show() {
    const { solved } = last;
    const detail = h("section", { class: "finding" });
    /** @param {number} number */
    const pick = (number) => {
      last.chosen = number;
      for (const [i, thumb] of thumbs.entries()) thumb.setAttribute("aria-pressed", String(i === number));
      detail.replaceChildren(...finding(solved[number], ways(), signal));
    };
    const thumbs = solved.map(({ result, figure }, i) =>
      h(
        "button",
        {
          class: "thumb",
          type: "button",
          "aria-label": figure ? result.name : _("{name}, not solved", { name: result.name }),
          onclick: () => pick(i),
        },
        figure ? portrait(figure, true) : traceOf({ ...result, backdrop: undefined, closest: undefined }),
      ),
    );
    const figures = solved.flatMap(({ figure }) => figure ?? []);
    const tally = h(
      "section",
      { class: "sheet panel tally" },
      h("div", { class: "strip" }, ...thumbs),
      h(
        "p",
        {},
        ngettext("{n} figure found, {solved} solved.", "{n} figures found, {solved} solved.", solved.length, {
          solved: figures.length,
        }),
      ),
      figures.length > 1 &&
        action(_("Add all {count} to a pack", { count: figures.length }), "plus", () => addDialog(figures)),
    );
    findings.replaceChildren(...(solved.length > 1 ? [tally] : []), detail);
    pick(last.chosen);
  }
}

/** @param {File} file @param {number} page @param {PieceSet} set @param {AbortSignal} signal
 * @returns {Promise<{solved: Solved[], pages: number, empty: number[], faults: string[]}>} */
async function solve(file, page, set, signal) {
  checkSize(file);
  const query = { name: file.name.slice(-300), pages: page, set: setOption(set) }; // even for a pack of other pieces
  /** @type {{results: Result[], pages?: number, empty_pages?: number[]}} */
  const { results: lines, pages = 1, empty_pages = [] } = await ask("solve", file, { query, signal });
  const faults = lines.flatMap(({ status, reason = "" }) => (status === "error" ? sentence(reason) : []));
  const results = lines.filter(({ status }) => status !== "error");
  const answered = results.filter((result) => result.answers.length);
  const figures = await figuresOf(
    answered.map(({ name, answers: [pieces], y_up, backdrop }) => ({
      name,
      pieces: backdrop && set.regular ? levelled(pieces, set.step) : pieces,
      y_up,
    })),
    signal,
    set,
  );
  const solved = results.map((result) => ({
    result,
    set,
    figure: figures[answered.indexOf(result)],
    file: results.length === 1 && pages === 1 ? file : undefined,
  }));
  return { solved, pages, empty: empty_pages, faults };
}

/** A page is never photographed quite straight. The tilt that most of the wood shares is taken out, if it is slight.
 * @param {Arrangement} pieces @param {number} step @returns {Arrangement} */
function levelled(pieces, step) {
  const tilts = pieces.map(({ corners: [a, b] }) => least(headingOf([a, b]), Math.min(step, 45)));
  /** @type {(tilt: number) => number} */
  const share = (tilt) =>
    pieces.reduce(
      (sum, { corners }, i) => sum + (Math.abs(tilts[i] - tilt) < 0.01 ? Math.abs(areaOf(corners)) : 0),
      0,
    );
  const [tilt = 0] = tilts.filter((one) => Math.abs(one) < SLIGHT).sort((a, b) => share(b) - share(a));
  return pieces.map(({ piece, corners }) => ({
    piece,
    corners: corners.map((corner) => turned(corner, -tilt)),
  }));
}

/** @param {HTMLElement[]} ways */
const door = (ways) =>
  h(
    "section",
    { class: "sheet door" },
    h("div", { class: "portraits" }, portrait(EXAMPLE), icon("next"), portrait(EXAMPLE, true)),
    h("h2", {}, _("Bring a figure, and see how it is made")),
    h("p", {}, _("Drop or paste a photo, a PDF or a drawing here. A sheet of several figures is fine.")),
    h("div", { class: "row" }, ...ways),
  );

/** @param {Solved} solved @param {HTMLElement[]} ways To bring another. @param {AbortSignal} signal */
function finding({ result, figure, file, set }, ways, signal) {
  const title = h("h2", { tabindex: -1 }, result.name);
  const traced = h(
    "section",
    { class: "sheet panel" },
    h("h3", {}, result.backdrop ? _("Your picture") : _("Your figure")),
    h("div", { class: "easel" }, traceOf(result)),
    h("p", { class: "aside" }, captionOf(result)),
    h("div", { class: "row another", role: "group", "aria-label": _("Solve another") }, ...ways),
  );
  if (!figure) {
    const verdict =
      result.status === "impossible" ? _("These pieces cannot make this figure") : _("No answer was found");
    const advice = _(
      "If the line misses the figure, try a closer picture in even light, on a plain background.",
    );
    const why = h(
      "section",
      { class: "sheet panel" },
      h("h3", {}, verdict),
      result.reason && h("p", {}, sentence(result.reason)),
      result.backdrop && h("p", { class: "aside" }, advice),
      file &&
        set === TANGRAM &&
        action(_("Find tangrams like it"), "sparkle", () => imitateNext(file), "primary"),
    );
    return [h("div", { class: "heading" }, title), h("div", { class: "pair" }, traced, why)];
  }
  const answers = answersCard(figure, signal);
  return [
    h("div", { class: "heading" }, h("div", {}, title, gradeLine(figure)), figureActions(answers.current)),
    h("div", { class: "pair" }, traced, answers.element),
  ];
}

/** @param {Result} result */
function captionOf({ status, fit, backdrop, closest }) {
  /** @type {(share: number) => string} */
  const percent = (share) => `${Math.floor(share * 100)}%`;
  const traced = backdrop && _("The line is what Tansmith traced.");
  if (status === "exact") return together(traced, _("The pieces cover it exactly."));
  if (status === "fitted")
    return together(traced, _("The pieces match {share} of it.", { share: percent(fit ?? 0) }));
  return together(
    traced,
    closest && _("The closest try, dashed, matches {share} of it.", { share: percent(closest.fit) }),
  );
}
