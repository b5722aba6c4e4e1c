// A figure's answers, a page each, and its explanation, a step each.

import { _, languageCode } from "../language.js";
import { areaOf } from "../rules/geometry.js";
import { hintFor } from "../rules/hints.js";
import { cornersOf, inTray } from "../rules/pieces.js";
import { posesOf, puzzleOf, soundParts } from "../rules/puzzle.js";
import { waysToLay } from "../rules/sets.js";
import { describeHint } from "../rules/words.js";
import { h, svg } from "../ui/dom.js";
import { pathOf, picture } from "../ui/pictures.js";
import { ask } from "./api.js";
import { packText } from "./pack-file.js";
import { busy, iconAction, messageOf, problem, switcher } from "./widgets.js";

/** @import { Ring, Side } from "../rules/geometry.js" */
/** @import { Figure } from "../rules/puzzle.js" */
/** @import { PieceSet } from "../rules/sets.js" */
/** @typedef {{corners: Ring, action: string, reason: string, side: Side | null, lines: Side[]}} Step */

/** `current` gives the figure with the answer on show as its first. @param {Figure} figure @param {AbortSignal} signal */
export function answersCard(figure, signal) {
  const { set, outline } = soundParts(figure);
  const total = figure.answers.length;
  const [stage, label, words] = [h("div", { class: "easel" }), h("span"), h("div", { class: "reasoning" })];
  const [back, on] = [
    iconAction(_("Previous"), "back", () => turn(-1)),
    iconAction(_("Next"), "on", () => turn(1)),
  ];
  /** The steps of each answer that has been explained. @type {Step[][]} */
  const explained = [];
  let [mode, answer, step] = ["answers", 0, 0];
  const current = () => ({
    ...figure,
    answers: [figure.answers[answer], ...figure.answers.filter((_unused, i) => i !== answer)],
  });

  /** @param {number} by */
  function turn(by) {
    const steps = explained[answer];
    if (mode === "answers") [answer, step] = [(answer + by + total) % total, 0];
    else if (steps) step = (step + by + steps.length) % steps.length;
    draw();
  }

  function draw() {
    const steps = explained[answer];
    back.disabled = on.disabled = mode === "answers" ? total < 2 : !steps;
    if (mode === "answers") {
      const number = answer + 1;
      stage.replaceChildren(picture(outline, posesOf(figure, answer), 0, set));
      if (!figure.grade)
        label.textContent = _("Answer {number} of the {total} listed. There may be more.", { number, total });
      else
        label.textContent =
          total > 1 ? _("Answer {number} of {total}", { number, total }) : _("The only answer");
      words.replaceChildren();
    } else if (steps) {
      const [number, count] = [step + 1, steps.length];
      stage.replaceChildren(stepPicture(set, outline, steps.slice(0, number)));
      label.textContent = _("Step {number} of {count}", { number, count });
      words.replaceChildren(h("p", {}, h("strong", {}, steps[step].action), " ", steps[step].reason));
    }
  }

  /** @param {string} chosen */
  async function change(chosen) {
    const asked = answer;
    mode = chosen;
    draw();
    if (mode === "answers" || explained[asked]) return;
    words.replaceChildren(busy(_("Working out the steps…")));
    try {
      explained[asked] = await stepsOf(current(), signal);
      draw();
    } catch (error) {
      if (mode !== "answers") words.replaceChildren(problem(messageOf(error)));
    }
  }

  draw();
  const element = h(
    "section",
    { class: "sheet panel answers" },
    switcher(_("Show"), { answers: _("Answers"), steps: _("Step by step") }, mode, change),
    stage,
    h("div", { "aria-live": "polite" }, h("div", { class: "pager" }, back, label, on), words),
  );
  return { element, current };
}

/** The steps to a figure's first answer. The server's reasons need every answer, so with too many the game's hints tell them.
 * @param {Figure} figure @param {AbortSignal} signal @returns {Promise<Step[]>} */
async function stepsOf(figure, signal) {
  if (figure.grade) {
    const file = packText({ name: "", figures: [figure] });
    const [{ steps }] = (
      await ask("explain", file, { query: { own_answer: true, lang: languageCode() }, signal })
    ).results;
    if (steps.length) return steps;
  }
  const puzzle = puzzleOf({ ...figure, answers: [figure.answers[0]] });
  let pieces = inTray(puzzle.set);
  return pieces.flatMap(() => {
    const hint = hintFor(puzzle, pieces);
    if (!hint) return [];
    pieces = hint.pieces;
    const corners = cornersOf(puzzle.set.shapes[hint.index], pieces[hint.index]);
    return { corners, action: "", reason: describeHint(puzzle, hint), side: null, lines: [] };
  });
}

/** The pieces so far, and what the last step's reason points to. @param {PieceSet} set @param {Ring[]} outline @param {Step[]} steps */
function stepPicture(set, outline, steps) {
  const pieces = inTray(set);
  let newest = 0;
  for (const { corners } of steps) {
    const ring = areaOf(corners) > 0 ? corners : [...corners].reverse();
    const poses = set.shapes.map((shape, i) => pieces[i].at === "tray" && waysToLay(shape.corners, ring)[0]);
    newest = poses.findIndex(Boolean);
    const pose = poses[newest];
    if (pose) pieces[newest] = { ...pose, at: "set" };
  }
  const { corners, side, lines } = steps[steps.length - 1];
  const drawing = picture(outline, pieces, 0, set);
  drawing.classList.add("step");
  const drawn = [...pieces.keys()].filter((i) => pieces[i].at === "set");
  for (const [n, path] of drawing.querySelectorAll("[class^=wood]").entries())
    path.classList.toggle("earlier", drawn[n] !== newest);
  drawing.append(
    svg("path", { class: "newest", d: pathOf([corners]) }),
    ...lines.map(([[x1, y1], [x2, y2]]) => svg("line", { class: "extension", x1, y1, x2, y2 })),
    ...(side
      ? [
          svg("path", { class: "pointer", d: pathOf([side]) }),
          svg("circle", { class: "peg", cx: side[0][0], cy: side[0][1], r: 0.1 }),
        ]
      : []),
  );
  return drawing;
}
